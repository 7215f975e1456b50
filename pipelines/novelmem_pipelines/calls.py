"""Makes a queue of model calls, a few at a time, and stops when going on would be in vain."""

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass

from novelmem.errors import CapReached, ModelError
from novelmem.progress import Progress
from novelmem_agents.asking import InvalidReply

# In a row. One passage may be refused or garbled, but so many mean that the rest would be too.
_FAILURES, _INVALID = 3, 8
_INTERRUPTED = "The check was interrupted. Run it again to go on."


@dataclass(frozen=True, eq=False)
class Call:
    part: str
    tokens: int  # of its prompt
    make: Callable[[], None]  # on another thread; it keeps what it paid for
    then: Callable[[], Iterable["Call"]] = tuple  # on the calling thread; these go to the front


class Calls:
    def __init__(self, calls: Iterable[Call], progress: Progress) -> None:
        self._waiting, self._progress = deque(calls), progress
        self._running: dict[Future[None], Call] = {}
        self._failed: dict[str, str] = {}
        self._streak: list[ModelError] = []
        self._stop, self._done = "", 0
        self.error: BaseException | None = None  # Ctrl-C, or else the first failure that wasn't a bad reply

    def run(self, width: int, task: str) -> dict[str, str]:
        """The parts for which a call failed or wasn't made, each with the cause."""
        with ThreadPoolExecutor(width) as pool:
            try:
                self._drain(pool, width, task)
            except KeyboardInterrupt as interrupt:
                self.error = interrupt
                self._stop = _INTERRUPTED
                self._progress.notice(
                    "Stopping when the calls under way have ended, since they are paid for."
                )
                self._drain(pool, width, task)
        return {call.part: self._stop for call in self._waiting} | self._failed

    def _drain(self, pool: ThreadPoolExecutor, width: int, task: str) -> None:
        while self._running or (self._waiting and not self._stop):
            while self._waiting and not self._stop and len(self._running) < width:
                self._running[pool.submit(self._waiting[0].make)] = self._waiting[0]
                self._waiting.popleft()
            # With a time-out, since on Windows Ctrl-C doesn't end a wait.
            for future in wait(self._running, 1, FIRST_COMPLETED).done:
                self._settle(self._running[future], future.exception())
                del self._running[future]
                self._done += 1
                self._progress.advance(task, self._done, self._done + len(self._running) + len(self._waiting))

    def _settle(self, call: Call, error: BaseException | None) -> None:
        self.error = self.error or (None if isinstance(error, InvalidReply) else error)
        if error is None:
            self._streak = []
            self._waiting.extendleft(call.then())
        elif isinstance(error, ModelError):
            self._failed.setdefault(call.part, str(error))
            self._streak.append(error)
            down = sum(not isinstance(each, InvalidReply) for each in self._streak) >= _FAILURES
            if isinstance(error, CapReached) or down or len(self._streak) >= _INVALID:
                self._stop = self._stop or str(error)
        elif isinstance(error, KeyboardInterrupt):
            self._stop = _INTERRUPTED
            self._waiting.append(call)
        else:
            raise error
