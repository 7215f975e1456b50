"""An age that falls, that leaps with no years gone by, or that differs for one death."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate

from novelmem.continuity.acquaintance import TRAITS
from novelmem.continuity.profiles import Entry, Profiles, departure, likeliest, slip
from novelmem.continuity.slips import Slip
from novelmem.continuity.story import Rule, Story

_GENERATION = 20  # years: so far off, it is more likely a namesake or somebody else
_TRACKED = 30  # chapters, beyond which there is no telling how many years have gone by
_CHAPTERS_A_YEAR = 6  # time also passes unannounced


def _gap(earlier: Entry, later: Entry) -> int:
    """The least change that the words allow. An age's values are its bounds."""
    before, now = ([int(value) for value in one.trait.values] for one in (earlier, later))
    return max(now[0] - before[-1], 0) or min(now[-1] - before[0], 0)


class _Calendar:
    def __init__(self, story: Story) -> None:
        skips = [
            (part.first, *skip) for part, seen in story.seen(TRAITS) if not part.canon for skip in seen.skips
        ]
        self._places = [(point, offset) for point, offset, _ in skips]
        self._years = list(accumulate((years for _, _, years in skips), initial=0))

    def _passed(self, earlier: Entry, later: Entry) -> float:
        """The most years that can lie between them."""
        since = (max(earlier.part.first, 0), 0) if earlier.part.canon else earlier.place
        first, last = (
            bisect_left(self._places, at) for at in (since, (later.part.first, later.trait.end + 40))
        )
        return self._years[last] - self._years[first] + 1 + (later.part.first - since[0]) // _CHAPTERS_A_YEAR

    def clashes(self, earlier: Entry, later: Entry) -> bool:
        gap = _gap(earlier, later)
        if gap < 0:
            bygone = later.trait.aspect == "age then" or (later.trait.past and later.trait.aspect == "age")
            return not bygone and (gap < -1 or earlier.part.canon)
        # A life is often told in one chapter, age after age.
        apart = later.part.first - max(earlier.part.first, 0)
        return earlier.part is not later.part and apart <= _TRACKED and gap > self._passed(earlier, later)


def _out_of_step(profiles: Profiles, calendar: _Calendar, entry: Entry) -> tuple[list[Entry], float]:
    ages = [one for one in profiles.about(entry.who, "age", entry) if not one.trait.past and one.sure >= 0.55]
    earlier = [one for one in ages if one.binds(entry) and not one.adjoins(entry)]
    # An age that follows from either of the last two stands, or the slip would be found again at the next.
    known = [one for one in earlier if one.part.canon] or earlier[-2:]
    if not known or not all(calendar.clashes(one, entry) for one in known):
        return [], 0
    if profiles.changed(entry.who, "age", known[-1], entry):
        return [], 0
    gap = _gap(known[-1], entry)
    loose = entry.trait.aspect == "age then" or abs(gap) > _GENERATION or -gap > int(entry.trait.values[-1])
    return known[::-1], max(one.sure for one in known) * entry.sure * (0.36 if loose else 0.95)


def _slips(story: Story) -> Iterator[Slip]:
    profiles, calendar = Profiles(story, lambda aspect: aspect.startswith("age")), _Calendar(story)
    for entry in profiles.suspects():
        deaths = (
            profiles.about(entry.who, "age at death", entry) if entry.trait.aspect == "age at death" else []
        )
        against, firm = departure(entry, deaths, lambda one, other: _gap(one, other) != 0)
        if against:
            yield from slip(story, "number", "age_at_death", entry, against, firm * entry.sure)
        else:
            yield from slip(story, "number", "age_changed", entry, *_out_of_step(profiles, calendar, entry))


RULE = Rule([TRAITS], lambda story: likeliest(_slips(story)))
