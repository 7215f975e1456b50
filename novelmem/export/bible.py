"""The story bible as of a chapter: canon, the cast with their facts, threads and the story so far."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

from novelmem.export.pages import render
from novelmem.language.phrases import listed, phrase
from novelmem.reading.records import NameKind
from novelmem.records import CastMember, Fact, Thread
from novelmem.stores.cast import Cast
from novelmem.stores.semantic import fact_of, intervals
from novelmem.stores.sheets import member_of
from novelmem.stores.threads import strands, thread_of
from novelmem.stores.view import Row, View
from novelmem.tree.summaries import Summaries


@dataclass(frozen=True)
class Profile:
    member: CastMember
    facts: list[Fact]  # in reading order, with the author's own last


class Bible:
    def __init__(self, view: View) -> None:
        self.view = view

    @cached_property
    def _whole_cast(self) -> Cast:
        return Cast(self.view.snapshot, len(self.view.snapshot.contents.chapters))

    def names_a_newcomer(self, text: str) -> bool:
        """Whether it has a name that the book brings in only later."""
        whole = self._whole_cast
        return any(name in whole.bearer and not self.view.has_appeared(name) for name in whole.names_in(text))

    @cached_property
    def canon(self) -> list[Row]:
        """A note holds from the first page, but a reader mustn't meet a name in it before the story does."""
        notes = (row for row in self.view.entries("note") if row.store == "vault")
        return [row for row in notes if not self.names_a_newcomer(row.text)]

    @cached_property
    def profiles(self) -> list[Profile]:
        """The most mentioned first."""
        view, facts = self.view, defaultdict(list)
        for each in intervals(view):
            fact = fact_of(view, each)
            if fact.attribute != "time" and not self._tells_too_much(fact):
                for name in {each.subject, each.value}:
                    facts[name].append(fact)
        return [Profile(member_of(view, bearer), facts[bearer.name]) for bearer in view.cast.members]

    def _tells_too_much(self, fact: Fact) -> bool:
        return fact.source.address is None and self.names_a_newcomer(fact.source.quote)

    def kinds(self) -> dict[str, list[Profile]]:
        held = {kind: [p for p in self.profiles if p.member.kind == kind] for kind in get_args(NameKind)}
        return {kind: profiles for kind, profiles in held.items() if profiles}

    @cached_property
    def threads(self) -> list[Thread]:
        return [thread_of(self.view, strand) for strand in strands(self.view)]

    @cached_property
    def story(self) -> list[tuple[str, str]]:
        """Each chapter's heading and summary."""
        summaries = Summaries(self.view)
        return [
            (
                self.listed(list(filter(None, [c.part, c.heading]))) if c.heading else c.label,
                summaries.chapter(c).text,
            )
            for c in self.view.chapters
        ]

    def listed(self, names: list[str]) -> str:
        return listed(self.view.language, names)

    def worded(self, fact: Fact) -> str:
        """What someone only says is marked as theirs, since it may be a lie."""
        if not fact.speaker:
            return fact.text
        return phrase(self.view.language, "said_by", text=fact.text, speaker=fact.speaker)


def page(view: View, suffix: Literal["md", "html"]) -> bytes:
    last = [chapter.label for chapter in view.chapters[-1:]]
    return render(
        f"bible.{suffix}",
        view.language,
        title=view.snapshot.settings.title,
        extent=phrase(view.language, "bible extent", label=last[0]) if last else "",
        bible=Bible(view),
    )
