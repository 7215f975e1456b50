"""Where the story returns to a promise that the local reader found."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

import numpy as np

from novelmem.index.searchable import Searchable
from novelmem.index.terms import terms_of
from novelmem.index.traits import stem_hashes
from novelmem.stores.view import Row, View
from novelmem.vectors import unpacked

Step = Literal["planted", "advanced", "paid off"]

_ECHO = 2.5  # standard deviations above a promise's usual likeness to the text
_SHARED = 0.3  # of the weight of a promise's words
_SETTLING = 0.5
_TOGETHER = 64


class Wording:
    """The units' words, each weighed by its rarity in the book."""

    def __init__(self, entries: Searchable) -> None:
        self._lexicon = entries.lexicon
        self._words, self._counts = entries.stems
        self._starts = np.cumsum(self._counts) - self._counts
        holders = np.bincount(self._words)
        self._rarity = np.log((len(self._counts) + 1) / (holders + 0.5)) * (holders > 0)

    def shared(self, text: str, units: Any) -> Any:
        """The share of the weight of a text's words that each of these units has."""
        own = self._lexicon.numbers(stem_hashes(terms_of(text)))
        own = own[(own >= 0) & (own < len(self._rarity))]
        weights = np.zeros(len(self._rarity), np.float32)
        weights[own] = self._rarity[own]
        counts = self._counts[units]
        spots = np.arange(counts.sum()) + np.repeat(self._starts[units] - np.cumsum(counts) + counts, counts)
        held = np.bincount(np.repeat(np.arange(len(units)), counts), weights[self._words[spots]], len(units))
        return held / (self._rarity[own].sum() + 1e-9)


def echoes_of(view: View, promises: Sequence[Row]) -> list[list[tuple[Row, Step]]]:
    """In each later chapter, the unit that returns to a promise in both sense and wording, until one settles it."""
    known: dict[int, list[tuple[Row, Step]]] = view.kept("echoes", dict)
    due = [promise for promise in promises if promise.row not in known]
    for start in range(0, len(due), _TOGETHER):
        batch = due[start : start + _TOGETHER]
        found = list(_returns(view, batch))
        places = list({place for shares in found for place in shares})
        rows = dict(zip(places, view.at(places), strict=True))
        for promise, shares in zip(batch, found, strict=True):
            known[promise.row] = list(_steps([(rows[place], share) for place, share in shares.items()]))
    return [known[promise.row] for promise in promises]


def _returns(view: View, promises: Sequence[Row]) -> Iterator[dict[int, float]]:
    """For each promise, the places of its echoes in reading order, and how much of its wording each has."""
    entries = view.snapshot.searchable
    wording = view.snapshot.kept("wording", lambda: Wording(entries))
    shown = int((view.in_view & entries.units).sum())  # they are the first places
    points = entries.points[:shown]
    likenesses = entries.likeness(unpacked(promise.vector for promise in promises))[:, :shown]
    for promise, likeness in zip(promises, likenesses, strict=True):
        alike = likeness > likeness.mean() + _ECHO * likeness.std()
        places = np.flatnonzero(alike & (points > view.origins[promise.origin].first))
        shares = wording.shared(promise.text, places)
        near = dict(zip(places[shares > _SHARED].tolist(), shares[shares > _SHARED].tolist(), strict=True))
        best = {points[place]: place for place in sorted(near, key=likeness.__getitem__)}
        yield {place: near[place] for place in sorted(best.values())}


def _steps(echoes: Sequence[tuple[Row, float]]) -> Iterator[tuple[Row, Step]]:
    for row, share in echoes:
        if row.data["tags"]["reveal"] + row.data["tags"]["turn"] > 0.6 and share > _SETTLING:
            yield row, "paid off"
            return
        yield row, "advanced"
