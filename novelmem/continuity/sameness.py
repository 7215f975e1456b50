"""Whether two details are of one thing, judged by how unlikely they are to share their words by chance."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from novelmem.continuity.details import DETAILS, NAME, Detail, wording
from novelmem.continuity.slips import Spot
from novelmem.continuity.story import Part, Story
from novelmem.continuity.vocabulary import vocabulary

# A book is taken to open with this many words of any novel, so that a short text has common words too.
_USUAL_WORDS = 10_000
_CONTEXT = 10  # content words round a detail, any of which might be the shared one
_NEAR, _FAR, _AROUND = 1.0, 0.8, 0.5
_FADING = 0.7  # words come in company, so each further one says less
_MOST_POSTINGS = 25  # a word beside more details of a kind than this picks out none of them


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

    @cached_property
    def words(self) -> dict[str, float]:
        """Each with how closely it is tied to the detail."""
        rings = ((self.detail.around, _AROUND), (self.detail.far, _FAR), (self.detail.near, _NEAR))
        return {self.who(word): tie for ring, tie in rings for word in ring.split("|") if word}


class Sameness:
    """A story's details of some kinds."""

    def __init__(self, story: Story, kinds: Callable[[str], bool]) -> None:
        self._story, self._vocabulary = story, vocabulary(story)
        self._usual = wording(story.language, "stems").usual_share
        self.who = cache(lambda word: NAME + story.who(word[1:]) if word.startswith(NAME) else word)
        self.surprise = cache(self._surprise)
        self._names: Counter[str] = Counter()
        self._by_word: dict[tuple[str, str], list[Placed]] = defaultdict(list)
        self._by_head: dict[tuple[str, str], list[Placed]] = defaultdict(list)
        self.all: list[Placed] = []
        for part, seen in story.seen(DETAILS):
            for name, count in seen.names.items():
                self._names[self.who(NAME + name)] += count
            wanted = (detail for detail in seen.details if kinds(detail.kind))
            self.all += [Placed(each, part, n, self.who) for n, each in enumerate(wanted, len(self.all))]
        self.checked = [each for each in self.all if each.part.key in story.checked and not each.part.canon]
        self._index()

    def _index(self) -> None:
        """Only by the words of the checked details, which for a draft are few."""
        asked = {word for each in self.checked for word in each.words}
        asked |= {NAME + name for name in self._story.bearers if self.who(NAME + name) in asked}
        for each in self.all:
            detail = each.detail
            self._by_head[detail.kind, each.head or detail.unit].append(each)
            found = asked.intersection(f"{detail.near}|{detail.far}".split("|"))
            for word in {*map(self.who, found)}:
                self._by_word[detail.kind, word].append(each)

    def _surprise(self, word: str) -> float:
        """In nats, at finding the word near a given detail."""
        if word.startswith(NAME):
            count = self._names[word] + 4.0
        else:
            count = max(self._vocabulary.count(word), 2) + self._usual(word) * _USUAL_WORDS
        return max(0.0, math.log((self._vocabulary.size + _USUAL_WORDS) / count / _CONTEXT))

    def fellows(self, placed: Placed) -> list[Placed]:
        """Every detail of its kind with its head, or with its unit where it has none."""
        return self._by_head[placed.detail.kind, placed.head or placed.detail.unit]

    def candidates(self, placed: Placed) -> Collection[Placed]:
        lists = [
            self.fellows(placed),
            *(self._by_word.get((placed.detail.kind, word), ()) for word in placed.words),
        ]
        return {
            each: None
            for found in lists
            if len(found) <= _MOST_POSTINGS
            for each in found
            if each is not placed
        }

    def shared(self, one: Placed, other: Placed, besides: Collection[str]) -> list[tuple[float, str]]:
        """The words in common, the most telling first."""
        common = (word for word in one.words.keys() & other.words.keys() if word not in besides)
        return sorted(((self.surprise(w) * one.words[w] * other.words[w], w) for w in common), reverse=True)

    def overlap(self, one: Placed, other: Placed, besides: Collection[str]) -> float:
        return sum(weight * _FADING**n for n, (weight, _) in enumerate(self.shared(one, other, besides)))

    def strangers(self, one: Placed, other: Placed) -> Iterator[str]:
        """The names close to one detail that are nowhere round the other."""
        return (
            w for w, tie in one.words.items() if tie == _NEAR and w.startswith(NAME) and w not in other.words
        )
