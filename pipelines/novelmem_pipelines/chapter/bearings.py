"""Where the story stands before a chapter: what a plan is made from, and is checked against."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from novelmem.index.terms import terms_of
from novelmem.language.phrases import phrase
from novelmem.retrieval.query import matches
from novelmem.stores.cast import Cast
from novelmem.stores.semantic import intervals
from novelmem.stores.threads import DORMANT_AFTER, strands
from novelmem.stores.view import View
from novelmem.text import bare, clip, one_line
from novelmem.tree.summaries import Summaries
from novelmem_agents.plans import Secret

_THREADS = 10
_TOLD_IN_CONTEXT = 5  # chapters, whose summaries a context has anyway


@dataclass(frozen=True)
class OpenThread:
    title: str
    last: str  # the label of the chapter that last touched it
    dormant: bool


@dataclass(frozen=True)
class Bearings:
    cast: Cast
    story: str
    threads: Sequence[OpenThread]  # those that are shown, the oldest first
    owed: int  # all that are open
    dead: Collection[str]
    gone: dict[str, str]  # the words of each fact that a thing is lost or destroyed, by the thing
    secrets: Sequence[Secret]

    def tells(self, text: str, brief: str) -> bool:
        return any(secret.is_told_in(text, brief) for secret in self.secrets)

    def is_dead(self, name: str) -> bool:
        bearer = self.cast.find(name)
        return bearer is not None and bearer.name in self.dead


def bearings_of(view: View, settled: Collection[str]) -> Bearings:
    """`settled` are the threads that recent plans paid off, which a reading may not have caught up with."""
    current = [each for each in intervals(view) if each.current]
    threads = open_threads(view, settled)
    # The oldest are the most overdue, and the newest the most likely to be wanted next.
    shown = threads if len(threads) <= _THREADS else [*threads[: _THREADS // 2], *threads[-_THREADS // 2 :]]
    return Bearings(
        cast=view.cast,
        story=story_so_far(view) if len(view.chapters) > _TOLD_IN_CONTEXT else "",
        threads=shown,
        owed=len(threads),
        dead={each.subject for each in current if (each.attribute, each.value) == ("life", "dead")},
        gone={
            each.subject: each.words(view.language)
            for each in current
            if each.attribute == "state" and each.value != "active"
        },
        secrets=secrets_in(view),
    )


def story_so_far(view: View) -> str:
    """Cut from the front, since what happened last matters most."""
    lines, room = Summaries(view).whole().text.split("\n"), 2400 if view.language == "en" else 700
    while lines[1:] and sum(map(len, lines)) > room:
        lines.pop(0)
    return clip("\n".join(lines), room + len(lines))


def open_threads(view: View, settled: Collection[str] = ()) -> list[OpenThread]:
    """Only those that a model has read. The local reader's are too often no threads at all."""
    found, done = [], set(map(bare, settled))
    for strand in strands(view, promises=()):
        title, last = clip(one_line(strand.title), 160), strand.steps[-1][0].origin
        if strand.is_open and bare(title) not in done:
            chapter = view.chapter_of(last)
            dormant = view.age(last) >= DORMANT_AFTER
            found.append(OpenThread(title, chapter.label if chapter else last, dormant))
    return found


def numbered(language: str, threads: Sequence[OpenThread]) -> str:
    return "\n".join(
        f"T{number} {phrase(language, 'thread', title=thread.title, label=thread.last)}"
        for number, thread in enumerate(threads, 1)
    )


def secrets_in(view: View) -> list[Secret]:
    """Those that are still unrevealed in the chapter being written."""
    planning = View(view.snapshot, view.point, writing=True, secrets=True)
    secrets = []
    for row in planning.entries("note"):
        if planning.origins[row.origin].reveal > planning.point:
            units = planning.in_view & view.snapshot.searchable.units
            words = frozenset(terms_of(row.text)).difference(terms_of(" ".join(row.data["names"])))
            unused = frozenset(word for word in words if not matches(planning, word)[units].any())
            secrets.append(Secret(words, unused, planning.origins[row.origin].reveal - planning.point))
    return secrets
