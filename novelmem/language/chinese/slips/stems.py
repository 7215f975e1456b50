"""The words that carry a sentence's meaning, in simplified characters."""

import re
from collections.abc import Iterator
from functools import lru_cache

import rjieba

from novelmem.continuity.details import Word
from novelmem.language.chinese.names.dictionary import frequency
from novelmem.language.chinese.names.script import fold
from novelmem.language.wordlists import word_list
from novelmem.reading.leaf import Leaf

_EMPTY = frozenset(word_list("chinese", "stop")) | frozenset(word_list("chinese", "slips/empty_words"))


@lru_cache(1 << 17)
def is_content(word: str) -> bool:
    return word.isalpha() and word not in _EMPTY and not _EMPTY.issuperset(word)


def content_words(text: str) -> list[str]:
    return list(filter(is_content, rjieba.cut(fold(text), False)))


_COUNTING = re.compile("[这那].|[第数几]?[零一二两三四五六七八九十百千万]+[余多]?.?")
_DICTIONARY_SIZE = 20_000_000  # its counts of content words, added up


def folded(leaf: Leaf) -> str:
    return fold(leaf.page.text)


@lru_cache(1 << 17)
def _telling_parts(word: str) -> tuple[tuple[int, str], ...]:
    """A long word goes by the shorter ones in it, so that 青铜宝剑 has something in common with 宝剑."""
    if not is_content(word) or _COUNTING.fullmatch(word):
        return ()
    pairs = [(at, word[at : at + 2]) for at in range(0, len(word) - 1, 2 if len(word) == 4 else 1)]
    parts = tuple((at, pair) for at, pair in pairs if frequency(pair) and not _COUNTING.fullmatch(pair))
    return parts if len(word) > 2 and parts else ((0, word),)


def placed_words(text: str, offset: int) -> Iterator[Word]:
    """The content words that are no numbers."""
    for word in rjieba.cut(fold(text), False):
        for at, part in _telling_parts(word):
            yield Word(offset + at, offset + at + len(part), part)
        offset += len(word)


def usual_share(word: str) -> float:
    """Roughly how much of any novel the word makes up, since a short text can't show what is rare."""
    return frequency(word) / _DICTIONARY_SIZE + (3e-4 if len(word) == 1 else 2e-5)
