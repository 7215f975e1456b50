"""The lines of a Markdown file as people really type it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from novelmem.folder.private import without_private

_BULLET = re.compile(
    r"(?:[-*+][ \t\u00a0\u3000]+|[-•·●◦▪–—－＊](?![-—–])\s*|\d{1,4}(?:[.)][ \t]+|[、）．]\s*))(?:\[[ xX]\]\s*)?"
)
_RULE = re.compile(r"[-*_=|:\s]{3,}")
_HEADING = re.compile(r"([#＃]{1,6})(?:\s+|(?=[^\s#＃]))(.*)")


@dataclass(frozen=True)
class Line:
    number: int
    kind: Literal["blank", "heading", "item", "quote", "row", "text"]
    text: str  # without its marker
    depth: int = 0  # a heading's level, or any other line's indent
    marker: str = ""


def lines_of(markdown: str) -> Iterator[Line]:
    raw = [line.expandtabs(4) for line in without_private(markdown).split("\n")]
    for number, (line, following) in enumerate(zip(raw, [*raw[1:], ""], strict=True), 1):
        text = line.strip()
        indent = len(line) - len(line.lstrip())
        if text.startswith(">"):
            yield Line(number, "quote", text[1:].removeprefix(" "), indent)
        elif not text or _RULE.fullmatch(text) or text.startswith("```"):
            yield Line(number, "row" if "|" in text else "blank", "")
        elif (heading := _HEADING.fullmatch(text)) and not (indent > 1 and text[1:2].isalpha()):
            yield Line(number, "heading", plain(heading[2].rstrip("#＃")), len(heading[1]))
        elif text.startswith("|"):
            yield Line(number, "row", text.strip("|"))
        elif bullet := _BULLET.match(text):
            yield Line(number, "item", text[bullet.end() :], indent, bullet[0].strip())
        elif re.fullmatch(r"={3,}|-{3,}", following.strip()) and len(text) < 60 and text[-1] not in ".。":
            yield Line(number, "heading", plain(text), 1 if "=" in following else 2)
        else:
            yield Line(number, "text", text, indent)


def plain(text: str) -> str:
    """Without bold marks and the spaces around."""
    return " ".join(text.replace("**", "").replace("__", "").split())
