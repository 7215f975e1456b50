"""Searching, asking, and the author's notes, one at a time or in batches."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import Field

import novelmem_pipelines as jobs
from novelmem.book import Book
from novelmem.errors import InputError
from novelmem.records import Answer, Memory, Note, Record, Remembered, Store
from novelmem_pipelines.web.shapes import AsOf, Body, Listing, Name, Number, Window, Words
from novelmem_pipelines.web.workspace import Space

router = APIRouter(tags=["memories"])

Hits = Annotated[int, Field(ge=1, le=200)]
Names = Annotated[tuple[Name, ...], Field(max_length=100)]


class Question(Body):
    question: Words
    as_of: Name | None = None


class NewNote(Body):
    text: Words
    since: Name | None = None
    until: Name | None = None
    reveal: Name | None = None
    known_by: Names = ()
    tags: Names = ()
    stores: tuple[Store, ...] = ()


class Remember(NewNote):
    op: Literal["remember"]

    def apply(self, book: Book) -> Remembered:
        return book.remember(**self.model_dump(exclude={"op"}))


class Forget(Body):
    op: Literal["forget"]
    id: Name

    def apply(self, book: Book) -> Note:
        return book.forget(self.id)


class Get(Body):
    op: Literal["get"]
    id: Name
    lines: tuple[Number, Number] | None = None
    as_of: Name | None = None

    def apply(self, book: Book) -> Memory:
        return book.get(self.id, lines=self.lines, as_of=self.as_of)


class Search(Body):
    op: Literal["search"]
    query: Words
    k: Hits = 10
    as_of: Name | None = None
    stores: tuple[Store, ...] = ()

    def apply(self, book: Book) -> list[Memory]:
        return book.search(self.query, k=self.k, as_of=self.as_of, stores=self.stores)


class Batch(Body):
    operations: list[Annotated[Remember | Forget | Get | Search, Field(discriminator="op")]] = Field(
        max_length=200
    )


class Outcome(Record):
    result: Remembered | Note | Memory | list[Memory] | None = None
    error: str | None = None


@router.get("/search")
def search(
    space: Space,
    query: Words,
    k: Hits = 10,
    as_of: AsOf = None,
    stores: Annotated[tuple[Store, ...], Query()] = (),
) -> list[Memory]:
    with space.book() as book:
        return book.search(query, k=k, as_of=as_of, stores=stores)


@router.post("/ask")
def ask(space: Space, asked: Question) -> Answer:
    """With no model named, the answer is the evidence alone."""
    with space.book("asking") as book:
        return jobs.ask(book, asked.question, as_of=asked.as_of)


@router.get("/memory")
def memory(space: Space, id: Name, as_of: AsOf = None) -> Memory:
    with space.book() as book:
        return book.get(id, as_of=as_of)


@router.get("/notes")
def notes(space: Space, window: Window) -> Listing[Note]:
    with space.book() as book:
        return window.of(book.notes())


@router.post("/notes", status_code=201)
def remember(space: Space, note: NewNote) -> Remembered:
    with space.book() as book:
        return book.remember(**dict(note))


@router.delete("/notes/{id}")
def forget(space: Space, id: Name) -> Note:
    with space.book() as book:
        return book.forget(id)


@router.post("/memories/batch")
def batch(space: Space, asked: Batch) -> list[Outcome]:
    """In order, with an outcome for each. One that is refused doesn't stop the rest."""
    space.require_book()
    outcomes = []
    for operation in asked.operations:
        try:
            with space.book() as book:
                outcomes.append(Outcome(result=operation.apply(book)))
        except InputError as error:
            outcomes.append(Outcome(error=str(error)))
    return outcomes
