"""The temporal graph: a networkx view of the semantic store and of who shared a scene."""

import io
import json
import re
from collections import Counter
from itertools import combinations, islice, takewhile
from typing import Any

import networkx as nx

from novelmem.errors import InputError
from novelmem.records import Relation, Source
from novelmem.stores.cast import Bearer
from novelmem.stores.episodic import episode_of, episodes_with, events
from novelmem.stores.semantic import fact_of, intervals
from novelmem.stores.threads import strands
from novelmem.stores.view import Row, View

_PATHS = 5
_LONGEST_PATH = 3


def meetings(view: View) -> dict[tuple[str, str], list[Row]]:
    """The scenes that each pair shared. A pair is in alphabetical order."""
    met: dict[tuple[str, str], list[Row]] = {}
    for scene in view.entries("scene"):
        for pair in combinations(sorted(view.cast.all_shown(scene.data["cast"])), 2):
            met.setdefault(pair, []).append(scene)
    return met


def temporal_graph(view: View) -> Any:
    """An edge is (subject, action, object), with the chapters in which it begins and ends, and its quote."""
    graph = nx.MultiDiGraph()
    for member in view.cast.members:
        graph.add_node(
            member.name, kind=member.kind, names=" | ".join(member.names), mentions=member.mentions
        )
    for interval in intervals(view):
        if not (interval.subject and interval.value):
            continue
        fact = fact_of(view, interval)
        for node in (fact.subject, fact.value):
            if node not in graph:
                graph.add_node(
                    node, kind="thing" if node == fact.subject or fact.attribute == "holds" else "value"
                )
        action = ":".join(filter(None, [fact.attribute, fact.aspect]))
        ended = {"until": fact.until.address or fact.until.label} if fact.until else {}
        graph.add_edge(
            fact.subject,
            fact.value,
            action=action,
            current=fact.current,
            mode=fact.mode,
            **ended,
            **_cited(fact.source),
        )
    for pair, scenes in meetings(view).items():
        graph.add_edge(
            *pair, action="met", current=True, scenes=len(scenes), **_cited(view.sources(scenes[0])[0])
        )
    return graph


def _cited(source: Source) -> dict[str, str | int]:
    return {
        "chapter": source.address or source.label,
        "path": source.path,
        "line": source.line,
        "quote": source.quote,
    }


def export_graph(view: View, form: str) -> str:
    if form == "json":
        return json.dumps(
            nx.node_link_data(temporal_graph(view), edges="edges"), ensure_ascii=False, indent=1
        )
    if form != "graphml":
        raise InputError(f"The graph's format is json or graphml, not “{form}”.")
    written = io.BytesIO()
    nx.write_graphml_xml(temporal_graph(view), written)
    # XML can't hold control characters, even escaped.
    return re.sub("[\x00-\x08\x0b-\x1f\ufffe\uffff]", "", written.getvalue().decode())


def paths_between(view: View, first: str, second: str) -> list[list[str]]:
    """The closest chains of kinship, ownership and shared scenes."""
    ties = Counter({pair: len(scenes) for pair, scenes in meetings(view).items()})
    for each in intervals(view):
        if each.row.subject and each.row.object and each.subject != each.value:
            ties[min(each.subject, each.value), max(each.subject, each.value)] += 5
    graph = nx.Graph()
    graph.add_nodes_from([first, second])
    graph.add_weighted_edges_from((*pair, 1 + 0.3 / count) for pair, count in ties.items())
    if not nx.has_path(graph, first, second):
        return []
    closest = nx.shortest_simple_paths(graph, first, second, weight="weight")
    return list(takewhile(lambda path: len(path) <= _LONGEST_PATH + 1, islice(closest, _PATHS)))


def relation_of(view: View, first: Bearer, second: Bearer) -> Relation:
    names = first.name, second.name
    scenes = meetings(view).get((min(names), max(names)), [])
    shared = events(view, episodes_with(view, *names), strands(view))
    return Relation(
        names=names,
        met=bool(scenes),
        meetings=[view.sources(scene)[0] for scene in scenes],
        history=[fact_of(view, each) for each in intervals(view) if {each.subject, each.value} == set(names)],
        episodes=[episode_of(view, event) for event in shared],
        paths=paths_between(view, *names),
    )
