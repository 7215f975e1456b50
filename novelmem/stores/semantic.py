"""The semantic store: facts with intervals.

What may change (place, owner, rank, age) closes an interval. What may not (a death, an eye colour, a
parent) keeps both sides, since a contradiction is never an update. The author's notes outrank the text.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache

from novelmem.index.claims import worded
from novelmem.records import Fact
from novelmem.stores.view import Row, View
from novelmem.text import bare

_CHANGEABLE = ("place", "rank", "age", "state", "holds", "bond", "time")
_SINGLE = ("life", "count", *_CHANGEABLE)
_letters = lru_cache(1 << 16)(bare)


@dataclass
class Interval:
    """One fact, under the names that its people have by the chapter in view."""

    row: Row
    subject: str
    attribute: str
    aspect: str
    value: str
    past: bool = False  # told in a flashback, so it moves nothing in the present
    until: Row | None = None
    slot: tuple[str, str, str] = field(init=False)  # what it is a value of
    content: str = field(init=False)

    def __post_init__(self) -> None:
        of, content = (
            (self.value, self.aspect) if self.attribute in ("holds", "bond") else (self.aspect, self.value)
        )
        self.slot, self.content = (self.subject, self.attribute, _letters(of)), _letters(content)

    @property
    def current(self) -> bool:
        return not self.past and self.until is None

    @property
    def changeable(self) -> bool:
        return self.attribute in _CHANGEABLE

    def words(self, language: str) -> str:
        return worded(language, self.subject, self.attribute, self.aspect, self.value)

    def excludes(self, other: "Interval") -> bool:
        """Whether the two can't both be true at one time."""
        # "Green" and "pale green" are one colour, but York and New York are two places.
        refines = self.content in other.content or other.content in self.content
        if (
            self.slot != other.slot
            or self.content == other.content
            or (refines and self.attribute not in _SINGLE)
        ):
            return False
        return self.sole

    @property
    def sole(self) -> bool:
        """Whether its slot has one value at a time. Someone may know any number of things."""
        parent = self.attribute == "kin" and self.aspect in ("father", "mother", "父亲", "母亲")
        colour = self.attribute == "appearance" and bare(self.aspect) in ("eyes", "hair", "眼睛", "头发")
        return self.attribute in _SINGLE or parent or colour


def interval_of(view: View, row: Row) -> Interval:
    data = row.data
    subject, value = (view.cast.shown(data[part]) or data[part] for part in ("subject", "value"))
    past = data["mode"] == "remembered" and data["attribute"] in _CHANGEABLE and value != "destroyed"
    return Interval(row, subject, data["attribute"], data["aspect"], value, past)


def intervals(view: View) -> list[Interval]:
    """Every fact in view, each once, in reading order with the author's own last."""
    return list(view.kept("intervals", lambda: _intervals(view)))


def _intervals(view: View) -> list[Interval]:
    rows = sorted(view.entries("fact"), key=lambda row: view.origins[row.origin].kind == "note")
    ladders = {
        name: list(map(bare, a.values)) for name, a in view.snapshot.settings.attributes.items() if a.rises
    }
    found: list[Interval] = []
    slots: dict[tuple[str, ...], list[Interval]] = defaultdict(list)
    holders: dict[str, list[Interval]] = defaultdict(list)
    for row in rows:
        new, canon = interval_of(view, row), view.origins[row.origin].kind == "note"
        key = new.slot if new.sole else (*new.slot, new.content)
        standing = slots[key] = [old for old in slots[key] if old.until is None]
        same = next((old for old in standing if old.content == new.content and old.past <= new.past), None)
        if not new.past:
            for old in standing:
                if old.current and old.excludes(new) and (canon or _gives_way(old, new, ladders)):
                    old.until = row
            _change_hands(new, holders)
        if same is None:
            standing.append(new)
            found.append(new)
        elif row.importance > same.row.importance and not new.past:
            same.row = row  # narration or the author bears out what was only said
    return found


def _gives_way(old: Interval, new: Interval, ladders: dict[str, list[str]]) -> bool:
    if new.attribute == "life":
        return new.value == "dead"
    if new.attribute == "age" and old.value.isdecimal() and new.value.isdecimal():
        return int(new.value) > int(old.value)
    ladder = ladders.get(new.aspect, []) if new.attribute == "rank" else []
    if old.content in ladder and new.content in ladder:
        return ladder.index(new.content) > ladder.index(old.content)
    return new.changeable and old.value != "destroyed"


def _change_hands(new: Interval, holders: dict[str, list[Interval]]) -> None:
    """A named thing has one holder. Of two plain swords, one may break and leave the other whole."""
    gone = new.attribute == "state" and new.value != "active"
    if not gone and (new.attribute, new.aspect) != ("holds", "has"):
        return
    thing = _letters(new.subject if gone else new.value)
    named = new.row.subject if gone else new.row.object
    if named or gone:
        holders[thing] = [old for old in holders[thing] if old.current]
    held = holders[thing]
    if named or (gone and len({old.subject for old in held}) == 1):
        for old in held:
            if gone or old.subject != new.subject:
                old.until = new.row
    if not gone:
        held.append(new)


def fact_of(view: View, interval: Interval) -> Fact:
    row = interval.row
    return Fact(
        subject=interval.subject,
        attribute=interval.attribute,
        aspect=interval.aspect,
        value=interval.value,
        text=interval.words(view.language),
        mode=row.data["mode"],
        speaker=view.cast.shown(row.data["speaker"]),
        confidence=row.importance,
        current=interval.current,
        source=view.source(row),
        until=view.source(interval.until) if interval.until else None,
    )
