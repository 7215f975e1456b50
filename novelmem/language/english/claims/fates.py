"""What becomes of things: lost, destroyed or found again."""

import re
from collections.abc import Iterator

from novelmem.language.english.claims.grammar import (
    BE,
    CLAUSE_END,
    HELPING,
    PLACE,
    SUBJECT,
    Patterns,
    cues,
    one_of,
)
from novelmem.language.english.claims.runs import Run
from novelmem.language.english.claims.statements import Rule, Statement, matches
from novelmem.language.english.claims.things import A_BUILDING, A_THING, ANIMALS, thing_in

_THROWS = one_of("threw throws thrown flung flings tossed tosses dropped drops hurled hurls cast fed")
_DEPTHS = (
    r"(?:overboard|(?:into|in|down|to the bottom of) (?:the|an?) (?:[a-z]+ )?(?:river|sea|ocean|lake|pond|well|canal"
    r"|harbou?r|chasm|abyss|drain|depths|bog|waves)|(?:over|off) the (?:cliff|bridge))\b"
)
_FIRE = r"(?:into|in|on|onto|to) the (?:fire|flames|stove|furnace|grate)\b"
_PIECES = r"(?:in (?:two|half)|(?:to|into|in) (?:[a-z]+ ){0,2}(?:pieces|bits|shreds|dust|ash|ashes|splinters|powder))\b"
_DESTROYS = one_of(
    "destroyed destroys smashed smashes shattered shatters burned burnt burns broke snapped shredded"
)
_RUINED = one_of("destroyed smashed shattered burned burnt wrecked sunk melted totaled totalled")
_NOT_RUIN = (
    r"(?! (?:open|shut|out|at|against|down|on|closed|up|into (?:[OP]|his|her)|through|across|over|back)\b)"
)
_RAZED = (
    r"(?:destroyed|razed|demolished|blown up|(?:burned|burnt|torn|pulled) down|(?:burned|burnt) to the ground"
    r"|swept away)"
)

_LOST = Patterns(
    rf"{SUBJECT}{HELPING}(?:lost|loses|mislaid|misplaced) {A_THING}",
    rf"{SUBJECT}{HELPING}{_THROWS} {A_THING} {_DEPTHS}",
    rf"\b{A_THING} (?:{BE}(?:lost|stolen|missing|nowhere to be found|gone(?! [a-z]))"
    rf"|{HELPING}(?:vanished|disappeared|gone missing|went missing)(?! [a-z]))",
    rf"\b{A_THING} (?:[a-z]+ from O+ [a-z]+ and )?{HELPING}"
    rf"(?:sank|sinks|fell|falls|vanished|disappeared|tumbled|went) {_DEPTHS}",
    rf"\b{A_THING} (?:lay |lies |{BE})at the bottom of the (?:sea|lake|river|ocean|well)",
    rf"{SUBJECT}(?=never saw the [\w ]{{3,30}} again)never saw {A_THING}",
    rf"\bthe (?:loss|theft|disappearance) of {A_THING}",
)
_DESTROYED = Patterns(
    rf"{SUBJECT}{HELPING}(?:{_DESTROYS}|(?:tore|torn|tears|ripped) up|melted down) {A_THING}{_NOT_RUIN}",
    rf"{SUBJECT}{HELPING}(?:tore|torn|tears|ripped|ground|crushed|cut|hacked) {A_THING} {_PIECES}",
    rf"{SUBJECT}{HELPING}{_THROWS} {A_THING} {_FIRE}",
    rf"\bthe (?:fire|flames|blast|explosion|acid) {HELPING}(?:consumed|destroyed|devoured) {A_THING}",
    rf"\b{A_THING} {HELPING}(?:went|gone|goes) up in (?:flames|smoke)",
    rf"{SUBJECT}{HELPING}crushed {A_THING} (?:under|beneath|underfoot)\b",
    rf"\b{A_BUILDING} {HELPING}(?:collapsed|(?:went|gone) up in flames){CLAUSE_END}",
    rf"{SUBJECT}had {A_THING} (?:melted down|destroyed|burned|burnt)\b",
    rf"\b{A_THING} (?:{BE}(?:{_RUINED}{_NOT_RUIN}|broken(?={CLAUSE_END}| beyond)|melted down"
    rf"|(?:broken|torn|blown|smashed|reduced) {_PIECES})|(?:lay|lies) {_PIECES})",
    rf"\b{A_THING} {HELPING}(?:(?:shattered|shatters|crumbled|disintegrated)(?! (?:the|an?|O+) )"
    rf"|(?:snapped|broke){CLAUSE_END}|(?:broke|breaks|snapped|snaps|burned|burnt|split|turned) {_PIECES})",
    rf"\b(?=[a-zO ]{{0,30}}(?:ship|yacht|boat(?! sank[,.])) ){A_THING} {HELPING}(?:sank|sunk|foundered)"
    rf"(?={CLAUSE_END}| (?:with all|off|in an?)\b)",
    rf"\b{A_BUILDING} (?:{BE}|{HELPING}(?=burn)){_RAZED}",
    rf"\b{HELPING}(?:destroyed|razed|demolished|blew up|(?:burned|burnt) down) {A_BUILDING}",
)
_RESTORED = Patterns(
    rf"\b{A_THING} {BE}(?:found|recovered|repaired|mended|reforged|restored)\b",
    rf"{SUBJECT}{HELPING}(?:recovered|repaired|mended|reforged|retrieved"
    rf"|found(?= the (?:lost|missing)| O+ (?:lost|missing))) {A_THING}",
    rf"{SUBJECT}(?:had|has|have) (?:just |finally |at last )?found (?=O){A_THING}",
    rf"\b{A_BUILDING} {BE}rebuilt\b",
)
_PLACE_FALLS = Patterns(
    rf"(?:^|(?<=, )|(?<=and )|(?<=that ))(?P<where>{PLACE}) (?:{BE}|{HELPING}(?=burn)){_RAZED}",
    rf"\b{HELPING}(?:destroyed|razed) (?P<where>{PLACE})(?!')",
)
_FATES = (
    (
        _LOST,
        "lost",
        cues(
            "lost loses mislaid misplaced stolen missing nowhere gone vanished disappeared loss theft disappearance",
            "overboard river sea ocean lake pond well canal harbour harbor chasm abyss drain depths bog waves",
            "cliff bridge again",
        ),
    ),
    (
        _DESTROYED,
        "destroyed",
        cues(
            "destroyed destroys smashed smashes shattered shatters burned burnt burns broke broken snapped shredded",
            "tore torn tears ripped melted crushed wrecked sunk sank foundered totaled totalled crumbled collapsed",
            "disintegrated razed demolished blown blew pulled swept fire flames smoke stove furnace grate consumed",
            "devoured half two pieces bits shreds dust ash ashes splinters powder",
        ),
    ),
    (_RESTORED, "active", cues("found recovered repaired mended reforged restored retrieved rebuilt")),
)


def fates(run: Run) -> Iterator[Statement]:
    """Each thing's state, and what it means for the owner. `belongings` runs this with its own rules."""
    for patterns, value, words in _FATES:
        for match in () if words.isdisjoint(run.words) else matches(patterns, run):
            thing = thing_in(match, run, plain=frozenset())
            if thing and _is_known(match, value):
                yield Statement(thing, "state", "", value, match)
                yield from _for_its_owner(thing, value, match, run)


def _for_its_owner(thing: str, state: str, match: re.Match[str], run: Run) -> Iterator[Statement]:
    threw = "who" in match.re.groupindex and state == "lost"
    if match["owner"] or threw:
        owner = run.name(match, "owner" if match["owner"] else "who")
        yield Statement(owner, "holds", "has" if state == "active" else "gone", thing, match)


def _is_known(match: re.Match[str], value: str) -> bool:
    """ "A cup shattered" is no thing that the story knows, and a horse that is gone has only left."""
    has_left = match["head"] in ANIMALS and not match["owner"] and value == "lost"
    return match["article"] not in ("a", "an") and not has_left


def _ruins(run: Run) -> Iterator[Statement]:
    for match in matches(_PLACE_FALLS, run):
        yield Statement(run.name(match, "where"), "state", "", "destroyed", match)


RULES = (Rule(cues("destroyed razed demolished blown burned burnt torn swept"), _ruins),)
