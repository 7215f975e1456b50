"""The memory as of a chapter. Every read of every store goes through here."""

import math
from bisect import bisect_right
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import sqlalchemy as sa

from novelmem.index import database as db
from novelmem.index.snapshot import Snapshot
from novelmem.records import Address, Chapter, Memory, Source
from novelmem.retrieval.strategies import OFF_BY_DEFAULT
from novelmem.stores.cast import Cast
from novelmem.stores.overruled import overruled_facts
from novelmem.text import one_line

Row = sa.Row[Any]  # of the entries table


@dataclass
class View:
    snapshot: Snapshot
    point: float
    writing: bool = False  # the chapter at `point` is being written: its notes hold, but its text is hidden
    secrets: bool = False  # notes show before their reveal
    _texts: dict[str, str] = field(default_factory=dict)
    _sentences: dict[str, list[Any]] = field(default_factory=dict)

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

    @cached_property
    def origins(self) -> dict[str, sa.Row[Any]]:
        """Those in view."""
        return {
            key: origin for key, origin in self.snapshot.generation.origins.items() if self._shows(origin)
        }

    def _shows(self, origin: sa.Row[Any]) -> bool:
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
        return Cast(self.snapshot, len(self.chapters))

    def has_appeared(self, name: str | None) -> bool:
        return name is None or name in self.cast.bearer

    @cached_property
    def in_view(self) -> Any:
        """A mask over the searchable entries."""
        entries = self.snapshot.searchable
        named = entries.subjects.each(self.has_appeared) & entries.objects.each(self.has_appeared)
        named[[entries.place[row] for row in overruled_facts(self.snapshot) if row in entries.place]] = False
        return entries.origins.each(self.origins.__contains__) & named

    def entries(self, *kinds: str, **columns: Collection[Any]) -> list[Row]:
        """Those in view with these kinds and these values in their columns: notes first, then in reading order."""
        wanted = [db.among(db.entries.c[name], values) for name, values in columns.items()]
        if kinds:
            # Any other column narrows more than the kind does, so the index on kinds is kept out of it.
            wanted.append((db.entries.c.kind + "" if columns else db.entries.c.kind).in_(kinds))

        def load() -> list[Row]:
            return sorted(
                self.snapshot.connection.execute(sa.select(db.entries).where(*wanted)), key=self.order
            )

        rows = load() if columns else self.snapshot.kept(("entries", kinds), load)
        if overruled := overruled_facts(self.snapshot):
            rows = [row for row in rows if row.row not in overruled]
        appeared = self.has_appeared
        return [r for r in rows if r.origin in self.origins and appeared(r.subject) and appeared(r.object)]

    def at(self, places: Iterable[int]) -> list[Row]:
        """The searchable entries at these places, in that order. They must be in view."""
        numbers = [int(self.snapshot.searchable.rows[place]) for place in places]
        rows = {row.row: row for row in self.entries(row=numbers)}
        return [rows[number] for number in numbers]

    def order(self, row: Row) -> tuple[float, int, str, int, int]:
        origin = self.snapshot.generation.origins[row.origin]
        return (origin.first if origin.kind == "chapter" else -1), origin.line, origin.key, row.start, row.row

    def chapter_of(self, origin: str) -> Chapter | None:
        return self.snapshot.generation.chapters.get(origin)

    def age(self, origin: str) -> float:
        """Chapters elapsed since an origin's. The author's notes don't age."""
        row = self.origins[origin]
        return float(len(self.chapters) - 1 - row.first) if row.kind == "chapter" else 0.0

    def text(self, origin: str) -> str:
        if origin not in self._texts:
            wanted = sa.select(db.texts.c.text).where(db.texts.c.origin == self.origins[origin].key)
            self._texts[origin] = self.snapshot.connection.scalar(wanted) or ""
        return self._texts[origin]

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
        if origin not in self._sentences:
            c = db.entries.c
            units = self.snapshot.connection.scalars(
                sa.select(c.data).where(c.origin == origin, c.kind + "" == "unit")
            )
            self._sentences[origin] = sorted(span for unit in units for span in unit["sentences"])
        spans = self._sentences[origin]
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
