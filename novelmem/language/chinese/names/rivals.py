"""Settles which of two overlapping strings is the name."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from novelmem.language.chinese.names import context
from novelmem.language.chinese.names.dictionary import frequency
from novelmem.language.chinese.names.script import is_han
from novelmem.language.chinese.names.sightings import ACCEPTED, score
from novelmem.language.chinese.names.spelling import NOT_PEOPLE, Guess, surname_of
from novelmem.language.chinese.names.vocabulary import CUES, WIVES

LIKELY = 4.0
_WORTH_KEEPING = 0.0  # other chapters may yet make a name of it
_RECURS = 1.0


@dataclass(slots=True)
class Candidate:
    name: str
    guess: Guess
    places: dict[int, float]  # start -> the evidence there
    rank: float = 0

    @property
    def odds(self) -> float:
        """A chance string seldom comes twice."""
        unlikely = not self.guess.wordlike or (self.guess.odds >= 2 and not frequency(self.name))
        return self.guess.odds + _RECURS * (len(self.places) > 1 and unlikely)

    @property
    def evidence(self) -> float:
        return sum(self.places.values())

    @property
    def doubtful(self) -> bool:
        """Whether it is a person only if it acts as one."""
        shape, odds, wordlike = self.guess
        return shape not in NOT_PEOPLE and (shape == "bare" or odds < 0 or (wordlike and odds < 4))

    @property
    def telling(self) -> int:
        """How many of its uses show a person. Where the spelling is no help, only speaking does."""
        least = (
            context.DOER
            if self.guess.odds >= (0.5 if self.guess.shape == "bare" else -3)
            else context.SPEAKER
        )
        return sum(evidence >= least for evidence in self.places.values())

    @property
    def score(self) -> float:
        return score(self.odds, self.evidence)


def settle(text: str, weighed: Sequence[Candidate]) -> list[Candidate]:
    """The better name takes the characters, and the other is weighed again on the places left to it."""
    readings: dict[str, list[Candidate]] = defaultdict(list)
    for one in weighed:
        one.rank = one.score
        if one.rank >= _WORTH_KEEPING:
            readings[one.name].append(one)
    best = {name: max(rivals, key=lambda one: one.rank) for name, rivals in readings.items()}
    for one in sorted(best.values(), key=lambda one: len(one.name)):
        _rank_against_parts(text, one, best)
    taken, kept = bytearray(len(text)), []
    for leader in sorted(best.values(), key=lambda one: (-one.rank, -len(one.name), one.name)):
        size = len(leader.name)
        free = [at for at in leader.places if not any(taken[at : at + size])]
        for one in readings[leader.name]:
            one.places = {at: one.places[at] for at in free}
        if free and leader.score >= _WORTH_KEEPING:
            kept += readings[leader.name]
            for at in free:
                taken[at : at + size] = b"\1" * size
    # The book must also hear of the chapters in which a string is plainly a word.
    for one in weighed:
        if one.name not in readings and one.guess.wordlike and len(one.places) > 1:
            one.places = {
                at: found for at, found in one.places.items() if not any(taken[at : at + len(one.name)])
            }
            kept += [one] * (len(one.places) > 1)
    _discount_predicates(text, kept)
    return kept


def _discount_predicates(text: str, kept: Sequence[Candidate]) -> None:
    """What stands between a name and its verb is a gesture, as in 林远拱手道."""
    people = [one for one in kept if one.guess.shape not in NOT_PEOPLE]
    ends = {
        at + len(one.name)
        for one in people
        if one.score >= ACCEPTED and one.guess.shape not in ("titled", "styled")
        for at in one.places
    }
    for one in people:
        for at in ends.intersection(one.places) if one.doubtful else ():
            if context.deed_follows(text, at + len(one.name)):
                one.places[at] = -context.DOER


def _rank_against_parts(text: str, whole: Candidate, best: Mapping[str, Candidate]) -> None:
    """A sound name outranks a part of itself, however much more often the part is used."""
    for size in range(2, len(whole.name)):
        head, tail = best.get(whole.name[:size]), best.get(whole.name[-size:])
        if head and size == len(whole.name) - 1 and _runs_on(text, whole):
            whole.rank = min(whole.rank, head.rank - 0.01)
        elif head and _extends(text, whole, head):
            whole.rank = max(whole.rank, head.rank + 0.01)
        if tail and _completes(whole, tail):
            whole.rank = max(whole.rank, tail.rank + 0.01)


def _runs_on(text: str, whole: Candidate) -> bool:
    """Whether a name that comes just once ends in a word that often follows names."""
    if whole.guess.shape != "full" or len(whole.places) > 1:
        return False
    end = min(whole.places) + len(whole.name)
    return is_han(text[end : end + 1]) and whole.name[-1] in CUES["runs on"]


def _completes(whole: Candidate, tail: Candidate) -> bool:
    if whole.score < (ACCEPTED if whole.guess.wordlike else LIKELY):
        return False
    if whole.guess.shape == "full":
        # 司马 and 司徒 are offices too, which stand before a full name.
        surname = surname_of(whole.name)
        office = surname[0] == "司" and tail.guess.shape == "full" and tail.name[0] != surname[-1]
        return surname + tail.name == whole.name and not (office and tail.guess.odds > 3)
    always_so = len(tail.places) == len(whole.places) and whole.guess.odds >= min(4, tail.guess.odds - 1)
    return "·" in whole.name or always_so


def _extends(text: str, whole: Candidate, head: Candidate) -> bool:
    if whole.score < LIKELY:
        return False
    shape, usual = whole.guess.shape, 2 * len(whole.places) >= len(head.places)
    if shape == "titled" or "·" in whole.name or whole.name.endswith(WIVES):
        return True
    if shape == "styled" or shape in NOT_PEOPLE:
        return usual or head.score < ACCEPTED or (head.guess.shape in NOT_PEOPLE and whole.guess.odds > 4)
    if len(whole.places) == len(head.places) >= 3 and whole.score >= ACCEPTED:
        return True
    # 林凡 and 林凡雪 can be two people, but not 林凡 and 林凡心: the longer must end where a name would.
    size, last = len(whole.name), whole.name[-1]
    if last in CUES["manner"] or (last == "之" and not usual):
        return False
    ends = [at + size for at in whole.places if not context.deed_follows(text, at + len(head.name))]
    slack = 2 * (head.guess.shape == "titled" or len(ends) > 1)
    if len(ends) == len(head.places) and whole.guess.odds >= head.guess.odds - slack:
        return True
    closed = sum(context.ends_as_name(text, end) for end in ends)
    sound = whole.guess.odds >= head.guess.odds - 1 and whole.score >= ACCEPTED
    return sound and 2 * closed + (head.guess.shape in NOT_PEOPLE) > len(whole.places)
