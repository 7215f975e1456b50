"""What makes a unit worth recalling whatever the query. It is stored with the unit, and loaded as arrays."""

import math
import re
import zlib
from collections.abc import Mapping, Sequence

import numpy as np

from novelmem.index.terms import terms_of
from novelmem.language.wordlists import cues
from novelmem.text import estimate_tokens, has_han
from novelmem.vectors import Vectors

_STORED = ("fact", "promise", "tagged", "claim", "figure", "asks", "length")


def traits_of(text: str, tags: Mapping[str, float], claims: bool) -> bytes:
    """The stored traits as floats, and then a hash of each distinct word."""
    figure = re.search(r"\d", text) or cues("figures").search(text)
    asks = text.rstrip("”\"’'」』*_ ").endswith(("?", "？"))
    values = [
        tags["fact"],
        tags["promise"],
        1 - tags["none"],
        claims,
        bool(figure),
        asks,
        math.log(estimate_tokens(text) + 3),
    ]
    words = sorted(
        {zlib.crc32(term.encode()) for term in terms_of(text) if len(term) > 1 or not has_han(term)}
    )
    return np.array(values, np.float32).tobytes() + np.array(words, np.uint32).tobytes()


def trait_arrays(blobs: Sequence[bytes | None]) -> dict[str, Vectors]:
    """Each trait, for entries in reading order. One that has none stored is given the average."""
    size, stored = 4 * len(_STORED), np.array([blob is not None for blob in blobs], bool)
    held = [blob for blob in blobs if blob is not None]
    values = np.frombuffer(b"".join(blob[:size] for blob in held), np.float32).reshape(-1, len(_STORED))
    words = np.frombuffer(b"".join(blob[size:] for blob in held), np.uint32)
    owners = np.repeat(np.arange(len(held)), [(len(blob) - size) // 4 for blob in held])
    _, first, which, counts = np.unique(words, return_index=True, return_inverse=True, return_counts=True)
    columns = dict(zip(_STORED, values.T, strict=True))
    # Words that the book has not used before mark the place where something is introduced.
    columns["new words"] = np.log1p(np.bincount(owners[first], minlength=len(held)))
    columns["rare words"] = np.log1p(np.bincount(owners, 1 / counts[which], len(held)))
    arrays = {}
    for name, column in columns.items():
        arrays[name] = np.zeros(len(blobs), np.float32)
        arrays[name][stored] = column - (column.mean() if held else 0)
    return arrays
