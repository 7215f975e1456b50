"""Sets each detail beside the earlier one most likely to be of the same thing, and sees whether they agree."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from novelmem.continuity.details import NAME
from novelmem.continuity.excuses import modes_at, sentence_at, tells_of_change
from novelmem.continuity.sameness import Placed, Sameness
from novelmem.continuity.slips import Slip
from novelmem.continuity.story import Story
from novelmem.records import Category
from novelmem.text import one_line

# Weights of evidence that two details are of one thing, in nats as shared words are.
_SAME_HEAD = 2.0
_SAME_PERSON = 7.0
_NO_HEAD = -2.0
_OTHER_UNIT = -2.0
_OTHER_QUALIFIER = -1.5
_STRANGER = -0.7
_KNOWN = 1.5
_LOOSE = -3.0
_CANON = 3.0
_SAME_CHAPTER = -2.5
_PER_RIVAL = -0.8  # times the logarithm of how many such details the book has
_DOUBT = 2.5  # a detail that agrees, and fits within this of the one that doesn't, settles it

_SAME_BREATH = 300  # characters within which an author knows what was just written
_NO_FACT = frozenset({"dreamt", "supposed", "figurative", "doubted", "negated"})


@dataclass(frozen=True)
class Comparison:
    """One sort of detail."""

    kinds: Callable[[str], bool]
    agree: Callable[[Sameness, Placed, Placed], bool]  # the later, and then the earlier
    needed: Callable[[Placed], float]  # how well they must fit
    category: Callable[[Placed], Category]
    phrase: str

    def find(self, story: Story) -> Iterator[Slip]:
        sameness = Sameness(story, self.kinds)
        slipped: set[Placed] = set()
        for later in sameness.checked:
            fits = [
                (_fit(sameness, later, earlier), earlier)
                for earlier in sameness.candidates(later)
                if earlier.rank < later.rank and earlier not in slipped and _holds(earlier, later)
            ]
            needed = self.needed(later)
            fits = sorted((each for each in fits if each[0] > needed - _DOUBT), key=lambda each: -each[0])
            if clash := self._clash(story, sameness, later, fits, needed):
                slipped.add(later)
                yield self._slip(story, later, clash[1], clash[0] - needed)

    def _clash(
        self, story: Story, sameness: Sameness, later: Placed, fits: list[tuple[float, Placed]], needed: float
    ) -> tuple[float, Placed] | None:
        agreeing = [(fit, each) for fit, each in fits if self.agree(sameness, later, each)]
        for fit, earlier in fits:
            if fit < needed:
                break
            if any(
                rival > fit - _DOUBT and (each.part.canon or not earlier.part.canon)
                for rival, each in agreeing
            ):
                continue
            if (fit, earlier) not in agreeing and _is_fact(story, earlier) and not _adjoin(earlier, later):
                return (fit, earlier) if _is_fact(story, later) and not _explained(story, later) else None
        return None

    def _slip(self, story: Story, later: Placed, earlier: Placed, margin: float) -> Slip:
        now, before = (one_line(story.text(each.spot)).replace("_", "") for each in (later, earlier))
        detail = earlier.detail
        return Slip(
            self.category(later),
            (detail.kind, detail.head, detail.value, later.detail.value),
            story.say(self.phrase, earlier.spot, now=now, before=before),
            later.spot,
            (earlier.spot,),
            round(min(0.9, 0.55 + 0.05 * margin), 2),
        )


def _holds(earlier: Placed, later: Placed) -> bool:
    return not earlier.part.canon or earlier.part.first <= later.part.first <= earlier.part.last


def _adjoin(earlier: Placed, later: Placed) -> bool:
    return earlier.part is later.part and later.detail.start - earlier.detail.end < _SAME_BREATH


def _fit(sameness: Sameness, later: Placed, earlier: Placed) -> float:
    new, old = later.detail, earlier.detail
    fit = _heads_fit(later, earlier)
    if fit == -math.inf:
        return fit
    rivals = min(len(sameness.fellows(later)), len(sameness.fellows(earlier)))
    return (
        fit
        + sameness.overlap(later, earlier, ())
        + _PER_RIVAL * math.log(max(1, rivals - 1))
        + _KNOWN * (new.definite + new.recalled)
        + _LOOSE * (new.loose or old.loose)
        + _OTHER_UNIT * bool(new.unit and old.unit and new.unit != old.unit)
        + _OTHER_QUALIFIER * _differ(new.qualifier, old.qualifier)
        + _STRANGER * min(len([*sameness.strangers(later, earlier)]), 2)
        + _CANON * earlier.part.canon
        + _SAME_CHAPTER * (earlier.part is later.part)
    )


def _differ(one: str, other: str) -> bool:
    return bool(one and other and one not in other and other not in one)


def _heads_fit(one: Placed, other: Placed) -> float:
    if one.head and one.head == other.head:
        return _SAME_PERSON if one.head.startswith(NAME) else _SAME_HEAD
    if one.head and other.head:
        return -math.inf
    if one.detail.unit and one.detail.unit == other.detail.unit:
        return 0.0
    if not one.head and not other.head:
        return -math.inf if one.detail.kind == "count" else 0.0
    bare, headed = (other, one) if one.head else (one, other)
    return _NO_HEAD if headed.head in bare.words else -math.inf


def _is_fact(story: Story, placed: Placed) -> bool:
    return placed.part.canon or not modes_at(story.leaf(placed.part.key), placed.detail.start) & _NO_FACT


def _explained(story: Story, later: Placed) -> bool:
    leaf = story.leaf(later.part.key)
    sentence = sentence_at(leaf, later.detail.start)
    return tells_of_change(leaf, sentence.start, sentence.end)
