"""The earlier sentences, notes and research that the brief calls for."""

from collections.abc import Iterator

import numpy as np

from novelmem.context.pieces import Need, Piece
from novelmem.context.standing import piece_of
from novelmem.language.phrases import phrase
from novelmem.retrieval.ranking import Scores
from novelmem.stores.cast import Bearer
from novelmem.stores.view import View
from novelmem.text import one_line

_SMALLEST_UNIT = 20  # tokens; sets how many candidates a budget could hold
_RESEARCH = 8


def passages(view: View, need: Need, scores: Scores, pov: Bearer | None) -> Iterator[Piece]:
    kinds = view.snapshot.searchable.kinds
    unseen = _scenes_without(view, pov)
    for kind, count in (
        ("unit", need.budget // _SMALLEST_UNIT),
        ("research", _RESEARCH),
        ("note", _RESEARCH),
    ):
        own = np.where(kinds.among(kind), scores, -np.inf)
        best = [place for place in np.argsort(-own, kind="stable")[:count] if own[place] > 0]
        for place, row in zip(best, view.at(best), strict=True):
            if kind == "note" and row.store not in ("resource", "semantic"):
                continue
            chapter = view.chapter_of(row.origin)
            missed = any(start <= row.start < end for start, end in unseen.get(row.origin, ()))
            section = (
                "unseen"
                if missed
                else "passages"
                if chapter
                else "research"
                if row.store == "resource"
                else "canon"
            )
            label = chapter.label if chapter else view.source(row).label
            under = phrase(view.language, "passage", label=label, text="").strip()
            yield piece_of(
                row, section, one_line(row.text), "it is like the brief", float(own[place]), under=under
            )


def _scenes_without(view: View, pov: Bearer | None) -> dict[str, list[tuple[int, int]]]:
    found: dict[str, list[tuple[int, int]]] = {}
    for scene in view.entries("scene") if pov else ():
        if pov and pov.name not in view.cast.all_shown([*scene.data["cast"], scene.data["point_of_view"]]):
            found.setdefault(scene.origin, []).append((scene.start, scene.end))
    return found
