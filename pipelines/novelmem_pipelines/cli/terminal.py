"""Options that all commands share, and how results and progress reach the terminal."""

import json
import re
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer
from rich.cells import cell_len

from novelmem.progress import Progress
from novelmem.records import Source, as_json

if TYPE_CHECKING:
    from novelmem.book import Book

T = TypeVar("T")

Where = Annotated[Path, typer.Option("--book", help="The book's folder.", metavar="DIR")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON value.")]
AsOf = Annotated[
    str | None, typer.Option("--as-of", help="Show nothing after this chapter.", metavar="CHAPTER")
]
MaxTokens = Annotated[int | None, typer.Option(help="Stop before the run costs more tokens than this.")]
MaxMoney = Annotated[float | None, typer.Option(help="The same, in money, at the prices in novelmem.toml.")]
HERE = Path()

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_QUIET_SECONDS = 5


def _harmless(text: str) -> str:
    """A manuscript's control characters must not drive the terminal."""
    return _CONTROL.sub("\ufffd", text)


def warn(text: str, end: str = "\n") -> None:
    print(_harmless(text), end=end, file=sys.stderr, flush=True)


class Terminal(Progress):
    """Progress on standard error: one line that is redrawn, or a line now and then when it is no terminal."""

    def __init__(self) -> None:
        self._drawn = False
        self._told: dict[str, float] = {}  # when each unfinished task began, or was last shown

    def _clear(self) -> None:
        if self._drawn:
            sys.stderr.write("\r\x1b[K")
        self._drawn = False

    def notice(self, message: str) -> None:
        self._clear()
        warn(message)

    def advance(self, task: str, done: int, total: int) -> None:
        line = f"{task}: {done} of {total}" if total > 1 else f"{task}…"
        self._clear()
        if done < total and sys.stderr.isatty():
            warn(line, end="")
            self._drawn = True
        elif done >= total:
            self._told.pop(task, None)
        elif not done or time.monotonic() - self._told.setdefault(task, time.monotonic()) > _QUIET_SECONDS:
            warn(line)
            self._told[task] = time.monotonic()

    def prose(self, text: str) -> None:
        if sys.stderr.isatty():
            self._clear()
            warn(text, end="")


def opened(path: Path) -> "Book":
    from novelmem.book import Book

    return Book(path, progress=Terminal())


def can_ask() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def confirmer(yes: bool) -> Callable[[object], bool]:
    """Asks whether to go on, once a cost has been shown."""

    def confirm(_: object) -> bool:
        try:
            return yes or not can_ask() or typer.confirm("Go on?", default=True, err=True)
        except typer.Abort:  # it would exit with 1, which means that `check` has findings
            return False

    return confirm


def show(result: T, json_wanted: bool, lines: Callable[[T], Iterable[str]], empty: str = "") -> None:
    if json_wanted:
        print(json.dumps(as_json(result), ensure_ascii=False, indent=1))
    elif text := "\n".join(lines(result)).strip("\n") or empty:
        print(_harmless(text))


def table(rows: Iterable[Sequence[object]]) -> list[str]:
    """Columns that line up, wide Chinese characters included."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [min(44, max(map(cell_len, column))) for column in zip(*cells, strict=True)]
    padded = (
        [cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        for row in cells
    )
    return ["  ".join(row).rstrip() for row in padded]


def place(source: Source) -> str:
    return f"{source.path}:{source.line}"


def indented(text: str, depth: int = 1) -> str:
    return "\n".join("    " * depth + line for line in text.split("\n"))
