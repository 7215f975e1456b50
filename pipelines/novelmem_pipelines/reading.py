"""The `read` job: a model reads every chapter that it hasn't read as it now stands."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from novelmem.book import Book, desk_of
from novelmem.desk import Desk, storing
from novelmem.errors import ModelError
from novelmem.folder.readings import load_reading, save_reading
from novelmem.folder.replies import kept_reply, reply_path
from novelmem.folder.worklog import log
from novelmem.models.purse import Metered
from novelmem.records import Address, Chapter
from novelmem.stores.threads import strands
from novelmem.stores.view import View
from novelmem.text import digest, estimate_tokens
from novelmem_agents import reader
from novelmem_agents.asking import InvalidReply
from novelmem_pipelines.crew import crew_of
from novelmem_pipelines.results import Cost, Read, cost_of

_OVERHEAD_TOKENS = 1100
_USUAL_REPLY_TOKENS = 1900


@dataclass(frozen=True)
class _Due:
    chapter: Chapter
    text: str
    pieces: dict[Path, str]  # by where each one's reply is kept


def read(
    book: Book,
    chapters: Sequence[Address] = (),
    *,
    boundaries: bool = False,
    confirm: Callable[[Cost], bool] | None = None,
    max_tokens: int | None = None,
    max_money: float | None = None,
) -> Read:
    """With `boundaries` the model also places the passages' boundaries. `confirm` is shown the estimate first."""
    desk = desk_of(book)
    with storing():
        return read_with(
            desk, crew_of(desk, max_tokens, max_money).named("read", "`read`"), chapters, boundaries, confirm
        )


def read_with(
    desk: Desk,
    model: Metered,
    chapters: Sequence[Address],
    boundaries: bool = False,
    confirm: Callable[[Cost], bool] | None = None,
    announce: bool = True,
) -> Read:
    due, unchanged = desk.view(partial(_survey, desk, model.window, chapters, boundaries))
    unpaid = [piece for each in due for path, piece in each.pieces.items() if not path.exists()]
    estimate = Cost(
        calls=len(unpaid),
        prompt_tokens=sum(_OVERHEAD_TOKENS + estimate_tokens(piece) for piece in unpaid),
        completion_tokens=_USUAL_REPLY_TOKENS * len(unpaid),
    ).priced(model.price)
    before = len(model.purse.calls)
    if unpaid and announce:
        desk.progress.notice(f"Reading {len(due)} chapters with {model.name} will take about {estimate}.")
        due = due if confirm is None or confirm(estimate) else []
    causes: dict[str, str | None] = {}
    width = desk.settings.model.concurrency
    # In waves, so that each knows the names and threads that the one before it found.
    for start in range(0, len(due), width):
        wave = due[start : start + width]
        backgrounds = desk.view(partial(_backgrounds, wave))
        with ThreadPoolExecutor(width) as pool:
            ended = list(pool.map(partial(_read_chapter, desk, model, boundaries), wave, backgrounds))
        causes |= {
            each.chapter.address: str(error) if error else None
            for each, error in zip(wave, ended, strict=True)
        }
        desk.progress.advance("The model is reading", len(causes), len(due))
        if all(error and not isinstance(error, InvalidReply) for error in ended):
            break  # the endpoint itself is failing, or the cap is reached
    failed = {
        each.chapter.address: cause
        for each in due
        if (cause := causes.get(each.chapter.address, "not reached"))
    }
    desk.sync()
    if due:
        cost = cost_of(model.purse.calls[before:])
        log(desk.folder, f"{model.name} read {len(due) - len(failed)} of {len(due)} chapters: {cost}.")
    return Read(
        read=[key for key in causes if key not in failed],
        unchanged=unchanged,
        failed=failed,
        cost=cost_of(model.purse.calls[before:]),
    )


def _survey(
    desk: Desk, window: int, wanted: Sequence[Address], boundaries: bool, view: View
) -> tuple[list[_Due], list[str]]:
    chosen = {view.snapshot.contents.chapter(address).id for address in wanted}
    due, unchanged = [], []
    for chapter in view.chapters:
        if (chosen and chapter.id not in chosen) or not chapter.words:
            continue
        text, earlier = view.text(chapter.id), load_reading(desk.folder, chapter.id)
        if (
            earlier.body == digest(text)
            and not earlier.failure
            and (earlier.cuts is not None or not boundaries)
        ):
            unchanged.append(chapter.address)
        else:
            pieces = reader.pieces_of(text, view.language, window)
            due.append(
                _Due(chapter, text, {reply_path(desk.folder, "read", p, boundaries): p for p in pieces})
            )
    return due, unchanged


def _backgrounds(wave: Sequence[_Due], whole: View) -> list[reader.Background]:
    found = []
    for each in wave:
        view = View.as_of(whole.snapshot, each.chapter.id)
        before = View(view.snapshot, view.point, writing=True)
        here = view.cast.in_text(each.text)
        threads = [strand for strand in strands(before, promises=()) if strand.is_open]
        threads.sort(key=lambda strand: before.age(strand.steps[-1][0].origin))
        found.append(
            reader.Background(
                language=view.language,
                names=[bearer.names for bearer in dict.fromkeys([*here, *view.cast.members])],
                threads=[strand.title for strand in threads],
                ladders={name: each.values for name, each in view.snapshot.settings.attributes.items()},
                later=whole.cast.bearer.keys() - view.cast.bearer.keys(),
            )
        )
    return found


def _read_chapter(
    desk: Desk, model: Metered, boundaries: bool, due: _Due, background: reader.Background
) -> ModelError | None:
    try:
        notes = [
            kept_reply(path, reader.Notes, partial(reader.read_piece, model, piece, background, boundaries))
            for path, piece in due.pieces.items()
        ]
    except ModelError as error:
        earlier = load_reading(desk.folder, due.chapter.id)
        save_reading(desk.folder, due.chapter.id, earlier.model_copy(update={"failure": str(error)}))
        return error
    reading = reader.verified(due.text, notes, background, boundaries)
    save_reading(
        desk.folder,
        due.chapter.id,
        reading.model_copy(update={"body": digest(due.text), "model": model.name}),
    )
    return None
