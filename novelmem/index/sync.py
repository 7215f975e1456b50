"""Brings the index up to date with the files, redoing only what changed.

The slow work is done with no lock, against a snapshot. Only the commit takes the lock, and it is given
up, and the work repeated from its caches, if the files or the index moved on meanwhile.
"""

import uuid
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from functools import partial
from typing import Any

import sqlalchemy as sa

from novelmem.embedding.embedder import Embedder
from novelmem.folder.blueprint import world_rules
from novelmem.folder.chapter_files import ChapterFile, read_chapters
from novelmem.folder.contents import Contents, list_chapters
from novelmem.folder.files import read_text, visible_files
from novelmem.folder.layout import Folder
from novelmem.folder.ledger import Ledger
from novelmem.folder.notes import parse_notes
from novelmem.folder.private import has_unpaired_tag
from novelmem.folder.readings import ModelReading, load_reading
from novelmem.index import author
from novelmem.index import database as db
from novelmem.index.chapter import chapter_entries
from novelmem.index.chroma import Passages
from novelmem.index.commit import remove_origins, store_origins
from novelmem.index.entries import Built, Origin
from novelmem.index.naming import Scans
from novelmem.index.overruled import struck_sentences
from novelmem.index.study import Study
from novelmem.index.survey import Survey
from novelmem.index.toolkit import Toolkit
from novelmem.manuscript import SUFFIXES
from novelmem.progress import Progress
from novelmem.reading.stages import Known
from novelmem.records import Changes
from novelmem.settings import Settings
from novelmem.text import bare, digest


class Sync:
    """One attempt at an update."""

    def __init__(
        self, folder: Folder, settings: Settings, database: db.Database, found: Survey, progress: Progress
    ) -> None:
        self.folder, self.database, self.found, self.progress = folder, database, found, progress
        self.toolkit = toolkit = Toolkit(settings, Embedder(settings.embedder, progress), database)
        self.files = read_chapters(folder)
        self.ids = Ledger(folder).identify(self.files)
        with database.reading() as connection:
            self.before = db.get_meta(connection, "generation")
            self.stored = {row.key: row for row in connection.execute(sa.select(db.origins))}
            self.bodies = db.get_meta(connection, "bodies", {})
            self.old_doubts = db.get_meta(connection, "doubts", [])
            self.scans = Scans(connection)
            self.origins, self.meta = self._plan(settings)
            current = {origin.key: origin.version for origin in self.origins}
            self.stale = {key for key, row in self.stored.items() if current.get(key) != row.version}
            toolkit.reuse(connection, self.stale)
        due = [origin for origin in self.origins if origin.key in self.stale or origin.key not in self.stored]
        self.built: dict[str, Built] = {}
        for done, origin in enumerate(due, 1):
            self.built[origin.key] = origin.build()
            progress.advance("Reading", done, len(due))

    def _plan(self, settings: Settings) -> tuple[list[Origin], dict[str, Any]]:
        words = self.scans.scan(self.files, settings.language, self.progress)
        contents = Contents(list_chapters(self.files, self.ids, words, settings.title, settings.language))
        notes = [*parse_notes(read_text(self.folder.notes)), *world_rules(self.folder)]
        rulings = author.rulings_in(notes, contents)
        readings = [load_reading(self.folder, key) for key in self.ids]
        naming = self.scans.name(self.files, readings, rulings, settings.language)
        origins = [
            *self._chapters(naming.known, readings),
            *author.note_origins(notes, contents, naming, self.toolkit),
            *author.block_origins(self.folder, self.toolkit),
            *author.research_origins(self.folder, self.found.digests, self.toolkit),
        ]
        read = [
            (key, reading.body == file.body_digest and not reading.failure)
            for key, file, reading in zip(self.ids, self.files, readings, strict=True)
            if reading.body or reading.failure
        ]
        return origins, {
            "files": self.found.fingerprint,
            "generation": uuid.uuid4().hex,
            "chapters": [chapter.model_dump() for chapter in contents.chapters],
            "bodies": {key: file.digest for key, file in zip(self.ids, self.files, strict=True)},
            "names": [astuple(name) for name in naming.table.names],
            "links": [astuple(link) for link in naming.table.links],
            "renames": [ruling.names for ruling in rulings if ruling.verb == "rename"],
            "read": dict(read),
            "overruled": list(struck_sentences(notes, self.ids, self.files)),
            "doubts": [*author.note_doubts(notes, contents), *self._file_doubts()],
        }

    def _chapters(self, known: Sequence[Known], readings: Sequence[ModelReading]) -> Iterator[Origin]:
        for point, (key, file, names, reading) in enumerate(
            zip(self.ids, self.files, known, readings, strict=True)
        ):
            version = digest(
                file.body_digest, names, self.toolkit.ladders, reading.model_dump_json(exclude={"failure"})
            )
            build = partial(self._chapter, key, file, names, reading)
            yield Origin(key, "chapter", file.path, version, file.body, build, file.line, first=point)

    def _chapter(self, key: str, file: ChapterFile, known: Known, reading: ModelReading) -> Built:
        return (
            chapter_entries(Study(key, file.body, known, reading, self.toolkit))
            if _has_prose(file)
            else Built([])
        )

    def _file_doubts(self) -> list[str]:
        chapters = {file.path for file in self.files}
        unpaired = [
            f"{file.path} has a <private> tag with no partner, so all the text on its private side is hidden."
            for file in self.files
            if has_unpaired_tag(file.text)
        ]
        return unpaired + [
            f"{name} is not read: chapters/ takes .md and .txt. Bring it in with `import --update` or save it as text."
            for path in visible_files(self.folder.chapters)
            if (name := self.folder.relative(path)) not in chapters
            and path.suffix.lower() in (*SUFFIXES, ".rtf", ".odt", ".doc")
        ]

    def commit(self, passages: Passages) -> Changes | None:
        """Needs the lock. None if another process committed since the snapshot."""
        ledger = Ledger(self.folder)
        with self.database.writing() as connection:
            if (
                db.get_meta(connection, "generation") != self.before
                or ledger.identify(self.files) != self.ids
            ):
                return None
            ledger.record(self.files, self.ids)
            problems = {key: row.problem for key, row in self.stored.items()}
            problems |= {key: built.problem for key, built in self.built.items()}
            remove_origins(connection, self.stale)
            store_origins(connection, self.origins, self.built, problems)
            bodies = [file.body_digest for file in self.files]
            connection.execute(sa.delete(db.scans).where(~db.among(db.scans.c.body, bodies)))
            connection.execute(sa.delete(db.stamps).where(~db.among(db.stamps.c.path, self.found.digests)))
            connection.execute(sa.delete(db.pending))
            db.upsert(connection, db.scans, list(self.scans.fresh.values()))
            self.meta["doubts"] += [problem for origin in self.origins if (problem := problems[origin.key])]
            db.set_meta(connection, **self.meta)
        kinds = {key: row.kind for key, row in self.stored.items()} | {o.key: o.kind for o in self.origins}
        passages.update(
            self.before, [k for k in {*self.stale, *self.built} if kinds[k] in ("chapter", "research")]
        )
        for doubt in self.meta["doubts"]:
            if doubt not in self.old_doubts:
                self.progress.notice(doubt)
        return self._changes()

    def _changes(self) -> Changes:
        now = dict(zip(self.ids, self.files, strict=True))
        kept = {key: file for key, file in now.items() if key in self.bodies}
        return Changes(
            added=[file.path for key, file in now.items() if key not in kept],
            changed=[file.path for key, file in kept.items() if file.digest != self.bodies[key]],
            moved=[file.path for key, file in kept.items() if file.path != self.stored[key].path],
            removed=[self.stored[key].path for key in self.bodies if key not in now],
        )


def _has_prose(file: ChapterFile) -> bool:
    return any(bare(line[:200]) and not line.lstrip().startswith("#") for line in file.body.split("\n"))
