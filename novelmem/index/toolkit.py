"""What building entries needs: the settings, the tagger, and vectors that are computed only once."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property

import sqlalchemy as sa

from novelmem.embedding.embedder import Embedder
from novelmem.index import database as db
from novelmem.language.interface import sentence_ends
from novelmem.reading.passages import make_units
from novelmem.reading.sentences import split_sentences
from novelmem.reading.tags import Tagger
from novelmem.settings import Settings
from novelmem.text import digest, one_line
from novelmem.vectors import Vectors, packed, unpacked

_BATCH = 512


class Toolkit:
    def __init__(self, settings: Settings, embedder: Embedder, database: db.Database) -> None:
        self.language, self.off = settings.language, settings.search.shaping
        self.ladders = {name: attribute.values for name, attribute in settings.attributes.items()}
        self._embedder, self._database = embedder, database
        self._vectors: dict[str, bytes] = {}
        self._ahead: dict[str, Future[None]] = {}

    @cached_property
    def tagger(self) -> Tagger:
        return Tagger(self.language, self._embedder.name, self._embedder.documents)

    def resume(self, connection: sa.Connection) -> None:
        """Takes over the vectors of an unfinished sync."""
        self._vectors.update((key, vector) for key, vector in connection.execute(sa.select(db.pending)))

    def reuse(self, connection: sa.Connection, origins: Collection[str]) -> None:
        """Takes over the vectors of origins that are about to be replaced."""
        self._vectors.update(own_vectors(connection, self._embedder.name, origins))

    @contextmanager
    def embedding_ahead(self, texts: Mapping[str, str]) -> Iterator[None]:
        """The embedder needs no interpreter, so it works through these chapters while others are being read."""
        if texts:
            self._embedder.prepare(sum(map(len, texts.values())))
        pool = ThreadPoolExecutor(2)  # one keeps the cores busy while the other saves
        try:
            self._ahead = {key: pool.submit(self._embed_units, text) for key, text in texts.items()}
            yield
        finally:
            pool.shutdown(cancel_futures=True)

    def _embed_units(self, text: str) -> None:
        units = make_units(text, split_sentences(text, sentence_ends(self.language)))
        self.vectors([text[unit.start : unit.end] for unit in units])

    def wait_for(self, key: str) -> None:
        if key in self._ahead:
            self._ahead.pop(key).result()

    def vectors(self, texts: Sequence[str]) -> Vectors:
        keys = [_key(self._embedder.name, text) for text in texts]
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


def own_vectors(
    connection: sa.Connection, embedder: str, origins: Collection[str]
) -> Iterator[tuple[str, bytes]]:
    """Those of the entries that were embedded as they stand, each by the key of its text."""
    c = db.entries.c
    own = (c.kind + "").in_(["unit", "research", "note", "promise"]) & db.among(c.origin, origins)
    for text, vector in connection.execute(sa.select(c.text, c.vector).where(own)):
        yield _key(embedder, text), vector


def _key(embedder: str, text: str) -> str:
    return digest(embedder, one_line(text))
