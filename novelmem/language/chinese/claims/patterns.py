"""Compiles the claim patterns, in which `$name` stands for a shared piece or for a list in words/claims."""

import re
from collections.abc import Iterable
from functools import lru_cache

from novelmem.language.numerals import CHINESE_NUMERAL
from novelmem.language.wordlists import word_list
from novelmem.reading.records import NameKind

# Each mention is replaced by one private-use character, whose block tells its kind.
BLOCK_SIZE = 0x3000
BLOCKS: dict[NameKind, int] = {"person": 0xF0000, "place": 0xF3000, "group": 0xF6000, "thing": 0xF9000}

RELATION = {word: line.split()[0] for line in word_list("chinese", "claims/kin") for word in line.split()}


def listed(name: str) -> tuple[str, ...]:
    return word_list("chinese", f"claims/{name}")


def one_of(words: Iterable[str]) -> str:
    """Matches the longest of the words. Guarding and grouping them by first character makes a miss cheap."""
    tails: dict[str, list[str]] = {}
    for word in sorted(set(words), key=lambda word: (-len(word), word)):
        tails.setdefault(word[0], []).append(re.escape(word[1:]))
    branches = (f"{re.escape(first)}(?:{'|'.join(rest)})" for first, rest in tails.items())
    return f"(?=[{re.escape(''.join(tails))}])(?:{'|'.join(branches)})"


_SHARED: dict[str, str] = {
    **{str(kind): f"[{chr(first)}-{chr(first + BLOCK_SIZE - 1)}]" for kind, first in BLOCKS.items()},
    "name": f"[{chr(BLOCKS['person'])}-{chr(BLOCKS['thing'] + BLOCK_SIZE - 1)}]",
    "han": "[一-鿿]",
    "number": f"(?:[0-9０-９]{{1,9}}+|{CHINESE_NUMERAL}+)",
    "kin": one_of(RELATION),
    "title": "(?:$office|$trade)",
    "ago": "(?:$number|[几数多半])[多余来几]?个?(?:年|月|天|日)[以之]?前",
    "adverbs": "$adverb{0,3}",
    "later": "(?:$number|[几数多半])[多余来几]?个?(?:年|月|天|日|时辰|小时)[以之过]?后",
}


def _expand(source: str, pieces: dict[str, str]) -> str:
    def piece(found: re.Match[str]) -> str:
        name = found[1]
        return f"(?:{_expand(pieces[name], pieces) if name in pieces else one_of(listed(name))})"

    return re.sub(r"(?<!\\)\$([a-z_]+)", piece, source)


@lru_cache(maxsize=512)
def pattern(source: str, /, **pieces: str) -> re.Pattern[str]:
    return re.compile(_expand(source, _SHARED | pieces), re.VERBOSE)


PERSON = pattern("$person")
