"""A past event that is told again with another manner, place, time or agent."""

from novelmem.continuity.clashes import Comparison
from novelmem.continuity.details import DETAILS, RETOLD
from novelmem.continuity.sameness import Placed, Sameness
from novelmem.continuity.story import Rule
from novelmem.continuity.vocabulary import WORDS


def _agree(sameness: Sameness, later: Placed, earlier: Placed) -> bool:
    """One telling may give what the other only has nearby: the town and its churchyard, two killers."""
    new, old = ({*map(sameness.who, each.detail.value.split("|"))} for each in (later, earlier))
    if new & old or later.detail.unit != earlier.detail.unit:
        return True
    return any(earlier.words.get(value, 0) > 0.5 for value in new) or any(
        later.words.get(value, 0) > 0.5 for value in old
    )


RETELLINGS = Comparison(RETOLD.__contains__, _agree, lambda _: "world", "retelling_differs")
RULE = Rule([DETAILS, WORDS], RETELLINGS.find)
