"""The writing jobs: `write`, and the author's answers to a plan or a draft that is waiting."""

from collections.abc import Callable
from pathlib import PurePath

from novelmem.book import Book, desk_of
from novelmem.desk import Desk, storing
from novelmem.folder.drafts import list_drafts, named_draft, read_draft
from novelmem.records import Address
from novelmem_pipelines.chapter.checkpoints import opened_checkpoints, thread_of
from novelmem_pipelines.chapter.plan_file import plan_path
from novelmem_pipelines.chapter.reviewing import checked
from novelmem_pipelines.chapter.run import Order, Run
from novelmem_pipelines.chapter.sitting import Decide, sitting
from novelmem_pipelines.chapter.standing import is_finishing, is_stale, loose_plans, state_of, written_of
from novelmem_pipelines.chapter.state import State, Verdict, asked_in
from novelmem_pipelines.chapter.workshop import Workshop
from novelmem_pipelines.crew import crew_of
from novelmem_pipelines.results import Cost, Written


def write(
    book: Book,
    *,
    chapters: int = 1,
    words: int | None = None,
    brief: str | None = None,
    scenes: int | None = None,
    budget: int | None = None,
    accept: bool = False,
    strict: bool = False,
    plan_only: bool = False,
    rewrite: Address | None = None,
    confirm: Callable[[Cost], bool] | None = None,
    max_tokens: int | None = None,
    max_money: float | None = None,
) -> list[Written]:
    """Writes the next chapters as drafts, or with `accept` as chapters. `brief` is for the first of them.

    `strict` leaves a draft that has findings unaccepted, and stops there. `confirm` is shown the estimate first.
    """
    order = Order(chapters, words, brief, scenes, budget, accept, strict, plan_only, rewrite)
    return carry_out(book, order, confirm, max_tokens, max_money)


def carry_out(
    book: Book,
    order: Order,
    confirm: Callable[[Cost], bool] | None,
    max_tokens: int | None,
    max_money: float | None,
    decide: Decide | None = None,
) -> list[Written]:
    order.check()
    with sitting(desk_of(book), max_tokens, max_money, decide) as seat:
        return Run(seat, order).written(confirm)


def approve(
    book: Book,
    draft: int | str | None = None,
    *,
    max_tokens: int | None = None,
    max_money: float | None = None,
) -> Written:
    """A plan is written out as a draft. A draft becomes a chapter, which a named model then reads."""
    return _answered(book, draft, Verdict("approve"), max_tokens, max_money)


def revise(
    book: Book,
    instruction: str,
    draft: int | str | None = None,
    *,
    max_tokens: int | None = None,
    max_money: float | None = None,
) -> Written:
    """Has a plan or a draft changed as the instruction says. It then waits again."""
    return _answered(book, draft, Verdict("revise", instruction), max_tokens, max_money)


def reject(book: Book, draft: int | str | None = None) -> Written:
    """Sets a plan or a draft aside, in records/rejected/."""
    return _answered(book, draft, Verdict("reject"), None, None)


def waiting(book: Book) -> list[Written]:
    """The plans and the drafts that wait for the author, with the findings in each. No model is called."""
    desk = desk_of(book)
    with storing(), opened_checkpoints(desk.folder) as checkpoints:
        contents, shop = desk.contents(), Workshop(desk, crew_of(desk))
        states = [
            s
            for s in checkpoints.states().values()
            if "asked" in s and not is_stale(desk.folder, contents, s)
        ]
        states += loose_plans(desk, contents, list(states))
        found = [state | {"waiting": "plan"} for state in _plans(desk, states)]
        for draft in list_drafts(desk.folder):
            state = next((each for each in states if each.get("path") == draft.path), state_of(desk, draft))
            file, placed = read_draft(desk.folder, draft), contents.find(asked_in(state).address) is not None
            edited = placed and file.digest != state.get("checked")
            fresh = checked(shop, asked_in(state), file, judged=False) if edited else {}
            found.append(state | fresh | {"waiting": "draft"})
        return [written_of(desk.folder, state, Cost()) for state in found]


def _plans(desk: Desk, states: list[State]) -> list[State]:
    return [
        s for s in states if "path" not in s and "plan" in s and plan_path(desk.folder, asked_in(s)).exists()
    ]


def _answered(
    book: Book, wanted: int | str | None, verdict: Verdict, max_tokens: int | None, max_money: float | None
) -> Written:
    desk = desk_of(book)
    with sitting(desk, max_tokens, max_money) as seat:
        state = _chosen(desk, seat.unfinished(), wanted, verdict)
        if _was_stopped(desk, state, verdict):
            return seat.finish(seat.drive(state, True), state)
        asking = state | {"waiting": "draft" if "path" in state else "plan"}
        interrupted = seat.checkpoints.state(thread_of(asked_in(state))) == asking
        return seat.finish(seat.drive(asking, interrupted, verdict), state)


def _was_stopped(desk: Desk, state: State, verdict: Verdict) -> bool:
    """Whether this same command was given before, and didn't finish."""
    if state.get("waiting") or state.get("instruction", "") != verdict.said:
        return False
    # The approval of a plan isn't the approval of the draft that it had just made.
    drafted = state.get("verdict") == "" and plan_path(desk.folder, asked_in(state)).exists()
    return bool(verdict.said) or verdict.action == ("approve" if drafted else state.get("verdict"))


def _chosen(desk: Desk, states: list[State], wanted: int | str | None, verdict: Verdict) -> State:
    """By default an approval that was cut short, or else a plan, or else the first draft."""
    cut_short = [s for s in states if is_finishing(desk.folder, s) and s.get("verdict") == verdict.action]
    for state in [*cut_short, *_plans(desk, states)]:
        asked = asked_in(state)
        names = {str(asked.number), f"{asked.number:04}", plan_path(desk.folder, asked).name}
        if wanted is None or PurePath(str(wanted)).name in names:
            return state
    draft = named_draft(desk.folder, wanted)
    return next((state for state in states if state.get("path") == draft.path), state_of(desk, draft))
