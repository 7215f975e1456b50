"""The episodic store. Events fade with the chapters that pass, which is computed when they are read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from novelmem.records import Episode, Record, Source
from novelmem.stores.threads import Strand, strands
from novelmem.stores.view import Row, View

_HALF_LIFE = 10  # chapters
_COLD = 0.15
_ABSENCE = 3  # chapters without someone or something, after which their coming is a return
_NEAR = 600  # characters between an event and a step of its thread


@dataclass(frozen=True)
class Event:
    row: Row
    strength: float
    state: Literal["warm", "cold", "woken"]


def events(
    view: View, rows: Iterable[Row], threads: Sequence[Strand], brief: str | None = None
) -> list[Event]:
    """The present is the brief, or else the last chapter in view."""
    texts = [view.text(chapter.id) for chapter in view.chapters[-_ABSENCE - (brief is None) :]]
    now = (texts.pop() if texts else "") if brief is None else brief
    lately = "\n".join(texts)
    steps: dict[str, list[int]] = {}
    for step in (row for thread in threads if thread.is_open for row, _ in thread.steps):
        steps.setdefault(step.origin, []).append(step.start)

    @cache
    def returns(word: str) -> bool:
        names = view.cast.bearer[word].names if word in view.cast.bearer else (word,)
        return any(name in now for name in names) and not any(name in lately for name in names)

    def weighed(row: Row) -> Event:
        if any(abs(start - row.start) <= _NEAR for start in steps.get(row.origin, ())):
            return Event(row, row.importance, "warm")
        strength = row.importance * 0.5 ** (view.age(row.origin) / _HALF_LIFE)
        if strength >= _COLD:
            return Event(row, strength, "warm")
        if any(map(returns, [*row.data["people"], *row.data["things"]])):
            return Event(row, row.importance, "woken")
        return Event(row, strength, "cold")

    return [weighed(row) for row in rows]


def episodes_with(view: View, *names: str) -> list[Row]:
    """Those that all of these take part in, by the names that they are shown under."""

    def involved(row: Row) -> list[str]:
        return view.cast.all_shown([*row.data["people"], *row.data["things"], row.data["place"]])

    return [row for row in view.entries("episode") if set(names) <= set(involved(row))]


def timeline(view: View, name: str | None) -> list[Episode]:
    rows = episodes_with(view, *([view.cast.named(name).name] if name is not None else []))
    return [episode_of(view, event) for event in events(view, rows, strands(view))]


def episode_of(view: View, event: Event) -> Episode:
    row, data = event.row, event.row.data
    return Episode(
        id=row.id,
        text=row.text,
        people=view.cast.all_shown(data["people"]),
        things=list(dict.fromkeys(view.cast.shown(thing) or thing for thing in data["things"])),
        **{field: data.get(field) for field in ("place", "time", "cause", "motive", "emotion", "flashback")},
        importance=round(row.importance, 3),
        strength=round(event.strength, 3),
        state=event.state,
        source=view.source(row),
    )


class Moment(Record):
    """An episode without its decay, which takes a pass over every thread of the book."""

    text: str
    people: list[str]
    place: str | None
    time: str | None
    flashback: bool
    source: Source


def moment_of(view: View, row: Row) -> Moment:
    told = {field: row.data.get(field) for field in ("place", "time", "flashback")}
    return Moment(
        text=row.text, people=view.cast.all_shown(row.data["people"]), source=view.source(row), **told
    )
