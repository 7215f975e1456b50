"""Figures with 95% bootstrap intervals. Cases are drawn within each book, and the books count equally."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from novelmem_eval.runs import PRODUCT, Figure, Interval, Measure, Outcome, Share

Cases = dict[str, dict[str, Share]]  # by book, and then by case

_DRAWS = 2000


def tallied(outcomes: Iterable[Outcome]) -> dict[tuple[str, Measure, str], Cases]:
    """By system, measure and metric."""
    found: dict[tuple[str, Measure, str], Cases] = defaultdict(lambda: defaultdict(dict))
    for outcome in outcomes:
        for metric, share in outcome.scores.items():
            found[outcome.system, outcome.measure, metric][outcome.book][outcome.case] = share
    return dict(found)


def _means(cases: Cases, seed: int) -> NDArray[np.float64]:
    """The figure, and then each draw's. The same cases under the same seed are drawn alike, which pairs them."""
    chance, totals, counts = np.random.default_rng(seed), np.zeros(_DRAWS + 1), np.zeros(_DRAWS + 1)
    for _, own in sorted(cases.items()):
        size = len(own)
        times = np.vstack([np.ones(size), chance.multinomial(size, np.full(size, 1 / size), _DRAWS)])
        part, whole = (times @ np.array([own[case] for case in sorted(own)])).T
        totals += part / np.where(whole > 0, whole, 1)
        counts += whole > 0
    return totals / np.where(counts > 0, counts, np.nan)


def _interval(means: NDArray[np.float64]) -> Interval | None:
    if np.isnan(means[0]):
        return None
    low, high = np.nanpercentile(means[1:], [2.5, 97.5])
    return Interval(value=round(means[0], 4), low=round(low, 4), high=round(high, 4))


def interval(cases: Cases, seed: int) -> Interval | None:
    """None where there is nothing to divide by."""
    return _interval(_means(cases, seed))


def shared(cases: Cases, other: Cases) -> Cases:
    both = {book: {k: v for k, v in own.items() if k in other.get(book, ())} for book, own in cases.items()}
    return {book: own for book, own in both.items() if own}


def change(before: Cases, after: Cases, seed: int) -> Interval | None:
    """Paired, over the cases that both have."""
    return _interval(_means(shared(after, before), seed) - _means(shared(before, after), seed))


def figures_of(outcomes: Sequence[Outcome], seed: int) -> list[Figure]:
    tallies, figures = tallied(outcomes), []
    for (system, measure, metric), cases in tallies.items():
        reference = None if system == PRODUCT else tallies.get((PRODUCT, measure, metric))
        for book in (None, *cases):
            own = cases if book is None else {book: cases[book]}
            if found := interval(own, seed):
                figure = Figure(
                    **found.model_dump(),
                    system=system,
                    book=book,
                    measure=measure,
                    metric=metric,
                    cases=sum(map(len, own.values())),
                    change=change(reference, own, seed) if reference else None,
                )
                figures.append(figure)
    return figures
