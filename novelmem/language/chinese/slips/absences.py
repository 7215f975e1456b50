"""Going far away, being locked up and coming back, in Chinese."""

import re
from collections.abc import Iterator

from novelmem.continuity.absences import Absence
from novelmem.language.chinese.slips.stems import folded
from novelmem.reading.leaf import Leaf
from novelmem.reading.records import Mention

_JOURNEY = "[赶来回][到回来]|[抵到]达|[返归][回来]|到了|探[望视监]|[启起]程|传送"
PRISON = re.compile("[牢狱監监囚镣审]|铁[栏链窗]|看守|禁闭")
TRAVELS = re.compile(f"{_JOURNEY}|电话|视频|传[音讯]|分身|[书来]信")
ENDS = re.compile(f"{_JOURNEY}|[回归返还至放释赦逃救赎召]|越狱|出[狱来了]")
LONG_AFTER = re.compile("[月年載载][之以]?[后後]|[次翌]年|过了.{1,3}[月年]|[月年]过去")
AT_ONCE = re.compile("同一时[刻间辰]|与此同时|就在此时")
WITHIN = re.compile("在$")
_AWAY = re.compile(
    "[已还仍正也早就此时如今眼下经]{0,4}"
    "(?:(?P<held>被?[^，。]{0,3}?[关押打锁囚][进入在]了?[^，。]{0,3}[牢狱]|入了?狱|下了?狱|在坐牢)"
    "|(?:远在|远赴|被?流放到?|被?发配到?|[去到]了?千里之?外的)了?(?:千里之?外的)?"
    "(?P<place>[\u3400-\u9fff]{2,4}?)(?=[，。；]|去了))"
)


def absences(leaf: Leaf) -> Iterator[Absence]:
    text = leaf.kept(folded)
    for mention in leaf.page.mentions:
        found = _AWAY.match(text, mention.end)
        if found and leaf.page.names[mention.name].kind == "person":
            place = leaf.page.text[slice(*found.span("held" if found["held"] else "place"))]
            yield Absence(mention.start, found.end(), mention.name, place, bool(found["held"]))


def is_subject(leaf: Leaf, mention: Mention) -> bool:
    return leaf.page.text[mention.end : mention.end + 1] not in ("的", "之")
