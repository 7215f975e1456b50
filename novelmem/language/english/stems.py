"""A rough stem, so that "towers" finds "tower" and "married" finds "marry"."""

import re
from functools import lru_cache

_ENDING = re.compile(r"(?<=...)(?:ie[sd]|ing|ed|es|(?<!s)s|ly|y|e)$")
_DOUBLED = re.compile(r"(?<=..)([^aeiouls\d])\1$")


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    return _DOUBLED.sub(r"\1", _ENDING.sub("", word))
