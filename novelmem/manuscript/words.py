"""The word lists in words.toml."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

_TABLES: dict[str, dict[str, list[str]]] = tomllib.loads(
    Path(__file__).with_name("words.toml").read_text(encoding="utf-8")
)

# Each maps a word to the kind of heading that it makes.
COUNTED, MEASURES, NAMED = (
    {word: kind for kind, words in _TABLES[table].items() for word in words}
    for table in ("counted", "measures", "named")
)
LISTS = {name: frozenset(words) for name, words in _TABLES["lists"].items()}


def either(words: Iterable[str]) -> str:
    """A regular expression for the longest of the words."""
    return "(?:" + "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word)))) + ")"
