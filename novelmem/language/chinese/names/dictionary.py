"""What jieba's dictionary knows about ordinary Chinese words."""

import math
from functools import lru_cache
from itertools import accumulate, compress

import rjieba

_LOG_TOTAL = math.log(60_000_000)  # the sum of the dictionary's counts
_REMEMBERED = 1 << 17
RARE_WORD = 10  # the dictionary holds many chance strings with a count below this


@lru_cache(_REMEMBERED)
def frequency(word: str) -> int:
    return int(rjieba.suggest_freq(word)) if rjieba.has_word(word) else 0


@lru_cache(_REMEMBERED)
def part_of_speech(word: str) -> str:
    """jieba's tag, or "" for no word. `nr` (a person) and `ns` (a place) are on many common words too."""
    tagged = rjieba.tag(word, False) if frequency(word) else []
    return str(tagged[0][1]) if len(tagged) == 1 else ""


@lru_cache(1 << 10)
def words(text: str) -> tuple[str, ...]:
    """For a short string, which is asked about several times running."""
    return tuple(rjieba.cut(text, False))


@lru_cache(_REMEMBERED)
def log_chance(text: str) -> float:
    """How likely the text is as a run of ordinary words."""
    return sum(math.log(frequency(word) + 1) - _LOG_TOTAL for word in words(text))


def word_edges(text: str) -> set[int]:
    """The offsets between words. Inside the dictionary's chance strings, every offset is one."""
    cut = rjieba.cut(text, False)
    starts = list(accumulate(map(len, cut), initial=0))
    chance = {word for word in set(cut) if 1 < len(word) < 5 and _is_chance_string(word)}
    edges = set(starts)
    for at, word in compress(zip(starts, cut, strict=False), map(chance.__contains__, cut)):
        edges.update(range(at, at + len(word)))
    return edges


@lru_cache(_REMEMBERED)
def _is_chance_string(word: str) -> bool:
    return frequency(word) < RARE_WORD and not word.isascii() and part_of_speech(word).startswith("n")
