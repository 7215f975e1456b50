"""Counts, measures, sums and dates in English."""

import re
from collections.abc import Iterator

from novelmem.continuity.details import Detail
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
    r"|twin\b|single\b|only\b|fortnight\b|both\b))"
)
_SPECIAL = {"twin": 2, "both": 2, "single": 1, "only": 1}
_SIGNS = {"£": "pound", "$": "dollar", "€": "euro"}
_DATE = re.compile(
    rf"\b(?:(?P<day>{_ORDINAL}|\d\d?) (?:of )?(?P<month>{_MONTH})|(?P<month2>{_MONTH}) (?:the )?"
    rf"(?P<day2>{_ORDINAL}|\d\d?))\b"
)
_HAS_MONTH = re.compile(_MONTH.title())
_FLOOR = re.compile(r"\b([a-z]+)[ -](?:floor|storey)\b")
_PART_BEFORE = re.compile(
    r"\b(?:other|another|first|last|next|remaining|further|extra|additional|every|or|than|least|most|within|nearest"
    r"|half(?: an?)?|of an?|chapter|page|past|several|few|many|any|between|\w+ty to|" + _WORD + r" to) $"
)
_PART_AFTER = re.compile(
    rf" (?:or|to {_WORD}|more|other|others|of (?:them|us|you|these|those|which|whom)|per ?cent|thirds?|quarters?)\b"
    r"|[ -]\w+[ -](?:old|of age|more|later|earlier|after(?:wards?)?|left|or (?:so|more|two)|older|younger|too)\b|-\d"
)
_ROUGH = re.compile(
    r"\b(?:about|nearly|almost|some|roughly|over|under|around|near|perhaps|barely|good|quite) (?:an? )?$"
)
_DEFINITE = re.compile(r"(?:\b(?:the|th[eo]se|that|this|his|her|its|their|my|our|your|all)|'s) (?:\w+ )?$")
_LABEL = re.compile(r"\b(no\.|number|room|platform|cell|flat|apartment|ward|berth|pier|gate|deck|level) $")
_YEAR = re.compile(r"1[0-9]\d\d|20\d\d")
_OF = re.compile(r" of (?:the |his |her |their |its )?")
_WHOLE = re.compile(r" of (?:the|his|her|their|its|my|our)(?: \w+'s)?")
_PACKS = frozenset({"pair", "set", "brace", "piece"})
_CLOCK = re.compile(r" o'clock| [ap]\.?m\b")
_AGO = re.compile(r"[ -]\w+ (?:ago|since|now|back|before)\b")
_BARE_AFTER = re.compile(r"[,.;!?\"”]| (?:in all|altogether|of (?:the|his|her))\b")
_BARE_BEFORE = re.compile(r"\b(?:there (?:are|were)|counted|numbered|all|the|only|had|has|have) $")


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
                definite=detail.definite or bool(_DEFINITE.search(before)),
                rough=bool(_ROUGH.search(before)) or "dozen" in number[0],
            )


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
    if number[0] == "fortnight":
        return Detail("duration", "", "14", start, end, "week", loose=True)
    value = float(
        _SPECIAL.get(number[0]) or (number["figures"] or "").replace(",", "") or digits(number[0]) or 0
    )
    nouns = noun_phrase(text, end, counted=True)
    if before.endswith("all ") and (whole := _WHOLE.match(text, end)):
        nouns = noun_phrase(text, whole.end(), counted=True)
    if number["sign"]:
        kind, size = _UNITS[unit := _SIGNS[number["sign"]]]
        return Detail(kind, "", f"{value * size:g}", start, end, unit)
    if label := _LABEL.search(before):
        return Detail(
            "label", "", f"{value:g}", start - len(label[0]), end, label[1].replace("no.", "number")
        )
    if clock := _CLOCK.match(text, end):
        return Detail("hour", "", f"{value:g}", start, clock.end(), loose=True)
    if _YEAR.fullmatch(number[0]) and not (nouns and is_plural(nouns[0][0])):
        return Detail("year", "", number[0], start, end)
    if value == 1:
        sole = (
            nouns
            and re.search(r"\b(?:the|its|a)" + " $", before)
            and (number[0] == "single" or "a " not in before[-2:])
        )
        return _count(text, 1, start, nouns) if sole and stem(nouns[-1][0]) not in _UNITS else None
    measured = next((noun for noun in nouns[:2] if stem(noun[0]) in _UNITS), None)
    if (
        measured
        and (measured is nouns[-1] or measured is nouns[0])
        and not (stem(measured[0]) == "gold" and nouns[1:])
    ):
        return _measure(text, value, start, measured)
    if nouns and (is_plural(nouns[-1][0]) or text[end] == "-"):
        return _count(text, value, start, nouns if text[end] != "-" else nouns[:1])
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
    qualifier = stem(nouns[-2][0]) if nouns[1:] else ""
    return Detail(
        "count", head, f"{value:g}", start, nouns[-1].end(), loose=head in _LOOSE, qualifier=qualifier
    )
