"""Imports each text once. A run works on copies, so nothing that it does is kept."""

import shutil
import tempfile
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import tomlkit

from novelmem import Book, InputError, Progress
from novelmem.desk import storing
from novelmem.folder.settings_file import load_settings
from novelmem.language.phrases import phrase
from novelmem.settings import Environment
from novelmem.text import digest, language_of

_HEADING = r"(?:Chapter \d+|第\d+章)$"


class Shelf:
    def __init__(self, scratch: Path, keep: Path | None, settings: Path | None, progress: Progress) -> None:
        self.progress, self._scratch, self._kept = progress, scratch, keep or scratch
        if settings and not settings.is_file():
            raise InputError(f"There is no file {settings}. Give --settings a novelmem.toml.")
        if self._kept.is_file():
            raise InputError(f"{keep} is a file. Give --keep a folder.")
        if settings is None:  # the environment may still name a model
            settings = self.room()
            settings.write_text('language = "en"', encoding="utf-8")
        self.settings = load_settings(settings)

    def room(self) -> Path:
        """A path for something that lasts as long as the run."""
        return self._scratch / uuid.uuid4().hex

    def book(self, name: str, chapters: Mapping[int, str], like: Book | None = None) -> Book:
        """A book of these chapters. `like` has nearly the same, and lends its vectors."""
        embedder = self.settings.search.embedder
        home = self._kept / f"{name[:40]}-{digest(embedder, *chapters.values())}"
        if not home.exists():
            self.progress.advance(f"{'Planting' if like else 'Importing'} {name}", 0, 1)
            made = self._imported(name, chapters, like)
            staged = shutil.move(made.path, self._kept / f".{made.path.name}")
            with suppress(OSError):  # another run may have kept the same book meanwhile
                Path(staged).rename(home)
        Book(home, progress=self.progress).sync()  # a new release may index it again, and should only once
        return self.copy(home)

    def copy(self, home: Path) -> Book:
        copy = Book(shutil.copytree(home, self.room()), progress=self.progress)
        self.switch(copy)
        return copy

    def switch(self, book: Book, part: str | None = None, on: bool = False) -> None:
        """Gives a book the run's settings, with one part switched."""
        path = book.path / "novelmem.toml"
        own = load_settings(path)
        unwritten = {"model": {"api_key"}} if Environment().api_key else None
        written = self.settings.model_dump(exclude=unwritten, exclude_unset=True, exclude_none=True)
        search = written.setdefault("search", {})
        if part:
            for name, wanted in (("on", on), ("off", not on)):
                search[name] = [each for each in search.get(name, []) if each != part] + [part] * wanted
        written |= {"title": own.title, "language": own.language}
        path.write_text(tomlkit.dumps(_with_keys(written)), encoding="utf-8")

    def _imported(self, name: str, chapters: Mapping[int, str], like: Book | None) -> Book:
        code, source = language_of("\n".join(chapters.values())), self.room() / "manuscript.txt"
        source.parent.mkdir()
        self._kept.mkdir(parents=True, exist_ok=True)
        whole = (f"{phrase(code, 'heading', number=n)}\n\n{text}" for n, text in chapters.items())
        source.write_text("\n\n".join(whole), encoding="utf-8")
        if len(Book.preview(source, heading=_HEADING).sections) != len(chapters):
            raise InputError(f"A chapter of {name} holds a line such as “Chapter 3”. Remove that heading.")
        embedder = self.settings.search.embedder
        if like:
            book = self.copy(like.path)
            book.update(source, heading=_HEADING)
        else:
            book = Book.import_manuscript(
                source, self.room(), heading=_HEADING, embedder=embedder, progress=self.progress
            )
        # What is kept must hold no key of a model.
        kept = {"title": name, "language": code, "search": {"embedder": embedder} if embedder else {}}
        (book.path / "novelmem.toml").write_text(tomlkit.dumps(kept), encoding="utf-8")
        return book


def _with_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _with_keys(each) for name, each in value.items()}
    return value.get_secret_value() if hasattr(value, "get_secret_value") else value


@contextmanager
def opened_shelf(keep: Path | None, settings: Path | None, progress: Progress) -> Iterator[Shelf]:
    with storing(), tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        yield Shelf(Path(scratch), keep, settings, progress)
