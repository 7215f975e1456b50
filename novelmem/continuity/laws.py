"""What the book or its author says can't be done, cut into the words that a breach would have."""

from dataclasses import dataclass
from typing import NamedTuple

from novelmem.continuity.details import wording
from novelmem.continuity.story import Observer
from novelmem.reading.leaf import Leaf


class Law(NamedTuple):
    """Each deed and term is the words that may stand for it, joined by "|"."""

    start: int
    end: int
    deed: str
    terms: tuple[str, ...] = ()  # what it is done to or with, and where
    bound: tuple[str, ...] = ()  # the sort of person or thing that can't
    person: str = ""  # the one who can't
    only: str = ""  # the one who alone can
    rank: str = ""  # the lowest that can
    hour: str = ""  # "day" or "night", when alone it can be done
    unless: tuple[str, ...] = ()  # words of the exception
    direct: str = ""  # the term that is the deed's own object, and so is close to it


class Standing(NamedTuple):
    """What someone is, from this offset on."""

    name: str
    words: str
    start: int
    ranked: bool = False


@dataclass(frozen=True)
class Laws:
    laws: list[Law]
    standings: list[Standing]
    ladders: list[list[str]]


def _laws(leaf: Leaf) -> Laws:
    words = wording(leaf.language, "laws")
    ranks = [
        Standing(claim.subject, claim.value, claim.start, True)
        for claim in leaf.claims
        if claim.attribute == "rank" and claim.mode in ("narrated", "said")
    ]
    return Laws(
        list(words.laws(leaf, canon=False)), [*ranks, *words.standings(leaf)], list(words.ladders(leaf))
    )


# Only what is worded to hold for good. An author's note needs no such wording, and is read when it is used.
LAWS = Observer("laws", Laws, _laws, version=2)


def synonyms(rows: tuple[str, ...]) -> dict[str, str]:
    """From rows of a law's words, "=", and the further words that a breach may use."""
    return {
        word: "|".join(row.replace("=", " ").split()) for row in rows for word in row.split("=")[0].split()
    }
