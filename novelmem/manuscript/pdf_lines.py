"""The lines of a PDF, built from where each character is drawn.

The order of drawing can't be trusted within a line: a Chinese page may draw all its quotation marks
first, because they come from another font.
"""

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import Path
from statistics import median_low
from typing import Any, NamedTuple

import pypdfium2  # type: ignore[import-untyped]
import pypdfium2.raw as pdfium  # type: ignore[import-untyped]

from novelmem.errors import InputError
from novelmem.manuscript.emphasis import Run
from novelmem.manuscript.records import check_length

_WORD_GAP, _MIXED_GAP = 0.15, 0.7  # of the type size
_HAN_PAIR = re.compile("[\u4e00-\u9fff]{2}")
_ITALIC_FLAG = 1 << 6
# PDFium marks a hyphen at a line's end with these.
_HYPHENS = {0x02: "-", 0xFFFE: "-"}


@dataclass(eq=False)
class Line:
    x: float
    right: float
    y: float
    size: float
    runs: list[Run]
    text: str


class _Face(NamedTuple):
    size: float
    italic: bool
    bold: bool


class _Glyph(NamedTuple):
    x: float
    right: float
    y: float
    text: str
    face: _Face


def read_lines(path: Path) -> list[list[Line]]:
    try:
        document = pypdfium2.PdfDocument(path)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise InputError(
                f"{path.name} is password-protected. Save a copy without the password."
            ) from error
        raise
    pages, characters = [], 0
    try:
        for page in document:
            text = page.get_textpage()
            characters += text.count_chars()
            check_length(characters, path.name)
            pages.append(_lines(list(_glyphs(text.raw))))
            page.close()
    finally:
        document.close()
    return pages


def _glyphs(page: Any) -> Iterator[_Glyph]:
    box, x, y = pdfium.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    faces: dict[int | None, _Face] = {}
    for index in range(pdfium.FPDFText_CountChars(page)):
        text = _character(pdfium.FPDFText_GetUnicode(page, index))
        if not text or (text == " " and pdfium.FPDFText_IsGenerated(page, index)):
            continue
        pdfium.FPDFText_GetLooseCharBox(page, index, box)
        pdfium.FPDFText_GetCharOrigin(page, index, x, y)
        owner = ctypes.cast(pdfium.FPDFText_GetTextObject(page, index), ctypes.c_void_p).value
        if owner not in faces:
            faces[owner] = _face(page, index)
        yield _Glyph(x.value, box.right, y.value, text, faces[owner])


def _character(code: int) -> str:
    if code < 0x20 or code == 0xFFFE or code > 0x10FFFF:
        return _HYPHENS.get(code, "")
    character = chr(code)
    # Ligatures, and the Kangxi radicals that some writers put for the characters that they look like.
    if 0xFB00 <= code <= 0xFB06 or 0x2F00 <= code <= 0x2FD5:
        return unicodedata.normalize("NFKC", character)
    return " " if character.isspace() else character


def _face(page: Any, index: int) -> _Face:
    name, flags, matrix = ctypes.create_string_buffer(256), ctypes.c_int(), pdfium.FS_MATRIX()
    pdfium.FPDFText_GetFontInfo(page, index, name, len(name), flags)
    pdfium.FPDFText_GetMatrix(page, index, matrix)
    size = pdfium.FPDFText_GetFontSize(page, index) * math.hypot(matrix.c, matrix.d)
    font = name.value.lower()
    italic = bool(flags.value & _ITALIC_FLAG or re.search(rb"italic|oblique|-it$", font))
    return _Face(max(1.0, round(abs(size), 1)), italic, b"bold" in font)


def _lines(glyphs: list[_Glyph]) -> list[Line]:
    rows: list[list[_Glyph]] = []
    for glyph in glyphs:
        first = rows[-1][0] if rows else None
        if first and abs(glyph.y - first.y) < 0.5 * min(glyph.face.size, first.face.size):
            rows[-1].append(glyph)
        else:
            rows.append([glyph])
    lines = [line for row in rows if (line := _line(sorted(row, key=lambda glyph: glyph.x)))]
    # Headers and footers may be drawn before the text or after it; the text's own order keeps its columns.
    if lines:
        top, bottom = max(lines, key=lambda line: line.y), min(lines, key=lambda line: line.y)
        lines.sort(key=lambda line: (line is bottom) - (line is top))
    return lines


def _line(row: list[_Glyph]) -> Line | None:
    inked = [index for index, glyph in enumerate(row) if glyph.text != " "]
    if not inked:
        return None
    row = row[inked[0] : inked[-1] + 1]
    spaced = row[:1]
    tracking = max(0.0, median_low([b.x - a.right for a, b in pairwise(row)])) if len(row) > 3 else 0.0
    for before, glyph in pairwise(row):
        # Typesetters open a gap where Chinese meets Latin letters or its own punctuation.
        is_mixed = max(before.text, glyph.text) >= "\u2e80" and not _HAN_PAIR.match(before.text + glyph.text)
        if glyph.x - before.right - tracking > (_MIXED_GAP if is_mixed else _WORD_GAP) * glyph.face.size:
            spaced.append(before._replace(text=" "))
        spaced.append(glyph)
    runs = [
        Run(_whole("".join(glyph.text for glyph in group)), *style)
        for style, group in groupby(spaced, lambda glyph: (glyph.face.italic, glyph.face.bold))
    ]
    text = "".join(run.text for run in runs)
    # Chinese fonts seldom have a bold, so only the digits of a bold heading are marked as such.
    if re.search("[\u4e00-\u9fff]", text):
        runs = [run._replace(bold=False) if run.text.isascii() else run for run in runs]
    size = median_low(glyph.face.size for glyph in row)
    return Line(row[0].x, row[-1].right, row[len(row) // 2].y, size, runs, text)


def _whole(text: str) -> str:
    """A rare character comes as two UTF-16 halves."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
