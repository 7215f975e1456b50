"""How the baselines cut a text, with nothing that they know of novels."""

import re
from collections.abc import Iterator

from novelmem.text import HAN, estimate_tokens

_CHUNK_TOKENS = 200
_SENTENCE = re.compile(r".+?(?:[.!?]\s|[。！？\n]|\Z)", re.DOTALL)
_TERM = re.compile(rf"(?=([{HAN}]{{2}}))|([a-z0-9]+)")


def sentences_of(text: str) -> list[str]:
    return _SENTENCE.findall(text)


def chunks_of(text: str) -> Iterator[str]:
    chunk, size = "", 0
    for sentence in sentences_of(text):
        chunk, size = chunk + sentence, size + estimate_tokens(sentence)
        if size >= _CHUNK_TOKENS:
            yield chunk.strip()
            chunk, size = "", 0
    if chunk.strip():
        yield chunk.strip()


def terms_in(text: str) -> list[str]:
    """Words, and pairs of Chinese characters."""
    return [pair or word for pair, word in _TERM.findall(text.lower())]
