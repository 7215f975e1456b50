"""A story's details, and for each the earlier ones that may be of the same thing."""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from operator import attrgetter

from novelmem.continuity.details import DETAILS, NAME, Detail, wording
from novelmem.continuity.slips import Spot
from novelmem.continuity.story import Part, Story
from novelmem.continuity.vocabulary import vocabulary

# A book is taken to open with this many words of any novel, so that a short text has common words too.
_USUAL_WORDS = 10_000
_EVERYDAY = 5e-4
_CONTEXT = 10  # content words round a detail, any of which might be the shared one
NEAR, FAR, _AROUND = 1.0, 0.8, 0.5
_MOST_POSTINGS = 30  # a word beside more details of a kind than this picks out none of them
_MOST_CANDIDATES = 12


@dataclass(eq=False)
class Placed:
    detail: Detail
    part: Part
    rank: int  # among all details, the notes' first
    who: Callable[[str], str]

    @property
    def spot(self) -> Spot:
        return Spot(self.part.key, self.detail.start, self.detail.end)

    @cached_property
    def head(self) -> str:
        return self.who(self.detail.head)

    @property
    def owner(self) -> str:
        return self.who(self.detail.owner)

    @cached_property
    def sort(self) -> tuple[str, str]:
        return self.detail.kind, self.head or self.detail.aspect or self.detail.unit

    @cached_property
    def words(self) -> dict[str, float]:
        """Each with how closely it is tied to the detail."""
        rings = ((self.detail.around, _AROUND), (self.detail.far, FAR), (self.detail.near, NEAR))
        return {self.who(word): tie for ring, tie in rings for word in ring.split("|") if word}


class Sameness:
    """A story's details of some kinds."""

    def __init__(self, story: Story, kinds: Callable[[str], bool]) -> None:
        self._vocabulary = vocabulary(story)
        self._usual = wording(story.language, "stems").usual_share
        self.who = cache(lambda word: NAME + story.who(word[1:]) if word.startswith(NAME) else word)
        self.surprise = cache(self._surprise)
        self.places = {self.who(NAME + name.text) for name in story.names.values() if name.kind == "place"}
        self._names: Counter[str] = Counter()
        self._by_word: dict[tuple[str, str], list[Placed]] = defaultdict(list)
        self._by_sort: dict[tuple[str, str], list[Placed]] = defaultdict(list)
        self._values: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._firsts: dict[tuple[tuple[str, str], str], Placed] = {}
        self.slipped: set[Placed] = set()
        self.all: list[Placed] = []
        for part, seen in story.seen(DETAILS):
            for name, count in seen.names.items():
                self._names[self.who(NAME + name)] += count
            wanted = (detail for detail in seen.details if kinds(detail.kind))
            self.all += [Placed(each, part, n, self.who) for n, each in enumerate(wanted, len(self.all))]
        self.kinds = Counter(each.detail.kind for each in self.all)
        self.checked = [each for each in self.all if each.part.key in story.checked and not each.part.canon]
        # Only by the words of the checked details, which for a draft are few.
        asked = {word for each in self.checked for word in each.words}
        asked |= {NAME + name for name in story.bearers if self.who(NAME + name) in asked}
        for each in self.all:
            self._by_sort[each.sort].append(each)
            self._values[each.sort][each.detail.value] += 1
            for value in each.detail.value.split("|"):
                self._firsts.setdefault((each.sort, value), each)
            found = asked.intersection(f"{each.detail.near}|{each.detail.far}".split("|"))
            for word in {*map(self.who, found)}:
                self._by_word[each.detail.kind, word].append(each)

    def _surprise(self, word: str) -> float:
        """In nats, at finding the word near a given detail."""
        if word.startswith(NAME):
            count = self._names[word] + 4.0
        else:
            count = max(self._vocabulary.count(word), 2) + self._usual(word) * _USUAL_WORDS
        return max(0.0, math.log((self._vocabulary.size + _USUAL_WORDS) / count / _CONTEXT))

    def is_telling(self, word: str) -> bool:
        """Whether it is a name, or a word that not every novel is full of."""
        return word.startswith(NAME) or self._usual(word) < _EVERYDAY

    def values(self, placed: Placed) -> Counter[str]:
        """How often the book gives each value to things of this sort."""
        return self._values[placed.sort]

    def company(self, kind: str, word: str) -> list[Placed]:
        """The details of the kind that have the word in their sentence."""
        return self._by_word.get((kind, word), [])

    def was_told(self, placed: Placed) -> bool:
        """Whether the book has already given its value to a thing of its sort, and not by a slip."""
        firsts = (self._firsts[placed.sort, value] for value in placed.detail.value.split("|"))
        return any(first is not placed and first not in self.slipped for first in firsts)

    def candidates(self, later: Placed) -> list[Placed]:
        """The earlier details that have most in common with it, by a quick count. The notes' are all there."""
        # What is counted afresh each time, and isn't harked back to, can be at odds only with a note.
        passing = later.detail.loose and not (
            later.detail.recalled or later.detail.definite or later.detail.aspect or later.detail.pinned
        )
        if passing and not self.all[0].part.canon:
            return []
        common: dict[Placed, float] = defaultdict(float)
        lists = [
            (found, self.surprise(word) * tie)
            for word, tie in later.words.items()
            if (found := self._by_word.get((later.detail.kind, word))) and found[0].rank < later.rank
        ]
        fellows = self._by_sort[later.sort]
        if len(self.values(later)) <= 3:  # however often it comes up, it is one thing or two
            fellows = fellows[:_MOST_POSTINGS]
        elif later.detail.definite and not later.detail.loose:  # "the fee" may be one of the latest
            at = bisect_left(fellows, later.rank, key=attrgetter("rank"))
            fellows = fellows[max(0, at - _MOST_CANDIDATES) : at]
        for found, weight in (*lists, (fellows, 3.0)):
            for each in found:
                if each.rank >= later.rank or (
                    (passing or len(found) > _MOST_POSTINGS) and not each.part.canon
                ):
                    break
                if each.head == later.head or not (each.head and later.head):
                    common[each] += weight + 100 * each.part.canon
        return sorted(common, key=lambda each: -common[each])[:_MOST_CANDIDATES]
