"""Tables of contents: headings with next to nothing under them, which the book then repeats."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from novelmem.manuscript.headings import Label, plain_key
from novelmem.manuscript.layout import Layout
from novelmem.manuscript.prose import ends_sentence
from novelmem.manuscript.words import LISTS

_LONGEST_ENTRY = 700  # old books give each chapter a synopsis in their contents
_PAGE_REFERENCE = re.compile(r"(?:(?:\. ?){3}|…|·{3})[ .…·]{0,300}\d{1,4}$")


def strike_contents(layout: Layout) -> None:
    for index in [index for index in layout.labels if _is_entry(layout.blocks[index].text)]:
        layout.strike(index)
    families: dict[str, list[int]] = defaultdict(list)
    for index, label in layout.labels.items():
        if label.kind in ("chapter", "letter") and label.number is not None:
            families[label.family].append(index)
    # Contents may number chapters in one way and the book in another.
    fullest: dict[int | None, int] = defaultdict(int)
    for indices in families.values():
        for index, size in zip(indices, layout.bodies(indices), strict=True):
            if index != indices[-1] or len(indices) == 1:
                fullest[layout.number(index)] = max(fullest[layout.number(index)], size)
    entries = {index for indices in families.values() for index in _entries(layout, indices, fullest)}
    entries |= _neighbours(layout, entries)
    for index in entries:
        layout.strike(index)
    _strike_echoes(layout)


def _is_entry(text: str) -> bool:
    return bool(_PAGE_REFERENCE.search(text) or re.search(r"\]\(#[^()]*\)", text))


def _entries(layout: Layout, indices: list[int], fullest: dict[int | None, int]) -> Iterator[int]:
    numbers = Counter(layout.number(index) for index in indices)
    sizes = dict(zip(indices, layout.bodies(indices), strict=True))

    def is_hollow(index: int) -> bool:
        return sizes[index] <= _LONGEST_ENTRY and 10 * sizes[index] < fullest[layout.number(index)]

    run: list[int] = []
    for index in [*indices, None]:
        if index is not None and is_hollow(index):
            run.append(index)
            continue
        # The last entry has whatever follows the table under it, and so never looks hollow.
        if (
            run
            and index is not None
            and numbers[layout.number(index)] > 1
            and _counts_on(layout, run[-1], index)
        ):
            run.append(index)
        ascending = any(_counts_on(layout, a, b) for a, b in pairwise(run))
        if ascending and (len(run) > 2 or sizes[run[0]] == 0):
            yield from run
        run = []


def _counts_on(layout: Layout, first: int, second: int) -> bool:
    return (layout.number(second) or 0) > (layout.number(first) or 0)


def _identity(label: Label) -> tuple[str, int | None]:
    return label.kind, label.number


def _neighbours(layout: Layout, entries: set[int]) -> set[int]:
    """The prologues and parts in a table, and the rest of any table that is headed "Contents"."""
    heads = {index for index in layout.matter if plain_key(layout.blocks[index].text) in LISTS["contents"]}
    remaining = Counter(_identity(label) for index, label in layout.labels.items() if index not in entries)
    found: set[int] = set()
    for step in (-1, 1):
        seen: set[tuple[str, int | None]] = set()
        anchor = None
        for index in sorted({*layout.labels, *heads}, reverse=step < 0):
            if index in entries or index in found or (index in heads and step > 0):
                anchor, seen = index, set()
            elif anchor is not None and index in layout.labels:
                label = layout.labels[index]
                identity = _identity(label)
                lists_it = remaining[identity] > 1 and identity not in seen and _touch(layout, anchor, index)
                if lists_it and (label.kind != "chapter" or _is_listed_chapter(layout, anchor, index)):
                    found.add(index)
                    remaining[identity] -= 1
                    seen.add(identity)
                anchor = index if index in found else None
    return found


def _touch(layout: Layout, first: int, second: int) -> bool:
    low, high = sorted((first, second))
    return high - low <= 4 and not any(ends_sentence(block.text) for block in layout.blocks[low + 1 : high])


def _is_listed_chapter(layout: Layout, anchor: int, index: int) -> bool:
    """The book's real first chapter also touches the table, and may share its number with others."""
    if index < anchor:
        return index + 1 in layout.labels
    return layout.number(index) != 1 or layout.number(index + 1) == 2


def _strike_echoes(layout: Layout) -> None:
    """Web-novel exports often print a heading twice. The second copy stays in the text."""
    for (first, a), (second, b) in pairwise(list(layout.labels.items())):
        same = _identity(a) == _identity(b) and (a.title == b.title or not (a.numeral or b.numeral))
        if (
            same
            and (a.family == b.family or a.title)
            and second - first <= 2
            and _touch(layout, first, second)
        ):
            styled = layout.blocks[second].level and not layout.blocks[first].level
            layout.strike(first if styled else second)
