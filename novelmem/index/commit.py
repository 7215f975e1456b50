"""Writes rebuilt origins into the index, within the caller's one transaction."""

from collections.abc import Collection, Mapping, Sequence
from operator import attrgetter

import sqlalchemy as sa

from novelmem.index import database as db
from novelmem.index.entries import Built, Origin
from novelmem.index.generation import OriginRow
from novelmem.index.terms import terms_of
from novelmem.vectors import packed

_own_columns = attrgetter(*OriginRow._fields[:-2])


def remove_origins(connection: sa.Connection, keys: Collection[str]) -> None:
    rows = sa.select(db.entries.c.row).where(db.among(db.entries.c.origin, keys))
    connection.execute(sa.delete(db.terms).where(db.terms.c.rowid.in_(rows)))
    for table in (db.entries, db.mentions, db.texts, db.leaves, db.observed):
        connection.execute(sa.delete(table).where(db.among(table.c.origin, keys)))


def store_origins(
    connection: sa.Connection,
    stored: Mapping[str, OriginRow],
    origins: Sequence[Origin],
    built: Mapping[str, Built],
    generation: str,
) -> list[OriginRow]:
    rows = []
    for origin in origins:
        if new := built.get(origin.key):
            _store(connection, origin, new)
        made = (new.problem, generation) if new else (stored[origin.key].problem, stored[origin.key].built)
        rows.append(OriginRow._make((*_own_columns(origin), *made)))
    gone = stored.keys() - {origin.key for origin in origins}
    connection.execute(sa.delete(db.origins).where(db.among(db.origins.c.key, gone)))
    db.upsert(connection, db.origins, [row._asdict() for row in rows if row != stored.get(row.key)])
    return rows


def _store(connection: sa.Connection, origin: Origin, built: Built) -> None:
    first = 1 + (connection.scalar(sa.select(sa.func.max(db.entries.c.row))) or 0)
    numbered = list(enumerate(built.entries, first))
    terms = {row: terms_of(entry.terms, common=True) for row, entry in numbered if entry.terms is not None}
    rows = [
        {name: value for name, value in vars(entry).items() if name != "terms"}
        | {
            "row": row,
            "origin": origin.key,
            "length": len(terms[row]) if row in terms else None,
            "vector": None if entry.vector is None else packed(entry.vector),
        }
        for row, entry in numbered
    ]
    db.upsert(connection, db.entries, rows)
    if words := [{"rowid": row, "words": " ".join(own)} for row, own in terms.items()]:
        connection.execute(sa.insert(db.terms), words)
    mentions = [
        {
            "origin": origin.key,
            "name": name,
            "named": next((start for start, _, how in spans if how == "name"), None),
            "count": sum(how != "pronoun" for *_, how in spans),
            "spans": spans,
        }
        for name, spans in built.mentions.items()
    ]
    db.upsert(connection, db.mentions, mentions)
    db.upsert(connection, db.leaves, [{"origin": origin.key, "leaf": built.leaf}] if built.leaf else [])
    db.upsert(
        connection,
        db.texts,
        [{"origin": origin.key, "text": origin.text if built.text is None else built.text}],
    )
