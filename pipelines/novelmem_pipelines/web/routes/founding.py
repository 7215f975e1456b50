"""From an upload or a premise to a book."""

from typing import Literal

from fastapi import APIRouter, Request
from starlette.requests import ClientDisconnect

from novelmem.book import Book
from novelmem.errors import InputError
from novelmem.records import Record, Split
from novelmem_pipelines.web.refusals import NotNow
from novelmem_pipelines.web.runs import Run
from novelmem_pipelines.web.shapes import Body, Name, Words
from novelmem_pipelines.web.uploads import keep_upload, uploaded
from novelmem_pipelines.web.workspace import Space, Workspace

router = APIRouter(tags=["founding"])

Language = Literal["en", "zh"]

_FILE = {
    "required": True,
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
}


class Upload(Record):
    id: str


class Import(Body):
    upload: Name
    heading: Name | None = None
    language: Language | None = None


class Premise(Body):
    premise: Words
    title: Name | None = None
    language: Language | None = None


@router.post("/uploads", status_code=201, openapi_extra={"requestBody": _FILE})
async def upload(space: Space, name: Name, request: Request) -> Upload:
    """The body is the file itself, and `name` tells its format."""
    try:
        return Upload(id=await keep_upload(space.folder, name, request.stream()))
    except ClientDisconnect:
        raise InputError("The upload broke off. Send the file again.") from None


@router.get("/uploads/{id}/split")
def split(space: Space, id: str, heading: Name | None = None, language: Language | None = None) -> Split:
    return Book.preview(uploaded(space.folder, id), heading=heading, language=language)


@router.post("/import", status_code=202)
def import_manuscript(space: Space, asked: Import) -> Run:
    source, options = uploaded(space.folder, asked.upload), asked.model_dump(exclude={"upload"})
    root = _empty(space).folder.root
    return space.runs.start(
        "import", lambda: Book.import_manuscript(source, root, progress=space.runs, **options).status()
    )


@router.post("/create", status_code=202)
def create(space: Space, asked: Premise) -> Run:
    """With no premise, the files already in chapters/ become the book."""
    root = _empty(space).folder.root
    return space.runs.start("create", lambda: Book.create(root, progress=space.runs, **dict(asked)).status())


def _empty(space: Workspace) -> Workspace:
    if space.has_book:
        raise NotNow(f"{space.folder.root} is already a book. Start `novelmem serve` in another folder.")
    return space
