"""The SQLite index."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import insert

_schema = sa.MetaData()
meta = sa.Table(
    "meta", _schema, sa.Column("key", sa.Text, primary_key=True), sa.Column("value", sa.JSON, nullable=False)
)
# The digest of each file as of its size and times, so that an unchanged book needn't be read.
stamps = sa.Table(
    "stamps",
    _schema,
    sa.Column("path", sa.Text, primary_key=True),
    sa.Column("stamp", sa.Text),
    sa.Column("digest", sa.Text),
)
# Stage one of reading, by the digest of a chapter's text.
scans = sa.Table(
    "scans",
    _schema,
    sa.Column("body", sa.Text, primary_key=True),
    sa.Column("words", sa.Integer),
    sa.Column("spelt", sa.JSON),
    sa.Column("names", sa.JSON),
    sa.Column("narrator", sa.JSON),
)
# Vectors made by a sync that hasn't committed, so that a killed import resumes.
pending = sa.Table(
    "pending", _schema, sa.Column("key", sa.Text, primary_key=True), sa.Column("vector", sa.LargeBinary)
)
origins = sa.Table(
    "origins",
    _schema,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("kind", sa.Text),
    sa.Column("path", sa.Text),
    sa.Column("line", sa.Integer),
    sa.Column("first", sa.Float),
    sa.Column("last", sa.Float),
    sa.Column("reveal", sa.Float),
    sa.Column("version", sa.Text),
    sa.Column("problem", sa.Text),
    sa.Column("built", sa.Text),  # the generation that wrote its entries
)
texts = sa.Table("texts", _schema, sa.Column("origin", sa.Text, primary_key=True), sa.Column("text", sa.Text))
leaves = sa.Table(
    "leaves", _schema, sa.Column("origin", sa.Text, primary_key=True), sa.Column("leaf", sa.Text)
)
# What the continuity rules saw in each leaf. The first check fills it, so that an import doesn't wait for it.
observed = sa.Table(
    "observed",
    _schema,
    sa.Column("origin", sa.Text, primary_key=True),
    sa.Column("observer", sa.Text, primary_key=True),
    sa.Column("version", sa.Text),
    sa.Column("seen", sa.LargeBinary),
)
entries = sa.Table(
    "entries",
    _schema,
    sa.Column("row", sa.Integer, primary_key=True),
    sa.Column("id", sa.Text, index=True),
    sa.Column("origin", sa.Text, index=True),
    sa.Column("store", sa.Text),
    sa.Column("kind", sa.Text, index=True),
    sa.Column("start", sa.Integer),
    sa.Column("end", sa.Integer),
    sa.Column("length", sa.Integer),  # in terms; null keeps it out of search
    sa.Column("subject", sa.Text, index=True),
    sa.Column("object", sa.Text),
    sa.Column("importance", sa.Float),
    sa.Column("text", sa.Text),
    sa.Column("data", sa.JSON),
    sa.Column("passage", sa.Text),
    sa.Column("traits", sa.LargeBinary),
    sa.Column("vector", sa.LargeBinary),
)
mentions = sa.Table(
    "mentions",
    _schema,
    sa.Column("origin", sa.Text, index=True),
    sa.Column("name", sa.Text, index=True),
    sa.Column("named", sa.Integer),  # where the name is first spelt out, if it is
    sa.Column("count", sa.Integer),
    sa.Column("spans", sa.JSON),
)
terms = sa.table("terms", sa.column("rowid"), sa.column("words"))
TERMS_SCHEMA = (
    "CREATE VIRTUAL TABLE terms USING fts5(words, tokenize='porter unicode61')",
    "CREATE VIRTUAL TABLE instances USING fts5vocab(terms, instance)",
)


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._engine = sa.create_engine(
            "sqlite://",
            creator=self._connect,
            poolclass=sa.NullPool,
            json_serializer=partial(json.dumps, ensure_ascii=False, separators=(",", ":")),
        )

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, timeout=600, isolation_level=None, check_same_thread=False)
        connection.execute("PRAGMA synchronous=NORMAL")
        # Text that was cut or made private leaves no trace in free pages.
        connection.execute("PRAGMA secure_delete=ON")
        return connection

    def create(self) -> None:
        """Needs the book's lock. The file appears whole, so that nobody finds half a schema."""
        fresh = Database(self.path.with_suffix(".new"))
        fresh.delete()
        self.delete()
        with fresh.writing() as connection:
            _schema.create_all(connection)
            for statement in TERMS_SCHEMA:
                connection.exec_driver_sql(statement)
        with fresh._engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        fresh.path.rename(self.path)

    def delete(self) -> None:
        for suffix in ("", "-wal", "-shm", "-journal"):
            Path(f"{self.path}{suffix}").unlink(missing_ok=True)

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """One snapshot, whatever is committed meanwhile."""
        with self._engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        with self._engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection


def get_meta(connection: sa.Connection, key: str, default: Any = None) -> Any:
    value = connection.scalar(sa.select(meta.c.value).where(meta.c.key == key))
    return default if value is None else value


def set_meta(connection: sa.Connection, **values: Any) -> None:
    upsert(connection, meta, [{"key": key, "value": value} for key, value in values.items()])


def upsert(connection: sa.Connection, table: sa.Table, rows: list[dict[str, Any]]) -> None:
    if rows:
        connection.execute(insert(table).prefix_with("OR REPLACE"), rows)


def among(column: sa.ColumnElement[Any], values: Any) -> sa.ColumnElement[bool]:
    """`IN`, for more values than SQLite takes as parameters."""
    each = sa.func.json_each(json.dumps(list(values))).table_valued("value")
    return column.in_(sa.select(each.c.value))


def is_damage(error: sa.exc.DBAPIError) -> bool:
    """Whether the index itself is at fault, rather than the disk that it is on."""
    code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF
    missing = code == sqlite3.SQLITE_ERROR and any(
        sign in str(error.orig) for sign in ("no such", "fts5", "format")
    )
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or missing or "decode" in str(error.orig)
