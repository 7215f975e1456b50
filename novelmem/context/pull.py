"""How hard a brief pulls on each memory, on the one scale by which all pieces compete.

The most needed sentence is worth 1, and the one at which sentences alone would fill the budget is worth 0.5.
"""

from collections.abc import Sequence

import numpy as np

from novelmem.index.searchable import highest
from novelmem.retrieval.needs import need_signals, needed
from novelmem.retrieval.weights import NEEDS
from novelmem.stores.cast import Bearer
from novelmem.stores.view import Row, View
from novelmem.tokens import Counter

_SHORT_UNIT = 20  # tokens
_USUAL_UNIT = 45
_COST = 0.8  # how far a unit's length counts against it
_REASONS = {
    "brief": "it is like a part of the brief",
    "last seen": "one of the latest sights of someone in the brief",
    "introduced": "it introduces someone in the brief",
    "known of them": "it establishes a fact about someone in the brief",
    "introduces": "it introduces a name",
    "fact": "it reads as a lasting fact",
    "promise": "it reads as a promise",
    "age": "it is recent",
}


class Pull:
    def __init__(
        self, view: View, brief: str, present: Sequence[Bearer], budget: int, count: Counter
    ) -> None:
        self._view, self._budget, entries = view, budget, view.snapshot.searchable
        self._worth = np.zeros(len(entries.rows) + 1)  # the last is for what has no place
        self.best: list[Row] = []  # units of the manuscript and of research
        self._reasons: dict[int, str] = {}
        if not view.in_view.any():
            return
        signals = need_signals(view, brief, present)
        scores = needed(view, signals) - _COST * entries.traits["length"]
        units = self._top(scores, entries.units, budget // _SHORT_UNIT)
        rows = view.at(units)
        self._worth[units] = 1 - 0.5 * np.cumsum([count(row.text) for row in rows]) / budget
        weights = NEEDS
        # The signal that lifts a unit furthest above the book's average is given as its reason.
        lifts = {
            reason: weights[name]
            * (signals[name] - signals[name][view.in_view].mean())
            / (2 if name == "brief" else 1)
            for name, reason in _REASONS.items()
            if name in signals
        }
        for place, row in zip(units, rows, strict=True):
            self._reasons[row.row] = max(
                lifts, key=lambda reason: lifts[reason][place], default=_REASONS["age"]
            )
        if "brief" in signals:
            # A note has no place in the story, so it is worth what a sentence as like the brief would be.
            likeness = signals["brief"]
            ranks = np.searchsorted(
                np.sort(-likeness[entries.units & view.in_view]), -likeness[~entries.units]
            )
            self._worth[:-1][~entries.units] = 1 - 0.5 * ranks * _USUAL_UNIT / budget
        self.best = [*rows, *view.at(self._top(self._worth, entries.kinds.among("research"), 10))]

    def _top(self, scores: np.ndarray, among: np.ndarray, count: int) -> list[int]:
        places = np.flatnonzero(among & self._view.in_view)
        return [int(place) for place in places[highest(scores[places], count)]]

    def reason(self, unit: Row) -> str:
        return self._reasons[unit.row]

    def on(self, row: Row) -> float:
        return self.on_each([row])[0]

    def on_each(self, rows: Sequence[Row]) -> list[float]:
        """A fact or an event is pulled as hard as its sentence."""
        entries, chapters = self._view.snapshot.searchable, self._view.snapshot.generation.chapters
        units = iter(
            entries.units_at([(row.origin, row.start) for row in rows if row.origin in chapters]).tolist()
        )
        places = [next(units) if row.origin in chapters else entries.place_of(row) for row in rows]
        return np.maximum(0.0, self._worth[places]).tolist()  # type: ignore[no-any-return]
