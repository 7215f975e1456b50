"""What a rule or a model reports, before it is verified and made a finding."""

from dataclasses import dataclass
from typing import NamedTuple

from novelmem.records import Category


class Spot(NamedTuple):
    """A span of a chapter, a draft or a note."""

    origin: str
    start: int
    end: int


@dataclass(frozen=True)
class Slip:
    """One occurrence. Those with the same category and topic are one finding.

    The topic gives the finding its id, so it holds only what an edit elsewhere leaves alone: the name as
    the evidence spells it and the two values, say, and no offset or chapter.
    """

    category: Category
    topic: tuple[str, ...]
    message: str  # one plain sentence in the book's language
    at: Spot  # it is widened to whole sentences, as the evidence is
    evidence: tuple[Spot, ...]  # the most telling first
    confidence: float
