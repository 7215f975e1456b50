"""The signs that an earlier line settles what a later one asserts."""

from collections.abc import Iterator, Sequence

import numpy as np

from novelmem.continuity.story import Part
from novelmem.continuity.tables import Table, early
from novelmem.continuity.transcript import Transcript
from novelmem.vectors import Vectors, normalised

# A term in these tables is as rare as it is in the table that they were made from.
_MADE_FROM = {"first uses": "words", "last uses": "words", "words around": "words"} | dict.fromkeys(
    ("subjects", "dead", "farewells"), "about"
)


class Signals:
    """Nothing after the part counts, even towards a word's rarity, so writing on changes no ranking."""

    def __init__(self, transcript: Transcript, part: Part) -> None:
        own = transcript.range[part.key]
        self.size = size = own.stop
        self.traits = {name: trait[:size] for name, trait in transcript.traits.items()}
        self._tables = tables = {name: table[:size] for name, table in transcript.tables.items()}
        # The dead and the lost drop out of a story, so the last word of them matters as the first does.
        tables["last uses"], tables["farewells"] = (_late(tables[n], own.start) for n in ("words", "about"))
        self._holders = {name: table.T.tocsr() for name, table in tables.items()}
        self._rarity = {
            name: (np.log((size + 20) / (table.sum(axis=1) + 0.5)) / np.log(size + 20)).astype(np.float32)
            for name, table in self._holders.items()
        }
        self._vectors = normalised(transcript.vectors[:size] - transcript.vectors[:size].mean(axis=0))

    def between(self, places: Sequence[int]) -> Iterator[tuple[str, Vectors]]:
        """Each has a row for each of these lines, and a column for each line up to the part's end."""
        rows = np.array(places)

        def shared(asked: str, among: str | None = None, power: int = 2) -> Vectors:
            """The root of the sum of the rarities, to a power, of the terms that two lines share."""
            among = among or asked
            terms = self._tables[asked][rows]
            terms.data *= self._rarity[_MADE_FROM.get(among, among)][terms.indices] ** power
            return np.asarray(np.sqrt((terms @ self._holders[among]).toarray()), np.float32)

        words, people, facets = shared("words"), shared("present", power=1), shared("facets")
        alike = self._vectors[rows] @ self._vectors.T
        weight = self._tables["words"][rows] @ self._rarity["words"] ** 2
        yield "words", words
        yield "share of words", words * words / np.maximum(weight, 0.3)[:, None]
        yield "first use", shared("words", "first uses")
        yield "last use", shared("words", "last uses")
        yield "words beside", shared("words", "words around")
        yield "setting", shared("words around", "words")
        yield "name adrift", shared("new names", "names", 0)
        for name in ("letters", "measures", "claims"):
            yield name, shared(name)
        yield "alike", alike
        yield "facets", facets
        yield "facets and words", facets * words
        yield "people", people
        yield "people and alike", people * alike
        yield "people and words", people * words
        yield "people and lasting", people * shared("lasting")
        yield "subjects", shared("present", "subjects", 1)
        yield "dead", shared("about", "dead", 0)
        yield "farewell", shared("about", "farewells", 1)


def _late(table: Table, end: int) -> Table:
    """A term's last use before `end` counts in full, and each earlier one for less."""
    late = early(table[:end][::-1])[::-1]
    late.resize(table.shape)
    return late
