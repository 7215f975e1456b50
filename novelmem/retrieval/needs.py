"""How much a chapter that is still to be written needs each earlier sentence.

A brief names little of what its chapter leans on, so likeness to the brief is only one of the signals.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

import numpy as np

from novelmem.retrieval.query import Query, clauses_of, name_matches, queries_of, word_matches
from novelmem.retrieval.ranking import signals_of
from novelmem.retrieval.signals import (
    Signals,
    as_shares,
    match_signals,
    nearest_passages,
    salience,
    standardised,
    weighed,
)
from novelmem.retrieval.weights import NEEDS, SEARCH
from novelmem.stores.cast import Bearer
from novelmem.stores.view import View
from novelmem.text import bare
from novelmem.vectors import Vectors

_CLAUSES = 16


def need_signals(view: View, brief: str, present: Sequence[Bearer]) -> Signals:
    signals = salience(view) | view.kept("recency", lambda: _recency(view))
    if view.uses("names"):
        signals |= _of_those_present(view, present)
    if not bare(brief):
        return signals
    clauses = clauses_of(brief) if view.uses("split") else [brief]
    size = -(-len(clauses) // _CLAUSES)
    clauses = [" ".join(clauses[at : at + size]) for at in range(0, len(clauses), size)]
    queries = queries_of(view, [brief, *clauses])
    alike = view.snapshot.searchable.likeness(np.stack([query.vector for query in queries]))
    whole, *parts = (replace(query, likeness=own) for query, own in zip(queries, alike, strict=True))
    around_whole, *around = nearest_passages(view, queries)
    # Each clause has the same weight to give out, however common its words.
    chances = [weighed(view, signals_of(view, *each), SEARCH) for each in zip(parts, around, strict=True)]
    likeness = reduce(np.logaddexp, map(as_shares, chances))
    signals["brief"] = np.where(view.in_view, likeness, 0)
    if around_whole:
        signals["passage"] = match_signals(view, replace(whole, named=[], words=[]), around_whole)["passage"]
    return signals | (_of_its_words(view, whole) if view.uses("words") else {})


def needed(view: View, signals: Signals) -> Vectors:
    return weighed(view, signals, NEEDS)


def _of_its_words(view: View, brief: Query) -> Signals:
    entries = view.snapshot.searchable
    near = np.zeros(len(entries.rows), np.float32)
    for found in (word_matches(view, word) > 0 for word in brief.words):
        near += entries.spread(found.astype(np.float32), 1, 1) / np.sqrt(max(1, found.sum()))
    return {"words near": near}


def _of_those_present(view: View, present: Sequence[Bearer]) -> Signals:
    """Where each was introduced and last seen, and what is known of them. A rare name counts for more."""
    entries = view.snapshot.searchable
    around, last, introduced, facts = np.zeros((4, len(entries.rows)), np.float32)
    for bearer in present:
        found = (name_matches(view, bearer) > 0) & entries.units
        places = np.flatnonzero(found)
        around += entries.spread(found.astype(np.float32), 1, 2, 4) / np.sqrt(max(1, len(places)))
        last[places] = np.maximum(last[places], 1 / np.sqrt(np.arange(len(places), 0, -1)))
        first = entries.unit_at(bearer.first, bearer.offset)
        introduced[first : first + 5] = 1
    names = {name for bearer in present for name in bearer.names}
    theirs = [fact for fact in view.entries("fact") if fact.subject in names or fact.object in names]
    facts[
        entries.units_at([(each.origin, each.start) for each in theirs if view.chapter_of(each.origin)])
    ] = 1
    return {"cast around": around, "last seen": last, "introduced": introduced, "known of them": facts}


def _recency(view: View) -> Signals:
    """Chapters end on what the next must take up, and what is like everything else is needed by nothing."""
    entries, shown = view.snapshot.searchable, view.in_view & view.snapshot.searchable.units
    if not shown.any():
        return {}
    lengths = np.zeros(len(entries.origins.code), int)
    np.maximum.at(lengths, entries.origins.codes, entries.starts + 1)
    return {
        "age": np.log1p(np.where(shown, len(view.chapters) - 1 - entries.points, 0)).astype(np.float32),
        "late in its chapter": (entries.starts / lengths[entries.origins.codes]).astype(np.float32),
        "commonplace": standardised(view, entries.likeness(entries.centre(shown))),
    }
