"""The headings that group chapters: parts, books and volumes."""

from bisect import bisect_right
from collections import defaultdict
from itertools import pairwise

from novelmem.manuscript.layout import Layout, any_between
from novelmem.manuscript.prose import is_title

LONGEST_OPENING = 4000  # bytes of epigraph that a part may open with, and of a page that is front matter


def find_parts(
    layout: Layout, chapters: list[int], sections: list[int], known: list[int], taken: set[int]
) -> set[int]:
    """`sections` include prologues and extras; `known` are headings already seen to group chapters."""
    starts = set(sections)
    restarts = {second: first for first, second in layout.restarts(chapters)}
    level = layout.level_of(chapters)

    def opens(index: int, room: float) -> bool:
        position = bisect_right(chapters, index)
        return position < len(chapters) and (
            layout.between(index, chapters[position]) <= room or chapters[position] in restarts
        )

    room = min(LONGEST_OPENING, layout.usual_body(chapters) / 2)
    parts = {index for index in known if layout.kind(index) in ("", "chapter") and opens(index, 1500)}
    families: dict[str, list[int]] = defaultdict(list)
    for index, label in layout.labels.items():
        deeper = 0 < level < layout.blocks[index].level and any_between(sections, -1, index)
        if label.kind == "part" and index not in taken and not deeper:
            families[label.family].append(index)
    for members in families.values():
        sure = [index for index in members if layout.labels[index].sure or layout.blocks[index].level]
        counts_up = len(sure) > 1 and all(
            (layout.number(a) or 0) < (layout.number(b) or 1e9) for a, b in pairwise(sure)
        )
        # Of several before one chapter, as on a title page, the last is the heading.
        last = [a for a, b in pairwise([*members, len(layout.blocks)]) if any_between(sections, a, b)]
        certain = set(sure)
        opening = [index for index in last if opens(index, room if index in certain else -1)]
        opening += [index for index in last if index + 1 in restarts]
        if len(layout.restarts(sure)) > len(restarts) and any(index - 1 in starts for index in sure):
            continue  # "Part 1" and "Part 2" of each chapter
        parts.update(opening, (index for index in sure if 0 < layout.blocks[index].level <= level))
        if counts_up and (not chapters or opening or sure[0] < chapters[0]):
            parts.update(sure)
    return parts | _unlabelled_parts(layout, chapters, starts, restarts, parts)


def _unlabelled_parts(
    layout: Layout, chapters: list[int], sections: set[int], restarts: dict[int, int], labelled: set[int]
) -> set[int]:
    """Headings with a chapter right under them, where their style or a new count shows that they group."""
    level, known, starts = layout.level_of(chapters), sorted(labelled), set(chapters)
    above = [
        index
        for index, block in enumerate(layout.blocks)
        if block.level
        and not block.listed
        and (block.level < level or not level)
        and index not in layout.matter
        and index not in starts
    ]
    parts = set()
    for index, following in pairwise([*above, len(layout.blocks)]):
        position = bisect_right(chapters, index)
        opens = position < len(chapters) and chapters[position] < following
        is_named = layout.kind(index) not in ("", "chapter")
        if opens and layout.between(index, chapters[position]) <= (0 if is_named or not level else 1500):
            parts.add(index)
    if not any(index > chapters[0] for index in parts):
        parts.clear()  # one alone is the book's title
    # An epilogue or a set of extras with no text of its own is made of the chapters under it.
    for index in sections:
        if layout.kind(index) in ("epilogue", "extra") and index + 1 in sections:
            heads_its_kind = layout.kind(index + 1) == layout.kind(index) and layout.number(index) is None
            if heads_its_kind or index + 1 in starts:
                parts.add(index)
    for chapter, last in restarts.items():
        index = chapter - 1
        is_heading = index in sections or index in layout.labels or is_title(layout.blocks[index].text)
        if index > last + 1 and is_heading and not any_between(known, last, chapter):
            parts.add(index)
    if parts and chapters and not labelled and not level and 0 < chapters[0] <= min(parts):
        # No restart shows the first part, but it has a heading like the others'.
        first, second = layout.blocks[chapters[0] - 1], layout.blocks[min(parts)]
        if (
            is_title(first.text)
            and first.text.isupper() == second.text.isupper()
            and min(parts) not in sections
        ):
            parts.add(chapters[0] - 1)
    return {index for index in parts if index - 1 not in labelled}
