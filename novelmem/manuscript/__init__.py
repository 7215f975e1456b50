"""Manuscripts as authors keep them, read into chapters of Markdown. See docs/manuscripts.md."""

from pathlib import Path

from novelmem.manuscript.encoding import decode
from novelmem.manuscript.names import natural_key, safe_name
from novelmem.manuscript.records import MAX_CHAPTERS, MAX_CHARACTERS, SUFFIXES, Heading, Manuscript, Section

__all__ = [
    "MAX_CHAPTERS",
    "MAX_CHARACTERS",
    "SUFFIXES",
    "Heading",
    "Manuscript",
    "Section",
    "decode",
    "natural_key",
    "parse_heading",
    "read_document",
    "read_manuscript",
    "safe_name",
]

# These three are loaded when first called: their patterns take longer to compile than a search takes to run.


def parse_heading(line: str) -> Heading | None:
    from novelmem.manuscript import headings

    return headings.parse_heading(line)


def read_document(path: Path) -> str:
    from novelmem.manuscript import formats

    return formats.read_document(path)


def read_manuscript(source: Path, heading: str | None = None) -> Manuscript:
    from novelmem.manuscript.source import read_manuscript

    return read_manuscript(source, heading)
