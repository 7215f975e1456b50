"""Brings the index up to date with the files, redoing only what changed.

The slow work is done with no lock, against a snapshot. Only the commit takes the lock, and it is given
up, and the work repeated from its caches, if the files or the index moved on meanwhile.
"""

import uuid
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import PurePosixPath
from typing import Any

import sqlalchemy as sa

from novelmem.embedding.embedder import Embedder
from novelmem.folder.blueprint import world_rules
from novelmem.folder.chapter_files import ChapterFile
from novelmem.folder.contents import Contents, list_chapters
from novelmem.folder.files import read_text
from novelmem.folder.layout import Folder
from novelmem.folder.ledger import Ledger
from novelmem.folder.notes import parse_notes
from novelmem.folder.readings import ModelReading
from novelmem.index import author
from novelmem.index import database as db
from novelmem.index.chapter import chapter_entries
from novelmem.index.chroma import WITH_PASSAGES, Passages
from novelmem.index.commit import remove_origins, store_origins
from novelmem.index.entries import Built, Origin
from novelmem.index.generation import read_origins
from novelmem.index.naming import Scans
from novelmem.index.overruled import struck_sentences
from novelmem.index.papers import Papers, Reading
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

    meta: dict[str, Any]

    def __init__(
        self,
        folder: Folder,
        settings: Settings,
        database: db.Database,
        found: Survey,
        progress: Progress,
        last: "Sync | None",
    ) -> None:
        """`last` is the latest that this process committed. What it read isn't read again."""
        self.folder, self.database, self.found, self.progress = folder, database, found, progress
        self.papers: Papers = Papers(folder, found.digests, last.papers if last else None)
        self.files = self.papers.chapters()
        self.ids = Ledger(folder).identify(self.files)
        self.toolkit = toolkit = Toolkit(settings, Embedder(settings.embedder, progress), database)
        self.built: dict[str, Built] = {}
        with ExitStack() as working:
            with database.reading() as connection:
                self.before = db.get_meta(connection, "generation")
                self.stored = read_origins(connection)
                self.bodies = db.get_meta(connection, "bodies", {})
                self.old_doubts = db.get_meta(connection, "doubts", [])
                unbroken = last and last.meta["generation"] == self.before
                self.scans: Scans = last.scans if last and unbroken else Scans(connection)
                toolkit.resume(connection)
                bodies = ((key, file.body) for key, file in zip(self.ids, self.files, strict=True))
                new = {key: body for key, body in bodies if key not in self.stored and _has_prose(body)}
                working.enter_context(toolkit.embedding_ahead(new))
                self.origins, self.meta = self._plan(settings)
                current = {origin.key: origin.version for origin in self.origins}
                self.stale = {key for key, row in self.stored.items() if current.get(key) != row.version}
                toolkit.reuse(connection, self.stale)
            due = [each for each in self.origins if each.key in self.stale or each.key not in self.stored]
            for done, origin in enumerate(due, 1):
                toolkit.wait_for(origin.key)
                self.built[origin.key] = origin.build()
                progress.advance("Reading", done, len(due))

    def _plan(self, settings: Settings) -> tuple[list[Origin], dict[str, Any]]:
        words = self.scans.scan(self.files, settings.language, self.progress)
        contents = Contents(list_chapters(self.files, self.ids, words, settings.title, settings.language))
        notes = [*parse_notes(read_text(self.folder.notes)), *world_rules(self.folder)]
        rulings = author.rulings_in(notes, contents)
        readings = [self.papers.reading(key) for key in self.ids]
        naming = self.scans.name(self.files, [each.read for each in readings], rulings, settings.language)
        origins = [
            *self._chapters(naming.known, readings),
            *author.note_origins(notes, contents, naming, self.toolkit),
            *author.block_origins(self.folder, self.toolkit),
            *author.research_origins(self.folder, self.found.digests, self.toolkit),
        ]
        read = [
            (key, reading.body == file.body_digest and not reading.failure)
            for key, file, (reading, _) in zip(self.ids, self.files, readings, strict=True)
            if reading.body or reading.failure
        ]
        return origins, {
            "files": self.found.fingerprint,
            "generation": uuid.uuid4().hex,
            "chapters": [chapter.model_dump() for chapter in contents.chapters],
            "bodies": {key: file.digest for key, file in zip(self.ids, self.files, strict=True)},
            "names": [(name.text, name.kind, name.gender) for name in naming.table.names],
            "links": [(link.name, link.other, link.since) for link in naming.table.links],
            "renames": [ruling.names for ruling in rulings if ruling.verb == "rename"],
            "read": dict(read),
            "overruled": list(struck_sentences(notes, self.ids, self.files)),
            "doubts": [*author.note_doubts(notes, contents), *self._file_doubts()],
        }

    def _chapters(self, known: Sequence[Known], readings: Sequence[Reading]) -> Iterator[Origin]:
        for point, (key, file, names, reading) in enumerate(
            zip(self.ids, self.files, known, readings, strict=True)
        ):
            version = digest(
                file.body_digest, names, self.toolkit.ladders, reading.version, *self.toolkit.off
            )
            build = partial(self._chapter, key, file, names, reading.read)
            yield Origin(key, "chapter", file.path, version, file.body, build, file.line, first=point)

    def _chapter(self, key: str, file: ChapterFile, known: Known, reading: ModelReading) -> Built:
        return (
            chapter_entries(Study(key, file.body, known, reading, self.toolkit))
            if _has_prose(file.body)
            else Built([])
        )

    def _file_doubts(self) -> list[str]:
        unpaired = [
            f"{file.path} has a <private> tag with no partner, so all the text on its private side is hidden."
            for file in self.files
            if file.has_unpaired_tag
        ]
        return unpaired + [
            f"{name} is not read: chapters/ takes .md and .txt. Bring it in with `import --update` or save it as text."
            for name in self.found.strays
            if PurePosixPath(name).suffix.lower() in (*SUFFIXES, ".rtf", ".odt", ".doc")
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
            remove_origins(connection, self.stale)
            rows = store_origins(connection, self.stored, self.origins, self.built, self.meta["generation"])
            self.scans.store(connection, self.files)
            connection.execute(sa.delete(db.stamps).where(~db.among(db.stamps.c.path, self.found.digests)))
            connection.execute(sa.delete(db.pending))
            self.meta["doubts"] += [row.problem for row in rows if row.problem]
            db.set_meta(connection, **self.meta)
        kinds = {key: row.kind for key, row in self.stored.items()} | {o.key: o.kind for o in self.origins}
        passages.update(self.before, [k for k in {*self.stale, *self.built} if kinds[k] in WITH_PASSAGES])
        for doubt in self.meta["doubts"]:
            if doubt not in self.old_doubts:
                self.progress.notice(doubt)
        self.built.clear()
        del self.toolkit, self.origins  # large, and of no use to the next sync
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


def _has_prose(body: str) -> bool:
    return any(bare(line[:200]) and not line.lstrip().startswith("#") for line in body.split("\n"))
