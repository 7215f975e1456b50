"""The roll of a book's names: how often each spelling is used, where, and what it is said to be the name of."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import Literal, NamedTuple

from novelmem.continuity.slips import Spot
from novelmem.continuity.story import Observer, Story
from novelmem.language.phrases import PACKAGES
from novelmem.reading.leaf import Leaf

RARE = 2  # uses of a name that may still be a slip of the pen
# How much the surroundings of two names must share, by how little their form has shown.
SOME, MORE, MUCH, VERY_MUCH, MOST = 1.5, 2.5, 3.5, 4.5, 8.0
_KEPT_IN_LEAF = 3


class Use(NamedTuple):
    name: str
    start: int
    end: int
    label: str = ""  # a title, or a noun such as "mare", that goes with it here


@dataclass
class Entry:
    name: str
    count: int = 0
    spots: list[Spot] = field(default_factory=list)  # the first few in each chapter
    labels: dict[str, list[Spot]] = field(default_factory=dict)


Roll = dict[str, Entry]


class Suspicion(NamedTuple):
    """Two names that may be one. The less their form shows it, the more their surroundings must share."""

    kind: Literal["misspelt", "renamed", "retitled"]
    odd: Entry
    usual: Entry
    tie: float  # as much surprise as the words that they share must add up to
    topic: tuple[str, str] | None = None  # the parts that differ, if several names may have them


@dataclass(frozen=True)
class Naming:
    """One language's ways with names."""

    uses: Callable[[Leaf], Iterable[Use]]
    suspicions: Callable[[Story, Roll], Iterable[Suspicion]]
    plain: Callable[[str], str]  # the patterns are for text that has been through this
    explains: re.Pattern[str]  # a namesake, an alias, a mistake or a change of name
    introduces: re.Pattern[str]  # up to a name that is new to the story
    describes: re.Pattern[str]  # from such a name on
    reach: int  # characters to about fifteen words


@cache
def naming_of(language: str) -> Naming:
    naming: Naming = import_module(f"novelmem.language.{PACKAGES[language]}.slips.names").NAMING
    return naming


_Seen = dict[str, tuple[int, list[tuple[int, int, str]]]]


def _uses(leaf: Leaf) -> _Seen:
    seen: _Seen = {}
    for name, start, end, label in naming_of(leaf.language).uses(leaf):
        count, kept = seen.get(name, (0, []))
        if sum(each[2] == label for each in kept) < _KEPT_IN_LEAF:
            kept.append((start, end, label))
        seen[name] = count + 1, kept
    return seen


USES = Observer("names in use", _Seen, _uses)


def roll_of(story: Story) -> Roll:
    roll: Roll = {}
    for part, seen in story.seen(USES):
        for name, (count, kept) in seen.items():
            entry = roll.get(name) or roll.setdefault(name, Entry(name))
            # One word from the author establishes a name.
            entry.count += count + RARE * part.canon
            for start, end, label in kept:
                entry.spots.append(spot := Spot(part.key, start, end))
                if label:
                    entry.labels.setdefault(label, []).append(spot)
    return roll


def labelled(entry: Entry, label: str, name: str | None = None) -> Entry:
    """Just its uses with that label."""
    return Entry(name or entry.name, len(entry.labels[label]), entry.labels[label])


def by_label(roll: Roll) -> Iterator[tuple[str, list[Entry]]]:
    found: dict[str, list[Entry]] = {}
    for entry in roll.values():
        for label in entry.labels:
            found.setdefault(label, []).append(entry)
    return iter(found.items())
