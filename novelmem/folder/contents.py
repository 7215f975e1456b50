"""The table of contents: what each chapter is called, and which chapter an address means."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from pathlib import PurePosixPath

from novelmem.errors import InputError
from novelmem.folder.chapter_files import ChapterFile, without_prefix
from novelmem.language.phrases import phrase
from novelmem.manuscript import MAX_CHAPTERS, Heading, parse_heading
from novelmem.records import Address, Chapter

FURTHEST_AHEAD = 1000  # chapters past the end at which a draft or a context may stand
_GAP = 2**32  # more than any chapter's number


@dataclass
class _Place:
    heading: Heading
    folder: tuple[str, ...]
    own: int | None = None  # the number within its part
    part: int = 0


def list_chapters(
    files: Sequence[ChapterFile], ids: Sequence[str], words: Sequence[int], title: str, language: str
) -> list[Chapter]:
    places = [
        _Place(_heading_of(file.path, file.heading), tuple(file.path.split("/")[1:-1])) for file in files
    ]
    story = [place for place in places if place.heading.kind == "chapter"]
    _number(
        story, [file for file, place in zip(files, places, strict=True) if place.heading.kind == "chapter"]
    )
    restarts = _divide(story)
    in_parts = any(place.folder for place in places)
    seen: Counter[str] = Counter()
    chapters, count, previous = [], 0, "0"
    for file, key, length, place in zip(files, ids, words, places, strict=True):
        kind, number = place.heading.kind, place.own
        if number is not None:
            count += 1
            number = count if restarts else number
            previous = f"{place.part}:{place.own}" if restarts else str(number)
        address = _unique(
            previous if kind == "chapter" else kind, seen, spare=kind == "chapter" and not count
        )
        part = ", ".join(re.sub("-+", " ", without_prefix(name)) for name in place.folder) or None
        if kind == "chapter":
            part = part or (title if in_parts else None)
            label = phrase(language, "cite", number=address.rpartition(":")[2] if part else address)
        else:
            label = file.heading[:40] or kind
        chapters.append(
            Chapter(
                id=key,
                number=number,
                address=address,
                kind=kind,
                title=place.heading.title,
                heading=file.heading,
                part=part,
                label=f"{part}, {label}" if part else label,
                path=file.path,
                words=length,
            )
        )
    return chapters


@lru_cache(2 * MAX_CHAPTERS)
def _heading_of(path: str, written: str) -> Heading:
    named = without_prefix(PurePosixPath(path).stem).replace("-", " ")
    heading = parse_heading(written) if written else None
    if not written and not named[0].isdigit():
        heading = parse_heading(named)
    if heading is None or heading.kind == "part":
        return Heading("chapter", None, written or ("" if named[0].isdigit() else named))
    return heading


def _number(story: list[_Place], files: list[ChapterFile]) -> None:
    """The author's numbers stand. A chapter with a title alone takes the next one, if that is free."""
    given = [place.heading.number for place in story]
    if all(number is None for number in given):
        stems = [PurePosixPath(file.path).stem for file in files]
        if all(stem.isdecimal() for stem in stems):
            given = [int(stem) for stem in stems]
    following: list[int | None] = [None] * len(story)
    for at in range(len(story) - 2, -1, -1):
        following[at] = given[at + 1] if given[at + 1] is not None else following[at + 1]
    last = 0
    for place, number, limit in zip(story, given, following, strict=True):
        free = limit is None or limit > last + 1 or limit < last
        place.own = number if number is not None else last + 1 if free else None
        last = last if place.own is None else place.own


def _divide(story: list[_Place]) -> bool:
    """Numbers the parts, and says whether any of them restarts the count."""
    part, restarts, last = 1, False, None
    for at, place in enumerate(story):
        if last and place.own is not None and last.own is not None:
            moved = place.folder != last.folder
            # A lone 1 that the count doesn't go on from is a misplaced chapter, not a new part.
            again = place.own == 1 < last.own and [p.own for p in story[at + 1 : at + 2]] == [2]
            again = again and any(p.own == 1 for p in story[:at])
            part += moved or again
            restarts = restarts or again or (moved and place.own <= last.own)
        place.part = part
        last = last if place.own is None else place
    return restarts


def _unique(address: str, seen: Counter[str], spare: bool) -> str:
    """A second chapter 4 is 4a, and a second extra is extra-2."""
    repeats = seen[address] + spare
    seen[address] += 1
    if not repeats:
        return address
    if address[0].isdigit():
        return address + "z" * ((repeats - 1) // 26) + chr(ord("a") + (repeats - 1) % 26)
    return f"{address}-{repeats + 1}"


class Contents:
    """A point is a place in the reading order: a chapter's index, or where an unwritten one would be."""

    def __init__(self, chapters: Sequence[Chapter]) -> None:
        self.chapters = list(chapters)
        self._numbered = [(c.number, at) for at, c in enumerate(chapters) if c.number is not None]
        self._points: dict[str, int] = {}
        for at, chapter in enumerate(chapters):
            for name in (chapter.address, chapter.id, chapter.path.casefold()):
                self._points[name] = at
        for number, at in self._numbered:
            self._points.setdefault(str(number), at)
        parts = {
            part: n for n, part in enumerate(dict.fromkeys(chapters[at].part for _, at in self._numbered))
        }
        for _, at in () if self.restarts else self._numbered:
            self._points.setdefault(f"{parts[chapters[at].part] + 1}:{chapters[at].address}", at)

    @property
    def restarts(self) -> bool:
        return bool(self._numbered) and ":" in self.chapters[self._numbered[0][1]].address

    @property
    def next_number(self) -> int:
        return max((number for number, _ in self._numbered), default=0) + 1

    def own_number(self, number: int) -> int:
        """What a coming chapter's heading calls it, where the last part restarted the count."""
        if not self.restarts:
            return number
        running, at = self._numbered[-1]
        return int(re.findall(r"\d+", self.chapters[at].address)[1]) + number - running

    def number_at(self, point: float) -> int | None:
        """The number of the chapter at a point, written or still to come."""
        if point >= len(self.chapters):
            return self.next_number + int(point) - len(self.chapters)
        after = self.chapters[math.ceil(point)].number
        return after and after - round((math.ceil(point) - point) * _GAP)

    def find(self, address: Address) -> float | None:
        """The point of any chapter, written or still to come."""
        name = " ".join(str(address).replace("：", ":").split()).casefold()
        name = re.sub(r"^(?:chapter|chap|ch)\.? ?(?=\d)", "", name)
        if name in self._points or name.startswith("-"):
            return self._points.get(name)
        heading = Heading("chapter", int(name), "") if re.fullmatch(r"\d{1,9}", name) else parse_heading(name)
        if heading is None or heading.kind == "part":
            return self._coming(name)
        if heading.kind != "chapter" or heading.number is None:
            nth = f"{heading.kind}-{heading.number}" if (heading.number or 0) > 1 else heading.kind
            return self._points.get(nth)
        return self._by_number(heading.number)

    def _coming(self, name: str) -> float | None:
        inner = re.fullmatch(r"(\d+):(\d{1,9})", name)
        if not (
            inner
            and self.restarts
            and self.chapters[self._numbered[-1][1]].address.startswith(f"{inner[1]}:")
        ):
            return None
        ahead = int(inner[2]) - self.own_number(self.next_number)
        return len(self.chapters) + ahead if ahead >= 0 else None

    def _by_number(self, number: int) -> float | None:
        if str(number) in self._points:
            return self._points[str(number)]
        if number >= self.next_number:
            return len(self.chapters) + number - self.next_number
        if number <= 0:
            return None
        # The chapters missing from a gap lie in order between its two sides.
        after, at = next(pair for pair in self._numbered if pair[0] > number)
        return at - (after - number) / _GAP

    def point(self, address: Address, ahead: int = 0) -> float:
        """The point of an address that is at most `ahead` chapters past the end."""
        point = self.find(address)
        if point is None or point >= len(self.chapters) + ahead:
            raise self._missing(address)
        return point

    def chapter(self, address: Address) -> Chapter:
        point = self.point(address)
        if point != int(point):
            raise self._missing(address)
        return self.chapters[int(point)]

    def _missing(self, address: Address) -> InputError:
        if not self.chapters:
            return InputError(f"There is no chapter {address}: the book has none yet. The next is 1.")
        first, last = self.chapters[0].address, self.chapters[-1].address
        return InputError(
            f"There is no chapter {address}: the book runs from {first} to {last}, and the next is "
            f"{self.next_number}. `novelmem chapters` lists them."
        )

    def doubts(self) -> list[str]:
        found = []
        for (first, _), (second, at) in pairwise(self._numbered):
            if second != first + 1:
                found.append(f"Chapter {second} follows chapter {first} ({self.chapters[at].path}).")
        for chapter in self.chapters:
            if chapter.kind == "chapter" and chapter.number is None:
                found.append(f"{chapter.path} has no number of its own; its address is {chapter.address}.")
        return found
