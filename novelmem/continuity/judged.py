"""What a model last said of each chapter, kept in the index so that findings can be listed with no call.

It lapses when the chapter or the evidence changes. The verdicts that were paid for are in records/.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import sqlalchemy as sa
from pydantic import TypeAdapter

from novelmem.continuity.scope import Scope
from novelmem.continuity.slips import Slip
from novelmem.index import database as db

_NAME = "judged"


@dataclass
class Opinion:
    slips: list[Slip] = field(default_factory=list)  # the model's own
    cleared: list[Slip] = field(default_factory=list)  # the rules' slips that it explained away
    upheld: list[Slip] = field(default_factory=list)


_KEPT = TypeAdapter(tuple[Opinion, dict[str, str]])


def keep_opinion(scope: Scope, opinion: Opinion) -> None:
    versions, snapshot, rows = _versions(scope), scope.view.snapshot, []
    for key in scope.story.checked:
        own = Opinion(
            *([slip for slip in slips if slip.at.origin == key] for slips in vars(opinion).values())
        )
        cited = {spot.origin: versions[spot.origin] for slip in own.slips for spot in slip.evidence}
        rows.append(
            {
                "origin": key,
                "observer": _NAME,
                "version": versions[key],
                "seen": _KEPT.dump_json((own, cited)),
            }
        )
    with snapshot.database.writing() as connection:
        if db.get_meta(connection, "generation") == snapshot.generation.name:
            db.upsert(connection, db.observed, rows)


def kept_opinion(scope: Scope) -> Opinion:
    versions, opinion, c = _versions(scope), Opinion(), db.observed.c
    wanted = sa.select(c.origin, c.version, c.seen).where(
        c.observer == _NAME, db.among(c.origin, scope.story.checked)
    )
    for key, version, packed in scope.view.snapshot.connection.execute(wanted):
        if version == versions[key]:
            own, cited = _KEPT.validate_json(packed)
            same = {origin for origin, was in cited.items() if versions.get(origin) == was}
            opinion.slips += [
                slip for slip in own.slips if all(spot.origin in same for spot in slip.evidence)
            ]
            opinion.cleared += own.cleared
            opinion.upheld += own.upheld
    return opinion


def _versions(scope: Scope) -> dict[str, str]:
    origins = scope.view.snapshot.generation.origins
    stored = {part.key: origins[part.key].version for part in scope.story.parts if part.key in origins}
    return stored | {each.key: each.file.body_digest for each in scope.loose}


def standing(ruled: Sequence[Slip], opinion: Opinion) -> list[Slip]:
    cleared = {(slip.category, slip.topic, slip.at) for slip in opinion.cleared}
    return [slip for slip in ruled if (slip.category, slip.topic, slip.at) not in cleared]
