"""Which word of an English name is a slip of the pen for another."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from novelmem.continuity.roll import RARE, Entry, Roll, Signs, Suspicion
from novelmem.language.english.names import lexicon
from novelmem.language.english.slips.resemblance import (
    derived,
    gender_of,
    genders_differ,
)

_SCENE = 3000  # characters


@dataclass
class Spellings:
    roll: Roll

    @cached_property
    def having(self) -> dict[str, list[Entry]]:
        """By word, the most used first."""
        found = defaultdict(list)
        for entry in sorted(self.roll.values(), key=lambda each: -each.count):
            for word in dict.fromkeys(entry.name.split()):
                found[word].append(entry)
        return dict(found)

    @cached_property
    def uses(self) -> Counter[str]:
        return Counter({word: sum(each.count for each in entries) for word, entries in self.having.items()})

    def misspellings(self) -> Iterator[Suspicion]:
        words = [word for word in self.having if len(word) > 3]
        distances = process.cdist(words, words, scorer=OSA.distance, score_cutoff=2, dtype=np.uint8)
        for word, row in zip(words, distances, strict=True):
            near = np.flatnonzero((row > 0) & (row <= 1 + (len(word) > 6)))
            if not len(near) or word.lower() in lexicon.WORLD_PLACES or lexicon.title_of(word):
                continue
            for distance, at in sorted((int(row[at]), at) for at in near):
                if self._slips_from(word, words[at]) or self._drifts_from(word, words[at]):
                    yield from self._misspelt(word, words[at], distance)

    def _slips_from(self, word: str, other: str) -> bool:
        return self.uses[word] <= RARE and self.uses[word] <= self.uses[other]

    def _drifts_from(self, word: str, other: str) -> bool:
        """One spelling takes over for good, or is a small share of the two."""
        new, old = (
            [self.roll.story.order[s.origin] for e in self.having[w] for s in e.spots] for w in (word, other)
        )
        return self.uses[other] > RARE and (max(old) < min(new) or 20 * self.uses[word] < self.uses[other])

    def _misspelt(self, word: str, other: str, distance: float) -> Iterator[Suspicion]:
        low, other_low = word.lower(), other.lower()
        if word.replace("w", "r") == other:  # as a lisp is written
            return
        if (
            derived(word, other)
            or (word[-1] == "s" and word[:-1] == other[:-1])
            or {gender_of(word), gender_of(other)} == {"male", "female"}
        ):
            return
        for odd in self.having[word]:
            usual = self.roll.get(" ".join(other if each == word else each for each in odd.name.split()))
            if not usual and " " in odd.name and not self._goes_on_as(odd, other):
                return  # Mary Maxon isn't John Mason
        for odd in self.having[word]:
            usual = self.roll.get(odd.name.replace(word, other)) or self.having[other][0]
            if genders_differ(odd, usual):
                continue
            if " " in odd.name:
                signs: Signs = {"misspelt": 1, "goes on as": self._goes_on_as(odd, other)}
                yield Suspicion("misspelt", odd, usual, signs, (word, other))
            elif not (
                lexicon.is_common(word) or lexicon.is_common(other) or low.endswith(("ing", "ly", "ed"))
            ):
                doubts = [
                    distance > 1,
                    len(word) < 6,
                    low[0] != other_low[0],
                    low in lexicon.GIVEN_NAMES and other_low in lexicon.GIVEN_NAMES,
                    self.uses[other] < 5,
                    self.uses[other] == 1 and low not in lexicon.GIVEN_NAMES,
                    self.uses[word] > RARE,
                ]
                if sum(doubts) < 3:
                    yield Suspicion(
                        "misspelt", odd, usual, {"misspelt": 1, "doubts": sum(doubts)}, (word, other)
                    )

    def _goes_on_as(self, odd: Entry, given: str) -> bool:
        """Someone is brought in by their full name, and from then on has this given name."""
        alone = self.roll.get(given)
        if not alone or alone.count != self.uses[given] or odd.name[:3] != given[:3]:
            return False
        first, then = odd.spots[0], alone.spots[0]
        return first.origin == then.origin and 0 < then.start - first.start < _SCENE
