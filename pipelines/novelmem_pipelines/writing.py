"""The `write` job: runs the writing graph for each chapter, and resumes a run that was stopped."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from typing import Any

from filelock import FileLock, Timeout
from langgraph.checkpoint.sqlite import SqliteSaver
from langsmith import tracing_context

from novelmem.book import Book, desk_of
from novelmem.context.build import LEAST_BUDGET
from novelmem.desk import Desk, storing
from novelmem.errors import InputError, StorageError
from novelmem.folder.outline import read_outline
from novelmem.folder.private import without_private
from novelmem.folder.worklog import log
from novelmem.models.purse import Metered
from novelmem.text import bare, clip, count_words, digest
from novelmem_agents.decision import Commission
from novelmem_agents.execution import scene_tokens
from novelmem_pipelines.chapter_graph import ChapterGraph, State
from novelmem_pipelines.crew import crew_of
from novelmem_pipelines.reading import read_with
from novelmem_pipelines.results import Cost, Written, cost_of

_SCENE_WORDS = 900
_LIMITS = {
    "chapters": (1, 1000),
    "words": (20, 50_000),
    "scenes": (1, 60),
    "budget": (LEAST_BUDGET, 1_000_000),
}


@dataclass(frozen=True)
class _Run:
    chapters: int
    words: int
    scenes: int
    budget: int
    brief: str | None


def write(
    book: Book,
    *,
    chapters: int = 1,
    words: int | None = None,
    brief: str | None = None,
    scenes: int | None = None,
    budget: int | None = None,
    accept: bool = False,
) -> list[Written]:
    """Writes the next chapters as drafts, or with `accept` as chapters. `brief` is for the first of them."""
    desk = desk_of(book)
    settings = desk.settings
    words = settings.write.words if words is None else words
    scenes = max(1, round(words / _SCENE_WORDS)) if scenes is None else scenes
    run = _Run(chapters, words, scenes, settings.context.budget if budget is None else budget, brief)
    for name, (least, most) in _LIMITS.items():
        if not least <= getattr(run, name) <= most:
            raise InputError(f"--{name} must be from {least} to {most:,}, not {getattr(run, name)}.")
    model = crew_of(desk).for_writing("write").model
    # Tracing, which LangGraph turns on from the environment, would send the manuscript elsewhere.
    with storing(), _checkpoints(desk) as checkpoints, tracing_context(enabled=False):
        number, last = _span(desk, checkpoints, run, accept)
        _estimate(desk, run, last - number + 1)
        return [
            _write_chapter(book, Metered(model), checkpoints, run, each, last, accept)
            for each in range(number, last + 1)
        ]


@contextmanager
def _checkpoints(desk: Desk) -> Iterator[SqliteSaver]:
    path = desk.folder.checkpoints
    path.parent.mkdir(exist_ok=True)
    try:
        with (
            FileLock(desk.folder.derived / "writing", timeout=0),
            closing(sqlite3.connect(path, check_same_thread=False)) as connection,
        ):
            yield SqliteSaver(connection)
    except Timeout:
        raise InputError("Another `write` is running on this book. Let it finish, or stop it.") from None
    except sqlite3.DatabaseError as error:
        raise StorageError(
            f"{path} can't be used ({error}). Check the disk, or delete that file: it holds only an unfinished chapter."
        ) from None


def _thread(number: int) -> Any:
    return {"configurable": {"thread_id": f"chapter-{number}"}, "recursion_limit": 200}


def _unfinished(checkpoints: SqliteSaver, number: int) -> State:
    saved = checkpoints.get(_thread(number))
    return saved["channel_values"] if saved else {}  # type: ignore[return-value]


def _span(desk: Desk, checkpoints: SqliteSaver, run: _Run, accept: bool) -> tuple[int, int]:
    """The first and last chapters to write. The same command takes up a stopped run, and ends where it would have."""
    contents = desk.contents()
    unwritten = desk.next_unwritten(contents)
    for number in (unwritten - 1, unwritten):
        stopped = _unfinished(checkpoints, number)
        if number >= contents.next_number and stopped.get("request") == digest(run, accept):
            return number, stopped["last"]
    if accept and unwritten != contents.next_number:
        raise InputError(
            f"A draft of chapter {contents.next_number} is waiting, so a later chapter can't be accepted. "
            "Run `novelmem accept`, or delete that draft from drafts/."
        )
    return unwritten, unwritten + run.chapters - 1


def _estimate(desk: Desk, run: _Run, chapters: int) -> None:
    settings, calls = desk.settings, chapters * (run.scenes + 1)
    if settings.model.name:
        replies = chapters * scene_tokens(settings.language, run.words) + 200 * calls
        cost = Cost(calls=calls, prompt_tokens=calls * (run.budget + 500), completion_tokens=replies)
        desk.progress.notice(f"Writing with {settings.model.name} will take about {cost}.")


def _commission(desk: Desk, run: _Run, number: int, first: bool, window: int) -> Commission:
    language = desk.settings.language
    given = without_private(run.brief or "").strip() if first else ""
    brief = given if bare(given) else read_outline(desk.folder).brief(number, desk.contents()) or ""
    shown = clip(brief, window // (2 if language == "en" else 8))
    if shown != brief:
        desk.progress.notice(f"Only the first {len(shown):,} characters of the brief fit the model's window.")
    if not bare(brief):
        basis = "the last chapter" if number > 1 else "the premise"
        desk.progress.notice(
            f"Chapter {number} has no brief in outline.md or --brief, so it is planned from {basis}."
        )
    return Commission(number, language, shown if bare(shown) else "", run.words, run.scenes)


def _write_chapter(
    book: Book, model: Metered, checkpoints: SqliteSaver, run: _Run, number: int, last: int, accept: bool
) -> Written:
    desk = desk_of(book)
    asked = asdict(_commission(desk, run, number, number == last - run.chapters + 1, model.window))
    start: State = {
        "request": digest(run, accept),
        "last": last,
        "asked": asked,
        "budget": run.budget,
        "accept": accept,
    }
    stopped = _unfinished(checkpoints, number)
    resumes = all(stopped.get(key) == start[key] for key in ("request", "asked"))
    if resumes:
        desk.progress.notice(
            f"Resuming chapter {number}; {len(stopped.get('scenes', []))} of its scenes are written."
        )
    else:
        checkpoints.delete_thread(f"chapter-{number}")
    graph = ChapterGraph(book, model).compiled(checkpoints)
    state = graph.invoke(None if resumes else start, _thread(number), durability="sync")
    checkpoints.delete_thread(f"chapter-{number}")
    words = sum(map(count_words, state["scenes"]))
    log(desk.folder, f"{model.name} wrote {state['path']}, {words} words: {cost_of(model.purse.calls)}.")
    if not 0.8 * run.words <= words <= 1.2 * run.words:
        desk.progress.notice(f"Chapter {number} came to {words} words, where {run.words} were asked for.")
    if accept and desk.settings.model.name:
        for cause in read_with(desk, model, [state["path"]], False, None).failed.values():
            desk.progress.notice(
                f"Chapter {number} was added, but the model couldn't read it; `novelmem read` will. {cause}"
            )
    title = state["plan"]["title"]
    return Written(
        number=number,
        title=title,
        path=state["path"],
        accepted=accept,
        words=words,
        plan=state["plan"],
        cost=cost_of(model.purse.calls),
    )
