"""Long jobs, one at a time. A run belongs to the server, so it outlives the page that started it."""

import logging
import threading
import uuid
from collections.abc import Callable
from typing import Any, Literal

from pydantic import BaseModel

from novelmem.errors import InputError, NovelmemError
from novelmem.progress import Progress
from novelmem.records import as_json
from novelmem_pipelines.results import Cost
from novelmem_pipelines.web.events import Events
from novelmem_pipelines.web.refusals import NotNow

_KEPT = 20


class Run(BaseModel):
    id: str
    job: str
    state: Literal["running", "asking", "stopping", "done", "failed", "stopped"] = "running"
    task: str = ""
    done: int = 0
    total: int = 0
    notices: list[str] = []
    prose: str = ""
    estimate: Cost | None = None  # what it is asking about
    result: Any = None  # what the job returned
    error: str | None = None

    @property
    def over(self) -> bool:
        return self.state in ("done", "failed", "stopped")


class _Stopped(KeyboardInterrupt):
    """The jobs know how to keep their work through Ctrl-C."""


class Runs(Progress):
    """It is also the progress of the run in hand."""

    def __init__(self, events: Events) -> None:
        self._events, self._runs = events, list[Run]()
        self._answered = threading.Condition(events.lock)

    def recent(self) -> list[Run]:
        """The latest first."""
        with self._events.lock:
            return self._runs[::-1]

    def named(self, id: str) -> Run:
        if run := next((each for each in self.recent() if each.id == id), None):
            return run
        raise InputError(f"There is no run “{id}”. The server keeps its last {_KEPT}, until it is stopped.")

    @property
    def busy_with(self) -> str | None:
        return next((run.job for run in self._runs[-1:] if not run.over), None)

    def start(self, job: str, work: Callable[[], Any]) -> Run:
        with self._events.lock:
            if self.busy_with:
                raise NotNow(f"`{self.busy_with}` is still running. Let it finish, or stop it.")
            self._runs = [*self._runs[1 - _KEPT :], Run(id=uuid.uuid4().hex[:12], job=job)]
            started = self._change()
        threading.Thread(target=self._carry_out, args=[work], name=job, daemon=True).start()
        return started

    def stop(self, id: str | None = None) -> None:
        """It ends at its next step, or its next words of prose."""
        with self._events.lock:
            if self.busy_with and id in (None, self._runs[-1].id):
                self._change(state="stopping")

    def go_on(self, id: str) -> Run:
        with self._events.lock:
            if self.named(id).state != "asking":
                raise NotNow("That run isn't waiting for its cost to be confirmed.")
            return self._change(state="running")

    def confirm(self, estimate: Cost) -> bool:
        with self._events.lock:
            self._heed_stop()
            self._change(state="asking", estimate=estimate)
            self._answered.wait_for(lambda: self._runs[-1].state != "asking")
            self._heed_stop()
        return True

    def notice(self, message: str) -> None:
        with self._events.lock:
            self._tell("notice", {"message": message}, notices=[*self._runs[-1].notices, message])

    def advance(self, task: str, done: int, total: int) -> None:
        self._heed_stop()
        self._tell(
            "progress", {"task": task, "done": done, "total": total}, task=task, done=done, total=total
        )

    def prose(self, text: str) -> None:
        self._heed_stop()
        with self._events.lock:
            self._tell("prose", {"text": text}, prose=self._runs[-1].prose + text)

    def _heed_stop(self) -> None:
        if self._runs[-1].state == "stopping":
            raise _Stopped

    def _carry_out(self, work: Callable[[], Any]) -> None:
        try:
            self._change(state="done", result=as_json(work()))
        except _Stopped:
            self._change(state="stopped")
        except NovelmemError as error:
            self._change(state="failed", error=str(error))
        except Exception:
            logging.getLogger("novelmem").exception("A run failed.")
            self._change(state="failed", error="novelmem failed. The terminal that runs it has the details.")

    def _tell(self, name: str, news: dict[str, Any], **fields: Any) -> None:
        with self._events.lock:
            self._runs[-1] = self._runs[-1].model_copy(update=fields)
            self._events.send(name, {"run": self._runs[-1].id, **news})

    def _change(self, **fields: Any) -> Run:
        with self._events.lock:
            run = self._runs[-1] = self._runs[-1].model_copy(update=fields)
            self._events.send("run", run)
            self._answered.notify_all()
            return run
