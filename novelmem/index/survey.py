"""Tells quickly whether any file that the index is made from has changed."""

import hashlib
import time
from dataclasses import dataclass
from pathlib import Path

import sqlalchemy as sa

from novelmem.folder.chapter_files import chapter_paths
from novelmem.folder.files import visible_files
from novelmem.folder.layout import Folder
from novelmem.index import database as db
from novelmem.manuscript import MAX_CHARACTERS
from novelmem.settings import Settings
from novelmem.text import digest

# A file could change again within one tick of a coarse clock, so a stamp this young isn't trusted.
_SETTLING_NS = 2 * 10**9


@dataclass(frozen=True)
class Survey:
    fingerprint: str  # the same for the same files and settings
    digests: dict[str, str]
    fresh_stamps: list[dict[str, str]]


def survey(folder: Folder, settings: Settings, connection: sa.Connection) -> Survey:
    known = {row.path: row for row in connection.execute(sa.select(db.stamps))}
    paths = [folder.outline, folder.notes, folder.recipes, folder.voice, *chapter_paths(folder)]
    digests, fresh = {}, []
    for path in [*paths, *visible_files(folder.resources), *visible_files(folder.readings)]:
        try:
            name, status = folder.relative(path), path.stat()
            stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"
            if name in known and known[name].stamp == stamp:
                digests[name] = known[name].digest
                continue
            settled = time.time_ns() - status.st_ctime_ns > _SETTLING_NS
            digests[name] = stamp if status.st_size > 4 * MAX_CHARACTERS else _digest_of(path)
        except FileNotFoundError:
            continue
        if settled:
            fresh.append({"path": name, "stamp": stamp, "digest": digests[name]})
    shaping = settings.title, settings.language, settings.embedder, settings.attributes
    return Survey(
        digest(shaping, digests, [path.name for path in visible_files(folder.chapters)]), digests, fresh
    )


def _digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "blake2b").hexdigest()[:24]
