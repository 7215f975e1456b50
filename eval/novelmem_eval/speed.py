"""`novelmem eval speed`: time, memory and disk at two sizes of book, beside plain RAG."""

import json
import multiprocessing
import os
import platform
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from novelmem.errors import InputError, NovelmemError
from novelmem.records import Record
from novelmem_eval.serial import SAMPLES, Serial
from novelmem_eval.speed_trials import Timing, Trial, Workload, copied, imported, used
from novelmem_pipelines.cli.terminal import AsJson, show, table, warn
from novelmem_pipelines.samples import sample_folder

T = TypeVar("T")

_BIG = 2000  # chapters


class Run(Record):
    system: str
    chapters: int
    characters: int
    steps: dict[str, Timing]  # with no import where the book was made earlier
    import_megabytes: int | None  # peak memory
    use_megabytes: int | None
    disk_megabytes: float


class Speed(Record):
    language: str
    machine: str
    runs: list[Run]


def speed(
    chapters: Annotated[
        int, typer.Option(min=1, max=200, help="Of the small book. The large has ten times.")
    ] = 10,
    language: Annotated[str, typer.Option(help="en or zh.")] = "en",
    baseline: Annotated[bool, typer.Option(help="Time plain RAG too.")] = True,
    changes: Annotated[
        int, typer.Option(min=1, max=100, help="How many new chapters and edits to time.")
    ] = 5,
    reranker: Annotated[str | None, typer.Option(help="Also time searches with it.", metavar="MODEL")] = None,
    big: Annotated[
        Path | None,
        typer.Option(
            help="Time only a Chinese serial of 2,000 chapters, built once and kept here.", metavar="DIR"
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Time import, search, context, a new chapter, an edit and check, with memory and disk."""
    if language not in SAMPLES:
        raise InputError(f"The language is {' or '.join(SAMPLES)}, not “{language}”.")
    if big and big.exists() and not (big / "serial.txt").is_file() and (big.is_file() or any(big.iterdir())):
        raise InputError(f"{big} is in use for something else. Give --big a new or an empty folder.")
    language, sizes = ("zh", [_BIG]) if big else (language, [chapters, 10 * chapters])
    runs = []
    with tempfile.TemporaryDirectory() as scratch:
        warn("Making the books…")
        whole = _apart(_workload, Path(scratch), language, sizes[-1], changes, reranker)
        for size in sizes:
            told = [*whole.chapters, *whole.coming]
            work = replace(whole, chapters=told[:size], coming=told[size : size + changes + 1])
            for plain in (False, True) if baseline and not big else (False,):
                runs.append(_run(plain, work, Path(scratch, f"{size}-{plain}"), big))
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    show(Speed(language=language, machine=machine, runs=runs), as_json, _lines)


def _apart(action: Callable[..., T], *arguments: Any) -> T:
    """In a new process, which has loaded nothing, and whose peak memory is its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        try:
            return pool.submit(action, *arguments).result()
        except BrokenProcessPool:
            raise NovelmemError("A timed process was killed, perhaps for want of memory.") from None


def _workload(home: Path, language: str, size: int, changes: int, reranker: str | None) -> Workload:
    """Importing the sample also does the work that is needed once on a machine, which isn't timed."""
    from novelmem import Book

    def cases(name: str, field: str) -> list[str]:
        return [json.loads(line)[field] for line in (source / name).read_text(encoding="utf-8").splitlines()]

    source = sample_folder(SAMPLES[language])
    sample = Book.import_manuscript(source, home / "sample")
    told = Serial(sample).chapters()
    chapters, coming = list(islice(told, size)), list(islice(told, changes + 1))
    additions = [max(text.split("\n\n"), key=len) for text in islice(told, changes)]
    questions, briefs = cases("questions.jsonl", "question"), cases("briefs.jsonl", "brief")
    return Workload(
        language, sample.status().embedder, chapters, coming, additions, questions, briefs, reranker
    )


def _run(plain: bool, work: Workload, folder: Path, kept: Path | None) -> Run:
    system, home = "plain RAG" if plain else "novelmem", kept / "serial" if kept else folder
    warn(f"Timing {system} on {len(work.chapters):,} chapters…")
    building = Trial(steps={}, peak_megabytes=None)
    if not (home / "novelmem.toml").exists():
        home.parent.mkdir(parents=True, exist_ok=True)
        building = _apart(imported, plain, home, work)
    if kept:
        _apart(copied, home, folder)
    disk = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    using = _apart(used, plain, folder, work)
    return Run(
        system=system,
        chapters=len(work.chapters),
        characters=sum(map(len, work.chapters)),
        steps=building.steps | using.steps,
        import_megabytes=building.peak_megabytes,
        use_megabytes=using.peak_megabytes,
        disk_megabytes=round(disk / 1e6, 1),
    )


def _lines(measured: Speed) -> Iterator[str]:
    def seconds(timing: Timing | None) -> str:
        if timing is None:
            return "-"
        return f"{timing.median:.3f}" + (f" ({timing.worst:.3f})" if timing.runs > 1 else "")

    runs = measured.runs
    steps = dict.fromkeys(step for run in runs for step in run.steps)
    yield from table(
        [
            ["", *(run.system for run in runs)],
            ["chapters", *(f"{run.chapters:,}" for run in runs)],
            ["characters", *(f"{run.characters:,}" for run in runs)],
            *([step, *(seconds(run.steps.get(step)) for run in runs)] for step in steps),
            ["memory to import, MB", *(run.import_megabytes or "-" for run in runs)],
            ["memory in use, MB", *(run.use_megabytes or "-" for run in runs)],
            ["disk, MB", *(run.disk_megabytes for run in runs)],
        ]
    )
    yield f"\nSeconds: the median, and the worst in brackets. {measured.machine}."
    yield "A search opens Chroma, so its time includes that of the opening."
