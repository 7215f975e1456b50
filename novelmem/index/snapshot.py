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
from novelmem.index.searchable import Searchable
from novelmem.progress import Progress
from novelmem.records import Chapter
from novelmem.settings import Settings
from novelmem.vectors import Vectors

T = TypeVar("T")


class Generation:
    def __init__(self, connection: sa.Connection) -> None:
        self.name = db.get_meta(connection, "generation")
        self.contents = Contents([Chapter(**chapter) for chapter in db.get_meta(connection, "chapters", [])])
        self.chapters = {chapter.id: chapter for chapter in self.contents.chapters}
        self.origins = {row.key: row for row in connection.execute(sa.select(db.origins))}
        self.kept: dict[Hashable, Any] = {}


@dataclass
class Snapshot:
    connection: sa.Connection
    generation: Generation
    settings: Settings
    passages: Passages
    progress: Progress
    database: db.Database  # for the caches that a reader fills
    observed: dict[str, tuple[str, dict[str, Any]]]  # by origin and version; it outlasts the generation

    @property
    def contents(self) -> Contents:
        return self.generation.contents

    @cached_property
    def embedder(self) -> Embedder:
        return Embedder(self.settings.embedder, self.progress)

    @property
    def searchable(self) -> Searchable:
        return self.kept("searchable", lambda: Searchable(self.connection, self.generation.origins))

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
