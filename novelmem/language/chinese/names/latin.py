"""Names in the Latin alphabet within a Chinese book."""

import re
from collections.abc import Iterator
from functools import cache

from novelmem.language.chinese.names.context import for_person
from novelmem.language.chinese.names.script import is_han
from novelmem.language.wordlists import word_list

_WORD = "[A-ZÀ-ÖØ-Þ][a-zß-öø-ÿ]{1,30}(?:[A-Z][a-z]{1,30})?"
_CAPITALISED = re.compile(f"(?<![A-Za-z0-9./@]){_WORD}(?:[ ·]{_WORD}){{0,3}}(?![A-Za-z0-9])")
_MID_SENTENCE = re.compile(r"[a-z,] ")
_SAID = re.compile(r"(?:said|asked|replied|answered|cried) $")
_SAYS = re.compile(r" (?:said|asked|replied|answered|cried)\b")


@cache
def _stop_words() -> frozenset[str]:
    return frozenset(word_list("english", "stop"))


def latin_names(text: str) -> Iterator[tuple[int, int, float]]:
    """Each capitalised run, with the evidence there that it is a person."""
    for run in _CAPITALISED.finditer(text):
        start, end = run.span()
        for word in run[0].split(" "):
            if word.lower() not in _stop_words():
                break
            start += len(word) + 1
        if start < end:
            yield start, end, _evidence(text, start, end)


def _evidence(text: str, start: int, end: int) -> float:
    before = text[max(0, start - 10) : start]
    if _SAID.search(before) or _SAYS.match(text, end):
        return 5.0
    if _MID_SENTENCE.fullmatch(before[-2:]) or (before[-2:-1].islower() and before.endswith(" ")):
        return 3.0
    padded_start, padded_end = start - before.endswith(" "), end + text.startswith(" ", end)
    if is_han(text[padded_start - 1 : padded_start]) or is_han(text[padded_end : padded_end + 1]):
        return 1.5 + 2 * for_person(text, padded_start, padded_end)
    return 0.5
