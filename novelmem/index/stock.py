"""The searchable entries of each origin as arrays. They are read once, however often the book changes around them."""

import threading
from collections.abc import Collection, Iterable
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
import sqlalchemy as sa

from novelmem.index import database as db
from novelmem.index.traits import Traits, unpacked_traits
from novelmem.vectors import Vectors, unpacked

LABELLED = ("store", "kind", "subject", "object", "passage")
NUMBERS = ("row", "start", "length", *LABELLED, "slot")


class Block(NamedTuple):
    numbers: Any  # a row for each entry, and a column for each of `NUMBERS`
    traits: Traits  # of its units


class Lexicon:
    """Gives the hashes of words small numbers, so that a table can be indexed by them."""

    def __init__(self) -> None:
        self.size = 0
        self._sorted = np.zeros(0, np.uint32), np.zeros(0, np.int32)

    def learn(self, hashes: Any) -> Any:
        distinct, which = np.unique(hashes, return_inverse=True)
        numbers = self.numbers(distinct)
        new = numbers < 0
        numbers[new] = self.size + np.arange(new.sum())
        known, theirs = self._sorted
        places = np.searchsorted(known, distinct[new])
        self.size += len(places)
        self._sorted = np.insert(known, places, distinct[new]), np.insert(theirs, places, numbers[new])
        return numbers[which]

    def numbers(self, hashes: Any) -> Any:
        """-1 for one that it hasn't met."""
        known, theirs = self._sorted
        if not len(known):
            return np.full(len(hashes), -1, np.int32)
        places = np.minimum(np.searchsorted(known, hashes), len(known) - 1)
        return np.where(known[places] == hashes, theirs[places], np.int32(-1))


class Stock:
    """It is only ever added to, so a reader of an earlier generation can go on using it."""

    def __init__(self) -> None:
        self.origins = 0
        self.lexicon = Lexicon()
        self.codes: dict[str, dict[str | None, int]] = {name: {} for name in LABELLED}
        self.vectors: Vectors = np.zeros((0, 0), np.float32)  # by slot
        self._room = self.vectors
        self._lock = threading.Lock()

    def load(self, connection: sa.Connection, origins: Collection[str]) -> dict[str, Block]:
        c = db.entries.c
        wanted = c.length.is_not(None), db.among(c.origin, origins)
        columns = c.origin, c.vector, c.traits, *(c[name] for name in NUMBERS[:-1])
        with self._lock:
            self.origins += len(origins)
            rows = connection.execute(sa.select(*columns).where(*wanted).order_by(c.origin, c.row))
            blocks = {key: self._block(list(run)) for key, run in groupby(rows, itemgetter(0))}
            self._number_words(block.traits for block in blocks.values())
        return blocks

    def _block(self, rows: list[Any]) -> Block:
        _, vectors, traits, *columns = zip(*rows, strict=True)
        plain = len(columns) - len(LABELLED)
        coded = [
            [code.setdefault(label, len(code)) for label in labels]
            for code, labels in zip(self.codes.values(), columns[plain:], strict=True)
        ]
        numbers = np.array([*columns[:plain], *coded, self._shelve(unpacked(vectors))], np.int32).T
        return Block(numbers, unpacked_traits([blob for blob in traits if blob is not None]))

    def _shelve(self, vectors: Vectors) -> Any:
        first, end = len(self.vectors), len(self.vectors) + len(vectors)
        if end > len(self._room):
            self._room = np.empty((2 * end, vectors.shape[1]), np.float32)  # untouched pages cost nothing
            if first:
                self._room[:first] = self.vectors
        self._room[first:end] = vectors
        self.vectors = self._room[:end]
        return np.arange(first, end)

    def _number_words(self, traits: Iterable[Traits], together: int = 200) -> None:
        """Puts the lexicon's numbers in place of the hashes."""
        runs = [run.words for each in traits for run in (each.spelt, each.stemmed)]
        for start in range(0, len(runs), together):
            batch = runs[start : start + together]
            numbers = self.lexicon.learn(np.concatenate(batch).view(np.uint32))
            for words, own in zip(batch, np.split(numbers, np.cumsum(list(map(len, batch)))), strict=False):
                words[:] = own
