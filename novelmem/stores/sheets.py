"""The story bible: the cast, a sheet for each of its members, and where each is mentioned."""

from collections import Counter

import sqlalchemy as sa

from novelmem.index import database as db
from novelmem.records import CastMember, Sheet, Source
from novelmem.stores.cast import Bearer
from novelmem.stores.procedural import voice_samples
from novelmem.stores.semantic import fact_of, intervals
from novelmem.stores.view import View

_COMPANIONS = 10
_SAMPLES = 3


def member_of(view: View, bearer: Bearer) -> CastMember:
    return CastMember(
        name=bearer.name,
        aliases=[name for name in bearer.names if name != bearer.name],
        kind=bearer.kind,
        mentions=bearer.mentions,
        source=view.sentence_at(bearer.first, bearer.offset),
    )


def sheet_of(view: View, bearer: Bearer) -> Sheet:
    own = [fact_of(view, each) for each in intervals(view) if bearer.name in (each.subject, each.value)]
    relations = [fact for fact in own if fact.attribute in ("kin", "bond")]
    casts = (view.cast.all_shown(scene.data["cast"]) for scene in view.entries("scene"))
    company = Counter(name for cast in casts if bearer.name in cast for name in cast if name != bearer.name)
    return Sheet(
        **dict(member_of(view, bearer)),
        facts=[fact for fact in own if fact.attribute not in ("kin", "bond", "holds")],
        relations=relations,
        belongings=[fact for fact in own if fact.attribute == "holds"],
        companions=dict(company.most_common(_COMPANIONS)),
        voice=[view.source(row) for row in voice_samples(view, bearer, _SAMPLES)],
    )


def mentions_of(view: View, bearer: Bearer, pronouns: bool) -> list[Source]:
    """Each sentence that names them, in reading order."""
    rows = view.snapshot.connection.execute(
        sa.select(db.mentions).where(db.among(db.mentions.c.name, bearer.names))
    )
    places = sorted(
        (view.origins[row.origin].first, row.origin, start)
        for row in rows
        if row.origin in view.origins
        for start, _, how in row.spans
        if pronouns or how != "pronoun"
    )
    return list(dict.fromkeys(view.sentence_at(origin, start) for _, origin, start in places))
