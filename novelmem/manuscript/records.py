"""What a manuscript is read into, and how large it may be."""

import re
from dataclasses import dataclass, field
from itertools import islice

from novelmem.errors import InputError

MAX_CHARACTERS = 20_000_000
MAX_CHAPTERS = 10_000
MAX_LINES = 2_000_000
SCENE_BREAK = "* * *"
MARKDOWN = frozenset({".md", ".markdown"})
WEB = frozenset({".html", ".htm", ".xhtml"})
BINARY = frozenset({".docx", ".epub", ".pdf"})
SUFFIXES = frozenset({".txt", ".text"}) | MARKDOWN | WEB | BINARY


@dataclass(frozen=True)
class Heading:
    kind: str  # chapter, prologue, preface, epilogue, interlude, letter, extra, afterword or part
    number: int | None
    title: str  # without its "Chapter 12" label


@dataclass(frozen=True)
class Section:
    heading: str  # as the author wrote it, on one line; "" if there was none
    body: str  # Markdown, one paragraph a line
    part: str = ""  # the heading of the part, book or volume that it lies in


@dataclass(frozen=True)
class Manuscript:
    title: str
    sections: list[Section]
    front_matter: str
    back_matter: str
    doubts: list[str]


@dataclass(slots=True)
class Block:
    """A paragraph in Markdown, with what its layout says about it. Every format is read into these."""

    text: str
    level: int = 0  # 1 to 9 where the file marks it as a heading
    apart: bool = False  # it starts a page, or has more space above it than paragraphs have
    display: bool = False  # centred, or in larger type
    listed: bool = False  # never a heading: an entry in a table of contents, code or private text
    chosen: bool = False  # it matches the author's own pattern for headings

    @property
    def markdown(self) -> str:
        return f"{'#' * min(self.level, 6)} {' '.join(self.text.split())}" if self.level else self.text


@dataclass
class Document:
    """One file, not yet split."""

    blocks: list[Block]
    title: str = ""
    front: list[Block] = field(default_factory=list)  # what the format itself marks as not story
    back: list[Block] = field(default_factory=list)  # the same: footnotes, pages out of the reading order
    doubts: list[str] = field(default_factory=list)


def as_markdown(blocks: list[Block]) -> str:
    return "\n\n".join(block.markdown for block in blocks)


def check_length(characters: int, name: str) -> None:
    if characters > MAX_CHARACTERS:
        raise InputError(
            f"{name} is over the limit of {MAX_CHARACTERS:,} characters. Divide it into several books."
        )


def check_lines(text: str, name: str) -> None:
    """Each line costs as much as a paragraph, so a table of figures would take minutes to refuse."""
    if text.count("\n") > MAX_LINES and next(islice(re.finditer(r"\S.*", text), MAX_LINES, None), None):
        raise InputError(
            f"{name} is over the limit of {MAX_LINES:,} lines of text. Check that it is the manuscript, "
            "or divide it into several books."
        )


def check_chapters(count: int, name: str) -> None:
    if count > MAX_CHAPTERS:
        raise InputError(
            f"{name} would give {count:,} chapters, over the limit of {MAX_CHAPTERS:,}. Divide it into "
            "several books or, if the count is wrong, describe the headings with --heading."
        )
