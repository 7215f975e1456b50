"""The earlier sentences, notes and research that the brief calls for."""

from collections.abc import Iterator

from novelmem.context.pieces import Piece
from novelmem.context.pull import Pull
from novelmem.context.standing import piece_of
from novelmem.language.phrases import phrase
from novelmem.stores.view import View
from novelmem.text import one_line


def passages(view: View, pull: Pull) -> Iterator[Piece]:
    for row in [*pull.best, *(row for row in view.entries("note") if row.store in ("resource", "semantic"))]:
        chapter = view.chapter_of(row.origin)
        if chapter:
            section, reason = "passages", pull.reason(row)
        else:
            section, reason = "research" if row.store == "resource" else "canon", "it is like the brief"
        under = phrase(view.language, "passage", label=(chapter or view.source(row)).label, text="").strip()
        yield piece_of(row, section, one_line(row.text), reason, pull.on(row), under=under)
