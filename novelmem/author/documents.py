"""Reads and saves the texts that an author edits. A save that meets an outside edit loses neither version."""

from pathlib import Path, PurePosixPath
from typing import Protocol

from novelmem.errors import InputError
from novelmem.folder.chapter_files import SUFFIXES, check_size
from novelmem.folder.drafts import shelve
from novelmem.folder.files import keep_unless_utf8, read_text, unused, visible_files, write_file
from novelmem.folder.layout import Folder
from novelmem.folder.worklog import log
from novelmem.manuscript import decode
from novelmem.records import Record
from novelmem.text import digest


class Document(Record):
    path: str
    text: str
    version: str  # a save names the version that it was made from


class EditedOutside(InputError):
    """The file stays as the other editor left it, and the text that was being saved is in `kept`."""

    def __init__(self, current: Document, kept: str) -> None:
        super().__init__(
            f"{current.path} was changed elsewhere since it was opened, and stays so. Your text is kept as {kept}."
        )
        self.current, self.kept = current, kept


class Part(Protocol):
    """What is edited of a file."""

    def cut(self, whole: str) -> str: ...

    def put(self, whole: str, text: str) -> str: ...


class _Whole:
    def cut(self, whole: str) -> str:
        return whole

    def put(self, whole: str, text: str) -> str:
        return text


WHOLE: Part = _Whole()


def document_path(folder: Folder, name: str) -> Path:
    """A name is only ever compared with the book's own files, so none can lead elsewhere."""
    rooms = {folder.relative(room): room for room in (folder.chapters, folder.drafts, folder.conflicts)}
    room = rooms.get(name.partition("/")[0])
    own = visible_files(room) if room else [folder.outline, folder.notes, folder.recipes, folder.voice]
    wanted = folder.root / name
    if wanted not in own or wanted.suffix.lower() not in SUFFIXES:
        raise InputError(
            f"The book has no text “{name}”. Give the path of a chapter, a draft or a plan, or outline.md."
        )
    if not wanted.resolve().is_relative_to(folder.root.resolve()):
        raise InputError(f"{name} is a link to a file outside the book. Open it in another editor.")
    return wanted


def read_document(folder: Folder, name: str, part: Part = WHOLE) -> Document:
    return _document(name, part.cut(read_text(document_path(folder, name))))


def save_document(
    folder: Folder, name: str, text: str, version: str, settles: str | None = None, part: Part = WHOLE
) -> Document:
    """`settles` is the file that an earlier save left in conflicts/. Both sides then go to records/rejected/."""
    check_size(1, len(text))
    text = text.replace("\r\n", "\n")
    decode(text.encode(), name)  # a text that couldn't be read back would stop the whole book
    with folder.locked():
        path = _path_or_kept(folder, name, text)
        whole = read_text(path)
        current = _document(name, part.cut(whole))
        if version != current.version and text != current.text:
            raise EditedOutside(current, _set_beside(folder, name, text))
        if settles:
            _settle(folder, settles, current)
        if text != current.text:
            keep_unless_utf8(path, folder.records)
            write_file(path, whole := part.put(whole, text))
            log(folder, f"Edited {name}.")
    return _document(name, part.cut(whole))


def _document(name: str, text: str) -> Document:
    return Document(path=name, text=text, version=digest(text))


def _path_or_kept(folder: Folder, name: str, text: str) -> Path:
    """A chapter may have been renamed, or a draft accepted, while it was being edited."""
    try:
        return document_path(folder, name)
    except InputError as error:
        parts = PurePosixPath(name).parts
        if parts[:1] not in (("chapters",), ("drafts",)) or ".." in parts:
            raise
        raise InputError(f"{error} Your text is kept as {_set_beside(folder, 'gone', text)}.") from None


def _set_beside(folder: Folder, name: str, text: str) -> str:
    path = unused(folder.conflicts / f"{PurePosixPath(name).stem}.from-workspace.md")
    write_file(path, text)
    return folder.relative(path)


def _settle(folder: Folder, settles: str, current: Document) -> None:
    if (ours := document_path(folder, settles)).parent != folder.conflicts:
        raise InputError(f"{settles} isn't in conflicts/. Give the path that the refused save named.")
    shelve(folder, f"{PurePosixPath(current.path).stem}.from-elsewhere.md", current.text)
    shelve(folder, ours.name, ours.read_bytes())
    ours.unlink()
