"""A thing, an animal or a building whose colour, material, side or shape has changed."""

from novelmem.continuity.clashes import Comparison
from novelmem.continuity.details import DETAILS, TRAITS
from novelmem.continuity.sameness import Placed, Sameness
from novelmem.continuity.story import Rule
from novelmem.continuity.vocabulary import WORDS
from novelmem.records import Category


def _agree(sameness: Sameness, later: Placed, earlier: Placed) -> bool:
    return not set(later.detail.value.split("|")).isdisjoint(earlier.detail.value.split("|"))


def _category(later: Placed) -> Category:
    return "world" if later.detail.kind in ("side", "hand") else "item"


CHANGES = Comparison(TRAITS.__contains__, _agree, _category, "trait_differs")
RULE = Rule([DETAILS, WORDS], CHANGES.find)
