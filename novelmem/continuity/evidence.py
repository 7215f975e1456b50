"""For each line of a part, the chance that each earlier line is the one that it would contradict."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from novelmem.continuity.signals import Signals
from novelmem.continuity.story import Part
from novelmem.continuity.suspects import stake
from novelmem.continuity.tables import Places
from novelmem.continuity.transcript import Transcript
from novelmem.continuity.weights import SIGNALS, TRAITS
from novelmem.vectors import Vectors

# Set by hand, since the labelled cases have neither notes nor slips within a chapter.
_NOTE = 2.0  # the author's word is worth more than a sentence that is as alike
_SAME_PART = -2.0  # a chapter is much like itself, whatever it asserts
_FAINT = 50
_KEPT = 160  # candidates for each line
_BEST, _WIDE = 4, 24
_LIKELY = 0.05  # a chance below this is no reason to point at a line, or to judge again
_BLOCK = 64


@dataclass(frozen=True)
class Ranked:
    """The best evidence for one line, the likeliest first."""

    place: int
    places: Places
    chances: Vectors
    stake: float

    @property
    def best(self) -> list[int]:
        return list(map(int, self.places[:_BEST][self.chances[:_BEST] >= _LIKELY]))

    @property
    def wide(self) -> list[int]:
        return list(map(int, self.places[:_WIDE]))


class Evidence:
    def __init__(self, transcript: Transcript, part: Part) -> None:
        self.transcript, self.part = transcript, part
        self.signals = Signals(transcript, part)
        self._prior = np.zeros(self.signals.size, np.float32)
        for name, trait in self.signals.traits.items():
            self._prior += TRAITS[name] * trait
        self._prior[transcript.range[part.key].start :] += _SAME_PART
        for at in range(transcript.notes):
            self._prior[at] += _NOTE if transcript.holds(at, part) else -np.inf

    def ranked(self, places: Sequence[int]) -> Iterator[Ranked]:
        """For these lines of the part."""
        for start in range(0, len(places), _BLOCK):
            block = places[start : start + _BLOCK]
            for place, row, echo in zip(block, *self.chances(block), strict=True):
                kept = np.sort(np.argpartition(-row, min(_KEPT, len(row) - 1))[:_KEPT])
                kept = kept[np.argsort(-row[kept], kind="stable")]
                kept = kept[row[kept] > 0]
                yield Ranked(place, kept, row[kept], stake(self.transcript.lines[place], float(echo)))

    def chances(self, places: Sequence[int]) -> tuple[Vectors, Vectors]:
        """A row for each line over all up to the part's end, and how strongly each line echoes earlier ones."""
        scores = np.tile(self._prior, (len(places), 1))
        for name, signal in self.signals.between(places):
            scores += SIGNALS[name] * signal
        scores[np.arange(self.signals.size) >= np.array(places)[:, None]] = -np.inf
        best = np.maximum(scores.max(axis=1), -_FAINT)
        odds = np.exp(scores - best[:, None])
        total = np.maximum(odds.sum(axis=1), 1e-9)
        return odds / total[:, None], best + np.log(total / (np.array(places, np.float32) + 1))
