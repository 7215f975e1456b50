"""A manuscript that waits, inside the book's folder, while the author looks at its split."""

import shutil
import uuid
from collections.abc import AsyncIterator
from pathlib import Path, PureWindowsPath

from novelmem.desk import storing
from novelmem.errors import InputError
from novelmem.folder.files import visible_files
from novelmem.folder.layout import Folder
from novelmem.manuscript import safe_name

_KEPT = 3


async def keep_upload(folder: Folder, name: str, chunks: AsyncIterator[bytes]) -> str:
    """Gives its id. It keeps its name, which may become the book's title."""
    given, home = PureWindowsPath(name), folder.derived / "uploads" / uuid.uuid4().hex
    suffix = given.suffix if given.suffix[1:].isalnum() and len(given.suffix) < 12 else ""
    with storing():
        for old in sorted(home.parent.glob("*"), key=lambda path: -path.stat().st_mtime)[_KEPT - 1 :]:
            shutil.rmtree(old, ignore_errors=True)
        home.mkdir(parents=True)
        try:
            with (home / f"{safe_name(given.stem).strip('~#') or 'untitled'}{suffix}").open("wb") as file:
                async for chunk in chunks:
                    file.write(chunk)
        except BaseException:
            shutil.rmtree(home)
            raise
    return home.name


def uploaded(folder: Folder, id: str) -> Path:
    if path := next(
        (each for each in visible_files(folder.derived / "uploads") if each.parent.name == id), None
    ):
        return path
    raise InputError(f"There is no upload “{id}”. Only the last {_KEPT} are kept, so send the file again.")
