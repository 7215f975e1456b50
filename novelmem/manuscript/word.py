"""Word documents, with tracked changes read as accepted and comments left out.

The XML is read directly because python-docx skips the text of tracked insertions.
"""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from novelmem.manuscript.archive import Archive, Element, local_name
from novelmem.manuscript.emphasis import Run, emphasised
from novelmem.manuscript.paragraphs import blocks_of, rejoin
from novelmem.manuscript.prose import ends_sentence
from novelmem.manuscript.records import SCENE_BREAK, Block, Document, check_length
from novelmem.manuscript.word_styles import (
    Numbering,
    Properties,
    Styles,
    attribute,
    is_on,
    properties,
    whole_number,
)

_PAGE = "\f"
_CHARACTERS = {"tab": " ", "ptab": " ", "cr": "\n", "noBreakHyphen": "-"}
# Deleted text, and the second copy of a text box that Word keeps for old versions.
_UNSEEN = frozenset({"del", "moveFrom", "Fallback"})
_CHAPTER_STYLE = re.compile(r"(?:.* )?(?:chapter|章节?)[ _-]?(?:title|heading|head|number|name|标题)?")


def read_word(archive: Archive) -> Document:
    main = _main_part(archive)

    def part(name: str) -> str:
        return posixpath.join(posixpath.dirname(main), f"{name}.xml")

    styles, numbering = (
        archive.xml(part(n)) if part(n) in archive else None for n in ("styles", "numbering")
    )
    body = _Story(Styles(styles), Numbering(numbering), archive.name)
    document = Document(rejoin(body.read(archive.paragraphs(main))), title=body.title)
    for notes in filter(archive.__contains__, map(part, ("footnotes", "endnotes"))):
        document.back += _Story(body.styles, body.numbering, archive.name).read(archive.paragraphs(notes))
    if body.tracked:
        document.doubts.append(f"{archive.name} has tracked changes, which were read as accepted.")
    return document


def _main_part(archive: Archive) -> str:
    for relation in archive.xml("_rels/.rels") if "_rels/.rels" in archive else ():
        if relation.get("Type", "").endswith("/officeDocument"):
            return str(relation.get("Target", "")).lstrip("/")
    return "word/document.xml"


class _Story:
    """One flow of paragraphs: the body, or the footnotes."""

    def __init__(self, styles: Styles, numbering: Numbering, name: str) -> None:
        self.styles, self.numbering = styles, numbering
        self.title = ""
        self.tracked = False
        self._name = name
        self._blocks: list[Block] = []
        self._runs: list[Run] = []
        self._size = 0  # the largest type in the paragraph so far
        self._sizes: list[int] = []
        self._characters_by_size: Counter[int] = Counter()
        self._after_blank: set[int] = set()
        self._new_page = False

    def read(self, paragraphs: Iterable[Element]) -> list[Block]:
        for paragraph in paragraphs:
            if not any(local_name(ancestor) in _UNSEEN for ancestor in paragraph.iterancestors()):
                self._paragraph(paragraph)
            paragraph.clear()
            while (earlier := paragraph.getprevious()) is not None and local_name(earlier) == "p":
                paragraph.getparent().remove(earlier)
        self._close({})
        usual = max(self._characters_by_size, key=self._characters_by_size.__getitem__, default=0)
        for block, size in zip(self._blocks, self._sizes, strict=True):
            block.display = block.display or size > 1.15 * (usual or 24)
        return self._with_scene_breaks()

    def _paragraph(self, paragraph: Element) -> None:
        own = properties(paragraph.find("{*}pPr"))
        settings = self.styles.get(own.get("pStyle", "")) | own
        # A heading's or a body style's own weight isn't emphasis; a letter's italic style is.
        inherited: Properties = {key: settings[key] for key in ("sz", "i") if key in settings}
        if _level(settings):
            inherited.pop("i", None)
        for run in self._visible_runs(paragraph):
            self._run(run, inherited)
        check_length(self._characters_by_size.total(), self._name)
        if (
            paragraph.find("{*}pPr/{*}rPr/{*}del") is None
            and paragraph.find("{*}pPr/{*}rPr/{*}moveFrom") is None
        ):
            self._close(settings)  # otherwise its end was deleted, and it runs into the next

    def _visible_runs(self, parent: Element) -> Iterator[Element]:
        for child in parent:
            name = local_name(child)
            self.tracked = self.tracked or name in ("ins", "del", "moveFrom")
            if name == "r":
                yield child
                yield from child.iterfind("{*}ruby/{*}rubyBase/{*}r")
            elif name not in _UNSEEN and name != "pPr":
                yield from self._visible_runs(child)

    def _run(self, run: Element, inherited: Properties) -> None:
        own = properties(run.find("{*}rPr"))
        settings = inherited | (self.styles.get(own["rStyle"]) if "rStyle" in own else {}) | own
        text = "".join(map(_text, run))
        size = whole_number(settings.get("sz", ""))
        self._characters_by_size[size] += len(text)
        if len(text.strip()) > 1:  # a drop capital says nothing of its paragraph
            self._size = max(self._size, size)
        self._runs.append(Run(text, is_on(settings, "i"), is_on(settings, "b")))

    def _close(self, settings: Properties) -> None:
        if "framePr" in settings and len("".join(run.text for run in self._runs)) <= 2:
            return  # a drop capital is stored as a paragraph of its own
        level, style = _level(settings), settings.get("name", "")
        runs = [Run(run.text, run.italic) for run in self._runs] if level else self._runs
        pages = emphasised(runs).split(_PAGE)
        if label := self.numbering.next_label(settings):
            pages[-1] = f"{label} {pages[-1].strip()}"
        self._new_page = self._new_page or is_on(settings, "pageBreakBefore")
        for index, text in enumerate(pages):
            self._new_page = self._new_page or index > 0
            listed = bool(re.match(r"(?:toc|contents|目录) ?\d", style))
            centred = settings.get("jc") == "center" or style == "title"
            blocks = blocks_of(Block(text, level, self._new_page, centred, listed))
            self._blocks += blocks
            self._sizes += [self._size] * len(blocks)
            self._new_page = self._new_page and not blocks
            if not blocks and len(pages) == 1:
                self._after_blank.add(len(self._blocks))
        if style == "title" and not self.title:
            self.title = " ".join("".join(run.text for run in runs).split())
        self._new_page = self._new_page or "sectPr" in settings
        self._runs, self._size = [], 0

    def _with_scene_breaks(self) -> list[Block]:
        """An empty paragraph divides scenes in a book that has few of them and no other mark for it."""
        blocks = self._blocks
        if len(self._after_blank) > 0.25 * len(blocks):
            return blocks
        marked = any(block.text == SCENE_BREAK for block in blocks)
        result = blocks[:1]
        for index, (before, block) in enumerate(pairwise(blocks), 1):
            if index in self._after_blank:
                in_prose = all(ends_sentence(b.text) and not b.level for b in (before, block))
                if in_prose and not marked and not block.apart:
                    result.append(Block(SCENE_BREAK))
                else:
                    block.apart = True
            result.append(block)
        return result


def _level(settings: Properties) -> int:
    outline = whole_number(settings.get("outlineLvl", ""), 9)
    if outline < 9:
        return outline + 1
    return 1 if _CHAPTER_STYLE.fullmatch(settings.get("name", "")) else 0


def _text(element: Element) -> str:
    name = local_name(element)
    if name == "t":
        return str(element.text or "").replace("\n", " ")
    if name == "br":
        return _PAGE if attribute(element, "type") == "page" else "\n"
    return _CHARACTERS.get(name, "")
