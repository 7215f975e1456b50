"""Finds what lies between speech marks, in whichever style the chapter uses."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from novelmem.reading.voices.grammar import Span

DASHES = ("—", "―", "–", "--")
_CLOSER = {"“": "”", "「": "」", "『": "』", "«": "»", '"': '"', "＂": "＂", "‘": "’", "'": "'"}
_DOUBLE = re.compile('[“”「」『』«»"＂]')
_SINGLE = re.compile("[‘’']")
_ANY = re.compile("[“”「」『』«»\"＂‘’']")
_PLAIN_PAIR = re.compile(r'“[^“”]*+”|「[^「」]*+」|(?<![^\s：])"(?=\S)[^"]*+"(?![A-Za-z])')
_ELISION = re.compile(r"(?:[Tt]is|[Tt]was|[Tt]were|[Tt]would|[Tt]ill?|em|cause|bout|im|er|ere|n|\d\d+s?)\b")
_BEFORE_OPENER = frozenset(' \t\n\u3000\xa0([—–-*_：:“"「')
_STOPS = frozenset(".,!?…。，！？")
_LONGEST_UNMARKED_RUN = 12  # paragraphs between an opening mark and its closing one


@dataclass(frozen=True, slots=True)
class Quote:
    start: int
    end: int
    continued: bool = False  # from the paragraph before


@dataclass(frozen=True, slots=True)
class _Mark:
    at: int
    opens: bool | None  # None: it does whichever is due
    sure: bool = True  # false for a closing mark that may be an apostrophe


def find_quotes(
    text: str, paragraphs: Sequence[Span], inset_tag: Callable[[str], Span | None]
) -> list[list[Quote]]:
    """The outermost quotations of each paragraph."""
    doubles = [list(_double_marks(text, span)) for span in paragraphs]
    singles = [list(_single_marks(text, span)) for span in paragraphs]
    leads = [
        (_first_opener(double), _first_opener(single))
        for double, single in zip(doubles, singles, strict=True)
    ]
    double_led = sum(double < single for double, single in leads)
    single_led = sum(single < double for double, single in leads)
    dashed = sum(text.startswith(DASHES, start) for start, _ in paragraphs)
    if dashed > max(1, double_led, single_led):
        return [_dash_quotes(text, span, inset_tag) for span in paragraphs]
    return _paired(text, paragraphs, singles if single_led > double_led else doubles)


def quoted_within(text: str, quote: Span) -> list[Span]:
    """What a speech itself quotes. One that is left open runs to the speech's end."""
    start, end = quote[0] + (text[quote[0]] in _CLOSER), quote[1] - 1
    if not _ANY.search(text, start, end):
        return []
    found: list[Span] = []
    for marks in (_double_marks(text, (start, end)), _single_marks(text, (start, end))):
        spans, opened = _pair(list(marks), None)
        found += spans if opened is None else [*spans, (opened, end)]
    return sorted(found)


def own_words(text: str, quote: Quote) -> str:
    """The speech, with what it quotes blanked out."""
    words = list(text[quote.start : quote.end])
    for start, end in quoted_within(text, (quote.start, quote.end)):
        words[start - quote.start : end - quote.start] = "_" * (end - start)
    return "".join(words)


def without_quotes(text: str) -> str:
    """Roughly, and fast: only plain pairs of double marks are taken out."""
    return _PLAIN_PAIR.sub("", text)


def marks_of(speech: str) -> str:
    """The pair of marks, or the dash, that a speech opens with."""
    if speech[0] in _CLOSER:
        return speech[0] + _CLOSER[speech[0]]
    return next((dash for dash in DASHES if speech.startswith(dash)), "")


def _double_marks(text: str, span: Span) -> Iterator[_Mark]:
    for found in _DOUBLE.finditer(text, *span):
        at, mark = found.start(), found[0]
        if mark not in '"＂':
            yield _Mark(at, mark in _CLOSER)
            continue
        before, after = _around(text, at, span)
        if after.isspace():
            yield _Mark(at, False)
        else:
            yield _Mark(at, True if before.isspace() or before == "：" else None)


def _single_marks(text: str, span: Span) -> Iterator[_Mark]:
    for found in _SINGLE.finditer(text, *span):
        at, mark = found.start(), found[0]
        before, after = _around(text, at, span)
        if _is_letter(before) and _is_letter(after):
            continue
        may_open = mark == "‘" or (mark == "'" and before in _BEFORE_OPENER and not after.isspace())
        if may_open and not _ELISION.match(text, at + 1):
            yield _Mark(at, True)
        elif not _is_letter(after):
            yield _Mark(at, False, sure=not _is_letter(before))


def _around(text: str, at: int, span: Span) -> tuple[str, str]:
    return text[at - 1] if at > span[0] else " ", text[at + 1] if at + 1 < span[1] else " "


def _is_letter(character: str) -> bool:
    """Of a script that has apostrophes."""
    return character.isalnum() and character < "\u2000"


def _first_opener(marks: Sequence[_Mark]) -> float:
    return next((mark.at for mark in marks if mark.opens is not False), float("inf"))


def _paired(text: str, paragraphs: Sequence[Span], marks: Sequence[list[_Mark]]) -> list[list[Quote]]:
    found: list[list[Quote]] = []
    left_open = False
    for index, (start, end) in enumerate(paragraphs):
        carried = left_open and _closes_first(marks[index : index + _LONGEST_UNMARKED_RUN])
        spans, opened = _pair(marks[index], start if carried else None)
        spans = sorted([*spans, *_unopened(text, start, marks[index], spans)])
        if opened is not None and _is_closed_amiss(text[opened:end]):
            spans, opened = [*spans, (opened, end)], None
        # A speech that runs on stops at the end of a sentence; any other lone mark is a slip.
        runs_on = opened is not None and not text[end - 1].isalnum()
        if opened is not None and (runs_on or opened == start):
            spans.append((opened, end))
        found.append([Quote(first, last, left_open and first == start) for first, last in spans])
        left_open = runs_on
    return found


def _unopened(text: str, start: int, marks: Sequence[_Mark], spans: Sequence[Span]) -> Iterator[Span]:
    """Speeches that lack their opening mark, where a colon or the paragraph's start shows its place."""
    closed = {end - 1 for _, end in spans}
    for earlier, mark in zip([None, *marks], marks, strict=False):
        lone = mark.opens is False and mark.at not in closed and (earlier is None or earlier.at in closed)
        if lone and text[mark.at] in '”」"' and mark.at > start and text[mark.at - 1] in _STOPS:
            colon = text.find("：", earlier.at if earlier else start, mark.at)
            if colon >= 0 or earlier is None:
                yield max(start, colon + 1), mark.at + 1


def _is_closed_amiss(words: str) -> bool:
    """Whether a single mark closes what a double one opened."""
    single = words.endswith(("’", "'")) and words[-2:-1] in _STOPS
    return single and words[0] in '“"' and not re.search(r"‘|\s'", words)


def _closes_first(coming: Sequence[list[_Mark]]) -> bool:
    return next((mark.opens is False for marks in coming for mark in marks if mark.sure), False)


def _pair(marks: Sequence[_Mark], opened: int | None) -> tuple[list[Span], int | None]:
    """The closed spans, and the start of one left open."""
    spans: list[Span] = []
    nested = False
    for index, mark in enumerate(marks):
        if opened is None:
            opened = None if mark.opens is False else mark.at
        elif mark.opens:
            nested = _closes_later(marks, index)
            if not nested:  # the closing mark was left out
                spans.append((opened, mark.at))
                opened = mark.at
        elif nested:
            nested = False
        elif mark.sure or not _closes_first([list(marks[index + 1 : index + 9])]):
            spans.append((opened, mark.at + 1))
            opened = None
    return spans, opened


def _closes_later(marks: Sequence[_Mark], index: int) -> bool:
    """Whether the quotation that is open at this opening mark has its own closing mark further on."""
    depth = 1
    for mark in marks[index : index + 16]:
        depth += 1 if mark.opens else -1
        if depth == 0:
            return True
    return False


def _dash_quotes(text: str, span: Span, inset_tag: Callable[[str], Span | None]) -> list[Quote]:
    start, end = span
    if not text.startswith(DASHES, start):
        return []
    tag = inset_tag(text[start:end])
    if tag is None:
        return [Quote(start, end)]
    rest = text[start + tag[1] : end].lstrip()
    return [Quote(start, start + tag[0]), *([Quote(end - len(rest), end)] if rest else [])]
