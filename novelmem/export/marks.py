"""Markdown's marks: emphasis is read into runs, and any text is written so that it has none."""

import re
from dataclasses import dataclass
from itertools import groupby

from novelmem.manuscript.emphasis import Run

_TOKEN = re.compile(r"(\*+)|\\([*_#\[\]<>`\\~|&$^@])|([^*\\]+|\\)")
_SPECIAL = re.compile(r"[\\`*_\[\]<>|~#$]|&(?=#?\w+;)")
_MARKER = re.compile(r"^(\d*)((?<=\d)[.)](?= |$)|(?<!\d)[-+=])")
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@dataclass
class _Piece:
    text: str  # of stars, those that found no partner
    italic: int = 0  # how the depth of each style changes after this piece
    bold: int = 0


def runs_of(markdown: str) -> list[Run]:
    """Unlike CommonMark, this sees emphasis that ends in punctuation with no space after it, as in Chinese."""
    pieces: list[_Piece] = []
    opened: list[_Piece] = []
    for token in _TOKEN.finditer(markdown):
        piece = _Piece(token[1] or token[2] or token[3])
        if token[1]:
            closes = bool(markdown[token.start() - 1 : token.start()].strip())
            opens = bool(markdown[token.end() : token.end() + 1].strip())
            nested = opens and opened and len(opened[-1].text) + len(piece.text) == 3
            if closes and not nested:
                pieces.append(_closing(piece, opened))
            if opens and piece.text:
                opened.append(piece)
        pieces.append(piece)
    runs, italic, bold = [], 0, 0
    for piece in pieces:
        # Italics within italics are set upright, as a ship's name is in a letter.
        runs += [Run(piece.text, italic % 2 == 1, bold > 0)] if piece.text else []
        italic, bold = italic + piece.italic, bold + piece.bold
    return [Run("".join(run.text for run in same), *style) for style, same in groupby(runs, lambda r: r[1:])]


def _closing(stars: _Piece, opened: list[_Piece]) -> _Piece:
    end = _Piece("")
    while stars.text and opened:
        start = opened[-1]
        paired = min(len(start.text), len(stars.text), 3)
        italic, bold = paired % 2, paired // 2
        start.text, start.italic, start.bold = start.text[paired:], start.italic + italic, start.bold + bold
        stars.text, end.italic, end.bold = stars.text[paired:], end.italic - italic, end.bold - bold
        if not start.text:
            opened.pop()
    return end


def literal(text: str) -> str:
    """One line of Markdown that shows exactly these words."""
    return _MARKER.sub(r"\1\\\2", _SPECIAL.sub(r"\\\g<0>", " ".join(printable(text).split())))


def printable(text: str) -> str:
    """Without control characters, which XML can't hold."""
    return _NOT_XML.sub("", text)
