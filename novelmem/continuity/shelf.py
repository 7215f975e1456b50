"""Takes a `Story` from the index, with what the rules have already seen in each chapter."""

import math
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import sqlalchemy as sa
from pydantic import ValidationError

from novelmem.continuity.story import Observer, Part, Story
from novelmem.folder.chapter_files import ChapterFile
from novelmem.folder.finding_rulings import made_by_ruling
from novelmem.index import database as db
from novelmem.index.generation import OriginRow
from novelmem.index.snapshot import Snapshot
from novelmem.reading import stages
from novelmem.reading.leaf import Leaf
from novelmem.reading.records import Link, Name, NameTable, Page
from novelmem.stores.view import View

_SAVED_TOGETHER = 500


@dataclass(frozen=True)
class Loose:
    """A text that isn't in the book, such as a draft. It is read as the next chapter after those in view."""

    label: str
    file: ChapterFile

    @property
    def key(self) -> str:
        return f"loose:{self.file.path}"


def story_in(view: View, checked: Collection[str], loose: Sequence[Loose] = ()) -> Story:
    """Every note is in it, secret or not, each with the chapters that it holds for."""
    snapshot = view.snapshot
    names = {row[0]: Name(*row) for row in snapshot.meta("names", []) if row[0] in view.cast.bearer}
    chapters = [
        Part(
            chapter.id, chapter.label, partial(stored_leaf, view, chapter.id), view.origins[chapter.id].first
        )
        for chapter in view.chapters
    ]
    for at, each in enumerate(loose):
        leaf = _loose_leaf(view, each.file.body, names)
        names |= leaf.page.names
        chapters.append(
            Part(
                each.key, each.label, partial(_itself, leaf), math.ceil(view.point) + at + (not view.writing)
            )
        )
    bearers = {name: view.cast.shown(name) or name for name in names}
    return Story(
        view.language,
        [*_notes(view), *chapters],
        frozenset(checked),
        names,
        bearers,
        snapshot.settings.attributes,
    )


def _itself(leaf: Leaf) -> Leaf:
    return leaf


def _notes(view: View) -> list[Part]:
    c, origins = db.entries.c, view.snapshot.generation.origins
    canon = sa.select(c.origin, c.data).where(c.kind == "note", c.store.in_(["semantic", "vault"]))
    # The canon that a ruling made is a sentence of the book, which the rules read better in its place.
    rows = (row for row in view.snapshot.connection.execute(canon) if not made_by_ruling(row.data["tags"]))
    known_by = {key: tuple(data["known_by"]) for key, data in rows}
    return [
        Part(key, key, partial(stored_leaf, view, key), row.first, row.last, True, row.reveal, known_by[key])
        for key in sorted(known_by, key=lambda key: origins[key].line)
        if (row := origins[key])
    ]


def stored_leaf(view: View, key: str) -> Leaf:
    texts, leaves = db.texts.c, db.leaves.c
    both = db.texts.join(db.leaves, leaves.origin == texts.origin)
    wanted = sa.select(texts.text, leaves.leaf).select_from(both).where(texts.origin == key)
    row = view.snapshot.connection.execute(wanted).first()
    return Leaf.unpacked(view.language, *row) if row else Leaf(view.language, Page("", [], {}, {}), [])


def _loose_leaf(view: View, text: str, names: dict[str, Name]) -> Leaf:
    """Read with the book's names, and with the narrator of the chapter before it."""
    voices = view.entries("voice", origin=[chapter.id for chapter in view.chapters[-1:]])
    narrator = next((row.data["narrator"] for row in voices if row.data["narrator"] in names), None)
    spelt = stages.spelt_in(text, names)
    links = [Link(name, view.cast.bearer[name].names[0]) for name in names if name in view.cast.bearer]
    (known,) = stages.known_by_chapter(NameTable(list(names.values()), links), [spelt], [narrator])
    ladders = {name: each.values for name, each in view.snapshot.settings.attributes.items()}
    return stages.leaf_of(text, known, view.language, ladders)


def observe(view: View, story: Story, observers: Iterable[Observer[Any]]) -> None:
    """Fills in what each part shows to the observers: from memory, from the index, or by looking."""
    snapshot, wanted = view.snapshot, {observer.name: observer for observer in observers}
    origins, remembered = snapshot.generation.origins, snapshot.observed
    for key in remembered.keys() - origins.keys():
        remembered.pop(key, None)
    stored = [part for part in story.parts if part.key in origins]
    for part in stored:
        version, seen = remembered.get(part.key, ("", {}))
        part.seen.update(seen if version == origins[part.key].version else {})
    lacking = {part.key: part for part in stored if wanted.keys() - part.seen.keys()}
    for row in snapshot.connection.execute(
        sa.select(db.observed).where(db.among(db.observed.c.origin, lacking))
    ):
        observer = wanted.get(row.observer)
        if observer and row.version == _version(origins[row.origin], observer):
            with suppress(ValidationError):  # of another release's shape, so it is looked for again
                lacking[row.origin].seen[row.observer] = observer.adapter.validate_json(row.seen)
    due = [part for part in lacking.values() if wanted.keys() - part.seen.keys()]
    rows: list[dict[str, Any]] = []
    for done, part in enumerate(due, 1):
        leaf = part.load()
        for name in wanted.keys() - part.seen.keys():
            part.seen[name] = wanted[name].observe(leaf)
            version, packed = (
                _version(origins[part.key], wanted[name]),
                wanted[name].adapter.dump_json(part.seen[name]),
            )
            rows.append({"origin": part.key, "observer": name, "version": version, "seen": packed})
        if len(rows) >= _SAVED_TOGETHER or done == len(due):
            save_observed(snapshot, rows)
            rows = []
        snapshot.progress.advance("Checking", done, len(due))
    remembered.update((key, (origins[key].version, dict(part.seen))) for key, part in lacking.items())


def _version(origin: OriginRow, observer: Observer[Any]) -> str:
    return f"{origin.version} {observer.version}"


def save_observed(snapshot: Snapshot, rows: list[dict[str, Any]]) -> None:
    with snapshot.database.writing() as connection:
        # Words that were cut or made private meanwhile must not come back.
        if db.get_meta(connection, "generation") == snapshot.generation.name:
            db.upsert(connection, db.observed, rows)
