"""Tells quickly whether any file that the index is made from has changed."""

import hashlib
import os
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import sqlalchemy as sa

from novelmem.folder.chapter_files import check_size, is_chapter
from novelmem.folder.files import visible_entries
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
    strays: list[str]  # files in chapters/ that aren't chapters


def survey(folder: Folder, settings: Settings, connection: sa.Connection) -> Survey:
    known = {path: (stamp, held) for path, stamp, held in connection.execute(sa.select(db.stamps)).all()}
    listed = dict(_listing(folder, folder.chapters))
    files = {name: entry for name, entry in listed.items() if is_chapter(name)}
    check_size(len(files), 0)
    strays = sorted(listed.keys() - files.keys())
    files |= {path.name: path for path in (folder.outline, folder.notes, folder.recipes, folder.voice)}
    files.update([*_listing(folder, folder.resources), *_listing(folder, folder.readings)])
    digests, fresh = {}, []
    for name in sorted(files):
        try:
            status = files[name].stat()
            stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"
            if name in known and known[name][0] == stamp:
                digests[name] = known[name][1]
                continue
            settled = time.time_ns() - status.st_ctime_ns > _SETTLING_NS
            digests[name] = stamp if status.st_size > 4 * MAX_CHARACTERS else _digest_of(Path(files[name]))
        except FileNotFoundError:
            continue
        if settled:
            fresh.append({"path": name, "stamp": stamp, "digest": digests[name]})
    shaping = (
        settings.title,
        settings.language,
        settings.embedder,
        settings.attributes,
        *settings.search.shaping,
    )
    return Survey(digest(shaping, *digests, *digests.values(), strays), digests, fresh, strays)


def _listing(folder: Folder, below: Path) -> Iterator[tuple[str, os.DirEntry[str] | Path]]:
    """Without making a `Path` of each file, since this is done before every command."""
    name, cut = folder.relative(below), len(str(below))
    return ((name + entry.path[cut:].replace(os.sep, "/"), entry) for entry in visible_entries(below))


def _digest_of(path: Path) -> str:
    return hashlib.blake2b(path.read_bytes()).hexdigest()[:24]
