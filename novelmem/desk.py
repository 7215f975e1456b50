"""An open book as the jobs use it: its folder, its settings, and views of its memory."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from novelmem.author.model_naming import HeldKey
from novelmem.context.build import build_context
from novelmem.context.pieces import Need
from novelmem.errors import InputError, StorageError
from novelmem.folder.chapter_files import ChapterFile
from novelmem.folder.contents import FURTHEST_AHEAD, Contents
from novelmem.folder.drafts import list_drafts, read_draft
from novelmem.folder.founding import finish_founding
from novelmem.folder.layout import Folder
from novelmem.folder.settings_file import load_settings
from novelmem.index.index import Index
from novelmem.language.phrases import phrase
from novelmem.progress import Progress
from novelmem.records import Address, Changes, Context
from novelmem.settings import Settings
from novelmem.stores.view import View

T = TypeVar("T")


@contextmanager
def storing() -> Iterator[None]:
    """Turns a full or read-only disk into an error that says so."""
    try:
        yield
    except OSError as error:
        where = f" ({error.filename})" if error.filename else ""
        raise StorageError(
            f"A file can't be read or written{where}: {error.strerror or error}. "
            "Check the free disk space and the folder's permissions, then run the command again."
        ) from error


class Desk:
    def __init__(self, path: Path, progress: Progress) -> None:
        self.folder, self.progress = Folder(path), progress
        self.held_key: HeldKey | None = None
        with storing():
            finish_founding(self.folder)
            if not self.folder.settings.is_file():
                raise InputError(
                    f"{self.folder.root} isn't a book: it has no novelmem.toml. Point --book at a book, "
                    "or make one with `novelmem import` or `novelmem init`."
                )
            load_settings(self.folder.settings)
        self._index = Index(self.folder, progress)

    @property
    def settings(self) -> Settings:
        """Read afresh, since the author may edit them while a program runs."""
        with storing():
            settings = load_settings(self.folder.settings)
        return self.held_key.lent_to(settings) if self.held_key else settings

    def sync(self) -> Changes:
        with storing():
            return self._index.read(self.settings, lambda _, changes: changes)

    def view(self, reader: Callable[[View], T], as_of: Address | None = None) -> T:
        """Syncs, and lets `reader` see the memory as of a chapter, by default the last."""
        with storing():
            return self._index.read(self.settings, lambda snapshot, _: reader(View.as_of(snapshot, as_of)))

    def contents(self) -> Contents:
        return self.view(lambda view: view.snapshot.contents)

    def next_unwritten(self, contents: Contents) -> int:
        """The first chapter that is neither in the book nor waiting as a draft."""
        drafted, number = {draft.number for draft in list_drafts(self.folder)}, contents.next_number
        while number in drafted:
            number += 1
        return number

    def pending(self, contents: Contents, before: int) -> list[tuple[str, ChapterFile]]:
        """The drafts that a later chapter follows on from."""
        drafts = {d.number: d for d in list_drafts(self.folder) if contents.next_number <= d.number < before}
        language = self.settings.language
        return [
            (phrase(language, "draft", number=n), read_draft(self.folder, draft))
            for n, draft in drafts.items()
        ]

    def context(self, chapter: Address, need: Need, secrets: bool = False) -> Context:
        """With `secrets`, which is for the planner, unrevealed ones are in it and marked."""

        def build(view: View) -> Context:
            point = view.snapshot.contents.point(chapter, ahead=FURTHEST_AHEAD)
            return build_context(
                View(view.snapshot, point, writing=True, secrets=secrets), str(chapter), need
            )

        return self.view(build)
