"""The long view in outline.md: the cast, the world's rules and the stages. It is only ever added to."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from novelmem.errors import InputError
from novelmem.folder.files import keep_unless_utf8, read_text, write_file
from novelmem.folder.layout import Folder
from novelmem.folder.markdown import Line, lines_of, plain
from novelmem.folder.notes import Entry
from novelmem.folder.private import without_comments, without_private
from novelmem.language.phrases import PACKAGES, phrase
from novelmem.language.wordlists import word_list
from novelmem.text import bare, digest, one_line

_SECTIONS = ("cast", "rules", "stages", "chapters", "premise", "themes")
_RANGE = re.compile(
    r"(?i)[(\[]?\s*(?:(?:chapters?|chs?\.?|第)\s*(\d+)\s*章?(?:\s*(?:[-–—~至到]+|to|through)\s*第?(\d+))?\s*[章回]?"
    r"|(\d+)\s*[-–—~至到]+\s*(\d+)\s*[章回]?)\s*[)\]]?"
)


@dataclass
class Item:
    line: int
    head: str
    more: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return one_line("\n".join([self.head, *self.more]))


@dataclass(frozen=True)
class Stage:
    text: str  # its heading and what happens in it
    first: int
    last: int


@dataclass(frozen=True)
class Blueprint:
    cast: Sequence[Item]
    rules: Sequence[Item]
    stages: Sequence[Stage]
    unplaced: Sequence[Item]  # stages that name no chapters
    last_section: str | None

    @property
    def last_chapter(self) -> int | None:
        return max((stage.last for stage in self.stages), default=None)

    def stage_of(self, number: int) -> Stage | None:
        return next((stage for stage in self.stages if stage.first <= number <= stage.last), None)

    def people(self, names: Sequence[str]) -> list[str]:
        """The entries of the cast for these names. An entry begins with its own."""
        heads = [(bare(re.split(r"[:：(（,，—]| - ", item.head)[0]), item.text) for item in self.cast]
        wanted = list(filter(None, map(bare, names)))
        return [text for head, text in heads if head and any(name in head or head in name for name in wanted)]


def read_blueprint(folder: Folder) -> Blueprint:
    return _parsed(read_text(folder.outline))


@lru_cache(maxsize=4)
def _parsed(markdown: str) -> Blueprint:
    sections: dict[str | None, list[Line]] = {name: [] for name in (None, *_SECTIONS)}
    section, depth = None, 0
    for line in lines_of(without_comments(without_private(markdown))):
        label = line.kind == "heading" or (line.kind == "text" and plain(line.text).endswith((":", "：")))
        if label and (named := _section_named(line.text)):
            section, depth = named, line.depth if line.kind == "heading" else 6
        elif line.kind == "heading" and line.depth <= depth:
            section = None
        else:
            sections[section].append(line)
    stages = [(item, _stage(item)) for item in _items(sections["stages"])]
    return Blueprint(
        list(_items(sections["cast"])),
        list(_items(sections["rules"])),
        sorted((stage for _, stage in stages if stage), key=lambda stage: stage.first),
        [item for item, stage in stages if not stage],
        section,
    )


def _section_named(text: str) -> str | None:
    names = ((s, name) for s in _SECTIONS for p in PACKAGES.values() for name in word_list(p, f"outline_{s}"))
    return next((section for section, name in names if bare(name) == bare(text)), None)


def _items(lines: Sequence[Line]) -> Iterator[Item]:
    """Each under a heading of its own, or else each an item of a list, a row or a line."""
    headed, items = any(line.kind == "heading" for line in lines), list[Item]()
    for line in lines:
        text = plain(line.text.replace("|", ":") if line.kind == "row" else line.text)
        wrapped = line.kind == "text" and text[:1].islower()
        opens = line.kind == "heading" if headed else not (line.depth or wrapped)
        if text and (opens or not items):
            items.append(Item(line.number, f"{text}:" if line.kind == "heading" else text))
        elif text:
            items[-1].more.append(text)
    return iter(items)


def _stage(item: Item) -> Stage | None:
    found = [match for text in (item.head, item.text) for match in _RANGE.finditer(_plain_digits(text))]
    if not found:
        return None
    numbers = [int(number) for number in found[0].groups() if number]
    return Stage(item.text, min(numbers), max(numbers))


def _plain_digits(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def world_rules(folder: Folder) -> list[Entry]:
    """As entries of the vault, so that every writer is told of them and the check holds the book to them."""
    items = {bare(item.text): item for item in read_blueprint(folder).rules}
    path, fields = folder.outline.name, {"stores": "vault", "tags": "always"}
    return [
        Entry(
            item.line,
            item.line,
            (),
            f"RULE-{digest(key)[:5].upper()}",
            fields=fields,
            text=item.text,
            path=path,
        )
        for key, item in items.items()
        if key
    ]


def inert(text: str) -> str:
    """A model's words as one line that can't hide what follows it."""
    return one_line(re.sub(r"(?i)[<＜](?=!--|\s*/?\s*private)", "‹", text)).lstrip("#＃>|*-+ ")


def section(language: str, name: str, lines: Sequence[str]) -> list[str]:
    return [f"## {phrase(language, name)}", "", *lines, ""] if lines else []


def add_to_outline(folder: Folder, lines: Sequence[str]) -> None:
    """Needs the lock. What is there stays as it was typed."""
    if not lines:
        return
    before = read_text(folder.outline)
    added = "\n".join(lines).rstrip("\n") + "\n"
    after = before.rstrip("\n") + "\n\n" + added if before.strip() else added
    if not without_comments(without_private(after)).endswith(added):
        raise InputError(f"{folder.outline} ends inside a <private> tag or a comment. Close it first.")
    keep_unless_utf8(folder.outline, folder.records)
    write_file(folder.outline, after)
