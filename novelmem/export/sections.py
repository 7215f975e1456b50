"""The manuscript as a reader is to see it: headings and paragraphs, with no private text or comments."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from novelmem.export.marks import printable
from novelmem.folder.chapter_files import ChapterFile, parse_chapter, without_prefix
from novelmem.folder.files import read_text
from novelmem.folder.layout import Folder
from novelmem.language.phrases import phrase
from novelmem.manuscript.records import Block
from novelmem.manuscript.text import read_text as read_blocks
from novelmem.records import Chapter


@dataclass(frozen=True)
class Section:
    """A chapter, or the page that opens a part. Its first block is its heading."""

    blocks: list[Block]
    file: ChapterFile | None = None  # None for a part


def sections_of(folder: Folder, chapters: Sequence[Chapter], language: str) -> Iterator[Section]:
    in_parts, part = any(chapter.part for chapter in chapters), None
    for chapter in chapters:
        if chapter.part and chapter.part != part:
            yield Section([Block(printable(chapter.part), 1)])
        part = chapter.part
        file = parse_chapter(chapter.path, read_text(folder.root / chapter.path))
        yield section_of(file, file.heading or _heading(chapter, language), 1 + in_parts)


def section_of(file: ChapterFile, heading: str, level: int = 1) -> Section:
    blocks = read_blocks(printable(file.body), markdown=True).blocks
    # Headings within the chapter rank just below its own, whatever it is.
    top = min((block.level for block in blocks if block.level), default=0)
    ranked = [Block(b.text, b.level and min(6, b.level - top + level + 1)) for b in blocks]
    return Section([Block(printable(heading), level), *ranked], file)


def _heading(chapter: Chapter, language: str) -> str:
    """For a file that has none, so that only its name says what it is."""
    number = chapter.address.rpartition(":")[2]
    if number.isdecimal():
        heading = phrase(language, "heading", number=number)
        return phrase(language, "titled", heading=heading, title=chapter.title) if chapter.title else heading
    return without_prefix(PurePosixPath(chapter.path).stem).replace("-", " ")
