"""One consistent state of the index, and what is kept in memory for as long as it is the latest."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import sqlalchemy as sa

from novelmem.embedding.embedder import Embedder
from novelmem.folder.contents import Contents
from novelmem.index import database as db
from novelmem.index.chroma import Passages
from novelmem.progress import Progress
from novelmem.records import Chapter
from novelmem.settings import Settings
from novelmem.vectors import Vectors, unpacked

T = TypeVar("T")


class Generation:
    def __init__(self, connection: sa.Connection) -> None:
        self.name = db.get_meta(connection, "generation")
        self.contents = Contents([Chapter(**chapter) for chapter in db.get_meta(connection, "chapters", [])])
        self.chapters = {chapter.id: chapter for chapter in self.contents.chapters}
        self.origins = {row.key: row for row in connection.execute(sa.select(db.origins))}
        self.kept: dict[Hashable, Any] = {}


class Searchable:
    """Every searchable entry as a place in parallel arrays, in reading order."""

    def __init__(self, connection: sa.Connection, generation: Generation) -> None:
        c = db.entries.c
        passage = sa.func.json_extract(c.data, "$.passage").label("passage")
        columns = c.row, c.id, c.origin, c.store, c.kind, c.start, c.end, c.subject, c.object, c.importance
        rows = list(connection.execute(sa.select(*columns, passage, c.vector).where(c.searchable)))
        order = {
            key: (origin.kind != "chapter", origin.first, key) for key, origin in generation.origins.items()
        }
        rows.sort(key=lambda row: (row.kind not in ("unit", "research"), order[row.origin], row.row))
        self.rows = np.array([row.row for row in rows], np.int64)
        self.place = {row.row: at for at, row in enumerate(rows)}
        self.vectors = unpacked(row.vector for row in rows)
        self.importance = np.array([row.importance for row in rows], np.float32)
        self.starts = np.array([row.start for row in rows], np.int64)
        self.points = np.array([generation.origins[row.origin].first for row in rows], np.float32)
        self.origins = Labels([row.origin for row in rows])
        self.stores = Labels([row.store for row in rows])
        self.kinds = Labels([row.kind for row in rows])
        self.passages = Labels([row.passage for row in rows])
        self.subjects = Labels([row.subject for row in rows])
        self.objects = Labels([row.object for row in rows])
        running = self.kinds.among("unit", "research")
        # Whether each entry is the text that comes straight after the one before it.
        self.follows = running & np.roll(running, 1) & (self.origins.codes == np.roll(self.origins.codes, 1))
        self.follows[:1] = False

    def beside(self, scores: Vectors) -> Vectors:
        """For each unit, the higher score of its two neighbours in the text."""
        before, after = np.roll(scores, 1) * self.follows, np.roll(scores * self.follows, -1)
        return np.asarray(np.maximum(before, after), np.float32)


class Labels:
    """A column of few distinct values, as codes."""

    def __init__(self, values: list[str | None]) -> None:
        self.code = {value: code for code, value in enumerate(dict.fromkeys(values))}
        self.codes = np.array([self.code[value] for value in values], np.int64)

    def each(self, value_of: Callable[[Any], Any], dtype: type = bool) -> Any:
        return np.array([value_of(label) for label in self.code], dtype)[self.codes]

    def among(self, *labels: str) -> Any:
        return self.each(labels.__contains__)


@dataclass
class Snapshot:
    connection: sa.Connection
    generation: Generation
    settings: Settings
    passages: Passages
    progress: Progress

    @property
    def contents(self) -> Contents:
        return self.generation.contents

    @cached_property
    def embedder(self) -> Embedder:
        return Embedder(self.settings.embedder, self.progress)

    @property
    def searchable(self) -> Searchable:
        return self.kept("searchable", lambda: Searchable(self.connection, self.generation))

    def postings(self, words: str) -> tuple[Any, Vectors]:
        """The places of the entries that have a term, or a run of terms, and the BM25 score of each."""

        def look_up() -> tuple[Any, Vectors]:
            match = sa.text("SELECT rowid, -bm25(terms) FROM terms WHERE terms MATCH :words")
            found = self.connection.execute(match, {"words": f'"{words}"'}).all()
            places = np.array([self.searchable.place[row] for row, _ in found], np.int64)
            return places, np.array([score for _, score in found], np.float32)

        return self.kept(("postings", words), look_up)

    def meta(self, key: str, default: Any) -> Any:
        return self.kept(("meta", key), lambda: db.get_meta(self.connection, key, default))

    def kept(self, key: Hashable, make: Callable[[], T]) -> T:
        """Made once for this generation of the index."""
        if key not in self.generation.kept:
            self.generation.kept[key] = make()
        return self.generation.kept[key]  # type: ignore[no-any-return]
