"""outline.md: the premise, the themes, and the briefs of coming chapters."""

import re
from dataclasses import dataclass, field
from typing import Literal

from novelmem.folder.contents import Contents
from novelmem.folder.files import read_text
from novelmem.folder.layout import Folder
from novelmem.folder.markdown import Line, lines_of, plain
from novelmem.folder.private import without_comments, without_private
from novelmem.language.phrases import PACKAGES
from novelmem.language.wordlists import word_list
from novelmem.manuscript import parse_heading
from novelmem.text import bare, one_line

Kind = Literal["premise", "themes", "chapters", "brief", "other"]

_NAMED: tuple[Kind, ...] = ("premise", "themes", "chapters")
_CHAPTER_LABEL = re.compile(
    r"(?i)(?:chapter|chap\.?|ch\.?) ?(?:\d+|[a-z]+(?:-[a-z]+)?)\b|第 ?\S{1,8}? ?[章回节節]"
)
_LABEL = re.compile(r"\w+(?: \w+){0,2}[:：]")
_DIVIDER = " :：.、,，—–-|"


@dataclass
class Block:
    kind: Kind
    line: int
    title: str = ""
    number: int | None = None
    depth: int = 7  # the level of its heading; a block without one ends at any heading
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(filter(None, map(one_line, "\n".join(self.lines).split("\n\n"))))


@dataclass
class Outline:
    title: str = ""
    blocks: list[Block] = field(default_factory=list)

    def brief(self, number: int, contents: Contents) -> str | None:
        """A chapter that has only a title has that for its brief."""
        return next((block.text or block.title for block in self.briefs(number, contents)), None) or None

    def chapter_title(self, number: int, contents: Contents) -> str:
        return next((block.title for block in self.briefs(number, contents) if block.text), "")

    def briefs(self, number: int, contents: Contents) -> list[Block]:
        """Where the last part restarts the count, its briefs may too, under a heading that names it."""
        part = bare(contents.chapters[-1].part or "") if contents.restarts else ""
        headed = next(
            (
                block.line
                for block in self.blocks
                if part and block.kind == "other" and part in bare(block.title)
            ),
            None,
        )
        own = [
            block
            for block in self.blocks
            if headed and block.line > headed and block.number == contents.own_number(number)
        ]
        return own or [block for block in self.blocks if block.number == number]


def read_outline(folder: Folder) -> Outline:
    return parse_outline(read_text(folder.outline))


def parse_outline(text: str) -> Outline:
    outline, listing = Outline(), False
    current = Block("other", 1)
    for line in lines_of(without_comments(without_private(text))):
        opened = _opened_by(line, listing, current)
        if opened is None:
            current.lines += ["", line.text] if line.kind in ("item", "heading", "row") else [line.text]
            continue
        if opened.kind == "other" and not outline.title and not outline.blocks:
            outline.title = opened.title
        if opened.kind != "brief":
            listing = opened.kind == "chapters" or (listing and opened.kind == "other")
        outline.blocks.append(current := opened)
    return outline


def _opened_by(line: Line, listing: bool, current: Block) -> Block | None:
    """The block that this line begins, if it begins one."""
    if line.kind in ("blank", "quote") or not line.text:
        return None
    headed = line.kind == "heading"
    # In a brief, "Theme: betrayal" is part of the brief.
    outside = (
        line.depth <= current.depth
        if headed
        else current.depth == 7 and plain(line.text).endswith((":", "："))
    )
    block = _section(line) if outside or current.kind != "brief" else None
    block = block or _brief(line, listing and (headed or (current.depth == 7 or current.kind != "brief")))
    if (
        block is None
        and current.kind in ("premise", "themes")
        and current.depth == 7
        and _LABEL.match(plain(line.text))
    ):
        block = Block("other", line.number) if line.kind == "text" else None
    if block is None and headed and (line.depth <= current.depth or current.kind in ("other", "chapters")):
        block = Block("other", line.number, line.text)
    if block and headed:
        block.depth = line.depth
    return block


def _section(line: Line) -> Block | None:
    label, _, rest = plain(line.text).replace("：", ":").partition(":")
    for kind in _NAMED:
        names = [name for package in PACKAGES.values() for name in word_list(package, f"outline_{kind}")]
        if label.strip("*_ 【】").casefold() in names:
            return Block(kind, line.number, lines=[plain(line.text)[len(label) + 1 :]] if rest else [])
    return None


def _brief(line: Line, listing: bool) -> Block | None:
    text = plain(line.text).strip("*_ 【[")
    label = _CHAPTER_LABEL.match(text)
    if label and (heading := parse_heading(label[0])) and heading.number is not None:
        number, rest = heading.number, text[label.end() :].lstrip("】]*_")
        # "Chapter 3 showed that ..." is a sentence of the brief above it.
        if line.kind == "text" and re.match(r" [a-z]|[中里的裡'’]", rest):
            return None
    elif line.kind in ("heading", "row") and (figure := re.match(r"(\d{1,5})(?:\s*[.、:：|]|\s|$)", text)):
        if line.kind == "heading" and not listing and not re.fullmatch(r"\d+\.?", text):
            return None
        number, rest = int(figure[1]), text[figure.end() :]
    elif listing and line.kind == "item" and line.marker[:1].isdigit() and not line.depth:
        number, rest = int(re.findall(r"\d+", line.marker)[0]), text
    else:
        return None
    rest = rest.lstrip(_DIVIDER).strip()
    if line.kind == "heading" or (line.kind == "text" and len(rest) < 40 and rest[-1:] not in ".。!！?？"):
        return Block("brief", line.number, rest, number)
    return Block("brief", line.number, "", number, lines=[rest])
