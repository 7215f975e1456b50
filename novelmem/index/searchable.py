"""Every searchable entry as a place in parallel arrays. The manuscript's units come first, in reading order."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

import numpy as np
import sqlalchemy as sa

from novelmem.index import database as db
from novelmem.index.traits import trait_arrays
from novelmem.vectors import Vectors, unpacked

RUNNING = ("unit", "research")  # kinds whose neighbours in the arrays are their neighbours in a text


class Labels:
    """A column of few distinct values, as codes."""

    def __init__(self, values: list[str | None]) -> None:
        self.code = {value: code for code, value in enumerate(dict.fromkeys(values))}
        self.codes = np.array([self.code[value] for value in values], np.int64)

    def each(self, value_of: Callable[[Any], Any], dtype: type = bool) -> Any:
        return np.array([value_of(label) for label in self.code], dtype)[self.codes]

    def among(self, *labels: str) -> Any:
        return self.each(labels.__contains__)


class Searchable:
    def __init__(self, connection: sa.Connection, origins: Mapping[str, Any]) -> None:
        c = db.entries.c
        columns = (
            c.row,
            c.origin,
            c.store,
            c.kind,
            c.start,
            c.subject,
            c.object,
            c.passage,
            c.traits,
            c.vector,
        )
        order = {key: (origin.kind != "chapter", origin.first, key) for key, origin in origins.items()}
        rows = connection.execute(sa.select(*columns).where(c.searchable)).all()
        rows = sorted(rows, key=lambda row: (row.kind not in RUNNING, order[row.origin], row.row))
        self.rows = np.array([row.row for row in rows], np.int64)
        self.place = {row.row: at for at, row in enumerate(rows)}
        self.vectors = unpacked(row.vector for row in rows)
        self.starts = np.array([row.start for row in rows], np.int64)
        self.origins = Labels([row.origin for row in rows])
        self.stores = Labels([row.store for row in rows])
        self.kinds = Labels([row.kind for row in rows])
        self.passages = Labels([row.passage for row in rows])
        self.subjects = Labels([row.subject for row in rows])
        self.objects = Labels([row.object for row in rows])
        self.points = self.origins.each(lambda key: origins[key].first, np.float32)
        self.units = self.kinds.among("unit")
        self._traits = [row.traits for row in rows]
        self._runs = np.where(self.kinds.among(*RUNNING), self.origins.codes, -1 - np.arange(len(rows)))
        self._keys = (self.origins.codes << 32 | self.starts)[self.units]

    @cached_property
    def traits(self) -> dict[str, Vectors]:
        return trait_arrays(self._traits)

    def unit_at(self, origin: str, offset: int) -> int:
        """The place of the unit that holds an offset in a chapter."""
        return max(0, int(np.searchsorted(self._keys, self.origins.code[origin] << 32 | offset, "right")) - 1)

    def are_neighbours(self, place: int, other: int) -> bool:
        return abs(place - other) == 1 and bool(self._runs[place] == self._runs[other])

    def shifted(self, scores: Vectors, by: int) -> Vectors:
        """Each unit's neighbour's score, so many units on. Where the text ends, or isn't running, its own."""
        return np.where(np.roll(self._runs, -by) == self._runs, np.roll(scores, -by), scores)

    def spread(self, scores: Vectors, *steps: int) -> Vectors:
        """The highest score within the sum of `steps` units, each step at most one more than those before it."""
        for step in steps:
            scores = np.maximum.reduce([scores, self.shifted(scores, step), self.shifted(scores, -step)])
        return scores
