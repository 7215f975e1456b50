"""Each loss of a thing, the later mentions that may be of it, and the signs that they are.

Few things have names, so two mentions mean one thing only when enough speaks for it: the words that describe
it, its owner, and how few of its sort the book has. And the rest of the book bears a loss out: the thing drops
from sight.
"""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from novelmem.continuity.belongings import BELONGINGS, GONE, Sighting, wording
from novelmem.continuity.company import EARSHOT, is_same, subjects
from novelmem.continuity.excuses import sentence_at
from novelmem.continuity.slips import Spot
from novelmem.continuity.story import Part, Story
from novelmem.continuity.vocabulary import Vocabulary, content_words, vocabulary

_POSSIBLE, _LIKELY, _CERTAIN = 0.4, 2.0, 3.0  # of `likeness`
_MOST_AHEAD = 100  # mentions that are weighed after a loss: of its sort, and with each word that describes it
_MOST_READ = 6
_FEW = 12  # mentions of a sort of thing, in a book that has only one of them
_AFTERMATH = 6  # earshots


class Seen(NamedTuple):
    order: int
    part: Part
    thing: Sighting

    @property
    def spot(self) -> Spot:
        return Spot(self.part.key, self.thing.start, self.thing.end)

    @property
    def marks(self) -> set[str]:
        return set(self.thing.marks.split())


class Loss:
    def __init__(self, story: Story, words: Vocabulary, sort: Sequence[Seen], at: int) -> None:
        self._story, self._words, self._sort, self.seen = story, words, sort, sort[at]
        self._hinted = self.seen.thing.fate not in GONE
        if self._hinted:
            told = self.seen.thing
            self.seen = self.seen._replace(thing=told._replace(fate=told.hint, verb=told.hinted))
        thing, reach = self.seen.thing, _AFTERMATH * EARSHOT[story.language]
        self.marks, self._spots, self._owner = self.seen.marks, [self.seen.spot], thing.owner
        # "The heart" is the pink candy heart of a few lines before.
        for earlier in reversed(sort[max(0, at - 4) : at]):
            close = earlier.part is self.seen.part and thing.start - earlier.thing.start < reach
            if not close or (earlier.marks and self.marks and earlier.marks.isdisjoint(self.marks)):
                break
            self.marks |= earlier.marks
            self._spots.append(earlier.spot)
            self._owner = self._owner or earlier.thing.owner
        near = sort[max(0, at - _MOST_AHEAD) : at + _MOST_AHEAD]
        self._others = {
            one.thing.marks for one in near if one.thing.marks and self.marks.isdisjoint(one.marks)
        }
        self._everyday = thing.head in wording(story.language).EVERYDAY
        self.uses: list[tuple[Seen, float]] = []

    def follow(self, later: Sequence[Seen]) -> None:
        """Gathers the uses that the loss rules out, until the thing is got back or replaced."""
        gone = self.seen
        for seen in later:
            likeness, fate = self._likeness(seen), seen.thing.fate
            if likeness >= _LIKELY / 2 and fate in ("back", "new") and not gone.part.canon:
                theirs = is_same(self._story, seen.thing.owner or None, gone.thing.owner)
                other = seen.marks and self.marks and seen.marks.isdisjoint(self.marks)
                if not other and (fate == "back" or likeness >= _LIKELY or theirs):
                    return
            elif fate == "named" and seen.thing.head == seen.thing.name:
                continue  # it may be no thing at all
            elif fate in ("used", "named") and likeness >= _POSSIBLE and self._rules_out(seen):
                self.uses.append((seen, likeness))

    def _rules_out(self, use: Seen) -> bool:
        gone = self.seen
        if gone.part.canon:
            return not use.part.canon and gone.part.first <= use.part.first <= gone.part.last
        far = use.thing.start - gone.thing.end > _AFTERMATH * EARSHOT[self._story.language]
        return use.order > gone.order or (far and gone.thing.fate == "destroyed")

    def _likeness(self, other: Seen) -> float:
        """How much speaks for its being the same thing, before its sentence is read."""
        story, thing, marks = self._story, other.thing, other.marks
        if thing.name and self.seen.thing.name:
            return _CERTAIN if is_same(story, thing.name, self.seen.thing.name) else 0
        score = self._shared(other) - 0.7 * bool(marks - self.marks and self.marks - marks)
        if thing.owner and self._owner and not (self._everyday and not marks and self.marks):
            score += 0.8 if is_same(story, thing.owner, self._owner) else -0.4
        few = len(self._sort) <= _FEW
        return score + 0.8 * (not self._everyday) + 0.6 * few - 0.1 * min(5, len(self._others))

    def _shared(self, other: Seen) -> float:
        shared = sum(min(1.0, self._words.rarity(mark) + 0.3) for mark in other.marks & self.marks)
        return min(2.6, shared * (1.5 if self._story.language == "en" else 1))

    def weighed(self) -> Iterator[tuple[Seen, dict[str, float]]]:
        """The likeliest uses in the chapters that are checked, in reading order, each with its signs."""
        best = sorted(range(len(self.uses)), key=lambda at: -self.uses[at][1])[:_MOST_READ]
        for at in range(len(self.uses)) if self.seen.part.canon else sorted(best):
            if self.uses[at][0].part.key in self._story.checked:
                yield self.uses[at][0], self._signs(at)

    def _signs(self, at: int) -> dict[str, float]:
        (use, likeness), gone, story = self.uses[at], self.seen.thing, self._story
        # A thing that is in sight again and again has come back unseen, or is another.
        alike = [] if self.seen.part.canon else [one for one, score in self.uses if score > likeness - 0.7]
        leaf, start, end = story.leaf(use.part.key), use.thing.start, use.thing.end
        text = subjects(story.language).plain(leaf)
        shared = set[str]().union(*map(self._around, self._spots)) & self._around(use.spot)
        shared -= {*content_words(story.text(use.spot), story.language)}
        return {
            "hinted": self._hinted,
            gone.fate: 1,
            "likeness": likeness,
            "same marks": bool(self.marks & use.marks)
            and (self.marks <= use.marks or use.marks <= self.marks),
            "unmarked": not use.marks and bool(self.marks),
            "other marks": bool(use.marks and self.marks) and use.marks.isdisjoint(self.marks),
            "idle": use.thing.fate == "named",
            "spoken": bool(leaf.spans.speech_at(start)),
            "pinned": bool(
                wording(story.language).PINNED.search(
                    f"{text[max(0, start - 8) : start]}@{text[end : end + 30]}"
                )
            ),
            "chapters": math.log(max(1, len({one.order for one in alike}))),
            "uses": math.log(max(1, len(alike))),
            "echo": min(1.2, sum(max(0.0, self._words.rarity(word) - 0.5) for word in shared) * 2),
            "described": self._describes(use),
        }

    def _describes(self, other: Seen) -> bool:
        """Whether the words that it has beyond the lost thing's stand somewhere near that."""
        story, marks, reach = self._story, other.thing.marks.split(), EARSHOT[self._story.language] // 2
        text = story.leaf(self.seen.part.key).page.text
        near = " ".join(text[max(0, spot.start - reach) : spot.end + reach] for spot in self._spots)
        if story.language == "zh":
            return not self.marks.issuperset(marks) and any(a + b in near for a, b in pairwise(marks))
        return not (set(marks) - self.marks).isdisjoint(content_words(near, story.language))

    def _around(self, spot: Spot) -> set[str]:
        leaf = self._story.leaf(spot.origin)
        sentence = sentence_at(leaf, spot.start)
        return set(content_words(leaf.page.text[sentence.start : sentence.end], leaf.language))


def losses(story: Story) -> Iterator[Loss]:
    """Those with a use in a chapter that is checked."""
    sorts: dict[str, list[Seen]] = defaultdict(list)
    for order, (part, things) in enumerate(story.seen(BELONGINGS)):
        for thing in things:
            sorts[story.who(thing.head)].append(Seen(order, part, thing))
    words = vocabulary(story)
    for sort in sorts.values():
        last = max((at for at, one in enumerate(sort) if one.part.key in story.checked), default=0)
        marked: dict[str, list[int]] = defaultdict(list)
        for at, one in enumerate(sort):
            for mark in one.marks:
                marked[mark].append(at)
        for at in (at for at in range(last) if sort[at].thing.fate in GONE or sort[at].thing.hint in GONE):
            loss = Loss(story, words, sort, at)
            alike = (marked[mark][bisect_right(marked[mark], at) :][:_MOST_AHEAD] for mark in loss.marks)
            later = sorted(set(range(at + 1, min(len(sort), at + _MOST_AHEAD))).union(*alike))
            loss.follow([sort[index] for index in later])
            if any(use.part.key in story.checked for use, _ in loss.uses):
                yield loss
