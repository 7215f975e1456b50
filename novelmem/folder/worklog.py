"""The append-only work log, memory/YYYY-MM-DD.md. It never enters an index or a context."""

from datetime import datetime

from novelmem.folder.files import unused
from novelmem.folder.layout import Folder
from novelmem.folder.private import without_private
from novelmem.text import one_line


def log(folder: Folder, message: str) -> None:
    now = datetime.now()
    path = folder.log / f"{now:%Y-%m-%d}.md"
    with folder.locked():
        folder.log.mkdir(exist_ok=True)
        _archive(folder, f"{now:%Y-%m}")
        heading = "" if path.exists() else f"# {now:%Y-%m-%d}\n\n"
        with path.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{heading}- {now:%H:%M} {one_line(without_private(message))}\n")


def _archive(folder: Folder, this_month: str) -> None:
    for path in folder.log.glob("[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].md"):
        if (month := path.name[:7]) < this_month:
            shelf = folder.log / "archive" / month
            shelf.mkdir(parents=True, exist_ok=True)
            path.rename(unused(shelf / path.name))
