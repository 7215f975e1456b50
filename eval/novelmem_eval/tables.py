"""A run or a comparison as tables, for the terminal and the page alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from novelmem_eval.comparing import Comparison
from novelmem_eval.runs import PRODUCT, Figure, Interval, Run
from novelmem_pipelines.cli.terminal import table


@dataclass(frozen=True)
class Table:
    title: str
    rows: list[list[str]]  # the first is the header
    plotted: Sequence[Figure] = ()
    changes: bool = False  # it shows how far each figure is from novelmem's


def number(value: float, sign: str = "", places: int = 2) -> str:
    places = 0 if abs(value) >= 100 else places
    return f"{round(value, places) + 0.0:{sign},.{places}f}"


def _ranged(found: Interval | None, sign: str = "") -> str:
    if found is None:
        return "-"
    places = 4 if isinstance(found, Figure) and found.metric.startswith("money") else 2
    value, low, high = (number(each, sign, places) for each in (found.value, found.low, found.high))
    # Cases that all came out alike tell the bootstrap nothing.
    return value if found.low == found.high else f"{value} [{low}, {high}]"


def _is_ablation(system: str) -> bool:
    return system.endswith((" on", " off"))


def _grid(corner: str, cells: dict[tuple[str, str], str]) -> list[list[str]]:
    rows, columns = (dict.fromkeys(key[side] for key in cells) for side in (0, 1))
    return [[corner, *columns], *([row, *(cells.get((row, c), "-") for c in columns)] for row in rows)]


def tables_of(run: Run) -> Iterator[Table]:
    means = [each for each in run.figures if each.book is None]
    whole = [each for each in means if ": " not in each.metric]
    for measure in ("search", "contexts", "checks", "writing"):
        if own := [each for each in whole if each.measure == measure and not _is_ablation(each.system)]:
            cells = {(each.system, each.metric): _ranged(each) for each in own}
            yield Table(measure.capitalize(), _grid("", cells), own if measure != "checks" else ())
    for title, metrics in (("Errors", ("recall", "precision")), ("Decoys", ("decoys flagged",))):
        own = [each for name in metrics for each in means if each.metric.startswith(f"{name}: ")]
        cells = {}
        for each in own:
            name, category = each.metric.split(": ", 1)
            cells |= {} if name == "precision" else {(category, "planted"): str(each.cases)}
            cells[category, name] = _ranged(each)
        if cells:
            header, *rows = _grid("", cells)
            yield Table(f"{title} by category", [header, *sorted(rows)], own if title == "Errors" else ())
    leading = [each for each in run.figures if _is_leading(each)]
    if switched := [each for each in leading if each.book is None and _is_ablation(each.system)]:
        cells = {}
        for each in switched:
            cells[each.system, each.metric] = number(each.value)
            cells[each.system, f"change in {each.measure}"] = _ranged(each.change, "+")
        yield Table(
            f"Ablations, against {PRODUCT} on the same cases", _grid("", cells), switched, changes=True
        )
    if len(run.books) > 1:
        own = [each for each in leading if each.book and not _is_ablation(each.system)]
        own.sort(key=lambda each: each.measure, reverse=True)
        cells = {(f"{each.metric}, {each.system}", each.book or ""): number(each.value) for each in own}
        yield Table("By book", _grid("", cells))


def _is_leading(figure: Figure) -> bool:
    if figure.measure == "checks":
        return ": " not in figure.metric
    return figure.metric.startswith(("recall in", "needed facts", "conflicts"))


def run_lines(run: Run) -> Iterator[str]:
    yield f"{', '.join(run.books)}: the mean of the books, with 95% bootstrap intervals (seed {run.seed})."
    for each in tables_of(run):
        yield from ("", each.title, *table(each.rows))
    yield from ("", *run.notes)


def comparison_lines(comparison: Comparison) -> Iterator[str]:
    """A category is shown only if it moved."""
    yield f"{', '.join(comparison.books)}: the change over the same cases, with its 95% interval."
    rows = [
        (
            each.system,
            each.metric,
            number(each.before),
            number(each.after),
            _ranged(each.change, "+"),
            each.verdict,
        )
        for each in comparison.differences
        if each.change.value or ": " not in each.metric
    ]
    yield from ("", *table([("", "", "before", "after", "change", ""), *rows]), "", *comparison.notes)
