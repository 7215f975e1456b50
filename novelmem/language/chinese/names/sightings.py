"""The evidence that one chapter hands to the book, and how it is weighed."""

import math
from typing import NamedTuple, TypedDict

from novelmem.language.chinese.names.spelling import Shape

# The odds at which a string becomes a name.
ACCEPTED = 6.0
_DIMINISHING_FROM = 10.0


# A name, its shape, the odds of its spelling, whether that leaves it in doubt, its uses, their evidence,
# how many of them show a person, and how many a place.
Row = tuple[str, Shape, float, bool, int, float, int, int]
# Who may be meant, likeliest first; the alias; the formula that gives it.
Alias = tuple[list[str], str, str]


class Seen(NamedTuple):
    """One place where a chapter has a likely name."""

    start: int
    end: int
    name: str
    shape: Shape


class ChapterNames(TypedDict):
    """Names are folded to simplified characters. Tuples come back from JSON as lists."""

    names: list[Row]
    spellings: dict[str, list[str]]  # where the text doesn't spell a name as it is folded
    genders: dict[str, list[int]]  # votes for male, for female
    aliases: list[Alias]
    company: dict[str, dict[str, list[int]]]  # familiar name -> full name -> signs for, against, neither


def score(odds: float, evidence: float) -> float:
    """Ordinary phrases recur too, so that a long book's evidence counts for less and less."""
    if evidence > _DIMINISHING_FROM:
        evidence = _DIMINISHING_FROM + 3 * math.log1p((evidence - _DIMINISHING_FROM) / 3)
    return odds + evidence
