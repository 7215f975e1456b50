"""A passage that repeats an earlier one, word for word or nearly."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from itertools import accumulate, compress, count

from novelmem.continuity.shingles import SHINGLES, TOKEN, TOKENS_PER_WORD, Echo, echoes
from novelmem.continuity.slips import Slip, Spot
from novelmem.continuity.story import Rule, Story
from novelmem.language.phrases import PACKAGES
from novelmem.reading.leaf import Leaf
from novelmem.text import bare

# In words: the shortest passage, the longest saying or refrain, and the longest text to be read out again.
_SHORTEST, _SAYING, _DOCUMENT = 25, 60, 250
_MARGIN = 80  # words beyond an echo, where the sample may have missed its ends
_ALIKE, _SENTENCE_ALIKE, _SAME = 0.65, 0.5, 0.97
_GRAM = 3
_MOST_LOOKS = 8  # in one chapter
_SET_OFF = re.compile(
    r"(?m)^[ \t]*(?:>.*|[【\[「].*[】\]」]\W?|\|.*)$|(?s:(\*{1,2}|_)(?=\S)[^*_]{20,1500}\1)"
)


class _Tokens:
    def __init__(self, leaf: Leaf) -> None:
        text = leaf.page.text
        sentences = [TOKEN.findall(text[each.start : each.end].lower()) for each in leaf.page.sentences]
        words = [token for sentence in sentences for token in sentence]
        self.size = len(words)
        self._grams = array("q", map(hash, zip(*(words[shift:] for shift in range(_GRAM)), strict=False)))
        self.edges = list(accumulate(map(len, sentences), initial=0))

    def grams(self, start: int, end: int) -> Sequence[int]:
        return self._grams[max(0, start) : max(0, end - _GRAM + 1)]

    def covered(self, start: int, end: int, grams: set[int]) -> int:
        """How many of these tokens lie in one of the grams."""
        low, total, reached = max(0, start - _GRAM + 1), 0, start
        for at in compress(count(low), map(grams.__contains__, self.grams(low, end + _GRAM - 1))):
            stop = at + _GRAM if at + _GRAM < end else end
            total += stop - (at if at > reached else reached)
            reached = stop
        return total

    def run(self, start: int, end: int, grams: set[int], within: range) -> range:
        """The sentences around these tokens that are mostly made of the grams."""

        def alike(sentence: int) -> bool:
            if not 0 <= sentence < len(self.edges) - 1:
                return False
            low, high = self.edges[sentence : sentence + 2]
            inside = low in within and high <= within.stop
            return inside and self.covered(low, high, grams) >= _SENTENCE_ALIKE * max(high - low, 1)

        held = list(filter(alike, range(bisect_right(self.edges, start) - 1, bisect_left(self.edges, end))))
        if not held:
            return range(0)
        first, last = held[0], held[-1]
        while alike(first - 1):
            first -= 1
        while alike(last + 1):
            last += 1
        return range(first, last + 1)


@dataclass(frozen=True)
class _Repeat:
    at: Spot
    source: Spot
    words: float
    likeness: float


def _measured(story: Story, echo: Echo) -> _Repeat | None:
    leaf, source_leaf = story.leaf(echo.later.key), story.leaf(echo.earlier.key)
    later, earlier, scale = leaf.kept(_Tokens), source_leaf.kept(_Tokens), TOKENS_PER_WORD[story.language]
    margin, own = int(_MARGIN * scale), echo.later is echo.earlier
    source_end, lowest = echo.source_end + margin, 0
    if own:  # the two copies must not run into each other
        source_end = lowest = min(source_end, later.edges[bisect_right(later.edges, echo.start) - 1])
    grams = set(earlier.grams(echo.source_start - margin, source_end))
    run = later.run(echo.start, echo.end, grams, range(lowest, later.size))
    if not run:
        return None
    start, end = later.edges[run.start], later.edges[run.stop]
    within = range(start if own else earlier.size)
    source = earlier.run(echo.source_start, echo.source_end, set(later.grams(start, end)), within)
    if not source:
        return None
    shared = later.covered(
        start, end, set(earlier.grams(earlier.edges[source.start], earlier.edges[source.stop]))
    )
    if shared < _SHORTEST * scale or shared < _ALIKE * (end - start):
        return None
    spots = [
        Spot(part.key, each.page.sentences[held[0]].start, each.page.sentences[held[-1]].end)
        for part, each, held in ((echo.later, leaf, run), (echo.earlier, source_leaf, source))
    ]
    return _Repeat(spots[0], spots[1], shared / scale, shared / (end - start))


def _quoted(leaf: Leaf, spot: Spot) -> bool:
    """Whether it is all in one voice's quotation marks, with no exchange and hardly any narration."""
    runs = list(leaf.spans.runs(spot.start, spot.end))
    spoken = [(end - start, speech) for start, end, speech in runs if speech]
    closed = sum(leaf.page.text[speech.end - 1] in "”\"’'」』" for _, speech in spoken)
    return sum(size for size, _ in spoken) > 0.8 * (spot.end - spot.start) and closed <= 2


def _set_off(leaf: Leaf, spot: Spot) -> bool:
    marked = _SET_OFF.finditer(leaf.page.text, max(0, spot.start - 1500), spot.end + 1500)
    inside = sum(max(0, min(each.end(), spot.end) - max(each.start(), spot.start)) for each in marked)
    return inside > 0.7 * (spot.end - spot.start)


def _is_meant(story: Story, repeat: _Repeat) -> bool:
    wording = import_module(f"novelmem.language.{PACKAGES[story.language]}.slips.repeats")
    leaf, at = story.leaf(repeat.at.origin), repeat.at
    if _set_off(leaf, at) or wording.is_verse(story.text(at)):
        return True
    lead = leaf.page.text[max(0, at.start - wording.LEAD) : at.start]
    if _quoted(leaf, at):
        return repeat.words < _SAYING or bool(
            wording.QUOTES_AGAIN.search(lead + story.text(at)[: wording.LEAD // 4])
        )
    return repeat.words < _DOCUMENT and bool(wording.LEADS_IN.search(lead))


def _repeats(story: Story) -> Iterator[_Repeat]:
    for chapter in echoes(story):
        found: list[Spot] = []
        for echo in sorted(chapter, key=lambda echo: -echo.shared)[:_MOST_LOOKS]:
            repeat = _measured(story, echo)
            if repeat and not any(at.start < repeat.at.end and repeat.at.start < at.end for at in found):
                found.append(repeat.at)
                if not _is_meant(story, repeat):
                    yield repeat


def find(story: Story) -> Iterator[Slip]:
    found = [(repeat, bare(story.text(repeat.source))[:60]) for repeat in _repeats(story)]
    chapters = Counter(opening for opening, _ in {(opening, each.at.origin) for each, opening in found})
    for repeat, opening in found:
        if chapters[opening] > 1 and repeat.words < _SAYING:
            continue  # a refrain
        message = story.say(
            "repeated exactly" if repeat.likeness >= _SAME else "repeated nearly", repeat.source
        )
        confidence = min(0.95, 0.3 + 0.4 * repeat.likeness + repeat.words / 300)
        yield Slip("repeat", (opening,), message, repeat.at, (repeat.source,), confidence)


RULE = Rule([SHINGLES], find)
