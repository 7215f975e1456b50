"""Whether a chapter costs more as the book grows: one long `write --yes` against a scripted model."""

import os
import statistics
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

import typer

from novelmem import Book, InputError, Progress
from novelmem.folder.founding import load_manuscript
from novelmem.records import Record
from novelmem_eval.understudy import Understudy, serving
from novelmem_pipelines.cli.terminal import AsJson, Terminal, show, table

_MEASURES = ("prompt_tokens", "seconds", "cpu_seconds")
_OVERRIDES = ("NOVELMEM_MODEL", "OPENAI_BASE_URL", "OPENAI_API_KEY")
_AROUND = 5  # chapters


class Lap(Record):
    """One chapter. The times are the product's own, without the model's."""

    chapter: int
    calls: int
    prompt_tokens: int
    seconds: float
    cpu_seconds: float


class Marathon(Record):
    laps: list[Lap]
    early: int  # the chapter at a tenth of the run
    growth: dict[str, float]  # the last chapter over the early one
    steady_growth: dict[str, float]  # the same for the medians of the five chapters up to each
    checkpoint_bytes: int  # at their largest


@dataclass
class _Watch(Progress):
    """A chapter ends when the model's reading of it has been taken in, which is when the next one starts."""

    book: Path
    shown: Progress
    chapters: int
    laps: list[Lap] = field(default_factory=list)
    largest: int = 0
    _calls: list[tuple[str, int, float]] = field(default_factory=list)
    _began: tuple[float, float] = (0, 0)

    def start(self) -> None:
        self._calls, self._began = [], (time.perf_counter(), time.process_time())

    def heard(self, task: str, tokens: int, seconds: float) -> None:
        if task != "read" and self._calls and self._calls[-1][0] == "read":
            self.lap()
        self._calls.append((task, tokens, seconds))
        files = (self.book / "records").glob("checkpoints.sqlite*")
        self.largest = max(self.largest, sum(path.stat().st_size for path in files))

    def lap(self) -> None:
        answering = sum(seconds for *_, seconds in self._calls)
        lap = Lap(
            chapter=len(self.laps) + 1,
            calls=len(self._calls),
            prompt_tokens=sum(tokens for _, tokens, _ in self._calls),
            seconds=round(time.perf_counter() - self._began[0] - answering, 3),
            cpu_seconds=round(time.process_time() - self._began[1] - answering, 3),
        )
        self.laps.append(lap)
        self.shown.advance("Writing", len(self.laps), self.chapters)
        self.start()

    def notice(self, message: str) -> None:
        pass


def run_marathon(source: Path, chapters: int, words: int, progress: Progress) -> Marathon:
    from novelmem_pipelines import write

    manuscript, language = load_manuscript(source, None, None)
    if language != "en" or chapters < 2:
        raise InputError("The scripted model needs an English novel, and a run needs two --chapters or more.")
    if named := [name for name in _OVERRIDES if os.environ.get(name)]:
        raise InputError(
            f"{named[0]} would replace the scripted model with a real one. Unset it for this run."
        )
    model = Understudy([section.body for section in manuscript.sections], words)
    with tempfile.TemporaryDirectory() as home:
        watch = _Watch(Path(home, "book"), progress, chapters)
        book = Book.create(watch.book, "Families live through a war.", progress=watch)
        with serving(model, watch.heard) as url:
            named_model = f'[model]\nname = "understudy"\nbase_url = "{url}"\n'
            (book.path / "novelmem.toml").write_text(f'language = "en"\n{named_model}', encoding="utf-8")
            watch.start()
            write(book, chapters=chapters, words=words, accept=True)
            watch.lap()
    early = max(1, chapters // 10)

    def growth(span: int) -> dict[str, float]:
        def median(name: str, end: int) -> float:
            return float(
                statistics.median(getattr(lap, name) for lap in watch.laps[max(0, end - span) : end])
            )

        return {name: round(median(name, chapters) / median(name, early), 2) for name in _MEASURES}

    return Marathon(
        laps=watch.laps,
        early=early,
        growth=growth(1),
        steady_growth=growth(_AROUND),
        checkpoint_bytes=watch.largest,
    )


def marathon(
    source: Annotated[Path, typer.Argument(help="An English novel, which the scripted model writes out.")],
    chapters: Annotated[int, typer.Option(help="How many to write.")] = 100,
    words: Annotated[int, typer.Option(help="The length of each.")] = 1500,
    json: AsJson = False,
) -> None:
    """Write a long book against a scripted model, and compare a late chapter's cost with an early one's."""
    show(run_marathon(source, chapters, words, Terminal()), json, _lines)


def _lines(done: Marathon) -> Iterator[str]:
    laps = done.laps[done.early - 1 :: done.early]
    yield from table(
        [
            ("chapter", "calls", "prompt tokens", "seconds", "CPU seconds"),
            *((lap.chapter, lap.calls, lap.prompt_tokens, lap.seconds, lap.cpu_seconds) for lap in laps),
            (f"{len(done.laps)} / {done.early}", "", *done.growth.values()),
            (f"the same, medians of {_AROUND}", "", *done.steady_growth.values()),
        ]
    )
    yield f"The checkpoints took {done.checkpoint_bytes / 1e6:.2f} MB at most."
