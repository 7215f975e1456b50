"""Notices what an editor or a command has changed, and tells the listeners."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module

from novelmem.book import desk_of
from novelmem.errors import NovelmemError
from novelmem.language.phrases import phrase
from novelmem.stores.view import View
from novelmem_pipelines.web import lookups
from novelmem_pipelines.web.workspace import Workspace

_SECONDS = 0.7
_LINGER = 2  # seconds that closing waits for work in hand

Origins = dict[str, tuple[str, str, str]]  # the kind, path and version of each chapter, note or research file


def _origins(view: View) -> tuple[str, Origins]:
    generation = view.snapshot.generation
    return generation.name, {
        key: (row.kind, row.path, row.version) for key, row in generation.origins.items()
    }


class _Watcher:
    def __init__(self, space: Workspace) -> None:
        self._space, self._generation, self._origins = space, "", Origins()
        self._files: object = None
        self.ahead = threading.Thread(target=_get_ready, args=[space], name="ahead", daemon=True)

    def look(self) -> None:
        space, folder = self._space, self._space.folder
        if not space.has_book or (self._generation and not space.events.heard):
            return
        rooms = folder.drafts, folder.conflicts, folder.verdicts
        files = lookups.stamps(*rooms), folder.settings.stat().st_mtime_ns
        if self._files not in (None, files):
            space.events.send("files", {})
        self._files = files
        generation, origins = space.view(_origins)
        if generation != self._generation:
            if self._generation:
                space.events.send("memory", {"generation": generation, **_changes(self._origins, origins)})
            else:
                self.ahead.start()
            self._generation, self._origins = generation, origins


def _changes(before: Origins, now: Origins) -> dict[str, list[dict[str, str]]]:
    def listed(origins: Origins, wanted: Callable[[str], bool]) -> list[dict[str, str]]:
        return [
            {"id": key, "kind": kind, "path": path} for key, (kind, path, _) in origins.items() if wanted(key)
        ]

    return {
        "added": listed(now, lambda key: key not in before),
        "changed": listed(now, lambda key: key in before and before[key] != now[key]),
        "removed": listed(before, lambda key: key not in now),
    }


def _get_ready(space: Workspace) -> None:
    """Does now what the first visit to each view would wait for."""
    with suppress(NovelmemError):
        import_module("novelmem_pipelines.writing")
        with space.book() as book:
            book.search(phrase(desk_of(book).settings.language, "premise"), k=1)
        with space.book() as book:
            book.context()
        lookups.threads(space)
        lookups.findings(space)


@contextmanager
def watching(space: Workspace) -> Iterator[None]:
    watcher, closing = _Watcher(space), threading.Event()

    def keep_watch() -> None:
        while True:
            try:
                watcher.look()
            except (NovelmemError, OSError):
                pass  # the next request is told of it, with the cure
            except Exception:
                logging.getLogger("novelmem").exception("The book couldn't be watched.")
            if closing.wait(_SECONDS):
                return

    watch = threading.Thread(target=keep_watch, name="watching", daemon=True)
    watch.start()
    try:
        yield
    finally:
        closing.set()
        for thread in filter(threading.Thread.is_alive, (watch, watcher.ahead)):
            thread.join(_LINGER)
