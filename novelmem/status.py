"""A book at a glance."""

from collections import Counter

import sqlalchemy as sa

from novelmem.folder.drafts import list_drafts
from novelmem.folder.files import visible_files
from novelmem.folder.layout import Folder
from novelmem.folder.outline import read_outline
from novelmem.index import database as db
from novelmem.records import STORES, Status
from novelmem.stores.view import View

# What a store counts. The rest are finer or derived views of these.
_COUNTED = ("passage", "fact", "episode", "speech", "note", "premise", "themes", "recipe", "own voice")


def status_of(folder: Folder, view: View) -> Status:
    snapshot = view.snapshot
    settings, contents, read = snapshot.settings, snapshot.contents, snapshot.meta("read", {})
    counted = sa.select(db.entries.c.store, sa.func.count()).where(db.entries.c.kind.in_(_COUNTED))
    stores = Counter[str](dict(snapshot.connection.execute(counted.group_by(db.entries.c.store)).all()))
    stores["core"] += bool(contents.chapters) and not view.entries("own voice")
    conflicts = [
        f"{folder.relative(path)} is one side of a text that was changed in two places. Merge it, then delete it."
        for path in visible_files(folder.conflicts)
    ]
    return Status(
        title=settings.title,
        language=settings.language,
        format=settings.format,
        chapters=len(contents.chapters),
        words=sum(chapter.words for chapter in contents.chapters),
        next_chapter=contents.next_number,
        next_brief=read_outline(folder).brief(contents.next_number, contents),
        stores={store: stores[store] for store in STORES},
        drafts=list_drafts(folder),
        model=settings.model.of("write").name,
        embedder=settings.embedder,
        read=sum(read.values()),
        due_for_read=[chapter.address for chapter in contents.chapters if read.get(chapter.id) is False],
        doubts=[*contents.doubts(), *snapshot.meta("doubts", []), *conflicts],
    )
