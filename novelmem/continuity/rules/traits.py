"""A thing, an animal or a building whose colour, material, side or shape has changed."""

from novelmem.continuity.clashes import Comparison
from novelmem.continuity.details import DETAILS, TRAITS
from novelmem.continuity.sameness import Placed, Sameness
from novelmem.continuity.story import Rule
from novelmem.continuity.vocabulary import WORDS
from novelmem.records import Category

_NEEDED = 8.0
_NEWLY_MET = 5.0  # more, for "a red coat", which may be any coat
_PAIRED = 2.0  # more, for sides, since what has a north gate has a south one
_SIDES = ("side", "hand")


def _agree(sameness: Sameness, later: Placed, earlier: Placed) -> bool:
    """Where the book has already had a thing of this sort with this value, that one is meant."""
    values = set(later.detail.value.split("|"))
    known = [] if earlier.part.canon or not later.head else sameness.fellows(later)
    return any(
        not values.isdisjoint(each.detail.value.split("|"))
        for each in (earlier, *known)
        if each.rank < later.rank
        and (each is earlier or each.rank < earlier.rank or not each.detail.definite)
    )


def _needed(later: Placed) -> float:
    return _NEEDED + _NEWLY_MET * (not later.detail.definite) + _PAIRED * (later.detail.kind in _SIDES)


def _category(later: Placed) -> Category:
    return "world" if later.detail.kind in _SIDES else "item"


RULE = Rule(
    [DETAILS, WORDS], Comparison(TRAITS.__contains__, _agree, _needed, _category, "trait_differs").find
)
