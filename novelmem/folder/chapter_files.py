"""Reads the files in chapters/, and names new ones so that they sort where they belong."""

import re
import string
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import PurePosixPath
from typing import Any

from novelmem.errors import InputError
from novelmem.folder.files import read_text, visible_files
from novelmem.folder.layout import Folder
from novelmem.folder.private import has_unpaired_tag, without_comments, without_private
from novelmem.manuscript import MAX_CHAPTERS, MAX_CHARACTERS, natural_key, parse_heading, safe_name
from novelmem.text import digest

SUFFIXES = (".md", ".markdown", ".txt")
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n(?:[ -].*\n)*){1,50}?---\n")
_FIRST_LINE = re.compile(r"\s*+(.{1,300})(\n={3,}[ \t]*)?(?:\n|\Z)")
_PREFIX = re.compile(r"(\d+)([a-z]*)(?=[-_. ]|$)[-_. ]*")


@dataclass(frozen=True)
class ChapterFile:
    path: str
    text: str  # as the author saved it
    heading: str
    body: str  # what the memory may see: no heading, comments or private text
    line: int  # of the file, where the body begins

    @cached_property
    def digest(self) -> str:
        return digest(self.text.strip())

    @cached_property
    def body_digest(self) -> str:
        return digest(self.body)

    @cached_property
    def has_unpaired_tag(self) -> bool:
        return has_unpaired_tag(self.text)


def parse_chapter(path: str, text: str) -> ChapterFile:
    # Pasted text is full of no-break spaces, and the reader's patterns know only plain ones.
    shown = without_comments(without_private(text)).replace("\xa0", " ")
    shown = _FRONT_MATTER.sub(lambda block: "\n" * block[0].count("\n"), shown)
    heading, start = "", 0
    if first := _FIRST_LINE.match(shown):
        line = first[1].strip()
        words = line.strip("#＃*_ \t\u3000")
        if line[:1] in ("#", "＃") or first[2] or parse_heading(words):
            heading, start = re.sub(r"^[#＃]+\s*|\s+#+$", "", line), first.end()
    start += len(shown[start:]) - len(shown[start:].lstrip())
    return ChapterFile(path, text, heading, shown[start:].rstrip(), shown.count("\n", 0, start) + 1)


def chapter_text(heading: str, body: str) -> str:
    return f"# {heading}\n\n{body.strip()}\n"


@lru_cache(2 * MAX_CHAPTERS)
def order_key(path: str) -> tuple[Any, ...]:
    return tuple((natural_key(part), part) for part in PurePosixPath(path).parts)


def is_chapter(path: str) -> bool:
    return path.startswith("chapters/") and path.lower().endswith(SUFFIXES)


def read_chapters(folder: Folder) -> list[ChapterFile]:
    """Every chapter, in reading order."""
    paths = map(folder.relative, visible_files(folder.chapters))
    return in_order(paths, lambda path: parse_chapter(path, read_text(folder.root / path)))


def in_order(paths: Iterable[str], read: Callable[[str], ChapterFile]) -> list[ChapterFile]:
    """The chapters among these files of a book."""
    files, characters = [], 0
    for path in sorted(filter(is_chapter, paths), key=order_key):
        files.append(read(path))
        characters += len(files[-1].body)
        check_size(len(files), characters)
    return files


def check_size(chapters: int, characters: int) -> None:
    if chapters > MAX_CHAPTERS or characters > MAX_CHARACTERS:
        raise InputError(
            f"A book holds at most {MAX_CHAPTERS:,} chapters and {MAX_CHARACTERS:,} characters, "
            "and this one would hold more. Keep the rest in a second book."
        )


def stem_for(title: str) -> str:
    return "-".join(safe_name(without_private(title)).split())


def without_prefix(name: str) -> str:
    """A file's or folder's name as a title: without the number that only orders it."""
    prefix = _PREFIX.match(name)
    return (name[prefix.end() :] if prefix else name).replace("_", " ") or name


def name_between(before: str | None, after: str | None, stem: str, suffix: str = ".md") -> str:
    """A name for the same folder that sorts between two neighbours, so that neither is renamed."""
    for prefix in _prefixes(before, suffix):
        name = f"{prefix}-{stem}{suffix}"
        key = order_key(name)
        if (before is None or order_key(before) < key) and (after is None or key < order_key(after)):
            return name
    raise InputError(f"No file name sorts between “{before}” and “{after}”. Number those two further apart.")


def _prefixes(before: str | None, suffix: str) -> Iterator[str]:
    if before is None:
        yield from ("0001", "0000", "0000-0", "0000-0-0", "0000-0-0-0")
        return
    if numbered := _PREFIX.match(before):
        digits, letters = numbered.groups()
        yield f"{int(digits) + 1:0{len(digits)}}"
        for kept in (letters[:-1], letters):
            yield from (digits + kept + letter for letter in string.ascii_lowercase)
    stem = before.removesuffix(suffix) if suffix else before
    stem = stem.removesuffix(".txt").removesuffix(".md")
    if last := re.search(r"\d+(?=\D*$)", stem):
        yield f"{stem[: last.start()]}{int(last[0]) + 1:0{len(last[0])}}"
    yield from (f"{stem}-2", f"{stem}z")
