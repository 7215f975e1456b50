"""Every line of a story in reading order, with the arrays by which one line finds another."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np
import sqlalchemy as sa

from novelmem.continuity.lines import LINES, Line
from novelmem.continuity.shelf import observe
from novelmem.continuity.slips import Spot
from novelmem.continuity.story import Part, Story
from novelmem.continuity.tables import Table, tables_of, traits_of
from novelmem.continuity.terms import terms_in
from novelmem.index import database as db
from novelmem.reading.passages import make_units
from novelmem.stores.view import View
from novelmem.text import digest, one_line
from novelmem.vectors import Vectors, packed, unpacked


class Transcript:
    def __init__(self, story: Story, lines: dict[str, list[Line]], vectors: Vectors) -> None:
        self.story, self.vectors, self._by_part = story, vectors, list(lines.values())
        self.lines = [line for each in lines.values() for line in each]
        self.parts = [story.part[key] for key, each in lines.items() for _ in each]
        ends = pairwise(accumulate(map(len, lines.values()), initial=0))
        self.range = {key: range(*span) for key, span in zip(lines, ends, strict=True)}
        self.tokens = np.array([line.tokens for line in self.lines], np.float32)
        self.notes = sum(part.canon for part in self.parts)  # how many lines; they come first

    @classmethod
    def of(cls, view: View, story: Story) -> "Transcript":
        observe(view, story, [LINES])
        lines = {part.key: seen for part, seen in story.seen(LINES) if seen}
        return cls(story, lines, unpacked(_vectors(view, story, lines)))

    def spot(self, place: int) -> Spot:
        return Spot(self.parts[place].key, self.lines[place].start, self.lines[place].end)

    def places(self, spot: Spot) -> list[int]:
        """The lines that a span touches."""
        return [
            at
            for at in self.range.get(spot.origin, ())
            if self.lines[at].start < max(spot.end, spot.start + 1) and spot.start < self.lines[at].end
        ]

    def around(self, place: int, before: int, after: int) -> range:
        whole = self.range[self.parts[place].key]
        return range(max(whole.start, place - before), min(whole.stop, place + after + 1))

    def key(self, place: int) -> str:
        """It depends on the line before too, which may change whom a pronoun means."""
        return digest(*(self.lines[at].mark for at in self.around(place, 1, 0)))[:12]

    def holds(self, place: int, part: Part) -> bool:
        """Whether an earlier line is in force in a part."""
        source = self.parts[place]
        return not source.canon or source.first <= part.first <= source.last

    def find(self, mark: str, before: int) -> int | None:
        """The latest line in force before a place that has this mark."""
        earlier = (at for at in reversed(self._marked.get(mark, ())) if at < before)
        return next((at for at in earlier if self.holds(at, self.parts[before])), None)

    def has(self, mark: str) -> bool:
        return mark in self._marked

    @cached_property
    def _marked(self) -> dict[str, list[int]]:
        marked = defaultdict(list)
        for at, line in enumerate(self.lines):
            marked[line.mark].append(at)
        return marked

    @cached_property
    def tables(self) -> dict[str, Table]:
        return tables_of(list(map(terms_in, self._by_part)), self.story.who)

    @cached_property
    def traits(self) -> dict[str, Vectors]:
        return traits_of(list(map(terms_in, self._by_part)), self.tables)


def _vectors(view: View, story: Story, lines: dict[str, list[Line]]) -> Iterator[bytes]:
    """Each line has that of the unit which holds it."""
    c, stored = db.entries.c, defaultdict(list)
    wanted = sa.select(c.origin, c.start, c.vector).where(c.kind.in_(["unit", "note"]), c.vector.is_not(None))
    for origin, start, vector in view.snapshot.connection.execute(wanted):
        stored[origin].append((start, vector))
    for key, each in lines.items():
        starts, vectors = zip(*sorted(stored[key] or _embedded(view, story, key)), strict=True)
        yield from (vectors[max(0, bisect_right(starts, line.start) - 1)] for line in each)


def _embedded(view: View, story: Story, key: str) -> list[tuple[int, bytes]]:
    page = story.leaf(key).page
    units = make_units(page.text, page.sentences)
    vectors = view.snapshot.embedder.documents([one_line(page.text[u.start : u.end]) for u in units])
    return [(unit.start, packed(vector)) for unit, vector in zip(units, vectors, strict=True)]
