"""What building entries needs: the settings, the tagger, and vectors that are computed only once."""

from collections.abc import Collection, Sequence
from functools import cached_property

import sqlalchemy as sa

from novelmem.embedding.embedder import Embedder
from novelmem.index import database as db
from novelmem.reading.tags import Tagger
from novelmem.settings import Settings
from novelmem.text import digest, one_line
from novelmem.vectors import Vectors, packed, unpacked

_BATCH = 512


class Toolkit:
    def __init__(self, settings: Settings, embedder: Embedder, database: db.Database) -> None:
        self.language = settings.language
        self.ladders = {name: attribute.values for name, attribute in settings.attributes.items()}
        self._embedder, self._database = embedder, database
        self._vectors: dict[str, bytes] = {}

    @cached_property
    def tagger(self) -> Tagger:
        return Tagger(self.language, self._embedder.name, self._embedder.documents)

    def reuse(self, connection: sa.Connection, origins: Collection[str]) -> None:
        """Takes over the vectors of origins that are about to be replaced, and of an unfinished sync."""
        own = db.entries.c.kind.in_(["unit", "research", "note"]) & db.among(db.entries.c.origin, origins)
        for text, vector in connection.execute(sa.select(db.entries.c.text, db.entries.c.vector).where(own)):
            self._vectors[self._key(text)] = vector
        self._vectors.update((key, vector) for key, vector in connection.execute(sa.select(db.pending)))

    def vectors(self, texts: Sequence[str]) -> Vectors:
        keys = [self._key(text) for text in texts]
        missing = list(
            {key: text for key, text in zip(keys, texts, strict=True) if key not in self._vectors}.items()
        )
        for start in range(0, len(missing), _BATCH):
            batch = dict(missing[start : start + _BATCH])
            vectors = self._embedder.documents([one_line(text) for text in batch.values()])
            made = dict(zip(batch, map(packed, vectors), strict=True))
            self._vectors |= made
            with self._database.writing() as connection:
                db.upsert(
                    connection, db.pending, [{"key": key, "vector": blob} for key, blob in made.items()]
                )
        return unpacked(self._vectors[key] for key in keys)

    def _key(self, text: str) -> str:
        return digest(self._embedder.name, one_line(text))
