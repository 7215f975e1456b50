"""What a process keeps of one state of the index. The next state inherits all that belongs to unchanged origins."""

import json
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import sqlalchemy as sa

from novelmem.folder.contents import Contents
from novelmem.index import database as db
from novelmem.index.stock import Stock
from novelmem.records import Chapter

T = TypeVar("T")

_SPARE_ORIGINS = 100


class OriginRow(NamedTuple):
    key: str
    kind: str
    path: str
    line: int
    first: float
    last: float
    reveal: float
    version: str
    problem: str | None
    built: str


class Row(NamedTuple):
    """Of the entries table. See `Entry` for what the columns mean."""

    row: int
    id: str
    origin: str
    store: Any
    kind: str
    start: int
    end: int
    subject: str | None
    object: str | None
    importance: float
    text: str
    passage: str | None
    vector: bytes
    data: dict[str, Any]


_COLUMNS = [*(db.entries.c[name] for name in Row._fields[:-1]), sa.cast(db.entries.c.data, sa.Text)]


def read_origins(connection: sa.Connection) -> dict[str, OriginRow]:
    return {row[0]: OriginRow(*row) for row in connection.execute(sa.select(db.origins)).all()}


def read_entries(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> list[Row]:
    found = connection.execute(sa.select(*_COLUMNS).where(*conditions)).all()
    data = json.loads(f"[{','.join(row[-1] for row in found)}]")  # several times quicker than one by one
    return [Row._make((*row[:-1], each)) for row, each in zip(found, data, strict=True)]


def by_origin(rows: Iterable[T], origin_of: Callable[[T], str]) -> dict[str, list[T]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[origin_of(row)].append(row)
    return grouped


class Generation:
    def __init__(self, connection: sa.Connection, before: "Generation | None") -> None:
        self.name = db.get_meta(connection, "generation")
        self.contents = Contents([Chapter(**chapter) for chapter in db.get_meta(connection, "chapters", [])])
        self.chapters = {chapter.id: chapter for chapter in self.contents.chapters}
        self.origins = read_origins(connection)
        self.kept: dict[Hashable, Any] = {}
        self.recent: dict[Hashable, Any] = {}
        # The stock only grows, so it is begun again once most of it is of origins that have gone.
        if before and before.stock.origins > 2 * len(self.origins) + _SPARE_ORIGINS:
            before = None
        self.stock: Stock = before.stock if before else Stock()
        inherited: Mapping[str, OriginRow] = before.origins if before else {}
        self.held: dict[str, dict[Hashable, Any]] = {
            key: before.held[key] if before and key in inherited and inherited[key].built == row.built else {}
            for key, row in self.origins.items()
        }

    @cached_property
    def ranks(self) -> dict[str, int]:
        """The origins in the order that their entries are listed: notes first, then reading order."""
        ordered = sorted(
            self.origins.values(), key=lambda o: (o.first if o.kind == "chapter" else -1, o.line, o.key)
        )
        return {origin.key: rank for rank, origin in enumerate(ordered)}
