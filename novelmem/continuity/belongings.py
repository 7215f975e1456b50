"""What each leaf shows of things: which are in use, and which are destroyed, lost, parted with or got back."""

import re
from collections import defaultdict
from collections.abc import Iterable
from importlib import import_module
from typing import Literal, NamedTuple, Protocol, cast

from novelmem.continuity.story import Observer
from novelmem.language.phrases import PACKAGES
from novelmem.reading.leaf import Leaf

# "new" brings one into the story, and "named" only speaks of it.
Fate = Literal["destroyed", "lost", "given", "back", "new", "used", "named"]
GONE: tuple[Fate, ...] = ("destroyed", "lost", "given")


class Sighting(NamedTuple):
    head: str  # the sort of thing, or failing that its name
    start: int
    end: int
    fate: Fate
    marks: str = ""  # the words that describe it, parted by spaces
    owner: str = ""  # or else who handles it
    verb: int = 0  # where its fate is told
    name: str = ""
    hint: Fate = "named"  # a fate that words near it suggest, though nothing says that it is this thing's
    hinted: int = 0  # where


class Wording(Protocol):
    EVERYDAY: frozenset[str]
    PINNED: re.Pattern[str]  # a clause says which one is meant; the thing is written "@"
    THEFT: re.Pattern[str]

    def sightings(self, leaf: Leaf) -> list[Sighting]: ...
    def is_missed(self, leaf: Leaf, start: int, end: int) -> bool: ...


class Hints:
    """From rows of a fate and the words for it."""

    def __init__(self, rows: Iterable[str], gap: str, edge: str = "") -> None:
        words: dict[str, list[str]] = defaultdict(list)
        for fate, *row in map(str.split, rows):
            words[fate] += (word.replace("_", " ").replace("~", gap) for word in row)
        groups = "|".join(f"(?P<{fate}>{'|'.join(each)})" for fate, each in words.items())
        self._any = re.compile(f"{edge}(?:{groups}){edge}")

    def added(self, thing: Sighting, text: str, start: int, end: int) -> Sighting:
        """With the first hint in the span that isn't of the thing's own words."""
        found = self._any.search(text, thing.end, end) or self._any.search(text, start, thing.start)
        return thing._replace(hint=cast(Fate, found.lastgroup), hinted=found.start()) if found else thing


def wording(language: str) -> Wording:
    return cast(Wording, import_module(f"novelmem.language.{PACKAGES[language]}.slips.belongings"))


BELONGINGS = Observer(
    "belongings", list[Sighting], lambda leaf: wording(leaf.language).sightings(leaf), version=3
)
