"""The words that carry a sentence's meaning, each cut to a stem that its inflections share."""

import re
from collections.abc import Iterator
from functools import lru_cache

from novelmem.continuity.details import Word
from novelmem.language.numerals import ENGLISH_NUMERAL
from novelmem.language.wordlists import word_list

LETTERS = re.compile(r"[^\W\d_]+")
_EMPTY = frozenset(word_list("english", "stop")) | frozenset(word_list("english", "slips/empty_words"))
_BASE = {
    form: forms[0]
    for entry in word_list("english", "slips/irregular_forms")
    for forms in [entry.split()]
    for form in forms
}
_PLURAL = re.compile(r"(?<=..[^siu])s$")
_TENSE = re.compile(r"(.*[aeiouy].*?)(?:(?<!e)ed|ing)")
_DOUBLED = re.compile(r"(?<=([bdgmnprt]))\1$")


@lru_cache(1 << 16)
def stem(word: str) -> str:
    """Empty for a function word."""
    word = word.lower()
    if word in _EMPTY or len(word) < 2:
        return ""
    word = _PLURAL.sub("", _BASE.get(word, word))
    if tense := _TENSE.fullmatch(word):
        word = _DOUBLED.sub("", tense[1])
    # A short word keeps its e, or "mare" would be "mar" and "pine" would be "pin".
    if tense and re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", tense[1]):
        word += "e"
    elif not re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]e|.{1,3}", word):
        word = word.removesuffix("e")
    return re.sub(r"(?<=.[^aeiou])i$", "y", word)


def content_words(text: str) -> list[str]:
    return list(filter(None, map(stem, LETTERS.findall(text))))


_NUMERALS = re.compile(f"{ENGLISH_NUMERAL}|hundred|thousand|million|dozen")
_EVERYDAY = frozenset(map(stem, word_list("english", "slips/everyday_words")))


@lru_cache(1 << 16)
def _telling_stem(word: str) -> str:
    return "" if _NUMERALS.fullmatch(word) else stem(word)


def placed_words(text: str, offset: int) -> Iterator[Word]:
    """The content words that are no numbers."""
    for word in LETTERS.finditer(text):
        if found := _telling_stem(word[0]):
            yield Word(offset + word.start(), offset + word.end(), found)


def usual_share(word: str) -> float:
    """Roughly how much of any novel the word makes up, since a short text can't show what is rare."""
    return 1e-3 if word in _EVERYDAY or word.endswith("ly") else 2e-5
