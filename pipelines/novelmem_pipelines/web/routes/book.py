"""The book as a whole: its state, its model, its costs and its exports."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field, SecretStr

import novelmem_pipelines as jobs
from novelmem.author.model_naming import HeldKey, ModelChoice, NamedModel, name_model, named_model
from novelmem.book import desk_of
from novelmem.desk import storing
from novelmem.manuscript import SUFFIXES
from novelmem.records import ExportFormat, Record, Status
from novelmem_pipelines.results import Checkup, Spent
from novelmem_pipelines.web.guard import UPLOAD_BYTES
from novelmem_pipelines.web.shapes import AsOf, Body, Download, Name, Number
from novelmem_pipelines.web.workspace import Space

router = APIRouter(tags=["book"])


class Standing(Record):
    folder: str
    status: Status | None  # None until there is a book
    upload_bytes: int
    upload_suffixes: list[str]


class Naming(Body):
    name: Name | None = None
    base_url: Name | None = None
    window: Annotated[int, Field(le=10**9)] | None = None
    prompt_price: float | None = None
    reply_price: float | None = None
    api_key: SecretStr | None = Field(
        None, max_length=4000, description="Left out, it stays. Empty, it is dropped."
    )


@router.get("/book")
def standing(space: Space) -> Standing:
    status = None
    if space.has_book:
        with space.book() as book:
            status = book.status()
    return Standing(
        folder=str(space.folder.root),
        status=status,
        upload_bytes=UPLOAD_BYTES,
        upload_suffixes=sorted(SUFFIXES),
    )


@router.get("/model")
def model(space: Space) -> NamedModel:
    with space.book() as book:
        return named_model(desk_of(book).settings)


@router.put("/model")
def choose_model(space: Space, naming: Naming) -> NamedModel:
    """The key is held in memory, for this server address alone. The rest goes in novelmem.toml."""
    with space.book() as book, storing():
        name_model(space.folder, ModelChoice(**naming.model_dump(exclude={"api_key"})))
        if naming.api_key is not None:
            address = desk_of(book).settings.model.base_url
            space.held_key = HeldKey(address, naming.api_key) if naming.api_key else None
    return model(space)


@router.post("/model/test")
def test_model(space: Space) -> list[Checkup]:
    with space.book("asking") as book:
        return jobs.doctor(book)


@router.get("/costs")
def costs(space: Space, chapter: Number | None = None) -> list[Spent]:
    with space.book() as book:
        return jobs.costs(book, chapter)


@router.get("/exports/{format}", response_class=Download)
def export(space: Space, format: ExportFormat, as_of: AsOf = None) -> Download:
    with space.book("pondering") as book:
        made = book.export(format, as_of=as_of)
    return Download.named(made.name, made.content, made.media_type)
