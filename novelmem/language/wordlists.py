"""Word lists are data files in each language's `words` folder."""

from functools import cache
from pathlib import Path


@cache
def word_list(language: str, name: str) -> tuple[str, ...]:
    """The entries of `<language>/words/<name>.txt`, which are parted by commas or lines. `#` comments."""
    text = (Path(__file__).parent / language / "words" / f"{name}.txt").read_text(encoding="utf-8")
    lines = (line for line in text.splitlines() if not line.startswith("#"))
    return tuple(word for line in lines for entry in line.split(",") if (word := entry.strip()))
