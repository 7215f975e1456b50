"""Keeps what the author ruled not to be canon out of a context."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from novelmem.context.pieces import Piece
from novelmem.index.overruled import Struck
from novelmem.stores.overruled import struck_in
from novelmem.stores.view import View


def without_overruled(view: View, pieces: Iterable[Piece]) -> Iterator[Piece]:
    """The latest text stays whole, since the writer goes on from it. The canon beside it says what holds."""
    struck = [each for each in struck_in(view.snapshot) if each.origin in view.origins]
    for piece in pieces:
        held = [each for each in struck if piece.section != "latest" and _touches(piece, each)]
        wrong = [view.sentence_span(each.origin, each.start) for each in held]
        spans = [
            span
            for span in piece.spans
            if not any(start <= span[0] and span[1] <= end for start, end in wrong)
        ]
        text = piece.text
        for each in held:
            words = view.text(each.origin)[each.start : each.end].split()
            text = re.sub(r"\s*".join(map(re.escape, words)), "…", text)
        if not held:
            yield piece
        elif spans and text != piece.text:  # one that only retells the sentence can't be cut
            yield replace(piece, text=text, spans=spans)


def _touches(piece: Piece, struck: Struck) -> bool:
    spans = piece.spans if piece.origin == struck.origin else ()
    return any(start < struck.end and struck.start < end for start, end in spans)
