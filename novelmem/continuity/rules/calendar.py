"""A date that doesn't exist or falls on another weekday, and a weekday, season or moon that jumps."""

import datetime
from collections.abc import Iterator

from novelmem.continuity.calendar import CALENDAR, Date, Dial, Reading
from novelmem.continuity.slips import Slip, Spot
from novelmem.continuity.story import Part, Rule, Story
from novelmem.text import one_line

_LEAP_YEAR = 2000
_LAST_JULIAN_YEAR = 1923
_NEARBY = 45  # days between two dates that are taken to be of one year
_SAME_TIME = 4000  # characters over which the present is taken to stand still
# Each dial's steps, and by how many two readings may differ.
_DIALS: dict[Dial, tuple[int, int]] = {"weekday": (7, 0), "month": (12, 4), "moon": (30, 9)}


def _day(date: Date, year: int | None) -> datetime.date | None:
    try:
        return datetime.date(year or _LEAP_YEAR, date.month, date.day)
    except ValueError:
        return None


def _weekdays(day: datetime.date) -> set[int]:
    """An old date may be in the Julian calendar."""
    behind = day.year // 100 - day.year // 400 - 2 if day.year <= _LAST_JULIAN_YEAR else 0
    return {day.weekday(), (day.weekday() + behind) % 7}


def _slip(story: Story, phrase: str, at: Spot, evidence: Spot, confidence: float) -> Slip:
    now, before = one_line(story.text(at)), one_line(story.text(evidence))
    message = story.say(phrase, evidence, now=now, before=before)
    return Slip("time", (phrase, before, now), message, at, (evidence,), confidence)


def _out_of_step(earlier: Date, later: Date) -> bool:
    first, second = _day(earlier, earlier.year or later.year), _day(later, later.year or earlier.year)
    if not first or not second or earlier.weekday is None or later.weekday is None:
        return False
    days = (second - first).days
    leap_unknown = first.month <= 2 < second.month and not (earlier.year or later.year)
    return 0 <= days <= _NEARBY and not leap_unknown and (earlier.weekday + days) % 7 != later.weekday


def _dates(story: Story) -> Iterator[Slip]:
    last: tuple[Part, Date] | None = None
    for part, seen in story.seen(CALENDAR):
        for date in seen.dates:
            at, day = Spot(part.key, date.start, date.end), _day(date, date.year)
            if not day:
                yield _slip(story, "no_such_date", at, at, 0.9)
            elif date.weekday is None:
                continue
            elif date.year and date.weekday not in _weekdays(day):
                yield _slip(story, "wrong_weekday", at, at, 0.7)
            elif (
                last and story.order[part.key] - story.order[last[0].key] <= 1 and _out_of_step(last[1], date)
            ):
                yield _slip(story, "time_jumps", at, Spot(last[0].key, last[1].start, last[1].end), 0.75)
            else:
                last = part, date


def _jumps(earlier: Reading, later: Reading) -> bool:
    if earlier.voice and later.voice and earlier.voice != later.voice:
        return False  # two people may disagree about the day
    steps, slack = _DIALS[later.dial]
    apart = (later.value - earlier.value - later.passed) % steps
    unbroken = earlier.stretch == later.stretch and (earlier.scene == later.scene or later.passed > 0)
    return unbroken and later.start - earlier.end < _SAME_TIME and min(apart, steps - apart) > slack


def _dials(story: Story) -> Iterator[Slip]:
    for part, seen in story.seen(CALENDAR):
        last: dict[Dial, Reading] = {}
        for reading in seen.readings:
            if (earlier := last.get(reading.dial)) and _jumps(earlier, reading):
                at, evidence = (Spot(part.key, each.start, each.end) for each in (reading, earlier))
                yield _slip(story, "time_jumps", at, evidence, 0.65)
                del last[reading.dial]
            else:
                last[reading.dial] = reading


def find(story: Story) -> Iterator[Slip]:
    yield from _dates(story)
    yield from _dials(story)


RULE = Rule([CALENDAR], find)
