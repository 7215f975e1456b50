"""Word lists are data files in each language's `words` folder."""

import re
from functools import cache
from pathlib import Path

from novelmem.language.phrases import PACKAGES
from novelmem.text import has_han


@cache
def word_list(language: str, name: str) -> tuple[str, ...]:
    """The entries of `<language>/words/<name>.txt`, which are parted by commas or lines. `#` comments."""
    text = (Path(__file__).parent / language / "words" / f"{name}.txt").read_text(encoding="utf-8")
    lines = (line for line in text.splitlines() if not line.startswith("#"))
    return tuple(word for line in lines for entry in line.split(",") if (word := entry.strip()))


@cache
def cues(name: str) -> re.Pattern[str]:
    """Matches any entry of a list that both languages have, since a note or a query may be in either."""
    words = [word for package in PACKAGES.values() for word in word_list(package, name)]
    latin = "|".join(re.escape(word).replace("'", "['’]") for word in words if not has_han(word))
    return re.compile("|".join([rf"\b(?:{latin})\b", *map(re.escape, filter(has_han, words))]), re.IGNORECASE)


@cache
def weights(name: str, language: str = "") -> dict[str, float]:
    """A list of `sign: weight`, in a language's `words/slips` folder or, if it serves them all, in this one."""
    folder = Path(__file__).parent / (f"{language}/words/slips" if language else "")
    rows = (line.split(":") for line in (folder / f"{name}.txt").read_text(encoding="utf-8").splitlines())
    return {row[0]: float(row[1]) for row in rows if not row[0].startswith("#")}
