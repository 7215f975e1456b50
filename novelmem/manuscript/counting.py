"""Headings that count: the likeliest sequence among numbered lines, and what is odd about it."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from novelmem.manuscript.layout import Layout, any_between

# A heading earns a point. These are what it costs to follow one whose number is lower by so much.
_STEP_COSTS = {1: 0.0, 0: 0.9, 2: 0.8, 3: 1.3}
_JUMP_COST = 2.6
_RESTART_COST = 1.4


def best_sequence(layout: Layout, candidates: list[int], dividers: Sequence[int]) -> list[int]:
    """The subsequence that counts best, in one pass. Stray numbers don't repay the jump to them and back."""
    scores: dict[int, float] = {}
    previous: dict[int, int | None] = {}
    by_number: dict[int, int] = {}
    best: int | None = None
    for index in _without_lists(layout, candidates):
        number = layout.number(index) or 0
        ways: list[tuple[float, int | None]] = [(0.0 if number <= 1 else -1.2, None)]
        for step, cost in _STEP_COSTS.items():
            if (earlier := by_number.get(number - step)) is not None:
                ways.append((scores[earlier] - cost, earlier))
        if best is not None:
            restart = 0.0 if any_between(dividers, best, index) else _RESTART_COST
            ways.append((scores[best] - (restart if number == 1 else _JUMP_COST), best))
        score, previous[index] = max(ways, key=lambda way: way[0])
        block = layout.blocks[index]
        scores[index] = score + 1 + 2 * bool(block.level) + 0.3 * (block.apart or block.display)
        if number not in by_number or scores[index] > scores[by_number[number]]:
            by_number[number] = index
        if best is None or scores[index] > scores[best]:
            best = index
    sequence: list[int] = []
    if best is not None and scores[best] < 1.5:
        return sequence
    while best is not None:
        sequence.append(best)
        best = previous[best]
    return sequence[::-1]


def _without_lists(layout: Layout, candidates: list[int]) -> list[int]:
    """Items of a numbered list follow each other with no text between."""
    items = set()
    for a, b in pairwise(candidates):
        if b == a + 1 and layout.number(b) == (layout.number(a) or 0) + 1 and not layout.blocks[a].level:
            items |= {a, b}
    return [index for index in candidates if index not in items]


class Spares:
    """Numbered lines of every family, to fill the gaps in one: authors change their style as they go."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._by_number: dict[int, list[int]] = defaultdict(list)
        self._follows: dict[int, int] = {}  # a line, and the last of its family if that counted one less
        last: dict[str, int] = {}
        numbered = [
            i for i, label in layout.labels.items() if label.kind == "chapter" and label.number is not None
        ]
        for index in _without_lists(layout, numbered):
            label = layout.labels[index]
            number = label.number or 0
            self._by_number[number].append(index)
            if label.family in last and layout.number(last[label.family]) == number - 1:
                self._follows[index] = last[label.family]
            last[label.family] = index

    def complete(self, sequence: list[int]) -> list[int]:
        layout = self._layout
        whole: list[int] = []
        for a, b in pairwise([-1, *sequence, len(layout.blocks)]):
            low = (layout.number(a) or 0) if a >= 0 else 0
            high = layout.number(b)
            closed = high is not None and high > low
            added = list(self._count_on(a, b, low + 1, high if closed else None))
            if a < 0 and (not closed or len(added) != (high or 0) - 1):
                added = []
            whole += [*added, b]
        return whole[:-1]

    def _count_on(self, after: int, before: int, number: int, stop: int | None) -> Iterator[int]:
        start, taken = after, {after}
        while number != stop:
            options = self._by_number.get(number, [])
            position = bisect_right(options, after)
            fitting = [
                index
                for index in options[position : position + 5]
                if index < before
                # The third scene of chapter 2 is not chapter 3.
                and (self._follows.get(index, -1) <= start or self._follows[index] in taken)
                and (stop is not None or self._may_extend(start, index))
            ]
            if not fitting:
                return
            after = max(fitting, key=lambda index: (self._layout.labels[index].sure, -index))
            taken.add(after)
            yield after
            number += 1

    def _may_extend(self, last: int, index: int) -> bool:
        """Past the end no later heading vouches for a line, so it needs evidence of its own."""
        label, end = self._layout.labels[index], self._layout.labels.get(last)
        if end is None or (label.family == end.family and label.numeral):
            return False
        return label.sure and (not label.numeral or (bool(label.title) and (end.number or 0) > 2))


def numbering_doubts(headings: list[tuple[str, int, bool]]) -> list[str]:
    """Gaps and repeats, given each chapter's heading, its number and whether it opens a part."""
    doubts = []
    if headings and headings[0][1] > 1:
        doubts.append(f"The first chapter is “{headings[0][0]}”; none before it was found.")
    for (before, low, _), (heading, high, opens_part) in pairwise(headings):
        if high == low + 1 or (opens_part and high <= 1):
            continue
        if high == low:
            doubts.append(f"Chapter {high} comes twice: “{before}” and “{heading}”.")
        elif high > low:
            missing = f"Chapter {low + 1} is" if high == low + 2 else f"Chapters {low + 1} to {high - 1} are"
            doubts.append(f"{missing} missing between “{before}” and “{heading}”.")
        else:
            doubts.append(f"The numbering goes back from “{before}” to “{heading}”.")
    if len(doubts) > 20:
        doubts[20:] = [f"The numbering has {len(doubts) - 20:,} more gaps or repeats."]
    return doubts
