"""Reads and writes that lose nothing, whenever the process stops."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from novelmem.errors import InputError
from novelmem.manuscript import MAX_CHARACTERS, decode


def read_text(path: Path) -> str:
    """The text of a file in any encoding that an editor saves. A missing file is empty."""
    try:
        if path.stat().st_size > 4 * MAX_CHARACTERS:
            raise InputError(f"{path} is past the limit of {MAX_CHARACTERS:,} characters. Split the book.")
        return decode(_in_one_encoding(path.read_bytes(), str(path)), str(path))
    except FileNotFoundError:
        return ""


def _is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


def _in_one_encoding(data: bytes, name: str) -> bytes:
    """A shell may append lines in the system's encoding to a UTF-8 file."""
    if _is_utf8(data) or b"\0" in data:
        return data
    lines = data.split(b"\n")
    odd = [line for line in lines if not _is_utf8(line)]
    if not any(_is_utf8(line) and max(line.decode(), default="") >= "\u2000" for line in lines):
        return data
    mended = iter(decode(b"\n".join(odd), name).encode().split(b"\n"))
    return b"\n".join(line if _is_utf8(line) else next(mended, b"") for line in lines)


def keep_unless_utf8(path: Path, shelf: Path) -> None:
    """Before a file is written again as UTF-8, since its encoding was only a guess."""
    if path.exists() and not _is_utf8(data := path.read_bytes()):
        write_file(unused(shelf / f"{path.stem}-before-utf8{path.suffix}"), data)


def stage(path: Path, content: str | bytes) -> Path:
    """Writes a hidden file beside `path`, ready to take its place."""
    path.parent.mkdir(parents=True, exist_ok=True)
    staged = path.with_name(f".{uuid.uuid4().hex[:12]}.tmp")
    try:
        with staged.open("wb") as file:
            with suppress(OSError):  # a file that only its owner could read must stay so
                shutil.copymode(path, staged)
            file.write(content if isinstance(content, bytes) else content.encode(errors="replace"))
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        staged.unlink(missing_ok=True)
        raise
    return staged


def write_file(path: Path, content: str | bytes) -> None:
    """The file has its old content or its new, never part of either."""
    target = path.resolve()
    stage(target, content).replace(target)


def unused(path: Path) -> Path:
    """This path, or the first numbered one beside it that is free."""
    candidate, count = path, 1
    while candidate.exists():
        count += 1
        candidate = path.with_name(f"{path.stem}-{count}{path.suffix}")
    return candidate


def visible_files(folder: Path) -> list[Path]:
    """Every file below a folder, but for hidden ones and editors' locks and backups."""
    return sorted(Path(entry.path) for entry in visible_entries(folder))


def visible_entries(folder: Path | str) -> Iterator[os.DirEntry[str]]:
    """The same in no order, and ten times as fast."""
    try:
        entries = list(os.scandir(folder))
    except OSError:
        return
    for entry in entries:
        if entry.name[0] != "." and entry.is_dir(follow_symlinks=False):
            yield from visible_entries(entry.path)
        elif entry.name[0] not in ".~" and entry.name[-1] not in "~#" and _is_file(entry):
            yield entry


def _is_file(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_file()
    except OSError:  # a link that leads back to itself
        return False
