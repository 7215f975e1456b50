"""Where people live and where they are."""

import re
from collections.abc import Iterator

from novelmem.language.english.claims.grammar import (
    BE,
    CONTENT,
    HAVE,
    HELPING,
    HIS,
    NAMED,
    OWNER,
    PHRASE_END,
    PLACE,
    SUBJECT,
    Patterns,
    cues,
    listed,
    one_of,
)
from novelmem.language.english.claims.runs import Run
from novelmem.language.english.claims.statements import Rule, Statement, matches, subjects
from novelmem.language.english.claims.world import CALENDAR

_WHERE = rf"(?:the )?(?P<where>{PLACE})(?!'){PHRASE_END}"
# A home may be at a place that the story names too seldom to be known.
_ADDRESS = rf"(?:the )?(?P<where>(?:\d+[a-z]? )?(?:{PLACE}(?!'){PHRASE_END}|[a-z]))"
_THERE = r"(?:(?:over|up|down|out|back|here|there|home|alone|away|off) ){0,2}"
_DWELLS = one_of("lived lives live resided resides dwelt dwells settled lodged lodges")
_HOME = one_of("home house cottage flat apartment lodgings room rooms residence")
_IN_A_HOME = rf"(?:in (?:an?|the) (?:{CONTENT},? ){{0,2}}{one_of(listed('buildings') | {'room', 'town'})} )?"
_TRAVELS = one_of("came comes come returned returns went goes gone got rode drove flew travelled traveled")
_STAYS = one_of("arrived arrives stayed stays remained remains landed stood sat waited stopped")

_LIVES = Patterns(
    rf"{SUBJECT}(?:{HELPING}{_DWELLS}|{BE}(?:living|residing|based)) {_THERE}"
    rf"(?:with [\w ]{{1,25}}? |all {HIS} life )?{_IN_A_HOME}(?:in|at|on) {_ADDRESS}",
    rf"{SUBJECT}{HELPING}(?:moved|moves|relocated|emigrated|retired|(?:came|come|went|gone) to live) {_THERE}"
    rf"(?:from [\w ]{{1,25}}? )?(?:to|in|at) {_ADDRESS}",
    rf"{SUBJECT}(?:{HAVE}an?|{HELPING}(?:rented|rents|took|bought) an?|{HELPING}(?:made|makes) {HIS}) "
    rf"(?:{CONTENT} )?{_HOME} "
    rf"(?:in|at|on) {_ADDRESS}",
    rf"{OWNER} (?:own |new |little )?(?!room){_HOME} (?:{BE})?(?:in|at|on) {_WHERE}",
    rf"(?P<where>{PLACE}) {BE}{OWNER} home\b",
    rf"{OWNER} home {BE}{_WHERE}",
)
_OF = Patterns(rf"(?P<who>{NAMED}), of {_WHERE}(?=[,.;])")
_WORKPLACES = listed("institutions") - cues("town city village county") | cues("yard office")
_IS_AT = Patterns(
    rf"{SUBJECT}(?:{BE}(?:staying )?|{HELPING}{_STAYS} ){_THERE}(?:in|at) {_WHERE}",
    rf"{SUBJECT}{HELPING}(?:reached|reaches|entered|enters) {_WHERE}",
    rf"{SUBJECT}{HELPING}{_TRAVELS} {_THERE}(?:to|into) {_WHERE}",
)
_NUMBER = re.compile(r"\d+[a-z]? ")
# To move "to the Bridge" is more often to cross a room or a ship than to change one's home.
_STEPS = re.compile(r"(?:moved|moves|retired) (?:[a-z]+ )*?(?:(?:in|at) |to the )")


def _address(match: re.Match[str], run: Run) -> str:
    number = _NUMBER.match(match["where"])
    start = match.start("where") + (number.end() if number else 0)
    if start in run.names:
        return run.names[start]
    name = run.unlisted_name(start)
    return "" if len(name) < 4 or name.lower() in CALENDAR or "'" in name else name


def _homes(run: Run) -> Iterator[Statement]:
    for match in matches(_LIVES, run):
        if (where := _address(match, run)) and not _STEPS.search(match[0]):
            for who in subjects(match, run):
                yield Statement(who, "place", "lives", where, match, "state")


def _seats(run: Run) -> Iterator[Statement]:
    for match in matches(_OF, run):
        where = run.name(match, "where")
        if _WORKPLACES.isdisjoint(where.lower().split()):
            yield Statement(run.name(match), "place", "lives", where, match, "state")


def _visits(run: Run) -> Iterator[Statement]:
    for match in matches(_IS_AT, run):
        yield Statement(run.name(match), "place", "at", run.name(match, "where"), match, "state")


RULES = (
    Rule(
        cues("L lived lives live living resided resides moved moves emigrated relocated rented rents based"),
        _homes,
    ),
    Rule(cues("L"), _seats),
    Rule(cues("L"), _visits),
)
