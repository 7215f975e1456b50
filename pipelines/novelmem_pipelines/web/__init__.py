"""The HTTP API and the workspace that runs on it. A route only calls `Book` or a job."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from anyio.to_thread import current_default_thread_limiter
from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from novelmem_pipelines.web import refusals
from novelmem_pipelines.web.guard import Guard
from novelmem_pipelines.web.routes import book, findings, founding, manuscript, memories, runs, story, writing
from novelmem_pipelines.web.watching import watching
from novelmem_pipelines.web.workspace import Workspace

_STATIC = Path(__file__).parent / "static"
_THREADS = 400  # those that wait for a long check must leave some for reading


def app_for(path: Path, token: str | None = None) -> FastAPI:
    """Without a token it answers only this machine. The folder needn't hold a book yet."""
    workspace = Workspace(path)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        current_default_thread_limiter().total_tokens = _THREADS
        with watching(workspace):
            yield
        workspace.runs.stop()

    # FastAPI's own pages of docs would load scripts from a CDN.
    app = FastAPI(
        title="novelmem",
        version=version("novelmem"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        responses=refusals.DOCUMENTED,
        exception_handlers=refusals.HANDLERS,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.workspace = workspace
    for subject in (book, founding, manuscript, findings, story, memories, writing, runs):
        app.include_router(subject.router, prefix="/api")
    mimetypes.add_type("text/javascript", ".js")  # Windows may call it text/plain, which no browser runs
    app.add_api_route("/", lambda: FileResponse(_STATIC / "index.html"), include_in_schema=False)
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.add_middleware(Guard, token=token)
    return app
