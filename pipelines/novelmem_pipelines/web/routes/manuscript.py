"""Reading and editing the book's texts."""

from fastapi import APIRouter

from novelmem.author.briefs import Brief
from novelmem.author.documents import Document, read_document, save_document
from novelmem.author.pages import Page, page_of
from novelmem.book import Book, desk_of
from novelmem.desk import storing
from novelmem.records import Chapter
from novelmem_pipelines.web.shapes import Body, Name, Number, Text
from novelmem_pipelines.web.workspace import Space

router = APIRouter(tags=["manuscript"])


class Edit(Body):
    text: Text
    version: Name
    settles: Name | None = None


@router.get("/chapters")
def chapters(space: Space) -> list[Chapter]:
    with space.book() as book:
        return book.chapters()


@router.get("/page")
def page(space: Space, path: Name) -> Page:
    """A text laid out for reading. Any source's `path` will do."""
    return space.view(lambda view: page_of(space.folder, view, path))


@router.get("/text")
def text(space: Space, path: Name) -> Document:
    """A chapter, a draft, a plan, outline.md, MEMORY.md, voice.md or recipes.md, as it is in its file."""
    space.require_book()
    with storing():
        return read_document(space.folder, path)


@router.put("/text")
def save_text(space: Space, path: Name, edit: Edit) -> Document:
    """If the file is no longer at `version`, it stays, the text goes to conflicts/, and the status is 409."""
    with space.book() as book, storing():
        book.sync()  # which keeps the text that is being replaced as a version
        saved = save_document(space.folder, path, **dict(edit))
        book.sync()
    return saved


@router.get("/briefs/{number}")
def brief(space: Space, number: Number) -> Document:
    """The lines of outline.md that brief a chapter."""
    with space.book() as book, storing():
        return read_document(space.folder, space.folder.outline.name, _brief(book, number))


@router.put("/briefs/{number}")
def save_brief(space: Space, number: Number, edit: Edit) -> Document:
    with space.book() as book, storing():
        return save_document(space.folder, space.folder.outline.name, part=_brief(book, number), **dict(edit))


def _brief(book: Book, number: int) -> Brief:
    return Brief(number, desk_of(book).contents(), desk_of(book).settings.language)
