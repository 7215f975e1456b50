"""Each chapter's stable id and its earlier versions, kept under records/."""

from collections.abc import Container, Sequence
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from novelmem.errors import StorageError
from novelmem.folder.chapter_files import ChapterFile, parse_chapter
from novelmem.folder.files import read_text, write_file
from novelmem.folder.layout import Folder
from novelmem.folder.matching import pair_alike, pair_equal
from novelmem.text import digest


class Entry(BaseModel):
    path: str
    digest: str  # of the file
    body: str  # digest of the story text, which renumbering leaves alone
    deleted: bool = False
    imported: str | None = None  # digest of the file as the last import made it
    volume: int | None = None  # which imported manuscript it came from
    rank: int | None = None  # its place in that manuscript


_ENTRIES = TypeAdapter(dict[str, Entry])


class Ledger:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        try:
            self.entries = _ENTRIES.validate_json(read_text(folder.ledger) or "{}")
            if not all(key.isalnum() for key in self.entries):
                raise ValueError(folder.ledger)
        except (ValidationError, ValueError):
            raise StorageError(
                f"{folder.ledger} is damaged. Restore it from a backup, or delete it: the chapters are safe, "
                "but they will get new ids and lose the link to their history."
            ) from None

    def identify(self, files: Sequence[ChapterFile]) -> list[str]:
        """The id of each file: by its content first, since renumbering hands names to other chapters."""
        living = {key: entry for key, entry in self.entries.items() if not entry.deleted}
        new = dict(enumerate(files))
        pairs: dict[int, str] = {}
        pair_equal(
            pairs,
            {k: (e.path, e.body) for k, e in living.items()},
            {n: (f.path, f.body_digest) for n, f in new.items()},
        )
        for known in (living, self.entries):
            pair_equal(
                pairs,
                {k: e.body for k, e in known.items()},
                {n: f.body_digest for n, f in new.items() if f.body},
            )
        pair_alike(
            pairs, {key: partial(self._last_body, key) for key in living}, {n: f.body for n, f in new.items()}
        )
        pair_equal(pairs, {k: e.path for k, e in living.items()}, {n: f.path for n, f in new.items()})
        taken = set(self.entries)
        for at, file in new.items():
            if at not in pairs:
                pairs[at] = self.new_id(file, taken)
                taken.add(pairs[at])
        return [pairs[at] for at in new]

    @staticmethod
    def new_id(file: ChapterFile, taken: Container[str]) -> str:
        key = f"c{digest(file.path, file.digest)[:6]}"
        while key in taken:
            key = f"c{digest(key)[:6]}"
        return key

    def record(self, files: Sequence[ChapterFile], ids: Sequence[str]) -> None:
        """Keeps a copy of each new version, and then notes where every chapter is. Needs the lock."""
        before = self.serialised()
        for key in self.entries.keys() - ids:
            self.entries[key].deleted = True
        for file, key in zip(files, ids, strict=True):
            self.place(key, file)
        if self.serialised() != before:
            self.save()

    def place(self, key: str, file: ChapterFile) -> None:
        if key not in self.entries:
            self.entries[key] = Entry(path="", digest="", body="")
        entry, now = self.entries[key], (file.path, file.digest, file.body_digest, False)
        if entry.digest != file.digest:
            self.keep(key, file)
        if (entry.path, entry.digest, entry.body, entry.deleted) != now:
            entry.path, entry.digest, entry.body, entry.deleted = now

    def mark_imported(self, ids: Sequence[str], volume: int) -> None:
        for rank, key in enumerate(ids):
            entry = self.entries[key]
            entry.imported, entry.volume, entry.rank = entry.digest, volume, rank
        self.save()

    def serialised(self) -> bytes:
        return _ENTRIES.dump_json(self.entries, indent=1, exclude_defaults=True)

    def save(self) -> None:
        write_file(self.folder.ledger, self.serialised())

    def keep(self, key: str, file: ChapterFile) -> None:
        kept = self.versions(key)
        if not kept or not kept[-1].stem.endswith(file.digest):
            number = int(kept[-1].name[:5]) + 1 if kept else 1
            name = f"{number:05}-{datetime.now(UTC):%Y%m%dT%H%M%SZ}-{file.digest}.md"
            write_file(self.folder.versions / key / name, file.text)

    def versions(self, key: str) -> list[Path]:
        """Oldest first."""
        return sorted((self.folder.versions / key).glob("[0-9]" * 5 + "-*Z-*.md"))

    def version(self, key: str, file_digest: str) -> ChapterFile | None:
        path = next((path for path in self.versions(key) if path.stem.endswith(file_digest)), None)
        return parse_chapter(self.entries[key].path, read_text(path)) if path else None

    def _last_body(self, key: str) -> str:
        last = self.version(key, self.entries[key].digest)
        return last.body if last else ""
