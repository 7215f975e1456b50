"""Dates, weekdays, seasons and the moon in Chinese."""

import re
from collections.abc import Iterator

from novelmem.continuity.calendar import Date, Reading
from novelmem.language.chinese.slips.stems import folded
from novelmem.language.numerals import parse_number
from novelmem.reading.leaf import Leaf

_NUMBER = "(?:[0-9]{1,2}|[一二两三四五六七八九十]{1,3})"
_WEEKDAY = "(?:星期|礼拜|周)(?P<weekday>[一二三四五六日天])"
_DATE = re.compile(
    f"(?:(?P<year>[12一二][0-9〇零一二三四五六七八九]{{3}})年)?(?P<month>{_NUMBER})月(?P<day>{_NUMBER})[日号]"
    f"(?:[，（ ]?是?{_WEEKDAY})?"
)
_TODAY = re.compile(
    f"(?:(?P<named>[今明昨后前])[天日儿]|[这那]天|(?P<next>第二天|次日|翌日)|"
    f"(?P<days>{_NUMBER})天之?后)[，就]?是?个?{_WEEKDAY}"
)
_FROM_TODAY = {"前": -2, "昨": -1, "明": 1, "后": 2}
_SEASONS = {"冬": 1, "腊": 1, "寒": 1, "春": 4, "夏": 7, "暑": 7, "伏": 7, "秋": 10}
_SEASON = re.compile(
    "(?:正[值是当]|时值|已[是经]|眼下是|此时是?)[初仲暮深盛隆严寒酷三]?(?P<now>[春夏秋冬暑伏]|腊(?=月))[天季日月]?"
    "|(?:盛(?=夏)|[隆严寒](?=冬)|深(?=秋)|[初早](?=春))?(?P<felt>[春夏秋冬])[日天夜]?的(?:阳光|日头"
    "|太阳|烈日|寒风|夜风|风|午后|蝉)"
)
_MOON = re.compile(
    "(?:今[天日夜晚]|[这那][天日夜晚])[正恰]?是(?:.{1,2}月)?(?:(?P<new>初[一二三]|除夕|三十)"
    "|十[五六]|中秋|元宵)(?=[，。])"
    "|一轮[满圆]月|(?P<thin>一[弯钩][新残]月)"
)
TIME_PASSES = re.compile(
    "[天日月年][之以]?[后前]|过了|[次翌][日年]|第.{1,2}[天日年]|转眼|醒|天亮|[那去明当]年|过去|[几数][天日个]"
)


def dates(leaf: Leaf) -> Iterator[Date]:
    for found in _DATE.finditer(leaf.kept(folded)):
        month, day = parse_number(found["month"]) or 0, parse_number(found["day"]) or 0
        year = parse_number(found["year"]) if found["year"] else None
        # The lunar second month may have thirty days.
        lunar = (month, day) in ((2, 29), (2, 30)) and not found["day"].isdigit() and not found["weekday"]
        if 1 <= month <= 12 and 1 <= day <= 31 and not lunar:
            yield Date(*found.span(), month, day, year, _weekday(found) if found["weekday"] else None)


def _weekday(found: re.Match[str]) -> int:
    return min("一二三四五六日天".index(found["weekday"]), 6)


def readings(leaf: Leaf) -> Iterator[Reading]:
    text = leaf.kept(folded)
    for found in _TODAY.finditer(text):
        passed = parse_number(found["days"]) or 0 if found["days"] else int(bool(found["next"]))
        yield Reading(
            *found.span(), "weekday", (_weekday(found) - _FROM_TODAY.get(found["named"], 0)) % 7, passed
        )
    for found in _SEASON.finditer(text):
        if not leaf.spans.speech_at(found.start()):
            yield Reading(*found.span(), "month", _SEASONS[found["now"] or found["felt"]])
    for found in _MOON.finditer(text):
        yield Reading(*found.span(), "moon", 1 if found["new"] or found["thin"] else 15)
