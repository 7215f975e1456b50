"""The terms that BM25 matches. FTS5 can't split Chinese, so its characters and their pairs are given to it."""

import re
import unicodedata
from functools import cache

from novelmem.language.phrases import PACKAGES
from novelmem.language.wordlists import word_list
from novelmem.text import HAN

_RUN = re.compile(rf"([{HAN}]+)|([^\W_{HAN}]+)")


@cache
def _common() -> frozenset[str]:
    return frozenset(word for package in PACKAGES.values() for word in word_list(package, "stop"))


def terms_of(text: str, common: bool = False) -> list[str]:
    """Letters and digits only, so nothing in a text can act as a search operator."""
    terms = []
    for han, word in _RUN.findall(unicodedata.normalize("NFKC", text).casefold()):
        terms += [*han, *(han[at : at + 2] for at in range(len(han) - 1))] if han else [word]
    return terms if common else [term for term in terms if term not in _common()]


def words_of(text: str) -> list[str]:
    """A query's distinct words, without the common ones. Chinese is cut into words by a dictionary."""
    words = []
    for han, word in _RUN.findall(unicodedata.normalize("NFKC", text).casefold()):
        if han:
            import rjieba

            words += [each for each in rjieba.cut(han) if not _common().issuperset(each)]
        elif word not in _common():
            words.append(word)
    return list(dict.fromkeys(words))
