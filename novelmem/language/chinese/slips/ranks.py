"""Ranks of cultivation and the like, in Chinese."""

import re
from collections.abc import Iterator

from novelmem.continuity.portrayal import Form, Found, Portrayal
from novelmem.language.chinese.claims.patterns import one_of
from novelmem.language.chinese.slips.sitters import HAN, Sitters, changing
from novelmem.language.numerals import CHINESE_NUMERAL, parse_number
from novelmem.language.wordlists import word_list

LADDERS = [line.split() for line in word_list("chinese", "slips/ladders")]

_PHASES = {"初": 1, "前": 1, "中": 2, "后": 3, "巅峰": 4, "圆满": 4, "大圆满": 4}
_STEP = rf"(?:(?P<phase>[初前中后](?=期)|巅峰|大?圆满)期?|第?(?P<count>{CHINESE_NUMERAL})(?P<unit>[层重星段转])天?)"
_COMMON = one_of(rung for ladder in LADDERS for rung in ladder)
_RANK = rf"(?P<rank>(?P<rung>{_COMMON}|{HAN}{{2}}(?=境|[初中后]期))[期境]?{_STEP}?)"
_ADVERBS = (
    "(?:如今|现在|眼下|至今|早已?|已经?|也|还|仍然?|依[然旧]|却|便|就|才|终于|终究|毕竟|不过|只"
    "|仅仅?|区区|最[高多]|刚刚?|可|虽然?"
    rf"|都|一举|成功|的?(?:修为|境界|实力)|(?:{CHINESE_NUMERAL})[岁年]前?)"
)
_STANDS = re.compile(
    rf"{_ADVERBS}*(?:[是乃有]|(?:突破|晋[升入]|[踏迈步进跨]入|[达到入]|修[炼到至成]|[停卡困]留?在"
    r"|处[于在])[到至]?了?)?(?:一?[个名位])?"
)
_STYLED = re.compile(r"(?:[PQ岁]|弟子|长老)，\Z")
_ENDS = re.compile(
    "(?:的?(?:修为|境界|实力|修士|武者|强者|高手|弟子))?(?:罢了|而已|了)?[，。；！”]|的?(?:修为|境界)|的小"
)
_LISTED = re.compile(
    rf"(?:境|修[行炼仙真为]|武[道者学人]|等[级阶])[^。]{{0,24}}?[分为是有：，]("
    rf"(?:{HAN}{{2}}[境期]?、){{2,}}{HAN}{{2}})"
)


def ladders(page: Portrayal) -> Iterator[list[str]]:
    """Such as 修行分为引气、通脉、筑基."""
    for found in _LISTED.finditer(page.shape):
        rungs = [rung[:2] for rung in found[1].split("、")]
        yield rungs[::-1] if re.search("[从由自][高上][到至而]", found[0]) else rungs


def _stands(page: Sitters, found: re.Match[str]) -> Found:
    start, end = found.span()
    values = [found["rung"]]
    if found["phase"] or found["count"]:
        step = _PHASES[found["phase"]] if found["phase"] else parse_number(found["count"]) or 0
        values.append(f"{found['unit'] or '期'} {step}")
    clause = page.clause_start(start)
    subjects = [one for one in page.references(start) if clause <= one.start and one.end <= start]
    lead = subjects[-1].end if subjects else clause
    if page.shape.startswith("的P", end):
        yield page.trait("rank", values, found.span(), page.at(end + 1))
        return
    # A bare rank is someone's only straight after their name or station.
    placed = subjects or lead < start or _STYLED.search(page.shape, max(0, lead - 4), lead)
    if placed and _STANDS.fullmatch(page.shape, lead, start) and _ENDS.match(page.shape, end):
        who = page.meant(subjects[-1]) if subjects else page.topic(start)
        yield page.trait("rank", values, found.span(), who)


FORMS = (
    Form(frozenset(["境", "期", *(rung[-1] for ladder in LADDERS for rung in ladder)]), _RANK, _stands),
    changing(
        "跌掉废散压封藏降贬",
        rf"(?:修为|境界|功力){HAN}{{0,5}}[跌掉废散压封藏降]|(?:[跌掉][落回]"
        rf"|[废散压封藏]{HAN}{{0,4}}(?:修为|境界|功力|丹田))|散功|[降贬]为",
        "rank",
    ),
)
