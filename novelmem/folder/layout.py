"""Where everything in a book folder lives, and its lock."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from novelmem.errors import StorageError

_LOCK_SECONDS = 600


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root = root.expanduser().absolute()
        self.settings = root / "novelmem.toml"
        self.chapters = root / "chapters"
        self.outline = _in_any_case(root / "outline.md")
        self.notes = _in_any_case(root / "MEMORY.md")
        self.recipes = root / "recipes.md"
        self.voice = root / "voice.md"
        self.log = root / "memory"
        self.resources = root / "resources"
        self.drafts = root / "drafts"
        self.matter = root / "matter"
        self.conflicts = root / "conflicts"
        self.records = root / "records"
        self.ledger = self.records / "chapters.json"
        self.versions = self.records / "versions"
        self.readings = self.records / "readings"
        self.replies = self.records / "replies"
        self.verdicts = self.records / "verdicts"
        self.prompts = self.records / "prompts"
        self.plans = self.records / "plans"
        self.decisions = self.records / "decisions"
        self.rejected = self.records / "rejected"
        self.lorebooks = self.records / "lorebooks"
        self.checkpoints = self.records / "checkpoints.sqlite"
        self.costs = self.records / "costs.jsonl"
        self.derived = root / ".novelmem"
        self.windows = self.derived / "windows.json"
        self._lock = FileLock(self.derived / "lock", timeout=_LOCK_SECONDS)

    def relative(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """For short work only: commits to files and the index, and Chroma."""
        self.derived.mkdir(parents=True, exist_ok=True)
        try:
            self._lock.acquire()
        except Timeout:
            raise StorageError(
                f"Another novelmem has held {self.root} for ten minutes. Let it finish or stop it."
            ) from None
        try:
            yield
        finally:
            self._lock.release()


def _in_any_case(path: Path) -> Path:
    """Memory.md is MEMORY.md, as it would be on a Mac or on Windows."""
    spellings = (
        path.with_name(name)
        for name in (path.name, path.name.lower(), path.name.capitalize(), path.name.upper())
    )
    return next((each for each in spellings if os.path.lexists(each)), path)
