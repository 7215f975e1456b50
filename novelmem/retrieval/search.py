"""The one search over all six stores."""

from collections.abc import Sequence

import numpy as np

from novelmem.errors import InputError
from novelmem.folder.private import without_private
from novelmem.records import STORES, Memory
from novelmem.retrieval.ranking import Scores, relevance
from novelmem.stores.view import View
from novelmem.text import bare

# These quote sentences that the manuscript's own units already offer, so only their store's search has them.
_DERIVED = ("fact", "episode", "summary", "speech", "recipe")


def search(view: View, queries: Sequence[str], count: int, stores: Sequence[str]) -> list[list[Memory]]:
    queries = [without_private(query) for query in queries]
    if not all(map(bare, queries)):
        raise InputError("The query has no words. Say what to look for, such as: who has the key")
    if count < 1:
        raise InputError(f"The number of hits must be 1 or more, not {count}.")
    if unknown := [store for store in stores if store not in STORES]:
        raise InputError(f"There is no store “{unknown[0]}”. The stores are {', '.join(STORES)}.")
    entries = view.snapshot.searchable
    allowed = entries.stores.among(*stores) if stores else ~entries.kinds.among(*_DERIVED)
    return [_hits(view, np.where(allowed, scores, -np.inf), count) for scores in relevance(view, queries)]


def _hits(view: View, scores: Scores, count: int) -> list[Memory]:
    best = [place for place in np.argsort(-scores, kind="stable")[: 2 * count] if scores[place] > -np.inf]
    hits: dict[str, Memory] = {}
    for place, row in zip(best, view.at(best), strict=True):
        hits.setdefault(row.id, view.memory(row, round(float(scores[place]), 4)))
    return list(hits.values())[:count]
