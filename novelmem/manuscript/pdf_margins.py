"""Running heads and page numbers, which a PDF doesn't tell from its text."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from novelmem.language.numerals import parse_roman
from novelmem.manuscript.headings import read_label
from novelmem.manuscript.pdf_lines import Line
from novelmem.manuscript.prose import ends_sentence

_PAGE_NUMBER = re.compile(r"\W*(?:page |第 ?)?(\d{1,5}|[ivxl]{1,7})(?: ?(?:of|/) ?\d+| ?页.{0,12})?\W*", re.I)


def without_running_heads(pages: list[list[Line]]) -> list[list[Line]]:
    """Drops lines at a height that, page after page, holds only repeated words or the page's number."""
    bands: dict[tuple[int, int], list[tuple[int, Line]]] = defaultdict(list)
    leading = usual_leading(pages)
    for number, lines in enumerate(pages):
        for line in _in_margins(lines, leading):
            bands[round(line.y / 2), round(line.size)].append((number, line))
    offset = _page_offset(pages)
    dropped: set[Line] = set()
    for band in bands.values():
        dropped.update(_furniture(band, len(pages), offset))
    return [[line for line in lines if line not in dropped] for lines in pages]


def usual_leading(pages: list[list[Line]]) -> float:
    """The step from line to line in a paragraph. Larger steps may be commoner, in a book of short ones."""
    steps = sorted(a.y - b.y for page in pages for a, b in pairwise(page) if a.y - b.y > 0.7 * b.size > 0)
    return steps[len(steps) // 8] if steps else 14.0


def _in_margins(lines: list[Line], leading: float) -> list[Line]:
    """The line or two at the top and at the foot that stand off from the text, or are in other type."""
    by_height = sorted(lines, key=lambda line: line.y)
    if len(lines) <= 2:
        return by_height
    found = []
    for edge in (by_height[:3], by_height[:-4:-1]):
        for count, (line, inner) in enumerate(pairwise(edge), 1):
            stands_off = abs(line.y - inner.y) > 1.1 * leading or abs(line.size - inner.size) > 0.5
            if stands_off or _folio(line.text) is not None:
                found += edge[:count]
    return list(dict.fromkeys(found))


def _folio(text: str) -> int | None:
    match = _PAGE_NUMBER.fullmatch(text) if len(text) < 40 else None
    if match is None:
        return None
    return int(match[1]) if match[1].isdecimal() else parse_roman(match[1])


def _page_offset(pages: list[list[Line]]) -> int:
    """How far the printed page numbers are from the file's own."""
    offsets = Counter(
        folio - number
        for number, lines in enumerate(pages)
        for line in lines[:1] + lines[-1:]
        if (folio := _folio(line.text)) is not None
    )
    offset, count = offsets.most_common(1)[0] if offsets else (1, 0)
    return offset if count > 1 else 1


def _furniture(band: list[tuple[int, Line]], page_count: int, offset: int) -> list[Line]:
    numbers = [line for page, line in band if _folio(line.text) == page + offset]
    if len(band) < max(2, 0.2 * page_count):
        # A chapter's first page has its number at the foot, where other pages may have none.
        return [line for line in numbers if line.y < 100]
    wording = {line: _wording(line.text, page + offset) for page, line in band}
    counts = Counter(wording.values())
    steps = Counter(folio - page for page, line in band if (folio := _folio(line.text)) is not None)
    repeated = [
        line
        for page, line in band
        if (counts[wording[line]] > 1 and not _is_story(line.text, counts[wording[line]], len(band)))
        or ((folio := _folio(line.text)) is not None and steps[folio - page] > 1)
    ]
    if len(repeated) < 0.6 * len(band):
        return [line for line in numbers if line.y < 100]
    # The rest of such a band is the head of a short chapter, or a page number in the front matter.
    others = [line for _, line in band if _folio(line.text) is not None or len(band) >= 10]
    return repeated + [line for line in others if len(line.text) < 80 and not ends_sentence(line.text)]


def _wording(text: str, folio: int) -> str:
    """The line without the page's number. A chapter's number stays, or every heading would be a repeat."""
    label = read_label(text)
    if label and not label.numeral:
        return re.sub(rf"(?<=\S)\s+{folio}$", "", text) if label.title else text
    return re.sub(r"\d+", "", text).strip() or text


def _is_story(text: str, count: int, band: int) -> bool:
    return ends_sentence(text) and not text.isupper() and count < max(3, 0.4 * band)
