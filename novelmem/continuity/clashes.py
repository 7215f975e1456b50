"""Sets each detail beside the earlier one most likely to be of the same thing, and sees whether they agree."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from novelmem.continuity.details import wording
from novelmem.continuity.excuses import modes_at, sentence_at, tells_of_change
from novelmem.continuity.odds import odds
from novelmem.continuity.sameness import Placed, Sameness
from novelmem.continuity.slips import Slip
from novelmem.continuity.story import Story
from novelmem.records import Category
from novelmem.text import one_line

_NEEDED = 0.5  # the log odds of being one thing; lower, and false alarms pass one in 80,000 words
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
            candidates = [
                each
                for each in sameness.candidates(later)
                if each not in sameness.slipped and _holds(each, later)
            ]
            differing = (each for each in candidates if each.detail.value != later.detail.value)
            if all(odds(sameness, later, each) < _NEEDED for each in differing):
                continue
            rated = [(odds(sameness, later, each), each) for each in candidates]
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
            if is_evidence(story, earlier, later):
                return (fit, earlier) if is_asserted(story, later) else None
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


def is_evidence(story: Story, earlier: Placed, later: Placed) -> bool:
    """A wish or a simile near a figure seldom unsettles it: "she would walk the six miles"."""
    if earlier.part is later.part and later.detail.start - earlier.detail.end < _SAME_BREATH:
        return False
    modes = modes_at(story.leaf(earlier.part.key), earlier.detail.start)
    if earlier.part.canon:
        return "negated" not in modes or earlier.detail.definite
    return not modes & {"dreamt", "doubted"} and not _is_unreal(story, earlier)


def is_asserted(story: Story, later: Placed) -> bool:
    leaf, detail = story.leaf(later.part.key), later.detail
    modes, sentence = modes_at(leaf, detail.start) & _NO_FACT, sentence_at(leaf, detail.start)
    # "He wouldn't pay the ninety pounds" still takes them to be ninety.
    if modes - ({"negated", "supposed"} if detail.definite or detail.pinned else set()) or _is_unreal(
        story, later
    ):
        return False
    return not detail.current and not tells_of_change(leaf, sentence.start, sentence.end)


def _is_unreal(story: Story, placed: Placed) -> bool:
    leaf, cues = story.leaf(placed.part.key), wording(story.language, "retellings")
    start = max(sentence_at(leaf, placed.detail.start).start, placed.detail.start - 2 * cues.CLAUSE)
    return bool(cues.UNREAL.search(leaf.page.text[start : placed.detail.start]))
