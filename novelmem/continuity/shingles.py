"""Finds where a book's wording may recur, from a sample of hashes of a few words each."""

import re
import zlib
from base64 import b64decode, b64encode
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from novelmem.continuity.story import Observer, Part, Story
from novelmem.reading.leaf import Leaf
from novelmem.text import HAN

TOKEN = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")
TOKENS_PER_WORD = {"en": 1.0, "zh": 1.6}
_WIDTH = {"en": 4, "zh": 6}  # tokens in a shingle
_ONE_IN = {"en": 3, "zh": 5}
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_GAP, _DRIFT, _LEAST_SPAN = 50, 20, 7  # words


@lru_cache(1 << 16)
def _code(token: str) -> int:
    return zlib.crc32(token.lower().encode())


def _sample(leaf: Leaf) -> str:
    """Pairs of a hash and its token's number. The hash decides which are kept, so two copies keep the same."""
    codes = np.array(list(map(_code, TOKEN.findall(leaf.page.text))), np.uint64)
    width = _WIDTH[leaf.language]
    hashes = np.zeros(max(0, len(codes) - width + 1), np.uint64)
    for shift in range(width):
        hashes = (hashes + codes[shift : shift + len(hashes)]) * _MIXER
    hashes >>= np.uint64(32)
    (kept,) = np.nonzero(hashes % _ONE_IN[leaf.language] == 0)
    return b64encode(np.array([hashes[kept], kept]).T.astype("<u4").tobytes()).decode()


SHINGLES = Observer("shingles", str, _sample)


@dataclass
class Echo:
    """Shingles that two places share, in one order. Its ends are the numbers of tokens."""

    later: Part
    earlier: Part
    start: int
    end: int
    source_start: int
    source_end: int
    shared: int = 1


def echoes(story: Story) -> Iterator[list[Echo]]:
    """For each chapter that is checked, set against the first place that has each shingle."""
    seen = [(part, sample) for part, sample in story.seen(SHINGLES) if not part.canon]
    if not seen:
        return
    parts = [part for part, _ in seen]
    samples = [np.frombuffer(b64decode(sample), "<u4").reshape(-1, 2) for _, sample in seen]
    hashes, tokens = np.concatenate(samples).T
    owners = np.repeat(np.arange(len(parts)), [len(sample) for sample in samples])
    checked = np.array([part.key in story.checked for part in parts])[owners]
    (rows,) = np.nonzero(checked if checked.all() else np.isin(hashes, hashes[checked]))
    _, first, which = np.unique(hashes[rows], return_index=True, return_inverse=True)
    sources = rows[first[which]]
    again = (sources < rows) & checked[rows]
    rows, sources = rows[again], sources[again]
    pairs: dict[int, list[Sequence[int]]] = defaultdict(list)
    for owner, *pair in np.array([owners[rows], owners[sources], tokens[rows], tokens[sources]]).T.tolist():
        pairs[owner].append(pair)
    for owner, shared in pairs.items():
        yield _chained(parts[owner], parts, shared, story.language)


def _chained(later: Part, parts: list[Part], shared: list[Sequence[int]], language: str) -> list[Echo]:
    scale, width = TOKENS_PER_WORD[language], _WIDTH[language]
    chains: dict[int, list[Echo]] = defaultdict(list)
    for source, token, source_token in shared:
        for echo in reversed(chains[source][-4:]):
            step, source_step = token + width - echo.end, source_token + width - echo.source_end
            if step <= _GAP * scale and source_step > 0 and abs(step - source_step) <= _DRIFT * scale:
                echo.end, echo.source_end, echo.shared = token + width, source_token + width, echo.shared + 1
                break
        else:
            ends = (token, token + width, source_token, source_token + width)
            chains[source].append(Echo(later, parts[source], *ends))
    found = [echo for each in chains.values() for echo in each if echo.shared > 2]
    return [echo for echo in found if echo.end - echo.start >= _LEAST_SPAN * scale]
