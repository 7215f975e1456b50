"""records/checkpoints.sqlite: a LangGraph thread for each unfinished chapter, and where each stopped run would end."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from filelock import FileLock, Timeout
from langgraph.checkpoint.sqlite import SqliteSaver

from novelmem.errors import InputError, StorageError
from novelmem.folder.layout import Folder
from novelmem_agents.plans import Commission
from novelmem_pipelines.chapter.state import State

_MOST_STEPS = 5000  # far beyond what the bounded loops can take


def thread_of(asked: Commission) -> str:
    return f"chapter-{asked.address}"


def config_of(thread: str) -> Any:
    return {"configurable": {"thread_id": thread}, "recursion_limit": _MOST_STEPS}


class Checkpoints:
    def __init__(self, connection: sqlite3.Connection) -> None:
        connection.execute("PRAGMA auto_vacuum = FULL")
        self.saver = SqliteSaver(connection)
        with self.saver.cursor() as cursor:
            cursor.execute(
                "CREATE TABLE IF NOT EXISTS runs (request TEXT PRIMARY KEY, first INTEGER, last INTEGER)"
            )

    def state(self, thread: str) -> State:
        saved = self.saver.get(config_of(thread))
        values = saved["channel_values"] if saved else {}
        return {key: value for key, value in values.items() if key in State.__annotations__}  # type: ignore[return-value]

    def states(self) -> dict[str, State]:
        with self.saver.cursor(transaction=False) as cursor:
            threads = [thread for (thread,) in cursor.execute("SELECT DISTINCT thread_id FROM checkpoints")]
        return {thread: self.state(thread) for thread in threads}

    def drop(self, thread: str) -> None:
        self.saver.delete_thread(thread)

    def prune(self, thread: str) -> None:
        """Only the last checkpoint is ever resumed, and each of the others holds the scenes again."""
        last = "(SELECT max(checkpoint_id) FROM checkpoints WHERE thread_id = :thread)"
        with self.saver.cursor() as cursor:
            for table in ("writes", "checkpoints"):
                cursor.execute(
                    f"DELETE FROM {table} WHERE thread_id = :thread AND checkpoint_id < {last}",
                    {"thread": thread},
                )

    def span(self, request: str) -> tuple[int, int] | None:
        with self.saver.cursor(transaction=False) as cursor:
            found = cursor.execute("SELECT first, last FROM runs WHERE request = ?", [request]).fetchone()
        return (found[0], found[1]) if found else None

    def set_span(self, request: str, span: tuple[int, int] | None) -> None:
        with self.saver.cursor() as cursor:
            cursor.execute("DELETE FROM runs WHERE request = ?", [request])
            cursor.executemany("INSERT INTO runs VALUES (?, ?, ?)", [(request, *span)] if span else [])


@contextmanager
def opened_checkpoints(folder: Folder) -> Iterator[Checkpoints]:
    folder.records.mkdir(exist_ok=True)
    try:
        with closing(sqlite3.connect(folder.checkpoints, check_same_thread=False)) as connection:
            yield Checkpoints(connection)
    except sqlite3.DatabaseError as error:
        raise StorageError(
            f"{folder.checkpoints} can't be used ({error}). Check the disk, or delete that file: "
            "it holds only an unfinished chapter."
        ) from None


@contextmanager
def sole_writer(folder: Folder) -> Iterator[None]:
    folder.derived.mkdir(exist_ok=True)
    lock = FileLock(folder.derived / "writing", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise InputError("Another `write` is running on this book. Let it finish, or stop it.") from None
    try:
        yield
    finally:
        lock.release()
