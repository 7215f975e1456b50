"""Ages and the passing of years, in English."""

import re
from collections.abc import Iterator

from novelmem.continuity.portrayal import Form, Found, Portrayal
from novelmem.language.english.claims.grammar import cues
from novelmem.language.english.claims.numbers import NUMBER, NUMBER_CUES, digits
from novelmem.language.english.slips.references import BE
from novelmem.language.english.slips.sitters import Sitters, changing

_AGE = rf"(?P<age>{NUMBER})"
_ROUGHLY = "about|nearly|almost|scarcely|some|hardly|not yet|over|near|past|perhaps"
_ABOUT = rf"(?P<about>(?:(?:only|just|now|barely|but|already|still|then|{_ROUGHLY}) ){{0,2}})"
_AT_DEATH = re.compile(
    r"\b(?:s?he|who|PQ*) (?:had )?died|\b(?:his|her) death|\b(?:s?he|PQ*) was (?:killed|drowned)"
)
_THEN = re.compile(
    r"\b(?:when|then|at the time|that (?:night|day|time)|had been|since|until|till|before|after|ago|will"
    r"|shall|once|died|death|dead|killed|drowned|buried|look(?:ed|s)|felt|seemed)\b|'ll"
)
_SKIP = re.compile(
    rf"(?:(?P<years>{NUMBER}|\ba) )?\b(?P<unit>years?|decades?|winters|summers) "
    r"(?:later|after|passed|went by|had (?:passed|gone|elapsed)|since|rolled|slipped)"
    r"|\b(?:birthday|next (?:year|spring|summer|autumn|winter)|following (?:year|spring|summer|autumn|winter))"
)
# How an ordinal ends, and its cardinal.
_ORDINALS = {
    **{"first": "one", "second": "two", "third": "three", "fifth": "five", "eighth": "eight"},
    **{"ninth": "nine", "twelfth": "twelve", "ieth": "y", "xth": "x", "nth": "n", "rth": "r"},
}
_MANY = 100


def skips(page: Portrayal) -> Iterator[tuple[int, int]]:
    for found in _SKIP.finditer(page.shape):
        counted = int(digits(found["years"] or "") or (_MANY if (found["unit"] or "").endswith("s") else 1))
        yield found.start(), counted * (10 if "decade" in found[0] else 1)


def _age(page: Sitters, found: re.Match[str]) -> Found:
    age, (start, end) = int(digits(found["age"]) or 0), found.span()
    if not 1 < age < 1000 or page.shape.endswith((" or ", " to "), 0, start):
        return
    sentence = page.sentence(start)
    around = (page.shape, max(sentence.start, start - 60), min(sentence.end, end + 60))
    clause = re.compile("[,;]| and ").search(page.shape, end, around[2])
    slack = max(1, age // 8) if re.search(_ROUGHLY, found.groupdict().get("about") or "") else 0
    dated = (
        _THEN.search(*around[:2], clause.start() if clause else around[2])
        or "at " in page.shape[max(0, start - 3) : start + 3]
    )
    aspect = "age at death" if _AT_DEATH.search(*around) else "age then" if dated else "age"
    if "-year-old" in found[0] and not (page.reference_at(end + 1) and page.shape[end] == " "):
        return  # thirty-year-old birches
    if "-year-old" in found[0]:
        who = page.at(end + 1)
    elif "verb" in found.re.groupindex:
        subject = page.subject_before(start)
        who = page.meant(subject if subject and subject.end == start else None)
    elif "opens" in found.re.groupindex:
        who = page.subject_of(found.start("age"))
        aspect = aspect if re.search(r"\bhad\b|when", page.shape[end : sentence.end]) else "age"
    elif found[0].startswith("at "):
        who = page.meant(page.subject_before(start) or page.reference_at(end + 2)).times(0.9)
    else:
        who = page.subject_of(start)
        who = who if who.sure else page.owner(start, end)
    span = found.start("about" if "not yet" in found[0] else "age"), found.end("age")
    yield page.trait(aspect, map(str, (age - slack, age + slack)), span, who)


def _nth(page: Sitters, found: re.Match[str]) -> Found:
    spelt = re.sub("|".join(_ORDINALS), lambda ending: _ORDINALS[ending[0]], found["nth"])
    if (age := int(digits(spelt) or 0) if re.fullmatch(NUMBER, spelt) else 0) > 7:
        sentence = page.sentence(found.start())
        aspect = "age then" if _THEN.search(page.shape, sentence.start, sentence.end) else "age"
        who = page.meant(page.subject_before(found.start("nth")))
        yield page.trait(aspect, map(str, (age - 1, age)), found.span("nth"), who)


def _decade(page: Sitters, found: re.Match[str]) -> Found:
    low, sentence = int(digits(found["tens"] + "y") or 0), page.sentence(found.start())
    dated = _THEN.search(page.shape, sentence.start, sentence.end)
    within = page.subject_before(found.start())
    yield page.trait(
        "age then" if dated else "age", map(str, (low, low + 9)), found.span(), page.meant(within)
    )


FORMS = (
    Form(cues("old age"), rf"\b{_ABOUT}{_AGE}[ -]years?[ -](?:old|of age)\b", _age),
    Form(NUMBER_CUES, rf"(?<=[PQ], ){_AGE}(?=, )", _age),
    Form(
        NUMBER_CUES,
        r"(?<![a-z,] )\b(?P<opens>at) (?P<age>(?:[a-z]+ty|[a-z]+teen)(?:-[a-z]+)?)(?=,? (?:s?he |P))",
        _age,
    ),
    Form(
        cues("year birthday"),
        r"\b(?:in (?=.{4,22} year)|(?=.{4,22} birthday))(?:his|her|my) (?P<nth>[a-z-]+(?:th|first|second"
        r"|third)) (?:year|birthday)\b(?! (?:of|at|as|in)\b)",
        _nth,
    ),
    Form(cues("age aged"), rf"\b(?:at the age of|aged) {_ABOUT}{_AGE}", _age),
    Form(
        cues("was is am m turned are"),
        rf"(?P<verb>{BE}| (?:had )?(?:only )?(?:just )?turned) {_ABOUT}{_AGE}"
        r"(?=[,.;!]| (?:now|last|when|and(?! (?:six|a half))|that|this|at the time)\b)",
        _age,
    ),
    Form(
        cues("man woman girl boy lad lady child youth fellow gentleman"),
        rf"(?:man|girl|boy|lad|lady|child|youth|fellow) of {_ABOUT}{_AGE}(?=[,.;!]| (?:with|who|and|summers"
        rf"|years(?! of| old|'))\b)",
        _age,
    ),
    Form(
        NUMBER_CUES,
        rf"(?:(?<=\bhis )|(?<=\bher )|(?<=\bmy )){_AGE} years\b(?=[,.;]| (?:had|s?he|were|sat|weighed)\b)",
        _age,
    ),
    Form(
        cues("twenties thirties forties fifties sixties seventies eighties nineties"),
        r"\bin (?:his|her|my) (?:early |mid-?|middle |late )?(?P<tens>[a-z]+t)ies\b",
        _decade,
    ),
    changing("reborn reincarnated rejuvenated", r"\b(?:reborn|reincarnated|rejuvenated)\b", "age", "rank"),
)
