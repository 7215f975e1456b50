"""Where a document is cut: at its chapters, and at the prologues, parts and other pages around them."""

import re
from dataclasses import dataclass

from novelmem.manuscript.families import Family
from novelmem.manuscript.headings import Label, parse_heading
from novelmem.manuscript.layout import Layout
from novelmem.manuscript.parts import LONGEST_OPENING, find_parts
from novelmem.manuscript.prose import is_title
from novelmem.manuscript.records import SCENE_BREAK
from novelmem.manuscript.wording import HAN, undecorated

SECTION, PART, MATTER = "section", "part", "matter"


@dataclass
class Cut:
    role: str
    start: int
    end: int  # the block after the heading, which may take two
    heading: str = ""


def find_cuts(layout: Layout, family: Family | None) -> list[Cut]:
    chapters = [i for i in (family.members if family else []) if layout.kind(i) in ("chapter", "")]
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
    sections = sorted(index for index, role in roles.items() if role == SECTION)
    roles |= dict.fromkeys(
        find_parts(layout, chapters, sections, family.parts if family else [], taken), PART
    )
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
    cuts = [
        Cut(
            role,
            index,
            index + 1 + (index in titled),
            _heading(layout, index, index in titled, index in known),
        )
        for index, role in sorted(roles.items())
    ]
    _spell_out_numbers(layout, [cut for cut in cuts if cut.start in known], family)
    return cuts


def _spell_out_numbers(layout: Layout, chapters: list[Cut], family: Family | None) -> None:
    """A heading such as "Chpater 3" gets its number in front, where its place alone wouldn't give it."""
    in_order = all(layout.number(cut.start) == place for place, cut in enumerate(chapters, 1))
    for cut in chapters:
        label = layout.labels.get(cut.start)
        if family and label and label.family.startswith("word:") and not parse_heading(cut.heading):
            names_chapter = re.search("chapter|章|回", label.family)
            if family.evidence == "labelled" or (names_chapter and not in_order):
                cut.heading = f"{label.number}. {cut.heading}"


def chosen_cuts(layout: Layout) -> list[Cut]:
    """The cuts at the lines that match the author's own pattern."""
    chosen = [index for index, block in enumerate(layout.blocks) if block.chosen and not block.listed]
    has_chapters = any(layout.kind(index) != "part" for index in chosen)
    return [
        Cut(
            PART if has_chapters and layout.kind(i) == "part" else SECTION,
            i,
            i + 1,
            _heading(layout, i, False, False),
        )
        for i in chosen
    ]


def _without_title_pages(layout: Layout, headings: list[int]) -> list[int]:
    """Drops the book's own title, and pages before a preface, where they have the chapters' style."""
    opening = next((i for i, label in layout.labels.items() if label.kind in ("preface", "prologue")), -1)
    sizes = layout.bodies(headings)
    slight = min(LONGEST_OPENING, layout.usual_body(headings) / 10)
    for position, (index, size) in enumerate(zip(headings, sizes, strict=True)):
        before_preface = index < opening and layout.between(index, opening) < LONGEST_OPENING and position < 3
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
        "preface": before or layout.kind(index - 1) == "part",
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
        if index in taken or layout.kind(index) == "part" or layout.blocks[index].level > level:
            continue
        if index < chapters[0]:
            is_story = size > LONGEST_OPENING or (size > 0 and not starts_at_one)
            roles[index] = SECTION if is_story and index not in layout.matter else MATTER
        elif size == 0 and index + 1 in taken and layout.number(index + 1) is not None:
            # Google Docs heads each tab with its name.
            roles[index] = MATTER if re.fullmatch(r"Tab \d+", one_line(layout.blocks[index].text)) else PART
        else:
            roles[index] = MATTER if in_back_matter else SECTION
    return roles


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
