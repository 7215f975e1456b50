"""The manuscript as one file: Markdown, Word or EPUB."""

import io
import json
import uuid
import zipfile
from datetime import UTC, datetime

from novelmem.errors import InputError
from novelmem.export.marks import runs_of
from novelmem.export.pages import render
from novelmem.export.sections import Section, sections_of
from novelmem.folder.layout import Folder
from novelmem.manuscript.records import SCENE_BREAK
from novelmem.stores.view import View


def _sections(folder: Folder, view: View) -> list[Section]:
    if not view.chapters:
        raise InputError(
            "The book has no chapter to export yet. A draft counts once `novelmem accept` takes it."
        )
    return list(sections_of(folder, view.chapters, view.language))


def as_markdown(folder: Folder, view: View) -> bytes:
    header = f"---\ntitle: {_yaml(view.snapshot.settings.title)}\nlang: {view.language}\n---"
    # Two spaces keep the lines of verse apart.
    blocks = (b.markdown.replace("\n", "  \n") for section in _sections(folder, view) for b in section.blocks)
    return ("\n\n".join([header, *blocks]) + "\n").encode()


def _yaml(text: str) -> str:
    """Quoted in the way that needs no escape, where there is one."""
    return f"'{text}'" if text.isprintable() and "'" not in text else json.dumps(text, ensure_ascii=False)


def as_word(folder: Folder, view: View) -> bytes:
    from novelmem.export.word import WordFile

    file = WordFile(view.snapshot.settings.title, view.language)
    for section in _sections(folder, view):
        file.add(section)
    return file.finished()


def as_epub(folder: Folder, view: View) -> bytes:
    pages = {f"s{number:04}": section for number, section in enumerate(_sections(folder, view), 1)}
    title = view.snapshot.settings.title
    values = {
        "title": title,
        "pages": pages,
        "contents": _contents(pages),
        # The same for each export, so that a reading app takes a new one as the same book.
        "identifier": uuid.uuid5(uuid.NAMESPACE_OID, f"{title} {view.chapters[0].id}").urn,
        "modified": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}",
        "runs_of": runs_of,
        "scene_break": SCENE_BREAK,
    }
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/epub+zip", zipfile.ZIP_STORED)
        archive.writestr("META-INF/container.xml", render("epub/container.xml", view.language))
        for name in ("package.opf", "title.xhtml", "nav.xhtml", "style.css"):
            archive.writestr(f"EPUB/{name}", render(f"epub/{name}", view.language, **values))
        for key, section in pages.items():
            archive.writestr(
                f"EPUB/{key}.xhtml", render("epub/section.xhtml", view.language, section=section, **values)
            )
    return file.getvalue()


def _contents(pages: dict[str, Section]) -> dict[str, list[str]]:
    """The key of each outermost page, with those of the chapters in it."""
    contents: dict[str, list[str]] = {}
    part = None
    for key, section in pages.items():
        if section.file and part:
            contents[part].append(key)
        else:
            contents[key], part = [], None if section.file else key
    return contents
