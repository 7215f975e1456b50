"""The book as many request threads share it."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar, get_args

from fastapi import Depends, Request

from novelmem.author.model_naming import HeldKey
from novelmem.book import Book, desk_of
from novelmem.folder.layout import Folder
from novelmem.progress import Progress
from novelmem.records import Address
from novelmem.stores.view import View
from novelmem_pipelines.web.events import Events
from novelmem_pipelines.web.refusals import NotNow
from novelmem_pipelines.web.runs import Run, Runs

T = TypeVar("T")

# A `Book` is for one thread at a time. Each lane has its own, as separate commands would, so that a long
# check, a model's answer or a run keeps no reader waiting.
Lane = Literal["reading", "pondering", "checking", "drafts", "asking", "running"]

_KEPT = 64  # answers


class _Aside(Progress):
    """Work that no run asked for, such as taking in an outside edit."""

    def __init__(self, events: Events) -> None:
        self._events = events

    def notice(self, message: str) -> None:
        self._events.send("notice", {"run": None, "message": message})

    def advance(self, task: str, done: int, total: int) -> None:
        self._events.send("progress", {"run": None, "task": task, "done": done, "total": total})


class Workspace:
    def __init__(self, path: Path) -> None:
        self.folder, self.events = Folder(path), Events()
        self.runs = Runs(self.events)
        self.held_key: HeldKey | None = None
        self._locks = {lane: threading.Lock() for lane in get_args(Lane)}
        self._books: dict[Lane, Book] = {}
        self._answers = {lane: OrderedDict[Hashable, Any]() for lane in get_args(Lane)}

    @property
    def has_book(self) -> bool:
        return self.folder.settings.is_file() and self.runs.busy_with not in ("import", "create")

    def require_book(self) -> None:
        if not self.has_book:
            raise NotNow(
                f"{self.folder.root} holds no book yet. Import a manuscript, or begin from a premise."
            )

    @contextmanager
    def book(self, lane: Lane = "reading") -> Iterator[Book]:
        self.require_book()
        with self._locks[lane]:
            if lane not in self._books:
                progress = self.runs if lane == "running" else _Aside(self.events)
                self._books[lane] = Book(self.folder.root, progress=progress)
            desk_of(self._books[lane]).held_key = self.held_key
            yield self._books[lane]

    def view(self, reader: Callable[[View], T], as_of: Address | None = None) -> T:
        with self.book() as book:
            return desk_of(book).view(reader, as_of)

    def kept(
        self, key: Hashable, reader: Callable[[View], T], as_of: Address | None = None, lane: Lane = "reading"
    ) -> T:
        """An answer is made from one snapshot, and used again until the index has a new generation."""
        answers = self._answers[lane]

        def looked_up(view: View) -> T:
            whole = key, view.snapshot.generation.name, view.point
            answer: T = answers.pop(whole) if whole in answers else reader(view)
            answers[whole] = answer
            while len(answers) > _KEPT:
                answers.popitem(last=False)
            return answer

        with self.book(lane) as book:
            return desk_of(book).view(looked_up, as_of)

    def run(self, job: str, work: Callable[[Book], Any]) -> Run:
        def with_book() -> Any:
            with self.book("running") as book:
                return work(book)

        self.require_book()
        return self.runs.start(job, with_book)


async def _workspace(request: Request) -> Workspace:
    return request.app.state.workspace  # type: ignore[no-any-return]


Space = Annotated[Workspace, Depends(_workspace)]
