"""Sets each detail beside the earlier one most likely to be of the same thing, and sees whether they agree."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from novelmem.continuity.excuses import modes_at, sentence_at, tells_of_change
from novelmem.continuity.odds import odds
from novelmem.continuity.sameness import Placed, Sameness
from novelmem.continuity.slips import Slip
from novelmem.continuity.story import Story
from novelmem.records import Category
from novelmem.text import one_line

_NEEDED = 0.25  # the log odds of being one thing; lower, and false alarms pass one in 125,000 words
_DOUBT = 1.0  # a detail that agrees, with odds within this of the one that doesn't, settles it
_SAME_BREATH = 300  # characters within which an author knows what was just written
_NO_FACT = frozenset({"dreamt", "supposed", "figurative", "doubted", "negated"})


@dataclass(frozen=True)
class Comparison:
    """One sort of detail."""

    kinds: Callable[[str], bool]
    agree: Callable[[Sameness, Placed, Placed], bool]  # the later, and then the earlier
    category: Callable[[Placed], Category]
    phrase: str

    def find(self, story: Story) -> Iterator[Slip]:
        sameness = Sameness(story, self.kinds)
        for later in sameness.checked:
            rated = [
                (odds(sameness, later, earlier), earlier)
                for earlier in sameness.candidates(later)
                if earlier not in sameness.slipped and _holds(earlier, later)
            ]
            if clash := self._clash(story, sameness, later, sorted(rated, key=lambda each: -each[0])):
                sameness.slipped.add(later)
                yield self._slip(story, later, clash[1], clash[0] - _NEEDED)

    def _clash(
        self, story: Story, sameness: Sameness, later: Placed, rated: list[tuple[float, Placed]]
    ) -> tuple[float, Placed] | None:
        for fit, earlier in rated:
            if fit < _NEEDED:
                break
            # The text doesn't settle what a note contradicts.
            rivals = (
                each for near, each in rated if near > fit - _DOUBT and each.part.canon >= earlier.part.canon
            )
            if any(self.agree(sameness, later, each) for each in rivals):
                continue
            if _is_fact(story, earlier) and not _adjoin(earlier, later):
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
            round(min(0.9, 0.55 + 0.1 * margin), 2),
        )


def _holds(earlier: Placed, later: Placed) -> bool:
    return not earlier.part.canon or earlier.part.first <= later.part.first <= earlier.part.last


def _adjoin(earlier: Placed, later: Placed) -> bool:
    return earlier.part is later.part and later.detail.start - earlier.detail.end < _SAME_BREATH


def _is_fact(story: Story, placed: Placed) -> bool:
    modes = modes_at(story.leaf(placed.part.key), placed.detail.start) & _NO_FACT
    # "He didn't pay the ninety pounds" still takes them to be ninety.
    return (
        not modes
        or (modes == {"negated"} and placed.detail.definite)
        or (placed.part.canon and "negated" not in modes)
    )


def _explained(story: Story, later: Placed) -> bool:
    leaf = story.leaf(later.part.key)
    sentence = sentence_at(leaf, later.detail.start)
    return later.detail.current or tells_of_change(leaf, sentence.start, sentence.end)
