"""Every searchable entry as a place in parallel arrays. The manuscript's units come first, in reading order."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from novelmem.index.generation import OriginRow, Row
from novelmem.index.stock import LABELLED, NUMBERS, Block, Stock
from novelmem.index.traits import Words, trait_arrays
from novelmem.vectors import Vectors

RUNNING = ("unit", "research")  # kinds whose neighbours in the arrays are their neighbours in a text


class Labels:
    """A column of few distinct values, as codes."""

    def __init__(self, code: Mapping[Any, int], codes: Any) -> None:
        self.code, self.codes = dict(code), codes

    def each(self, value_of: Callable[[Any], Any], dtype: type = bool) -> Any:
        return np.array([value_of(label) for label in self.code], dtype)[self.codes]

    def among(self, *labels: str) -> Any:
        return self.each(labels.__contains__)


class Searchable:
    def __init__(
        self, stock: Stock, held: Mapping[str, Block | None], origins: Mapping[str, OriginRow]
    ) -> None:
        ordered = sorted(origins.values(), key=lambda each: (each.kind != "chapter", each.first, each.key))
        blocks = {each.key: block for each in ordered if (block := held[each.key])}
        numbers = np.concatenate([np.zeros((0, len(NUMBERS)), int), *(b.numbers for b in blocks.values())])
        kinds = Labels(stock.codes["kind"], numbers[:, NUMBERS.index("kind")])
        order = np.argsort(~kinds.among(*RUNNING), kind="stable")
        column = {name: numbers[:, at][order] for at, name in enumerate(NUMBERS)}
        self.rows, self.starts = column["row"], column["start"]
        self.place = np.full(self.rows.max(initial=0) + 1, -1)  # by row
        self.place[self.rows] = np.arange(len(order))
        self.relative_lengths = column["length"] * (len(order) / max(1, column["length"].sum()))
        owners = np.repeat(np.arange(len(blocks)), [len(block.numbers) for block in blocks.values()])
        self.origins = Labels({key: code for code, key in enumerate(blocks)}, owners[order])
        self.stores, self.kinds, self.subjects, self.objects, self.passages = (
            Labels(stock.codes[name], column[name]) for name in LABELLED
        )
        self.points = self.origins.each(lambda key: origins[key].first, np.float32)
        self.units = self.kinds.among("unit")
        self.lexicon, self._vectors, self._slots = stock.lexicon, stock.vectors, column["slot"]
        self._traits = [block.traits for block in blocks.values()]
        self._runs = np.where(self.kinds.among(*RUNNING), self.origins.codes, -1 - np.arange(len(order)))
        self._keys = (self.origins.codes << 32 | self.starts)[self.units]
        self._edges: dict[int, Any] = {}

    @cached_property
    def traits(self) -> dict[str, Vectors]:
        return trait_arrays(self._traits, len(self.rows))

    @cached_property
    def stems(self) -> Words:
        """Of each unit, by their numbers in the lexicon."""
        return Words.joined([each.stemmed for each in self._traits])

    def vectors_at(self, places: Any) -> Vectors:
        return self._vectors[self._slots[places]]  # type: ignore[no-any-return]

    def likeness(self, vectors: Vectors) -> Vectors:
        """Each entry's cosine with a vector, or a row of them for each of several."""
        return np.ascontiguousarray(np.take(self._vectors @ vectors.T, self._slots, axis=0).T)

    def centre(self, among: Any) -> Vectors:
        """The mean vector of the entries in a mask."""
        weights = np.zeros(len(self._vectors), np.float32)
        weights[self._slots[among]] = 1 / among.sum()
        return weights @ self._vectors

    def unit_at(self, origin: str, offset: int) -> int:
        """The place of the unit that holds an offset in a chapter."""
        return int(self.units_at([(origin, offset)])[0])

    def units_at(self, spots: Sequence[tuple[str, int]]) -> Any:
        keys = np.array([self.origins.code[origin] << 32 | offset for origin, offset in spots], np.int64)
        return np.maximum(0, np.searchsorted(self._keys, keys, "right") - 1)

    def place_of(self, row: Row) -> int:
        """-1 for an entry that isn't searchable."""
        return int(self.place[row.row]) if row.row < len(self.place) else -1

    def are_neighbours(self, place: int, other: int) -> bool:
        return abs(place - other) == 1 and bool(self._runs[place] == self._runs[other])

    def shifted(self, scores: Vectors, by: int) -> Vectors:
        """Each unit's neighbour's score, so many units on. Where the text ends, or isn't running, its own."""
        if by not in self._edges:
            self._edges[by] = np.roll(self._runs, -by) != self._runs
        moved = np.roll(scores, -by)
        np.copyto(moved, scores, where=self._edges[by])
        return moved

    def spread(self, scores: Vectors, *steps: int) -> Vectors:
        """The highest score within the sum of `steps` units, each step at most one more than those before it."""
        for step in steps:
            scores = np.maximum(np.maximum(self.shifted(scores, step), self.shifted(scores, -step)), scores)
        return scores


def highest(scores: Any, count: int) -> Any:
    """The places of the best scores, best first and equal ones in order, without sorting the rest."""
    if count >= len(scores):
        return np.argsort(-scores, kind="stable")
    places = np.flatnonzero(scores >= np.partition(scores, -count)[-count])
    return places[np.argsort(-scores[places], kind="stable")[:count]]
