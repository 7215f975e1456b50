"""Sets apart what the point-of-view person didn't witness."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from novelmem.context.pieces import Piece
from novelmem.language.phrases import phrase
from novelmem.stores.cast import Bearer
from novelmem.stores.view import View

_FEWEST, _NEARLY_ALL = 5, 0.8  # of the scenes with a known point of view


def seen_by(view: View, pov: Bearer, pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Passages from scenes without them get a section of their own, and other memories of those a mark."""
    missed, scenes = defaultdict(list), view.entries("scene")
    told = [view.cast.shown(name) for scene in scenes if (name := scene.data["point_of_view"])]
    # In a book that is nearly all theirs, so is a scene whose point of view wasn't found.
    usual = pov.names[0] if told.count(pov.name) >= max(_FEWEST, _NEARLY_ALL * len(told)) else ""
    for scene in scenes:
        there = view.cast.all_shown([*scene.data["cast"], scene.data["point_of_view"] or usual])
        if there and pov.name not in there:  # with nobody found in a scene, it may be anyone's
            missed[scene.origin].append(range(scene.start, scene.end))
    mark = phrase(view.language, "unwitnessed", name=pov.name)
    for piece in pieces:
        unseen = any(start in scene for start, _ in piece.spans for scene in missed[piece.origin])
        if unseen and piece.section == "passages":
            yield replace(piece, section="unseen")
        elif (
            unseen and piece.section in ("story", "threads", "cast") and not piece.under.startswith(pov.name)
        ):
            yield replace(piece, text=piece.text + mark, unquoted=piece.unquoted and piece.unquoted + mark)
        else:
            yield piece
