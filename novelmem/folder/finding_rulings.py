"""The author's rulings on findings, as entries of MEMORY.md.

An entry holds the finding's id, its message, the evidence, and each sentence at fault, one to a line.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import get_args

from novelmem.folder.notes import Entry
from novelmem.records import Ruling
from novelmem.text import bare

FIELD = "ruled finding"
_RULINGS: dict[str, Ruling] = {bare(ruling): ruling for ruling in get_args(Ruling)}
_SAME_SENTENCE = 0.8


@dataclass(frozen=True)
class FindingRuling:
    id: str
    ruling: Ruling
    chapters: frozenset[str]  # the ids of those in which the slip stood
    evidence: str
    sentences: tuple[str, ...]

    def covers(self, id: str, chapter: str, sentence: str, evidence: str) -> bool:
        """What is intended, or now canon, may recur. The other rulings don't excuse the same slip elsewhere."""
        if id == self.id and (self.ruling in ("intended", "later is canon") or chapter in self.chapters):
            return True
        # An edit may change the id: a name is respelt, say, or the evidence is reworded.
        same_kind = id.partition("-")[0] == self.id.partition("-")[0]
        return any(_same(sentence, each) for each in self.sentences) and (
            same_kind or _same(evidence, self.evidence)
        )

    @property
    def overruled(self) -> tuple[str, ...]:
        """The sentences that the author ruled not to be canon."""
        return {"earlier is canon": self.sentences, "later is canon": (self.evidence,)}.get(self.ruling, ())


def _same(sentence: str, other: str) -> bool:
    matcher = SequenceMatcher(None, bare(sentence), bare(other), autojunk=False)
    return matcher.quick_ratio() >= _SAME_SENTENCE and matcher.ratio() >= _SAME_SENTENCE


def finding_rulings(entries: Sequence[Entry]) -> list[FindingRuling]:
    found = []
    for entry in entries:
        if (values := entry.values(FIELD)) and not entry.retired:
            _, evidence, *sentences = [*entry.text.split("\n"), ""]
            ruling = _RULINGS.get(bare("".join(values[1:])), "intended")
            chapters = frozenset(entry.pins.values())
            found.append(
                FindingRuling(values[0].lower(), ruling, chapters, evidence, tuple(filter(bare, sentences)))
            )
    return found
