"""Fits the weights by which two details, such as two sums or two colours, are taken to be of one thing.

    python -m novelmem_eval.fit_details --books DIR FOLDER... > weights.py

A folder has `chapters/NNN.txt` and `planted.jsonl`. Each is imported once into DIR, with its cases planted.
A folder with no cases shows only what isn't a slip, so give some long ones. The output replaces
novelmem/continuity/odds_weights.py.
"""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from novelmem import Progress
from novelmem.book import desk_of
from novelmem.continuity.clashes import is_asserted, is_evidence
from novelmem.continuity.odds import comparable, signs
from novelmem.continuity.rules.amounts import AMOUNTS
from novelmem.continuity.rules.retellings import RETELLINGS
from novelmem.continuity.rules.traits import CHANGES
from novelmem.continuity.sameness import Placed, Sameness
from novelmem.continuity.scope import Scope
from novelmem.continuity.story import Story
from novelmem.text import Quotes
from novelmem_eval.labelled import Planted, load_all
from novelmem_eval.shelf import opened_shelf

_HEAD = '''"""What each sign of sameness counts for, in log-odds. `novelmem_eval.fit_details` writes this file."""'''
_PENALTY = 12.0
_LEAST_VARIANCE = 0.1  # so that a rare sign isn't left free of the penalty
_SLIP = 3.0  # what a planted error counts for beside any other pair
_FAMILIES = ("amount", "trait", "retold")  # each pair has one, so they carry the intercept


class Pair(NamedTuple):
    """Of details that disagree."""

    signs: dict[str, float]
    same: bool


def pairs_in(story: Story, planted: Sequence[Planted]) -> Iterator[Pair]:
    chapters = [part.key for part in story.parts if not part.canon]
    quotes: dict[str, Quotes] = {}

    def sentences(chapter: int, quote: str) -> tuple[str, range]:
        page = story.leaf(key := chapters[chapter - 1]).page
        if key not in quotes:
            quotes[key] = Quotes(page.text)
        start, end = quotes[key].find(quote) or (0, 0)
        held = [each for each in page.sentences if each.end > start and each.start < end]
        return key, range(held[0].start, held[-1].end) if held else range(0)

    def within(placed: Placed, spans: Iterable[tuple[str, range]]) -> bool:
        return any(placed.part.key == key and placed.detail.start in span for key, span in spans)

    errors = {
        sentences(case.chapter, case.insert): [sentences(each.chapter, each.quote) for each in case.evidence]
        for case in planted
        if case.kind == "error"
    }
    for comparison in (AMOUNTS, CHANGES, RETELLINGS):
        sameness = Sameness(story, comparison.kinds)
        for later in sameness.checked:
            evidence = next((spans for at, spans in errors.items() if within(later, [at])), None)
            for earlier in sameness.candidates(later):
                if not comparable(later, earlier) or comparison.agree(sameness, later, earlier):
                    continue
                # The labels don't list every sentence that an error contradicts.
                known = evidence is None or within(earlier, evidence)
                if known and is_asserted(story, later) and is_evidence(story, earlier, later):
                    yield Pair(signs(sameness, later, earlier), evidence is not None)


def fitted(pairs: Sequence[Pair]) -> dict[str, float]:
    """A logistic regression, with a penalty on the squares of the standardised weights."""
    names = sorted({name for pair in pairs for name in pair.signs}.union(_FAMILIES))
    table = np.array([[pair.signs.get(name, 0) for name in names] for pair in pairs], float)
    same = np.array([pair.same for pair in pairs], float)
    counts, penalty = 1 + (_SLIP - 1) * same, _PENALTY * np.maximum(table.var(axis=0), _LEAST_VARIANCE)

    def loss(every: Any) -> tuple[float, Any]:
        weights = every[1:]
        scores = table @ weights + every[0]
        misses = counts * (expit(scores) - same)
        total = counts @ (np.logaddexp(0, scores) - same * scores) + penalty @ weights**2 / 2
        return total, np.concatenate([[misses.sum()], misses @ table + penalty * weights])

    intercept, *best = minimize(loss, np.zeros(len(names) + 1), jac=True, method="L-BFGS-B").x
    return {
        name: round(float(weight + intercept * (name in _FAMILIES)), 2)
        for name, weight in zip(names, best, strict=True)
    }


def source(weights: dict[str, float]) -> str:
    rows = "".join(f'    "{sign}": {weight},\n' for sign, weight in weights.items())
    return f"{_HEAD}\n\nWEIGHTS = {{\n{rows}}}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--books", type=Path, required=True, metavar="DIR")
    given = parser.parse_args()
    pairs: list[Pair] = []
    with opened_shelf(given.books, None, Progress()) as shelf:
        for labelled in load_all(given.folders):
            desk, cases = desk_of(shelf.book(labelled.name, labelled.with_planted())), labelled.planted
            pairs += desk.view(lambda view, cases=cases: list(pairs_in(Scope.of_book(view).story, cases)))  # type: ignore[misc]
    if not any(pair.same for pair in pairs):
        parser.error("no planted error in these folders changes a detail, so there is nothing to fit")
    print(source(fitted(pairs)))


if __name__ == "__main__":
    main()
