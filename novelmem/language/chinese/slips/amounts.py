"""Counts, measures, sums and dates in Chinese."""

import re
from collections.abc import Iterator

from novelmem.continuity.details import PER, Detail
from novelmem.language.chinese.names.dictionary import frequency, part_of_speech
from novelmem.language.chinese.slips.nouns import head_of, is_definite, noun_after, noun_before
from novelmem.language.chinese.slips.stems import folded
from novelmem.language.numerals import parse_chinese
from novelmem.language.wordlists import word_list
from novelmem.reading.leaf import Leaf

_UNITS = {
    unit: (kind, float(size))
    for unit, kind, size in map(str.split, word_list("chinese", "slips/amount_units"))
}
_MEASURES = {*word_list("chinese", "claims/measure"), *word_list("chinese", "slips/amount_measures")}
_PLAIN = frozenset("个位名员只")
_LOOSE = frozenset(word_list("chinese", "slips/amount_loose"))
_DIGIT = "一二两三四五六七八九"
_FIGURES = (
    rf"(?:[0-9]{{1,9}}(?:\.[0-9]+)?[万千]?|"
    rf"[{_DIGIT}十百千万廿](?:[〇零一二三四五六七八九十百千万]|两(?=[百千万])){{0,11}})"
)
_NUMBER = re.compile(
    rf"(?P<number>{_FIGURES})(?P<rough>[余多来]万?)?"
    rf"(?P<unit>{'|'.join(sorted([*_UNITS, *_MEASURES, '岁', '月', '号', '楼', '点', '更'], key=len, reverse=True))})?"
)
_DAY = re.compile(rf"初?({_FIGURES})[日号]?")
_PART_BEFORE = re.compile(
    r"(?:[第数几又再另每各前后头余剩添加少多初]|其中|其余|另外|还有|剩下|不到|不足|不下|不止|超过"
    r"|至少|最多|[又再多][\u3400-\u9fff]了?|分之)$"
)
_PART_AFTER = re.compile("[之以]?[后内]|分之|以[上下]")
_ROUGH = re.compile("(?:约有?|近|大概|差不多|约莫|上)$")
_SOLE = re.compile("(?:只有|仅有|唯一的?|统共|一共|总共)$")
_ASPECT_AFTER = re.compile(
    "[余多来]?[之的]?(?:(?P<height>高)|(?P<depth>深)|(?P<width>[宽阔])|(?P<extent>长)|"
    "(?P<distance>[远路地遥])|(?P<weight>重)|(?P<ago>前))"
)
_ASPECT_BEFORE = re.compile(
    "(?:(?P<stature>身[长高]|[髯须]长)|(?P<height>高)|(?P<depth>深)|(?P<width>[宽阔])|(?P<extent>长)|(?P<weight>重)"
    "|(?P<distance>[离距隔][^，。]{0,8}|[路计行]程)|(?P<total>共|总计)|(?P<each>每[天日夜晚人次回][^，。]{0,2})|(?P<debt>欠[^，。]{0,4})|"
    "(?P<monthly>[每个月]月[^。]{0,6}|月[俸钱薪租例])"
    "|(?P<worth>[值价花]了?)|(?P<reward>悬?赏[银金]?))[约有达是足只不过近]{0,3}$"
)
_SOLD_BY = "([斤吨石担斗亩匹袋筐]|公斤|小时)"
_RATE_AFTER = re.compile(f"(?:银子?|钱)?[一每]{_SOLD_BY}(?=[，。；！？”的]|$)")
_RATE_BEFORE = re.compile(f"每{_SOLD_BY}[^，。]{{0,4}}$")
_EXTENTS = frozenset({"stature", "height", "depth", "width", "extent", "distance"})
_EVERYWHERE = re.compile(
    "一?(?:四[海方面下处周]|九[州天泉]|八[方面]|五[湖方色内]|三[军界魂]|万[民世古岁]|百[姓官万])"
)
_OF_PEOPLE = re.compile("[死杀伤]")
_OCCASION = re.compile("[喝吃钓抓捉摘点煮倒抽翻退看见][了出来]$|[行走追退][了出]?[不约]?到?$")
_TROOPS = re.compile("[兵军卒骑士众]$|[人兵军]马")
_TIERS = frozenset("层级进重")  # these are what is counted, whatever follows
_SO_FAR = re.compile("[前来了]")
_SMALLER = re.compile(rf"([{_DIGIT}])[尺寸]|半")


def details(leaf: Leaf) -> Iterator[Detail]:
    text, done = leaf.kept(folded), 0
    for number in _NUMBER.finditer(text):
        start = number.start()
        before = text[max(0, start - 4) : start]
        if start < done or (
            number["number"] == "一" and number["unit"] not in ("丈", "月") and not _SOLE.search(before)
        ):
            continue
        if _PART_BEFORE.search(before) or _PART_AFTER.match(text, number.end()) or _is_idiom(text, number):
            continue
        if any(mention.end > start for mention in leaf.spans.mentions_in(start - 2, start + 1)):
            continue
        if detail := _amount(text, number):
            done = detail.end
            rough = detail.rough or bool(number["rough"] or _ROUGH.search(before))
            detail = detail._replace(loose=detail.loose or bool(_OCCASION.search(before)))
            aspect = _aspect(text, start, detail)
            if aspect != "stature":  # a person's looks
                yield detail._replace(
                    definite=detail.definite or is_definite(text, start), rough=rough, aspect=aspect
                )


def _aspect(text: str, start: int, detail: Detail) -> str:
    if rate := _RATE_AFTER.match(text, detail.end) or _RATE_BEFORE.search(text, max(0, start - 8), start):
        return PER + rate[1]
    found = _ASPECT_AFTER.match(text, detail.end) or _ASPECT_BEFORE.search(text, max(0, start - 12), start)
    aspect = str(found.lastgroup) if found else ""
    return aspect if (aspect in _EXTENTS) == (detail.kind == "length") else ""


def _is_idiom(text: str, number: re.Match[str]) -> bool:
    start = number.start()
    if _EVERYWHERE.match(text, start) or number[0] in ("十分", "千万", "万", "千", "百", "万一"):
        return True
    fours = (text[at : at + 4] for at in range(max(0, start - 3), start + 1))
    return any(frequency(four) and part_of_speech(four) in ("i", "l") for four in fours)


def _value(figures: str) -> tuple[float, bool]:
    """And whether it is a range, as 四五十 is."""
    if figures[0].isdigit():
        return float(figures.rstrip("万千")) * {"万": 1e4, "千": 1e3}.get(figures[-1], 1), False
    pair = re.search(f"[{_DIGIT}]{{2}}", figures) if re.search("[十百千万]|^..$", figures) else None
    if pair:
        ends = (figures[: pair.start()] + digit + figures[pair.end() :] for digit in pair[0])
        return sum(parse_chinese(end) or 0 for end in ends) / 2, True
    return parse_chinese(figures) or 0, False


def _amount(text: str, number: re.Match[str]) -> Detail | None:
    value, rough = _value(number["number"])
    value *= 1e4 if "万" in (number["rough"] or "") else 1
    unit, (start, end) = number["unit"] or "", number.span()
    if not value or unit == "岁":
        return None
    if unit == "月":
        day = _DAY.match(text, end)
        return Detail("date", "", f"{value:g} {_value(day[1])[0]:g}", start, day.end()) if day else None
    if unit in ("号", "楼"):
        return Detail("label" if unit == "号" else "floor", "", f"{value:g}", start, end, unit, definite=True)
    if unit in ("点", "更"):
        timed = (
            unit == "更"
            or re.match("[钟半整多]", text[end : end + 1])
            or re.search("[午上晨夜晚]", text[start - 1 : start])
        )
        return Detail("hour", "", f"{value:g}", start, end, unit, loose=True) if timed else None
    if unit == "年" and re.fullmatch(f"[0-9]{{4}}|[{_DIGIT}〇零]{{4}}", number["number"]):
        return Detail("year", "", f"{value:g}", start, end)
    unit = "元" if unit == "块" and value >= 5 and not noun_after(text, end)[0] else unit
    if unit in _UNITS:
        return _measure(text, Detail("", "", "", start, end, unit, rough=rough), value)
    return _count(text, Detail("count", "", f"{value:g}", start, end, unit, rough=rough), value)


def _measure(text: str, detail: Detail, value: float) -> Detail | None:
    kind, size = _UNITS[detail.unit]
    if detail.unit == "年" and re.match("[春夏秋冬正]|.{1,2}月", text[detail.end : detail.end + 3]):
        return None
    if smaller := _SMALLER.match(text, detail.end):
        value += _value(smaller[1])[0] / 10 if smaller[1] else 0.5
        detail = detail._replace(end=smaller.end())
    lasting = kind == "duration"
    return detail._replace(
        kind=kind,
        value=f"{value * size:g}",
        running=lasting and bool(_SO_FAR.match(text, detail.end)),
        loose=(lasting and size < 7) or (kind == "length" and (detail.rough or value < 4)),
    )


def _count(text: str, detail: Detail, value: float) -> Detail | None:
    noun, end = noun_after(text, detail.end)
    if detail.unit in _TIERS:
        return detail._replace(head=detail.unit, end=end, loose=value == 2)
    if not detail.unit and value < 10 and len(noun) != 1:
        return None
    if not noun and not text[detail.end : detail.end + 1].isalpha():
        noun = noun_before(text, detail.start)
        detail = detail._replace(start=detail.start - len(noun))
    unit = "" if detail.unit in _PLAIN and noun else detail.unit
    noun = noun or (
        "人"
        if unit in ("个", "位", "名") and _OF_PEOPLE.search(text, max(0, detail.start - 4), detail.start)
        else ""
    )
    if unit == "人" or noun in ("人", "人命", "性命") or (value >= 100 and _TROOPS.search(noun or unit)):
        unit, noun = "", "人"
    if not noun and unit in ("", "个", "只"):
        return None
    loose = value == 2 or (
        bool(_LOOSE & {unit, head_of(noun), noun[:1]}) and (value < 100 or value % 10 == 0)
    )
    return detail._replace(
        head=head_of(noun), end=end, unit=unit, loose=loose, qualifier=noun if len(noun) > 1 else ""
    )
