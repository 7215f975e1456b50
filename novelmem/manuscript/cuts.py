"""Where a document is cut: at its chapters, and at the prologues, parts and other pages around them."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from novelmem.manuscript.families import Family
from novelmem.manuscript.headings import HAN, Label, parse_heading, undecorated
from novelmem.manuscript.layout import Layout, any_between
from novelmem.manuscript.prose import is_title
from novelmem.manuscript.records import SCENE_BREAK

SECTION, PART, MATTER = "section", "part", "matter"
_LONGEST_OPENING = 4000  # bytes of epigraph that a part may open with, and of a page that is front matter


@dataclass
class Cut:
    role: str
    start: int
    end: int  # the block after the heading, which may take two
    heading: str = ""


def find_cuts(layout: Layout, family: Family | None) -> list[Cut]:
    chapters = [i for i in (family.members if family else []) if _kind(layout, i) in ("chapter", "")]
    if family and family.evidence == "style":
        chapters = _without_title_pages(layout, chapters)
    level = layout.level_of(family.members if family else [])
    roles = dict.fromkeys(chapters, SECTION)
    titled = _titles_below(layout, chapters, level)
    taken = {index + 1 for index in titled}
    for index, label in layout.labels.items():
        if (
            index not in roles
            and index not in taken
            and (role := _named_role(layout, index, label, chapters, level))
        ):
            roles[index] = role
    roles |= _styled_roles(layout, chapters, level, taken | set(roles))
    roles |= dict.fromkeys(_parts(layout, chapters, roles, family.parts if family else [], taken), PART)
    for index in layout.matter - taken - set(roles):
        if not chapters or not chapters[0] < index < chapters[-1]:
            roles[index] = MATTER
    known = set(chapters)
    others = [index for index, role in roles.items() if role != MATTER and index not in known]
    titled |= {
        i
        for i in others
        if (titled or roles[i] == PART) and _has_title_below(layout, i, level) and i + 1 not in roles
    }
    return [
        Cut(
            role,
            index,
            index + 1 + (index in titled),
            _heading(layout, index, index in titled, index in known),
        )
        for index, role in sorted(roles.items())
    ]


def chosen_cuts(layout: Layout) -> list[Cut]:
    """The cuts at the lines that match the author's own pattern."""
    chosen = [index for index, block in enumerate(layout.blocks) if block.chosen and not block.listed]
    has_chapters = any(_kind(layout, index) != "part" for index in chosen)
    return [
        Cut(
            PART if has_chapters and _kind(layout, i) == "part" else SECTION,
            i,
            i + 1,
            _heading(layout, i, False, False),
        )
        for i in chosen
    ]


def _kind(layout: Layout, index: int) -> str:
    return layout.labels[index].kind if index in layout.labels else ""


def _without_title_pages(layout: Layout, headings: list[int]) -> list[int]:
    """Drops the book's own title, and pages before a preface, where they have the chapters' style."""
    opening = next((i for i, label in layout.labels.items() if label.kind in ("preface", "prologue")), -1)
    sizes = layout.bodies(headings)
    slight = min(_LONGEST_OPENING, layout.usual_body(headings) / 10)
    for position, (index, size) in enumerate(zip(headings, sizes, strict=True)):
        before_preface = (
            index < opening and layout.between(index, opening) < _LONGEST_OPENING and position < 3
        )
        before_preface = before_preface and layout.before(opening) < 0.2 * layout.total
        if index in layout.labels or not (before_preface or size <= slight) or position == len(headings) - 1:
            return headings[position:]
    return []


def _has_title_below(layout: Layout, index: int, level: int) -> bool:
    label = layout.labels.get(index)
    if label is None or label.title or index + 2 >= len(layout.blocks):
        return False
    block, below = layout.blocks[index + 1], layout.labels.get(index + 1)
    if below and (below.sure and (below.kind in ("chapter", "part") or index + 2 in layout.labels)):
        return False
    if block.listed or block.text == SCENE_BREAK:
        return False
    if block.level > max(level, layout.blocks[index].level):
        return not layout.has_sibling(index + 1)  # or it is the first scene's heading
    return bool(block.level) or is_title(block.text)


def _titles_below(layout: Layout, chapters: list[int], level: int) -> set[int]:
    """The chapters whose title is on the next line. One such line may be a date; a habit of them is not."""
    starts = set(chapters)
    untitled = [index for index in chapters if index in layout.labels and not layout.labels[index].title]
    titled = {
        index
        for index in untitled
        if _has_title_below(layout, index, level) and index + 1 not in starts and index + 2 not in starts
    }
    return (
        titled
        if len(titled) > 0.5 * len(untitled)
        else {i for i in titled if layout.blocks[i + 1].level == level > 0}
    )


def _named_role(layout: Layout, index: int, label: Label, chapters: list[int], level: int) -> str:
    """Prologues, extras and the like, which no sequence vouches for; so their place in the book must."""
    own_level = layout.blocks[index].level
    is_peer = bool(own_level) and (own_level <= level or not level)
    before = not chapters or index < chapters[0]
    after = not chapters or index > chapters[-1]
    if label.kind == "part" or not (label.sure or own_level):
        return ""
    if label.kind == "chapter":
        return SECTION if label.number is None else ""
    if label.kind == "afterword" and before and (chapters or layout.before(index) == 0):
        return MATTER
    if is_peer:
        return SECTION
    if own_level and not (before or after):
        return ""
    fits = {
        "preface": before or _kind(layout, index - 1) == "part",
        "afterword": after,
        "letter": before or after,
    }
    if label.kind == "letter" and chapters and after:
        return ""  # quoted in the last chapter
    return SECTION if fits.get(label.kind, True) else ""


def _styled_roles(layout: Layout, chapters: list[int], level: int, taken: set[int]) -> dict[int, str]:
    """Headings in the chapters' style, or a greater one, that don't count with them."""
    if not level or not chapters:
        return {}
    roles = {}
    in_back_matter = False
    starts_at_one = (layout.number(chapters[0]) or 0) <= 1
    headings = [i for i, block in enumerate(layout.blocks) if block.level and not block.listed]
    outer = [index for index in headings if layout.blocks[index].level <= level or index in layout.matter]
    for index, size in zip(outer, layout.bodies(outer), strict=True):
        in_back_matter = in_back_matter or (index in layout.matter and index > chapters[-1])
        if index in taken or _kind(layout, index) == "part" or layout.blocks[index].level > level:
            continue
        if index < chapters[0]:
            is_story = size > _LONGEST_OPENING or (size > 0 and not starts_at_one)
            roles[index] = SECTION if is_story and index not in layout.matter else MATTER
        else:
            roles[index] = MATTER if in_back_matter else SECTION
    return roles


def _parts(
    layout: Layout, chapters: list[int], roles: dict[int, str], known: list[int], taken: set[int]
) -> set[int]:
    sections = sorted(index for index, role in roles.items() if role == SECTION)
    restarts = {second: first for first, second in layout.restarts(chapters)}
    level = layout.level_of(chapters)

    def opens(index: int, room: float) -> bool:
        position = bisect_right(chapters, index)
        return position < len(chapters) and (
            layout.between(index, chapters[position]) <= room or chapters[position] in restarts
        )

    room = min(_LONGEST_OPENING, layout.usual_body(chapters) / 2)
    parts = {index for index in known if _kind(layout, index) in ("", "chapter") and opens(index, 1500)}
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
        if len(layout.restarts(sure)) > len(restarts) and any(index - 1 in roles for index in sure):
            continue  # "Part 1" and "Part 2" of each chapter
        parts.update(opening, (index for index in sure if 0 < layout.blocks[index].level <= level))
        if counts_up and (not chapters or opening or sure[0] < chapters[0]):
            parts.update(sure)
    return parts | _unlabelled_parts(layout, chapters, roles, restarts, parts)


def _unlabelled_parts(
    layout: Layout, chapters: list[int], roles: dict[int, str], restarts: dict[int, int], labelled: set[int]
) -> set[int]:
    """Headings with a chapter right under them, where their style or a new count shows that they group."""
    level, known, starts = layout.level_of(chapters), sorted(labelled), set(chapters)
    above = [
        index
        for index, block in enumerate(layout.blocks)
        if block.level
        and (block.level < level or not level)
        and index not in layout.matter
        and index not in starts
    ]
    parts = set()
    for index, following in pairwise([*above, len(layout.blocks)]):
        position = bisect_right(chapters, index)
        opens = position < len(chapters) and chapters[position] < following
        is_named = _kind(layout, index) not in ("", "chapter")
        if opens and layout.between(index, chapters[position]) <= (0 if is_named or not level else 1500):
            parts.add(index)
    if not any(index > chapters[0] for index in parts):
        parts.clear()  # one alone is the book's title
    # An epilogue or a set of extras with no text of its own is made of the chapters under it.
    parts.update(i - 1 for i in chapters if i - 1 in roles and _kind(layout, i - 1) in ("epilogue", "extra"))
    for chapter, last in restarts.items():
        index = chapter - 1
        is_heading = index in roles or index in layout.labels or is_title(layout.blocks[index].text)
        if index > last + 1 and is_heading and not any_between(known, last, chapter):
            parts.add(index)
    if parts and not labelled and not level and 0 < chapters[0] <= min(parts):
        # No restart shows the first part, but it has a heading like the others'.
        first, second = layout.blocks[chapters[0] - 1], layout.blocks[min(parts)]
        if is_title(first.text) and first.text.isupper() == second.text.isupper() and min(parts) not in roles:
            parts.add(chapters[0] - 1)
    return {index for index in parts if index - 1 not in labelled}


def _heading(layout: Layout, index: int, title_below: bool, is_chapter: bool) -> str:
    block, label = layout.blocks[index], layout.labels.get(index)
    if block.text == SCENE_BREAK:
        return ""
    heading = one_line(block.text)
    if title_below:
        title = one_line(layout.blocks[index + 1].text)
        joint = (
            " " if heading[-1] in ".:、" or (HAN.search(heading + title) and HAN.search(heading)) else ": "
        )
        heading = f"{heading}{joint}{title}"
    if is_chapter and label and label.family in ("arabic", "roman", "english") and not parse_heading(heading):
        # Only the sequence showed that "I THE MOOR" has a number. The full stop lets it be read alone.
        numbered = f"{label.numeral}. {undecorated(heading).removeprefix(label.numeral).strip()}".strip()
        heading = numbered if parse_heading(numbered) and not block.level else heading
    return heading


def one_line(text: str) -> str:
    """A heading's text, less the emphasis on the whole of it, which only made it look like a heading."""
    line = " ".join(text.split()).lstrip("#＃\\ ")
    for mark in ("***", "**", "*"):
        if line.startswith(mark) and line.endswith(mark):
            inside = line[len(mark) : -len(mark)].replace(f"{mark} {mark}", " ")
            if inside.strip("* ") and mark not in inside:
                return inside.strip()
    return line
