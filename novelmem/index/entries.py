"""What the index holds: origins, which are in view or not as a whole, and their entries."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from novelmem.records import Store
from novelmem.vectors import Vectors

Span = tuple[int, int]


@dataclass
class Entry:
    id: str
    store: Store
    kind: str
    text: str
    start: int = 0  # the span of the origin's text that it rests on
    end: int = 0
    terms: str | None = None  # the words to find it by; None keeps it out of search
    vector: Vectors | None = None
    subject: str | None = None  # names that must have appeared before it may be shown
    object: str | None = None
    importance: float = 0.0
    data: dict[str, Any] = field(default_factory=dict)
    passage: str | None = None  # the id of the one that holds it
    traits: bytes | None = None


@dataclass
class Built:
    entries: list[Entry]
    mentions: dict[str, list[tuple[int, int, str]]] = field(default_factory=dict)  # name -> start, end, how
    text: str | None = None  # where it wasn't known before the file was read
    problem: str | None = None
    leaf: str | None = None  # packed


@dataclass
class Origin:
    """A chapter, a note, a research file, or a block of the outline. Its points are as in `Contents`."""

    key: str
    kind: Literal["chapter", "note", "research", "block"]
    path: str
    version: str  # its entries are rebuilt when this changes
    text: str
    build: Callable[[], Built]
    line: int = 1
    first: float = -math.inf
    last: float = math.inf
    reveal: float = -math.inf
