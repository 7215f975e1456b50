"""How Chinese shows that someone knows a thing, tells it, has been somewhere or has done something."""

import re

from novelmem.continuity.denials import Denial
from novelmem.language.chinese.claims.patterns import pattern
from novelmem.language.chinese.slips.subjects import plain
from novelmem.language.wordlists import word_list
from novelmem.reading.leaf import Leaf

_REST = pattern("[^，。！？；：“”「」…—]*")
SECRECY = "秘密 其实 真正 真实 实为 实际上 真相 暗中"
IDLE = ("名字", "今天", "今日", "消息", "地方", "事", "事情", "世上", "当年", "已经", "究竟", "到底", "原来")
SEEING = ("见", "见到", "见着", "见识", "看见", "看到")
KNOWS = pattern("知道|得知|闻知|深知|早知|心知|清楚|记得|告诉")
ASKS_NAME = pattern(
    "[你您][^，。]{0,3}(?:叫什么|是谁|怎么称呼)|尊姓大名|高姓大名|姓甚名谁|贵姓|汝[^，。]{0,2}何人"
)
GIVES_NAME = pattern("(?:我[叫是]|在下|[吾某]乃|名[叫唤]|[“「])\\Z")
_TELLS = pattern("告诉|告知|说给|说与|[提说讲]过|[说讲]了一遍|[备具][言述说]")
_UNSURE = pattern("[不没未若？]|如果|要是|也许|难道|莫非")
_ARRIVES = pattern(
    "(?:[来回赶走行][到至进入]了?|[到进上去出]了|[抵到]达|踏[进入上]了?|[住站坐守][在进]|[已径直]?[至入]"
    "|离开了?|[去到来进]过)\\Z"
)
_SHOWN_BY = {
    verb: pattern("|".join(row.partition(":")[2].split()))
    for row in word_list("chinese", "slips/experiences")
    for verb in row.partition(":")[0].split()
}
_OBJECT_REACH = 10  # characters


def spelling(word: str) -> str:
    return re.escape(word)


def tells(leaf: Leaf, start: int, end: int) -> bool:
    return bool(_TELLS.search(plain(leaf), start, end)) and not is_unsure(leaf, start, end)


def is_unsure(leaf: Leaf, start: int, end: int) -> bool:
    return bool(_UNSURE.search(plain(leaf), start, end))


def is_at(leaf: Leaf, start: int, end: int) -> int | None:
    """The verb that puts someone at the place named in this span."""
    text = plain(leaf)
    arrives = _ARRIVES.search(text, max(0, start - 4), start)
    return (
        arrives.start() if arrives and not pattern("[外下前脚附]|的?[山门]?[脚口]").match(text, end) else None
    )


def done_at(leaf: Leaf, start: int, end: int, denial: Denial) -> int | None:
    """The verb in this span that shows the denied thing being done."""
    text, shown = plain(leaf), _SHOWN_BY.get(denial.verb) or pattern(denial.verb or "(?!)")
    for verb in shown.finditer(text, start, end):
        rest = _REST.match(text, verb.end(), verb.end() + _OBJECT_REACH)
        if rest and denial.words[-1] in rest[0]:
            return verb.start()
    return None
