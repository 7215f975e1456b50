"""Notes on threads that the story has left open for a long time."""

from collections.abc import Iterator

from novelmem.continuity.scope import Scope
from novelmem.continuity.slips import Slip, Spot
from novelmem.language.phrases import phrase
from novelmem.stores.threads import DORMANT_AFTER, strands
from novelmem.text import bare, clip

_CONFIDENCE = {"model": 0.6, "local": 0.3}
_MOST_GUESSED = 3  # the local reader takes many a passing promise for a thread


def dormant_threads(scope: Scope) -> Iterator[Slip]:
    view = scope.view
    dormant = [s for s in strands(view) if s.is_open and view.age(s.steps[-1][0].origin) >= DORMANT_AFTER]
    guessed = sorted((s for s in dormant if s.reader == "local"), key=lambda s: -s.steps[0][0].importance)
    for strand in [*(s for s in dormant if s.reader == "model"), *guessed[:_MOST_GUESSED]]:
        planted, last = (
            Spot(row.origin, row.start, row.end) for row, _ in (strand.steps[0], strand.steps[-1])
        )
        age, title = int(view.age(last.origin)), clip(strand.title, 80)
        message = phrase(view.language, "dormant thread", title=title, chapters=age)
        yield Slip("thread", (bare(strand.title),), message, last, (planted,), _CONFIDENCE[strand.reader])
