"""Writing a chapter: its context and cost, the run, and the author's answers."""

from fastapi import APIRouter

import novelmem_pipelines as jobs
from novelmem.book import desk_of
from novelmem.desk import storing
from novelmem.records import Context, Record
from novelmem_pipelines.results import Cost, SavedPrompt, Written
from novelmem_pipelines.web.runs import Run
from novelmem_pipelines.web.shapes import Body, Capped, Name, Number, Words
from novelmem_pipelines.web.workspace import Space

router = APIRouter(tags=["writing"])


class Coming(Record):
    number: int  # of the first chapter that is neither in the book nor a draft
    words: int
    budget: int
    waiting: list[Written]


class Need(Body):
    chapter: Name | None = None
    brief: Words | None = None
    budget: Number | None = None


class Size(Body):
    chapters: Number = 1
    words: Number | None = None
    scenes: Number | None = None
    budget: Number | None = None
    rewrite: Name | None = None


class Commission(Size, Capped):
    brief: Words | None = None
    plan_only: bool = False
    accept: bool = False
    strict: bool = False


class Choice(Body):
    draft: Name | None = None


class Approval(Choice, Capped):
    pass


class Revision(Approval):
    instruction: Words


class Outlining(Capped):
    chapters: Number | None = None


@router.get("/writing")
def coming(space: Space) -> Coming:
    with space.book("drafts") as book, storing():
        desk, waiting = desk_of(book), jobs.waiting(book)
        sizes = {"words": desk.settings.write.words, "budget": desk.settings.context.budget}
        return Coming(number=desk.next_unwritten(desk.contents()), waiting=waiting, **sizes)


@router.post("/context")
def context(space: Space, need: Need) -> Context:
    with space.book() as book:
        return book.context(need.chapter, need.brief, budget=need.budget)


@router.post("/estimate")
def estimate(space: Space, size: Size) -> Cost:
    from novelmem_pipelines.chapter.run import Order  # LangGraph is slow to import
    from novelmem_pipelines.estimating import estimate_of

    with space.book() as book:
        return estimate_of(book, Order(**dict(size)))


@router.post("/write", status_code=202)
def write(space: Space, asked: Commission) -> Run:
    estimate(space, Size(**asked.model_dump(include=set(Size.model_fields))))  # a bad size is refused now
    return space.run("write", lambda book: jobs.write(book, **dict(asked)))


@router.post("/approve", status_code=202)
def approve(space: Space, asked: Approval) -> Run:
    """A plan is written out as a draft, and a draft becomes a chapter."""
    return space.run("approve", lambda book: jobs.approve(book, **dict(asked)))


@router.post("/revise", status_code=202)
def revise(space: Space, asked: Revision) -> Run:
    return space.run("revise", lambda book: jobs.revise(book, **dict(asked)))


@router.post("/reject", status_code=202)
def reject(space: Space, asked: Choice) -> Run:
    return space.run("reject", lambda book: jobs.reject(book, asked.draft))


@router.post("/outline", status_code=202)
def outline(space: Space, asked: Outlining) -> Run:
    return space.run("outline", lambda book: jobs.outline(book, **dict(asked)))


@router.get("/prompts")
def prompts(space: Space, chapter: Number | None = None) -> list[SavedPrompt]:
    with space.book() as book:
        return jobs.saved_prompts(book, chapter)
