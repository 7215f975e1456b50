"""The book as the rules see it.

A rule works in two steps. Its observers each look at one leaf alone, and what they see is cached until
that leaf changes. The rule then compares what was seen, so a check after an edit rereads one chapter.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from novelmem.continuity.slips import Slip, Spot
from novelmem.language.phrases import phrase
from novelmem.reading.leaf import Leaf
from novelmem.reading.records import Name
from novelmem.settings import Attribute

T = TypeVar("T")

_OPEN_CHARACTERS = 6_000_000  # every rule goes through the book, and would otherwise load each leaf anew


@dataclass(frozen=True)
class Observer(Generic[T]):
    name: str
    kind: type[T]  # anything that pydantic can write as JSON and read back
    observe: Callable[[Leaf], T]
    version: int = 1  # raise it when `observe` sees differently

    @cached_property
    def adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self.kind)


@dataclass(frozen=True)
class Rule:
    observers: Sequence[Observer[Any]]
    find: Callable[["Story"], Iterable[Slip]]


@dataclass(frozen=True)
class Part:
    """A chapter, a draft, or a note of the author's. Points are places in the reading order."""

    key: str
    label: str  # how a message cites it
    load: Callable[[], Leaf]
    first: float  # a chapter's point, or the one from which a note holds
    last: float = math.inf  # until which a note holds
    canon: bool = False  # a note: it outranks the text, and is never itself at fault
    reveal: float = -math.inf  # a secret's; before it, only those in `known_by` know
    known_by: tuple[str, ...] = ()
    seen: dict[str, Any] = field(default_factory=dict)  # by observer


@dataclass
class Story:
    language: str
    parts: Sequence[Part]  # the notes, and then the chapters in reading order
    checked: frozenset[str]  # the chapters in which slips are wanted; a rule may skip work on the rest
    names: Mapping[str, Name]  # every name so far, by its spelling
    bearers: Mapping[str, str]  # each of those -> what its bearer is called
    attributes: Mapping[str, Attribute] = field(default_factory=dict)  # the author's own, such as ranks
    _leaves: dict[str, Leaf] = field(default_factory=dict)
    _open_characters: int = 0

    @cached_property
    def part(self) -> dict[str, Part]:
        return {part.key: part for part in self.parts}

    @cached_property
    def order(self) -> dict[str, int]:
        return {part.key: at for at, part in enumerate(self.parts)}

    def leaf(self, key: str) -> Leaf:
        """For a closer look at a few suspects. What runs over the whole book belongs in an observer."""
        if key not in self._leaves:
            while self._leaves and self._open_characters > _OPEN_CHARACTERS:
                self._open_characters -= len(self._leaves.pop(next(iter(self._leaves))).page.text)
            self._leaves[key] = self.part[key].load()
            self._open_characters += len(self._leaves[key].page.text)
        return self._leaves[key]

    def text(self, spot: Spot) -> str:
        return self.leaf(spot.origin).page.text[spot.start : spot.end]

    def seen(self, observer: Observer[T]) -> Iterator[tuple[Part, T]]:
        for part in self.parts:
            if observer.name not in part.seen:
                part.seen[observer.name] = observer.observe(self.leaf(part.key))
            yield part, part.seen[observer.name]

    def who(self, name: str) -> str:
        """The same for every name of one bearer."""
        return self.bearers.get(name, name)

    def say(self, key: str, evidence: Spot, /, **values: object) -> str:
        """A message. In its phrase, `{where}` cites the evidence."""
        return phrase(self.language, key, where=self.part[evidence.origin].label, **values)
