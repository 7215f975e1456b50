"""Packs the lines to judge, in their running text, with the evidence that serves them best."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from novelmem.continuity.evidence import Ranked
from novelmem.continuity.excerpts import gloss, heading, listed, running
from novelmem.continuity.transcript import Transcript
from novelmem.text import estimate_tokens

_LEAST = 600  # tokens of evidence, however little is judged
_LEAD_IN = 3  # lines, so that the model can tell who is meant
_POINTERS = 2
_NUMBER = 4  # tokens
_FILL = 0.97  # of a prompt, on average


@dataclass(frozen=True)
class Docket:
    """Numbers run from 1, through the evidence and on through the text."""

    evidence: str
    text: str
    numbered: list[int]  # the place of each number
    judged: Sequence[Ranked]

    def pair(self, one: int, other: int) -> tuple[int, int] | None:
        """The judged line and the earlier one that two numbers stand for, if they do."""
        if one == other or not (0 < one <= len(self.numbered) and 0 < other <= len(self.numbered)):
            return None
        earlier, later = sorted((self.numbered[one - 1], self.numbered[other - 1]))
        return (later, earlier) if any(each.place == later for each in self.judged) else None


def dockets(
    transcript: Transcript, due: Sequence[Ranked], budget: float, room: int, overhead: int
) -> Iterator[Docket]:
    """For lines of one part. `budget` is for all their prompts and `room` for one, instructions included.

    The instructions take `overhead`. Where more is at stake, a prompt has fewer lines and more evidence for each.
    """
    sizes = transcript.tokens[[each.place for each in due]]
    stakes = np.array([each.stake for each in due])
    shares = (sizes / sizes.sum() + stakes / stakes.sum()) / 2
    count = max(1, math.ceil(budget / (_FILL * room)))
    turns = ((np.cumsum(shares) - shares / 2) * count).astype(int)
    for turn in np.unique(turns):
        batch = [due[at] for at in np.flatnonzero(turns == turn).tolist()]
        yield from _fitted(transcript, batch, int(budget / count) - overhead, room - overhead)


def _fitted(transcript: Transcript, judged: Sequence[Ranked], allowed: int, room: int) -> Iterator[Docket]:
    """One docket, or more if the text would crowd out its evidence."""
    asked = [each.place for each in judged]
    shown = sorted({at for place in asked for at in transcript.around(place, _LEAD_IN, 0)})
    if transcript.tokens[shown].sum() + 3 * _NUMBER * len(asked) > 0.6 * room:
        if half := len(judged) // 2:
            yield from _fitted(transcript, judged[:half], allowed // 2, room)
            yield from _fitted(transcript, judged[half:], allowed // 2, room)
            return
        shown = asked
    text = int(transcript.tokens[shown].sum()) + 2 * _NUMBER * len(asked)
    allowed = min(room, max(allowed, text + _LEAST))
    chosen = _chosen(transcript, judged, set(shown), allowed - text)
    while True:
        docket = _laid_out(transcript, judged, shown, chosen)
        excess = estimate_tokens(docket.evidence) + estimate_tokens(docket.text) - allowed
        if excess <= 0 or not chosen:
            yield docket
            return
        while excess > 0 and chosen:
            excess -= transcript.lines[chosen.pop()].tokens + 2 * _NUMBER


def _chosen(transcript: Transcript, judged: Sequence[Ranked], shown: set[int], tokens: int) -> list[int]:
    """The lines likeliest to show up a slip for what they cost. One that serves several is paid for once."""
    worth: dict[int, float] = defaultdict(float)
    for each in judged:
        for at, chance in zip(each.places.tolist(), each.chances.tolist(), strict=True):
            worth[at] += each.stake * chance
    chosen, marks = [], set()
    for at in sorted(
        worth.keys() - shown, key=lambda at: (-worth[at] / (transcript.lines[at].tokens + 8), at)
    ):
        line = transcript.lines[at]
        if tokens > 0 and line.mark not in marks:
            tokens -= line.tokens + _NUMBER + estimate_tokens(gloss(transcript, at))
            chosen.append(at)
            marks.add(line.mark)
    return chosen


def _laid_out(
    transcript: Transcript, judged: Sequence[Ranked], shown: list[int], chosen: list[int]
) -> Docket:
    part, asked = transcript.parts[judged[0].place], {each.place for each in judged}
    apart = set(chosen)  # what is in the text itself needs no pointer
    cited = {at for each in judged for at in each.best}
    numbered = [*sorted(chosen), *(at for at in shown if at in asked or at in cited)]
    number = {place: n for n, place in enumerate(numbered, 1)}
    labels = {place: f"{n}) " for place, n in number.items()}
    for each in judged:
        pointers = ",".join([str(number[at]) for at in each.best if at in apart][:_POINTERS])
        labels[each.place] = f"[{number[each.place]}{'→' if pointers else ''}{pointers}] "
    text = f"{heading(part, part)}\n{running(transcript, shown, labels)}"
    return Docket(listed(transcript, chosen, part, labels), text, numbered, judged)
