"""The chapters that a model has judged in full, with nothing changed in them or before them since.

It is kept in the index, and saves only time: their lines needn't be ranked again to see that none is due.
"""

from collections.abc import Iterable

import sqlalchemy as sa

from novelmem.continuity.shelf import save_observed
from novelmem.continuity.transcript import Transcript
from novelmem.index import database as db
from novelmem.stores.view import View
from novelmem.text import digest

_NAME = "settled"


class Settled:
    def __init__(self, view: View, transcript: Transcript, model: str) -> None:
        self._snapshot, self._states, so_far = view.snapshot, dict[str, str](), model
        for key, places in transcript.range.items():
            part = transcript.story.part[key]
            terms = (part.first, part.last, part.reveal) if part.canon else ()
            self._states[key] = so_far = digest(so_far, *terms, *(transcript.lines[at].mark for at in places))
        c = db.observed.c
        rows = view.snapshot.connection.execute(sa.select(c.origin, c.version).where(c.observer == _NAME))
        self.keys = {key for key, state in rows if self._states.get(key) == state}

    def keep(self, keys: Iterable[str]) -> None:
        generation = self._snapshot.generation
        rows = [
            {"origin": key, "observer": _NAME, "version": self._states[key], "seen": b""}
            for key in keys
            if key in generation.origins and key not in self.keys
        ]
        save_observed(self._snapshot, rows)
