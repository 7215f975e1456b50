"""What the author's rulings take out of the memory. The manuscript itself stays as it is."""

from collections.abc import Iterator

import sqlalchemy as sa

from novelmem.index import database as db
from novelmem.index.overruled import Struck
from novelmem.index.snapshot import Snapshot
from novelmem.stores.cast import Cast


def struck_in(snapshot: Snapshot) -> list[Struck]:
    return [Struck(*row) for row in snapshot.meta("overruled", [])]


def overruled_facts(snapshot: Snapshot) -> frozenset[int]:
    """Their rows."""
    return snapshot.kept("overruled facts", lambda: frozenset(_facts(snapshot)))


def _facts(snapshot: Snapshot) -> Iterator[int]:
    if not (struck := struck_in(snapshot)):
        return
    c, origins = db.entries.c, snapshot.generation.origins
    wanted = sa.select(c.row, c.origin, c.start, c.end, c.subject, c.data).where(c.kind == "fact")
    facts = snapshot.connection.execute(wanted).all()
    cast = Cast(snapshot, len(snapshot.contents.chapters))
    deaths = [fact for fact in facts if (fact.data["attribute"], fact.data["value"]) == ("life", "dead")]
    for each in struck:
        told = [f for f in facts if f.origin == each.origin and f.start < each.end and each.start < f.end]
        yield from (fact.row for fact in told)
        # A death is told many times over, and none of those tellings holds.
        spared = (
            {cast.shown(fact.subject) for fact in told if fact in deaths} if each.alive_in in origins else ()
        )
        for fact in (fact for fact in deaths if cast.shown(fact.subject) in spared):
            if (
                origins[fact.origin].kind == "chapter"
                and origins[fact.origin].first <= origins[each.alive_in].first
            ):
                yield fact.row
