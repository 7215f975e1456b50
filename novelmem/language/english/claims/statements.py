"""What a pattern finds in a run, before the words around it have given it a mode."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from novelmem.language.english.claims.grammar import NAMED, PREPOSITIONS
from novelmem.language.english.claims.runs import Run
from novelmem.reading.records import Mode

# An event stays true once it has happened ("she lost the key"), a state told in the past may be over
# ("I lived there"), and what is given is true even in a question or a denial ("her red hair").
Standing = Literal["event", "state", "given"]


@dataclass(frozen=True, slots=True)
class Statement:
    subject: str
    attribute: str
    aspect: str
    value: str
    match: re.Match[str]
    standing: Standing = "event"
    mode: Mode | None = None  # where the construction itself has one


@dataclass(frozen=True)
class Rule:
    """A finder, tried only on runs that have one of its cues."""

    cues: frozenset[str]
    find: Callable[[Run], Iterable[Statement]]


def matches(patterns: Iterable[re.Pattern[str]], run: Run) -> Iterator[re.Match[str]]:
    """Those whose subject, if they have one, is the subject of its verb."""
    for pattern in patterns:
        position = 0
        while match := pattern.search(run.mask, position):
            fits = "relative" not in pattern.groupindex or _is_subject(match, run)
            position = match.end() if fits else match.end("who")
            if fits:
                yield match


def subjects(match: re.Match[str], run: Run) -> list[str]:
    """The subject, after the one who shares the verb in "Ann and Tom lived"."""
    partner = _PARTNER.search(run.mask, 0, match.start()) if match["who"][0] == "P" else None
    return [run.name(one) for one in (partner, match) if one]


def _is_subject(match: re.Match[str], run: Run) -> bool:
    before = run.word_before(match.start("who"))
    if match["relative"]:
        return before != "of"
    if match["who"][0] == "H":
        return True
    if match["chained"] or run.mask[match.end("who")] == ",":
        return before in _CLAUSE_OPENERS
    if before == "for":  # a conjunction only where a clause may start
        return run.word_before(match.start("who") - len("for ")) in ("", ",", ";", "—")
    return before not in PREPOSITIONS


_PARTNER = re.compile(rf"(?:^|, )(?P<who>{NAMED}) and \Z")
_CLAUSE_OPENERS = frozenset(
    ["", ",", ";", ":", "—", "and", "but", "then", "so", "that", "when", "for", "yet"]
)
