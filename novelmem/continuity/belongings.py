"""What each leaf shows of things: which are in use, and which are destroyed, lost, parted with or got back."""

import re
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


class Wording(Protocol):
    EVERYDAY: frozenset[str]
    THEFT: re.Pattern[str]

    def sightings(self, leaf: Leaf) -> list[Sighting]: ...
    def is_missed(self, leaf: Leaf, start: int, end: int) -> bool: ...


def wording(language: str) -> Wording:
    return cast(Wording, import_module(f"novelmem.language.{PACKAGES[language]}.slips.belongings"))


BELONGINGS = Observer("belongings", list[Sighting], lambda leaf: wording(leaf.language).sightings(leaf))
