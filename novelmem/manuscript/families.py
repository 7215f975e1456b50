"""Which family of headings marks the chapters.

A book holds several: parts, chapters, scenes, dates in a diary. Each family is a candidate, and the
winner is the one that counts in order and divides the whole text.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from novelmem.manuscript.counting import Spares, best_sequence
from novelmem.manuscript.layout import Layout, any_between
from novelmem.manuscript.prose import starts_lower
from novelmem.manuscript.titles import unmarked_titles
from novelmem.manuscript.wording import plain_key
from novelmem.manuscript.words import LISTS

_SHORTEST_CHAPTER = 5000  # bytes, about 900 words; numbered pieces that are usually shorter are scenes
_MOST_PARTS = 12

# What each kind of evidence is worth, beside the share of the text that a family divides.
_MERITS = {"labelled": 0.5, "word": 0.3, "number": 0.25, "style": 0.2, "look": 0.0}


@dataclass
class Family:
    evidence: str
    members: list[int]
    parts: list[int] = field(default_factory=list)  # headings of another family, which group these


def choose_family(layout: Layout) -> Family | None:
    styled = list(_styled(layout))
    landmarks = [index for index, label in layout.labels.items() if label.kind != "chapter" and label.sure]
    candidates = [*_by_narrator(layout), *_counted(layout), *styled]
    labelled = max(
        (f for f in candidates if f.evidence == "labelled"), key=lambda f: len(f.members), default=None
    )
    if labelled and not any(_swallows(layout, rival, labelled) for rival in candidates):
        return labelled
    candidates = [f for f in candidates if f is not labelled and _is_plausible(layout, f, landmarks)]
    if not any(len(family.members) > 1 and _opens_book(layout, family, landmarks) for family in candidates):
        candidates += [Family("look", members) for members in unmarked_titles(layout)[:1]]
    if not candidates:
        return labelled
    chosen = max(candidates, key=lambda family: _merit(layout, family, landmarks))
    looks = (
        [Family("look", members) for members in unmarked_titles(layout)]
        if layout.restarts(chosen.members)
        else []
    )
    for outer in sorted(candidates + looks, key=lambda family: -len(family.members)):
        if _encloses(layout, outer, chosen):
            if _holds_chapters(layout, outer, chosen):
                return Family(chosen.evidence, chosen.members, outer.members)
            chosen = outer
    return chosen


def _merit(layout: Layout, family: Family, landmarks: list[int]) -> float:
    # What counts inside the chapters, such as a hero's levels, leaves story above its first line.
    is_late = family.evidence == "word" and layout.before(family.members[0]) > _SHORTEST_CHAPTER / 5
    return layout.spread(family.members + landmarks) + _MERITS[family.evidence] - 0.08 * is_late


def _counted(layout: Layout) -> Iterator[Family]:
    groups: dict[tuple[str, str], list[int]] = defaultdict(list)
    for index, label in layout.labels.items():
        if label.kind != "chapter" or label.number is None:
            continue
        if not label.numeral:
            groups[label.family, "labelled"].append(index)
            continue
        # "1. The Moor" may hold scenes "1" and "2", or be followed by a plain "2".
        block = layout.blocks[index]
        if block.level or not (starts_lower(label.title) or label.title.endswith((",", ";", "，", "；"))):
            look = str(block.level or 10 * block.display)
            for shape in (look, f"{look} titled" if label.title else f"{look} alone"):
                groups[label.family, shape].append(index)
    spares = Spares(layout)
    # A count may start again at no cost under one of these.
    dividers = sorted(
        {index for index, label in layout.labels.items() if label.kind == "part" or not label.numeral}
        | {index for index, block in enumerate(layout.blocks) if block.level and index not in layout.labels}
    )
    # The narrower shapes come first, and so win a tie.
    for (name, shape), indices in sorted(groups.items(), key=lambda group: len(group[1]))[-40:]:
        if shape == "labelled":
            # These are headings even when misnumbered. Those that could be prose must also fit the count.
            members = [i for i in indices if layout.labels[i].sure or layout.blocks[i].level]
            if len(members) < len(indices):
                members = _with_fitting(layout, members, best_sequence(layout, indices, dividers))
            evidence = "word" if name in LISTS["minor_measures"] else "labelled"
        else:
            members = best_sequence(layout, indices, dividers)
            evidence = "word" if name.startswith("word:") else "number"
        if shape.isdecimal() and _mixes_ranks(layout, indices):
            continue
        if members:
            yield Family(evidence, spares.complete(members))


def _with_fitting(layout: Layout, sure: list[int], sequence: list[int]) -> list[int]:
    """A doubtful line whose number the headings beside it have used only mentions that chapter."""
    members, certain = sorted({*sure, *sequence}), set(sure)
    mentions = set()
    for a, b in pairwise(members):
        first, second = layout.number(a) or 0, layout.number(b) or 0
        if a in certain and b not in certain and (second == first or 1 < second < first):
            mentions.add(b)
        elif b in certain and a not in certain and second == first:
            mentions.add(a)
    return [index for index in members if index not in mentions]


def _by_narrator(layout: Layout) -> Iterator[Family]:
    """Each narrator's chapters may have a count of their own: "Odile I", "Bram I", "Odile II"."""
    counts: Counter[str] = Counter()
    members = []
    for index, label in layout.labels.items():
        is_roman = label.family.startswith("word:") and label.numeral.isupper() and not label.title
        if is_roman and label.number == counts[label.family] + 1:
            counts[label.family] += 1
            members.append(index)
    if 1 < len(counts) < len(members):
        yield Family("word", members)


def _mixes_ranks(layout: Layout, indices: list[int]) -> bool:
    """Whether the numbers with titles each start a count of numbers without."""
    labels = [layout.labels[index] for index in indices]
    starts = sum(bool(a.title) and not b.title and b.number == 1 for a, b in pairwise(labels))
    return starts > sum(bool(label.title) for label in labels) / 2


def _styled(layout: Layout) -> Iterator[Family]:
    levels: dict[int, list[int]] = defaultdict(list)
    for index, block in enumerate(layout.blocks):
        label = layout.labels.get(index)
        if (
            block.level
            and not block.listed
            and index not in layout.matter
            and not (label and label.kind == "part")
        ):
            levels[block.level].append(index)
    for _, members in sorted(levels.items()):
        yield Family("style", members)


def _swallows(layout: Layout, rival: Family, labelled: Family) -> bool:
    """Whether the "Chapter" lines are only something quoted, deep inside a book that is divided otherwise."""
    first = labelled.members[0]
    earlier = sum(index < first for index in rival.members)
    is_deep = layout.before(first) > 0.25 * layout.total and (layout.number(first) or 0) != earlier + 1
    return is_deep and earlier >= 2 and len(rival.members) > len(labelled.members)


def _opens_book(layout: Layout, family: Family, landmarks: list[int]) -> bool:
    first = family.members[0]
    return any_between(landmarks, -1, first) or layout.before(first) <= max(0.35 * layout.total, 300)


def _is_plausible(layout: Layout, family: Family, landmarks: list[int]) -> bool:
    members = family.members
    if family.evidence in ("style", "labelled"):
        return True
    if len(members) == 1:
        return bool(layout.blocks[members[0]].level)
    divides = (
        layout.spread(members + landmarks) > min(0.25, 0.1 * len(members)) or layout.before(members[0]) < 300
    )
    starts = _opens_book(layout, family, landmarks) or (layout.number(members[0]) == 2 and len(members) > 2)
    return starts and divides


def _encloses(layout: Layout, outer: Family, inner: Family) -> bool:
    if not 2 <= len(outer.members) <= len(inner.members) or set(outer.members) & set(inner.members):
        return False
    if restarts := layout.restarts(inner.members):
        explained = sum(any_between(outer.members, a, b) for a, b in restarts)
        return explained >= 0.7 * len(restarts)
    outer_level, inner_level = layout.level_of(outer.members), layout.level_of(inner.members)
    is_above = outer_level and (outer_level < inner_level or not inner_level)
    divides = any_between(outer.members, inner.members[0], inner.members[-1])
    return bool(is_above) and divides and outer.members[0] < inner.members[0]


def _holds_chapters(layout: Layout, outer: Family, inner: Family) -> bool:
    """Whether the outer headings are parts made of chapters, and not chapters made of scenes."""
    if inner.evidence != "style" and not layout.restarts(inner.members):
        return True  # scenes aren't numbered through a whole book
    scenes = sum(plain_key(layout.blocks[i].text).startswith(("scene", "场景")) for i in inner.members)
    if len(inner.members) < 1.5 * len(outer.members) or scenes > len(inner.members) / 2:
        return False
    order = sorted(outer.members + inner.members)
    inside = set(inner.members)
    opening = sum(b in inside and layout.between(a, b) < 1500 for a, b in pairwise(order) if a not in inside)
    if len(outer.members) > _MOST_PARTS or opening < max(2, 0.6 * len(outer.members)):
        return False
    titled = all(index in layout.labels and layout.labels[index].title for index in inner.members)
    is_numbered = sum(layout.number(index) is not None for index in outer.members) > len(outer.members) / 2
    return (titled and not is_numbered) or layout.usual_body(inner.members) >= _SHORTEST_CHAPTER
