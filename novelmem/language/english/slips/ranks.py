"""Ranks and levels, in English. The reader finds those on the author's ladders."""

import re
from collections.abc import Iterator

from novelmem.continuity.portrayal import Form, Found, Portrayal
from novelmem.continuity.referents import Referent
from novelmem.language.english.claims.grammar import cues
from novelmem.language.english.claims.numbers import NUMBER, digits
from novelmem.language.english.slips.references import BE, NAME
from novelmem.language.english.slips.sitters import Sitters, changing
from novelmem.language.wordlists import word_list

LADDERS = [
    [rung.replace("_", " ") for rung in line.split()] for line in word_list("english", "slips/ladders")
]

_RUNGS = sorted({rung for ladder in LADDERS for rung in ladder}, key=lambda rung: (-len(rung), rung))
_RUNG = rf"(?P<rung>{'|'.join(_RUNGS)})\b(?!-)"
_TITLE = re.compile(rf"(?i){_RUNG} (?=\w)")
_STANDS = (
    rf"(?:{BE}(?: promoted| raised| stuck)?(?: at| to| in)?|(?: had)?(?: \w+ly)? (?:reached|became"
    r"|attained|entered|hit"
    r"|broke through to|advanced to|rose to))(?: only| still| just| merely)?(?: an?| the)?(?: mere)? "
)
_ITEM = r"[A-Z][a-z]+(?: [A-Z][a-z]+)?"
_LISTED = re.compile(
    rf"\b(?:ranks|realms|tiers|grades|stages)\b[^.:]{{0,60}}?(?::|\bwere|\bare"
    rf"|\bran) ({_ITEM}(?:, (?:and |then )?{_ITEM}){{2,}}(?: and {_ITEM})?)"
)


def ladders(page: Portrayal) -> Iterator[list[str]]:
    """Such as "The ranks were Copper, Iron, Jade and Gold"."""
    for found in _LISTED.finditer(page.page.text):
        rungs = [rung.lower() for rung in re.findall(_ITEM, found[1])]
        yield rungs[::-1] if re.search("highest to|top to|descending", found[0]) else rungs


def _stands(page: Sitters, found: re.Match[str]) -> Found:
    subject, groups = page.subject_before(found.start()), found.groupdict()
    values = ("level", f"level {digits(found['level']) or 0}") if "level" in groups else (found["rung"],)
    if subject and subject.end == found.start():
        yield page.trait("rank", values, found.span("said"), page.meant(subject))


def _titled(page: Sitters, found: re.Match[str]) -> Found:
    if title := _TITLE.match(page.page.text, *found.span()):
        # The table of names may take "Colonel Hay" and "Captain Hay" for two men.
        who = Referent((page.page.text[title.end() : found.end()],), 1)
        yield page.trait("title", [title["rung"].lower()], found.span(), who, given=True)


FORMS = (
    Form(cues(_RUNGS), rf"{_STANDS}(?P<said>{_RUNG})(?=[,.;]| (?:in|now|and|stage|realm)\b)", _stands),
    Form(
        cues("rank tier grade realm"),
        rf"{_STANDS}(?P<said>(?P<rung>[a-z]+)[ -](?:rank|tier|grade|realm))\b",
        _stands,
    ),
    Form(cues("level"), rf"{_STANDS}(?P<said>level (?P<level>{NUMBER}))", _stands),
    Form(cues(_RUNGS), NAME, _titled),
    changing(
        "demoted reduced stripped degraded crippled suppressed sealed regressed drained promoted promotion",
        r"\b(?:demoted|reduced to|stripped of|degraded|crippled|suppressed|sealed|regressed|drained"
        r"|promot(?:ed|ion))\b",
        "rank",
    ),
)
