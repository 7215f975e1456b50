"""One document, divided into sections, front matter and back matter."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from novelmem.manuscript.contents import strike_contents
from novelmem.manuscript.cuts import MATTER, PART, SECTION, Cut, chosen_cuts, find_cuts
from novelmem.manuscript.families import choose_family
from novelmem.manuscript.headings import read_label
from novelmem.manuscript.layout import Layout
from novelmem.manuscript.matter import find_title, story_span
from novelmem.manuscript.prose import ends_sentence
from novelmem.manuscript.records import (
    MAX_CHAPTERS,
    SCENE_BREAK,
    Block,
    Document,
    Section,
    as_markdown,
    check_chapters,
)
from novelmem.manuscript.words import LISTS

_UNHEADED_STORY = 3000  # bytes of prose before the first heading that are too many for a title page
_LONGEST_UNBROKEN, _PIECE = 100_000, 25_000  # bytes


@dataclass
class Division:
    title: str = ""
    sections: list[Section] = field(default_factory=list)
    front: list[Block] = field(default_factory=list)
    back: list[Block] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


class Survey:
    """A document's story and the cuts that its headings suggest."""

    def __init__(self, document: Document, name: str, by_pattern: bool) -> None:
        start, end = story_span(document.blocks)
        self.document, self.name = document, name
        self.front = document.front + document.blocks[:start]
        self.back = document.blocks[end:] + document.back
        self.layout = Layout(document.blocks[start:end])
        strike_contents(self.layout)
        self.family = None if by_pattern else choose_family(self.layout)
        check_chapters(len(self.family.members) if self.family else 0, name)
        self.cuts = chosen_cuts(self.layout) if by_pattern else find_cuts(self.layout, self.family)

    def divide(self) -> Division:
        blocks, cuts = self.layout.blocks, self.cuts
        division = Division(front=list(self.front), doubts=list(self.document.doubts))
        if self._has_no_chapters():
            cuts = self._unheaded_cuts(division)
        elif self.family and self.family.evidence == "look":
            division.doubts.append(
                f"The chapters of {self.name} have no numbers or heading styles, so their titles were "
                "found by their look. If the split is wrong, describe the headings with --heading."
            )
        first = next((cut.start for cut in cuts if cut.role != MATTER), len(blocks))
        stated = "" if self.document.title.lower() in LISTS["no_title"] else self.document.title
        division.title = stated or find_title(self.front + blocks[:first])
        _assemble(blocks, self._with_opening(cuts, division), division)
        division.back += self.back
        return division

    def _has_no_chapters(self) -> bool:
        """A heading alone on top of a text, with no number, is the title of the whole."""
        story = [cut for cut in self.cuts if cut.role != MATTER]
        alone = len(story) == 1 and self.family is not None and story[0].start not in self.layout.labels
        return not story or (alone and any(block.text == SCENE_BREAK for block in self.layout.blocks))

    def _unheaded_cuts(self, division: Division) -> list[Cut]:
        layout = self.layout
        blocks = layout.blocks
        start = 1 if blocks and layout.total > layout.before(1) and find_title(blocks[:1]) else 0
        breaks = [index for index, block in enumerate(blocks) if block.text == SCENE_BREAK]
        how = "was split at its scene breaks"
        if not breaks:
            breaks = [index for index, block in enumerate(blocks) if block.apart and index > start]
            how = "was split at its page breaks and wider gaps"
            if not breaks or layout.usual_body(breaks) < _UNHEADED_STORY + 2000:
                breaks = list(range(len(blocks))) if layout.total > _LONGEST_UNBROKEN else []
                breaks = list(_spaced(layout, breaks, _PIECE))
                how = "was cut into pieces of even length" if breaks else "is one chapter"
        if len(breaks) >= MAX_CHAPTERS:
            breaks = list(_spaced(layout, breaks, _PIECE))
        division.doubts.append(
            f"No chapter headings were found in {self.name}, so it {how}. "
            "If it has headings, describe them with --heading."
        )
        starts = [start, *(index for index in breaks if index > start), len(blocks)]
        return [Cut(SECTION, a, a) for a, b in pairwise(starts) if layout.before(b) > layout.before(a)]

    def _with_opening(self, cuts: list[Cut], division: Division) -> list[Cut]:
        """Story may begin before the first heading: an unheaded prologue, or chapter 1 itself."""
        layout = self.layout
        end = cuts[0].start if cuts else 0
        prose = [
            index
            for index, block in enumerate(layout.blocks[:end])
            if ends_sentence(block.text) and not block.listed and not block.level and not block.text.isupper()
        ]
        size = sum(len(layout.blocks[index].text.encode()) for index in prose)
        follows_one = bool(cuts) and cuts[0].role == SECTION and layout.number(cuts[0].start) == 2
        usual = layout.usual_body([cut.start for cut in cuts])
        if not prose or not (
            size > _UNHEADED_STORY or ((follows_one or self.family is None) and size > usual / 4)
        ):
            return cuts
        division.doubts.append(
            f"{self.name} has story before its first heading, kept as a chapter with no heading."
        )
        return [Cut(SECTION, prose[0], prose[0]), *cuts]


def _spaced(layout: Layout, indices: list[int], size: int) -> Iterator[int]:
    last = 0
    for index in indices:
        if layout.before(index) - last >= size and layout.total - layout.before(index) >= size / 4:
            last = layout.before(index)
            yield index


def body_of(blocks: list[Block]) -> str:
    """A break at either end of a chapter, or two together, divides nothing."""
    kept: list[Block] = []
    for block in blocks:
        if block.text != SCENE_BREAK or (kept and kept[-1].text != SCENE_BREAK):
            # Level 1 is the chapter's own, in its file.
            kept.append(Block(block.text, 2) if block.level == 1 else block)
    return as_markdown(kept[:-1] if kept and kept[-1].text == SCENE_BREAK else kept)


class _Parts:
    """The parts that are open, outermost first: a volume may hold books."""

    def __init__(self) -> None:
        self._open: list[tuple[str, str]] = []

    def enter(self, heading: str, nested: bool) -> None:
        label = read_label(heading)
        family = label.family if label else ""
        families = [name for name, _ in self._open]
        peer = families.index(family) if family in families else max(0, len(families) - 1)
        depth = len(families) if nested else peer
        self._open[depth:] = [(family, heading)]

    @property
    def heading(self) -> str:
        return ", ".join(heading for _, heading in self._open)


def _assemble(blocks: list[Block], cuts: list[Cut], division: Division) -> None:
    division.front += blocks[: cuts[0].start if cuts else len(blocks)]
    sections, parts = division.sections, _Parts()
    last_story = max((cut.start for cut in cuts if cut.role != MATTER), default=0)
    carried: list[Block] = []
    nested = False
    entered: list[Cut] = []  # parts that no section has named yet
    for cut, following in zip(cuts, [*cuts[1:], None], strict=False):
        end = following.start if following else len(blocks)
        body = blocks[cut.end : end]
        if cut.role == MATTER:
            is_front = cut.start < last_story and len(sections) < 3
            (division.front if is_front else division.back).extend(blocks[cut.start : end])
            if sum(len(block.text.encode()) for block in body if not block.listed) > 3 * _UNHEADED_STORY:
                division.doubts.append(
                    f"“{cut.heading}” is as long as a chapter, but was kept apart as not story. "
                    "If it is story, describe the headings with --heading."
                )
        elif cut.role == PART:
            parts.enter(cut.heading, nested)
            entered.append(cut)
            carried += body
            has_chapter = cut.start < last_story and following is not None and following.role != PART
            nested = not has_chapter and not body_of(carried) and _differ(cut, following)
            if not has_chapter and not nested:
                sections.append(Section("", body_of(carried), parts.heading))
                carried = []
        else:
            label = read_label(cut.heading)
            if label and label.part and not parts.heading.startswith(label.part):
                parts.enter(label.part, False)
            sections.append(Section(cut.heading, body_of(carried + body), parts.heading))
            carried, nested = [], False
        if sections and (cut.role == SECTION or (cut.role == PART and sections[-1].part == parts.heading)):
            # A part that another replaced before any chapter began still keeps its words.
            division.front += [Block(part.heading) for part in entered if part.heading not in parts.heading]
            entered = []


def _differ(cut: Cut, following: Cut | None) -> bool:
    """Whether the next cut is a part of another rank, as "Book 1" is after "Volume I"."""
    if following is None or following.role != PART:
        return False
    first, second = read_label(cut.heading), read_label(following.heading)
    return (first and first.family) != (second and second.family)
