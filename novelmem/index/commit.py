"""Writes rebuilt origins into the index, within the caller's one transaction."""

from collections.abc import Collection, Mapping, Sequence
from itertools import count

import sqlalchemy as sa

from novelmem.index import database as db
from novelmem.index.entries import Built, Origin
from novelmem.index.terms import terms_of
from novelmem.vectors import packed


def remove_origins(connection: sa.Connection, keys: Collection[str]) -> None:
    rows = sa.select(db.entries.c.row).where(db.among(db.entries.c.origin, keys))
    connection.execute(sa.delete(db.terms).where(db.terms.c.rowid.in_(rows)))
    for table in (db.entries, db.mentions, db.texts, db.leaves, db.observed):
        connection.execute(sa.delete(table).where(db.among(table.c.origin, keys)))


def store_origins(
    connection: sa.Connection,
    origins: Sequence[Origin],
    built: Mapping[str, Built],
    problems: Mapping[str, str | None],
) -> None:
    connection.execute(sa.delete(db.origins))
    columns = [column.name for column in db.origins.c if column.name != "problem"]
    rows = [
        {name: getattr(origin, name) for name in columns} | {"problem": problems[origin.key]}
        for origin in origins
    ]
    db.upsert(connection, db.origins, rows)
    for origin in origins:
        if origin.key in built:
            _store(connection, origin, built[origin.key])


def _store(connection: sa.Connection, origin: Origin, built: Built) -> None:
    first = 1 + (connection.scalar(sa.select(sa.func.max(db.entries.c.row))) or 0)
    numbered = list(zip(count(first), built.entries, strict=False))
    rows = [
        {name: value for name, value in vars(entry).items() if name != "terms"}
        | {
            "row": row,
            "origin": origin.key,
            "searchable": entry.terms is not None,
            "vector": None if entry.vector is None else packed(entry.vector),
        }
        for row, entry in numbered
    ]
    db.upsert(connection, db.entries, rows)
    words = [
        {"rowid": row, "words": " ".join(terms_of(e.terms, common=True))} for row, e in numbered if e.terms
    ]
    if words:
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
