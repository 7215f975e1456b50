"""BM25 over the terms that FTS5 stores. For one common term its own `bm25()` takes five times as long."""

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
_USES = "SELECT group_concat(doc) FROM instances WHERE term = ?"
_RUNS = "SELECT rowid, -bm25(terms) FROM terms WHERE terms MATCH ?"
_scratch_lock = threading.Lock()


def scored(connection: sa.Connection, entries: Searchable, words: str) -> tuple[Any, Vectors]:
    """The places of the entries that have a term, or a run of terms, and the score of each."""
    if len(tokens := _tokens(words)) != 1:
        found = connection.exec_driver_sql(_RUNS, (f'"{words}"',)).all()
        return entries.place[[row for row, _ in found]], np.array([score for _, score in found], np.float32)
    uses = np.fromstring(connection.exec_driver_sql(_USES, tokens).scalar() or "", np.int64, sep=",")
    rows, counts = np.unique(uses, return_counts=True)
    places = entries.place[rows]
    rarity = max(1e-6, math.log((len(entries.rows) - len(rows) + 0.5) / (len(rows) + 0.5)))
    damping = _K1 * (1 - _B + _B * entries.relative_lengths[places])
    return places, (rarity * counts * (_K1 + 1) / (counts + damping)).astype(np.float32)


def is_indexed(connection: sa.Connection, term: str) -> bool:
    wanted = "SELECT 1 FROM terms WHERE terms MATCH ? LIMIT 1"
    return bool(connection.exec_driver_sql(wanted, (f'"{term}"',)).scalar())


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
