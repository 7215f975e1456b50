"""Where English sentences end."""

import re
from collections.abc import Iterator

from novelmem.language.wordlists import word_list

_STOP = re.compile(r"(?<![.!?…])[.!?…]++[\"'”’)\]*_]*+(?=\s++[\"'“‘(\[*_—-]*+(\w))")
_LAST_WORD = re.compile(r"[^\W\d_][\w.]*$")
_ABBREVIATIONS = frozenset(word_list("english", "abbreviations"))
_BEFORE_A_FIGURE = {"No", "Jan", "Feb", "Mar", "Apr", "Jun", "Jul", "Aug", "Sep", "Sept", "Oct", "Nov", "Dec"}


def sentence_ends(paragraph: str) -> Iterator[int]:
    for stop in _STOP.finditer(paragraph):
        following = stop[1]
        if following.islower():
            continue
        before = _LAST_WORD.search(paragraph[max(0, stop.start() - 12) : stop.start()])
        if not (stop[0] == "." and before and _is_shortened(before[0], following)):
            yield stop.end()


def _is_shortened(word: str, following: str) -> bool:
    initial = len(word) == 1 and word.isupper() and word != "I"
    return initial or word.lower() in _ABBREVIATIONS or (word in _BEFORE_A_FIGURE and following.isdigit())
