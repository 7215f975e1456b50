"""Manuscripts as authors keep them, read into chapters of Markdown. See docs/manuscripts.md."""

from novelmem.manuscript.encoding import decode
from novelmem.manuscript.formats import SUFFIXES, read_document
from novelmem.manuscript.headings import parse_heading
from novelmem.manuscript.names import natural_key, safe_name
from novelmem.manuscript.records import MAX_CHAPTERS, MAX_CHARACTERS, Heading, Manuscript, Section
from novelmem.manuscript.source import read_manuscript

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
