"""The record of a run: its settings, how each case came out, and the figures drawn from those."""

import platform
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, ValidationError

from novelmem import InputError
from novelmem.folder.files import read_text
from novelmem.records import Record

Measure = Literal["search", "contexts", "checks", "writing"]
Share = tuple[float, float]  # so much, out of so much

PRODUCT = "novelmem"
RUN_FILE, PAGE_FILE = "run.json", "report.html"
LOWER_IS_BETTER = ("leaks", "decoys flagged", "false alarms", "false quotes", "conflicts", "repetition")
NEITHER_IS_BETTER = ("size", "length", "tokens", "money")


class Miss(Record):
    kind: str
    about: str
    wanted: list[str] = Field(default_factory=list)
    given: str = ""


class Outcome(Record):
    """One question, brief, planted sentence or chapter. These are what the bootstrap draws."""

    system: str
    book: str
    measure: Measure
    case: str
    scores: dict[str, Share]
    misses: list[Miss] = Field(default_factory=list)
    text: str = ""  # a chapter that was written


class Interval(Record):
    value: float
    low: float
    high: float


class Figure(Interval):
    system: str
    book: str | None  # None for the mean of the books
    measure: Measure
    metric: str
    cases: int
    change: Interval | None = None  # from novelmem's, over the same cases


class Run(Record):
    format: Literal[1] = 1
    made: str
    versions: dict[str, str]
    seed: int
    settings: dict[str, Any]
    books: dict[str, str]  # a digest of each one's chapters and cases
    notes: list[str]
    stopped: str | None = None  # why the run is incomplete
    figures: list[Figure]
    outcomes: list[Outcome]


def recorded(
    outcomes: Sequence[Outcome],
    seed: int,
    settings: Mapping[str, Any],
    books: Mapping[str, str],
    notes: Sequence[str],
) -> Run:
    from novelmem_eval.intervals import figures_of

    versions = {name: version(name) for name in ("novelmem", "numpy", "onnxruntime", "sentence-transformers")}
    return Run(
        made=datetime.now(UTC).isoformat(timespec="seconds"),
        versions=versions | {"python": platform.python_version(), "platform": platform.platform()},
        seed=seed,
        settings=dict(settings),
        books=dict(books),
        notes=list(notes),
        figures=figures_of(outcomes, seed),
        outcomes=list(outcomes),
    )


def load_run(given: Path) -> Run:
    path = given / RUN_FILE if given.is_dir() else given
    if not path.is_file():
        raise InputError(f"There is no file {path}. Name a run that `novelmem eval --out DIR` saved.")
    try:
        return Run.model_validate_json(read_text(path))
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(
            f"{path} isn't a run of `novelmem eval` ({': '.join([*map(str, first['loc']), first['msg']])}). "
            "Save one with --out DIR or --json."
        ) from None


def direction(metric: str) -> int:
    """1 if more is better, -1 if less is, and 0 for what is only described."""
    return -1 if metric.startswith(LOWER_IS_BETTER) else 0 if metric.startswith(NEITHER_IS_BETTER) else 1
