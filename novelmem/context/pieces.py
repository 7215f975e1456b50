"""What a context is asked for, and the pieces that compete for its budget."""

from collections.abc import Sequence
from dataclasses import dataclass

from novelmem.folder.chapter_files import ChapterFile
from novelmem.index.entries import Span
from novelmem.records import SceneKind, Store

ALWAYS = 100.0  # the worth of what must be in every context
LISTED = 30  # of what was left out, besides the author's own entries


@dataclass(frozen=True)
class Need:
    brief: str
    budget: int
    scene: SceneKind | None = None
    point_of_view: str | None = None
    present: Sequence[str] = ()  # beyond those whom the brief names
    pending: Sequence[
        tuple[str, ChapterFile]
    ] = ()  # text that follows the last chapter but isn't canon, by label


@dataclass(frozen=True)
class Piece:
    id: str
    store: Store
    section: str
    text: str
    reason: str
    worth: float  # about 1 for the best that a search finds
    origin: str
    spans: Sequence[Span]  # of the origin's text
    quotes: bool = True  # it shows those spans, so no other piece may
    under: str = ""  # a line that goes above it, once for all pieces that share it
    unquoted: str = ""  # what it says instead, where another piece already shows its spans
