"""The lines of a story as sparse tables of their terms, by which one line finds another."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np
from scipy import sparse

from novelmem.continuity.lines import Line
from novelmem.text import HAN, has_han
from novelmem.vectors import Vectors

Table = Any  # sparse: a row for each line, and a column for each term
Places = Any  # an array of places in the transcript

_HAN_RUN = re.compile(f"[{HAN}]+")
_CAPITALISED = re.compile(r"(?<=[a-z,.] )[A-Z][a-z]{3,}")
# How much of a line's people and words is left so many lines on.
_PRESENCE = {-1: 0.35, **{step: 0.7**step for step in range(1, 7)}}
_ECHO = {-2: 0.6, -1: 1.0, 1: 1.0, 2: 0.6}
_SPEAKER = 0.6  # beside someone who is spoken of


def tables_of(lines: Sequence[Line], owners: Places, who: Callable[[str], str]) -> dict[str, Table]:
    """`owners` numbers each line's part."""
    words = _table(line.words for line in lines)
    return (
        _people(lines, owners, who)
        | _spellings(lines)
        | {
            "words": words,
            "first uses": early(words),
            "words around": _spread(words, owners, _ECHO),
            "letters": _table(map(_letters, lines)),
            "facets": _table([facet for facet in line.facets if facet != "past"] for line in lines),
            "lasting": _table(line.lasting for line in lines),
            "measures": _table(line.measures for line in lines),
            "claims": _table([g for c in line.claims for g in _groups(who(c[0]), *c[1:])] for line in lines),
        }
    )


def _people(lines: Sequence[Line], owners: Places, who: Callable[[str], str]) -> dict[str, Table]:
    """These tables share their columns."""
    rows = {
        "about": [list(map(who, [*line.named, *line.meant.values()])) for line in lines],
        "voices": [[who(line.speaker)] if line.speaker else [] for line in lines],
        "subjects": [[who(c[0]) for c in line.claims if c[0]] for line in lines],
        "dead": [[who(c[0]) for c in line.claims if c[1:] == ("life", "dead")] for line in lines],
    }
    columns = {name: n for n, name in enumerate(dict.fromkeys(chain(*chain(*rows.values()))))}
    tables = {name: _table(each, columns) for name, each in rows.items()}
    here = tables["about"].maximum(_SPEAKER * tables.pop("voices"))
    return tables | {"present": here.maximum(_spread(here, owners, _PRESENCE))}


def _spellings(lines: Sequence[Line]) -> dict[str, Table]:
    """What is left of a name when part of it is misremembered. A name that is new may be an old one adrift."""
    seen, old, new = set[str](), [], []
    for line in lines:
        names = {*_CAPITALISED.findall(line.text), *filter(has_han, line.named)}
        old.append([shape for name in names for shape in _shapes(name)])
        new.append([shape for name in names - seen for shape in _shapes(name)])
        seen |= names
    columns = {shape: n for n, shape in enumerate(sorted(set(chain(*old))))}
    return {"names": early(_table(old, columns)), "new names": _table(new, columns)}


def _shapes(name: str) -> list[str]:
    if has_han(name):
        return [f"{name[:at]}_{name[at + 1 :]}" for at in range(len(name))]
    return [f"{name[:3]}_", f"{name[:5]}_", f"_{name[-4:]}", f"_{name[-6:]}", f"{name[:2]}_{name[-1]}"]


def traits_of(lines: Sequence[Line], tables: dict[str, Table]) -> dict[str, Vectors]:
    """What makes a line good evidence, whatever it is set beside."""
    values = {
        "length": np.log([line.tokens + 3 for line in lines]),
        "asks": [line.asks for line in lines],
        "claims": [bool(line.claims) for line in lines],
        "names": np.log1p([len(line.named) for line in lines]),
        "new words": np.log1p(tables["first uses"].power(4).sum(axis=1)),
    }
    for facet in ("death", "number", "kin"):
        values[facet] = [facet in line.facets for line in lines]
    return {name: np.array(each, np.float32) for name, each in values.items()}


def _table(rows: Iterable[Iterable[str]], columns: dict[str, int] | None = None) -> Table:
    columns = {} if columns is None else columns
    cells, ends = list[int](), [0]
    for row in rows:
        cells += sorted({columns.setdefault(term, len(columns)) for term in row})
        ends.append(len(cells))
    shape = (len(ends) - 1, max(1, len(columns)))
    return sparse.csr_array((np.ones(len(cells), np.float32), np.array(cells, np.int32), ends), shape)


def early(table: Table) -> Table:
    """A term's first use counts in full, and each later one for less."""
    columns = table.tocsc()
    use = np.arange(1, columns.nnz + 1) - np.repeat(columns.indptr[:-1], np.diff(columns.indptr))
    return sparse.csc_array(
        (use.astype(np.float32) ** -0.5, columns.indices, columns.indptr), table.shape
    ).tocsr()


def _spread(table: Table, owners: Places, fades: dict[int, float]) -> Table:
    """What each line takes from its neighbours in the same part."""
    spread = sparse.csr_array(table.shape, dtype=np.float32)
    for step, fade in fades.items():
        to = np.arange(max(0, step), len(owners) + min(0, step))
        to = to[owners[to] == owners[to - step]]
        shift = sparse.csr_array((np.full(len(to), fade, np.float32), (to, to - step)), (len(owners),) * 2)
        spread = spread.maximum(shift @ table)
    return spread


def _groups(subject: str, attribute: str, thing: str) -> list[str]:
    """DOME's groups: claims that share two of a subject, an action and an object."""
    return [f"{subject}\t{attribute}\t", f"{subject}\t\t{thing}", f"\t{attribute}\t{thing}"]


def _letters(line: Line) -> Iterable[str]:
    return "".join(_HAN_RUN.findall(line.text)) or [word[:4] for word in line.words]
