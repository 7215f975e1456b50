"""Numbers in words."""

import re

from novelmem.language.english.claims.grammar import cues, one_of

_UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_UNITS.split(), 1)} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 1_000_000}
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fifth": 5, "eighth": 8, "ninth": 9, "twelfth": 12}

# A run's words include "0" if it has digits.
NUMBER_CUES = cues(_VALUES, _SCALES, "0")

_WORD = rf"(?:{'|'.join(sorted([*_VALUES, *_SCALES], key=len, reverse=True))})\b"
_FIRST = rf"(?:a {one_of(_SCALES)}|{_WORD})"
NUMBER = rf"(?<![\w-])(?:\d{{1,9}}+(?:,\d{{3}}){{0,3}}+(?!\.\d)|{_FIRST}(?:[ -](?:and[ -])?{_WORD}){{0,6}}+)"
ORDINAL = rf"\b(?:\d{{1,3}}(?:st|nd|rd|th)|(?:[a-z]+ty-)?(?:{'|'.join(_ORDINALS)}|[a-z]+th))\b"


def digits(words: str) -> str:
    """Reads "two hundred and six", "five-and-twenty", "1,200" and "twenty-first". Empty if it is no number."""
    total = group = 0
    for word in re.findall(r"[a-z]+|\d+", re.sub(r"(?<=\d)(?:,|st|nd|rd|th)", "", words.lower())):
        if word in ("thousand", "million"):
            total, group = total + max(group, 1) * _SCALES[word], 0
        elif word in _SCALES:
            group = max(group, 1) * _SCALES[word]
        elif word.isdigit():
            group += int(word)
        else:
            cardinal = word.replace("ieth", "y").removesuffix("th")
            group += _ORDINALS.get(word) or _VALUES.get(cardinal, 0)
    return str(total + group) if total + group else ""
