"""Tables of contents: headings with next to nothing under them, which the book then repeats."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from novelmem.manuscript.headings import Label
from novelmem.manuscript.layout import Layout
from novelmem.manuscript.prose import ends_sentence
from novelmem.manuscript.wording import plain_key
from novelmem.manuscript.words import LISTS

_LONGEST_ENTRY = 700  # old books give each chapter a synopsis in their contents
_PAGE_OF = re.compile(r"\(?(?:第|page )?\d{1,3} ?/ ?\d{1,3}页?\)?$")
_PAGE_REFERENCE = re.compile(r"(?:(?:\. ?){3}|…|·{3})[ .…·]{0,300}\d{1,4}$")


def strike_contents(layout: Layout) -> None:
    _strike_running_heads(layout)
    for index in [index for index in layout.labels if _is_entry(layout.blocks[index].text)]:
        layout.strike(index)
    families: dict[str, list[int]] = defaultdict(list)
    for index, label in layout.labels.items():
        if label.kind in ("chapter", "letter") and label.number is not None:
            families[label.family].append(index)
    # Contents may number chapters in one way and the book in another.
    fullest: dict[int | None, int] = defaultdict(int)
    for indices in families.values():
        sizes = layout.bodies(indices)
        # A table at the end has the back matter under its last entry.
        ends_in_table = len(sizes) > 1 and sizes[-2] <= _LONGEST_ENTRY
        for index, size in zip(indices, sizes, strict=True):
            if index != indices[-1] or not ends_in_table:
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
        # Reading sites list the latest chapters first.
        descending = len(run) > 2 and all(_counts_on(layout, b, a) for a, b in pairwise(run))
        if descending or (ascending and (len(run) > 2 or sizes[run[0]] == 0)):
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
            layout.strike(first if styled or (b.sure and not a.sure) else second)


def _strike_running_heads(layout: Layout) -> None:
    """A site may head each page of a chapter, and an author may close it with "Chapter 3 End"."""
    labels = [(i, label) for i, label in layout.labels.items() if label.number and not label.numeral]
    chapters = [(index, label) for index, label in labels if label.kind == "chapter"]
    repeats = []
    for (first, a), (second, b) in pairwise(chapters):
        if a.number != b.number or second - first <= 2:
            continue
        titles = [_PAGE_OF.sub("", plain_key(label.title)).strip() for label in (a, b)]
        if titles[1] in LISTS["closings"]:
            layout.strike(second)
        elif titles[0] == titles[1]:
            repeats.append(second)
    # Once or twice it is a slip in the numbering, which is reported.
    numbers = {layout.number(index) for index in repeats}
    if len(numbers) > max(2, len({label.number for _, label in chapters}) / 2):
        for index in repeats:
            layout.strike(index)
