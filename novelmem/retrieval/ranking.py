"""Hybrid relevance: BM25 and vectors, for a unit and for the passage around it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from novelmem.index.terms import terms_of
from novelmem.stores.view import View

Scores = NDArray[np.float32]

_PASSAGES = 40
_NEXT_DOOR = 0.6  # what a word in the next unit is worth, against one in the unit itself
_SAME_PASSAGE = 0.35
_PASSAGE_LIKENESS = 0.3


def relevance(view: View, queries: Sequence[str]) -> list[Scores]:
    """For each query, a score for every searchable entry: about 1 for the best, and -inf out of view."""
    entries, shown = view.snapshot.searchable, view.in_view
    if not shown.any():
        return [np.full(len(shown), -np.inf, np.float32) for _ in queries]
    weight = view.snapshot.settings.search.bm25_weight
    vectors = view.snapshot.embedder.queries(queries)
    hidden = view.snapshot.generation.origins.keys() - view.origins.keys()
    nearest = view.snapshot.passages.nearest(vectors, _PASSAGES, hidden)
    found = []
    for query, vector, passages in zip(queries, vectors, nearest, strict=True):
        least = min(passages.values(), default=0.0)
        around = np.zeros(len(entries.passages.code), np.float32)
        for key, cosine in passages.items():
            if key in entries.passages.code:
                around[entries.passages.code[key]] = cosine - least
        dense = _scaled(entries.vectors @ vector, shown) + _PASSAGE_LIKENESS * _scaled(
            around[entries.passages.codes], shown
        )
        scores = weight * _scaled(_lexical(view, query), shown) + (1 - weight) * _scaled(dense, shown)
        found.append(np.where(shown, scores, -np.inf).astype(np.float32))
    return found


def _scaled(scores: Scores, shown: NDArray[np.bool_]) -> Scores:
    """0 at the mean and 1 at the best, so that measures of any range can be mixed."""
    mean = scores[shown].mean() if shown.sum() > 1 else 0.0
    return np.asarray((scores - mean) / max(1e-6, scores[shown].max() - mean), np.float32)


def _lexical(view: View, query: str) -> Scores:
    """Each word of the query counts once for a unit: fully if it is there, and in part if it is near."""
    entries = view.snapshot.searchable
    total = np.zeros(len(entries.rows), np.float32)
    for spellings in _words(view, query):
        own = np.zeros_like(total)
        for spelling in spellings:
            places, scores = view.snapshot.postings(spelling)
            own[places] = np.maximum(own[places], scores)
        own *= view.in_view
        around = np.zeros(len(entries.passages.code), np.float32)
        np.maximum.at(around, entries.passages.codes[own > 0], own[own > 0])
        around[entries.passages.code.get(None, [])] = 0
        total += np.maximum.reduce(
            [own, _NEXT_DOOR * entries.beside(own), _SAME_PASSAGE * around[entries.passages.codes]]
        )
    return total


def _words(view: View, query: str) -> list[list[str]]:
    """The query's words, each as the spellings that match it. A person's are all their names so far."""
    words = []
    for bearer in view.cast.in_text(query):
        if len(bearer.names) > 1:
            words.append([" ".join(terms_of(name, common=True)) for name in bearer.names])
            for name in sorted({bearer.name, *bearer.names}, key=lambda name: (-len(name), name)):
                query = query.replace(name, " ")
    terms = terms_of(query) or ([] if words else terms_of(query, common=True))
    return words + [[term] for term in dict.fromkeys(terms)]
