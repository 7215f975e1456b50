"""Where people live and where they are."""

from collections.abc import Iterator

from novelmem.language.english.claims.grammar import (
    BE,
    HELPING,
    NAMED,
    OWNER,
    PHRASE_END,
    PLACE,
    SUBJECT,
    compiled,
    cues,
    one_of,
)
from novelmem.language.english.claims.runs import Run
from novelmem.language.english.claims.statements import Rule, Statement, matches

_WHERE = rf"(?:the )?(?P<where>{PLACE}){PHRASE_END}"
_THERE = r"(?:(?:over|up|down|out|back|here|there|home|alone|away|off) ){0,2}"
_DWELLS = one_of("lived lives live resided resides dwelt dwells settled lodged lodges")
_HOME = one_of("home house cottage flat apartment lodgings rooms residence")
_TRAVELS = one_of("came comes come returned returns went goes gone got rode drove flew travelled traveled")
_STAYS = one_of("arrived arrives stayed stays remained remains landed stood sat waited stopped")

_LIVES = compiled(
    rf"{SUBJECT}(?:{HELPING}{_DWELLS}|{BE}(?:living|residing)) {_THERE}(?:with [\w ]{{1,25}}? )?(?:in|at|on) {_WHERE}",
    rf"{SUBJECT}{HELPING}(?:moved|moves|(?:came|come|went|gone) to live) {_THERE}(?:to|in|at) {_WHERE}",
)
_HOMES = compiled(rf"{OWNER} (?:own |new |little )?{_HOME} (?:{BE})?(?:in|at|on) {_WHERE}")
_OF = compiled(rf"(?P<who>{NAMED}), of {_WHERE}(?=[,.;])")
_IS_AT = compiled(
    rf"{SUBJECT}(?:{BE}(?:staying )?|{HELPING}{_STAYS} ){_THERE}(?:in|at) {_WHERE}",
    rf"{SUBJECT}{HELPING}(?:reached|reaches|entered|enters|visited) {_WHERE}",
    rf"{SUBJECT}{HELPING}{_TRAVELS} {_THERE}(?:to|into) {_WHERE}",
    rf"{OWNER} (?:arrival|stay) (?:in|at) {_WHERE}",
)


def _places(run: Run) -> Iterator[Statement]:
    for patterns, aspect in ((_LIVES, "lives"), (_HOMES, "lives"), (_OF, "lives"), (_IS_AT, "at")):
        for match in matches(patterns, run):
            yield Statement(run.name(match), "place", aspect, run.name(match, "where"), match, "state")


RULES = (Rule(cues("L"), _places),)
