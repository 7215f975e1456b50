"""Dates, weekdays and seasons in English."""

import re
from collections.abc import Iterator

from novelmem.continuity.calendar import Date, Reading
from novelmem.language.english.claims.numbers import ORDINAL, digits
from novelmem.reading.leaf import Leaf

_MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
_WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
_SEASONS = {"winter": 1, "spring": 4, "summer": 7, "autumn": 10}
_MONTH, _WEEKDAY, _SEASON = ("|".join(names) for names in (_MONTHS, _WEEKDAYS, _SEASONS))
_HAS_MONTH = re.compile(_MONTH)
_DAY = rf"(?:{ORDINAL}|\b\d\d?\b)"
_DATE = re.compile(
    rf"(?:(?P<weekday>{_WEEKDAY})(?: (?:morning|evening|night))?,? (?:the )?)?"
    rf"(?:(?P<day>{_DAY}) (?:of )?(?:{_MONTH})|(?:{_MONTH}) (?:the )?(?P<after>{_DAY})(?! [a-z]+s\b))\b"
    r"(?:,? (?P<year>1[6-9]\d\d|2\d\d\d)\b)?"
    rf"(?:(?:,| was) an? (?P<was>{_WEEKDAY}))?"
)
_HOUR = "(?:morning|afternoon|evening|night|day)"
_NAMES_A_TIME = re.compile(f"{_WEEKDAY}|{_MONTH}|{_SEASON}")
_BEFORE_WEEKDAY = re.compile(
    r"(?i)\b(?:(?P<today>(?:to-?day|it) (?:is|was|being)|to-?day's)|(?P<tomorrow>to-?morrow(?: is| was|'s|,))"
    r"|(?P<yesterday>yesterday(?: was|,))"
    rf"|(?P<passed>(?:next|following) {_HOUR}|(?P<days>[a-z]+) days later)(?:,| was|, which was|, on"
    rf"| being)) (?:an? )?$"
)
_IT_IS = re.compile(r"(?i)\bit (?:was|is) (?:now |early |late |mid-?|high |still )*$")
_THIS = re.compile(r"(?i)(?:\b(?:the|this)|^one|[.”\"] one|\bit was an?) (?:[a-z]+,? ){0,2}$")
_WEATHER = re.compile(
    rf" (?:{_HOUR}|sun|sunshine|heat|wind|air|sky|dusk|twilight|rain|frost|snow)\b(?! (?:when|of|on which))"
)
_SOUTHERN = re.compile("Australia|Zealand|Argentin|Chile|Brazil|Africa|Sydney|Melbourne|Antarctic")
TIME_PASSES = re.compile(
    r"(?i)\b(?:later|afterwards?|next|following|passed|went by|ago|since|until|woke|awoke|dawn|midnight|slept|last"
    r"|days|weeks?|months?|years?|had been|by the time)\b"
)


def dates(leaf: Leaf) -> Iterator[Date]:
    text = leaf.page.text
    for month in _HAS_MONTH.finditer(text):
        near = _DATE.finditer(text, max(0, month.start() - 44), month.end() + 44)
        found = next((each for each in near if each.start() <= month.start() < each.end()), None)
        if found and (day := digits(found["day"] or found["after"])) and int(day) <= 31:
            weekday, year = found["weekday"] or found["was"], int(found["year"] or 0) or None
            named = _WEEKDAYS.index(weekday) if weekday else None
            yield Date(*found.span(), _MONTHS.index(month[0]) + 1, int(day), year, named)


def readings(leaf: Leaf) -> Iterator[Reading]:
    text = leaf.page.text
    for word in _NAMES_A_TIME.finditer(text):
        before = text[max(0, word.start() - 40) : word.start()].replace("’", "'")
        if word[0] in _WEEKDAYS:
            yield from _weekday(word, before)
        elif not leaf.spans.speech_at(word.start()) and not (word[0] in _SEASONS and _SOUTHERN.search(text)):
            weather = _WEATHER.match(text, word.end())
            lead = (
                _THIS.search(before)
                if weather
                else text[word.end() :][:1] in ".,; " and _IT_IS.search(before)
            )
            if lead and not leaf.spans.mentions_in(*word.span()):
                month = _SEASONS.get(word[0]) or _MONTHS.index(word[0]) + 1
                yield Reading(word.start(), (weather or word).end(), "month", month)


def _weekday(word: re.Match[str], before: str) -> Iterator[Reading]:
    lead = _BEFORE_WEEKDAY.search(before)
    if not lead or re.match(r"'s|’s|s\b| (?:when|that|week|before|after)\b", word.string[word.end() :][:8]):
        return
    passed = int(digits(lead["days"]) or 0) if lead["days"] else bool(lead["passed"])
    if passed or not lead["days"]:
        today = _WEEKDAYS.index(word[0]) - bool(lead["tomorrow"]) + bool(lead["yesterday"])
        yield Reading(word.start() - len(lead[0]), word.end(), "weekday", today % 7, int(passed))
