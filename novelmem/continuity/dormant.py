"""Notes on threads that the story has left open for a long time."""

from collections.abc import Iterator

from novelmem.continuity.scope import Scope
from novelmem.continuity.slips import Slip, Spot
from novelmem.language.phrases import phrase
from novelmem.stores.threads import DORMANT_AFTER, strands
from novelmem.text import bare, clip

_CONFIDENCE = {"model": 0.6, "local": 0.3}


def dormant_threads(scope: Scope) -> Iterator[Slip]:
    view = scope.view
    for strand in strands(view):
        planted, last = (
            Spot(row.origin, row.start, row.end) for row, _ in (strand.steps[0], strand.steps[-1])
        )
        if strand.is_open and (age := int(view.age(last.origin))) >= DORMANT_AFTER:
            message = phrase(view.language, "dormant thread", title=clip(strand.title, 80), chapters=age)
            yield Slip("thread", (bare(strand.title),), message, last, (planted,), _CONFIDENCE[strand.reader])
