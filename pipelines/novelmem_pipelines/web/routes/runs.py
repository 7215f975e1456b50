"""Runs, and the stream of events."""

from collections.abc import AsyncIterator
from contextlib import ExitStack

from fastapi import APIRouter
from sse_starlette import EventSourceResponse

from novelmem_pipelines.web.events import Event, event
from novelmem_pipelines.web.runs import Run
from novelmem_pipelines.web.workspace import Space

router = APIRouter(tags=["runs"])


@router.get("/runs")
async def runs(space: Space) -> list[Run]:
    """The latest first."""
    return space.runs.recent()


@router.get("/runs/{id}")
async def run(space: Space, id: str) -> Run:
    return space.runs.named(id)


@router.post("/runs/{id}/confirm")
async def confirm(space: Space, id: str) -> Run:
    """Lets a run that is asking about its cost go on."""
    return space.runs.go_on(id)


@router.delete("/runs/{id}")
async def stop(space: Space, id: str) -> Run:
    """What was finished is kept, and the same request takes up the rest."""
    space.runs.stop(id)
    return space.runs.named(id)


@router.get(
    "/events", response_class=EventSourceResponse, responses={200: {"content": {"text/event-stream": {}}}}
)
async def events(space: Space) -> EventSourceResponse:
    """The latest `run` as it stands, and then `run`, `progress`, `prose`, `notice`, `memory`, `files`."""

    async def stream() -> AsyncIterator[Event]:
        with ExitStack() as stack:
            with space.events.lock:
                queue, latest = stack.enter_context(space.events.listening()), space.runs.recent()[:1]
            yield event("run", latest[0] if latest else None)
            while True:
                yield await queue.get()

    return EventSourceResponse(stream())
