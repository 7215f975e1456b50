"""What each leaf says of who has died, and how surely."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from typing import NamedTuple, Protocol, cast

from novelmem.continuity.doings import OF, Person, people, voice_at
from novelmem.continuity.excuses import modes_at, sentence_at
from novelmem.continuity.story import Observer
from novelmem.language.phrases import PACKAGES
from novelmem.reading.leaf import Leaf
from novelmem.reading.records import Mode, Sentence

# The reader takes many a real death for a dream or a fear, so those still count for a little.
_CLAIMED: dict[Mode, float] = {"narrated": 1, "remembered": 0.9, "said": 0.8, "dreamt": 0.3, "supposed": 0.15}
GRANTED, MOURNED = 0.95, 0.85  # the weights of "the late Tom" and of "Tom's grave"
BEREFT = 0.7  # and of "she was a widow"
SPOKEN_OF = 0.3  # how far a bare mention in the narration shows someone to be alive
_TAKEN_AS_READ = 0.45  # a grave that is named within a question or a wish
_SAID, _GUESSED, _UNSTATED, _BESIDE = 0.85, 0.65, 0.5, 0.2


class Death(NamedTuple):
    key: str
    start: int
    end: int
    weight: float  # negative for word that they are alive after all


class Lives(NamedTuple):
    deaths: list[Death]
    kin: list[tuple[str, str]]  # "Mara/father", and his name


class Wording(Protocol):
    CUE: re.Pattern[str]
    BESIDE: re.Pattern[str]  # of a name that is written "<"
    UNEARTHLY: re.Pattern[str]
    RETURNS: re.Pattern[str]
    INHERITED: re.Pattern[str]  # of a name that stands in angle brackets
    EARLIER: re.Pattern[str]

    def death(self, text: str, person: Person) -> tuple[float, int]: ...
    def unstated(self, leaf: Leaf, sentence: Sentence) -> Iterator[tuple[str, int]]: ...
    def kinsman(self, names: Sequence[str], relation: str) -> str | None: ...
    def bereft_of(self, text: str, person: Person) -> tuple[str, ...]: ...


@cache
def wording(language: str) -> Wording:
    return cast(Wording, import_module(f"novelmem.language.{PACKAGES[language]}.slips.deaths"))


def cued(leaf: Leaf, cue: re.Pattern[str]) -> list[Sentence]:
    """The sentences that hold a cue."""
    return list(dict.fromkeys(sentence_at(leaf, found.start()) for found in cue.finditer(leaf.page.text)))


def people_in(leaf: Leaf, start: int, end: int) -> list[Person]:
    everyone = people(leaf)
    return everyone[bisect_left(everyone, (start,)) : bisect_left(everyone, (end,))]


def _lives(leaf: Leaf) -> Lives:
    best: dict[tuple[str, int], Death] = {}
    for death in (*_claimed(leaf), *_worded(leaf)):
        known = best.get((death.key, death.start))
        if not known or abs(death.weight) > abs(known.weight):
            best[death.key, death.start] = death
    kin = [
        (claim.subject + OF + claim.aspect, claim.value)
        for claim in leaf.claims
        if claim.attribute == "kin" and claim.mode in ("narrated", "said") and claim.value in leaf.page.names
    ]
    return Lives(sorted(best.values(), key=lambda death: death.start), list(dict.fromkeys(kin)))


def _claimed(leaf: Leaf) -> Iterator[Death]:
    for claim in leaf.claims:
        if claim.attribute != "life":
            continue
        if claim.value == "dead" and claim.mode in _CLAIMED:
            # What is said of a death is often only foreseen.
            cue = wording(leaf.language).CUE.search(leaf.page.text, claim.start, claim.end)
            if claim.mode != "said" or not cue or _credit(leaf, cue.start()):
                yield Death(claim.subject, claim.start, claim.end, _CLAIMED[claim.mode])
        elif claim.value == "alive" and claim.mode == "narrated":
            yield Death(claim.subject, claim.start, claim.end, -1)


def _worded(leaf: Leaf) -> Iterator[Death]:
    words, text = wording(leaf.language), leaf.page.text
    for sentence in cued(leaf, words.CUE):
        present = people_in(leaf, sentence.start, sentence.end)
        for key, at in words.unstated(leaf, sentence):
            if _credit(leaf, at) and key != voice_at(leaf, at):
                yield Death(key, sentence.start, sentence.end, _UNSTATED)
        for person in present:
            weight, at = (0, 0) if person.doubtful else words.death(text, person)
            # The death that ends a sentence is likelier that of someone named nearer to it.
            if any(person.end <= other.start < at and not other.pronoun for other in present):
                weight = min(weight, 0.6) if weight > 0.6 else 0
            if not weight and not person.pronoun and not person.doubtful and _is_beside_death(leaf, person):
                yield Death(person.key, sentence.start, sentence.end, _BESIDE)
            if weight and at < sentence.end and person.key != voice_at(leaf, person.start):
                # "The late Mr. Lee" is dead even in a wish.
                credit = 1 if weight >= GRANTED else _credit(leaf, at) or _TAKEN_AS_READ * (weight == MOURNED)
                weight *= credit * (_GUESSED if person.pronoun else 1)
                if weight:
                    yield Death(person.key, sentence.start, sentence.end, round(weight, 2))
            for relation in words.bereft_of(text, person):
                if _credit(leaf, person.end):
                    yield Death(person.key + OF + relation, sentence.start, sentence.end, BEREFT)


def _is_beside_death(leaf: Leaf, person: Person) -> bool:
    """A word of death in no known frame. It takes several, and a silence, to mean anything."""
    words, text = wording(leaf.language), leaf.page.text
    around = f"{text[max(0, person.start - 30) : person.start]}<{text[person.end : person.end + 40]}"
    return bool(words.BESIDE.search(around)) and bool(_credit(leaf, person.start))


def _credit(leaf: Leaf, offset: int) -> float:
    modes = modes_at(leaf, offset) - {"remembered"}
    return 0 if modes - {"said"} else _SAID if modes else 1


LIVES = Observer("lives", Lives, _lives, version=3)
