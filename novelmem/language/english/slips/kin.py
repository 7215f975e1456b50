"""Ties between people, in English."""

import re

from novelmem.continuity.portrayal import Form, Found
from novelmem.continuity.referents import NOBODY, SUBJECT, Reference, Referent
from novelmem.language.english.claims.grammar import cues, one_of
from novelmem.language.english.slips.background import ORDERS
from novelmem.language.english.slips.references import BE, KIN, NAME
from novelmem.language.english.slips.sitters import Sitters
from novelmem.reading.records import Gender

_SEXES: dict[str, Gender] = {"m": "male", "f": "female", "-": "unknown"}
_KIN = rf"(?P<kin>{one_of(KIN)})"
_SORTS = (
    "own only dear dearest poor late old young little big elder older eldest oldest younger"
    " youngest twin favourite "
    "favorite beloved unhappy unfortunate married widowed second third good pretty baby kid first gentle"
    " sweet honoured honored excellent"
    " worthy kind elderly aged dying handsome beautiful lovely small tall prodigal darling unmarried surviving"
)
_SORT = rf"(?P<sort>(?:{one_of(_SORTS)}[ -]){{0,3}})"
_OF = rf"(?P<of>{NAME}(?='s? )|\b(?:his|her|my|your)\b|\b[a-z]+(?='s ))(?:'s?)? "
_NAMED_AFTER = re.compile(
    r"(?P<link>,| ?--| ?—|'s name (?:was|is)| was| is|,? (?:named|called))? ?"
    r"(?:(?:the )?(?:mr|mrs|miss|dr|old|young|little|late|poor)\.? )?(?=P)"
)
_NAMED_BEFORE = re.compile(
    rf"(?P<link>,| ?--| ?—|{BE}|, who,? (?:though|as)) (?:(?:the|an?|also|old|after all,?) )?\Z"
)
_LISTED = re.compile(rf"{NAME}(?:'s|, (?:P|his|her|and P|or P)| and (?:P|his|her))")
_CLOSES = re.compile(rf"{NAME}[.?!]")
_CLAUSE = re.compile(rf"{NAME} (?!and\b|who\b|of\b)[a-z]")
_THROUGH = {
    ("elder", "child"): KIN["nephew"][1:],
    ("parent", "elder"): KIN["uncle"][1:],
    ("parent", "parent"): KIN["grandfather"][1:],
    ("child", "child"): KIN["grandson"][1:],
    ("uncle", "child"): KIN["cousin"][1:],
    ("spouse", "elder"): KIN["brother-in-law"][1:],
    ("elder", "spouse"): KIN["brother-in-law"][1:],
}
_IMPLIES = {"spouse": "wed", "child": "children", "elder": "siblings", "younger": "siblings"}


def surname(name: str) -> str:
    return name.partition(" ")[2].rpartition(" ")[2] or name


def _ties(found: re.Match[str]) -> list[str]:
    _, *ties = KIN[found["kin"]]
    order = re.search("eld|older|big|younge|little|baby|kid", found.groupdict().get("sort") or "")
    return (
        ["elder" if order[0] in ("eld", "older", "big") else "younger"] if order and "elder" in ties else ties
    )


def _tie(page: Sitters, found: re.Match[str]) -> Found:
    who, ties = page.at(found.start("of")), _ties(found)
    if (
        " to " in found[0]
        and ties[0] in ("parent", "child", "elder")
        and page.shape.endswith(" a ", 0, found.start())
    ):
        return  # "he was a father to her"
    relative, given = _relative(page, found)
    if not relative.sure and ties[0] != "unrelated":
        about = Reference(found.start(), found.end(), "third", "", _SEXES[KIN[found["kin"]][0]])
        relative = page.about(about, who)
    yield page.trait("kin", ties, found.span("kin"), who, relative, given=given)
    if ties[0] in _IMPLIES:
        yield page.trait(_IMPLIES[ties[0]], ["some"], found.span(), who.times(0.9), given=True)
    if found["kin"] in ("son", "daughter", "brother", "sister"):
        yield page.trait(f"has {found['kin']}", ["some"], found.span(), who, given=True)
    for word in found["sort"].split():
        if word in ORDERS and (ties[0] == "child" or word.endswith("est")) and relative.sure > 0.6:
            yield page.trait("birth order", ORDERS[word], found.span(), relative)


def _relative(page: Sitters, found: re.Match[str]) -> tuple[Referent, bool]:
    """Who the relative is, and whether the tie is taken for granted."""
    shape, start, end = page.shape, found.start(), found.end()
    after = _NAMED_AFTER.match(shape, end) if end == found.end("kin") else None
    if shape.startswith("'s", end) and not after:
        return NOBODY, True
    if after and not (after["link"] and _LISTED.match(shape, after.end())):
        # "To her father, Tom said nothing" and "He is my father, Tom" name somebody else.
        addressed = page.leaf.spans.speech_at(start) and (
            _CLOSES.match(shape, after.end()) or found["of"] == "your"
        )
        if after["link"] != "," or not (_CLAUSE.match(shape, after.end()) or addressed):
            return page.at(after.end()).times(0.95), after["link"] not in (" was", " is")
    if before := _NAMED_BEFORE.search(shape, max(page.sentence(start).start, start - 50), start):
        subject, stated = page.subject_before(before.start()), before["link"][0] not in ",-—"
        set_off = shape[end : end + 1] in ",.;-—" and not shape.startswith(
            (", and P", ", P", ", his", ", her"), end
        )
        if subject and subject.end == before.start() and (stated or (set_off and subject.role)):
            return page.meant(subject).times(1 if stated else 0.85), not stated or "who" in before["link"]
    subject = page.subject_before(start)
    if subject and subject.role == SUBJECT and shape[subject.end : start] in (", as ", ", being "):
        return page.meant(subject).times(0.85), True
    if shape.endswith(("being ", "as "), 0, start):
        later = [one for one in page.references(start) if one.start > end and one.kind in ("third", "name")]
        if later and (later[0].apart or later[0].role == SUBJECT):
            return page.meant(later[0]._replace(start=start, apart=False)).times(0.85), True
    return NOBODY, True


def _has(page: Sitters, found: re.Match[str]) -> Found:
    who, ties = page.meant(page.subject_before(found.start())), _ties(found)
    after = _NAMED_AFTER.match(page.shape, found.end())
    if after and "only" in found[0] and ties[0] == "child":
        yield page.trait("birth order", ["only"], found.span(), page.at(after.end()))
    yield page.trait(
        "kin", ties, found.span("kin"), who, page.at(after.end()).times(0.9) if after else NOBODY
    )
    if ties[0] in _IMPLIES:
        yield page.trait(_IMPLIES[ties[0]], ["some"], found.span(), who)


def _several(page: Sitters, found: re.Match[str]) -> Found:
    """ "Her two sons, Tom and Will"."""
    who = page.meant(page.subject_before(found.start("kin")))
    for name in re.finditer(NAME, found["names"]):
        relative = page.at(found.start("names") + name.start())
        yield page.trait("kin", _ties(found), found.span("kin"), who, relative.times(0.9), given=True)


def _through(page: Sitters, found: re.Match[str]) -> Found:
    """A sister's son is a nephew."""
    ties = _THROUGH.get(
        (KIN[found["first"]][1], "child" if found["kin"] in ("boy", "girl") else KIN[found["kin"]][1])
    )
    if ties:
        relative, given = _relative(page, found)
        span = found.start("first"), found.end()
        yield page.trait("kin", ties, span, page.at(found.start("of")), relative, given=given)


def _called(page: Sitters, found: re.Match[str]) -> Found:
    """ "Yes, papa" tells what the one addressed is to the speaker."""
    start = found.start("kin")
    if page.leaf.spans.speech_at(start) and KIN[found["kin"]][1] not in ("unrelated", "child"):
        listener, sex = page.addressee(start), _SEXES[KIN[found["kin"]][0]]
        if listener.names and sex in ("unknown", page.gender.get(listener.names[0], sex)):
            yield page.trait(
                "kin", _ties(found), found.span("kin"), page.speaker(start), listener.times(0.95), given=True
            )


def _titled(page: Sitters, found: re.Match[str]) -> Found:
    """ "Aunt Jo" is the speaker's aunt, or the aunt of "your"."""
    name = page.page.text[found.start() : found.end()].lower().split()
    if name[1:] and name[0] in ("aunt", "uncle", "cousin", "grandfather", "grandmother"):
        owned = page.shape.endswith(("your ", "his ", "her ", "'s "), 0, found.start())
        who = (
            page.meant(page.subject_before(found.start()))
            if owned
            else page.speaker(found.start()).times(0.85)
        )
        span = found.start(), found.start() + len(name[0])
        yield page.trait("kin", KIN[name[0]][1:], span, who, page.at(found.start()), given=True)


def _pair(page: Sitters, found: re.Match[str]) -> Found:
    word = found["kin"].split()[0].removesuffix("s")
    ties = KIN.get(word, KIN["brother" if word in ("twin", "sibling") else "husband"])[1:]
    yield page.trait("kin", ties, found.span("kin"), page.at(found.start()), page.at(found.start("other")))


def _married(page: Sitters, found: re.Match[str]) -> Found:
    who = page.meant(page.subject_before(found.start()))
    yield page.trait("kin", ["spouse"], found.span(), who, page.at(found.end()).times(0.9))


FORMS = (
    Form(cues(KIN), rf"{_OF}{_SORT}{_KIN}", _tie),
    Form(
        cues(KIN),
        rf"\b{_SORT}{_KIN} (?:of|to) (?:(?:old|the late|poor) )?(?P<of>{NAME}(?!'(?!s[,.;]))|mine|hers|yours)",
        _tie,
    ),
    Form(cues(KIN), rf"{_OF}(?P<first>{one_of(KIN)})'s {_SORT}(?P<kin>boy|girl|{one_of(KIN)})", _through),
    Form(cues(KIN), rf"\b(?:had|has|have) (?:an?|one|but one|only one) {_SORT}{_KIN}", _has),
    Form(
        cues(word + "s" for word in KIN),
        rf"\b(?P<kin>{'|'.join(KIN)})s(?:,|:| ?--| ?—)? ?(?P<names>(?:{NAME}, ){{0,4}}{NAME},? and {NAME})",
        _several,
    ),
    Form(cues(KIN), rf"(?:, |[“\"‘])(?:(?:my )?dear(?:est)? )?{_KIN}(?=[,.!?])", _called),
    Form(cues("aunt uncle cousin grandfather grandmother"), NAME, _titled),
    Form(
        cues("brothers sisters brother cousins twins siblings wife married"),
        rf"{NAME} and (?P<other>{NAME}),? (?:who )?(?:were|are) (?:first )?"
        r"(?P<kin>brothers|sisters|brother and sister|cousins|twins|siblings|(?:husband|man) and wife|married)\b",
        _pair,
    ),
    Form(cues("married"), r"(?:(?<=[PQ] )|(?<=had )|(?<=was )|(?<=he ))married (?:to )?(?=P)", _married),
)
