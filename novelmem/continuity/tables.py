"""The lines of a story as sparse tables of their terms, by which one line finds another."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

import numpy as np
from scipy import sparse

from novelmem.continuity.terms import Cells, Terms, cells_of, shapes
from novelmem.vectors import Vectors

Table = Any  # sparse: a row for each line, and a column for each term
Places = Any  # an array of places in the transcript
Placed = Sequence[tuple[int, Terms]]  # each part, with the place of its first line

# How much of a line's people and words is left so many lines on.
_PRESENCE = {-1: 0.35, **{step: 0.7**step for step in range(1, 7)}}
_ECHO = {-2: 0.6, -1: 1.0, 1: 1.0, 2: 0.6}
_SPEAKER = 0.6  # beside someone who is spoken of


def tables_of(parts: Sequence[Terms], who: Callable[[str], str]) -> dict[str, Table]:
    sizes = [part.size for part in parts]
    placed, owners = (
        list(zip(accumulate(sizes, initial=0), parts, strict=False)),
        np.repeat(range(len(sizes)), sizes),
    )
    size = len(owners)
    claims = [
        (start + row, who(claim[0]), *claim[1:]) for start, part in placed for row, claim in part.claims
    ]
    cells = {name: _joined(placed, name) for name in ("words", "letters", "facets", "lasting", "measures")}
    cells["claims"] = cells_of((row, group) for row, *claim in claims for group in _groups(*claim))
    tables = {name: _tables(size, each)[0] for name, each in cells.items()}
    about, voices, subjects, dead = _tables(
        size,
        cells_of((start + row, who(name)) for start, part in placed for row, name in part.about),
        cells_of((start + row, who(name)) for start, part in placed for row, name in part.voices),
        cells_of((row, subject) for row, subject, *_ in claims if subject),
        cells_of((row, subject) for row, subject, *said in claims if said == ["life", "dead"]),
    )
    here = about.maximum(_SPEAKER * voices)
    names, new_names = _tables(size, _joined(placed, "names"), _new_names(placed))
    return tables | {
        "about": about,
        "subjects": subjects,
        "dead": dead,
        "present": here.maximum(_spread(here, owners, _PRESENCE)),
        "names": early(names),
        "new names": new_names,
        "first uses": early(tables["words"]),
        "words around": _spread(tables["words"], owners, _ECHO),
    }


def traits_of(parts: Sequence[Terms], tables: dict[str, Table]) -> dict[str, Vectors]:
    """What makes a line good evidence, whatever it is set beside."""
    traits = {name: np.concatenate([part.traits[name] for part in parts]) for name in parts[0].traits}
    return traits | {"new words": np.log1p(tables["first uses"].power(4).sum(axis=1)).astype(np.float32)}


def _joined(placed: Placed, name: str) -> Cells:
    rows = np.concatenate([start + part.cells[name].rows for start, part in placed])
    return Cells(rows, np.concatenate([part.cells[name].terms for _, part in placed]))


def _new_names(placed: Placed) -> Cells:
    """A name that is new may be an old one adrift."""
    first = {name: start + row for start, part in reversed(placed) for name, row in part.first_spelt.items()}
    return cells_of((row, shape) for name, row in first.items() for shape in shapes(name))


def _tables(size: int, *cells: Cells) -> list[Table]:
    """They share their columns."""
    terms, tables = np.unique(np.concatenate([each.terms for each in cells])), []
    for each in cells:
        places = each.rows, np.searchsorted(terms, each.terms).astype(np.int32)
        table = sparse.csr_array((np.ones(len(each.rows), np.float32), places), (size, max(1, len(terms))))
        table.data[:] = 1  # two names of one bearer in a line count once
        tables.append(table)
    return tables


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
