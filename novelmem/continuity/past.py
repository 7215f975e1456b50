"""Finds the earlier passages that have what someone denies, with that person there. It opens no leaf."""

import math
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest

from novelmem.continuity.company import EARSHOT, appearances
from novelmem.continuity.denials import Denial, wording
from novelmem.continuity.roll import USES, Signs, naming_of
from novelmem.continuity.slips import Spot
from novelmem.continuity.story import Observer, Part, Story
from novelmem.continuity.vocabulary import vocabulary
from novelmem.reading.leaf import Leaf

_MOST_LEAVES = 6  # searched for one denial
_MOST_PLACES = 12  # of one word or name in a leaf
_SAME_SCENE = 6  # earshots: what came so shortly before is the occasion itself
_NAME = 0.5  # beside the rarity of a word
_LEAST_SHARE, _LEAST_WEIGHT = 0.5, 0.75
_BEST = {"met": 1, "been": 6, "done": 6, "told": 6}  # passages of a leaf; only reading them tells these apart
_FURTHEST = 3  # earshots
_RARE = 6  # times in the book
_EVERYWHERE = -1  # where the narrator is

_Places = dict[str, list[int]]


def _presence(leaf: Leaf) -> tuple[_Places, _Places]:
    """Where each person speaks or acts, and where anyone or anything is mentioned."""
    present, mentioned = defaultdict[str, list[int]](list), defaultdict[str, list[int]](list)
    if leaf.page.narrator:
        present[leaf.page.narrator].append(_EVERYWHERE)
    for at, name in leaf.kept(appearances):
        present[name].append(at)
    for one in leaf.page.mentions:
        mentioned[one.name].append(one.start)
        if one.how == "pronoun" and not leaf.spans.speech_at(one.start):
            present[one.name].append(one.start)
    return dict(present), dict(mentioned)


PRESENCE = Observer("presence", tuple[_Places, _Places], _presence, version=2)


def _distance(places: list[int], at: int) -> float:
    index = bisect_left(places, at)
    return min((abs(each - at) for each in places[max(0, index - 1) : index + 1]), default=math.inf)


class Past:
    def __init__(self, story: Story) -> None:
        self._story, self._words, self._earshot = story, vocabulary(story), EARSHOT[story.language]
        self._texts = {part.key: text for part, (text, _) in story.seen(USES)}
        # By bearer, and then by chapter.
        self._present, self._mentioned = (defaultdict[str, _Places](dict) for _ in range(2))
        for part, seen in story.seen(PRESENCE):
            for table, places in zip((self._present, self._mentioned), seen, strict=True):
                for name, offsets in () if part.canon else places.items():
                    own = table[story.who(name)]
                    own[part.key] = sorted([*own.get(part.key, ()), *offsets])

    def passages(self, part: Part, denial: Denial) -> Iterator[tuple[Spot, Signs]]:
        story, present = self._story, self._present[self._story.who(denial.who)]
        table = self._present if denial.kind == "met" else self._mentioned
        names = [table[story.who(name)] for name in denial.names]
        spelling = wording(story.language).spelling
        rarity = {word: self._words.rarity(word) for word in denial.words}
        patterns = {word: re.compile(spelling(word)) for word in rarity}
        last = story.order[part.key] - (denial.kind in ("met", "been"))
        # What is spelt in a chapter is quick to see, and bounds what any passage of it has.
        stems = [(word[: max(2, len(word) - 1)], weight) for word, weight in rarity.items()]

        def promise(key: str) -> float:
            words = sum(weight for stem, weight in stems if stem in self._texts[key])
            return (words or not stems) and words + _NAME * sum(key in each for each in names)

        chapters = (key for key in present if story.order[key] <= last)
        for key in filter(promise, nlargest(_MOST_LEAVES, chapters, key=promise)):
            text = self._texts[key]
            end = self._end(key, part, denial)
            found = {
                word: [one.start() for one in patterns[word].finditer(text, 0, max(0, end))]
                for word in rarity
            }
            named = [each.get(key, []) for each in names]
            anchors = [
                at for places in found.values() or named for at in places[:_MOST_PLACES] if 0 <= at < end
            ]
            if denial.kind == "met" and named[0][:1] == [_EVERYWHERE]:
                anchors = [at for at in present[key][:_MOST_PLACES] if 0 <= at < end]
            weighed = ((at, self._signs(text, at, found, named, rarity, present[key])) for at in anchors)
            kept = [(at, signs | {"same chapter": key == part.key}) for at, signs in weighed if signs]
            for at, signs in nlargest(
                _BEST.get(denial.kind, 2),
                kept,
                key=lambda each: each[1]["share"] - each[1]["away"] / 4,
            ):
                yield Spot(key, at, at + self._length(text, at, denial)), signs

    def _end(self, key: str, part: Part, denial: Denial) -> int:
        """Up to where a chapter is past."""
        between, length = self._story.order[part.key] - self._story.order[key], len(self._texts[key])
        return length if between > 1 else denial.at - _SAME_SCENE * self._earshot + between * length

    def is_before(self, spot: Spot, part: Part, denial: Denial) -> bool:
        return spot.start < self._end(spot.origin, part, denial)

    def _length(self, text: str, at: int, denial: Denial) -> int:
        plain = naming_of(self._story.language).plain
        return next((len(name) for name in denial.names if text.startswith(plain(name), at)), 1)

    def _signs(
        self,
        text: str,
        at: int,
        found: _Places,
        named: list[list[int]],
        rarity: dict[str, float],
        there: list[int],
    ) -> Signs:
        earshot = self._earshot
        away = 0 if there[0] == _EVERYWHERE else _distance(there, at) / earshot
        if away > _FURTHEST:
            return {}
        words = [word for word, places in found.items() if _distance(places, at) < earshot / 5]
        names = sum(places[:1] == [_EVERYWHERE] or _distance(places, at) < earshot / 2 for places in named)
        weight = sum(rarity[word] for word in words)
        share = (weight + _NAME * names) / (sum(rarity.values()) + _NAME * len(named))
        # One everyday word is in any number of passages.
        rare = any(self._words.count(word) <= _RARE for word in words)
        if share < _LEAST_SHARE or (rarity and not rare and weight + _NAME * names < _LEAST_WEIGHT):
            return {}
        return {
            "share": share,
            "weight": min(2.0, weight + _NAME * names * bool(words)),
            "rare word": rare,
            "name missing": names < len(named),
            "away": away,
        }
