"""A book's index: kept up to date, read in snapshots, and rebuilt when it is damaged or outdated."""

import gc
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeVar

import sqlalchemy as sa

from novelmem.errors import StorageError
from novelmem.folder.layout import Folder
from novelmem.index import database as db
from novelmem.index.chroma import Passages
from novelmem.index.generation import Generation
from novelmem.index.snapshot import Snapshot
from novelmem.index.survey import survey
from novelmem.progress import Progress
from novelmem.records import Changes
from novelmem.settings import Settings

if TYPE_CHECKING:
    from novelmem.index.sync import Sync

T = TypeVar("T")

# Raise this when the tables or what the reader makes of a text change. Older indexes are then rebuilt.
INDEX_VERSION = 3
_YOUNG_OBJECTS = 50_000


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """The records of a long book are millions of objects, among which the collector would find no garbage."""
    usual = gc.get_threshold()
    if raised := 0 < usual[0] < _YOUNG_OBJECTS:
        gc.set_threshold(_YOUNG_OBJECTS)
    try:
        yield
    finally:
        if raised:
            gc.set_threshold(*usual)


class Index:
    def __init__(self, folder: Folder, progress: Progress) -> None:
        self._folder, self._progress = folder, progress
        self._database = db.Database(folder.derived / "index.sqlite")
        self._passages = Passages(folder, self._database, progress)
        self._loaded: Generation | None = None
        self._synced: deque[Sync] = deque(maxlen=1)  # the last that committed
        self._observed: dict[str, tuple[str, dict[str, Any]]] = {}

    def read(self, settings: Settings, reader: Callable[[Snapshot, Changes], T]) -> T:
        """Syncs, and then lets `reader` see one snapshot and what the sync changed."""
        try:
            return self._read(settings, reader)
        except sa.exc.DBAPIError as error:
            if not db.is_damage(error):
                raise StorageError(
                    f"The index in {self._folder.derived} can't be used: {error.orig}. "
                    "Check that the disk has space and that the folder is writable."
                ) from None
        self._progress.notice(
            "The index was damaged, so it is being rebuilt from the book's files. Nothing is lost."
        )
        with self._folder.locked():
            self._create(settings, [])
        return self._read(settings, reader)

    @_seldom_collecting()
    def _read(self, settings: Settings, reader: Callable[[Snapshot, Changes], T]) -> T:
        changes = None
        while changes is None:
            changes = self._sync(settings)
        with self._database.reading() as connection:
            loaded = self._loaded
            if loaded is None or loaded.name != db.get_meta(connection, "generation"):
                loaded = self._loaded = Generation(connection, loaded)
            shared = self._passages, self._progress, self._database, self._observed
            return reader(Snapshot(connection, loaded, settings, *shared), changes)

    def _sync(self, settings: Settings) -> Changes | None:
        self._prepare(settings)
        with self._database.reading() as connection:
            found = survey(self._folder, settings, connection)
            current = db.get_meta(connection, "files") == found.fingerprint
        if found.fresh_stamps:
            with self._database.writing() as connection:
                db.upsert(connection, db.stamps, found.fresh_stamps)
        if current:
            self._passages.catch_up()
            return Changes()
        from novelmem.index.sync import Sync

        last = None
        with suppress(IndexError):
            last = self._synced.pop()  # an attempt changes what it takes over, and may fail
        sync = Sync(self._folder, settings, self._database, found, self._progress, last)
        with self._folder.locked():
            with self._database.reading() as connection:
                steady = survey(self._folder, settings, connection).digests == found.digests
            changes = sync.commit(self._passages) if steady else None
        if changes is not None:
            self._synced.append(sync)
        return changes

    def _prepare(self, settings: Settings) -> None:
        if self._made_with() == _making(settings):
            return
        with self._folder.locked():
            made = self._made_with()
            if made == _making(settings):
                return
            if made:
                reason = next(name for name, value in _making(settings).items() if made.get(name) != value)
                self._progress.notice(
                    f"The {reason} changed to {_making(settings)[reason]}: indexing the book again."
                )
            same_embedder = made and made.get("embedder") == settings.embedder
            self._create(settings, self._vectors(settings) if same_embedder else [])

    def _vectors(self, settings: Settings) -> list[dict[str, Any]]:
        """Embedding is most of the work of a rebuild, and a new version of the index doesn't change it."""
        from novelmem.index.toolkit import own_vectors

        with self._database.reading() as connection:
            origins = connection.scalars(sa.select(db.origins.c.key)).all()
            return [{"key": k, "vector": v} for k, v in own_vectors(connection, settings.embedder, origins)]

    def _made_with(self) -> dict[str, object] | None:
        if not self._database.path.exists():
            return None
        with self._database.reading() as connection:
            return db.get_meta(connection, "made with")  # type: ignore[no-any-return]

    def _create(self, settings: Settings, vectors: list[dict[str, Any]]) -> None:
        self._database.create()
        with self._database.writing() as connection:
            db.set_meta(connection, **{"made with": _making(settings)})
            db.upsert(connection, db.pending, vectors)


def _making(settings: Settings) -> dict[str, object]:
    return {"language": settings.language, "embedder": settings.embedder, "index version": INDEX_VERSION}
