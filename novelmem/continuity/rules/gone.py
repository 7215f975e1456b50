"""A thing in use after it was destroyed, lost or parted with.

Few things have names, so two mentions mean one thing only when enough speaks for it: the words that describe
it, its owner, and how few of its sort the book has. And the rest of the book bears a loss out: the thing drops
from sight.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from novelmem.continuity.belongings import BELONGINGS, GONE, Sighting, wording
from novelmem.continuity.company import EARSHOT, is_same, subjects
from novelmem.continuity.excuses import modes_at, sentence_at, tells_of_change
from novelmem.continuity.slips import Slip, Spot
from novelmem.continuity.story import Part, Rule, Story
from novelmem.continuity.vocabulary import WORDS, Vocabulary, content_words, vocabulary

_ENOUGH, _CERTAIN = 2.0, 3.0  # of `_likeness`
_MOST_AHEAD = 100  # mentions that are weighed after a loss: of its sort, and with each word that describes it
_MOST_USES, _MOST_READ = 4, 12
_MOST_CHAPTERS = 2  # a thing that is used in more has come back unseen, or is another
_FEW = 12  # mentions of a sort of thing, in a book that has only one of them
_IDLE = 0.9  # against a mention that doesn't show the thing in use
_AFTERMATH = 6  # earshots


class _Seen(NamedTuple):
    order: int
    part: Part
    thing: Sighting

    @property
    def spot(self) -> Spot:
        return Spot(self.part.key, self.thing.start, self.thing.end)


class _Loss:
    def __init__(self, story: Story, words: Vocabulary, sort: Sequence[_Seen], at: int) -> None:
        self._story, self._words, self.seen, self._count = story, words, sort[at], len(sort)
        thing, reach = self.seen.thing, _AFTERMATH * EARSHOT[story.language]
        self.marks, self._spots = set(thing.marks.split()), [self.seen.spot]
        self._owner = thing.owner
        # "The heart" is the pink candy heart of a few lines before.
        for earlier in reversed(sort[max(0, at - 4) : at]):
            marks = set(earlier.thing.marks.split())
            close = earlier.part is self.seen.part and thing.start - earlier.thing.start < reach
            if not close or (marks and self.marks and marks.isdisjoint(self.marks)):
                break
            self.marks |= marks
            self._spots.append(earlier.spot)
            self._owner = self._owner or earlier.thing.owner
        self._others = {
            one.thing.marks
            for one in sort[max(0, at - _MOST_AHEAD) : at + _MOST_AHEAD]
            if one.thing.marks and self.marks.isdisjoint(one.thing.marks.split())
        }

    def likeness(self, other: _Seen) -> float:
        """How much speaks for its being the same thing, before its sentence is read."""
        story, thing = self._story, other.thing
        if thing.name and self.seen.thing.name:
            return _CERTAIN if is_same(story, thing.name, self.seen.thing.name) else 0
        marks, everyday = set(thing.marks.split()), thing.head in wording(story.language).EVERYDAY
        shared = sum(min(1.0, self._words.rarity(mark) + 0.3) for mark in marks & self.marks)
        score = min(2.6, shared * (1.5 if story.language == "en" else 1))
        score -= 0.7 * bool(marks - self.marks and self.marks - marks)
        if thing.owner and self._owner and not (everyday and not marks and self.marks):
            score += 0.8 if is_same(story, thing.owner, self._owner) else -0.4
        return (
            score
            + (0 if everyday else 0.8)
            + (0.6 if self._count <= _FEW else 0)
            - 0.1 * min(5, len(self._others))
        )

    def echo(self, other: _Seen) -> float:
        """For the rare words that its sentence shares with those of the loss."""
        own = set[str]().union(*map(self._around, self._spots)) & self._around(other.spot)
        own -= {*content_words(self._story.text(other.spot), self._story.language)}
        shared = min(1.2, sum(max(0.0, self._words.rarity(word) - 0.5) for word in own) * 2)
        return shared + (0.9 if self._describes(other) else 0)

    def _describes(self, other: _Seen) -> bool:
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


def _find(story: Story) -> Iterator[Slip]:
    sorts: dict[str, list[_Seen]] = defaultdict(list)
    for order, (part, things) in enumerate(story.seen(BELONGINGS)):
        for thing in things:
            sorts[story.who(thing.head)].append(_Seen(order, part, thing))
    words, reported = vocabulary(story), set[Spot]()
    for sort in sorts.values():
        last = max((at for at, one in enumerate(sort) if one.part.key in story.checked), default=0)
        marked: dict[str, list[int]] = defaultdict(list)
        for at, one in enumerate(sort):
            for mark in one.thing.marks.split():
                marked[mark].append(at)
        for at in (at for at in range(last) if sort[at].thing.fate in GONE):
            loss = _Loss(story, words, sort, at)
            alike = (marked[mark][bisect_right(marked[mark], at) :][:_MOST_AHEAD] for mark in loss.marks)
            later = sorted(set(range(at + 1, min(len(sort), at + _MOST_AHEAD))).union(*alike))
            for slip in _slips(story, loss, [sort[index] for index in later]):
                if slip.at not in reported:
                    reported.add(slip.at)
                    yield slip


def _slips(story: Story, loss: _Loss, later: Sequence[_Seen]) -> Iterator[Slip]:
    gone, uses = loss.seen, list[tuple[_Seen, float]]()
    for seen in later:
        likeness, fate = loss.likeness(seen), seen.thing.fate
        if likeness >= _ENOUGH / 2 and fate in ("back", "new") and not gone.part.canon:
            if (
                fate == "back"
                or likeness >= _ENOUGH
                or is_same(story, seen.thing.owner or None, gone.thing.owner)
            ):
                break
        elif fate == "named" and seen.thing.head == seen.thing.name:
            continue  # it may be no thing at all
        elif fate in ("used", "named") and likeness >= _ENOUGH - 1 and _follows(story, gone, seen):
            uses.append((seen, likeness - _IDLE * (fate == "named")))
    if not any(seen.part.key in story.checked for seen, _ in uses) or not _is_fact(story, gone):
        return
    # What is stolen is mostly got back, in more ways than can be read.
    busy = sum(likeness >= _ENOUGH for _, likeness in uses)
    if not gone.part.canon and busy > (_MOST_READ if gone.thing.fate == "destroyed" else _MOST_USES):
        return
    uses = [
        (seen, score)
        for seen, likeness in uses[:_MOST_READ]
        if (score := likeness + loss.echo(seen)) >= _ENOUGH
    ]
    uses = [
        (seen, score) for seen, score in uses if _is_fact(story, seen) and not _by_thief(story, gone, seen)
    ]
    sure = gone.part.canon or (gone.thing.fate == "destroyed" and uses and uses[0][1] >= _CERTAIN)
    if len({seen.order for seen, _ in uses}) > _MOST_CHAPTERS and not sure:
        return
    for seen, score in uses:
        leaf = story.leaf(seen.part.key)
        sentence = sentence_at(leaf, seen.thing.start)
        if tells_of_change(leaf, sentence.start, sentence.end):
            return
        if wording(story.language).is_missed(leaf, seen.thing.start, seen.thing.end):
            continue
        thing = " ".join(story.text(seen.spot).split())
        message = story.say(f"thing {gone.thing.fate}", gone.spot, thing=thing[:1].upper() + thing[1:])
        topic = (gone.thing.head, gone.thing.marks, gone.thing.fate)
        evidence = Spot(
            gone.part.key, min(gone.thing.start, gone.thing.verb), max(gone.thing.end, gone.thing.verb + 1)
        )
        yield Slip("item", topic, message, seen.spot, (evidence,), min(0.85, 0.3 + score / 6))


def _follows(story: Story, gone: _Seen, use: _Seen) -> bool:
    """Whether the use is one that the loss rules out."""
    if gone.thing.fate == "given" and not is_same(story, use.thing.owner or None, gone.thing.owner):
        return False
    if gone.part.canon:
        return not use.part.canon and gone.part.first <= use.part.first <= gone.part.last
    far = use.thing.start - gone.thing.end > _AFTERMATH * EARSHOT[story.language]
    return use.order > gone.order or (far and gone.thing.fate == "destroyed")


def _by_thief(story: Story, gone: _Seen, use: _Seen) -> bool:
    """Whoever is named as stealing a thing has it, unless another is plainly seen with it."""
    leaf, thing, reach = story.leaf(gone.part.key), gone.thing, EARSHOT[story.language] // 12
    if not wording(story.language).THEFT.match(subjects(story.language).plain(leaf), thing.verb):
        return False
    near = leaf.spans.mentions_in(thing.verb - reach, thing.verb + reach)
    owning = (
        range(thing.start - reach // 3, thing.start + 1)
        if thing.start < thing.verb
        else range(thing.verb, thing.end)
    )
    thieves = [one.name for one in near if one.start not in owning]
    if thing.verb < thing.start:
        thieves += filter(None, [subjects(story.language).subject_at(leaf, thing.verb)])
    return any(not use.thing.owner or is_same(story, use.thing.owner, thief) for thief in thieves)


def _is_fact(story: Story, seen: _Seen) -> bool:
    allowed = {"said", "remembered"} if seen.thing.fate in GONE else set()
    return modes_at(story.leaf(seen.part.key), seen.thing.verb or seen.thing.start) <= allowed


RULE = Rule([BELONGINGS, WORDS], _find)
