"""Shares one budget among the pieces, and sets those that won out as a prompt."""

from collections import Counter as Tally
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from novelmem.context.pieces import ALWAYS, Piece
from novelmem.index.entries import Span
from novelmem.language.phrases import phrase
from novelmem.stores.view import View
from novelmem.tokens import Counter

SECTIONS = ("core", "canon", "craft", "story", "cast", "threads", "research", "passages", "unseen", "latest")
# The most of the budget that a section may take, so that none starves the rest.
_SHARES = {"canon": 0.35, "craft": 0.15, "story": 0.2, "cast": 0.3, "threads": 0.1, "research": 0.12}
_RUNNING_TEXT = ("research", "passages", "unseen")
_LEAST_WORTH = 0.1


def choose(pieces: Iterable[Piece], budget: int, count: Counter) -> tuple[list[Piece], list[Piece]]:
    """The pieces that fit, best first, and those that were left out. No span of text is shown twice."""
    chosen, left_out = [], []
    shown: dict[str, list[Span]] = {}
    spent: Tally[str] = Tally()
    headed: set[tuple[str, str]] = set()
    for piece in sorted(pieces, key=lambda piece: -piece.worth):
        taken = shown.setdefault(piece.origin, [])
        if piece.quotes and any(
            start < stop and begin < end for start, end in piece.spans for begin, stop in taken
        ):
            if not piece.unquoted:
                continue
            piece = replace(piece, text=piece.unquoted, quotes=False)
        cost = count(piece.text) + 2
        cost += 0 if (piece.section, piece.under) in headed else count(piece.under) + 1
        cost += 0 if piece.section in spent else 12
        within_share = spent[piece.section] + cost <= _SHARES.get(piece.section, 1) * budget
        if piece.worth >= ALWAYS or (
            piece.worth >= _LEAST_WORTH and within_share and spent.total() + cost <= budget
        ):
            chosen.append(piece)
            spent[piece.section] += cost
            headed.add((piece.section, piece.under))
            taken += piece.spans if piece.quotes else []
        elif piece.worth >= _LEAST_WORTH or piece.section == "core":
            left_out.append(piece)
    return chosen, left_out


def in_order(view: View, pieces: Sequence[Piece]) -> list[Piece]:
    """By section, and within one in reading order. A person's facts stay together."""
    origins = view.snapshot.generation.origins
    groups = {
        under: rank
        for rank, under in enumerate(dict.fromkeys(p.under for p in pieces if p.section == "cast"))
    }

    def place(piece: Piece) -> tuple[object, ...]:
        section, origin = SECTIONS.index(piece.section), origins.get(piece.origin)
        if origin is None or piece.section in ("core", "craft", "latest"):
            return (section,)
        group = (groups[piece.under] if piece.under else -1) if piece.section == "cast" else 0
        return (
            section,
            group,
            origin.first if origin.kind == "chapter" else -1,
            origin.path,
            origin.line,
            piece.spans[0],
        )

    return sorted(pieces, key=place)


def render(view: View, pieces: Sequence[Piece], point_of_view: str) -> str:
    """The pieces must be in order."""
    blocks = []
    for section, within in groupby(pieces, key=lambda piece: piece.section):
        lines = ["## " + phrase(view.language, f"section_{section}", name=point_of_view)]
        for under, run in groupby(within, key=lambda piece: piece.under):
            if section in _RUNNING_TEXT:
                lines.append(f"{under} {_run_together(view, list(run))}")
            else:
                lines += filter(None, [under, *(piece.text for piece in run)])
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)


def _run_together(view: View, pieces: list[Piece]) -> str:
    """Neighbours in the text read on, and an ellipsis marks what was skipped."""
    parts, text = [pieces[0].text], view.text(pieces[0].origin)
    for before, piece in pairwise(pieces):
        skipped = text[before.spans[0][1] : piece.spans[0][0]].strip()
        parts += [phrase(view.language, "gap" if skipped else "space"), piece.text]
    return "".join(parts)
