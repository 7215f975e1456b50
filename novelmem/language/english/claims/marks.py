"""What sets a body apart: scars, lost limbs and senses, glasses and measured height."""

import re
from collections.abc import Iterator

from novelmem.language.english.claims.grammar import (
    BE,
    CLAUSE_END,
    CONTENT,
    HAVE,
    HELPING,
    HIS,
    OWNER,
    PHRASE_END,
    SUBJECT,
    Patterns,
    cues,
    listed,
    one_of,
)
from novelmem.language.english.claims.numbers import NUMBER
from novelmem.language.english.claims.runs import Run
from novelmem.language.english.claims.statements import Rule, Standing, Statement, matches

_PART = rf"(?P<part>(?:(?:left|right|upper|lower) ){{0,2}}{one_of(listed('body'))})"
_MARK = r"\b(?P<mark>scar|birthmark|tattoo|mole)s?\b"
_ON = one_of("on across over above under below beneath along down through behind beside around from")
_SIDE = r"(?:the (?:[a-z]+ ){1,2}of )?"
_LINKS = rf"(?: of an? {CONTENT}(?: {CONTENT})??)?(?: that| which)?(?: {CONTENT}| ran| cut){{0,2}}?"
_CROSSES = one_of(
    "split splits crossed crosses marked marks marred bisected covered covers creased seamed cut"
)
_MARKED = Patterns(
    rf"{_MARK}{_LINKS} (?:(?P<on>{_ON})|{_CROSSES}) {_SIDE}{OWNER} {_PART}",
    rf"{OWNER} {_PART} (?P<on>)(?:bore|bears|{BE}(?:marked|crossed|split) (?:by|with)) an? "
    rf"(?:{CONTENT},? ){{0,2}}{_MARK}",
    rf"{OWNER} (?P<on>)(?P<mark>scar|tattoo)r?ed {_PART}",
)
_HAS_MARK = Patterns(
    rf"{SUBJECT}(?:{HAVE}|bore |bears )an? (?:{CONTENT},? ){{0,2}}{_MARK}{_LINKS} (?P<on>{_ON}) (?:the|one|his|her) "
    rf"{_PART}"
)

_LIMB = r"(?P<aspect>(?:left |right )?(?:arm|leg|hand|foot|eye|ear|thumb|finger))\b"
_LENSES = (
    r"(?P<what>(?:[a-z]+-rimmed |reading |gold |steel )?"
    r"(?:spectacles|glasses|monocle|eyepatch|eye patch|pince-nez))\b"
)
_IMPAIRED = rf"(?: in (?:one|(?:the|{HIS}) (?:left|right)) (?:eye|ear|leg)|(?= (?:from|since) )|{CLAUSE_END})"
_HEIGHT = rf"(?:over |about |nearly |barely )?{NUMBER}[ -]f[eo][eo]t(?:[ -]{NUMBER})?(?: inches)?"

# A pattern, with the aspect and the value that it shows where it has no groups for them.
_TRAITS: tuple[tuple[str, str, str], ...] = (
    (rf"{OWNER} {_LENSES}", "eyewear", ""),
    (rf"{SUBJECT}{HELPING}(?:wore|wears|worn) (?:an? |thick |round )?{_LENSES}", "eyewear", ""),
    (rf"{OWNER} freckles\b", "face", "freckled"),
    (rf"{SUBJECT}{HAVE}freckles\b", "face", "freckled"),
    (rf"\bfreckles (?:on|across|[a-z]+ed) {OWNER} (?:nose|face|cheeks)", "face", "freckled"),
    (rf"{OWNER} (?:{CONTENT},? )?bald (?:head|scalp|pate|crown)\b", "hair", "bald"),
    (
        rf"{OWNER} (?:{CONTENT},? )?(?:clean-shaven|beardless) (?:chin|face|jaw|cheeks?)",
        "facial hair",
        "clean-shaven",
    ),
    (rf"{SUBJECT}{HELPING}shaved off {HIS} beard\b", "facial hair", "clean-shaven"),
    (rf"{SUBJECT}{BE}(?P<what>left-handed|right-handed)", "handedness", ""),
    (rf"{SUBJECT}{BE}(?:born )?(?P<what>(?:blind|deaf|lame|mute){_IMPAIRED})", "impairment", ""),
    (rf"{SUBJECT}{HELPING}(?:walked|walks) with an? (?:{CONTENT} )?limp\b", "impairment", "a limp"),
    (
        rf"{SUBJECT}(?:{HELPING}lost|{BE}missing) (?:{HIS}|an?|one) {_LIMB}(?={CLAUSE_END}| (?:to|when|years"
        r"|in (?:an? |the )?(?:[a-z]+ )?(?:war|battle|accident|fight|duel|crash|blast|fire|siege|L))\b)",
        "",
        "lost",
    ),
    (rf"{SUBJECT}{HAVE}(?:but )?one (?P<aspect>eye|arm|leg){CLAUSE_END}", "", "only one"),
    (
        rf"{OWNER} (?P<what>scar|birthmark|tattoo)(?! (?:on|across|over)\b){PHRASE_END}",
        "distinguishing mark",
        "",
    ),
    (rf"\bthe stump of {OWNER} {_LIMB}", "", "lost"),
    (rf"{OWNER} {_LIMB} {BE}amputated", "", "lost"),
    (rf"{OWNER} (?P<what>wooden|glass|prosthetic|artificial|missing|withered) {_LIMB}", "", ""),
    (rf"{SUBJECT}{HAVE}an? (?P<what>wooden|glass|prosthetic|artificial|withered) {_LIMB}", "", ""),
    (
        rf"{SUBJECT}(?:{BE}|stood |stands )(?P<what>{_HEIGHT})(?: tall| high| in {HIS}|{CLAUSE_END})",
        "height",
        "",
    ),
)
_TRAIT_PATTERNS = [(Patterns(pattern), aspect, value) for pattern, aspect, value in _TRAITS]


def _scars(run: Run) -> Iterator[Statement]:
    for match in matches((*_MARKED, *_HAS_MARK), run):
        beside = match["on"] in ("above", "under", "below", "beneath", "behind", "beside")
        where = f"{match['on'] if beside else 'on'} the {match['part']}"
        yield Statement(run.name(match), "appearance", match["mark"], where, match, _standing(match))


def _traits(run: Run) -> Iterator[Statement]:
    for patterns, aspect, value in _TRAIT_PATTERNS:
        for match in matches(patterns, run):
            words = value or run.wording(match)
            yield Statement(
                run.name(match), "appearance", aspect or match["aspect"], words, match, _standing(match)
            )


def _standing(match: re.Match[str]) -> Standing:
    return "given" if match["who"][0] == "O" else "event"


RULES = (
    Rule(cues("scar scars scarred birthmark tattoo tattoos tattooed mole"), _scars),
    Rule(
        cues(
            "spectacles glasses monocle eyepatch patch nez freckles bald shaven beardless shaved handed blind deaf",
            "lame mute limp lost missing stump amputated wooden glass prosthetic artificial withered feet foot",
            "one scar birthmark tattoo",
        ),
        _traits,
    ),
)
