"""Who has what, and who parts with it."""

import re
from collections.abc import Iterator

from novelmem.language.english.claims.fates import fates
from novelmem.language.english.claims.grammar import (
    BE,
    CLAUSE_END,
    CONTENT,
    HAVE,
    HELPING,
    HIS,
    OBJECT,
    OWNER,
    PHRASE_END,
    SUBJECT,
    Patterns,
    cues,
    one_of,
)
from novelmem.language.english.claims.runs import Run
from novelmem.language.english.claims.statements import Rule, Standing, Statement, matches
from novelmem.language.english.claims.things import (
    A_BUILDING,
    A_THING,
    ANIMALS,
    BUILDINGS,
    COMMONPLACE,
    HEADS,
    PORTABLES,
    THING,
    thing_in,
)

_TAKES = (
    r"(?:(?:took|takes|taken|drew|draws|drawn|pulled|pulls|fished) out|(?:picked|picks|snatched|took|takes|caught) up|"
    r"(?:strapped|buckled|put|puts) on|"
    + one_of(
        "took takes taken drew draws drawn unsheathed seized seizes grabbed grabs snatched pocketed pockets "
        "bought buys purchased stole steals stolen inherited inherits received receives accepted acquired won "
        "retrieved recovered produced borrowed"
    )
    + ")"
)
_KEEPS = one_of(
    "carried carries held holds owned owns possessed possesses wore wears worn wielded wields clutched clutches "
    "gripped grips brandished kept keeps"
)
_KEEPING = one_of("carrying holding wearing wielding clutching brandishing")
_PUTS = one_of(
    "put puts slipped slips slid slides tucked tucks pressed presses stuffed shoved dropped thrust hid"
)
_ON_ONE = r"(?:[a-z]+ )?" + one_of(
    "hand palm pocket belt bag pack satchel purse coat jacket sleeve boot neck finger wrist hip"
)
_GIVES = one_of(
    "gave gives given handed hands lent lends passed passes bequeathed sold sells returned entrusted"
)
_SELLS = one_of("sold sells pawned pawns surrendered forfeited discarded donated")
_AWAY = r"(?:threw|throws|thrown|flung|tossed|gave|gives|given)"
_ROBS = one_of("stole stolen steals confiscated confiscates")

_OWNED = Patterns(rf"{OWNER} (?:own )?{THING}")
_GETS = Patterns(
    rf"{SUBJECT}{HELPING}{_TAKES} {A_THING}(?: (?:away )?from (?P<other>{OBJECT}|O++(?= (?:hand|grasp|grip))))?",
    rf"{SUBJECT}{BE}(?:given|handed|awarded|presented with) {A_THING}",
    rf"{SUBJECT}{HELPING}(?:found|finds) (?=an? ){A_THING}",
    rf"{SUBJECT}{HELPING}(?:bought|buys|purchased|inherited|owned|owns) {A_BUILDING}",
    rf"\b{HELPING}{_PUTS} {A_THING} (?:back )?(?:into|in|inside|onto|on|around) {OWNER} {_ON_ONE}",
    rf"\b{HELPING}{_GIVES} (?P<who>{OBJECT}) {A_THING}",
)
_HAS = Patterns(
    rf"{SUBJECT}(?:{HELPING}{_KEEPS}|{BE}(?:{_KEEPING}|armed with)) {A_THING}",
    rf"{SUBJECT}(?!no longer){HAVE}{A_THING}(?! (?:[a-z]+ed|[a-z]+ing|made|sent|brought|put|built|out|on|up|to)\b)",
    rf"{SUBJECT}{HELPING}(?:drove|drives|rode|rides) (?=an? {CONTENT} ){A_THING}",
    rf"\b{A_THING} {BE}{OWNER}(?:{CLAUSE_END}| now\b)",
    rf"\b{A_THING} {BE}in {OWNER} (?:possession|keeping)\b",
    rf"\b{A_THING} {HELPING}belong(?:ed|s) to (?P<who>{OBJECT})",
    rf"\b{A_THING} (?:(?:that )?(?:hung|hangs|was|is|lay) )?(?:in|around|round|at) {OWNER} {_ON_ONE}",
)
_HANDS_OVER = Patterns(
    rf"{SUBJECT}{HELPING}(?P<verb>{_GIVES}) (?:(?P<other>{OBJECT}|O++(?= (?:an?|the|O+) ))|him|her|them|you|me) "
    rf"{A_THING}",
    rf"{SUBJECT}{HELPING}(?P<verb>{_GIVES}) {A_THING} (?:back |over )?to "
    rf"(?:(?P<other>{OBJECT})|(?!its|{HIS} {_ON_ONE})[a-zO])",
    rf"\b{A_THING},? (?:that |which )?{SUBJECT}{HELPING}(?P<verb>{_GIVES}) (?:to )?(?P<other>{OBJECT}){PHRASE_END}",
)
_PARTS_WITH = Patterns(
    rf"{SUBJECT}{HELPING}(?:{_SELLS}|{_AWAY} away|lost|loses|parted with|got rid of|swallowed|swallows|drank|drinks"
    rf"|used up) {A_THING}",
    rf"{SUBJECT}{HELPING}{_AWAY} {A_THING} away\b",
    rf"{SUBJECT}{HELPING}(?:handed|hands) (?:over |(?=[\w ]{{3,30}} over[.,])){A_THING}",
    rf"\b{HELPING}(?:tore|ripped|wrenched|knocked) {A_THING} (?:from|out of) {OWNER} (?:hand|hands|grasp|grip|neck)\b",
    rf"{SUBJECT}{HELPING}(?:sold|sells) {A_BUILDING}",
    rf"{SUBJECT}no longer ha[ds] {A_THING}",
    rf"{SUBJECT}{HELPING}left {A_THING} (?:behind|at home|(?:on|in) the (?:train|bus|taxi|cab))\b",
)
_IS_BEREFT = Patterns(
    rf"\b{HELPING}{_ROBS} (?=O){A_THING}",
    rf"\b(?=O){A_THING} (?:{BE}(?:sold|confiscated|pawned)\b|(?P<dies>{HELPING}died|{BE}(?:dead|killed|put down))\b)",
)

# A rider's horse is whichever is under him, so that "his horse" alone tells nothing.
_UNREMARKABLE = COMMONPLACE | cues("horse carriage sleigh wagon gig buggy boat ship")
# "The pipe" or "the horse" that someone takes hold of is seldom their own.
_TO_HAND = _UNREMARKABLE | ANIMALS | cues("pipe wrench hammer phone mask lantern mirror car van truck piano")
# After these, "her" is an object and what follows is a verb or a gift: "made her watch".
_TAKES_HER = cues("made make let saw see heard hear help helped gave give handed brought showed sent bought")
_WANTS = re.compile(
    r"\b(?:not find|(?:look|search|hunt|grop|reach)[a-z]* for|without|forg[a-z]+|miss[a-z]*|left|set(?:ting)? up"
    r"|(?:is|was) (?:that|this|it)) \Z"
)


def _holds(
    who: str, aspect: str, thing: str, match: re.Match[str], how: Standing = "event"
) -> list[Statement]:
    return [Statement(who, "holds", aspect, thing, match, how)] if thing else []


def _losses(run: Run) -> Iterator[Statement]:
    for match in matches(_HANDS_OVER, run):
        thing = thing_in(match, run)
        if match["other"] and not run.same(run.name(match), run.name(match, "other")):
            yield from _holds(run.name(match, "other"), "has", thing, match)
        # What is only handed across a table mostly comes back, and a new gift was never the giver's own.
        if not match["verb"].startswith(("hand", "pass")) and match["article"] not in ("a", "an"):
            yield from _holds(run.name(match), "gone", thing, match)
    for match in matches(_PARTS_WITH, run):
        yield from _holds(run.name(match), "gone", thing_in(match, run), match)
    for match in matches(_IS_BEREFT, run):
        if not match.groupdict().get("dies") or match["head"] in ANIMALS:
            yield from _holds(run.name(match, "owner"), "gone", thing_in(match, run), match)


def _held(match: re.Match[str], run: Run) -> str:
    return thing_in(match, run, plain=COMMONPLACE if match["article"] != "the" else _TO_HAND)


def _holdings(run: Run) -> Iterator[Statement]:
    for match in matches(_GETS, run):
        yield from _holds(run.name(match), "has", _held(match, run), match)
        if match.groupdict().get("other") and match["article"] not in ("a", "an"):
            yield from _holds(run.name(match, "other"), "gone", _held(match, run), match)
    for match in matches(_HAS, run):
        if not match["owner"] or run.same(run.name(match), run.name(match, "owner")):
            yield from _holds(run.name(match), "has", _held(match, run), match, "state")


def _belongings(run: Run) -> Iterator[Statement]:
    found = [*fates(run), *_losses(run), *_holdings(run)]
    yield from found
    # "She lost her key" doesn't also say that she has it.
    settled = {statement.match.start("head") for statement in found}
    for match in matches(_OWNED, run):
        is_object = (
            run.wording(match, "who").lower() == "her" and run.word_before(match.start()) in _TAKES_HER
        )
        lacking = _WANTS.search(run.mask, max(0, match.start() - 20), match.start())
        if not (match.start("head") in settled or is_object or lacking or match["head"] in PORTABLES):
            yield from _holds(
                run.name(match), "has", thing_in(match, run, plain=_UNREMARKABLE), match, "given"
            )


RULES = (Rule(cues(HEADS, BUILDINGS, "T"), _belongings),)
