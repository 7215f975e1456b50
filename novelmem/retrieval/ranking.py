"""Ranks every entry against a query, with the strategies that are switched on."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from novelmem.retrieval import expansion
from novelmem.retrieval.query import Query, queries_of, word_matches
from novelmem.retrieval.signals import Signals, match_signals, nearest_passages, salience, weighed
from novelmem.retrieval.weights import SEARCH
from novelmem.stores.view import View
from novelmem.vectors import Vectors, normalised

_WEAK = 0.5  # the share of the query's weight that the best unit's neighbourhood should hold
_PROBES = 2


def relevance(view: View, texts: Sequence[str]) -> list[Vectors]:
    """For each query, the log-odds that each searchable entry answers it, and -inf out of view."""
    if not view.in_view.any():
        return [np.full(len(view.in_view), -np.inf, np.float32) for _ in texts]
    queries, standing = queries_of(view, texts), salience(view)
    found = []
    for query, passages in zip(queries, nearest_passages(view, queries), strict=True):
        scores = weighed(view, signals_of(view, query, passages) | standing, SEARCH)
        found.append(_probed(view, query, scores, standing) if view.uses("probe") else scores)
    return found


def signals_of(view: View, query: Query, passages: Mapping[str, float]) -> Signals:
    signals = match_signals(view, query, passages)
    if view.uses("graph"):
        signals |= expansion.through_graph(view, query, weighed(view, signals, SEARCH))
    for strategy, signal in (
        ("routing", expansion.routed),
        ("paths", expansion.along_paths),
        ("tree", expansion.from_tree),
    ):
        if view.uses(strategy):
            signals |= signal(view, query)
    return signals


def grade(view: View, query: Query, place: int) -> tuple[float, list[str]]:
    """The share of the query's words, by their weight, that stand near a unit, and those that don't."""
    near = slice(max(0, place - 3), place + 4)
    found = {word: word_matches(view, word) for word in query.words}
    # A word that the book never uses weighs as much as a rare one.
    weights = {word: float(scores.max()) or 6.0 for word, scores in found.items()}
    missing = [word for word, scores in found.items() if not scores[near].any()]
    return 1 - sum(weights[word] for word in missing) / (sum(weights.values()) or 1), missing


def _probed(view: View, query: Query, scores: Vectors, standing: Signals) -> Vectors:
    """CRAG: while the best unit misses most of the query, search again for what it missed."""
    for _ in range(_PROBES):
        covered, missing = grade(view, query, int(scores.argmax()))
        if covered >= _WEAK:
            break
        (toward,) = view.snapshot.embedder.queries([" ".join(missing)])
        query = replace(query, words=missing, vector=normalised(query.vector + toward))
        again = weighed(view, match_signals(view, query, {}) | standing, SEARCH)
        scores = np.logaddexp(scores - scores.max(), again - again.max() - 1)
    return scores
