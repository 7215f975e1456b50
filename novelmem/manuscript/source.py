"""A file or a folder, read into a manuscript."""

import re
from pathlib import Path
from statistics import median_low

from novelmem.errors import InputError
from novelmem.manuscript.counting import numbering_doubts
from novelmem.manuscript.folder import read_folder
from novelmem.manuscript.formats import open_document, unreadable
from novelmem.manuscript.headings import parse_heading
from novelmem.manuscript.records import Manuscript, Section, as_markdown, check_chapters
from novelmem.manuscript.split import Division, Survey
from novelmem.manuscript.text import HeadingTest

_LONG_CHAPTER = 120_000  # bytes, about 20,000 words


def read_manuscript(source: Path, heading: str | None = None) -> Manuscript:
    """Reads and splits the source. `heading` is the author's regular expression for heading lines."""
    division = _divide(source, None) if heading is None else _divide_by_pattern(source, heading)
    if division is None or not any(section.body or section.heading for section in division.sections):
        raise InputError(f"{source} holds no text. Check that it is the right one, and was saved.")
    check_chapters(len(division.sections), source.name)
    return Manuscript(
        title=division.title or (source.resolve().name if source.is_dir() else source.stem),
        sections=division.sections,
        front_matter=as_markdown(division.front),
        back_matter=as_markdown(division.back),
        doubts=_briefly(division.doubts) + _doubts(division.sections),
    )


def _divide_by_pattern(source: Path, heading: str) -> Division:
    try:
        pattern = re.compile(heading)
    except (re.error, RecursionError, OverflowError) as error:
        raise InputError(f"--heading {heading!r} isn't a valid regular expression: {error}.") from error
    if not heading.strip():
        raise InputError(r"--heading is empty. Give a regular expression, such as '^Chapter \d+'.")
    # From the start of a line first, so that "see Chapter 3" in the prose doesn't split it.
    for is_heading in (pattern.match, pattern.search):
        if division := _divide(source, is_heading):
            return division
    raise InputError(
        f"--heading {heading!r} matches no line of {source.name}. Compare it with a heading, letter case "
        "included, or leave it out."
    )


def _divide(source: Path, is_heading: HeadingTest | None) -> Division | None:
    """None if the author's pattern matches nothing."""
    try:
        is_folder = source.is_dir()
    except OSError as error:
        raise unreadable(source, error) from error
    if is_folder:
        division, matched = read_folder(source, is_heading)
        return division if matched or not is_heading else None
    document = open_document(source, is_heading)
    if is_heading and not any(block.chosen for block in document.blocks):
        return None
    return Survey(document, source.name, by_pattern=is_heading is not None).divide()


def _briefly(doubts: list[str]) -> list[str]:
    """A thousand files in one encoding would each say so."""
    return doubts if len(doubts) <= 12 else [*doubts[:10], f"{len(doubts) - 10:,} more notices like these."]


def _doubts(sections: list[Section]) -> list[str]:
    numbered = []
    part = None
    for section in sections:
        heading = parse_heading(section.heading)
        if heading and heading.kind == "chapter" and heading.number is not None:
            numbered.append((section.heading, heading.number, section.part != part))
            part = section.part
    # Among chapters with titles alone, one that starts with a number says nothing of the count.
    doubts = numbering_doubts(numbered) if 2 * len(numbered) > len(sections) - 4 else []
    if empty := [f"“{section.heading or section.part}”" for section in sections if not section.body]:
        more = f" and {len(empty) - 5:,} more" if len(empty) > 5 else ""
        doubts.append(f"There is no text under {', '.join(empty[:5])}{more}.")
    longest = max(sections, key=lambda section: len(section.body))
    usual = median_low(len(section.body) for section in sections)
    if (
        longest.heading
        and len(longest.body.encode()) > _LONG_CHAPTER
        and (len(sections) < 3 or len(longest.body) > 8 * usual)
    ):
        doubts.append(
            f"“{longest.heading}” is very long. If it holds several chapters, "
            "describe their headings with --heading."
        )
    return doubts
