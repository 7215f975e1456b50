"""For each line of a part, the chance that each earlier line is the one that it would contradict."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from novelmem.continuity.story import Part
from novelmem.continuity.transcript import Places, Table, Transcript
from novelmem.continuity.weights import evidence_weights
from novelmem.vectors import Vectors, normalised

_NOTE = 2.0  # the author's word is worth more than a sentence that is as alike
_SAME_PART = -1.5  # a chapter is much like itself, whatever it asserts


class Evidence:
    """Nothing after the part counts, even towards a word's rarity, so writing on changes no ranking."""

    def __init__(self, transcript: Transcript, part: Part) -> None:
        self.transcript, self.part = transcript, part
        self.own = transcript.range[part.key]
        self._size = size = self.own.stop
        self._tables = {name: table[:size] for name, table in transcript.tables.items()}
        self._rarity = {
            name: (np.log((size + 20) / (table.sum(axis=0) + 0.5)) / np.log(size + 20)).astype(np.float32)
            for name, table in self._tables.items()
        }
        vectors = transcript.vectors[:size]
        self._vectors = normalised(vectors - vectors.mean(axis=0))

    def chances(self, places: Sequence[int]) -> Vectors:
        """A row for each of these lines of the part, over the whole transcript up to the part's end."""
        weights = evidence_weights(self.transcript.story.language)
        scores = np.zeros((len(places), self._size), np.float32) + self._prior
        for name, signal in self.signals(places).items():
            scores += np.float32(weights.get(name, 0)) * signal
        scores[np.arange(self._size) >= np.array(places)[:, None]] = -np.inf
        odds = np.exp(scores - np.maximum(scores.max(axis=1, keepdims=True), -1e4))
        return np.asarray(odds / np.maximum(odds.sum(axis=1, keepdims=True), 1e-9), np.float32)

    @cached_property
    def _prior(self) -> Vectors:
        prior = np.zeros(self._size, np.float32)
        prior[self.own.start :] = _SAME_PART
        for at in range(self.transcript.notes):
            prior[at] = _NOTE if self.transcript.holds(at, self.part) else -np.inf
        return prior

    def signals(self, places: Sequence[int]) -> dict[str, Vectors]:
        rows = np.array(places)
        words = self._shared(rows, "words", 2)
        alike = self._vectors[rows] @ self._vectors.T
        people = self._shared(rows, "present", 1, "here")
        facets = self._shared(rows, "facets", 2)
        return {"words": np.sqrt(words), "alike": alike, "people": people, "facets": facets * people}

    def _shared(self, rows: Places, name: str, power: float, among: str | Table = None) -> Vectors:
        """The sum of the rarities, to a power, of the terms that two lines share."""
        asked = self._tables[name][rows].multiply(self._rarity[among or name] ** power).tocsr()
        return (asked @ self._tables[among or name].T).toarray()
