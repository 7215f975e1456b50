"""What can be exported, and the making of each."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from novelmem.desk import Desk, storing
from novelmem.errors import InputError
from novelmem.export import bible, lorebooks, manuscripts
from novelmem.export.destination import check_place, save
from novelmem.folder.chapter_files import stem_for
from novelmem.folder.layout import Folder
from novelmem.language.phrases import phrase
from novelmem.records import Address, Export, ExportFormat
from novelmem.stores.view import View

_WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


@dataclass(frozen=True)
class _Format:
    make: Callable[[Folder, View], bytes]
    media_type: str
    suffixes: tuple[str, ...]
    holds: str = ""  # the key of a phrase, for the file's name


_FORMATS: dict[ExportFormat, _Format] = {
    "md": _Format(manuscripts.as_markdown, "text/markdown", (".md", ".markdown", ".txt")),
    "docx": _Format(manuscripts.as_word, _WORD, (".docx",)),
    "epub": _Format(manuscripts.as_epub, "application/epub+zip", (".epub",)),
    "bible-md": _Format(lambda _, v: bible.page(v, "md"), "text/markdown", (".md", ".markdown"), "bible"),
    "bible-html": _Format(lambda _, v: bible.page(v, "html"), "text/html", (".html", ".htm"), "bible"),
    "sillytavern": _Format(lorebooks.for_sillytavern, "application/json", (".json",), "lorebook"),
    "novelai": _Format(lorebooks.for_novelai, "application/json", (".lorebook", ".json"), "lorebook"),
}


def export(desk: Desk, name: ExportFormat, to: Path | None, as_of: Address | None) -> Export:
    if name not in _FORMATS:
        raise InputError(f"“{name}” isn't a format to export. Give one of {', '.join(_FORMATS)}.")
    format = _FORMATS[name]

    def made(view: View) -> Export:
        file = _file_name(view, format, as_of is not None)
        path = to and (to / file if to.expanduser().is_dir() or not to.suffix else to)
        if path:
            if path.suffix.lower() not in format.suffixes:
                raise InputError(f"{path} is no name for a {name} export. End it in {format.suffixes[0]}.")
            check_place(desk.folder, path)
        content = format.make(desk.folder, view)
        return Export(name=file, media_type=format.media_type, content=content, path=path and str(path))

    done = desk.view(made, as_of)
    if done.path:
        with storing():
            save(desk.folder, Path(done.path), done.content)
    return done


def _file_name(view: View, format: _Format, partial: bool) -> str:
    words = [view.snapshot.settings.title]
    words += [phrase(view.language, f"export {format.holds}")] if format.holds else []
    words += [phrase(view.language, "export to", address=c.address) for c in view.chapters[-1:] if partial]
    return "-".join(map(stem_for, words)) + format.suffixes[0]
