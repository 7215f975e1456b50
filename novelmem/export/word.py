"""A Word document of the manuscript, with comments in its margin where they are wanted."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import pairwise

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor
from docx.styles.style import ParagraphStyle
from docx.text.run import Run as WordRun

from novelmem.export.marks import printable, runs_of
from novelmem.export.sections import Section
from novelmem.language.phrases import phrase
from novelmem.manuscript.emphasis import Run
from novelmem.manuscript.records import SCENE_BREAK, Block

_SIZES = {"Title": 26, "Heading 1": 18, "Heading 2": 15} | {f"Heading {level}": 12 for level in range(3, 7)}


@dataclass(frozen=True)
class Comment:
    """On a span of a section's text, counted through all its blocks without their marks."""

    start: int
    end: int
    paragraphs: Sequence[Sequence[Run]]


def plain_text(section: Section) -> str:
    """What a comment's span is counted in."""
    return "".join(run.text for block in section.blocks for run in _runs(block))


def _runs(block: Block) -> list[Run]:
    return [Run(SCENE_BREAK)] if block.text == SCENE_BREAK else runs_of(block.text)


class WordFile:
    def __init__(self, title: str, language: str) -> None:
        self._document = document = docx.Document()
        _set_styles(document, language)
        _number_pages(document)
        about = document.core_properties
        about.title, about.author, about.last_modified_by, about.comments = printable(title)[:255], "", "", ""
        about.created = about.modified = datetime.now(UTC)
        self._title = document.add_paragraph(style="Title").add_run(printable(title))
        # Adding at the end searches the whole body each time. Adding before a known paragraph doesn't.
        self._end = document.add_paragraph()

    def comment_on_title(self, paragraphs: Sequence[Sequence[Run]]) -> None:
        self._comment([self._title], paragraphs)

    def add(self, section: Section, comments: Sequence[Comment] = ()) -> None:
        cuts = sorted({at for comment in comments for at in (comment.start, comment.end)})
        placed: list[tuple[int, WordRun]] = []
        offset, style = 0, ""
        for block in section.blocks:
            paragraph = self._end.insert_paragraph_before()
            paragraph._p.style = style = _style(block, style)  # by id: by name is a search each time
            if block is section.blocks[0]:
                paragraph.paragraph_format.page_break_before = True
            for run in _runs(block):
                inside = [at - offset for at in cuts if offset < at < offset + len(run.text)]
                for start, end in pairwise([0, *inside, len(run.text)]):
                    placed.append((offset + start, paragraph.add_run(run.text[start:end])))
                    _emphasise(placed[-1][1], run)
                offset += len(run.text)
        for comment in comments:
            spanned = [run for at, run in placed if comment.start <= at < comment.end]
            self._comment(spanned or [self._title], comment.paragraphs)

    def _comment(self, runs: Sequence[WordRun], paragraphs: Sequence[Sequence[Run]]) -> None:
        comment = self._document.add_comment(runs, author="novelmem", initials="nm")
        for at, styled in enumerate(paragraphs):
            paragraph = comment.add_paragraph() if at else comment.paragraphs[0]
            for run in styled:
                _emphasise(paragraph.add_run(printable(run.text)), run)

    def finished(self) -> bytes:
        self._document.element.body.remove(self._end._p)
        self._document.save(file := io.BytesIO())
        return file.getvalue()


def _emphasise(written: WordRun, run: Run) -> None:
    if run.italic:
        written.italic = True
    if run.bold:
        written.bold = True


def _style(block: Block, before: str) -> str:
    if block.level:
        return f"Heading{block.level}"
    if block.text == SCENE_BREAK:
        return "SceneBreak"
    if "\n" in block.text:
        return "Verse"
    return "FirstParagraph" if before.startswith(("Heading", "SceneBreak")) else "BodyText"


def _number_pages(document: Document) -> None:
    (pages,) = document.sections
    pages.different_first_page_header_footer = True
    footer = pages.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))


def _set_styles(document: Document, language: str) -> None:
    """A manuscript's plain look. It is all in styles, so that an editor can change it at a stroke."""

    def style(name: str, base: str = "Normal") -> ParagraphStyle:
        styles = document.styles
        found: ParagraphStyle = (
            styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        )
        found.base_style = styles[base]
        return found

    for fonts in list(document.styles.element.iter(qn("w:rFonts"))):
        fonts.attrib.clear()
        fonts.attrib.update({qn(f"w:{script}"): "Times New Roman" for script in ("ascii", "hAnsi", "cs")})
        fonts.set(qn("w:eastAsia"), "SimSun")
        if language == "zh":  # or Word sets quotation marks in the Latin font
            fonts.set(qn("w:hint"), "eastAsia")
    for spelling in document.styles.element.iter(qn("w:lang")):
        spelling.set(qn("w:eastAsia"), phrase(language, "language tag"))
    for name, size in _SIZES.items():
        heading = style(name)
        heading.font.size, heading.font.italic, heading.font.color.rgb = Pt(size), None, RGBColor(0, 0, 0)
        heading.paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
        heading.paragraph_format.space_before = Pt(160 if name == "Title" else 24)
        heading.paragraph_format.space_after = Pt(size)
        for border in heading.element.xpath(".//w:pBdr"):
            border.getparent().remove(border)
    body = style("Body Text")
    body.font.size, body.paragraph_format.line_spacing, body.paragraph_format.space_after = Pt(12), 1.5, Pt(0)
    body.paragraph_format.first_line_indent = Pt(24)
    # Chinese indents every paragraph, and English none that follows a heading or a break.
    style("First Paragraph", "Body Text").paragraph_format.first_line_indent = Pt(24 * (language == "zh"))
    verse, scene_break = (style(name, "Body Text").paragraph_format for name in ("Verse", "Scene Break"))
    for apart in (verse, scene_break):
        apart.first_line_indent, apart.space_before, apart.space_after = Pt(0), Pt(10), Pt(10)
    verse.left_indent = Cm(1.7)
    scene_break.alignment, scene_break.keep_with_next = WD_ALIGN_PARAGRAPH.CENTER, True
    style("CommentText").font.size = Pt(10)
    document.styles.add_style("CommentReference", WD_STYLE_TYPE.CHARACTER)
