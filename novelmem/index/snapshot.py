"""One consistent state of the index, and what is kept in memory for as long as it is the latest."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import sqlalchemy as sa

from novelmem.embedding.embedder import Embedder
from novelmem.folder.contents import Contents
from novelmem.index import database as db
from novelmem.index.chroma import Passages
from novelmem.index.generation import Generation, Row, by_origin, read_entries
from novelmem.index.postings import is_indexed, scored
from novelmem.index.searchable import Searchable
from novelmem.progress import Progress
from novelmem.settings import Settings
from novelmem.vectors import Vectors

T = TypeVar("T")

_RECENT = 8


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
        def gathered() -> Searchable:
            stock = self.generation.stock
            blocks = self.of_each_origin("block", lambda keys: stock.load(self.connection, keys))
            return Searchable(stock, blocks, self.generation.origins)

        return self.kept("searchable", gathered)

    def postings(self, words: str) -> tuple[Any, Vectors]:
        """The places of the entries that have a term, or a run of terms, and the BM25 score of each."""
        return self.kept(("postings", words), lambda: scored(self.connection, self.searchable, words))

    def has_term(self, term: str) -> bool:
        return self.kept(("has", term), lambda: is_indexed(self.connection, term))

    def entries(self, kinds: tuple[str, ...]) -> list[Row]:
        """All of these kinds, in view or not: notes first, then in reading order."""

        def load(keys: list[str]) -> dict[str, list[Row]]:
            c, few = db.entries.c, 20 * len(keys) < len(self.generation.origins)
            # SQLite is steered to the index that narrows more.
            origin, kind = (c.origin, c.kind + "") if few else (c.origin + "", c.kind)
            rows = read_entries(self.connection, kind.in_(kinds), db.among(origin, keys))
            return by_origin(sorted(rows, key=lambda row: (row.start, row.row)), lambda row: row.origin)

        def listed() -> list[Row]:
            held = self.of_each_origin(("entries", kinds), load)
            return [row for key in self.generation.ranks for row in held[key] or ()]

        return self.kept(("entries", kinds), listed)

    def meta(self, key: str, default: Any) -> Any:
        return self.kept(("meta", key), lambda: db.get_meta(self.connection, key, default))

    def kept(self, key: Hashable, make: Callable[[], T]) -> T:
        """Made once for this generation of the index."""
        return _made(self.generation.kept, key, make)

    def recent(self, key: Hashable, make: Callable[[], T]) -> T:
        """Like `kept`, for what is large and is made anew for every chapter that is asked about."""
        recent = self.generation.recent
        if key not in recent and len(recent) >= _RECENT:
            recent = self.generation.recent = {}
        return _made(recent, key, make)

    def of_origin(self, origin: str, key: Hashable, make: Callable[[], T]) -> T:
        """Made once for as long as the origin is unchanged."""
        return _made(self.generation.held[origin], key, make)

    def of_each_origin(
        self, key: Hashable, load: Callable[[list[str]], Mapping[str, T]]
    ) -> dict[str, T | None]:
        """`load` is given the origins that it isn't yet known for."""
        held = self.generation.held
        if missing := [origin for origin, own in held.items() if key not in own]:
            loaded = load(missing)
            for origin in missing:
                held[origin][key] = loaded.get(origin)
        return {origin: own[key] for origin, own in held.items()}


def _made(shelf: dict[Hashable, Any], key: Hashable, make: Callable[[], T]) -> T:
    if key not in shelf:
        shelf[key] = make()
    return shelf[key]  # type: ignore[no-any-return]
