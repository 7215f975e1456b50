"""`Book`: the public face of the memory. Every method first takes in whatever changed on disk."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, Self

from novelmem.author import accepting
from novelmem.author.lore import import_lore
from novelmem.author.remembering import Wish, clashes_of, list_notes, retire_note, write_note
from novelmem.author.rulings import write_ruling
from novelmem.author.voice import voice_profile
from novelmem.context.pieces import Need
from novelmem.desk import Desk, storing
from novelmem.folder import founding, history, reimport
from novelmem.folder.drafts import list_drafts
from novelmem.folder.layout import Folder
from novelmem.folder.ledger import Ledger
from novelmem.folder.outline import read_outline
from novelmem.folder.worklog import log
from novelmem.progress import Progress
from novelmem.reading.rulings import Verb
from novelmem.records import (
    Address,
    Answer,
    CastMember,
    Changes,
    Chapter,
    Context,
    Draft,
    Episode,
    Export,
    ExportFormat,
    Finding,
    Memory,
    Note,
    Relation,
    Reliance,
    Remembered,
    Resolved,
    Ruling,
    SceneKind,
    Sheet,
    Source,
    Split,
    Status,
    Summary,
    Thread,
    Version,
)
from novelmem.retrieval.evidence import answer_from
from novelmem.retrieval.search import search
from novelmem.status import status_of
from novelmem.stores import episodic, resource, sheets, threads
from novelmem.tree.summaries import summary_of

PathLike = str | os.PathLike[str]


class Book:
    """A book folder. Wherever a method takes `as_of`, nothing after that chapter shows."""

    def __init__(self, path: PathLike = ".", *, progress: Progress | None = None) -> None:
        self._desk = Desk(Path(path), progress or Progress())
        self._folder = self._desk.folder

    @property
    def path(self) -> Path:
        return self._folder.root

    @classmethod
    def import_manuscript(
        cls,
        source: PathLike,
        path: PathLike,
        *,
        heading: str | None = None,
        language: str | None = None,
        embedder: str | None = None,
        progress: Progress | None = None,
    ) -> Self:
        """Makes a new book at `path` from a manuscript file or a folder of them."""
        progress, folder = progress or Progress(), Folder(Path(path))
        with storing():
            founding.refuse_existing(folder)
            manuscript, code = founding.load_manuscript(Path(source), heading, language)
            founding.found_from_manuscript(folder, Path(source), manuscript, code, embedder)
            log(folder, f"Imported {len(manuscript.sections)} chapters from {Path(source).name}.")
        for doubt in manuscript.doubts:
            progress.notice(doubt)
        book = cls(path, progress=progress)
        book.sync()
        return book

    @classmethod
    def create(
        cls,
        path: PathLike,
        premise: str = "",
        *,
        title: str | None = None,
        language: str | None = None,
        embedder: str | None = None,
        progress: Progress | None = None,
    ) -> Self:
        """Makes a new book from a premise, or from chapter files that are already in `path`/chapters."""
        folder = Folder(Path(path))
        with storing():
            founding.refuse_existing(folder)
            founding.found_from_premise(
                folder, premise, title or folder.root.resolve().name, language, embedder
            )
        book = cls(path, progress=progress)
        book.sync()
        return book

    @staticmethod
    def preview(source: PathLike, *, heading: str | None = None, language: str | None = None) -> Split:
        """How a manuscript would be cut into chapters. Nothing is written."""
        with storing():
            return founding.describe(*founding.load_manuscript(Path(source), heading, language))

    def update(self, source: PathLike, *, heading: str | None = None) -> Changes:
        """Takes in a new export of the manuscript. Where both sides changed a chapter, both are kept."""
        with storing():
            manuscript, _ = founding.load_manuscript(Path(source), heading, self._desk.settings.language)
            changes = reimport.update_chapters(
                self._folder, manuscript, Path(source).name, self._desk.progress
            )
            log(self._folder, f"Updated from {Path(source).name}.")
        self.sync()
        return changes

    def append(self, source: PathLike, *, title: str | None = None, heading: str | None = None) -> Changes:
        """Adds the next volume of a series as a new part."""
        with storing():
            manuscript, _ = founding.load_manuscript(Path(source), heading, self._desk.settings.language)
            changes = reimport.append_volume(self._folder, manuscript, title or manuscript.title)
            log(self._folder, f"Appended {len(changes.added)} chapters from {Path(source).name}.")
        self.sync()
        return changes

    def import_lorebook(self, source: PathLike) -> list[Note]:
        """Adds a SillyTavern or NovelAI lorebook to the vault, and gives the new entries."""
        with storing():
            added = import_lore(self._folder, Path(source), self._desk.progress)
            log(self._folder, f"Imported {len(added)} lorebook entries from {Path(source).name}.")
        self.sync()
        return [note for note in self.notes() if note.id in added]

    def export(
        self, format: ExportFormat, to: PathLike | None = None, *, as_of: Address | None = None
    ) -> Export:
        """The manuscript, the story bible or a lorebook. It is saved too if `to` names a file or a folder."""
        from novelmem.export.formats import export

        return export(self._desk, format, None if to is None else Path(to), as_of)

    def sync(self) -> Changes:
        return self._desk.sync()

    def status(self) -> Status:
        return self._desk.view(lambda view: status_of(self._folder, view))

    def chapters(self) -> list[Chapter]:
        return list(self._desk.contents().chapters)

    def history(self, chapter: Address | None = None) -> list[Version]:
        """Every kept version of one chapter, or of all, the deleted ones included."""
        contents = self._desk.contents()
        with storing():
            return history.versions_of(Ledger(self._folder), contents, chapter)

    def restore(self, chapter: Address, version: int) -> Chapter:
        """Puts back an earlier version. A deleted chapter is named by its id."""
        key = self.history(chapter)[0].chapter_id
        with storing():
            history.restore_version(self._folder, key, version)
            log(self._folder, f"Restored version {version} of chapter {chapter}.")
        return self._desk.contents().chapter(key)

    def drafts(self) -> list[Draft]:
        with storing():
            return list_drafts(self._folder)

    def submit(self, text: str, title: str | None = None) -> Draft:
        """Saves a text as the draft of the first chapter that has none."""
        with storing():
            return accepting.submit(self._desk, text, title)

    def accept(self, draft: int | str | None = None) -> Chapter:
        """Makes a draft, by default the first, the book's next chapter, or the one that it rewrites."""
        with storing():
            return accepting.accept(self._desk, draft)

    def search(
        self, query: str, *, k: int = 10, as_of: Address | None = None, stores: Sequence[str] = ()
    ) -> list[Memory]:
        return self.search_many([query], k=k, as_of=as_of, stores=stores)[0]

    def search_many(
        self, queries: Sequence[str], *, k: int = 10, as_of: Address | None = None, stores: Sequence[str] = ()
    ) -> list[list[Memory]]:
        return self._desk.view(lambda view: search(view, queries, k, _several(stores)), as_of)

    def evidence(self, question: str, *, as_of: Address | None = None) -> Answer:
        """The few sentences that best answer a question. No model is called."""
        return self._desk.view(lambda view: answer_from(view, question, 6), as_of)

    def get(
        self, id: Address, *, lines: tuple[int, int] | None = None, as_of: Address | None = None
    ) -> Memory:
        """A memory, a chapter or a research file, whole or between two lines of its file."""
        return self._desk.view(lambda view: resource.get(view, str(id).strip(), lines), as_of)

    def context(
        self,
        chapter: Address | None = None,
        brief: str | None = None,
        *,
        budget: int | None = None,
        scene: SceneKind | None = None,
        point_of_view: str | None = None,
    ) -> Context:
        """What a writer needs for a chapter, drawn from those before it. The default is the next, with its brief."""
        contents = self._desk.contents()
        chapter = contents.next_number if chapter is None else chapter
        with storing():
            number = contents.number_at(contents.point(chapter, ahead=1 + len(self.drafts())))
            if brief is None:
                brief = (read_outline(self._folder).brief(number, contents) if number else None) or ""
            pending = self._desk.pending(contents, number or 0)
        budget = self._desk.settings.context.budget if budget is None else budget
        return self._desk.context(chapter, Need(brief, budget, scene, point_of_view, pending=pending))

    def remember(
        self,
        text: str,
        *,
        since: Address | None = None,
        until: Address | None = None,
        reveal: Address | None = None,
        known_by: Sequence[str] = (),
        tags: Sequence[str] = (),
        stores: Sequence[str] = (),
    ) -> Remembered:
        """Writes a note to MEMORY.md, or merges it with one that says the same, and finds what it clashes with."""
        lists = {"known by": _several(known_by), "tags": _several(tags), "stores": _several(stores)}
        wish, contents = (
            Wish(text, {"from": since, "until": until, "reveal": reveal}, lists),
            self._desk.contents(),
        )
        with storing():
            key, merged = write_note(self._folder, contents, wish)
            log(self._folder, f"{'Merged a note into' if merged else 'Remembered'} {key}.")
        clashes = self._desk.view(lambda view: clashes_of(view, key))
        return Remembered(note=self._note(key), merged=merged, clashes=clashes)

    def forget(self, id: str) -> Note:
        """Retires an entry of MEMORY.md. Its words stay in the file."""
        with storing():
            note = retire_note(self._folder, id)
            log(self._folder, f"Retired {note.id}.")
        self.sync()
        return note

    def notes(self) -> list[Note]:
        """Every entry of MEMORY.md, secrets and retired ones included."""
        self.sync()
        with storing():
            return list_notes(self._folder)

    def _note(self, key: str) -> Note:
        return next(note for note in self.notes() if note.id == key)

    def findings(self) -> list[Finding]:
        """The rules' findings and those that a model last made, the resolved ones included. No model is called."""
        from novelmem.continuity.review import known_findings  # the rules are slow to import

        return self._desk.view(lambda view: known_findings(self._folder, view))

    def resolve(
        self, id: str, ruling: Ruling, *, draft: PathLike | None = None, chapter: Address | None = None
    ) -> Resolved:
        """Rules on a finding in the book or a pending draft, or on one that `check` gave for `draft` or `chapter`."""
        from novelmem.author.resolving import resolve_finding

        finding, keys = self._desk.view(
            lambda view: resolve_finding(self._desk, view, id, ruling, draft, chapter)
        )
        return Resolved(finding=finding, notes=[note for note in self.notes() if note.id in keys])

    def impact(
        self,
        chapter: Address | None = None,
        *,
        change: str | None = None,
        draft: PathLike | None = None,
        version: int | None = None,
    ) -> list[Reliance]:
        """What later chapters rely on: in a chapter's last edit, in a `draft` for it, or in a `change` in words."""
        from novelmem.continuity.impact import impact_of

        return self._desk.view(lambda view: impact_of(view, self._folder, chapter, change, draft, version))

    def cast(self, *, as_of: Address | None = None) -> list[CastMember]:
        """People, places, groups and things, the most mentioned first."""
        return self._desk.view(
            lambda view: [sheets.member_of(view, each) for each in view.cast.members], as_of
        )

    def sheet(self, name: str, *, as_of: Address | None = None) -> Sheet:
        return self._desk.view(lambda view: sheets.sheet_of(view, view.cast.named(name)), as_of)

    def mentions(self, name: str, *, pronouns: bool = False, as_of: Address | None = None) -> list[Source]:
        return self._desk.view(lambda view: sheets.mentions_of(view, view.cast.named(name), pronouns), as_of)

    def rule(self, verb: Verb, *names: str, since: Address | None = None) -> Note:
        """Merges, splits, renames or ignores names. `forget` undoes it."""
        key = self._desk.view(lambda view: write_ruling(self._folder, view, verb, names, since))
        self.sync()
        return self._note(key)

    def timeline(self, name: str | None = None, *, as_of: Address | None = None) -> list[Episode]:
        return self._desk.view(lambda view: episodic.timeline(view, name), as_of)

    def threads(self, *, as_of: Address | None = None) -> list[Thread]:
        return self._desk.view(
            lambda view: [threads.thread_of(view, each) for each in threads.strands(view)], as_of
        )

    def summary(
        self,
        about: str | None = None,
        *,
        chapter: Address | None = None,
        arc: Address | None = None,
        topics: bool = False,
        as_of: Address | None = None,
    ) -> Summary:
        """Of the book, of a person or theme, of a chapter, or of the arc that holds a chapter. No model is called."""
        return self._desk.view(lambda view: summary_of(view, about, chapter, arc, topics), as_of)

    def relation(self, first: str, second: str, *, as_of: Address | None = None) -> Relation:
        from novelmem.graph import relation_of  # networkx is slow to import

        return self._desk.view(
            lambda view: relation_of(view, view.cast.named(first), view.cast.named(second)), as_of
        )

    def graph(self, format: Literal["json", "graphml"] = "json", *, as_of: Address | None = None) -> str:
        """The temporal graph, as networkx's node-link JSON or as GraphML."""
        from novelmem.graph import export_graph

        return self._desk.view(lambda view: export_graph(view, format), as_of)

    def voice(self, *, save: bool = False, as_of: Address | None = None) -> str:
        """The narrator's voice. `save` writes it to voice.md, where the author's edits then stand."""
        return self._desk.view(lambda view: voice_profile(self._folder, view, save), as_of)


def desk_of(book: Book) -> Desk:
    """For the jobs of this distribution. It isn't public."""
    return book._desk


def _several(values: Sequence[str]) -> Sequence[str]:
    return [values] if isinstance(values, str) else values
