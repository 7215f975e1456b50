"""A marriage, a birthplace, a trade or a place in the family that is told two ways."""

from collections.abc import Iterator

from novelmem.continuity.acquaintance import TRAITS
from novelmem.continuity.profiles import Entry, Profiles, departure, fading, likeliest, slip
from novelmem.continuity.slips import Slip
from novelmem.continuity.story import Rule, Story

# Each aspect's message, and how seldom two values are both true.
_FIXED = {
    "birthplace": ("background_birthplace", 1.0),
    "nation": ("background_nation", 0.8),
    "father's trade": ("background_father", 1.0),
    "mother's trade": ("background_mother", 0.9),
    "trade": ("background_trade", 0.8),
    "wed": ("background_wed", 0.95),
    "siblings": ("background_siblings", 0.9),
    "children": ("background_children", 0.9),
    **{f"has {kin}": ("background_kin", 0.85) for kin in ("son", "daughter", "brother", "sister")},
    "birth order": ("background_order", 0.9),
}


def _differs(profiles: Profiles, earlier: Entry, later: Entry) -> bool:
    aspect = later.trait.aspect
    aspect = {"has son": "children", "has daughter": "children"}.get(aspect, aspect)
    if earlier.agrees(later) or profiles.changed(later.who, aspect, earlier, later):
        return False
    if aspect == "trade" and (earlier.trait.past or later.trait.past):
        return earlier.trait.past and later.trait.past
    if aspect in ("wed", "children") and later.trait.values == ("some",) and not later.trait.given:
        return earlier.part.canon  # it is told as news
    # People marry and have children, so what was so once says nothing of now.
    return aspect not in ("wed", "children") or not any(
        one.trait.past and one.trait.values == ("none",) for one in (earlier, later)
    )


def _slips(story: Story) -> Iterator[Slip]:
    profiles = Profiles(story, _FIXED.__contains__)
    for entry in profiles.suspects():
        key, fixed = _FIXED[entry.trait.aspect]
        known = profiles.about(entry.who, entry.trait.aspect, entry)
        against, firm = departure(entry, known, lambda one, other: _differs(profiles, one, other))
        if entry.trait.aspect in ("trade", "nation"):
            firm *= entry.sure * fading(entry, against)
        yield from slip(story, "relation", key, entry, against, fixed * firm * entry.sure)


RULE = Rule([TRAITS], lambda story: likeliest(_slips(story)))
