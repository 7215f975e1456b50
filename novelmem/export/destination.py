"""Saves a report or an export where the author asks, but never over anything of theirs."""

import hashlib
import os
from pathlib import Path

from novelmem.errors import InputError
from novelmem.folder.files import read_text, write_file
from novelmem.folder.layout import Folder
from novelmem.text import digest


def check_place(folder: Folder, path: Path) -> None:
    target = _resolved(path)
    books = [folder, *(Folder(parent) for parent in target.parents if Folder(parent).settings.is_file())]
    for kept in (kept for book in books for kept in _kept(book)):
        if Path(str(target).casefold()).is_relative_to(str(_resolved(kept)).casefold()):
            raise InputError(f"{kept} is part of the book, so nothing is saved there. Name another place.")
    if os.path.lexists(target) and not _is_replaceable(folder, target):
        raise InputError(
            f"{path} exists, and may hold work of yours: novelmem didn't save it as it now is. "
            "Give another name, or delete it first."
        )
    parent = next(parent for parent in target.parents if parent.exists())
    if not parent.is_dir() or not os.access(parent, os.W_OK):
        raise InputError(
            f"{parent} isn't a folder that can be written to. Name another place for {path.name}."
        )


def save(folder: Folder, path: Path, content: bytes) -> Path:
    check_place(folder, path)
    target = _resolved(path)
    write_file(target, content)
    write_file(_receipt(folder, target), hashlib.sha256(content).hexdigest())
    return path.expanduser()


def _resolved(path: Path) -> Path:
    return Path(os.path.realpath(path.expanduser()))


def _kept(book: Folder) -> list[Path]:
    rooms = [book.chapters, book.drafts, book.resources, book.matter, book.conflicts, book.log, book.records]
    return [*rooms, book.derived, book.settings, book.outline, book.notes, book.recipes, book.voice]


def _receipt(folder: Folder, target: Path) -> Path:
    return folder.derived / "saved" / digest(target)


def _is_replaceable(folder: Folder, target: Path) -> bool:
    """Even a report becomes the author's once they edit it, as they will a manuscript with comments."""
    if not target.is_file():
        return False
    with target.open("rb") as file:
        unchanged = hashlib.file_digest(file, "sha256").hexdigest() == read_text(_receipt(folder, target))
    return unchanged or not target.stat().st_size
