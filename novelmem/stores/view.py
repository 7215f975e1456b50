"""The memory as of a chapter. Every read of every store goes through here."""

import math
from bisect import bisect_right
from collections.abc import Callable, Collection, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import sqlalchemy as sa

from novelmem.index import database as db
from novelmem.index.generation import OriginRow, read_entries
from novelmem.index.generation import Row as Row
from novelmem.index.snapshot import Snapshot
from novelmem.records import Address, Chapter, Memory, Source
from novelmem.retrieval.strategies import OFF_BY_DEFAULT
from novelmem.stores.cast import Cast
from novelmem.stores.overruled import overruled_facts
from novelmem.text import one_line

T = TypeVar("T")

_TEXT = sa.select(db.texts.c.text).where(db.texts.c.origin == sa.bindparam("origin"))


@dataclass
class View:
    snapshot: Snapshot
    point: float
    writing: bool = False  # the chapter at `point` is being written: its notes hold, but its text is hidden
    secrets: bool = False  # notes show before their reveal

    @classmethod
    def as_of(cls, snapshot: Snapshot, address: Address | None) -> "View":
        contents = snapshot.contents
        return cls(snapshot, len(contents.chapters) - 1 if address is None else contents.point(address))

    @property
    def language(self) -> str:
        return self.snapshot.settings.language

    def uses(self, strategy: str) -> bool:
        search = self.snapshot.settings.search
        return strategy not in search.off and (strategy in search.on or strategy not in OFF_BY_DEFAULT)

    def kept(self, key: Hashable, make: Callable[[], T]) -> T:
        """Made once for all the views of this generation that see the same. It must not be changed."""
        if key not in self._kept:
            self._kept[key] = make()
        return self._kept[key]  # type: ignore[no-any-return]

    @cached_property
    def _kept(self) -> dict[Hashable, Any]:
        return self.snapshot.recent((self.point, self.writing, self.secrets), dict)

    @cached_property
    def origins(self) -> dict[str, OriginRow]:
        """Those in view."""
        every = self.snapshot.generation.origins
        return self.kept("origins", lambda: {key: each for key, each in every.items() if self._shows(each)})

    def _shows(self, origin: OriginRow) -> bool:
        if self.writing and origin.kind == "chapter" and origin.first == self.point:
            return False
        return bool(
            origin.first <= self.point <= origin.last and (self.secrets or origin.reveal <= self.point)
        )

    @cached_property
    def chapters(self) -> list[Chapter]:
        return [chapter for chapter in self.snapshot.contents.chapters if chapter.id in self.origins]

    @cached_property
    def cast(self) -> Cast:
        count = len(self.chapters)
        return self.snapshot.recent(("cast", count), lambda: Cast(self.snapshot, count))

    def has_appeared(self, name: str | None) -> bool:
        return name is None or name in self.cast.bearer

    @cached_property
    def in_view(self) -> Any:
        """A mask over the searchable entries."""
        return self.kept("mask", self._mask)

    def _mask(self) -> Any:
        entries = self.snapshot.searchable
        named = entries.subjects.each(self.has_appeared) & entries.objects.each(self.has_appeared)
        named &= ~np.isin(entries.rows, list(overruled_facts(self.snapshot)))
        return entries.origins.each(self.origins.__contains__) & named

    def entries(self, *kinds: str, **columns: Collection[Any]) -> list[Row]:
        """Those in view with these kinds and these values in their columns: notes first, then in reading order."""
        if not columns:
            return list(self.kept(("entries", kinds), lambda: self._shown(self.snapshot.entries(kinds))))
        wanted = [db.among(db.entries.c[name], values) for name, values in columns.items()]
        # Any other column narrows more than the kind does, so the index on kinds is kept out of it.
        wanted += [(db.entries.c.kind + "").in_(kinds)] if kinds else []
        return sorted(self._shown(read_entries(self.snapshot.connection, *wanted)), key=self.order)

    def _shown(self, rows: list[Row]) -> list[Row]:
        origins, appeared, overruled = self.origins, self.has_appeared, overruled_facts(self.snapshot)
        held = (row for row in rows if row.origin in origins and row.row not in overruled)
        return [row for row in held if appeared(row.subject) and appeared(row.object)]

    def at(self, places: Iterable[int]) -> list[Row]:
        """The searchable entries at these places, in that order. They must be in view."""
        numbers = [int(self.snapshot.searchable.rows[place]) for place in places]
        rows = {row.row: row for row in self.entries(row=numbers)}
        return [rows[number] for number in numbers]

    def order(self, row: Row) -> tuple[int, int, int]:
        return self.snapshot.generation.ranks[row.origin], row.start, row.row

    def chapter_of(self, origin: str) -> Chapter | None:
        return self.snapshot.generation.chapters.get(origin)

    def age(self, origin: str) -> float:
        """Chapters elapsed since an origin's. The author's notes don't age."""
        row = self.origins[origin]
        return float(len(self.chapters) - 1 - row.first) if row.kind == "chapter" else 0.0

    def text(self, origin: str) -> str:
        def load() -> str:
            return self.snapshot.connection.scalar(_TEXT, {"origin": origin}) or ""

        return self.snapshot.of_origin(self.origins[origin].key, "text", load)

    def cite(self, origin: str, start: int, end: int) -> Source:
        """The quote is cut from the text here, so no source can quote what isn't there."""
        row, chapter, text = self.origins[origin], self.chapter_of(origin), self.text(origin)
        return Source(
            chapter=chapter.number if chapter else None,
            address=chapter.address if chapter else None,
            label=chapter.label if chapter else origin if row.kind == "note" else row.path,
            path=row.path,
            line=row.line + text.count("\n", 0, start),
            quote=one_line(text[start:end]),
        )

    def source(self, row: Row) -> Source:
        return self.cite(row.origin, row.start, row.end)

    def sources(self, row: Row) -> list[Source]:
        """A summary rests on several sentences."""
        return [self.cite(row.origin, *span) for span in row.data.get("spans", [(row.start, row.end)])]

    def sentence_at(self, origin: str, offset: int) -> Source:
        return self.cite(origin, *self.sentence_span(origin, offset))

    def sentence_span(self, origin: str, offset: int) -> tuple[int, int]:
        """The sentence of a chapter that holds an offset, or else the one before it."""

        def load() -> list[Any]:
            c = db.entries.c
            units = self.snapshot.connection.scalars(
                sa.select(c.data).where(c.origin == origin, c.kind + "" == "unit")
            )
            return sorted(span for unit in units for span in unit["sentences"])

        spans = self.snapshot.of_origin(origin, "sentences", load)
        start, end = spans[max(0, bisect_right(spans, [offset, math.inf]) - 1)]
        return start, end

    def memory(self, row: Row, score: float | None = None) -> Memory:
        source = self.sources(row)[0]
        return Memory(
            id=row.id,
            store=row.store,
            kind=row.kind,
            chapter=source.chapter,
            text=row.text,
            source=source,
            passage=row.passage,
            score=score,
        )
