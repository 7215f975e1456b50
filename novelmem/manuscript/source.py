"""A file or a folder, read into a manuscript."""

import re
from pathlib import Path

from novelmem.errors import InputError
from novelmem.manuscript.encoding import decode
from novelmem.manuscript.headings import parse_heading
from novelmem.manuscript.names import natural_key
from novelmem.manuscript.records import Manuscript, Section

SUFFIXES = frozenset({".txt", ".md"})


def read_document(path: Path) -> str:
    try:
        return decode(path.read_bytes(), path.name)
    except OSError as error:
        raise InputError(f"Can't read {path}: {error.strerror}. Check the path.") from error


def read_manuscript(source: Path, heading: str | None = None) -> Manuscript:
    if source.is_dir():
        files = sorted(
            (p for p in source.iterdir() if p.suffix in SUFFIXES), key=lambda p: natural_key(p.name)
        )
        found = [Section(f"Chapter {n}", read_document(path)) for n, path in enumerate(files, 1)]
        return Manuscript(source.name, found, "", "", [])
    units: list[tuple[str, list[str]]] = [("", [])]
    for line in read_document(source).split("\n"):
        if re.match(heading, line) if heading else parse_heading(line):
            units.append((line.strip("# "), []))
        else:
            units[-1][1].append(line)
    front, *rest = [Section(title, "\n".join(lines).strip()) for title, lines in units]
    return Manuscript(source.stem, rest or [front], front.body if rest else "", "", [])
