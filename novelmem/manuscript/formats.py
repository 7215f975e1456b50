"""Opens a file with the reader for its format. Whatever goes wrong leaves here as an InputError."""

import zipfile
from pathlib import Path

from novelmem.errors import InputError
from novelmem.manuscript.encoding import decode_with_doubts
from novelmem.manuscript.headings import LONGEST_HEADING
from novelmem.manuscript.private import hide_headings
from novelmem.manuscript.records import (
    BINARY,
    MARKDOWN,
    SUFFIXES,
    WEB,
    Document,
    as_markdown,
    check_length,
    check_lines,
)
from novelmem.manuscript.text import HeadingTest, read_text
from novelmem.manuscript.wording import undecorated

_CURE = "Save or export it as .docx, .txt, .md, .epub or .pdf."


def read_document(path: Path) -> str:
    """Any supported file as Markdown, unsplit."""
    document = open_document(path)
    return as_markdown([*document.front, *document.blocks, *document.back])


def open_document(path: Path, is_heading: HeadingTest | None = None) -> Document:
    try:
        if not path.is_file():
            path.stat()
            raise InputError(f"{path} isn't a regular file. Give the path of the document itself.")
        with path.open("rb") as file:
            start = file.read(1024)
        document = _read(path, start, is_heading)
    except InputError:
        raise
    except Exception as error:
        # The parsers raise nearly every built-in exception on a damaged file.
        if isinstance(error, OSError) and error.filename:
            raise unreadable(path, error) from error
        raise InputError(
            f"{path.name} is damaged and can't be read ({str(error)[:120] or type(error).__name__}). "
            "Export it again, or import a backup."
        ) from error
    hide_headings(document.blocks)
    if is_heading:
        for block in document.blocks:
            if len(block.text) <= LONGEST_HEADING and not block.chosen:
                block.chosen = any(map(is_heading, (block.text, block.markdown, undecorated(block.text))))
    return document


def unreadable(path: Path, error: OSError) -> InputError:
    return InputError(f"Can't read {path}: {error.strerror}. Check the path and its permissions.")


def _read(path: Path, start: bytes, is_heading: HeadingTest | None) -> Document:
    """The first bytes decide where they can, because files get renamed."""
    suffix = path.suffix.lower()
    if start.startswith(b"PK\x03\x04"):
        return _read_archive(path)
    if start.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in start):
        from novelmem.manuscript.pdf import read_pdf

        return read_pdf(path)
    if start.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(
            f"{path.name} is password-protected, or in Word's old .doc format. "
            "Save a copy as .docx, with no password."
        )
    if start.startswith(b"{\\rtf") or (suffix not in SUFFIXES and suffix[1:2].isalpha()):
        raise InputError(f"{path.name} is in a format that novelmem doesn't read. {_CURE}")
    if suffix in BINARY:
        raise InputError(f"{path.name} is damaged, or isn't really a {suffix} file. Export it again.")
    check_length(path.stat().st_size // 4, path.name)  # no character takes more than four bytes
    if suffix in WEB:
        from novelmem.manuscript.webpage import read_webpage

        document = read_webpage(path.read_bytes(), path.name)
        check_length(sum(len(block.text) for block in document.blocks), path.name)
        return document
    text, doubts = decode_with_doubts(path.read_bytes(), path.name)
    check_length(len(text), path.name)
    check_lines(text, path.name)
    document = read_text(text, suffix in MARKDOWN, is_heading)
    document.doubts += doubts
    return document


def _read_archive(path: Path) -> Document:
    from novelmem.manuscript.archive import Archive
    from novelmem.manuscript.epub import read_epub
    from novelmem.manuscript.word import read_word

    with zipfile.ZipFile(path) as file:
        archive = Archive(file, path.name)
        if "META-INF/container.xml" in archive or path.suffix.lower() == ".epub":
            return read_epub(archive)
        if "word/document.xml" in archive or path.suffix.lower() == ".docx":
            return read_word(archive)
    raise InputError(
        f"{path.name} is in a format that novelmem doesn't read. {_CURE} Unpack a zip file first."
    )
