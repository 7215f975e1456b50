"""Scars, wounds and lost limbs, in English."""

import re

from novelmem.continuity.portrayal import Form, Found, classes
from novelmem.continuity.referents import SUBJECT, Referent
from novelmem.language.english.claims.grammar import CONTENT, cues, one_of
from novelmem.language.english.slips.references import ADJECTIVES, NAME
from novelmem.language.english.slips.sitters import Sitters, changing, stating
from novelmem.language.english.slips.stems import stem

_PARTS, _MARKS = classes("english", "body"), classes("english", "marks")
_LIMBS = {
    **dict.fromkeys(["arm", "hand", "sleeve", "wrist"], "arm"),
    **dict.fromkeys(["leg", "foot", "knee"], "leg"),
    **dict.fromkeys(["eye", "socket"], "eye"),
    "ear": "ear",
}
_SIDE, _LIMB = r"(?P<side>left|right)", rf"(?P<limb>{one_of(_LIMBS)})"
_PART, _MARK = rf"(?P<part>{one_of(_PARTS)})", rf"\b(?P<mark>{one_of(_MARKS)})"
_OWN = r"(?:his|her|my|your|the|an?|PQ*'s)"
_GONE = "wooden glass missing blind sightless amputated"
_LAME = "withered lame crippled artificial prosthetic deaf useless maimed"
_IN_ITS_PLACE = (
    "lost lose stump loss patch eyepatch hook peg timber amputated limped limping limp favouring"
    " favoring dragged dragging"
)
_STILL_THERE = re.compile(
    one_of(f"{_LAME} bad game favouring favoring dragged dragging limp limped limping finger fingers use")
)
_PAIRED = {"eye": "eyes", "leg": "feet|legs|knees|ankles", "finger": "fingers"}
_OF_A_LOSS = re.compile(one_of(f"{_GONE} {_IN_ITS_PLACE} gone empty phantom once where off ended"))
_TELLING = re.compile(rf"\b(?!left|right){CONTENT}(?<=[a-z]{{4}})")
_SELDOM_SIDED = [
    word for word, sites in _PARTS.items() if sites[0] != "hand" and word not in ("side", "arm", "foot")
]
_KNOWN = re.compile(rf"\b(?:the|that|his|her|my) {ADJECTIVES}\Z")


def _bearer(page: Sitters, found: re.Match[str], group: str) -> Referent:
    """ "Upon the left cheek" has no owner of its own, and is the subject's."""
    who = page.owner(found.start(group), found.end(group))
    return who if who.sure else page.meant(page.subject_before(found.start())).times(0.7)


def _mark(page: Sitters, found: re.Match[str]) -> Found:
    (kind,), site = _MARKS[found["mark"]], _PARTS[found["part"]]
    who = _bearer(page, found, "side" if found["side"] else "part")
    known = bool(_KNOWN.search(page.shape, max(0, found.start() - 40), found.start()))
    known = known or found["mark"] == "sling"
    if found["side"]:
        yield page.trait(f"side {kind} {site[0]}", [found["side"]], found.span(), who, given=known)
    if kind != "wound":
        yield page.trait(f"site {kind}", site if known else (*site, "new"), found.span(), who, given=known)


def _loss(page: Sitters, found: re.Match[str]) -> Found:
    side, limb = found.groupdict().get("side"), _LIMBS[found["limb"]]
    who = _bearer(page, found, "side" if side else "limb")
    if side:
        yield page.trait(f"side loss {limb}", [side], found.span(), who, given=True)
    if limb != "ear" and not _STILL_THERE.search(found[0]):
        yield page.trait(f"pair {limb}", ["one"], found.span(), who)
        if side and limb == "arm":
            yield page.trait(f"limb {side} arm", ["gone"], found.span(), who)


def _both(page: Sitters, found: re.Match[str]) -> Found:
    owner = page.reference_at(found.start("own")) if found["own"] else None
    subjects = [
        one for one in page.references(found.start()) if one.end <= found.start() and one.role == SUBJECT
    ]
    who = page.meant(owner or (subjects[-1] if subjects else None))
    limb = next((limb for limb, words in _PAIRED.items() if re.search(words, found[0])), "arm")
    yield page.trait(f"pair {limb}", ["both"], found.span(), who)


def _sided(page: Sitters, found: re.Match[str]) -> Found:
    """Whatever is told of a left leg, such as that it is of cork, isn't told of the right."""
    sentence, who = page.sentence(found.start()), _bearer(page, found, "side")
    around = page.shape, max(sentence.start, found.start() - 45), min(sentence.end, found.end() + 45)
    for word in sorted({word for word in _TELLING.findall(*around) if word not in _PARTS}):
        yield page.trait(
            f"side {stem(word)} {_PARTS[found['part']][0]}", [found["side"]], found.span(), who, firm=0.6
        )


def _used(page: Sitters, found: re.Match[str]) -> Found:
    sentence = page.sentence(found.start())
    if not _OF_A_LOSS.search(page.shape, sentence.start, sentence.end):
        yield page.trait(f"limb {found['side']} arm", ["there"], found.span(), page.at(found.start()))


def _powerless(page: Sitters, found: re.Match[str]) -> Found:
    subjects = [
        one for one in page.references(found.start()) if one.end <= found.start() and one.role == SUBJECT
    ]
    power = "speech" if re.search("mute|dumb", found[0]) else "legs"
    who = page.meant(subjects[-1] if subjects else None)
    yield page.trait(f"power {power}", ["gone"], found.span(), who, given=True)


def _powerful(page: Sitters, found: re.Match[str]) -> Found:
    power = "speech" if found["speaks"] else "legs"
    yield page.trait(f"power {power}", ["there"], found.span(), page.at(found.start()))


def _fingers(page: Sitters, found: re.Match[str]) -> Found:
    who = page.meant(page.subject_before(found.start()))
    yield page.trait("pair finger", ["one"], found.span(), who)


FORMS = (
    Form(
        cues(_MARKS),
        rf"{_MARK}(?: [\w'-]+,?){{0,7}}? (?:{_OWN}|one) (?:(?:back|palm|inside"
        rf"|top) of {_OWN} )?+(?:{_SIDE} (?:side of {_OWN} )?)?{_PART}",
        _mark,
    ),
    Form(
        cues(_MARKS),
        rf"\b{_SIDE} {_PART},?(?: [\w'-]+,?){{0,6}}? {_MARK}(?! (?:on|across|over|above)\b)",
        _mark,
    ),
    Form(cues(_MARKS), rf"{_MARK} {_SIDE} {_PART}", _mark),
    Form(
        cues(_GONE, _LAME, "empty bad game"),
        rf"\b{one_of(f'{_GONE} {_LAME} empty bad game')} (?:(?:in|of) {_OWN} )?{_SIDE} {_LIMB}",
        _loss,
    ),
    Form(
        cues(_IN_ITS_PLACE, "wooden"),
        rf"\b(?:{one_of(_IN_ITS_PLACE)}|wooden leg)(?: [a-z]+){{0,6}}? {_OWN} {_SIDE} {_LIMB}",
        _loss,
    ),
    Form(
        cues(_LIMBS),
        rf"\b{_SIDE} {_LIMB},? (?:(?:which|that|was|is|had|been|hung|being|he|she|the|one|long|quite) ){{0,4}}"
        rf"(?:{one_of(f'{_GONE} {_LAME}')}|gone(?=[,.])|lost|(?<=sleeve )empty|pinned up|(?:cut|shot|bitten"
        r"|taken|torn) off|off(?=,)|ended (?:in|at))",
        _loss,
    ),
    Form(
        cues("one"),
        r"\b(?:one-(?=armed|eyed|legged)|(?:only|but|blind in|blind of) one )(?P<limb>arm|eye|leg)(?:g?e?d\b|(?=[,.]))",
        _loss,
    ),
    Form(cues("left right"), rf"\b{_SIDE} (?P<part>{one_of(_SELDOM_SIDED)})", _sided),
    Form(cues("wooden"), r"\b(?:wooden|peg|cork)[ -](?P<limb>leg)(?:ged)?\b", _loss),
    Form(cues("lost missing"), r"\b(?:lost|missing) (?:an?|one) (?P<limb>arm|eye|leg|hand)\b", _loss),
    Form(
        cues("both"),
        rf"\bboth (?:of )?(?P<own>his |her |my )?{ADJECTIVES}(?:hands|arms|fists|eyes|elbows|palms|feet|ankles)\b",
        _both,
    ),
    Form(
        cues("two ten"),
        rf"\b(?P<own>his|her|my) (?:two {ADJECTIVES}(?:hands|arms|fists|eyes)|ten fingers)\b",
        _both,
    ),
    Form(cues("two"), rf"\b(?:with|of) (?P<own>)two {ADJECTIVES}eyes\b", _both),
    stating(
        "one single remaining",
        r"(?:(?<=his )|(?<=her ))(?:one|single|remaining) (?:good )?eye\b",
        "pair eye",
        "one",
    ),
    Form(
        cues("mute dumb"),
        r"\b(?:(?<=born )(?:mute|dumb)|(?<=a )(?:deaf-)?mute(?=[,.])|mute (?:from|since))\b",
        _powerless,
    ),
    Form(
        cues("paralysed paralyzed legs"),
        r"\b(?:paraly[sz]ed (?:from|below) the|(?<=no )use of \w+ legs|lost the use of \w+ legs)",
        _powerless,
    ),
    changing(
        "cured healed voice", r"\b(?:cured|healed|(?:found|recovered|regained) (?:his|her) voice)\b", "power"
    ),
    Form(cues("fingers"), r"\ball (?:ten|five) (?:of )?(?P<own>his |her |my )?fingers\b", _both),
    Form(
        cues("finger fingers"),
        r"\b(?:(?:only |had )+(?:three|four|eight|nine) fingers|(?:lost|missing) (?:an?|one|two"
        r"|three|the \w+) fingers?)\b",
        _fingers,
    ),
    Form(
        cues("left right"),
        rf"(?:\b(?:his|her|my)|{NAME}'s) {_SIDE} (?:hand|arm|fist|palm|wrist)\b(?![ -](?:man|side))",
        _used,
    ),
    Form(
        cues("hands arms"),
        r"\b(?:fold|cross|clapp|rubb|clasp|spread|wr[iu]ng)\w* (?P<own>his|her|my) (?:hands|arms)\b",
        _both,
    ),
)
_SPEAKS, _WALKS = "said shouted whispered called cried sang", "strode walked ran paced climbed stood jumped"
USES = (
    Form(
        cues(_SPEAKS, _WALKS, "got"),
        rf"(?:{NAME}|\bs?he) (?:\w+ly )?(?:(?P<speaks>{one_of(_SPEAKS)}(?! nothing| with))"
        rf"|{one_of(_WALKS)}|got up)",
        _powerful,
    ),
)
