"""BM25 over the terms that FTS5 stores. Its own `bm25()` gives the same scores, and takes five times as long."""

import math
import sqlite3
import threading
from functools import cache, lru_cache
from typing import Any

import numpy as np
import sqlalchemy as sa

from novelmem.index import database as db
from novelmem.index.searchable import Searchable
from novelmem.vectors import Vectors

_K1, _B = 1.2, 0.75
_OFFSETS = 1 << 26  # more terms than any entry has
_INSTANCES = f"SELECT group_concat(doc * {_OFFSETS} + offset) FROM instances WHERE term = ?"
_ROWS = "SELECT group_concat(doc) FROM instances WHERE term = ?"
_scratch_lock = threading.Lock()


def scored(connection: sa.Connection, entries: Searchable, words: str) -> tuple[Any, Vectors]:
    """The places of the entries that have a term, or a run of terms, and the score of each."""
    rows, counts = np.unique(_rows_with(connection, _tokens(words)), return_counts=True)
    places = entries.place[rows]
    rarity = max(1e-6, math.log((len(entries.rows) - len(rows) + 0.5) / (len(rows) + 0.5)))
    damping = _K1 * (1 - _B + _B * entries.relative_lengths[places])
    return places, (rarity * counts * (_K1 + 1) / (counts + damping)).astype(np.float32)


def is_indexed(connection: sa.Connection, term: str) -> bool:
    wanted = "SELECT 1 FROM instances WHERE term = ? LIMIT 1"
    return all(connection.exec_driver_sql(wanted, (token,)).scalar() for token in _tokens(term))


def _rows_with(connection: sa.Connection, tokens: tuple[str, ...]) -> Any:
    """Once for each use."""

    def numbers(query: str, token: str) -> Any:
        return np.fromstring(connection.exec_driver_sql(query, (token,)).scalar() or "", np.int64, sep=",")

    if len(tokens) < 2:
        return numbers(_ROWS, "".join(tokens))
    starts = numbers(_INSTANCES, tokens[0])
    for after, token in enumerate(tokens[1:], 1):
        starts = np.intersect1d(starts, numbers(_INSTANCES, token) - after, assume_unique=True)
    return starts // _OFFSETS


@lru_cache(1 << 14)
def _tokens(words: str) -> tuple[str, ...]:
    """As the index has them. Only SQLite can say exactly how it stems and folds."""
    with _scratch_lock:
        scratch = _scratch()
        try:
            scratch.execute("INSERT INTO terms VALUES (?)", (words,))
            return tuple(term for (term,) in scratch.execute("SELECT term FROM instances ORDER BY offset"))
        finally:
            scratch.rollback()


@cache
def _scratch() -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:", check_same_thread=False)
    for statement in db.TERMS_SCHEMA:
        connection.execute(statement)
    return connection
