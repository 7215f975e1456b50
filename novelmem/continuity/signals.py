"""The signs that an earlier line settles what a later one asserts."""

from collections.abc import Iterator, Sequence

import numpy as np

from novelmem.continuity.story import Part
from novelmem.continuity.tables import Places
from novelmem.continuity.transcript import Transcript
from novelmem.vectors import Vectors, normalised


class Signals:
    """Nothing after the part counts, even towards a word's rarity, so writing on changes no ranking."""

    def __init__(self, transcript: Transcript, part: Part) -> None:
        self.transcript = transcript
        self.size = size = transcript.range[part.key].stop
        tables = {name: table[:size] for name, table in transcript.tables.items()}
        self._holders = {name: table.T.tocsr() for name, table in tables.items()}
        self._rarity = {
            name: (np.log((size + 20) / (table.sum(axis=0) + 0.5)) / np.log(size + 20)).astype(np.float32)
            for name, table in tables.items()
        }
        self._vectors = normalised(transcript.vectors[:size] - transcript.vectors[:size].mean(axis=0))
        self.traits = {name: trait[:size] for name, trait in transcript.traits.items()}

    def between(self, places: Sequence[int]) -> Iterator[tuple[str, Vectors]]:
        """Each has a row for each of these lines, and a column for each line up to the part's end."""
        rows, traits = np.array(places), self.traits
        words = np.sqrt(self._shared(rows, "words", "words", 2))
        alike = self._vectors[rows] @ self._vectors.T
        named = np.sqrt(self._shared(rows, "about", "about", 2))
        people = np.sqrt(self._shared(rows, "present", "present", 1))
        facets = np.sqrt(self._shared(rows, "facets", "facets", 2))
        meant = self._shared(rows, "named", "present", 1)
        yield "words", words
        yield "words squared", words * words
        yield "first use", np.sqrt(self._shared(rows, "words", "first uses", 2, "words"))
        yield "words beside", np.sqrt(self._shared(rows, "words", "words around", 2, "words"))
        yield "setting", np.sqrt(self._shared(rows, "words around", "words", 2))
        for name in ("letters", "measures", "claims"):
            yield name, np.sqrt(self._shared(rows, name, name, 2))
        yield "alike", alike
        yield "alike people", alike * people
        yield "named", named
        yield "meant", meant
        yield "people", people
        yield "facets", facets
        yield "facets of people", facets * people
        yield "facets of named", facets * named
        yield "facets of words", facets * words
        yield "words of people", words * people
        yield "subjects", self._shared(rows, "present", "subjects", 1, "about")
        yield "introduction", self._shared(rows, "present", "introductions", 0, "about")
        yield "introduction facets", facets * self._shared(rows, "present", "introductions", 0, "about")
        yield "death", meant * traits["death"]
        yield "dead", self._shared(rows, "about", "dead", 0, "about")
        yield "loss", words * traits["loss"]

    def _shared(self, rows: Places, asked: str, among: str, power: int, rarity: str | None = None) -> Vectors:
        """The sum of the rarities, to a power, of the terms that two lines share."""
        terms = self.transcript.tables[asked][rows].multiply(self._rarity[rarity or among] ** power).tocsr()
        return np.asarray((terms @ self._holders[among]).toarray(), np.float32)
