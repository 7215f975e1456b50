"""ESA-inspired focus: of the text around a hit, keep the sentences that matter and their neighbours."""

from collections.abc import Sequence

import numpy as np
from rank_bm25 import BM25Plus

from novelmem.index.entries import Span
from novelmem.index.searchable import highest
from novelmem.index.terms import terms_of
from novelmem.stores.view import Row, View
from novelmem.text import one_line
from novelmem.vectors import Vectors

_READS_ON = 1.5  # a neighbour within this many log-odds of a hit is part of it
_LONGEST_HIT = 3  # units


def gathered(view: View, scores: Vectors, count: int) -> list[list[int]]:
    """The best places, each with the neighbours in the text that are nearly as good."""
    entries, taken, hits = view.snapshot.searchable, set[int](), list[list[int]]()
    for place in map(int, highest(scores, _LONGEST_HIT * count)):
        if len(hits) == count or scores[place] == -np.inf:
            break
        if place in taken:
            continue
        run = [place]
        while view.uses("focus") and len(run) < _LONGEST_HIT:
            beside = [
                other
                for end, other in ((run[0], run[0] - 1), (run[-1], run[-1] + 1))
                if 0 <= other < len(scores)
                and other not in taken
                and entries.are_neighbours(end, other)
                and entries.passages.codes[other] == entries.passages.codes[place]
                and scores[other] >= scores[place] - _READS_ON
            ]
            if not beside:
                break
            run = sorted([*run, max(beside, key=scores.__getitem__)])
        taken.update(run)
        hits.append(run)
    return hits


def key_sentences(view: View, query: str, rows: Sequence[Row]) -> list[Span]:
    """For each hit, the run of its sentences that matter most to the query."""
    spans = [row.data.get("sentences") or [(row.start, row.end)] for row in rows]
    texts = [
        one_line(view.text(row.origin)[a:b]) for row, held in zip(rows, spans, strict=True) for a, b in held
    ]
    if not texts:
        return []
    # BM25Plus, since plain BM25 scores a match as nothing among one or two sentences.
    words = np.array(BM25Plus([terms_of(text) or [""] for text in texts]).get_scores(terms_of(query)))
    sense = view.snapshot.embedder.documents(texts) @ view.snapshot.embedder.queries([query])[0]
    scores = iter(sense + 0.3 * (words - words.min()) / (np.ptp(words) + 1e-6))
    chosen = []
    for held in spans:
        own = [next(scores) for _ in held]
        kept = [span for span, score in zip(held, own, strict=True) if score >= max(own) - 0.15]
        chosen.append((kept[0][0], kept[-1][1]))
    return chosen
