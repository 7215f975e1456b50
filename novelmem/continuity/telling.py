"""How a chapter is told: in which person and tense, and whose minds it enters."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from itertools import pairwise
from typing import Literal

from novelmem.continuity.story import Observer
from novelmem.language.phrases import PACKAGES
from novelmem.reading.leaf import Leaf

Tense = Literal["past", "present"]
Span = tuple[int, int]

_PREDICATE = 60  # characters after a subject that hold its verb
_KEPT = 12  # more than these in a chapter are its manner, and no slip
# A letter, a verse, a stage direction or a thought in italics has a voice of its own.
_SET_OFF = re.compile(r"(?m)^[ \t]*[>|【\[(（].*$|(?s:(\*{1,2}|_)(?=\S)[^*_]{8,3000}\1)")


@dataclass(frozen=True)
class Manner:
    """One language's signs of person and tense. The patterns are for narration."""

    first_person: re.Pattern[str]
    own_deed: re.Pattern[str]  # opens a sentence in which "I" does something in the scene
    inward: re.Pattern[str]  # right after a subject: any entry into their mind
    unspoken: re.Pattern[str]  # of those, what no onlooker could tell
    guess: re.Pattern[str]  # the narrator only infers it, or heard it later
    quoting: re.Pattern[str]  # what follows is someone's thought or writing
    # The tense of a deed, given its words and whether a known name opens them, and whether its verb tags a speech.
    tense: Callable[[str, bool], tuple[Tense, bool] | None] | None = None


@cache
def _manner(language: str) -> Manner:
    manner: Manner = import_module(f"novelmem.language.{PACKAGES[language]}.slips.telling").MANNER
    return manner


@dataclass
class Telling:
    sentences: int = 0  # with narration in them
    first_person: int = 0
    an_i: Span | None = None
    a_name: Span | None = None  # a sentence that tells of someone from outside
    own_deeds: list[Span] = field(default_factory=list)
    minds: list[tuple[int, str, bool, int, int]] = field(default_factory=list)  # scene, name, unspoken, span
    tenses: dict[str, int] = field(default_factory=dict)
    # Deeds in the chapter's rarer tense, each with the deed before it, which is in the usual one.
    strays: list[tuple[Span, Span]] = field(default_factory=list)


def _narration(leaf: Leaf) -> Iterator[tuple[int, int, int, Span, bool]]:
    """Each run of narration: its scene, its ends, its sentence, and whether that has speech too."""
    apart = [each.span() for each in _SET_OFF.finditer(leaf.page.text)]
    for sentence in leaf.page.sentences:
        if not any(start <= sentence.start + 1 < end for start, end in apart):
            runs = list(leaf.spans.runs(sentence.start, sentence.end))
            for start, end, _ in (run for run in runs if not run[2]):
                yield sentence.scene, start, end, (sentence.start, sentence.end), len(runs) > 1


def _telling(leaf: Leaf) -> Telling:
    manner, text, told = _manner(leaf.language), leaf.page.text, Telling()
    deeds: list[tuple[Tense, bool, Span]] = []
    for scene, start, end, sentence, spoken in _narration(leaf):
        words = text[start:end].lstrip()
        start = end - len(words)
        quoted = manner.quoting.search(text, max(0, start - 2 * _PREDICATE), end + _PREDICATE // 2)
        told.sentences += 1
        if manner.first_person.search(words):
            told.first_person += 1
            told.an_i = told.an_i or sentence
            if manner.own_deed.match(words) and not quoted and len(told.own_deeds) < _KEPT:
                told.own_deeds.append(sentence)
        subject = next(iter(leaf.spans.mentions_in(start, start + 1)), None)
        if (
            subject
            and leaf.page.names[subject.name].kind == "person"
            and not manner.first_person.match(words)
        ):
            told.a_name = told.a_name or (sentence if subject.how == "name" else None)
            if manner.inward.match(after := text[subject.end : min(end, subject.end + _PREDICATE)]):
                unspoken = manner.unspoken.match(after) and not manner.guess.search(words)
                told.minds.append((scene, subject.name, bool(unspoken and subject.how == "name"), *sentence))
        if (
            manner.tense
            and (found := manner.tense(words, bool(subject and subject.how == "name")))
            and (spoken or not found[1])
        ):
            deeds.append((*found, sentence))
    _find_strays(told, deeds)
    return told


def _find_strays(told: Telling, deeds: list[tuple[Tense, bool, Span]]) -> None:
    told.tenses = {tense: sum(each[0] == tense for each in deeds) for tense in ("past", "present")}
    usual = max(told.tenses, key=told.tenses.__getitem__)
    for (before, _, earlier), (tense, tag, span) in pairwise(deeds):
        # A story in the present tells of the past in the past tense, but doesn't tag a speech in it.
        if before == usual != tense and (tag or usual == "past") and len(told.strays) < _KEPT:
            told.strays.append((span, earlier))


TELLING = Observer("telling", Telling, _telling)
