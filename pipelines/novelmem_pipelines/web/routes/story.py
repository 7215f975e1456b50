"""The story bible, as of any chapter."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import Field

import novelmem_pipelines as jobs
from novelmem.author.correcting import correct_fact, fact_worded
from novelmem.book import desk_of
from novelmem.desk import storing
from novelmem.reading.rulings import Verb
from novelmem.records import CastMember, Note, Record, Relation, Sheet, Source, Summary, Thread
from novelmem.stores import company, episodic, sheets
from novelmem.stores.view import View
from novelmem.text import bare
from novelmem.tree.memtree import arcs
from novelmem.tree.summaries import Summaries, summary_of
from novelmem_pipelines.web import lookups
from novelmem_pipelines.web.runs import Run
from novelmem_pipelines.web.shapes import AsOf, Body, Confirmed, Listing, Name, Number, Window, Words
from novelmem_pipelines.web.workspace import Space

router = APIRouter(tags=["story"])

Few = Annotated[int, Query(ge=1, le=200)]


class NameRuling(Body):
    verb: Verb
    names: list[Name] = Field(min_length=1, max_length=50)
    since: Name | None = None


class Correction(Body):
    fact: Words = Field(description="Its `text` on a sheet")
    path: Name
    line: Number
    as_of: Name | None = None
    truth: Words = Field("", description="What holds instead, if anything")


class Reading(Confirmed):
    chapters: list[Name] = Field([], max_length=10_000)


class Tree(Record):
    book: Summary
    arcs: list[company.Stretch]


@router.get("/cast")
def cast(
    space: Space, window: Window, as_of: AsOf = None, kind: Name | None = None, containing: Name = ""
) -> Listing[CastMember]:
    def listed(view: View) -> Listing[CastMember]:
        members = [member for member in view.cast.members if kind in (None, member.kind)]
        found = [m for m in members if any(bare(containing) in bare(name) for name in (m.name, *m.names))]
        return window.of(found, partial(sheets.member_of, view))

    return space.view(listed, as_of)


@router.get("/sheet")
def sheet(space: Space, name: Name, as_of: AsOf = None) -> Sheet:
    return space.kept(("sheet", name), lambda view: sheets.sheet_of(view, view.cast.named(name)), as_of)


@router.get("/mentions")
def mentions(space: Space, window: Window, name: Name, as_of: AsOf = None) -> Listing[Source]:
    found = space.kept(("mentions", name), lambda v: sheets.mentions_of(v, v.cast.named(name), False), as_of)
    return window.of(found)


@router.post("/cast/rulings")
def rule(space: Space, asked: NameRuling) -> Note:
    """Merges, splits, renames or ignores names. Forgetting the note undoes it."""
    with space.book() as book:
        return book.rule(asked.verb, *asked.names, since=asked.since)


@router.post("/facts/corrections")
def correct(space: Space, asked: Correction) -> list[Note]:
    """The words that a fact rests on stop counting. Forgetting the notes undoes it."""
    with space.book() as book, storing():
        desk = desk_of(book)
        fact = desk.view(lambda view: fact_worded(view, asked.fact, asked.path, asked.line), asked.as_of)
        keys = correct_fact(space.folder, desk.contents(), desk.settings.language, fact, asked.truth)
        return [note for note in book.notes() if note.id in keys]


@router.get("/circle")
def circle(space: Space, as_of: AsOf = None, size: Few = 20, around: Name | None = None) -> company.Circle:
    """The relationship graph: the main people, or those closest to one, with their strongest ties."""
    return space.kept(("circle", size, around), lambda view: company.circle(view, size, around), as_of)


@router.get("/relation")
def relation(space: Space, first: Name, second: Name, as_of: AsOf = None) -> Relation:
    with space.book("pondering") as book:
        return book.relation(first, second, as_of=as_of)


@router.get("/appearances")
def appearances(
    space: Space, as_of: AsOf = None, kind: Name = "person", size: Few = 20
) -> company.Appearances:
    return space.view(
        lambda v: company.appearances(v, [m for m in v.cast.members if m.kind == kind][:size]), as_of
    )


@router.get("/timeline")
def timeline(
    space: Space, window: Window, name: Name | None = None, as_of: AsOf = None
) -> Listing[episodic.Moment]:
    def listed(view: View) -> Listing[episodic.Moment]:
        rows = episodic.episodes_with(view, view.cast.named(name).name) if name else view.entries("episode")
        return window.of(rows, partial(episodic.moment_of, view))

    return space.view(listed, as_of)


@router.get("/threads")
def threads(
    space: Space,
    window: Window,
    state: Literal["open", "dormant", "paid off"] | None = None,
    as_of: AsOf = None,
) -> Listing[Thread]:
    wanted = ("planted", "advanced") if state == "open" else (state,)
    return window.of([each for each in lookups.threads(space, as_of) if not state or each.state in wanted])


@router.get("/tree")
def tree(space: Space, as_of: AsOf = None) -> Tree:
    """The top of the summary tree. Ask `summary` for each arc."""

    def top(view: View) -> Tree:
        stretches = [company.Stretch(first=run[0], last=run[-1]) for run in arcs(view)]
        return Tree(book=Summaries(view).whole(), arcs=stretches)

    return space.kept("tree", top, as_of)


@router.get("/summary")
def summary(
    space: Space,
    about: Name | None = None,
    chapter: Name | None = None,
    arc: Name | None = None,
    topics: bool = False,
    as_of: AsOf = None,
) -> Summary:
    asked = about, chapter, arc, topics
    return space.view(lambda view: summary_of(view, *asked), as_of)


@router.post("/read", status_code=202)
def read(space: Space, asked: Reading) -> Run:
    """The named model reads these chapters, or all that it hasn't."""
    return space.run("read", lambda book: jobs.read(book, **asked.options(space.runs)))
