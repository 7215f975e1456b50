"""Packs the lines to judge, in their running text, with the evidence that serves them best."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from novelmem.continuity.evidence import Evidence
from novelmem.continuity.excerpts import gloss, heading, listed, running
from novelmem.continuity.suspects import stake
from novelmem.continuity.transcript import Transcript
from novelmem.text import estimate_tokens

SPEND = 7.8  # tokens of prompt for each token of the text that is judged
_LEAST = 500  # tokens of evidence, however little is judged
_BEST, _WIDE = 4, 24
_KEPT = 96  # candidates for each line
_LIKELY = 0.03  # a chance below this is no reason to point at a line, or to judge again
_POINTERS = 2
_NUMBER = 5  # tokens
_BLOCK = 128


@dataclass(frozen=True)
class Ranked:
    """The best evidence for one line, the likeliest first."""

    place: int
    places: list[int]
    chances: list[float]

    @property
    def best(self) -> list[int]:
        return [
            at for at, chance in zip(self.places[:_BEST], self.chances, strict=False) if chance >= _LIKELY
        ]

    @property
    def wide(self) -> list[int]:
        return self.places[:_WIDE]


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


def ranked(evidence: Evidence, places: Sequence[int]) -> Iterator[Ranked]:
    for start in range(0, len(places), _BLOCK):
        block = places[start : start + _BLOCK]
        for place, row in zip(block, evidence.chances(block), strict=True):
            kept = np.sort(np.argpartition(-row, min(_KEPT, len(row) - 1))[:_KEPT])
            kept = kept[np.argsort(-row[kept], kind="stable")]
            kept = kept[row[kept] > 0]
            yield Ranked(place, kept.tolist(), row[kept].tolist())


def dockets(transcript: Transcript, due: Sequence[Ranked], room: int, overhead: int) -> Iterator[Docket]:
    """For lines of one part. `room` is for a whole prompt, of which the instructions take `overhead`."""
    sizes, last = [], -1
    for each in due:
        fresh = [at for at in transcript.around(each.place, 2, 0) if at > last]
        sizes.append(sum(transcript.lines[at].tokens for at in fresh))
        last = each.place
    count = int(np.ceil(sum(sizes) * SPEND / room))
    shares = ((np.cumsum(sizes) - np.array(sizes) / 2) * count // max(1, sum(sizes))).tolist()
    for share in dict.fromkeys(shares):
        batch = [at for at, each in enumerate(shares) if each == share]
        allowed = max(_LEAST, SPEND * sum(sizes[at] for at in batch) - overhead)
        yield _docket(
            transcript, [due[at] for at in batch], int(min(room - overhead, allowed)), room - overhead
        )


def _docket(transcript: Transcript, judged: Sequence[Ranked], allowed: int, room: int) -> Docket:
    asked = [each.place for each in judged]
    shown = sorted({at for place in asked for at in transcript.around(place, 2, 0)})
    if transcript.tokens[shown].sum() > room / 2:
        shown = asked
    text = int(transcript.tokens[shown].sum()) + 2 * _NUMBER * len(asked)
    allowed = min(room, max(allowed, text + _LEAST))
    chosen = _chosen(transcript, judged, set(shown), allowed - text)
    while True:
        docket = _laid_out(transcript, judged, shown, chosen)
        excess = estimate_tokens(docket.evidence) + estimate_tokens(docket.text) - allowed
        if excess <= 0 or not chosen:
            return docket
        while excess > 0 and chosen:
            excess -= transcript.lines[chosen.pop()].tokens + _NUMBER


def _chosen(transcript: Transcript, judged: Sequence[Ranked], shown: set[int], tokens: int) -> list[int]:
    """The lines likeliest to show up a slip for what they cost. One that serves several is paid for once."""
    worth: dict[int, float] = {}
    for each in judged:
        weight = stake(transcript.lines[each.place])
        for at, chance in zip(each.places, each.chances, strict=True):
            worth[at] = worth.get(at, 0) + weight * chance
    chosen, marks = [], set()
    for at in sorted(
        worth.keys() - shown, key=lambda at: (-worth[at] / (transcript.lines[at].tokens + 8), at)
    ):
        line = transcript.lines[at]
        if tokens > 0 and line.mark not in marks:
            tokens -= line.tokens + 2 + estimate_tokens(gloss(transcript, at))
            chosen.append(at)
            marks.add(line.mark)
    return chosen


def _laid_out(
    transcript: Transcript, judged: Sequence[Ranked], shown: list[int], chosen: list[int]
) -> Docket:
    part, asked = transcript.parts[judged[0].place], {each.place for each in judged}
    cited = {at for each in judged for at in each.best}
    numbered = [*sorted(chosen), *(at for at in shown if at in asked or at in cited)]
    number = {place: n for n, place in enumerate(numbered, 1)}
    labels = {place: f"{n}) " for place, n in number.items()}
    for each in judged:
        pointers = ",".join([str(number[at]) for at in each.best if at in number][:_POINTERS])
        labels[each.place] = f"[{number[each.place]}{'→' if pointers else ''}{pointers}] "
    text = f"{heading(part, part)}\n{running(transcript, shown, labels)}"
    return Docket(listed(transcript, chosen, part, labels), text, numbered, judged)
