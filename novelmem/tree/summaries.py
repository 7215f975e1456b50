"""Summaries of a scene, chapter, topic, arc, book, character or theme, from the events that are in view."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from novelmem.errors import InputError
from novelmem.language.phrases import listed, phrase
from novelmem.records import Address, Chapter, Summary
from novelmem.retrieval.ranking import relevance
from novelmem.stores.episodic import episodes_with
from novelmem.stores.view import Row, View
from novelmem.text import one_line
from novelmem.tree.memtree import Node, arcs, grow
from novelmem.vectors import unpacked

_LINES = {"topic": 3, "arc": 6, "book": 10, "character": 10, "theme": 10}
_CANDIDATES = 600  # the weightiest events, which bounds the work on a long book


def representative(episodes: Sequence[Row], count: int) -> list[Row]:
    """The few that stand for the rest, in reading order: each is the centre of what the others left out."""
    kept = sorted(sorted(range(len(episodes)), key=lambda at: -episodes[at].importance)[:_CANDIDATES])
    if len(kept) <= count:
        return list(episodes)
    vectors = unpacked(episodes[at].vector for at in kept)
    weights = np.array([episodes[at].importance for at in kept]) ** 2
    # An event stands best for its own stretch of the story.
    apart = np.abs(np.subtract.outer(kept, kept)) * count / len(episodes)
    stands_for = np.clip(vectors @ vectors.T, 0, None) * np.exp(-apart) * weights
    covered, chosen = np.zeros(len(kept)), list[int]()
    for _ in range(count):
        gains = np.clip(stands_for - covered, 0, None).sum(axis=1) * weights
        gains[chosen] = -1
        chosen.append(int(gains.argmax()))
        covered = np.maximum(covered, stands_for[chosen[-1]])
    return [episodes[kept[at]] for at in sorted(chosen)]


class Summaries:
    def __init__(self, view: View) -> None:
        self.view = view
        self._rows: dict[tuple[str, str], list[Row]] = defaultdict(list)
        for row in view.entries("episode", "scene", "summary"):
            self._rows[row.kind, row.origin].append(row)

    def _of(self, kind: str, chapters: Sequence[Chapter]) -> list[Row]:
        return [row for chapter in chapters for row in self._rows[kind, chapter.id]]

    def _extract(
        self, level: Any, title: str, rows: Sequence[Row], children: Sequence[Summary] = ()
    ) -> Summary:
        chosen = representative(rows, _LINES[level])
        sources = [self.view.source(row) for row in chosen]
        lines = [
            phrase(self.view.language, "cited", text=one_line(row.text), label=source.label)
            for row, source in zip(chosen, sources, strict=True)
        ]
        return Summary(
            level=level,
            title=title,
            text="\n".join(lines),
            extractive=not any(row.data.get("read") for row in chosen),
            sources=sources,
            people=self._people(rows),
            children=list(children),
        )

    def _people(self, rows: Sequence[Row]) -> list[str]:
        names = Counter(name for row in rows for name in self.view.cast.all_shown(row.data.get("people", [])))
        return [name for name, _ in names.most_common(5)]

    def scene(self, row: Row) -> Summary:
        sources = self.view.sources(row)
        number = self._rows["scene", row.origin].index(row) + 1
        return Summary(
            level="scene",
            title=phrase(self.view.language, "scene", chapter=sources[0].label, number=number),
            text=row.text,
            extractive=row.data["extractive"],
            sources=sources,
            people=self.view.cast.all_shown(row.data["cast"]),
            point_of_view=self.view.cast.shown(row.data["point_of_view"]),
        )

    def chapter(self, chapter: Chapter) -> Summary:
        rows = self._of("summary", [chapter])
        return Summary(
            level="chapter",
            title=chapter.heading or chapter.label,
            text="".join(row.text for row in rows),
            extractive=all(row.data["extractive"] for row in rows),
            sources=[source for row in rows for source in self.view.sources(row)],
            people=self._people(self._of("episode", [chapter])),
            children=[self.scene(row) for row in self._of("scene", [chapter])],
        )

    def arc(self, chapters: Sequence[Chapter], topics: bool = False) -> Summary:
        """Its children are its chapters, or the topics that its scenes grow into."""
        title = phrase(self.view.language, "span", first=chapters[0].label, last=chapters[-1].label)
        scenes = self._of("scene", chapters)
        if topics and scenes:
            children = [
                self._topic(node, scenes) for node in grow(unpacked(scene.vector for scene in scenes))
            ]
        else:
            children = [self.chapter(chapter) for chapter in chapters]
        return self._extract(
            "arc", title if chapters[1:] else chapters[0].label, self._of("episode", chapters), children
        )

    def _topic(self, node: Node, scenes: Sequence[Row]) -> Summary:
        held = [scenes[leaf] for leaf in node.leaves]
        if not node.children:
            return self.scene(held[0])
        inside = [e for s in held for e in self._rows["episode", s.origin] if s.start <= e.start < s.end]
        title = listed(self.view.language, self._people(inside)[:3]) or self.scene(held[0]).title
        return self._extract("topic", title, inside, [self._topic(child, scenes) for child in node.children])

    def whole(self, children: Sequence[Summary] = ()) -> Summary:
        return self._extract(
            "book", self.view.snapshot.settings.title, self.view.entries("episode"), children
        )

    def about(self, subject: str) -> Summary:
        """Of a member of the cast, or else of the subplot or theme that these words describe."""
        view = self.view
        if not subject.strip():
            raise InputError("Say whom or what to summarise, such as a name or a theme.")
        if (bearer := view.cast.find(subject)) and (episodes := episodes_with(view, bearer.name)):
            return self._extract("character", bearer.name, episodes)
        units = np.flatnonzero(view.in_view & view.snapshot.searchable.units)
        scores = relevance(view, [subject])[0][units]
        best = units[np.argsort(-scores, kind="stable")[: 2 * _LINES["theme"]]]
        return self._extract("character" if bearer else "theme", subject, view.at(sorted(best)))


def summary_of(
    view: View, about: str | None, chapter: Address | None, arc: Address | None, topics: bool
) -> Summary:
    asked = [each for each in (about, chapter, arc) if each is not None]
    if asked[1:]:
        raise InputError("Ask for one summary at a time: of a subject, of a chapter or of an arc.")
    summaries = Summaries(view)
    if about is not None:
        return summaries.about(about)
    if not asked:
        return summaries.whole([summaries.arc(chapters, topics) for chapters in arcs(view)])
    wanted = view.snapshot.contents.chapter(asked[0])
    if wanted not in view.chapters:
        raise InputError(
            f"Chapter {asked[0]} comes after the one that --as-of names. Ask for an earlier one."
        )
    if chapter is not None:
        return summaries.chapter(wanted)
    return summaries.arc(next(chapters for chapters in arcs(view) if wanted in chapters), topics)
