"""Marriage, family, birthplace and trade, in English."""

import re

from novelmem.continuity.portrayal import Form, Found, classes
from novelmem.continuity.referents import NOBODY, Referent
from novelmem.language.english.claims.grammar import CONTENT, cues, one_of
from novelmem.language.english.slips.references import BE, NAME
from novelmem.language.english.slips.sitters import Sitters, changing

_TRADES, _NATIONS = classes("english", "trades"), classes("english", "nations")
_TRADE = rf"(?:{CONTENT},? ){{0,2}}?(?P<trade>{one_of(_TRADES)})"
_ENDS = (
    r"(?=[,.;:]| ?--| ?—| (?:by|in|at|of|and|before|for|who|all|from|with|until|on|to|here|there"
    r"|himself|herself|now|when|like)\b)"
)
_WORKS = one_of(
    "work worked works working living years career practice practised practiced training trained served serving "
    "duties post position job employed days life experience"
)
_PLACE = re.compile(r"[A-Z][\w’'-]+(?:(?:,| in)? [A-Z][a-z][\w’'-]+){0,3}")
_NO_PLACE = re.compile(r"(?:Jan|Febr)uary|March|April|May|Ju(?:ne|ly)|August|\w+ber\b|[A-Z]\w+day|The\b")
_PARENT = r"(?P<parent>father|dad|papa|mother|mom|mum)"
ORDERS: dict[str, tuple[str, ...]] = {
    **{word: (word,) for word in ("eldest", "youngest", "second", "third", "only")},
    **dict.fromkeys(["oldest", "firstborn", "first-born"], ("eldest",)),
    **dict.fromkeys(["elder", "older"], ("eldest", "second")),
    "younger": ("youngest", "second", "third"),
}
_BIRTH = cues(
    "born native birthplace hailed hails grew grown brought raised childhood boyhood girlhood originally"
)


def _being(words: str, source: str, aspect: str, value: str) -> Form:
    def read(page: Sitters, found: re.Match[str]) -> Found:
        yield page.trait(aspect, [value], found.span(), page.subject_of(found.start()))

    return Form(cues(words), source, read)


def _birthplace(page: Sitters, found: re.Match[str]) -> Found:
    place = _PLACE.match(page.page.text, found.start("place"))
    if place and not _NO_PLACE.match(place[0]):
        start = found.start("cue")
        who = (
            page.owner(start, start)
            if found["cue"].startswith(("native", "birth"))
            else page.subject_of(start)
        )
        who = page.meant(page.subject_before(start)) if "hood" in found["cue"] else who
        yield page.trait("birthplace", re.findall(r"[A-Z]\w+", place[0]), place.span(), who)


def _trade(page: Sitters, found: re.Match[str]) -> Found:
    if page.shape.startswith(
        (
            " of his",
            " of her",
            " of human",
            " of character",
            " of men",
            " of such",
            ", and the",
            ", the",
            " and the",
        ),
        found.end(),
    ):
        return  # "the minister of his charity", or one in a list
    who = page.at(found.end() - 1) if found[0].endswith("P") else page.subject_of(found.start("trade"))
    if found.groupdict().get("works"):
        who = page.meant(page.subject_before(found.start()))
    yield page.trait("trade", _TRADES[found["trade"]], found.span("trade"), who)


def _parents_trade(page: Sitters, found: re.Match[str]) -> Found:
    parent, start = found["parent"], found.start()
    if parent in ("son", "daughter", "child"):
        who = page.subject_of(start)
    elif page.shape[start - 1 : start] in ("“", '"') or start == page.sentence(start).start:
        who = page.speaker(start)
    else:
        who = page.owner(start, start) if not page.reference_at(start) else _child(page, start)
    aspect = "mother's trade" if parent in ("mother", "mom", "mum") else "father's trade"
    yield page.trait(aspect, _TRADES[found["trade"]], found.span("trade"), who)


def _child(page: Sitters, offset: int) -> Referent:
    before = [one for one in page.references(offset) if one.end < offset]
    return page.meant(before[-1]) if before and offset - before[-1].end < 14 else NOBODY


def _doctor(page: Sitters, found: re.Match[str]) -> Found:
    """Some doctors are scholars, so the title alone is weak."""
    if page.page.text.startswith(("Dr. ", "Dr ", "Doctor "), found.start()):
        yield page.trait(
            "trade",
            ["medicine", "science", "teaching", "church"],
            found.span(),
            page.at(found.start()).times(0.7),
        )


def _nation(page: Sitters, found: re.Match[str]) -> Found:
    yield page.trait(
        "nation", _NATIONS[found["word"]], found.span("word"), page.subject_of(found.start("word"))
    )


def _lacks(page: Sitters, found: re.Match[str]) -> Found:
    yield page.trait(
        f"has {found['kin']}", ["none"], found.span(), page.meant(page.subject_before(found.start()))
    )


def _order(page: Sitters, found: re.Match[str]) -> Found:
    yield page.trait("birth order", ORDERS[found["order"]], found.span(), page.subject_of(found.start()))


FORMS = (
    _being(
        "children sons daughters boys girls",
        r"\b(?:two|three|four|five|six|several) (?:\w+ )?(?:children|sons|daughters)\b",
        "children",
        "some",
    ),
    _being(
        "bachelor spinster unmarried maid",
        rf"\b(?:bachelor|spinster|unmarried|old maid){_ENDS}",
        "wed",
        "none",
    ),
    _being(
        "never",
        r"\bnever (?:been )?(?:married|wed|(?:taken|had) a (?:wife|husband))\b(?! (?:him|her|again|P))",
        "wed",
        "none",
    ),
    _being(
        "married widow widower",
        r"\b(?:married(?= (?:wo)?man| P| to P| an? |[,.]| for| in| at)|widow(?:er)?\b)",
        "wed",
        "some",
    ),
    _being("only", r"\bonly child(?:ren)?\b", "siblings", "none"),
    _being(
        "brother brothers sister sisters siblings",
        r"\b(?:no|neither|never had a|without) (?:brothers? n?or (?:a )?sisters?"
        r"|sisters? n?or brothers?|siblings)\b",
        "siblings",
        "none",
    ),
    _being(
        "childless children", r"\b(?:childless|no children|never had (?:any )?children)\b", "children", "none"
    ),
    Form(
        cues("son sons daughter daughters brother brothers sister sisters"),
        r"\b(?:(?:had|has|have|having|and|but) no|never (?:had|been blessed with) a) (?P<kin>son|daughter"
        r"|brother|sister)s?"
        r"(?=[,.;]| (?:of|and|n?or|to)\b)",
        _lacks,
    ),
    Form(
        cues(ORDERS),
        rf"\b(?P<order>{one_of(ORDERS)})(?: (?:son|daughter|child)\b"
        r"|(?<=[tr])(?: member)? (?:of|in) (?:[\w']+ ){0,4}?(?:sons|daughters|children|brothers|sisters"
        r"|family|girls|boys|siblings|them|us|three|four|five|six|seven)\b)",
        _order,
    ),
    Form(
        _BIRTH,
        r"\b(?P<cue>born (?:and (?:bred|raised|brought up) )?(?:in|at)|native of|native (?:(?:town"
        r"|village|city|county) of)?"
        r"|(?:grew|grown|brought) up in|raised in|(?:childhood|boyhood|girlhood) in|(?:came|comes?) originally from"
        r"|hail(?:ed|s) from|birthplace(?:,| was| is| of)) ?(?P<place>)(?=\w)",
        _birthplace,
    ),
    Form(
        _BIRTH,
        r"\b(?P<place>[a-zPQ]+), (?:(?:his|her|my) (?:own )?|where (?:s?he|i) (?:was|had been) )"
        r"(?P<cue>birthplace|native (?:town|place|village|city)|born)\b",
        _birthplace,
    ),
    Form(
        cues("father dad papa mother mom mum"),
        rf"\b{_PARENT}(?:(?:'s name was {NAME},? and s?he| {NAME}|, {NAME},)?{BE}|,"
        rf"| (?:had )?worked as) (?:an?|the) {_TRADE}(?!'s)",
        _parents_trade,
    ),
    Form(
        cues("son daughter child"),
        rf"\b(?P<parent>son|daughter|child) of (?:an?|the) {_TRADE}(?!'s)",
        _parents_trade,
    ),
    Form(cues("son daughter"), rf"(?<=a ){_TRADE}'s (?P<parent>son|daughter)\b", _parents_trade),
    Form(
        cues(_TRADES),
        rf"(?:\b(?P<works>{_WORKS} as (?:an? |the )?)|\b(?:an?|the|our|their) |'s ){_TRADE}"
        rf"(?:,? P(?=Q*[,.])|{_ENDS}| (?=s?he |kept|had|was|took|[a-z]+ed\b))",
        _trade,
    ),
    changing(
        "wedding married marriage marry bride honeymoon wed",
        r"\b(?:wedding|honeymoon|bride|(?:were|was|be|got|get|are|just) married|(?:his|her"
        r"|their) marriage|marry)\b",
        "wed",
    ),
    changing(
        "baby born pregnant birth adopted",
        r"\b(?:baby|was born|pregnant|birth|adopted)\b",
        "children",
        "siblings",
    ),
    changing(
        "became become retired apprenticed job post",
        r"\b(?:bec[ao]me an?|retired|apprenticed|(?:new|took a|found a|got a) (?:job|post))\b",
        "trade",
    ),
    Form(cues("dr doctor"), NAME, _doctor),
    Form(cues(_NATIONS), rf"\b(?P<word>{one_of(_NATIONS)})(?=[,.;]| (?:by|and|of|from|who)\b)", _nation),
)
