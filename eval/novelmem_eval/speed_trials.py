"""The timed steps of `eval speed`. Each function here is run in a process of its own."""

import json
import shutil
import statistics
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from novelmem.progress import Progress
from novelmem.records import Record
from novelmem_eval.serial import HEADINGS, manuscript

_BUDGET = 4000
_EDITED = 10  # the chapter


@dataclass(frozen=True)
class Workload:
    language: str
    embedder: str
    chapters: list[str]
    coming: list[str]  # chapters to add, one at a time
    additions: list[str]  # paragraphs to add to an early chapter, one at a time
    questions: list[str]
    briefs: list[str]
    reranker: str | None


class Timing(Record):
    """In seconds."""

    median: float
    worst: float
    runs: int


class Trial(Record):
    steps: dict[str, Timing]
    peak_megabytes: int | None  # None where the system doesn't say


class Contender(Protocol):
    def search(self, query: str) -> object: ...
    def context(self, brief: str) -> object: ...
    def write(self, number: int, text: str) -> None: ...


class _Silence(Progress):
    def notice(self, message: str) -> None:
        """The sample's questions name people whom the serial has renamed, and a search says so each time."""


class Memory:
    def __init__(self, folder: Path, work: Workload) -> None:
        from novelmem import Book

        self.book, self._heading = Book(folder, progress=_Silence()), HEADINGS[work.language]
        self._paths = {chapter.number: chapter.path for chapter in self.book.chapters()}

    def search(self, query: str) -> object:
        return self.book.search(query)

    def context(self, brief: str) -> object:
        return self.book.context(brief=brief, budget=_BUDGET)

    def write(self, number: int, text: str) -> None:
        path = self.book.path / self._paths.get(number, f"chapters/{number:04}.md")
        path.write_text(f"# {self._heading.format(number)}\n\n{text}\n", encoding="utf-8")
        self.book.sync()


class Plain:
    def __init__(self, folder: Path, work: Workload) -> None:
        from novelmem_eval.plain import PlainRag

        self.rag = PlainRag(folder, work.embedder)

    def search(self, query: str) -> object:
        return self.rag.search(query)

    def context(self, brief: str) -> object:
        return self.rag.context(brief, _BUDGET)

    def write(self, number: int, text: str) -> None:
        self.rag.put({number: text})


class Stopwatch:
    def __init__(self) -> None:
        self._seconds: dict[str, list[float]] = {}

    def time(self, step: str, action: Callable[..., Any], *arguments: Any) -> Any:
        began = time.perf_counter()
        result = action(*arguments)
        self._seconds.setdefault(step, []).append(time.perf_counter() - began)
        return result

    def each(self, step: str, action: Callable[[str], object], texts: Iterable[str]) -> None:
        for text in texts:
            self.time(step, action, text)

    def trial(self) -> Trial:
        steps = {
            step: Timing(median=round(statistics.median(each), 4), worst=round(max(each), 4), runs=len(each))
            for step, each in self._seconds.items()
        }
        return Trial(steps=steps, peak_megabytes=_peak_megabytes())


def imported(plain: bool, folder: Path, work: Workload) -> Trial:
    def build() -> None:
        if plain:
            Plain(folder, work).rag.put(dict(enumerate(work.chapters, 1)))
            return
        from novelmem import Book
        from novelmem_pipelines.cli.terminal import Terminal

        Book.import_manuscript(source, folder, progress=Terminal())

    source, watch = folder.with_suffix(".txt"), Stopwatch()
    source.write_text(manuscript(work.language, work.chapters), encoding="utf-8")
    watch.time("import", build)
    return watch.trial()


def copied(folder: Path, copy: Path) -> None:
    """Finishes an import that was stopped. The copy is synced too, since its files have new stamps."""
    from novelmem import Book
    from novelmem_pipelines.cli.terminal import Terminal

    Book(folder, progress=Terminal()).sync()
    Book(shutil.copytree(folder, copy)).sync()


def used(plain: bool, folder: Path, work: Workload) -> Trial:
    """No question or brief is asked twice between two changes, so none finds its answer cached."""

    def started() -> Contender:
        opened = Plain(folder, work) if plain else Memory(folder, work)
        opened.search(work.questions[0])
        return opened

    watch = Stopwatch()
    contender = watch.time("first search", started)
    watch.each("search", contender.search, work.questions[1:])
    watch.time("first context", contender.context, work.briefs[0])
    watch.each("context", contender.context, work.briefs[1:])
    for at, text in enumerate(work.coming):
        step = "new chapter" if at else "first new chapter"
        watch.time(step, contender.write, len(work.chapters) + 1 + at, text)
        watch.time("search after a change", contender.search, work.questions[at % len(work.questions)])
        watch.time("context after a change", contender.context, work.briefs[at % len(work.briefs)])
    number = min(_EDITED, len(work.chapters))
    for count in range(len(work.additions)):
        text = "\n\n".join([work.chapters[number - 1], *work.additions[: count + 1]])
        watch.time("edit", contender.write, number, text)
    if isinstance(contender, Memory):
        _own_steps(watch, contender, work)
    return watch.trial()


def _own_steps(watch: Stopwatch, memory: Memory, work: Workload) -> None:
    from novelmem_pipelines import check

    for step in ("first check", "check again"):
        watch.time(step, partial(check, memory.book, model=False))
    for _ in work.briefs:
        watch.time("opening Chroma", _open_chroma, memory.book.path / ".novelmem" / "chroma")
    if work.reranker:
        settings = memory.book.path / "novelmem.toml"
        reranking = f'[search]\non = ["rerank"]\nreranker = {json.dumps(work.reranker)}'
        text = settings.read_text(encoding="utf-8")
        settings.write_text(text.replace("[search]", reranking, 1), encoding="utf-8")
        memory.search(work.questions[0])
        watch.each("search with reranking", memory.search, work.questions[1:])


def _open_chroma(folder: Path) -> None:
    """It loads its graph at the first query."""
    import chromadb
    from chromadb.config import Settings

    client: Any = chromadb.PersistentClient(folder, Settings(anonymized_telemetry=False))
    passages = client.get_collection("passages", embedding_function=None)
    passages.query([[1.0] * passages.get_model().dimension], n_results=1, include=[])
    client.close()


def _peak_megabytes() -> int | None:
    if sys.platform == "win32":
        return None
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return round(peak * (1 if sys.platform == "darwin" else 1024) / 1e6)
