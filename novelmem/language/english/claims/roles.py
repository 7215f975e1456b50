"""Trades, offices and ranks."""

import re
from collections.abc import Iterable, Iterator

from novelmem.language.english.claims.grammar import (
    BE,
    CLAUSE_END,
    HELPING,
    MODIFIERS,
    NAMED,
    OBJECT,
    OWNER,
    PHRASE_END,
    SUBJECT,
    compiled,
    cues,
    listed,
    one_of,
)
from novelmem.language.english.claims.runs import Run
from novelmem.language.english.claims.statements import Rule, Standing, Statement, matches
from novelmem.reading.records import Claim

_RANKS = listed("ranks")
_OFFICES = listed("trades") | _RANKS
TRADE = rf"(?P<how>{MODIFIERS})(?P<office>{one_of(_OFFICES)}){PHRASE_END}"
_POST = rf"{TRADE}(?P<where> (?:of|at|in|to|on) (?:the )?(?:[LG]++|T++){PHRASE_END})?"
_WHOSE = r"(?:an?|the|our|their|(?P<owner>O++)|[LG]++'s|his|her) "
_APPOINTED = one_of("made appointed elected named crowned ordained promoted commissioned")

_IS = compiled(
    rf"{SUBJECT}(?:{BE}|{HELPING}(?:became|becomes|become|remained) ){_WHOSE}{_POST}",
    rf"{SUBJECT}(?:{BE}{_APPOINTED} (?:to )?(?:the rank of )?|{HELPING}(?:became|becomes|become) )(?:{_WHOSE})?{_POST}",
    rf"{SUBJECT}(?:{HELPING}|{BE})(?:work|serv|train|employ|hir)(?:ed|s|es|ing) as {_WHOSE}{_POST}",
    rf"{SUBJECT}{BE}(?:{_WHOSE})?(?={one_of(_OFFICES)} (?:of|at)\b){_POST}",
    rf"\b{HELPING}(?:appointed|promoted|elected) (?P<who>{OBJECT}) (?:to |as )?(?:{_WHOSE})?{_POST}",
)
_SET_OFF = compiled(
    rf"(?P<who>{NAMED})(?:, | — | \(){_WHOSE}{_POST}(?={CLAUSE_END}| (?:who|of|at|from)\b)",
    rf"(?P<who>{NAMED}) (?=the {one_of(_OFFICES)}){_WHOSE}{_POST}",
    rf"\b{_WHOSE}{_POST}(?:,| —) (?P<who>{NAMED}){CLAUSE_END}",
    rf"\b{_WHOSE}(?P<how>{MODIFIERS})(?P<office>{one_of(_OFFICES)})(?P<where>) (?:named |called )?(?P<who>{NAMED})",
)
_TITLE = re.compile(rf"{one_of(_RANKS)}(?= )")
# "A poor liar" and "a born actor" judge a person and name no trade.
_JUDGING = cues(
    "born natural real regular perfect true veritable bad terrible poor better worse worst best no"
)
_PART_OF_THE_TITLE = cues(
    "head chief senior junior assistant private police army naval ship's court royal family village parish",
    "school music country staff medical consulting retired former high prime first second radio sonar",
)
_IN_A_LIST = re.compile(r",? (?:and|or) (?:the|an?|[PO]+)\b|, (?:the|an?) [a-z]+(?:,| and)|, P+(?:,| and)")

_RUNG = r"(?:the |an? )?(?:[a-z-]+ (?:(?:stage|level|layer|rank) )?(?:of )?(?:the )?)??(?P<rung>R++)"
_RISES = one_of(
    "reached reaches entered enters attained attains achieved achieves became becomes become made hit gained "
    "earned formed"
)
_MOVES = one_of(
    "broke broken breaks advanced advances rose risen rises stepped steps ascended ascends climbed fell fallen "
    "falls dropped drops regressed progressed leveled levelled ranked remained remains stood"
)
_STANDS = (
    rf"(?:{HELPING}{_RISES} |{HELPING}{_MOVES} (?:through |up |back |down )?(?:from R+ )?(?:to|into|at) "
    rf"|{BE}(?:(?:promoted|raised|demoted|stuck|ranked) )?(?:at |in |to )?)"
)
_ON_A_LADDER = compiled(
    rf"{SUBJECT}{_STANDS}{_RUNG}",
    rf"{OWNER} (?:cultivation|rank|level|realm|class|grade|tier)(?: base)? {_STANDS}{_RUNG}",
)
_BY_RUNG = compiled(
    rf"(?P<who>{NAMED}), (?:now |still )?(?:(?:an?|the) [a-z]+ )?(?:at |of |in )?{_RUNG}(?=(?: [a-z]+)?(?:{CLAUSE_END}| (?:of|who|from)\b))",
    rf"{OWNER} (?:breakthrough|promotion|advancement) (?:to|into) {_RUNG}",
    rf"{OWNER} (?P<rung>R++) (?:cultivation|rank)\b",
    rf"\b(?P<rung>R++) (?:(?:cultivator|expert|disciple|elder|mage) )?(?P<who>{NAMED})",
)


def _post(match: re.Match[str], run: Run, standing: Standing) -> Iterator[Statement]:
    modifiers = match["how"].split()
    office = run.wording(match, "office").lower()
    own = match["owner"] and run.same(run.name(match, "owner"), run.name(match))
    if own or not _JUDGING.isdisjoint(modifiers):
        return
    if office in _RANKS and not match["where"]:
        yield Statement(run.name(match), "rank", "", office, match, standing)
        return
    title = [word for word in modifiers[-2:] if word in _PART_OF_THE_TITLE]
    where = run.wording(match, "where") if match["where"] else ""
    yield Statement(run.name(match), "role", "", " ".join([*title, office]) + where, match, standing)


def _roles(run: Run) -> Iterator[Statement]:
    for match in matches(_IS, run):
        yield from _post(match, run, "state")
    for match in matches(_SET_OFF, run):
        addressed = run.speech and "," in match[0] and " " not in run.wording(match, "who")
        listed_with_others = "," in match[0] and (
            _IN_A_LIST.match(run.mask, match.end()) or run.word_before(match.start()) == ","
        )
        if not (addressed or listed_with_others):
            yield from _post(match, run, "given")


def _titles(run: Run) -> Iterator[Statement]:
    for match in re.finditer(r"\b(?P<who>P+|O+)", run.mask):
        if title := _TITLE.match(run.wording(match, "who").lower()):
            yield Statement(run.name(match), "rank", "", title[0], match, "given")


def _rungs(run: Run) -> Iterator[Statement]:
    for match in matches((*_ON_A_LADDER, *_BY_RUNG), run):
        rung = run.name(match, "rung")
        standing: Standing = "given" if match.re in _BY_RUNG else "state"
        for ladder, rungs in run.page.ladders.items():
            if rung in rungs:
                yield Statement(run.name(match), "rank", ladder, rung, match, standing)


def titled_once(claims: Iterable[Claim]) -> Iterator[Claim]:
    """A title that is part of a name says nothing new after its first use in a chapter."""
    seen = set()
    for claim in claims:
        titled = claim.attribute == "rank" and claim.subject.lower().startswith(claim.value)
        if not titled or (claim.subject, claim.mode) not in seen:
            yield claim
        if titled:
            seen.add((claim.subject, claim.mode))


RULES = (
    Rule(cues(_OFFICES) - {"in", "de", "first", "second", "field"}, _roles),
    Rule(cues("P O"), _titles),
    Rule(cues("R"), _rungs),
)
