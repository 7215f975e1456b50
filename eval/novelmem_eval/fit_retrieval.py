"""Fits the weights by which search and contexts rank a book's units.

    python -m novelmem_eval.fit_retrieval --keep DIR FOLDER... > weights.py

A folder has `chapters/NNN.txt`, and `questions.jsonl` or `briefs.jsonl`. The output can replace
novelmem/retrieval/weights.py. Each book's figures under weights that were fitted without it go to standard error.
"""

import argparse
import statistics
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from novelmem import Book, InputError, NovelmemError
from novelmem.book import desk_of
from novelmem.retrieval.needs import need_signals
from novelmem.retrieval.query import queries_of
from novelmem.retrieval.ranking import signals_of
from novelmem.retrieval.signals import Signals, nearest_passages, salience
from novelmem.retrieval.weights import NEEDS, SEARCH
from novelmem.stores.view import View
from novelmem.text import Quotes
from novelmem_eval.harness import Trial, recalled
from novelmem_eval.labelled import Evidence, Labelled, load_all
from novelmem_eval.logit import Choice, fitted
from novelmem_eval.memories import Product
from novelmem_eval.runs import PRODUCT
from novelmem_eval.scoring import Scorer
from novelmem_eval.shelf import opened_shelf
from novelmem_pipelines.cli.terminal import Terminal, table, warn

Weights = tuple[dict[str, float], dict[str, float]]  # for search, and for contexts

_HEAD = '"""The weight of each signal, in log-odds, for both languages. `novelmem_eval.fit_retrieval` fits them."""'
# A long unit is likelier to hold an answer, but must earn its room. The others are off by default.
_SET_BY_HAND = ("length", "graph", "paths", "tree")
_METRICS = ("recall in 1000 tokens", "needed facts")


class Lessons:
    """A book's cases, each as a choice among the units that are in view."""

    def __init__(self, labelled: Labelled, book: Book) -> None:
        self.labelled, self.book = labelled, book
        self._quotes: dict[str, Quotes] = {}
        self.questions = desk_of(book).view(lambda view: list(self._questions(view)))

    def needs(self) -> list[Choice]:
        """One of their signals rests on the weights of search, so they are made anew for each fit."""
        return desk_of(self.book).view(lambda view: list(self._needs(view)))

    def _questions(self, view: View) -> Iterator[Choice]:
        if cases := self.labelled.questions:
            queries = queries_of(view, [case.question for case in cases])
            for case, query, passages in zip(cases, queries, nearest_passages(view, queries), strict=True):
                signals = signals_of(view, query, passages) | salience(view)
                yield from self._choice(view, signals, SEARCH, case.evidence)

    def _needs(self, whole: View) -> Iterator[Choice]:
        for case in self.labelled.briefs:
            view = View(whole.snapshot, whole.snapshot.contents.point(case.chapter, ahead=1), writing=True)
            signals = need_signals(view, case.brief, list(dict.fromkeys(view.cast.in_text(case.brief))))
            for need in case.needs:
                yield from self._choice(view, signals, NEEDS, need.evidence)

    def _choice(
        self, view: View, signals: Signals, names: Mapping[str, float], evidence: Sequence[Evidence]
    ) -> Iterator[Choice]:
        entries, keys = view.snapshot.searchable, {chapter.number: chapter.id for chapter in view.chapters}
        places, right = np.flatnonzero(view.in_view & entries.units), []
        for key, quote in ((keys[each.chapter], each.quote) for each in evidence if each.chapter in keys):
            if key not in self._quotes:
                self._quotes[key] = Quotes(view.text(key))
            if span := self._quotes[key].find(quote):
                right.append(entries.unit_at(key, sum(span) // 2))
        if right:
            absent = np.zeros(len(view.in_view), np.float32)
            signs = {name: signals.get(name, absent)[places] for name in names}
            yield Choice(signs, np.flatnonzero(np.isin(places, right)).tolist())

    def recall(self) -> list[float | None]:
        """Through the whole product, as `novelmem eval` measures it."""
        outcomes = list(recalled(Product(self.book), Scorer(PRODUCT, self.labelled), Trial()))
        shares = ([each.scores[name] for each in outcomes if name in each.scores] for name in _METRICS)
        return [sum(a for a, _ in own) / sum(b for _, b in own) if own else None for own in shares]


@contextmanager
def _using(search: Mapping[str, float], needs: Mapping[str, float]) -> Iterator[None]:
    shipped = dict(SEARCH), dict(NEEDS)
    SEARCH.update(search)
    NEEDS.update(needs)
    try:
        yield
    finally:
        SEARCH.update(shipped[0])
        NEEDS.update(shipped[1])


def fit(books: Sequence[Lessons]) -> Weights:
    if not (questions := [choice for book in books for choice in book.questions]):
        raise InputError("A fit needs questions. Name two folders or more that have questions.jsonl.")
    search = fitted(questions) | {name: SEARCH[name] for name in _SET_BY_HAND}
    with _using(search, {}):
        if not (needs := [choice for book in books for choice in book.needs()]):
            raise InputError("A fit needs briefs. Name two folders or more that have briefs.jsonl.")
    return search, fitted(needs)


def left_out(books: Sequence[Lessons]) -> Iterator[str]:
    rows = {}
    for book in books:
        with _using(*fit([other for other in books if other is not book])):
            unseen = book.recall()
        rows[book.labelled.name] = [*unseen, *book.recall()]
    columns = ([each for each in column if each is not None] for column in zip(*rows.values(), strict=True))
    means: list[float | None] = [statistics.fmean(column) for column in columns]
    header = (
        "",
        "search, fitted without it",
        "context, fitted without it",
        "search, as shipped",
        "context, as shipped",
    )
    named = [*rows.items(), ("mean", means)]
    yield from table(
        [header, *([name, *("-" if x is None else f"{x:.3f}" for x in row)] for name, row in named)]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the imported books here")
    given = parser.parse_args()
    try:
        with opened_shelf(given.keep, None, Terminal()) as shelf:
            books = [Lessons(each, shelf.book(each.name, each.chapters)) for each in load_all(given.folders)]
            warn("\n".join(left_out(books)))
            weights = fit(books)
    except NovelmemError as error:
        sys.exit(str(error))
    print(_HEAD)
    for name, own in zip(("SEARCH", "NEEDS"), weights, strict=True):
        rows = "".join(f'    "{sign}": {weight},\n' for sign, weight in own.items())
        print(f"\n{name} = {{\n{rows}}}")


if __name__ == "__main__":
    main()
