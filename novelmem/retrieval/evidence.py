"""The evidence for a question. Some kinds of question are answered from the graph, and the rest by search."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from novelmem.folder.private import without_private
from novelmem.index.searchable import highest
from novelmem.language.wordlists import cues
from novelmem.records import Answer
from novelmem.retrieval.focus import key_sentences
from novelmem.retrieval.query import Query, name_matches, queries_of
from novelmem.retrieval.ranking import grade
from novelmem.retrieval.search import ranked, unknown_names
from novelmem.stores.semantic import intervals
from novelmem.stores.view import Row, View
from novelmem.vectors import Vectors

_NEARLY_BEST = 2.0  # log-odds
_NOTHING_LIKE_IT = 0.3  # a cosine


Place = tuple[str, int, int]  # an origin, and a span of its text


@dataclass(frozen=True)
class Evidence:
    places: Sequence[Place] = ()
    people: Sequence[str] = ()  # who knows, where that was asked


def evidence_for(view: View, question: str, count: int, also: Sequence[str] = ()) -> Evidence:
    """`also` holds other wordings to search by. There is no evidence where the book has nothing like the question."""
    (scores,) = ranked(view, [question], also=also)
    places = [int(place) for place in highest(scores, 3 * count) if scores[place] > -np.inf]
    if not places:
        return Evidence()
    (query,) = queries_of(view, [question])
    alike = float((view.snapshot.searchable.vectors_at(places) @ query.vector).max())
    strangers = unknown_names(view, question) and not query.named
    if not also and (
        strangers or (alike < _NOTHING_LIKE_IT and not query.named and not grade(view, query, places[0])[0])
    ):
        return Evidence()
    lead: list[Place] = []
    people: list[str] = []
    if cues("asks/change").search(question) and query.named[1:]:
        lead, places = _changes(view, query, scores, count)
    elif cues("asks/first").search(question):
        near = sorted(place for place in places[:count] if scores[place] >= scores[places[0]] - _NEARLY_BEST)
        lead, places = _firsts(view, query), [*near, *places]
    rows = list({row.id: row for row in view.at(places)}.values())[:count]
    if cues("asks/who_knows").search(question):
        people = _knowers(view, rows[:2])
    found = [(row.origin, *span) for row, span in zip(rows, key_sentences(view, question, rows), strict=True)]
    return Evidence(list(dict.fromkeys([*lead, *found]))[:count], people)


def answer_from(view: View, question: str, count: int) -> Answer:
    """With no model there is no wording of an answer, only its evidence."""
    question = without_private(question).strip()
    found = evidence_for(view, question, count)
    sources = [view.cite(*place) for place in found.places]
    return Answer(
        question=question, established=None if sources else False, evidence=sources, people=list(found.people)
    )


def _firsts(view: View, query: Query) -> list[Place]:
    """A first meeting or a first appearance is in the graph, whatever its wording."""
    names = {bearer.name for bearer in query.named}
    if len(names) > 1 and cues("asks/meet").search(query.text):
        shared = (s for s in view.entries("scene") if names <= set(view.cast.all_shown(s.data["cast"])))
        if scene := next(shared, None):
            entries = view.snapshot.searchable
            first, last = entries.unit_at(scene.origin, scene.start), entries.unit_at(scene.origin, scene.end)
            arrivals = [
                int((name_matches(view, bearer)[first : last + 1] > 0).argmax()) for bearer in query.named
            ]
            return [(row.origin, row.start, row.end) for row in view.at([first + max(arrivals)])]
    if len(names) == 1 and cues("asks/appear").search(query.text):
        return [(query.named[0].first, *view.sentence_span(query.named[0].first, query.named[0].offset))]
    return []


def _changes(view: View, query: Query, scores: Vectors, count: int) -> tuple[list[Place], list[int]]:
    """What is on record between two people, and the best unit with both from each stretch of their story."""
    entries, pair = view.snapshot.searchable, query.named[:2]
    bonds = [
        each.row for each in intervals(view) if {each.subject, each.value} == {bearer.name for bearer in pair}
    ]
    lead = [(row.origin, row.start, row.end) for row in bonds[:: max(1, 2 * len(bonds) // count)]][
        : count // 2
    ]
    first, second = (entries.spread(name_matches(view, bearer), 1) > 0 for bearer in pair)
    together = np.flatnonzero(first & second & entries.units)
    weight = scores + 3 * entries.traits["tagged"]
    stretches = np.array_split(together, max(1, count - len(lead)))
    return lead, [int(stretch[weight[stretch].argmax()]) for stretch in stretches if len(stretch)]


def _knowers(view: View, rows: Sequence[Row]) -> list[str]:
    """Those whom the author says know it, or else those who were in the scenes that tell it."""
    if told := [name for row in rows for name in row.data.get("known_by", [])]:
        return list(dict.fromkeys(view.cast.shown(name) or name for name in told))
    scenes = view.entries("scene", origin=[row.origin for row in rows])
    held = (s for s in scenes for row in rows if s.origin == row.origin and s.start <= row.start < s.end)
    return view.cast.all_shown([name for scene in held for name in scene.data["cast"]])
