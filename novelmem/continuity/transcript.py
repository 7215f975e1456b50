"""Every line of a story in reading order, with the arrays by which one line finds another."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate, chain, pairwise
from typing import Any

import numpy as np
import sqlalchemy as sa
from scipy import sparse

from novelmem.continuity.lines import LINES, Line
from novelmem.continuity.shelf import observe
from novelmem.continuity.slips import Spot
from novelmem.continuity.story import Part, Story
from novelmem.index import database as db
from novelmem.reading.passages import make_units
from novelmem.stores.view import View
from novelmem.text import HAN, digest, one_line
from novelmem.vectors import Vectors, packed, unpacked

Table = Any  # sparse: a row for each line, and a column for each term
Places = Any  # an array of places in the transcript

_HAN_RUN = re.compile(f"[{HAN}]+")
_CAPITALISED = re.compile(r"\b[A-Z][a-z]{3,}")
_FADE = 0.7  # how much of a person's presence is left a sentence later
_LINGER = 6


class Transcript:
    def __init__(self, story: Story, lines: dict[str, list[Line]], vectors: Vectors) -> None:
        self.story, self.vectors = story, vectors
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
        who, lines = self.story.who, self.lines
        people: dict[str, int] = {}
        about = [dict.fromkeys(map(who, [*line.named, *line.meant.values()])) for line in lines]
        voices = [[who(line.speaker)] if line.speaker else [] for line in lines]
        width = len({*chain(*about), *chain(*voices)})
        tables = {
            "words": _table(line.words for line in lines),
            "pairs": _table(map(_pairs, lines)),
            "letters": _table(map(_letters, lines)),
            "shapes": _table(map(_shapes, lines)),
            "facets": _table(line.facets for line in lines),
            "measures": _table(line.measures for line in lines),
            "claims": _table(
                [group for c in line.claims for group in _groups(who(c[0]), *c[1:])] for line in lines
            ),
            "subjects": _table(
                (
                    [who(c[0]) for c in line.claims if who(c[0]) in each]
                    for line, each in zip(lines, about, strict=True)
                ),
                people,
                width,
            ),
            "named": _table((map(who, line.named) for line in lines), people, width),
            "about": _table(about, people, width),
            "voices": _table(voices, people, width),
        }
        here = tables["about"].maximum(0.6 * tables["voices"])
        return tables | {"here": here, "present": self._lingering(here)}

    def _lingering(self, here: Table) -> Table:
        """Those whom a line may mean without saying so: the people of the lines around it."""
        owners = np.array([self.story.order[part.key] for part in self.parts])
        present = here
        for step in (-1, *range(1, _LINGER + 1)):
            to = np.arange(max(0, step), len(owners) + min(0, step))
            to = to[owners[to] == owners[to - step]]
            fade = np.full(len(to), _FADE ** (step if step > 0 else 3), np.float32)
            present = present.maximum(sparse.csr_array((fade, (to, to - step)), (len(owners),) * 2) @ here)
        return present

    def having(self, facet: str) -> Vectors:
        return np.array([facet in line.facets for line in self.lines], np.float32)


def _table(rows: Iterable[Iterable[str]], columns: dict[str, int] | None = None, width: int = 0) -> Table:
    columns = {} if columns is None else columns
    cells, ends = list[int](), [0]
    for row in rows:
        cells += sorted({columns.setdefault(term, len(columns)) for term in row})
        ends.append(len(cells))
    shape = (len(ends) - 1, max(1, width, len(columns)))
    return sparse.csr_array((np.ones(len(cells), np.float32), np.array(cells, np.int32), ends), shape)


def _groups(subject: str, attribute: str, thing: str) -> list[str]:
    """DOME's groups: claims that share a subject and an action, a subject and an object, or an action and an object."""
    return [f"{subject}\t{attribute}\t", f"{subject}\t\t{thing}", f"\t{attribute}\t{thing}"]


def _pairs(line: Line) -> list[str]:
    runs = _HAN_RUN.findall(line.text)
    return [a + b for run in runs or [line.words] for a, b in pairwise(run)]


def _letters(line: Line) -> Iterable[str]:
    return "".join(_HAN_RUN.findall(line.text)) or [word[:4] for word in line.words]


def _shapes(line: Line) -> list[str]:
    """What is left of a name when part of it is misremembered."""
    gapped = [run[at] + run[at + 2] for run in _HAN_RUN.findall(line.text) for at in range(len(run) - 2)]
    words = _CAPITALISED.findall(line.text)
    return [*gapped, *(shape for word in words for shape in (word[:3], word[:5], word[-4:]))]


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
