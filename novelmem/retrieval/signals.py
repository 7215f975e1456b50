"""The evidence that an entry answers a query, as one array for each kind of evidence."""

import math
from collections.abc import Mapping, Sequence
from functools import reduce

import numpy as np

from novelmem.index.chroma import WITH_PASSAGES
from novelmem.retrieval.query import Query, name_matches, word_matches
from novelmem.stores.view import View
from novelmem.vectors import Vectors

Signals = dict[str, Vectors]

_PASSAGES = 80
# Each reach goes on from the one before it by these steps.
_REACHES: dict[str, dict[str, tuple[int, ...]]] = {
    "words": {"": (), " beside": (1,), " around": (2, 4, 8)},
    "names": {"": (), " near": (1, 2), " around": (4, 8)},
}


def standardised(view: View, scores: Vectors) -> Vectors:
    """In deviations from the mean of what is in view, so that no weight depends on the embedder."""
    shown = scores[view.in_view]
    return np.asarray((scores - shown.mean()) / (shown.std() + 1e-6), np.float32)


def as_shares(scores: Vectors) -> Vectors:
    """Log-odds, shifted so that their chances add up to one."""
    lowered = scores - scores.max()
    return np.asarray(lowered - np.log(np.exp(lowered).sum()), np.float32)


def nearest_passages(view: View, queries: Sequence[Query]) -> Sequence[Mapping[str, float]]:
    if not (view.uses("passages") and view.uses("vectors")):
        return [{} for _ in queries]
    every = {key for key, each in view.snapshot.generation.origins.items() if each.kind in WITH_PASSAGES}
    vectors, shown = np.stack([query.vector for query in queries]), every & view.origins.keys()
    return view.snapshot.passages.nearest(vectors, _PASSAGES, shown, every - shown)


def match_signals(view: View, query: Query, passages: Mapping[str, float]) -> Signals:
    """A word or a name counts where it stands and, as in ESA, lifts the units around it."""
    entries, signals = view.snapshot.searchable, Signals()
    share = np.float32(1 / math.sqrt(1 + len(query.words) + len(query.named)))
    words = [word_matches(view, word) for word in query.words] if view.uses("words") else []
    for kind, found in (("words", words), ("names", [name_matches(view, bearer) for bearer in query.named])):
        for reach, steps in _REACHES[kind].items():
            if found and (not steps or view.uses("neighbours")):
                found = [entries.spread(each, *steps) for each in found]
                signals[kind + reach] = share * reduce(np.add, found)
    if view.uses("vectors"):
        signals["sense"] = sense = _sense(view, query)
        if view.uses("neighbours"):
            signals["sense beside"] = (entries.shifted(sense, 1) + entries.shifted(sense, -1)) / 2
            signals["sense near"] = entries.spread(sense, 1, 2)
        if passages:
            signals["passage"] = _passage_likeness(view, passages, sense)
    return signals


def _sense(view: View, query: Query) -> Vectors:
    known = query.likeness
    return standardised(view, view.snapshot.searchable.likeness(query.vector) if known is None else known)


def _passage_likeness(view: View, nearest: Mapping[str, float], sense: Vectors) -> Vectors:
    """From Chroma's nearest passages. A note or a fact is its own passage."""
    labels, cosines = view.snapshot.searchable.passages, np.array(list(nearest.values()))
    above = np.zeros(len(labels.code), np.float32)
    for key, cosine in nearest.items():
        if key in labels.code:
            above[labels.code[key]] = 3 * (cosine - cosines.min()) / max(0.05, np.ptp(cosines))
    return np.where(labels.codes == labels.code.get(None), np.clip(sense, 0, 3), above[labels.codes])


def salience(view: View) -> Signals:
    """What is worth recalling whatever the query: facts, figures, and the first word of anyone or anything."""
    if not view.uses("salience"):
        return {}
    entries = view.snapshot.searchable
    introduces = np.zeros(len(entries.rows), np.float32)
    introduces[entries.units_at([(member.first, member.offset) for member in view.cast.members])] = 1
    return entries.traits | {"introduces": introduces}


def weighed(view: View, signals: Signals, weights: Mapping[str, float]) -> Vectors:
    """The log-odds that each entry is wanted, and -inf out of view."""
    lexical = view.snapshot.settings.search.bm25_weight
    balance = {"words": 2 * lexical, "sense": 2 * (1 - lexical), "passage": 2 * (1 - lexical)}
    total = np.zeros(len(view.in_view), np.float32)
    for name, signal in signals.items():
        total += weights.get(name, 0.0) * balance.get(name.split()[0], 1.0) * signal
    return np.where(view.in_view, total, -np.inf).astype(np.float32)
