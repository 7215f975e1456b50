"""Where Chinese sentences end."""

import re
from collections.abc import Iterator

_STOP = re.compile(r"[。！？!?]++…*+[”’」』）)*_]*+|(?<!…)…++[”」]")


def sentence_ends(paragraph: str) -> Iterator[int]:
    return (stop.end() for stop in _STOP.finditer(paragraph))
