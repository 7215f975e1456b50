"""The lines of a PDF page, and which of them are running heads and page numbers."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from novelmem.language.numerals import parse_roman
from novelmem.manuscript.emphasis import Run
from novelmem.manuscript.headings import read_label
from novelmem.manuscript.prose import ends_sentence

_PAGE_NUMBER = re.compile(r"\W*(?:page |第 ?)?(\d{1,5}|[ivxl]{1,7})(?: ?(?:of|/) ?\d+| ?页.{0,12})?\W*", re.I)


@dataclass(eq=False)
class Line:
    x: float
    y: float
    size: float
    runs: list[Run]

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs).strip()

    def add(self, run: Run, size: float) -> None:
        if len(self.runs) == 1 and len(self.text) == 1 and run.text.strip():
            self.size = size  # the first letter may be a drop capital
        self.runs.append(run)

    def trimmed_runs(self) -> list[Run]:
        seen = [index for index, run in enumerate(self.runs) if run.text.strip()]
        runs = self.runs[seen[0] : seen[-1] + 1]
        runs[0] = runs[0]._replace(text=runs[0].text.lstrip())
        runs[-1] = runs[-1]._replace(text=runs[-1].text.rstrip())
        return runs


def without_running_heads(pages: list[list[Line]]) -> list[list[Line]]:
    """Drops lines at a height that, page after page, holds only repeated words or the page's number."""
    bands: dict[tuple[int, int], list[tuple[int, Line]]] = defaultdict(list)
    for number, lines in enumerate(pages):
        by_height = sorted(lines, key=lambda line: line.y)
        for line in dict.fromkeys(by_height[:2] + by_height[-2:]):
            bands[round(line.y / 2), round(line.size)].append((number, line))
    offset = _page_offset(pages)
    dropped: set[Line] = set()
    for band in bands.values():
        dropped.update(_furniture(band, len(pages), offset))
    return [[line for line in lines if line not in dropped] for lines in pages]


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
