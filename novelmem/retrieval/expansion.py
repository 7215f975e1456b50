"""Signals from beyond the query's own words: the graph, the summary tree, and the store that suits it."""

from collections import Counter
from itertools import combinations

import numpy as np

from novelmem.language.wordlists import cues
from novelmem.retrieval.query import Query, name_matches
from novelmem.retrieval.signals import Signals, standardised
from novelmem.stores.view import View
from novelmem.tree.memtree import Node, arcs, grow
from novelmem.vectors import Vectors, normalised, unpacked

_SEEDS = 5
_HUB = 0.05  # the share of units above which someone is too common to hop through
_PATHS_KEPT = 3
_ASKED_FACTS = ("life", "appearance", "age", "count", "kin", "role", "holds", "place", "rank")


def routed(view: View, query: Query) -> Signals:
    """A question about someone's age, kin or home goes to the facts, and one about research or style to its store."""
    entries = view.snapshot.searchable
    suits = np.zeros(len(entries.rows), np.float32)
    asked = {attribute for attribute in _ASKED_FACTS if cues(f"asks/{attribute}").search(query.text)}
    names = {name for bearer in query.named for name in bearer.names}
    for fact in view.entries("fact") if asked and names else ():
        if (
            fact.data["attribute"] in asked
            and names & {fact.subject, fact.object}
            and view.chapter_of(fact.origin)
        ):
            suits[entries.unit_at(fact.origin, fact.start)] = 1
    if cues("note_research").search(query.text):
        suits[entries.kinds.among("research")] = 1
    for cue, store in (("note_style", "procedural"), ("note_preference", "core"), ("note_rule", "vault")):
        if cues(cue).search(query.text):
            suits[entries.stores.among(store) & entries.kinds.among("note")] = 1
    return {"routed": suits}


def through_graph(view: View, query: Query, scores: Vectors) -> Signals:
    """KG²RAG: one hop from the best units through those whom they name.

    The names are grouped by a maximum spanning tree of the units that join them, and a group counts as
    much as its best unit.
    """
    import networkx as nx

    entries = view.snapshot.searchable
    seeds = np.argsort(-np.where(entries.units, scores, -np.inf), kind="stable")[:_SEEDS]
    seeds = seeds[(entries.units & view.in_view)[seeds]]
    graph = nx.Graph()
    for place, row in zip(seeds, view.at(seeds), strict=True):
        for bearer in {view.cast.bearer[name] for name in row.data["names"] if name in view.cast.bearer}:
            if bearer not in query.named and bearer.mentions < max(5, _HUB * entries.units.sum()):
                graph.add_edge(int(place), bearer, weight=float(np.exp(scores[place] - scores[seeds[0]])))
    reached = np.zeros(len(scores), np.float32)
    tree = nx.maximum_spanning_tree(graph)
    for group in nx.connected_components(tree):
        best = max(weight for *_, weight in tree.edges(group, data="weight"))
        for bearer in (node for node in group if not isinstance(node, int)):
            reached = np.maximum(reached, best * (name_matches(view, bearer) > 0))
    return {"graph": reached.astype(np.float32)}


def along_paths(view: View, query: Query) -> Signals:
    """Paths-over-Graph: the scenes on the paths between the query's people, pruned by likeness to the query."""
    if not query.named[1:]:
        return {}
    from novelmem.graph import meetings, paths_between

    entries, met = view.snapshot.searchable, meetings(view)
    along = np.zeros(len(entries.rows), np.float32)
    for first, second in combinations(query.named[:3], 2):
        steps = Counter(
            pair
            for path in paths_between(view, first.name, second.name)
            for pair in combinations(sorted(path), 2)
        )
        scenes = list({scene.id: scene for pair in steps for scene in met.get(pair, [])}.values())
        likeness = unpacked(scene.vector for scene in scenes) @ query.vector if scenes else np.zeros(0)
        for scene in (scenes[at] for at in np.argsort(-likeness, kind="stable")[:_PATHS_KEPT]):
            along[
                entries.unit_at(scene.origin, scene.start) : entries.unit_at(scene.origin, scene.end) + 1
            ] = 1
    return {"paths": along}


def from_tree(view: View, query: Query) -> Signals:
    """MemTree: every node is scored flat, and a unit takes the best of those above it."""
    entries = view.snapshot.searchable
    likeness = np.zeros(len(entries.rows), np.float32)
    for chapters in arcs(view):
        scenes = view.entries("scene", origin=[chapter.id for chapter in chapters])
        vectors = unpacked(scene.vector for scene in scenes)
        waiting: list[Node] = grow(vectors) if scenes else []
        while waiting:
            node = waiting.pop()
            waiting += node.children
            cosine = float(normalised(vectors[node.leaves].sum(axis=0)) @ query.vector)
            for scene in (scenes[leaf] for leaf in node.leaves):
                held = likeness[
                    entries.unit_at(scene.origin, scene.start) : entries.unit_at(scene.origin, scene.end) + 1
                ]
                np.maximum(held, cosine, out=held)
    likeness[~entries.units] = likeness.max()
    return {"tree": standardised(view, likeness)}
