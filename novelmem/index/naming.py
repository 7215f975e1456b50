"""Stages one and two of reading, for the whole book: each chapter's sightings, then the table of names."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import sqlalchemy as sa

from novelmem.folder.chapter_files import ChapterFile
from novelmem.folder.readings import ModelReading
from novelmem.index import database as db
from novelmem.language.interface import language
from novelmem.progress import Progress
from novelmem.reading import stages, voices
from novelmem.reading.records import Link, Name, NameTable
from novelmem.reading.rulings import Ruling, apply_rulings
from novelmem.reading.stages import Spellings
from novelmem.text import count_words


class Scans:
    """The cached first stage of every chapter."""

    def __init__(self, connection: sa.Connection) -> None:
        self._rows = {row.body: row._asdict() for row in connection.execute(sa.select(db.scans))}
        self._names = {name for name, *_ in db.get_meta(connection, "names", [])}
        self._fresh: dict[str, dict[str, Any]] = {}
        self._linked: tuple[list[str], NameTable] | None = None

    def store(self, connection: sa.Connection, files: Sequence[ChapterFile]) -> None:
        gone = self._rows.keys() - {file.body_digest for file in files}
        connection.execute(sa.delete(db.scans).where(db.among(db.scans.c.body, gone)))
        db.upsert(connection, db.scans, list(self._fresh.values()))
        self._rows, self._fresh = {key: row for key, row in self._rows.items() if key not in gone}, {}

    def scan(self, files: Sequence[ChapterFile], code: str, progress: Progress) -> list[int]:
        """Scans what is new, and gives each chapter's length in words."""
        new = {file.body_digest: file.body for file in files if file.body_digest not in self._rows}
        for done, (key, body) in enumerate(new.items(), 1):
            scan = stages.scan(body, code)
            row = {
                "body": key,
                "words": count_words(body),
                "spelt": None,
                "names": scan.names,
                "narrator": scan.narrator,
            }
            self._rows[key] = self._fresh[key] = row
            progress.advance("Finding names", done, len(new))
        return [self._rows[file.body_digest]["words"] for file in files]

    def name(
        self,
        files: Sequence[ChapterFile],
        readings: Sequence[ModelReading],
        rulings: Sequence[Ruling],
        code: str,
    ) -> "Naming":
        rows = [self._rows[file.body_digest] for file in files]
        texts = [code, *(file.body_digest for file in files)]
        if self._linked is None or self._linked[0] != texts:  # a new note or reading changes no text
            self._linked = texts, language(code).link_names([row["names"] for row in rows])
        found = self._linked[1]
        table = apply_rulings(_with_readings(found, files, readings), rulings)
        names = {name.text for name in table.names}
        every, added, dropped = Spellings(names), Spellings(names - self._names), self._names - names
        for file, row in zip(files, rows, strict=True):
            # Only the names that are new to the book need looking for in a chapter that isn't.
            found_now = (every if row["spelt"] is None else added).within(file.body)
            if row["spelt"] is None or found_now or not dropped.isdisjoint(row["spelt"]):
                row["spelt"] = sorted(names.intersection(row["spelt"] or ()) | found_now)
                self._fresh[file.body_digest] = row
        self._names = names
        narrators = voices.choose_narrators([row["narrator"] for row in rows], table)
        spelt = [set(row["spelt"]) for row in rows]
        vouched = {name for ruling in rulings for name in ruling.names}
        vouched.update(name for each in readings for read in each.names for name in (read.name, *read.also))
        stages.near_their_evidence({k: v for k, v in found.marginal.items() if k not in vouched}, spelt)
        known = stages.known_by_chapter(table, spelt, narrators)
        given = names - {name.text for name in found.names}
        if given:
            known = [
                replace(each, given=tuple(name for name in each.names if name in given)) for each in known
            ]
        return Naming(table, known)


@dataclass(frozen=True)
class Naming:
    table: NameTable
    known: list[stages.Known]  # by chapter

    def known_in(self, text: str) -> stages.Known:
        """For a text outside the manuscript, whose names are linked only when they are read back."""
        spelt = stages.spelt_in(text, (name.text for name in self.table.names))
        names = {name.text: name for name in self.table.names if name.text in spelt}
        return stages.Known(dict(sorted(names.items())), {name: name for name in sorted(names)}, None)


def _with_readings(
    table: NameTable, files: Sequence[ChapterFile], readings: Sequence[ModelReading]
) -> NameTable:
    """Adds the names and links that a model read, as far as the text still spells them."""
    names, links = {name.text: name for name in table.names}, list(table.links)
    for position, (file, reading) in enumerate(zip(files, readings, strict=True)):
        for read in reading.names:
            spelt = stages.spelt_in(file.body, [read.name, *read.also])
            for text in sorted(spelt):
                names[text] = Name(text, read.kind, names[text].gender if text in names else "unknown")
            if read.name in names:
                links += [Link(read.name, text, position) for text in sorted(spelt - {read.name})]
    return NameTable(list(names.values()), links)
