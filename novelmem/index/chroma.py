"""The passages' vectors in Chroma.

Two processes with one Chroma folder open corrupt it silently, so it is opened, used and closed under
the book's lock. SQLite holds the same vectors, and Chroma is refilled from there whenever it is in doubt.
"""

import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa

from novelmem.errors import StorageError
from novelmem.folder.layout import Folder
from novelmem.index import database as db
from novelmem.progress import Progress
from novelmem.vectors import Vectors, unpacked

WITH_PASSAGES = ("chapter", "research")  # kinds of origin

_BATCH = 5000
# Whatever Chroma hasn't saved to its graph is added again each time that it is opened, by default up to 1,000.
_GRAPH = {"hnsw": {"space": "cosine", "sync_threshold": 2}}


class Passages:
    def __init__(self, folder: Folder, database: db.Database, progress: Progress) -> None:
        self._folder, self._database, self._progress = folder, database, progress
        self._path = folder.derived / "chroma"
        # Holds the generation of the index that Chroma matches. It is absent while Chroma is being changed.
        self._mark = self._path / "generation"

    def _matches(self, generation: str) -> bool:
        return self._mark.is_file() and self._mark.read_bytes() == generation.encode()

    def catch_up(self) -> None:
        """Refills Chroma if a process was killed between its commit to SQLite and its change here."""

        def behind() -> bool:
            with self._database.reading() as connection:
                return not self._matches(db.get_meta(connection, "generation", ""))

        if behind():
            with self._folder.locked():
                if behind():
                    self._refill()

    def update(self, before: str | None, changed: Collection[str]) -> None:
        """Follows a commit that rebuilt or removed these origins. Needs the lock."""
        if before is None or not self._matches(before):
            self._refill()
            return
        try:
            self._write(changed)
        except Exception:  # see `nearest`
            self._repair()

    def _refill(self) -> None:
        self._mark.unlink(missing_ok=True)
        shutil.rmtree(self._path, ignore_errors=True)
        try:
            self._write(None)
        except (OSError, sa.exc.DBAPIError):
            raise
        except Exception as error:
            raise StorageError(
                f"Chroma can't write to {self._path} ({error}). Check the free disk space."
            ) from None

    def nearest(
        self, queries: Vectors, count: int, shown: Collection[str], hidden: Collection[str]
    ) -> list[dict[str, float]]:
        """For each query, the ids and cosines of the nearest passages of the origins that are shown."""
        # Chroma's time grows with the length of a filter's list.
        among = {"$in": list(shown)} if 0 < len(shown) < len(hidden) else {"$nin": list(hidden)}
        where = {"origin": among} if hidden else None
        with self._folder.locked():
            try:
                return self._query(queries, count, where)
            except Exception:  # a damaged store raises anything from ValueError to Chroma's own errors
                self._repair()
                return self._query(queries, count, where)

    def _repair(self) -> None:
        self._progress.notice("The vector store was damaged, so it is being rebuilt. Nothing is lost.")
        self._refill()

    def _query(self, queries: Vectors, count: int, where: dict[str, Any] | None) -> list[dict[str, float]]:
        with self._opened() as client:
            found = client.get_collection("passages", embedding_function=None).query(
                queries,
                n_results=count,
                where=where,
                include=["distances"],
            )
        return [
            {key: 1 - distance for key, distance in zip(ids, distances, strict=True)}
            for ids, distances in zip(found["ids"], found["distances"], strict=True)
        ]

    def _write(self, changed: Collection[str] | None) -> None:
        wanted = sa.select(db.entries.c.id, db.entries.c.origin, db.entries.c.vector).where(
            db.entries.c.kind == "passage"
        )
        with self._database.reading() as connection:
            generation = db.get_meta(connection, "generation", "")
            rows = connection.execute(
                wanted if changed is None else wanted.where(db.among(db.entries.c.origin, changed))
            ).all()
        self._mark.unlink(missing_ok=True)
        if changed is None or changed:
            with self._opened() as client:
                if changed is None:
                    client.create_collection("passages", configuration=_GRAPH, embedding_function=None)
                collection = client.get_collection("passages", embedding_function=None)
                if changed:
                    collection.delete(where={"origin": {"$in": list(changed)}})
                for start in range(0, len(rows), _BATCH):
                    batch = rows[start : start + _BATCH]
                    collection.add(
                        ids=[row.id for row in batch],
                        embeddings=unpacked(row.vector for row in batch),
                        metadatas=[{"origin": row.origin} for row in batch],
                    )
        self._mark.write_bytes(generation.encode())

    @contextmanager
    def _opened(self) -> Iterator[Any]:
        import chromadb
        from chromadb.api.shared_system_client import SharedSystemClient
        from chromadb.config import Settings

        try:
            client = chromadb.PersistentClient(self._path, Settings(anonymized_telemetry=False))
        except Exception:
            # Chroma would hand its half-started system to the next client of this folder.
            SharedSystemClient.clear_system_cache()
            raise
        try:
            yield client
        finally:
            client.close()  # type: ignore[attr-defined]
