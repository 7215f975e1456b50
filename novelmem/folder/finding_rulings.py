"""The author's rulings on findings, as entries of MEMORY.md.

An entry holds the finding's id and message, and then its earlier and later sentences, one to a line.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import get_args

from novelmem.folder.notebook import Notebook
from novelmem.folder.notes import Entry
from novelmem.language.phrases import PACKAGES, phrase
from novelmem.records import Ruling
from novelmem.text import bare

FIELD = "ruled finding"
_RULINGS: dict[str, Ruling] = {bare(ruling): ruling for ruling in get_args(Ruling)}
_SAME_SENTENCE = 0.8


@dataclass(frozen=True)
class FindingRuling:
    entry: Entry
    id: str
    ruling: Ruling
    earlier: tuple[str, ...]  # the evidence
    later: tuple[str, ...]  # the sentences at fault

    @property
    def category(self) -> str:
        return self.id.partition("-")[0]

    def covers(self, id: str, chapter: str, sentence: str, evidence: str) -> bool:
        """What is intended, or now canon, may recur. The other rulings don't excuse the same slip elsewhere."""
        there = chapter in self.entry.pins.values()
        if id == self.id and (there or self.ruling in ("intended", "later is canon")):
            return True
        # An edit may change the id: a name is respelt, say, or the evidence is reworded.
        if not any(_same(sentence, each) for each in self.later):
            return False
        in_place = there or not self.entry.pins  # a draft's ruling has no chapter
        if in_place and id.partition("-")[0] == self.category:
            return True
        verbatim = bare(sentence) in map(bare, self.later)
        return (in_place or verbatim) and any(_same(evidence, each) for each in self.earlier)

    @property
    def overruled(self) -> tuple[str, ...]:
        """The sentences that the author ruled not to be canon."""
        return {"earlier is canon": self.later, "later is canon": self.earlier}.get(self.ruling, ())


def _same(sentence: str, other: str) -> bool:
    matcher = SequenceMatcher(None, bare(sentence), bare(other), autojunk=False)
    return matcher.quick_ratio() >= _SAME_SENTENCE and matcher.ratio() >= _SAME_SENTENCE


def _side(entry: Entry, side: str) -> tuple[str, ...]:
    labels = "|".join(phrase(code, f"{side} side", quote="").strip(" :：") for code in PACKAGES)
    return tuple(filter(bare, re.findall(rf"(?mi)^\W*(?:{labels})\s*[:：]\s*(.*)", entry.text)))


def finding_rulings(entries: Sequence[Entry]) -> list[FindingRuling]:
    return [
        FindingRuling(
            entry,
            values[0].lower(),
            _RULINGS.get(bare("".join(values[1:])), "intended"),
            _side(entry, "earlier"),
            _side(entry, "later"),
        )
        for entry in entries
        if (values := entry.values(FIELD)) and not entry.retired
    ]


def canon_tag(id: str) -> str:
    """Marks the vault entry that a ruling made."""
    return f"canon-{id}"


def made_by_ruling(tags: Sequence[str]) -> bool:
    return any(re.fullmatch(canon_tag("[a-z]+-[0-9a-f]{6}"), tag) for tag in tags)


def withdraw(notebook: Notebook, entry: Entry) -> None:
    """Retires an entry, and with a ruling the canon that it made."""
    tags = {canon_tag(each.id) for each in finding_rulings([entry])}
    for each in notebook.entries:
        if not each.retired and (each.id == entry.id or not tags.isdisjoint(each.values("tags"))):
            notebook.retire(each)
