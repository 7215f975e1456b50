"""A count, a measure, a sum or a date that differs from the one given for the same thing."""

from novelmem.continuity.clashes import Comparison
from novelmem.continuity.details import DETAILS, RETOLD, TRAITS
from novelmem.continuity.sameness import Placed, Sameness
from novelmem.continuity.story import Rule
from novelmem.continuity.vocabulary import WORDS

_EXACT = frozenset({"year", "date", "label", "floor", "hour"})
_ROUGHLY = 1.35
_CONVERTED = 1.15
_ROUNDED = 1.1
_UNRELATED = 20  # times as much: such amounts are of different things, or a part and its whole


def _agree(sameness: Sameness, later: Placed, earlier: Placed) -> bool:
    new, old = later.detail, earlier.detail
    if new.value == old.value or new.kind in _EXACT:
        return new.value == old.value or new.unit != old.unit
    low, high = sorted((float(new.value), float(old.value)))
    if new.kind == "duration" and float(new.value) == high and _grown(later, earlier, high - low):
        return True
    if new.kind == "count" and float(new.value) == low and new.local and later.part is earlier.part:
        return True  # within a scene, things are eaten, spent and dropped
    slack = _ROUGHLY if new.rough or old.rough else _CONVERTED if new.unit != old.unit else 1
    if any(value >= 100 and len(f"{value:.0f}".rstrip("0")) == 1 for value in (low, high)):
        slack = max(slack, _ROUNDED)
    return high <= low * slack or (high > low * _UNRELATED and not earlier.part.canon)


def _grown(later: Placed, earlier: Placed, days: float) -> bool:
    """Whether the story's own time may have lengthened a span."""
    return (
        later.detail.running or earlier.detail.running if days > 366 else later.detail.running or days == 365
    )


AMOUNTS = Comparison(
    lambda kind: kind not in TRAITS and kind not in RETOLD,
    _agree,
    lambda _: "number",
    "amount_differs",
)
RULE = Rule([DETAILS, WORDS], AMOUNTS.find)
