"""Ages and counts."""

import re
from collections.abc import Iterator

from novelmem.language.english.claims.grammar import (
    BE,
    CLAUSE_END,
    CONTENT,
    HAVE,
    HELPING,
    MODIFIERS,
    NAMED,
    OWNER,
    PEOPLE,
    PHRASE_END,
    PLACE,
    SUBJECT,
    compiled,
    cues,
    listed,
    one_of,
)
from novelmem.language.english.claims.numbers import NUMBER, NUMBER_CUES, ORDINAL, digits
from novelmem.language.english.claims.runs import Run
from novelmem.language.english.claims.statements import Rule, Standing, Statement, matches

_ABOUT = r"(?:(?:about|nearly|almost|just|only|barely|some|now|already) ){0,2}"
_HOW_MANY = rf"{_ABOUT}(?P<number>{NUMBER})(?! or | to )"
_OLD = r"(?: years? old| years of age)\b(?!er)"
_SOMEONE = rf"an? {MODIFIERS}{one_of(PEOPLE | {'widow'})},?"
_BARE = rf"(?:{CLAUSE_END}|(?= (?:now|then|when|today|last|this|and (?!a half)|but|at the time|with)\b))"
_AGED = rf"{_SOMEONE} (?:of {_HOW_MANY}(?:{_OLD}| years\b|{_BARE})|(?:aged )?{_HOW_MANY.replace('number', 'other')}{_OLD})"

_AGES = compiled(
    rf"{SUBJECT}{BE}{_HOW_MANY}(?:{_OLD}|{_BARE})",
    rf"{SUBJECT}{BE}{_AGED}",
    rf"{SUBJECT}{HELPING}(?:turned|turns) {_HOW_MANY}(?:{_OLD}|{_BARE})",
    rf"{SUBJECT}{BE}an? {_HOW_MANY}-year-old\b",
    rf"(?P<who>{NAMED}),? (?:aged|age|now) {_HOW_MANY}(?:{_OLD}|{_BARE})",
    rf"(?P<who>{NAMED}), {_HOW_MANY}{_OLD}",
    rf"(?P<who>{NAMED}), {_AGED}",
    rf"(?P<who>{NAMED}), an? (?P<number>{NUMBER})-year-old\b",
    rf"(?P<number>{NUMBER})-year-old (?:{CONTENT},? )?(?P<who>{NAMED})",
    rf"{OWNER} (?P<number>{ORDINAL}) birthday\b",
    rf"^at (?:the age of )?(?P<number>{NUMBER})(?:{_OLD})?, (?P<who>P++|H++) (?:was|is|had|has|still)\b(?= (?:still|already|the|an?)\b)",
)
_THEN = re.compile(r"\b(?:when|since|until|till|before|after|time) \Z")

_COUNTED = (
    rf"(?P<number>{NUMBER}) (?P<how>(?:{CONTENT} ){{0,2}}?)(?P<what>[a-z]+s|[a-z]*children|men)\b{PHRASE_END}"
)
_HAS = compiled(rf"{SUBJECT}(?:{HAVE}|{HELPING}(?:owned|owns|kept|keeps) )(?:only |just )?{_COUNTED}")
_PLACE_HAS = compiled(rf"\b(?P<who>L++|G++|T++) {HAVE}(?:only |just )?{_COUNTED}")
_OWNED = compiled(rf"{OWNER} {_COUNTED}", rf"\bthe {_COUNTED} of (?P<who>L++|G++|T++)")
_DISTANCE = rf"{_HOW_MANY} (?P<what>miles|leagues|kilometres|kilometers)"
_DISTANCES = compiled(
    rf"(?P<who>{PLACE}),? (?:(?:which )?(?:{BE}|lay |lies ))?{_DISTANCE} (?P<way>(?:[a-z]+ )?(?:from|of) (?:the )?{PLACE})",
    rf"{_DISTANCE} (?P<way>from (?:the )?{PLACE}) to (?:the )?(?P<who>{PLACE})",
)
_KIN = {entry.split()[0] for entry in listed("kin")} - {"friend"}
_COUNTABLE = _KIN | listed("countables") | listed("belongings") | listed("portables") | listed("trades")
_PLURALS = {"children", "grandchildren", "men", "wives", "knives", "lives"} | {
    plural for word in _COUNTABLE for plural in (word + "s", word + "es")
}
_SOME_OF_THEM = re.compile(r"\b(?:[a-z]+est|most|other|more|elder|older|younger|remaining|extra)\b")
_OLDEST = 2000


def _ages(run: Run) -> Iterator[Statement]:
    for match in matches(_AGES, run):
        years = digits(match["number"] or match["other"])
        stated = re.search(r"year|age|birthday", match[0])
        if years and (int(years) < _OLDEST if stated else 2 < int(years) < 110):
            then = _THEN.search(run.mask, 0, match.start())
            yield Statement(run.name(match), "age", "", years, match, "state", "remembered" if then else None)


def _counts(run: Run) -> Iterator[Statement]:
    for match in matches((*_HAS, *_PLACE_HAS, *_OWNED), run):
        number, what = digits(match["number"]), match["what"]
        partial = re.match(r" (?:of|to|a|per)\b", run.mask[match.end() :]) or _SOME_OF_THEM.search(
            match["how"]
        )
        if number not in ("", "1") and what in _PLURALS and not partial:
            standing: Standing = "given" if match.re in _OWNED else "state"
            yield Statement(run.name(match), "count", what, number, match, standing)


def _distances(run: Run) -> Iterator[Statement]:
    for match in matches(_DISTANCES, run):
        aspect = f"{match['what']} {run.wording(match, 'way')}"
        yield Statement(run.name(match), "count", aspect, digits(match["number"]), match)


RULES = (
    Rule(NUMBER_CUES - {"one"} | {"birthday", "old"}, _ages),
    Rule(NUMBER_CUES - {"one"}, _counts),
    Rule(cues("miles leagues kilometres kilometers"), _distances),
)
