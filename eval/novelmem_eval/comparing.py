"""Sets two runs side by side, case by case."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from novelmem import InputError
from novelmem.records import Record
from novelmem_eval.intervals import change, interval, shared, tallied
from novelmem_eval.runs import Interval, Measure, Run, direction


class Difference(Record):
    system: str
    measure: Measure
    metric: str
    before: float
    after: float
    change: Interval
    verdict: str  # "better" or "worse" where the interval leaves out zero


class Comparison(Record):
    books: list[str]
    notes: list[str]  # how the two runs were made differently
    differences: list[Difference]


def compare(before: Run, after: Run, seed: int) -> Comparison:
    books = [name for name, digest in after.books.items() if before.books.get(name) == digest]
    notes = [
        f"{name} is left out, since the runs don't both have it with the same text and cases."
        for name in sorted({*before.books, *after.books} - set(books))
    ]
    notes += _changed(before.settings | before.versions, after.settings | after.versions)
    old, new = (tallied(each for each in run.outcomes if each.book in books) for run in (before, after))
    differences = []
    for key in (key for key in new if key in old):
        ends = interval(shared(old[key], new[key]), seed), interval(shared(new[key], old[key]), seed)
        if ends[0] and ends[1] and (moved := change(old[key], new[key], seed)):
            system, measure, metric = key
            gain = direction(metric) * ((moved.low > 0) - (moved.high < 0))
            difference = Difference(
                system=system,
                measure=measure,
                metric=metric,
                before=ends[0].value,
                after=ends[1].value,
                change=moved,
                verdict={1: "better", -1: "worse", 0: ""}[gain],
            )
            differences.append(difference)
    if not differences:
        raise InputError("The two runs have no case in common. Run both on the same folders and measures.")
    return Comparison(books=books, notes=notes, differences=differences)


def _changed(before: Mapping[str, Any], after: Mapping[str, Any], within: str = "") -> Iterator[str]:
    for name in sorted({*before, *after}):
        old, new = before.get(name), after.get(name)
        if isinstance(old, dict) and isinstance(new, dict):
            yield from _changed(old, new, f"{within}{name}.")
        elif old != new:
            old, new = (json.dumps(each, ensure_ascii=False) for each in (old, new))
            yield f"{within}{name} was {old}, and is {new}."
