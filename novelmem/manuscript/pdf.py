"""A PDF's text layer. A page holds placed lines, so paragraphs are found again from where the lines lie."""

import re
from collections import Counter
from itertools import pairwise
from pathlib import Path

from novelmem.errors import InputError
from novelmem.manuscript.emphasis import Run, emphasised
from novelmem.manuscript.headings import read_label
from novelmem.manuscript.pdf_lines import Line, read_lines
from novelmem.manuscript.pdf_margins import usual_leading, without_running_heads
from novelmem.manuscript.prose import closes_up, ends_sentence, is_scene_break, starts_lower
from novelmem.manuscript.records import SCENE_BREAK, Block, Document
from novelmem.manuscript.wording import HAN


def read_pdf(path: Path) -> Document:
    pages = read_lines(path)
    blank = sum(not lines for lines in pages)
    pages = without_running_heads(pages)
    sample = "".join(line.text for lines in pages[:50] for line in lines)
    if blank > 0.9 * len(pages) or sum(map(str.isalpha, sample)) <= 0.3 * len(sample):
        raise InputError(
            f"{path.name} has no text layer that can be read; it may be a scan. Run OCR on it, or import the "
            "file that it was made from."
        )
    doubts = [f"{blank} of the {len(pages)} pages of {path.name} have no text; they may be scans."]
    return Document(_Setting(pages).blocks(), doubts=doubts if blank > 0.2 * len(pages) else [])


class _Setting:
    """How the book's body text is set. Distances across the page are in ems."""

    def __init__(self, pages: list[list[Line]]) -> None:
        self._pages = pages
        lines = [line for page in pages for line in page]
        sizes: Counter[float] = Counter()
        for line in lines:
            sizes[line.size] += len(line.text)
        self._size = sizes.most_common(1)[0][0]
        self._leading = usual_leading(pages)
        self._indent: dict[Line, float] = {}
        self._room: dict[Line, float] = {}
        for side in (0, 1):  # left-hand and right-hand pages have their own margins
            facing = [line for page in pages[side::2] for line in page]
            peers = facing if len(facing) > 100 else lines
            left = sorted(line.x for line in peers)[len(peers) // 20]
            right = sorted(line.right for line in peers)[len(peers) * 19 // 20]
            self._indent.update((line, (line.x - left) / self._size) for line in facing)
            self._room.update((line, (right - line.right) / self._size) for line in facing)
        self._indents = sum(0.6 < indent < 6 for indent in self._indent.values()) > 0.04 * len(lines)
        self._hyphens = _Hyphens(lines)

    def blocks(self) -> list[Block]:
        groups: list[tuple[Block, list[Line]]] = []
        last = None
        for page in self._pages:
            for line in page:
                step = 1.0 if last is None or line is page[0] else (last.y - line.y) / self._leading
                if last is None or self._starts_paragraph(last, line, step):
                    # A page's first line stands apart only if the page before ended early.
                    apart = step > 2.6 or (line is page[0] and (last is None or last.y > 0.25 * line.y + 36))
                    groups.append((Block("", apart=apart, display=self._is_display(line)), []))
                groups[-1][1].append(line)
                last = line
        for block, lines in groups:
            text = self._paragraph(lines)
            block.text = SCENE_BREAK if is_scene_break(text) else re.sub("^#", r"\\#", text)
        return [block for block, _ in groups if block.text]

    def _is_display(self, line: Line) -> bool:
        centred = self._indent[line] > 4 and abs(self._indent[line] - self._room[line]) < 3
        return centred or (line.size > 1.12 * self._size and len(line.text) > 1)

    def _starts_paragraph(self, last: Line, line: Line, step: float) -> bool:
        if _is_drop_capital(last, line) and line.size == self._size:
            return False
        if step > 1.25 * max(1, line.size / self._size) or abs(line.size - last.size) > 0.1 * self._size:
            return True
        if is_scene_break(line.text) or is_scene_break(last.text):
            return True
        # The room that the last line would have had left, had it taken this one's first word.
        word = 2 if HAN.search(line.text[:3]) else len(line.text.partition(" ")[0]) + 1
        spare = self._room[last] - word * (line.right - line.x) / len(line.text) / self._size
        if starts_lower(line.text) and not ends_sentence(last.text):
            return spare > 15 and line.size <= 1.12 * self._size
        if not ends_sentence(last.text):
            return spare > 6 or self._indent[line] > max(0.6, self._indent[last] + 0.5)
        if self._indent[line] > 0.6 or (read_label(line.text) and self._room[line] > 6):
            return True
        return spare > (6 if self._indents else 1)

    def _paragraph(self, lines: list[Line]) -> str:
        runs = list(lines[0].runs)
        for line, after in pairwise(lines):
            if self._hyphens.is_typesetters(line.text, after.text):
                runs[-1] = runs[-1]._replace(text=runs[-1].text[:-1])
            elif not (closes_up(line.text, after.text) or _is_drop_capital(line, after)):
                runs.append(Run(" "))
            runs += after.runs
        return re.sub(" {2,}", " ", emphasised(runs)).strip()


def _is_drop_capital(line: Line, after: Line) -> bool:
    return (
        len(line.text) == 1
        and line.text.isupper()
        and line.size > 1.8 * after.size
        and after.x >= line.right - 1
    )


class _Hyphens:
    """Tells "lan-tern" from "well-made" at a line's end, by how the rest of the book spells."""

    def __init__(self, lines: list[Line]) -> None:
        self._words = Counter(word for line in lines for word in re.findall(r"[\w-]+", line.text.lower()))
        breaks = [halves for a, b in pairwise(lines) if (halves := _halves(a.text, b.text))]
        # Word processors hyphenate nothing unless asked, and then every hyphen is the author's.
        whole = sum(self._words[first + second] > 0 for first, second in breaks)
        self._hyphenates = whole > 0.25 * len(breaks) or len(breaks) > 0.04 * len(lines)

    def is_typesetters(self, line: str, after: str) -> bool:
        if line.endswith("\xad"):
            return True
        halves = _halves(line, after)
        if halves is None:
            return False
        closed, hyphenated = self._words["".join(halves)], self._words["-".join(halves)]
        if closed or hyphenated:
            return closed > hyphenated
        return self._hyphenates and not (self._words[halves[0]] and self._words[halves[1]] > 1)


def _halves(line: str, after: str) -> tuple[str, str] | None:
    if not line.endswith("-"):
        return None
    head, tail = re.search(r"([^\W\d]+)-$", line[-40:]), re.match(r"[^\W\d]+", after)
    return (head[1].lower(), tail[0]) if head and tail and tail[0].islower() else None
