"""A memory for long novels. The names exported here are the public API; see docs/api.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from novelmem.errors import InputError, ModelError, NovelmemError, StorageError
from novelmem.progress import Progress
from novelmem.records import (
    Answer,
    CastMember,
    Changes,
    Chapter,
    Conflict,
    Context,
    ContextItem,
    Draft,
    Episode,
    Export,
    Fact,
    Finding,
    Memory,
    Note,
    Relation,
    Reliance,
    Remembered,
    Resolved,
    Sheet,
    Source,
    Split,
    SplitSection,
    Status,
    Summary,
    Thread,
    ThreadStep,
    Version,
)

if TYPE_CHECKING:
    from novelmem.book import Book

__all__ = [
    "Answer",
    "Book",
    "CastMember",
    "Changes",
    "Chapter",
    "Conflict",
    "Context",
    "ContextItem",
    "Draft",
    "Episode",
    "Export",
    "Fact",
    "Finding",
    "InputError",
    "Memory",
    "ModelError",
    "Note",
    "NovelmemError",
    "Progress",
    "Relation",
    "Reliance",
    "Remembered",
    "Resolved",
    "Sheet",
    "Source",
    "Split",
    "SplitSection",
    "Status",
    "StorageError",
    "Summary",
    "Thread",
    "ThreadStep",
    "Version",
]


def __getattr__(name: str) -> Any:
    # `Book` brings in the index, which `novelmem --help` has no use for.
    if name == "Book":
        return import_module("novelmem.book").Book
    raise AttributeError(name)
