"""Ages and the passing of years, in Chinese."""

import re
from collections.abc import Iterator

from novelmem.continuity.portrayal import Form, Found, Portrayal
from novelmem.language.chinese.slips.sitters import HAN, Sitters
from novelmem.language.numerals import CHINESE_NUMERAL, parse_number

_NUMBER = rf"{CHINESE_NUMERAL}|\d{{1,3}}"
_AGE = rf"(?P<age>{CHINESE_NUMERAL}有[一二三四五六七八九]|{_NUMBER})"
_AT_DEATH = re.compile("[死亡殁卒薨崩逝]|[寿年][止终]|[享终]年|活了|去世|遇害")
_THEN = re.compile(
    "那[年时会一]|当[年时初]|时候|时，|岁(?:[那时上便就起开入进拜中]|的[那时生])|年前|以前|曾|从"
    "|自|再过|明年|看[着上起]|模样|像|觉得|仿佛"
)
_COMPARED = re.compile(r"(?<!活)[大小长差了离]\Z|比|不[到满]|[万千]\Z")
_STANDS = re.compile("[，。；！？”…、的了矣啦啊呢]|上下|左右|年纪|出头")
_UNKNOWN_NAME = re.compile(rf"{HAN}{{2,3}}，")
_RANGE = re.compile("[一二两三四五六七八九]{2}")
_SKIP = re.compile(
    rf"(?P<years>{_NUMBER}|[数多几])[余多]?[年载](?:[以之过]?后|过去|已过|光阴|时间|一晃)"
    rf"|(?:过了|转眼|一晃|闭关){HAN}{{0,2}}?(?P<gone>{_NUMBER}|[数多几])[年载]"
    rf"|光阴|寒来暑往|[次翌]年|第.年|生[日辰]|{CHINESE_NUMERAL}年[春夏秋冬]"
)
_STAGES = {"弱冠": 20, "而立": 30, "不惑": 40, "知天命": 50, "半百": 50, "花甲": 60, "古稀": 70}
_MANY = 100


def skips(page: Portrayal) -> Iterator[tuple[int, int]]:
    for found in _SKIP.finditer(page.shape):
        count = found["years"] or found["gone"]
        yield found.start(), (parse_number(count) or _MANY) if count else 1 if "年" in found[0] else 3


def _age(page: Sitters, found: re.Match[str]) -> Found:
    spelt, (start, end) = found["age"].replace("有", ""), found.span()
    age = {"二八": 16, "二九": 18}.get(spelt) if "年" in found[0] else None
    age = age or (None if _RANGE.search(spelt) else parse_number(spelt))
    sentence = page.sentence(start)
    around = page.shape, max(sentence.start, start - 16), min(sentence.end, end + 4)
    if not age or not 1 < age < 1000 or _COMPARED.search(page.shape, max(around[1], start - 5), start):
        return
    described = page.reference_at(end + 1) if page.shape.startswith("的", end) else None
    if described and described.kind == "name":
        aspect, who = "age", page.meant(described)
    elif described and page.shape.endswith("一个", 0, start) and (named := page.reference_at(start - 3)):
        aspect, who = "age", page.meant(named)
    else:
        aspect = (
            "age at death" if _AT_DEATH.search(*around) else "age then" if _THEN.search(*around) else "age"
        )
        who = page.owner(start, end)
    if aspect == "age" and found[0].endswith("岁") and not _STANDS.match(page.shape, end):
        aspect = "age then"  # 八岁学剑
    if _UNKNOWN_NAME.fullmatch(page.shape, sentence.start, start) and not page.reference_at(sentence.start):
        return
    age *= 10 if "旬" in found[0] else 1
    rough = re.search("[多余来旬]|出头|上下|开外|年过", found[0])
    bounds = (age - 5, age) if "近" in found[0] else (age - 1, age + 9) if rough else (age, age)
    yield page.trait(aspect, map(str, bounds), found.span("age"), who)


def _stage(page: Sitters, found: re.Match[str]) -> Found:
    age, sentence = _STAGES[found[0]], page.sentence(found.start())
    dated = _THEN.search(page.shape, sentence.start, found.end() + 2)
    yield page.trait("age then" if dated else "age", map(str, (age - 3, age + 8)), found.span())


FORMS = (
    Form(frozenset("岁"), rf"{_AGE}[多余来]?岁", _age),
    Form(
        frozenset("年龄"), rf"(?:年[方仅已止才]|[享终时今]年|芳龄)(?:已|才|刚满)?{_AGE}(?=[，。；了])", _age
    ),
    Form(
        frozenset("经都"),
        r"(?<=[PQ他她我你])(?:已经|都)(?P<age>[二三四五六七八九]十[一二三四五六七八九]?)(?=了)",
        _age,
    ),
    Form(
        frozenset("满过才已头下"),
        r"(?:(?<=刚满)|(?<=年满)|(?<=刚过)|(?<=年过)|(?<=不过)|(?<=[PQ他她，]))"
        r"(?P<age>[二三四五六七八九]?十[一二三四五六七八九]?)(?:出头|上下|开外|(?<=[满过]..)(?=[，。]))",
        _age,
    ),
    Form(frozenset("冠立惑命百甲稀"), f"(?<=[已年过近届逾到方])(?:{'|'.join(_STAGES)})", _stage),
    Form(frozenset("旬"), rf"年[已近过逾约]{{0,2}}{_AGE}旬", _age),
)
