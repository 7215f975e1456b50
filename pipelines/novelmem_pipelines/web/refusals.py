"""Every expected failure becomes a status and a `detail` that names the cause and the cure."""

from typing import Any

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from novelmem.author.documents import Document, EditedOutside
from novelmem.errors import InputError, ModelError, NovelmemError, StorageError
from novelmem.records import Record


class NotNow(InputError):
    """The request is sound, but the book or a run isn't in a state to take it."""


class Refusal(Record):
    detail: str
    current: Document | None = None  # where a save met an outside edit: the text as it now is
    kept: str | None = None  # and where the text that was sent is kept


_STATUSES = {EditedOutside: 409, NotNow: 409, ModelError: 424, StorageError: 507}


def _refused(_: Request, error: NovelmemError) -> JSONResponse:
    status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)
    sides = (
        {"current": error.current.model_dump(), "kept": error.kept}
        if isinstance(error, EditedOutside)
        else {}
    )
    return JSONResponse({"detail": str(error), **sides}, status)


def _malformed(_: Request, error: RequestValidationError) -> JSONResponse:
    """The value is never repeated, since it may be a key."""
    causes = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}." for each in error.errors()[:3])
    return JSONResponse({"detail": " ".join(causes).encode(errors="replace").decode()}, 422)


HANDLERS: dict[Any, Any] = {NovelmemError: _refused, RequestValidationError: _malformed}
DOCUMENTED: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Refusal, "description": "The request can't be used, or not now"},
    422: {"model": Refusal, "description": "A field is missing or of the wrong form"},
    507: {"model": Refusal, "description": "The book's folder can't be read or written"},
}
