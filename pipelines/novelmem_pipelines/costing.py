"""The `costs` job: the ledger of calls, added up by chapter, step and model."""

from collections import defaultdict

from novelmem.book import Book, desk_of
from novelmem.desk import storing
from novelmem.folder.spending import Call, recorded_calls
from novelmem_pipelines.results import Spent, cost_of


def costs(book: Book, chapter: int | None = None) -> list[Spent]:
    groups: dict[tuple[int | None, str, str], list[Call]] = defaultdict(list)
    with storing():
        for call in recorded_calls(desk_of(book).folder):
            if chapter in (None, call.chapter):
                groups[call.chapter, call.step, call.model].append(call)
    spent = [
        Spent(chapter=n, step=step, model=model, cost=cost_of(calls))
        for (n, step, model), calls in groups.items()
    ]
    return sorted(spent, key=lambda each: -1 if each.chapter is None else each.chapter)
