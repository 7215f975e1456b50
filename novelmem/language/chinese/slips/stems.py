"""The words that carry a sentence's meaning, in simplified characters."""

from functools import lru_cache

import rjieba

from novelmem.language.chinese.names.script import fold
from novelmem.language.wordlists import word_list

_EMPTY = frozenset(word_list("chinese", "stop")) | frozenset(word_list("chinese", "slips/empty_words"))


@lru_cache(1 << 17)
def is_content(word: str) -> bool:
    return word.isalpha() and word not in _EMPTY and not _EMPTY.issuperset(word)


def content_words(text: str) -> list[str]:
    return list(filter(is_content, rjieba.cut(fold(text), False)))
