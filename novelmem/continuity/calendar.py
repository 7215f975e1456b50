"""What a page says of the date, the weekday, the season and the moon."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from novelmem.continuity.details import wording
from novelmem.continuity.excuses import modes_at, sentence_at
from novelmem.continuity.story import Observer
from novelmem.reading.leaf import Leaf

Dial = Literal["weekday", "month", "moon"]


class Date(NamedTuple):
    start: int
    end: int
    month: int
    day: int
    year: int | None = None
    weekday: int | None = None  # Monday is 0


class Reading(NamedTuple):
    """Where one dial stands in the story's present. A season is read as its middle month."""

    start: int
    end: int
    dial: Dial
    value: int
    passed: int = 0  # days since the last reading, as in "the next morning, Tuesday"
    # Set by `_readings`: no time is said to pass within a stretch, and a scene has one or more stretches.
    stretch: int = 0
    scene: int = 0
    voice: str = ""  # who says so; empty for the narrator


@dataclass(frozen=True)
class Calendar:
    dates: list[Date]
    readings: list[Reading]


def _readings(leaf: Leaf) -> Iterator[Reading]:
    words, stretch, done = wording(leaf.language, "calendar"), 0, 0
    for reading in sorted(words.readings(leaf)):
        if modes_at(leaf, reading.start) <= {"said"}:
            stretch += bool(words.TIME_PASSES.search(leaf.page.text, done, reading.start))
            done = reading.end
            speech = leaf.spans.speech_at(reading.start)
            voice = (speech.speaker or str(speech.start)) if speech else ""
            yield reading._replace(stretch=stretch, scene=sentence_at(leaf, reading.start).scene, voice=voice)


def _calendar(leaf: Leaf) -> Calendar:
    dates = wording(leaf.language, "calendar").dates(leaf)
    return Calendar(
        [date for date in dates if modes_at(leaf, date.start) <= {"said", "remembered"}], [*_readings(leaf)]
    )


CALENDAR = Observer("calendar", Calendar, _calendar)
