"""The roll of a book's names: how often each spelling is used, where, and what it is said to be the name of."""

import math
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import Literal, NamedTuple

from novelmem.continuity.slips import Spot
from novelmem.continuity.story import Observer, Story
from novelmem.language.phrases import PACKAGES
from novelmem.reading.leaf import Leaf

RARE = 2  # uses of a name that may still be a slip of the pen
NEAR = "~"  # opens the label of a noun that only stands near a name
_KEPT_IN_LEAF = 3

Signs = dict[str, float]  # each is weighed in the language's `slips/name_signs` list


class Use(NamedTuple):
    name: str
    start: int
    end: int
    labels: tuple[str, ...] = ()  # titles, and nouns such as "mare", that go with it here


@dataclass(eq=False)
class Entry:
    name: str
    count: int = 0
    spots: list[Spot] = field(default_factory=list)  # the first few in each chapter
    labels: dict[str, list[Spot]] = field(default_factory=dict)


class Roll(dict[str, Entry]):
    """It has the text of every part, so that names are compared with no leaf opened."""

    def __init__(self, story: Story) -> None:
        super().__init__()
        self.story, self.texts = story, dict[str, str]()
        for part, (text, seen) in story.seen(USES):
            self.texts[part.key] = text
            for name, (count, kept) in seen.items():
                entry = self.get(name) or self.setdefault(name, Entry(name))
                # One word from the author establishes a name.
                entry.count += count + RARE * part.canon
                for start, end, labels in kept:
                    entry.spots.append(spot := Spot(part.key, start, end))
                    for label in labels:
                        entry.labels.setdefault(label, []).append(spot)

    def place(self, spot: Spot) -> tuple[int, int]:
        return self.story.order[spot.origin], spot.start

    def is_checked(self, entry: Entry) -> bool:
        return not self.story.checked.isdisjoint(spot.origin for spot in entry.spots)

    def pairs(
        self, odd: Iterable[Entry], keys: Callable[[Entry], Iterable[Hashable]], most: int
    ) -> Iterator[tuple[Entry, Entry, float]]:
        """Each odd name with each earlier one that shares a key, and the log of how many share that key.

        A key that more than `most` share says nothing.
        """
        groups, firsts, own = defaultdict(list), {}, {}
        for entry in sorted(self.values(), key=lambda each: self.place(each.spots[0])):
            firsts[entry] = self.place(entry.spots[0])
            own[entry] = list(keys(entry))
            for key in own[entry]:
                groups[key].append(entry)
        for entry in filter(self.is_checked, odd):
            rivals: dict[Entry, int] = {}
            for key in own[entry]:
                size = bisect_left(groups[key], firsts[entry], key=firsts.__getitem__)
                for usual in groups[key][: size * (size <= most)]:
                    rivals[usual] = min(size, rivals.get(usual, size))
            yield from ((entry, usual, math.log(size)) for usual, size in rivals.items())


class Suspicion(NamedTuple):
    """Two names that may be one."""

    kind: Literal["misspelt", "renamed", "retitled"]
    odd: Entry
    usual: Entry
    signs: Signs  # what their form shows
    topic: tuple[str, str] | None = None  # the parts that differ, if several names may have them
    unlike: bool = False  # they have no more than an initial or a last word in common


@dataclass(frozen=True)
class Naming:
    """One language's ways with names."""

    uses: Callable[[Leaf], Iterable[Use]]
    suspicions: Callable[[Roll], Iterable[Suspicion]]
    weights: Mapping[str, float]
    nouns: Mapping[str, str]  # for what has a name of its own, each with the one that stands for its sort
    plain: Callable[[str], str]  # offset for offset; the patterns are for text that has been through this
    explains: re.Pattern[str]  # a namesake, an alias, a mistake or a change of name
    introduces: re.Pattern[str]  # up to a name that is new to the story
    describes: re.Pattern[str]  # from such a name on
    recalls: re.Pattern[str]  # a sentence that takes what it names to be known
    stop: re.Pattern[str]  # the end of a sentence
    reach: int  # characters to about fifteen words


@cache
def naming_of(language: str) -> Naming:
    naming: Naming = import_module(f"novelmem.language.{PACKAGES[language]}.slips.names").NAMING
    return naming


_Uses = dict[str, tuple[int, list[tuple[int, int, tuple[str, ...]]]]]


def _is_wanted(label: str, kept: list[tuple[int, int, tuple[str, ...]]]) -> bool:
    return [label in each[2] for each in kept].count(True) < _KEPT_IN_LEAF


def _uses(leaf: Leaf) -> tuple[str, _Uses]:
    naming, seen = naming_of(leaf.language), _Uses()
    for name, start, end, labels in naming.uses(leaf):
        count, kept = seen.get(name, (0, []))
        if count < _KEPT_IN_LEAF or (labels and any(_is_wanted(label, kept) for label in labels)):
            kept.append((start, end, labels))
        seen[name] = count + 1, kept
    return naming.plain(leaf.page.text), seen


USES = Observer("names in use", tuple[str, _Uses], _uses, version=3)


def labelled(entry: Entry, label: str, name: str | None = None) -> Entry:
    """Just its uses with that label."""
    return Entry(name or entry.name, len(entry.labels[label]), entry.labels[label])


def noun_signs(odd: Entry, usual: Entry, nouns: Mapping[str, str]) -> Signs:
    """Whether the two are said to be the same sort of thing: both the mare, or both near the word."""
    own, other = ({label for label in each.labels if label in nouns} for each in (odd, usual))
    near = [len(usual.labels.get(label, ())) for label in odd.labels if label.startswith(NEAR)]
    return {
        "same noun": not own.isdisjoint(other),
        "other noun": bool(own and other) and own.isdisjoint(other),
        "noun near": min(1, 5 * max(near, default=0) / len(usual.spots)),
    }
