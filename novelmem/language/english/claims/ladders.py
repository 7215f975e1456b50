"""Where people stand on the author's own ladders."""

from collections.abc import Iterator

from novelmem.language.english.claims.grammar import (
    BE,
    CLAUSE_END,
    HELPING,
    HIS,
    NAMED,
    OBJECT,
    OWNER,
    PEOPLE,
    PHRASE_END,
    SUBJECT,
    Patterns,
    cues,
    listed,
    one_of,
)
from novelmem.language.english.claims.runs import Run
from novelmem.language.english.claims.statements import Rule, Standing, Statement, matches

_MEASURE = one_of("cultivation rank ranked level realm class grade tier stage layer")
_CLIMBER = one_of(
    PEOPLE | listed("kinds") | cues("expert adventurer warrior swordsman practitioner powerhouse")
)
# "Master of the situation" and "adept at lying" are not rungs.
_RUNG = (
    rf"(?:the |an? |{HIS} )?(?:[a-z-]+ (?:(?:stage|level|layer|rank) )?(?:of )?(?:the )?)??(?P<rung>R++)"
    rf"(?=[ -]{_MEASURE}| {_CLIMBER}|(?! of (?:the )?[a-z]| at [a-z]+ing){PHRASE_END})"
)
_RISES = one_of(
    "reached reaches entered enters attained attains achieved achieves became becomes become made hit gained "
    "earned formed condensed"
)
_MOVES = one_of(
    "broke broken breaks advanced advances rose risen rises stepped steps ascended ascends climbed fell fallen "
    "falls dropped drops regressed progressed leveled levelled ranked remained remains stood"
)
_STANDS = (
    rf"(?:{HELPING}{_RISES} |{HELPING}{_MOVES} (?:through |up |back |down )?(?:from (?:the )?R+ (?:[a-z]+ )?)?"
    r"(?:to|into|at) "
    rf"|{BE}(?:(?:promoted|raised|demoted|stuck|ranked) )?(?:at |in |to )?)(?!(?:near|below|above|beyond|past|no) )"
)
_ON_A_LADDER = Patterns(
    rf"{SUBJECT}{_STANDS}{_RUNG}",
    rf"{OWNER} {_MEASURE}(?: base)?(?:: | {_STANDS}){_RUNG}",
    rf"\b{HELPING}(?:promoted|raised|demoted) (?P<who>{OBJECT}) to {_RUNG}",
)
_BY_RUNG = Patterns(
    rf"(?P<who>{NAMED}), (?:now |still )?(?:(?:an?|the) [a-z]+ )?(?:at |of |in )?{_RUNG}"
    rf"(?=(?: [a-z]+)?(?:{CLAUSE_END}| (?:of|who|from)\b))",
    rf"^as {_RUNG}(?:[ -][a-z]+){{0,2}}, (?P<who>P++|H++)",
    rf"{OWNER} (?:breakthrough|promotion|advancement) (?:to|into) {_RUNG}",
    rf"{OWNER} (?P<rung>R++) (?:cultivation|rank)\b",
    rf"\b(?P<rung>R++) (?:{_CLIMBER} )?(?P<who>{NAMED})",
)


def _rungs(run: Run) -> Iterator[Statement]:
    for match in matches((*_ON_A_LADDER, *_BY_RUNG), run):
        rung = run.name(match, "rung")
        standing: Standing = "given" if match.re in _BY_RUNG else "state"
        for ladder, rungs in run.page.ladders.items():
            if rung in rungs:
                yield Statement(run.name(match), "rank", ladder, rung, match, standing)


RULES = (Rule(cues("R"), _rungs),)
