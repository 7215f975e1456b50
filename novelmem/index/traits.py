"""What makes a unit worth recalling whatever the query. It is stored with the unit, and loaded as arrays."""

import math
import re
import zlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from novelmem.index.terms import terms_of
from novelmem.language.wordlists import cues
from novelmem.text import estimate_tokens, has_han
from novelmem.vectors import Vectors

_STORED = ("fact", "promise", "tagged", "claim", "figure", "asks", "length")
_STEM = 5  # letters
_HEAD = 4 * (len(_STORED) + 1)


class Words(NamedTuple):
    """The distinct words of each of several units, end to end."""

    words: Any
    counts: Any

    @classmethod
    def joined(cls, runs: Sequence["Words"]) -> "Words":
        return cls(*(np.concatenate([np.zeros(0, np.int32), *(run[n] for run in runs)]) for n in (0, 1)))


class Traits(NamedTuple):
    values: Vectors  # a row for each unit
    spelt: Words  # without single Chinese characters
    stemmed: Words  # with them, and with the names that its pronouns mean


def traits_of(text: str, names: Iterable[str], tags: Mapping[str, float], claims: bool) -> bytes:
    """The stored traits and the number of words as floats, and then the hashes of the words and of the stems."""
    figure = re.search(r"\d", text) or cues("figures").search(text)
    asks = text.rstrip("”\"’'」』*_ ").endswith(("?", "？"))
    terms = set(terms_of(text))
    words = _hashes(term for term in terms if len(term) > 1 or not has_han(term))
    values = [
        tags["fact"],
        tags["promise"],
        1 - tags["none"],
        claims,
        bool(figure),
        asks,
        math.log(estimate_tokens(text) + 3),
        len(words),
    ]
    stems = stem_hashes([*terms, *terms_of(" ".join(names))])
    return b"".join(part.tobytes() for part in (np.array(values, np.float32), words, stems))


def stem_hashes(terms: Iterable[str]) -> Any:
    """A word's opening stands for all of its forms."""
    return _hashes(term.removesuffix("s")[:_STEM] for term in terms)


def _hashes(words: Iterable[str]) -> Any:
    return np.array(sorted({zlib.crc32(word.encode()) for word in words}), np.uint32)


def unpacked_traits(blobs: Sequence[bytes]) -> Traits:
    heads = np.frombuffer(b"".join(blob[:_HEAD] for blob in blobs), np.float32).reshape(-1, _HEAD // 4)
    ends = (_HEAD + 4 * heads[:, -1].astype(int)).tolist()

    def words(runs: list[bytes]) -> Words:
        counts = np.array([len(run) // 4 for run in runs], np.int32)
        return Words(np.frombuffer(bytearray().join(runs), np.int32), counts)

    return Traits(
        heads[:, :-1],
        words([blob[_HEAD:end] for blob, end in zip(blobs, ends, strict=True)]),
        words([blob[end:] for blob, end in zip(blobs, ends, strict=True)]),
    )


def trait_arrays(traits: Sequence[Traits], size: int) -> dict[str, Vectors]:
    """Each trait, for `size` entries of which these units are the first. The rest are given the average."""
    values = np.concatenate([np.zeros((0, len(_STORED)), np.float32), *(each.values for each in traits)])
    words, lengths = Words.joined([each.spelt for each in traits])
    counts, owners = np.bincount(words), np.repeat(np.arange(len(values), dtype=np.int32), lengths)
    first = np.full(len(counts), len(values), np.int32)
    np.minimum.at(first, words, owners)
    columns: dict[str, Any] = dict(zip(_STORED, values.T, strict=True))
    # Words that the book has not used before mark the place where something is introduced.
    columns["new words"] = np.log1p(np.bincount(first[counts > 0], minlength=len(values)))
    columns["rare words"] = np.log1p(np.bincount(owners, (1 / np.maximum(counts, 1))[words], len(values)))
    arrays = {}
    for name, column in columns.items():
        arrays[name] = np.zeros(size, np.float32)
        arrays[name][: len(values)] = column - (column.mean() if len(values) else 0)
    return arrays
