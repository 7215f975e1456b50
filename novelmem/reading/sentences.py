"""Cuts a chapter into scenes, paragraphs and sentences."""

import re
from collections.abc import Callable, Iterable, Iterator

from novelmem.language.interface import sentence_ends
from novelmem.reading.records import Sentence

# Longer than any real sentence. Text without punctuation is cut here, so that no record is unbounded.
LONGEST_SENTENCE = 2000

_SCENE_BREAK = re.compile(r"\s*(?:(?:\\?[*＊~～_=—–·•◇◆☆★※-]\s*){3,}|[#⁂§❦※◇◆*]\s*|#{1,6}\s.*)")
_CLOSED = re.compile(r"[.!?…:;。！？：；—][\"'”’」』)）*_\s]*$")
_WRAP_WIDTH = 50


def split_sentences(text: str, ends: Callable[[str], Iterable[int]]) -> list[Sentence]:
    """`ends` gives the offsets at which the sentences of one paragraph end."""
    sentences: list[Sentence] = []
    for number, (start, end, scene) in enumerate(_paragraphs(text)):
        paragraph, opened = text[start:end], 0
        for close in [*ends(paragraph), len(paragraph)]:
            spans = _bounded(text, start + opened, start + close)
            sentences += [Sentence(first, last, number, scene) for first, last in spans]
            opened = max(opened, close)
    return sentences


def _paragraphs(text: str) -> list[tuple[int, int, int]]:
    """A line is a paragraph, unless it stops mid-sentence where an editor wrapped it."""
    found: list[tuple[int, int, int]] = []
    scene, wrapped, offset = 0, False, 0
    for line in text.split("\n"):
        start, end, offset = offset, offset + len(line), offset + len(line) + 1
        if not line.strip():
            wrapped = False
        elif len(line) < 200 and _SCENE_BREAK.fullmatch(line):
            scene, wrapped = found[-1][2] + 1 if found else 0, False
        else:
            found.append((found.pop()[0] if wrapped else start, end, scene))
            wrapped = _is_wrapped(line)
    return found


def _is_wrapped(line: str) -> bool:
    wide = len(line) if line.isascii() else len(line.encode(errors="replace")) * 2 // 3
    return wide >= _WRAP_WIDTH and not _CLOSED.search(line[-8:])


def _bounded(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while start < end:
        stop = min(end, start + LONGEST_SENTENCE)
        if stop < end:
            pause = max(text.rfind(mark, start + LONGEST_SENTENCE // 2, stop) for mark in " ，,；\n")
            stop = pause + 1 if pause > 0 else stop
        piece = text[start:stop]
        if piece.strip():
            yield start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())
        start = stop


def tail_start(text: str, code: str, tokens: int, count: Callable[[str], int]) -> int:
    """Where the longest run of closing sentences that fits in so many tokens begins."""
    offset = max(0, len(text) - 12 * tokens - LONGEST_SENTENCE)
    start = len(text)
    for sentence in reversed(split_sentences(text[offset:], sentence_ends(code))):
        if count(text[offset + sentence.start :]) > tokens:
            break
        start = offset + sentence.start
    # A last sentence that is too long to fit still has to show how the text ends.
    return start if start < len(text) else max(0, len(text) - tokens // 2)
