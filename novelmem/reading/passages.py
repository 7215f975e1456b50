"""Units of a sentence or a few, which are embedded, and LumberChunker-style passages of units."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from novelmem.reading.records import Sentence
from novelmem.text import estimate_tokens
from novelmem.vectors import Vectors, pooled

UNIT_TOKENS = 30
WINDOW_TOKENS = 550
_SHORTEST_PASSAGE = 150
_LONGEST_SCENE = 2200
_REACH = 4  # units on each side of a boundary whose cohesion is compared


@dataclass(frozen=True)
class Unit:
    sentences: tuple[Sentence, ...]
    tokens: int

    @property
    def start(self) -> int:
        return self.sentences[0].start

    @property
    def end(self) -> int:
        return self.sentences[-1].end

    @property
    def scene(self) -> int:
        return self.sentences[0].scene


def make_units(text: str, sentences: Sequence[Sentence]) -> list[Unit]:
    """A long sentence stands alone, and short ones join their neighbours within a scene."""
    units: list[Unit] = []
    for sentence in sentences:
        unit = Unit((sentence,), estimate_tokens(text[sentence.start : sentence.end]))
        if units and units[-1].scene == sentence.scene:
            same_paragraph = units[-1].sentences[-1].paragraph == sentence.paragraph
            if units[-1].tokens < (UNIT_TOKENS if same_paragraph else UNIT_TOKENS * 2 // 3):
                last = units.pop()
                unit = Unit((*last.sentences, sentence), last.tokens + unit.tokens)
        units.append(unit)
    return units


def cohesion(units: Sequence[Unit], vectors: Vectors) -> list[float]:
    """For each unit, how firmly it is tied to what precedes it. A cut inside a paragraph costs extra."""
    ties = [0.0]
    for at in range(1, len(units)):
        alike = float(pooled(vectors[max(0, at - _REACH) : at]) @ pooled(vectors[at : at + _REACH]))
        ties.append(alike + (units[at].sentences[0].paragraph == units[at - 1].sentences[-1].paragraph))
    return ties


def cut_passages(units: Sequence[Unit], ties: Sequence[float], given: Collection[int] = ()) -> list[range]:
    """Fills a window, cuts it where the subject shifts most, and starts the next window there.

    A scene break always cuts, and so does each unit in `given`, where a model saw the subject shift.
    """
    passages, start = [], 0
    while start < len(units):
        end, tokens, choices = start + 1, units[start].tokens, []
        while end < len(units) and units[end].scene == units[start].scene and end not in given:
            if tokens >= _SHORTEST_PASSAGE:
                choices.append(end)
            if tokens >= WINDOW_TOKENS:
                end = min(choices, key=ties.__getitem__)
                break
            tokens += units[end].tokens
            end += 1
        passages.append(range(start, end))
        start = end
    return passages


def cut_scenes(units: Sequence[Unit], passages: Sequence[range], ties: Sequence[float]) -> list[range]:
    """The author's scenes, with a long one divided at the weakest boundary between its middle passages."""
    breaks = [
        at for at, p in enumerate(passages) if not at or units[p.start].scene != units[p.start - 1].scene
    ]
    sizes = np.cumsum([0, *(sum(units[at].tokens for at in passage) for passage in passages)])
    waiting, scenes = list(pairwise([*breaks, len(passages)])), []
    while waiting:
        first, last = waiting.pop()
        if last - first < 2 or sizes[last] - sizes[first] <= _LONGEST_SCENE:
            scenes.append(range(passages[first].start, passages[last - 1].stop))
            continue
        margin = max(1, (last - first) // 4)
        cut = min(range(first + margin, last - margin + 1), key=lambda at: ties[passages[at].start])
        waiting += [(first, cut), (cut, last)]
    return sorted(scenes, key=lambda scene: scene.start)
