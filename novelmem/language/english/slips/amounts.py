"""Counts, measures, sums and dates in English."""

import re
from collections.abc import Iterator

from novelmem.continuity.details import PER, Detail
from novelmem.language.english.claims.numbers import digits
from novelmem.language.english.slips.nouns import head_of, is_plural, lowered, noun_phrase
from novelmem.language.english.slips.stems import stem
from novelmem.language.numerals import parse_english
from novelmem.language.wordlists import word_list
from novelmem.reading.leaf import Leaf

_UNITS = {
    stem(unit): (kind, float(size))
    for unit, kind, size in map(str.split, word_list("english", "slips/amount_units"))
}
_LOOSE = frozenset(map(head_of, word_list("english", "slips/amount_loose")))
_WORD = (
    r"(?:one|two|three|four(?:teen)?|five|six(?:teen|ty)?|seven(?:teen|ty)?|eight(?:een|y)?|nine(?:teen|ty)?|ten"
    r"|eleven|twelve|thirteen|fifteen|twenty|thirty|forty|fifty|hundred|thousand|million|dozen)\b"
)
_ORDINAL = r"(?:(?:twenty|thirty)[ -])?(?:first|second|third|[a-z]{3,9}th)\b|\d\d?(?:st|nd|rd|th)\b"
_MONTH = "january|february|march|april|may|june|july|august|september|october|november|december"
_NUMBER = re.compile(
    rf"(?<![\w.,:-])(?:(?P<sign>[£$€])?(?P<figures>\d{{1,9}}(?:,\d{{3}})*(?:\.\d+)?)(?![\w:])"
    rf"|(?=[tfsenohmdb])(?:{_WORD}(?:[ -](?:and[ -](?:a )?)?{_WORD}){{0,6}}"
    r"|twin\b|single\b|only\b|fortnight\b|twelvemonth\b|half an? (?:mile|hour|crown)\b|both\b))"
)
_SPECIAL = {"twin": 2, "both": 2, "single": 1, "only": 1}
_SET_AMOUNTS = {
    "fortnight": ("duration", "14"),
    "twelvemonth": ("duration", "365"),
    "half a mile": ("length", "31680"),
    "half an hour": ("duration", "0.0208"),
    "half a crown": ("money", "30"),
}
_SIGNS = {"£": "pound", "$": "dollar", "€": "euro"}
_DATE = re.compile(
    rf"\b(?:(?P<day>{_ORDINAL}|\d\d?) (?:of )?(?P<month>{_MONTH})|(?P<month2>{_MONTH}) (?:the )?"
    rf"(?P<day2>{_ORDINAL}|\d\d?))\b"
)
_HAS_MONTH = re.compile(_MONTH.title())
_FLOOR = re.compile(r"\b([a-z]+)[ -](?:floor|storey)\b")
_PART_BEFORE = re.compile(
    r"\b(?:other|another|first|last|next|remaining|further|extra|additional|every|or|most|nearest"
    r"|half|in an?|of an?|chapter|page|past|several|few|many|any|between|\w+ty to|" + _WORD + r" to) $"
)
_PART_AFTER = re.compile(
    rf" (?:or|to {_WORD}|more|other|others|of (?:them|us|you|these|those|which|whom)|per ?cent|thirds?|quarters?)\b"
    r"|[ -]\w+[ -](?:old|of age|more|later|earlier|after(?:wards?)?|left|or (?:so|more|two)|older|younger|too)\b|-\d"
)
_ROUGH = re.compile(
    r"\b(?:about|nearly|almost|some|roughly|over|under|around|near|perhaps|barely|good|quite"
    r"|than|least|within) (?:an? )?$"
)
_DEFINITE = re.compile(r"(?:\b(?:the|th[eo]se|that|this|his|her|its|their|my|our|your|all)|'s) (?:\w+ )?$")
_LABEL = re.compile(
    r"\b(no\.|number|room|platform|cell|flat|apartment|ward|berth|pier|gate|deck|level|slip|dock|bay"
    r"|suite|cabin|track|sector|block|lot|unit|locker|hangar|table|route) $"
)
_YEAR = re.compile(r"1[0-9]\d\d|20\d\d")
_OF = re.compile(r" of (?:the |his |her |their |its )?")
_WHOLE = re.compile(r" of (?:the|his|her|their|its|my|our)(?: \w+'s)?")
_SOLE = re.compile(r"\b(?:(?:the|its|only|but) one|(?:the|its|a) single|its only)$")
_MULTIPLIED = re.compile(r" (?:the|an?(?! (?:day|week|month|year))|as|his|her|its|their|what)\b")
_OCCASION = re.compile(
    r"\b(?:dr[au]nk|ate|eaten|caught|took|smoked|lit|boiled|picked|ordered|poured|fired|saw|passed) $"
)
_BODY_OF = re.compile(
    r"\b(crew|staff|garrison|population|council|family|jury|fleet|class|team|household) of $"
)
_PACKS = frozenset({"pair", "set", "brace", "piece"})
_CLOCK = re.compile(r" o'clock| [ap]\.?m\b")
_AGO = re.compile(r"[ -]\w+ (?:ago|since|now|back|before)\b")
_ASPECT_AFTER = re.compile(
    r"[ -](?:(?P<height>high|tall|in height|above|up\b|from the ground)|(?P<depth>deep|down\b|below)"
    r"|(?P<width>wide|across(?! the)|broad)|(?P<extent>long\b|in length)|(?P<distance>away|off\b|from|distant"
    r"|between|to\b|apart)"
    r"|(?P<yearly>a.year|per annum|yearly)|(?P<weekly>a week)|(?P<monthly>a month)|(?P<each>each|apiece|a head)"
    r"|(?P<ago>ago|since)|(?P<reward>reward))"
)
_ASPECT_BEFORE = re.compile(
    r"\b(?:(?P<height>height)|(?P<depth>depth)|(?P<distance>distance|walk|drive|ride)|(?P<yearly>income|salary|annuity)"
    r"|(?P<worth>worth|valued?|fortune|cost|price|paid)|(?P<reward>reward)|(?P<debt>debt|owe[ds]?))"
    r"(?: (?:of|at|was|is|him|her|me|about|some|nearly|only))* $"
)
_RATE = re.compile(
    r" (?:an?|per) (?!year|annum|week|month)(?P<per>[a-z]+)(?!-)| the (?P<by>ton|pound|yard|acre|dozen|bushel)\b"
)
_SOLD_BY = frozenset({"dozen", "sack", "load", "bottle", "barrel", "box", "stone", "word", "page", "time"})
_EXTENTS = frozenset({"height", "depth", "width", "extent", "distance"})
_STERLING = re.compile(r" (?:a.year|per annum|sterling|apiece)")
_FINEST = re.compile(r" of the (?:[a-z]+est|most [a-z]+)")
_BARE_AFTER = re.compile(r"[,.;!?\"”]| (?:in all|altogether|of (?:the|his|her))\b")
_BARE_BEFORE = re.compile(
    r"\b(?:there (?:are|were)|counted|numbered|all|the|only|had|has|have|of|at|to|but) $"
)


def details(leaf: Leaf) -> Iterator[Detail]:
    text = leaf.kept(lowered)
    dates = list(_dates(leaf.page.text, text))
    yield from dates
    for floor in _FLOOR.finditer(text) if "floor" in text or "storey" in text else ():
        if floor[1] == "ground" or (re.fullmatch(_ORDINAL, floor[1]) and parse_english(floor[1])):
            yield Detail("floor", "", str(parse_english(floor[1]) or 0), *floor.span(), definite=True)
    for number in _NUMBER.finditer(text):
        before = text[max(0, number.start() - 24) : number.start()]
        if _PART_BEFORE.search(before) or _PART_AFTER.match(text, number.end()):
            continue
        if any(date.start <= number.start() < date.end for date in dates):
            continue
        if detail := _amount(text, number, before):
            yield detail._replace(
                definite=detail.definite
                or bool(_DEFINITE.search(text, max(0, detail.start - 24), detail.start)),
                rough=detail.rough or bool(_ROUGH.search(before)) or "dozen" in number[0],
                aspect=_aspect(text, detail),
                loose=detail.loose or bool(_OCCASION.search(before)),
            )


def _aspect(text: str, detail: Detail) -> str:
    rate = _RATE.match(text, detail.end) if detail.unit else None
    if rate and ((per := rate["per"] or rate["by"]) in _SOLD_BY or stem(per) in _UNITS):
        return PER + per
    found = _ASPECT_AFTER.match(text, detail.end) or _ASPECT_BEFORE.search(
        text, max(0, detail.start - 30), detail.start
    )
    aspect = str(found.lastgroup) if found else ""
    return aspect if (aspect in _EXTENTS) == (detail.kind == "length") else ""


def _dates(spelt: str, text: str) -> Iterator[Detail]:
    for month in _HAS_MONTH.finditer(spelt):
        date = _DATE.search(text, max(0, month.start() - 20), month.end() + 20)
        if (
            date
            and date.start() <= month.start() < date.end()
            and (day := digits(date["day"] or date["day2"]))
        ):
            yield Detail("date", "", f"{month[0].lower()} {day}", *date.span())


def _amount(text: str, number: re.Match[str], before: str) -> Detail | None:
    start, end = number.span()
    if number[0] in _SET_AMOUNTS:
        kind, amount = _SET_AMOUNTS[number[0]]
        return Detail(kind, "", amount, start, end, rough=True, loose=kind == "duration")
    value = float(
        _SPECIAL.get(number[0]) or (number["figures"] or "").replace(",", "") or digits(number[0]) or 0
    )
    value /= 2 if before.endswith("half a ") else 1
    nouns = noun_phrase(text, end, counted=True)
    if before.endswith("all ") and (whole := _WHOLE.match(text, end)):
        nouns = noun_phrase(text, whole.end(), counted=True)
    if finest := _FINEST.match(text, end):
        nouns = noun_phrase(text, finest.end(), counted=True)
    if value >= 50 and not number["sign"] and _STERLING.match(text, end):
        return Detail("money", "", f"{value * _UNITS['pound'][1]:g}", start, end, "pound")
    if number["sign"]:
        kind, size = _UNITS[unit := _SIGNS[number["sign"]]]
        return Detail(kind, "", f"{value * size:g}", start, end, unit)
    if label := _LABEL.search(before):
        return Detail(
            "label", "", f"{value:g}", start - len(label[0]), end, label[1].replace("no.", "number"), True
        )
    if clock := _CLOCK.match(text, end):
        return Detail("hour", "", f"{value:g}", start, clock.end(), loose=True)
    if _YEAR.fullmatch(number[0]) and not (nouns and is_plural(nouns[0][0])):
        return Detail("year", "", number[0], start, end)
    return _quantity(text, number, before, value, nouns)


def _quantity(
    text: str, number: re.Match[str], before: str, value: float, nouns: list[re.Match[str]]
) -> Detail | None:
    start, end = number.span()
    if value == 1 and not (
        number[0] == "one" and nouns and nouns[0][0] in ("mile", "league", "year", "month")
    ):
        sole = nouns and _SOLE.search(before + number[0]) and stem(nouns[-1][0]) not in _UNITS
        return _count(text, 1, start, nouns) if sole else None
    measured = next((noun for noun in nouns[:2] if stem(noun[0]) in _UNITS), None)
    if (
        measured
        and (measured is nouns[-1] or measured is nouns[0])
        and not (stem(measured[0]) == "gold" and nouns[1:])
    ):
        return _measure(text, value, start, measured)
    if nouns and nouns[-1][0] != "ones" and (is_plural(nouns[-1][0]) or text[end] == "-"):
        return _count(text, value, start, nouns if text[end] != "-" else nouns[:1])
    if body := _BODY_OF.search(before):
        return Detail("count", head_of(body[1]), f"{value:g}", start - len(body[0]), end)
    if value > 2 and _BARE_AFTER.match(text, end) and _BARE_BEFORE.search(before):
        return Detail("count", "", f"{value:g}", start, end)
    return None


def _measure(text: str, value: float, start: int, noun: re.Match[str]) -> Detail:
    unit = stem(noun[0])
    kind, size = _UNITS[unit]
    if text.startswith(" and a half", noun.end()):
        value += 0.5
    running = kind == "duration" and bool(_AGO.match(text, noun.start() - 1))
    loose = kind == "duration" and size < 7
    return Detail(kind, "", f"{value * size:g}", start, noun.end(), unit, running=running, loose=loose)


def _count(text: str, value: float, start: int, nouns: list[re.Match[str]]) -> Detail:
    packed = _OF.match(text, nouns[-1].end()) if stem(nouns[-1][0]) in _PACKS else None
    if packed and (contents := noun_phrase(text, packed.end() - 1, counted=True)):
        nouns = contents
    head = head_of(nouns[-1][0])
    if head == "time" and _MULTIPLIED.match(text, nouns[-1].end()):
        return Detail("multiple", "", f"{value:g}", start, nouns[-1].end())
    qualifier = stem(nouns[-2][0]) if nouns[1:] else ""
    return Detail(
        "count",
        head,
        f"{value:g}",
        start,
        nouns[-1].end(),
        loose=head in _LOOSE and (value < 20 or value % 50 == 0),
        qualifier=qualifier,
    )
