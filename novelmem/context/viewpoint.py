"""Sets apart what the point-of-view person didn't witness."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from novelmem.context.pieces import Piece
from novelmem.language.phrases import phrase
from novelmem.stores.cast import Bearer
from novelmem.stores.view import View


def seen_by(view: View, pov: Bearer, pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Passages from scenes without them get a section of their own, and other memories of those a mark."""
    missed = defaultdict(list)
    for scene in view.entries("scene"):
        there = view.cast.all_shown([*scene.data["cast"], scene.data["point_of_view"]])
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
