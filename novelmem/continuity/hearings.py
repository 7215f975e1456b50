"""A second look at one suspected conflict: both sides in their surroundings, and what lies between."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from novelmem.continuity.evidence import Evidence
from novelmem.continuity.excerpts import gloss, heading, listed, running
from novelmem.text import estimate_tokens

_ROOM = 1100  # tokens
_BETWEEN, _ELSEWHERE, _WIDE = 10, 4, 40
_NEEDED = 2


@dataclass(frozen=True)
class Hearing:
    earlier: str
    related: str
    later: str
    shown: list[str]  # marks
    needed: list[str]  # a verdict that knew nothing of one of these is out of date
    wide: list[str]


def hearing(evidence: Evidence, at: Sequence[int], against: Sequence[int], room: int) -> Hearing:
    transcript, part, room = evidence.transcript, evidence.part, min(room, _ROOM)
    chances = evidence.chances(at[:1])[0][0]
    order = [int(n) for n in np.argsort(-chances, kind="stable")[: 5 * _WIDE] if chances[n] > 0]
    order = [n for n in order if n not in against]
    between = [n for n in order if n > min(against)]
    near = [n for n in (*transcript.around(at[0], 1, 0), *transcript.around(at[-1], 0, 1)) if n not in at]
    wanted = [
        *(at[0], against[0], *at, *against, *near),
        *(n for place in against for n in transcript.around(place, 1, 1)),
        *between[:_NEEDED],
        *reversed(transcript.around(at[0], 4, 2)),
        *reversed(transcript.around(against[0], 3, 2)),
        *between[:_BETWEEN],
        *order[:_ELSEWHERE],
        *reversed(transcript.around(at[0], 9, 3)),
    ]
    shown: list[int] = []
    for n in dict.fromkeys(wanted):
        framing = estimate_tokens(gloss(transcript, n) + heading(transcript.parts[n], part)) + 4
        if (cost := transcript.lines[n].tokens + framing) <= room or len(shown) < 2:
            shown.append(n)
            room -= cost
    labels = dict.fromkeys(against, "[A] ") | dict.fromkeys(at, "[B] ")
    later = set(shown).intersection(transcript.around(at[0], 9, 3 + len(at)))
    earlier = {n for place in against for n in transcript.around(place, 3, 2) if n in shown} - later

    def marks(places: Sequence[int]) -> list[str]:
        return sorted({transcript.lines[n].mark for n in places})

    return Hearing(
        listed(transcript, earlier, part, labels),
        listed(transcript, set(shown) - earlier - later, part, labels),
        f"{heading(part, part)}\n{running(transcript, later, labels)}",
        marks(shown),
        marks([*near, *between[:_NEEDED]]),
        marks([*wanted, *between[:_WIDE]]),
    )
