"""Hands events from any thread to each client that is listening."""

import asyncio
import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from novelmem.records import as_json

Event = dict[str, str]

_BACKLOG = 10_000


def event(name: str, data: Any) -> Event:
    return {"event": name, "data": json.dumps(as_json(data))}


class Events:
    def __init__(self) -> None:
        # Held while a state changes and its event is sent, so that a new listener misses and repeats nothing.
        self.lock = threading.RLock()
        self._listeners: dict[asyncio.Queue[Event], asyncio.AbstractEventLoop] = {}

    @property
    def heard(self) -> bool:
        return bool(self._listeners)

    def send(self, name: str, data: Any) -> None:
        with self.lock:
            for queue, loop in self._listeners.items():
                with suppress(RuntimeError):  # the server is closing
                    loop.call_soon_threadsafe(_offer, queue, event(name, data))

    @contextmanager
    def listening(self) -> Iterator[asyncio.Queue[Event]]:
        queue = asyncio.Queue[Event](_BACKLOG)
        with self.lock:
            self._listeners[queue] = asyncio.get_running_loop()
        try:
            yield queue
        finally:
            with self.lock:
                del self._listeners[queue]


def _offer(queue: asyncio.Queue[Event], news: Event) -> None:
    """A client that has stopped reading costs no more than its backlog."""
    if queue.full():
        queue.get_nowait()
    queue.put_nowait(news)
