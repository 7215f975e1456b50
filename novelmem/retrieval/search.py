"""The one search over all six stores."""

import re
from collections.abc import Sequence
from functools import reduce

import numpy as np

from novelmem.embedding.reranker import rerank
from novelmem.errors import InputError
from novelmem.folder.private import without_private
from novelmem.index.searchable import highest
from novelmem.records import STORES, Memory
from novelmem.retrieval.focus import gathered
from novelmem.retrieval.query import intents_of, matches
from novelmem.retrieval.ranking import relevance
from novelmem.retrieval.signals import as_shares
from novelmem.stores.view import View
from novelmem.text import bare, language_of, one_line
from novelmem.vectors import Vectors

# These quote sentences that the manuscript's own units already offer, so only their store's search has them.
_DERIVED = ("fact", "episode", "summary", "speech", "recipe")
_RERANKED = 40
_RERANK_WEIGHT = 0.5
_ONE_INTENT = 1.5  # log-odds by which a part of a question counts for less than the whole


def search(view: View, queries: Sequence[str], count: int, stores: Sequence[str]) -> list[list[Memory]]:
    if count < 1:
        raise InputError(f"The number of hits must be 1 or more, not {count}.")
    found = [_hits(view, scores, count) for scores in ranked(view, queries, stores)]
    if len(queries) == 1 and view.chapters:
        if language_of(queries[0]) != view.language:
            view.snapshot.progress.notice("The query isn't in the book's language, so its hits may be poor.")
        elif strangers := unknown_names(view, without_private(queries[0])):
            view.snapshot.progress.notice(f"“{strangers[0]}” isn't in the book by that point.")
    return found


def unknown_names(view: View, query: str) -> list[str]:
    """Capitalised words that don't open a sentence, and that nothing in view has."""
    words = re.findall(r"(?<=[\w,] )[A-Z][a-z]+", query)
    return [word for word in words if not view.cast.find(word) and not matches(view, word).any()]


def ranked(
    view: View, queries: Sequence[str], stores: Sequence[str] = (), also: Sequence[str] = ()
) -> list[Vectors]:
    """For each query, a score for every searchable entry, and -inf for those that it may not return."""
    queries = [without_private(query) for query in queries]
    if not all(map(bare, queries)):
        raise InputError("The query has no words. Say what to look for, such as: who has the key")
    if unknown := [store for store in stores if store not in STORES]:
        raise InputError(f"There is no store “{unknown[0]}”. The stores are {', '.join(STORES)}.")
    entries = view.snapshot.searchable
    allowed = entries.stores.among(*stores) if stores else ~entries.kinds.among(*_DERIVED)
    allowed = allowed & entries.stores.among(*filter(view.uses, STORES))
    if not (allowed & view.in_view).any():
        return [np.full(len(allowed), -np.inf, np.float32) for _ in queries]
    asked = [
        [query, *(intents_of(query) if view.uses("split") else ()), *filter(bare, also)] for query in queries
    ]
    scored = (
        np.where(allowed, each, -np.inf)
        for each in relevance(view, [text for texts in asked for text in texts])
    )
    found = []
    for texts in asked:
        whole, *parts = (as_shares(next(scored)) for _ in texts)
        found.append(
            _reranked(view, texts[0], reduce(np.logaddexp, [part - _ONE_INTENT for part in parts], whole))
        )
    return found


def _reranked(view: View, query: str, scores: Vectors) -> Vectors:
    """Reorders the best few among themselves."""
    settings = view.snapshot.settings
    if not (view.uses("rerank") and settings.reranker) or language_of(query) != view.language:
        return scores
    best = [place for place in highest(scores, _RERANKED) if scores[place] > -np.inf]
    texts = [one_line(row.text) for row in view.at(best)]
    mixed = scores[best] + _RERANK_WEIGHT * rerank(settings.reranker, query, texts, view.snapshot.progress)
    scores[np.array(best)[np.argsort(-mixed, kind="stable")]] = scores[best]
    return scores


def _hits(view: View, scores: Vectors, count: int) -> list[Memory]:
    runs = gathered(view, scores, 2 * count)  # a note is there once for each of its stores
    rows = iter(view.at(place for run in runs for place in run))
    hits: dict[str, Memory] = {}
    for run in runs:
        first, *rest = (next(rows) for _ in run)
        hit = view.memory(first, round(float(np.exp(scores[run].max())), 4))
        if rest:
            text = view.text(first.origin)[first.start : rest[-1].end]
            hit = hit.model_copy(
                update={"text": text, "source": view.cite(first.origin, first.start, rest[-1].end)}
            )
        hits.setdefault(first.id, hit)
    return list(hits.values())[:count]
