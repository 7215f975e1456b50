"""A PDF's text layer. A page holds placed lines, so paragraphs are found again from where the lines lie."""

import logging
import math
import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from pypdf import PageObject, PdfReader
from pypdf.errors import DependencyError

from novelmem.errors import InputError
from novelmem.manuscript.emphasis import Run, emphasised
from novelmem.manuscript.headings import read_label
from novelmem.manuscript.pdf_pages import Line, without_running_heads
from novelmem.manuscript.prose import columns, ends_sentence, is_scene_break, starts_lower, unwrap
from novelmem.manuscript.records import SCENE_BREAK, Block, Document, check_length

_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\xa0": " "})

# pypdf logs each flaw that it mends, which an author can do nothing about.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def read_pdf(path: Path) -> Document:
    pages, characters = [], 0
    try:
        reader = PdfReader(path)
        if reader.is_encrypted and not reader.decrypt(""):
            raise _protected(path)
        for page in reader.pages:
            pages.append(_lines(page))
            characters += sum(len(line.text) for line in pages[-1])
            check_length(characters, path.name)
    except DependencyError as error:
        raise _protected(path) from error
    blank = sum(not lines for lines in pages)
    pages = without_running_heads(pages)
    sample = "".join(line.text for lines in pages[:50] for line in lines)
    if blank > 0.9 * len(pages) or sum(map(str.isalpha, sample)) <= 0.3 * len(sample):
        raise InputError(
            f"{path.name} has no text layer that can be read; it may be a scan. Run OCR on it, or import the "
            "file that it was made from."
        )
    doubts = [f"{blank} of the {len(pages)} pages of {path.name} have no text; they may be scans."]
    return Document(_blocks(pages), doubts=doubts if blank > 0.2 * len(pages) else [])


def _protected(path: Path) -> InputError:
    return InputError(f"{path.name} is password-protected. Save a copy without the password.")


def _lines(page: PageObject) -> list[Line]:
    lines: list[Line] = []

    def visit(text: str, cm: list[float], tm: list[float], font: Any, size: float) -> None:
        x, y = (tm[4] * cm[i] + tm[5] * cm[i + 2] + cm[i + 4] for i in (0, 1))
        size *= math.hypot(tm[2] * cm[0] + tm[3] * cm[2], tm[2] * cm[1] + tm[3] * cm[3])
        face = str(font.get("/BaseFont", "")).lower() if font else ""
        text = re.sub("[\ud800-\udfff\x00-\x08]", "", text).translate(_LIGATURES).replace("\n", " ")
        run = Run(text, bool(re.search("italic|oblique|-it$", face)), "bold" in face)
        if lines and (not text.strip() or abs(y - lines[-1].y) < 0.5 * max(size, lines[-1].size)):
            lines[-1].add(run, size)
        elif text.strip():
            lines.append(Line(x, y, size, [run]))

    page.extract_text(visitor_text=visit)
    # Headers and footers may be drawn before the text or after it; the text's own order keeps its columns.
    if lines:
        top, bottom = max(lines, key=lambda line: line.y), min(lines, key=lambda line: line.y)
        lines.sort(key=lambda line: (line is bottom) - (line is top))
    return lines


@dataclass(frozen=True)
class _Measure:
    """How the book's body text is set."""

    size: float
    leading: float
    width: int
    indents: bool
    margins: tuple[float, float]  # left-hand and right-hand pages may differ

    def indent(self, line: Line, page: int) -> float:
        return (line.x - self.margins[page % 2]) / self.size


def _measure(pages: list[list[Line]]) -> _Measure:
    lines = [line for page in pages for line in page]
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[round(line.size, 1)] += len(line.text)
    size = sizes.most_common(1)[0][0] or 1.0
    steps = sorted(a.y - b.y for page in pages for a, b in pairwise(page) if a.y - b.y > 0.7 * size)
    widths = sorted(columns(line.text) for line in lines)
    margins = []
    for side in (0, 1):
        starts = sorted(line.x for page in pages[side::2] for line in page) or [0.0]
        margins.append(starts[len(starts) // 20])
    indented = sum(
        0.6 < (line.x - margins[n % 2]) / size < 6 for n, page in enumerate(pages) for line in page
    )
    leading = steps[len(steps) // 8] if steps else 1.2 * size
    return _Measure(
        size, leading, widths[len(widths) * 9 // 10], indented > 0.04 * len(lines), (*margins[:1], margins[1])
    )


def _blocks(pages: list[list[Line]]) -> list[Block]:
    measure = _measure(pages)
    words = Counter(
        word for page in pages for line in page for word in re.findall(r"[\w-]+", line.text.lower())
    )
    groups: list[tuple[Block, list[Line]]] = []
    last, last_indent = None, 0.0
    for number, page in enumerate(pages):
        for line in page:
            indent = measure.indent(line, number)
            step = 1.0 if last is None or line is page[0] else (last.y - line.y) / measure.leading
            if last is None or _starts_paragraph(last, line, (last_indent, indent), step, measure):
                display = line.size > 1.12 * measure.size or indent > 6
                groups.append((Block("", apart=line is page[0] or step > 2.6, display=display), []))
            groups[-1][1].append(line)
            last, last_indent = line, indent
    for block, lines in groups:
        text = _paragraph(lines, words)
        block.text = SCENE_BREAK if is_scene_break(text) else re.sub("^#", r"\\#", text)
    return [block for block, _ in groups if block.text]


def _starts_paragraph(
    last: Line, line: Line, indents: tuple[float, float], step: float, measure: _Measure
) -> bool:
    if (
        len(last.text) == 1
        and last.text.isalpha()
        and last.size > 1.8 * line.size
        and line.size == measure.size
    ):
        return False  # a drop capital
    if step > 1.25 * max(1, line.size / measure.size) or abs(line.size - last.size) > 0.1 * measure.size:
        return True
    if is_scene_break(line.text) or is_scene_break(last.text):
        return True
    fill = (columns(last.text) + len(line.text.partition(" ")[0])) / measure.width + indents[0] / 40
    if starts_lower(line.text) and not ends_sentence(last.text):
        return fill < 0.4 and line.size <= 1.12 * measure.size
    if read_label(line.text) and columns(line.text) < 0.75 * measure.width and ends_sentence(last.text):
        return True
    if indents[1] > 0.6 and (indents[0] < indents[1] - 0.5 or ends_sentence(last.text)):
        return True
    return fill < (0.85 if ends_sentence(last.text) and not measure.indents else 0.7)


def _paragraph(lines: list[Line], words: Counter[str]) -> str:
    runs: list[Run] = []
    for line, after in zip(lines, [*lines[1:], None], strict=True):
        runs += line.trimmed_runs()
        if after is None or (line is lines[0] and len(line.text) == 1):
            continue
        if _is_hyphenated(line.text, after.text, words):
            runs[-1] = runs[-1]._replace(text=runs[-1].text[:-1])
        elif len(unwrap([line.text, after.text])) > len(line.text) + len(after.text):
            runs.append(Run(" "))
    return re.sub(r"[ \t]+", " ", emphasised(runs)).strip()


def _is_hyphenated(line: str, after: str, words: Counter[str]) -> bool:
    """Whether the hyphen at the line's end is the typesetter's. The book's other pages say how it spells."""
    head, tail = re.search(r"([^\W\d]+)([-\xad])$", line[-40:]), re.match(r"[^\W\d]+", after)
    if not head or not tail or not tail[0].islower():
        return False
    first, second = head[1].lower(), tail[0]
    if head[2] == "\xad" or words[first + second] > words[f"{first}-{second}"]:
        return True
    return not words[f"{first}-{second}"] and not (words[first] and words[second] > 1)
