"""A document's blocks, with what each one says as a heading and how much text lies between any two."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from statistics import median_low

from novelmem.manuscript.headings import Label, read_label
from novelmem.manuscript.prose import starts_speech
from novelmem.manuscript.records import SCENE_BREAK, Block
from novelmem.manuscript.wording import is_matter, plain_key
from novelmem.manuscript.words import LISTS

_LONGEST_EPIGRAPH = 2000  # bytes


class Layout:
    """Sizes are in UTF-8 bytes, by which a page of Chinese and a page of English weigh about the same."""

    def __init__(self, blocks: list[Block]) -> None:
        self.blocks = blocks
        self.labels: dict[int, Label] = {}
        self.matter: set[int] = set()
        for index, block in enumerate(blocks):
            if block.listed or block.text.count("\n", 0, 500) > 1:
                continue
            if label := read_label(block.text):
                self.labels[index] = label
            elif is_matter(block.text) and (
                block.level or not block.text.endswith(".") or block.text.isupper()
            ):
                self.matter.add(index)
        sizes = (0 if block.text == SCENE_BREAK else len(block.text.encode()) for block in blocks)
        self._offsets = [0, *accumulate(sizes)]
        self.total = self._offsets[-1]
        if self.matter:
            self._keep_story()

    def _keep_story(self) -> None:
        """A chapter may be called "Cover" or "Dedication". Pages of dialogue show that it is one."""
        sure = (index for index, label in self.labels.items() if label.sure)
        styled = (index for index, block in enumerate(self.blocks) if block.level)
        for index, end in pairwise(sorted({*self.matter, *sure, *styled, len(self.blocks)})):
            if index in self.matter and plain_key(self.blocks[index].text) in LISTS["matter"]:
                speeches = sum(starts_speech(block.text) for block in self.blocks[index:end])
                if self.between(index, end) > _LONGEST_EPIGRAPH and speeches > max(2, 0.15 * (end - index)):
                    self.matter.remove(index)

    def before(self, index: int) -> int:
        return self._offsets[index]

    def between(self, first: int, second: int) -> int:
        """The size of the text after one block and before another."""
        return self._offsets[second] - self._offsets[first + 1]

    def bodies(self, indices: Sequence[int]) -> list[int]:
        """The size of the text under each of these headings."""
        return [self.between(a, b) for a, b in pairwise([*indices, len(self.blocks)])]

    def usual_body(self, indices: Sequence[int]) -> int:
        return median_low(self.bodies(indices)) if indices else 0

    def spread(self, indices: Iterable[int]) -> float:
        """The share of the text outside the largest piece, were it cut at these blocks."""
        offsets = [0, *sorted(self._offsets[index] for index in indices), self.total]
        return 1 - max(b - a for a, b in pairwise(offsets)) / max(1, self.total)

    def kind(self, index: int) -> str:
        return self.labels[index].kind if index in self.labels else ""

    def number(self, index: int) -> int | None:
        return self.labels[index].number if index in self.labels else None

    def level_of(self, indices: Sequence[int]) -> int:
        """The heading level that most of these have; 0 if they are only typed."""
        levels = [self.blocks[index].level for index in indices]
        return max(sorted(set(levels), reverse=True), key=levels.count, default=0)

    def has_sibling(self, index: int) -> bool:
        """Whether another heading of this one's level comes before any greater heading."""
        level = self.blocks[index].level
        later = (self.blocks[after].level for after in range(index + 1, len(self.blocks)))
        return next((other for other in later if 0 < other <= level), 0) == level

    def restarts(self, indices: Sequence[int]) -> list[tuple[int, int]]:
        """Neighbouring headings across which the count starts again."""
        return [
            (a, b)
            for a, b in pairwise(indices)
            if (number := self.number(b)) is not None and number <= 1 and number <= (self.number(a) or -1)
        ]

    def strike(self, index: int) -> None:
        """Rules a block out as a heading: it only lists or repeats one."""
        self.labels.pop(index, None)
        self.blocks[index].listed = True


def any_between(indices: Sequence[int], after: int, before: int) -> bool:
    """Whether one of the sorted indices lies strictly between the two."""
    position = bisect_left(indices, after + 1)
    return position < len(indices) and indices[position] < before
