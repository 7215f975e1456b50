"""The terms of one part's lines. A process keeps them, so that a draft's review doesn't go over the book's again."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from novelmem.continuity.lines import Line
from novelmem.text import HAN, has_han

_HAN_RUN = re.compile(f"[{HAN}]+")
_CAPITALISED = re.compile(r"(?<=[a-z,.] )[A-Z][a-z]{3,}")
_KEPT_PARTS = 4096


class Cells(NamedTuple):
    """Which line has which term. A term is a checksum, so that parts need share no vocabulary."""

    rows: Any
    terms: Any


def cells_of(pairs: Iterable[tuple[int, str]]) -> Cells:
    both = np.array([(row, crc32(term.encode(errors="replace"))) for row, term in pairs], np.int64).reshape(
        -1, 2
    )
    return Cells(both[:, 0].astype(np.int32), both[:, 1].astype(np.uint32))


class Terms:
    """All but `cells` depends on the rest of the book, by who bears a name or by which names came before."""

    def __init__(self, lines: Sequence[Line]) -> None:
        spelt = [sorted({*_CAPITALISED.findall(line.text), *filter(has_han, line.named)}) for line in lines]
        rows: dict[str, Iterable[Iterable[str]]] = {
            "words": (line.words for line in lines),
            "letters": map(_letters, lines),
            "facets": ([facet for facet in line.facets if facet != "past"] for line in lines),
            "lasting": (line.lasting for line in lines),
            "measures": (line.measures for line in lines),
            "names": ([shape for name in names for shape in shapes(name)] for names in spelt),
        }
        self.size = len(lines)
        self.cells = {name: cells_of(_paired(each)) for name, each in rows.items()}
        self.about = _paired([*line.named, *line.meant.values()] for line in lines)
        self.voices = _paired([line.speaker] if line.speaker else [] for line in lines)
        self.claims = [(row, claim) for row, line in enumerate(lines) for claim in line.claims]
        self.first_spelt = {name: row for row, name in reversed(_paired(spelt))}
        traits = {
            "length": np.log([line.tokens + 3 for line in lines]),
            "asks": [line.asks for line in lines],
            "claims": [bool(line.claims) for line in lines],
            "names": np.log1p([len(line.named) for line in lines]),
            **{facet: [facet in line.facets for line in lines] for facet in ("death", "number", "kin")},
        }
        self.traits = {name: np.array(each, np.float32) for name, each in traits.items()}


class _Same:
    """A list by its identity, which lasts until its chapter changes."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines

    def __hash__(self) -> int:
        return id(self.lines)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.lines is self.lines


def terms_in(lines: Sequence[Line]) -> Terms:
    return _kept(_Same(lines))


@lru_cache(_KEPT_PARTS)
def _kept(same: _Same) -> Terms:
    return Terms(same.lines)


def _paired(rows: Iterable[Iterable[str]]) -> list[tuple[int, str]]:
    return [(at, term) for at, row in enumerate(rows) for term in dict.fromkeys(row)]


def shapes(name: str) -> list[str]:
    """What is left of a name when part of it is misremembered."""
    if has_han(name):
        return [f"{name[:at]}_{name[at + 1 :]}" for at in range(len(name))]
    return [f"{name[:3]}_", f"{name[:5]}_", f"_{name[-4:]}", f"_{name[-6:]}", f"{name[:2]}_{name[-1]}"]


def _letters(line: Line) -> Iterable[str]:
    return "".join(_HAN_RUN.findall(line.text)) or [word[:4] for word in line.words]
