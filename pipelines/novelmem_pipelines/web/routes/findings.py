"""Findings, and the author's rulings on them."""

from collections import Counter
from typing import Literal

from fastapi import APIRouter

import novelmem_pipelines as jobs
from novelmem.records import Category, Finding, Record, Resolved, Ruling
from novelmem_pipelines.web import lookups
from novelmem_pipelines.web.runs import Run
from novelmem_pipelines.web.shapes import Body, Confirmed, Download, Listing, Name, Window
from novelmem_pipelines.web.workspace import Space

router = APIRouter(tags=["findings"])


class Tally(Record):
    open: int
    resolved: int
    categories: dict[Category, int]  # of those that are open
    paths: dict[str, int]


class Verdict(Body):
    ruling: Ruling


class Check(Confirmed):
    chapter: Name | None = None
    model: bool = True


@router.get("/findings")
def findings(
    space: Space,
    window: Window,
    resolved: bool = False,
    category: Category | None = None,
    path: Name | None = None,
) -> Listing[Finding]:
    """The rules' findings and those that a model last made. With `path`, those with a side in that file."""
    return window.of(
        [
            each
            for each in lookups.findings(space)
            if bool(each.ruling) == resolved and category in (None, each.category)
            if path is None or any(side.path == path for side in (each.at, *each.evidence, *each.recurs))
        ]
    )


@router.get("/findings/tally")
def tally(space: Space) -> Tally:
    every = lookups.findings(space)
    left = [each for each in every if not each.ruling]
    return Tally(
        open=len(left),
        resolved=len(every) - len(left),
        categories=Counter(each.category for each in left),
        paths=Counter(each.at.path for each in left),
    )


@router.post("/findings/{id}/ruling")
def resolve(space: Space, id: Name, verdict: Verdict) -> Resolved:
    """Of a finding in the book or in a waiting draft. Forgetting the first of the notes undoes it."""
    with space.book("checking") as book:
        return book.resolve(id, verdict.ruling)


@router.post("/check", status_code=202)
def check(space: Space, asked: Check) -> Run:
    """The named model judges too. With `confirm`, the run shows its estimate and waits."""
    return space.run("check", lambda book: jobs.check(book, **asked.options(space.runs)))


@router.get("/reports/{format}", response_class=Download)
def report(space: Space, format: Literal["md", "json", "html", "docx"]) -> Download:
    """The findings as a file. No model is called."""
    every = lookups.findings(space)
    with space.book("checking") as book:
        made = jobs.check(book, model=False)
        found = {"findings": [f for f in every if not f.ruling], "resolved": [f for f in every if f.ruling]}
        content = jobs.report_bytes(book, made.model_copy(update=found), format)
    return Download.named(f"findings.{format}", content)
