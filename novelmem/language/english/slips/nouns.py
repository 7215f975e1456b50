"""Finds the noun that a number or an adjective belongs to, with no tagger."""

import re
from functools import lru_cache

from novelmem.language.english.names.lexicon import ADJECTIVES, VERBS, is_finite_verb
from novelmem.language.english.slips.stems import stem
from novelmem.language.wordlists import word_list
from novelmem.reading.leaf import Leaf

_FLAT = str.maketrans("\n’_*İ", " '  i")
_NEXT = re.compile(r"(?<=[ -])[a-z]+(?!['\w])")
_SAME_THING = {
    stem(word): stem(entry.split()[0])
    for entry in word_list("english", "slips/detail_synonyms")
    for word in entry.split()
}
_COMPOUND = re.compile(r"^[a-z]{3,}(?=(?:bag|box|coat|book|boat|knife|stick|cup)$)")
_PLURALS = frozenset(
    {"men", "women", "children", "feet", "teeth", "geese", "oxen", "mice", "sheep", "people", "pence"}
)
_NOUN_IN_ING = re.compile(
    r"(?:build|ceil|stock|paint|draw|shill|earr|dwell|land|rail|awn|lin|bind|cloth|pal)ing"
)
_NO_NOUNS = frozenset(
    {
        "like",
        "full",
        "instead",
        "round",
        "past",
        "beneath",
        "inside",
        "outside",
        "underneath",
        "amid",
        "besides",
    }
)
_LONGEST = 4


def lowered(leaf: Leaf) -> str:
    """In lower case and on one line, with the same offsets."""
    return leaf.page.text.translate(_FLAT).lower()


def head_of(noun: str) -> str:
    base = "earring" if noun.startswith("earring") else _COMPOUND.sub("", stem(noun))
    return _SAME_THING.get(base, base)


def is_plural(word: str) -> bool:
    return word in _PLURALS or (word.endswith("s") and not word.endswith(("ss", "us", "is")))


@lru_cache(1 << 14)
def _is_verbal(word: str) -> bool:
    if word.endswith("ing"):
        return len(word) > 5 and stem(word) != word and not _NOUN_IN_ING.fullmatch(word)
    return word in _NO_NOUNS or word.endswith("ly") or (is_finite_verb(word) and not word.endswith("s"))


def noun_phrase(text: str, offset: int, counted: bool = False) -> list[re.Match[str]]:
    """The words that follow the offset, up to and with their noun."""
    words: list[re.Match[str]] = []
    while len(words) < _LONGEST and (word := _NEXT.match(text, offset + 1)) and stem(word[0]):
        joined = text[offset] == "-" or text.startswith("-", word.end())
        if (
            words
            and not joined
            and _is_verbal(word[0])
            and (words[-1][0] not in ADJECTIVES or word[0] == "like")
        ):
            break
        words.append(word)
        offset = word.end()
        if is_plural(word[0]):
            break
    while words and not counted and _is_verbal(last := words[-1][0]) and last not in VERBS:
        words.pop()
    return words
