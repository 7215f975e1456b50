"""Marriage, family, birthplace and trade, in Chinese."""

import re

from novelmem.continuity.portrayal import Form, Found, classes
from novelmem.language.chinese.claims.patterns import one_of
from novelmem.language.chinese.names.dictionary import part_of_speech
from novelmem.language.chinese.slips.sitters import HAN, Sitters, changing, rarest, stating
from novelmem.language.numerals import parse_number

_TRADES = classes("chinese", "trades")
_TRADE = rf"(?P<trade>{one_of(_TRADES)})"
_PARENT = "(?P<parent>父亲|爹爹?|爸爸?|其父|家父|母亲|娘|妈妈?)"
_AKIN = {"卖": ["trade"], "开": ["trade", "inn", "driver"], "修": ["machines"], "补": ["cloth", "shoes"]}
_NO_PLACE = re.compile("[的了个这那一此何哪有无不好坏们我你他她之小老男女外家主仆旁别众夫死活贤等本同]")


def _birthplace(page: Sitters, found: re.Match[str]) -> Found:
    place = found["place"]
    named = (page.page.names[one.name] for one in page.leaf.spans.mentions_in(*found.span("place")))
    # Before a bare 人 the words may name a kind of person.
    placed = (
        (found[0][-1] not in "人也" and not found[0].startswith("来自"))
        or page.shape.startswith("，姓", found.end())
        or any(name.kind == "place" for name in named)
        or part_of_speech(place[:2]) == "ns"
    )
    if placed and not _NO_PLACE.search(place):
        pairs = [place[at : at + 2] for at in range(len(place) - 1)]
        yield page.trait("birthplace", pairs, found.span("place"), page.owner(*found.span()))


def _trade(page: Sitters, found: re.Match[str]) -> Found:
    parent, start = found.groupdict().get("parent"), found.start()
    aspect = "trade" if parent is None else "mother's trade" if parent[0] in "母娘妈" else "father's trade"
    words = re.findall(one_of(_TRADES), page.shape[found.start("trade") : found.end("trade") + 4])
    who = page.speaker(start) if parent == "家父" else page.owner(start, start)
    if not parent and (subject := page.reference_at(start - 1)) and subject.kind == "other":
        return
    trades = [value for word in words for value in _TRADES[word]]
    if not trades:  # 卖保险的 is a trade of its own, and may be called shopkeeping
        trades = [found["trade"], *_AKIN[found["trade"][0]]]
    yield page.trait(aspect, trades, found.span("trade"), who)


def _as_one(page: Sitters, found: re.Match[str]) -> Found:
    subject = page.reference_at(found.end())
    yield page.trait("trade", _TRADES[found["trade"]], found.span("trade"), page.meant(subject))


def _order(page: Sitters, found: re.Match[str]) -> Found:
    order = str({"长": 1, "大": 1, "次": 2}.get(found["order"]) or parse_number(found["order"]))
    yield page.trait("birth order", [order], found.span())


FORMS = (
    stating(
        "未没光",
        "(?:从未|未曾|尚未|从没|终身未|一生未|一辈子没)(?:娶妻|娶亲|成过?[亲家婚]|结过?婚|婚配|娶"
        "|嫁)过?|打了一辈子光棍",
        "wed",
        "none",
    ),
    stating("独兄", "(?<=[是个])独生?[子女]|(?:没有|并无|无)兄弟姐妹", "siblings", "none"),
    stating("无没", "(?:没有|并无|无)(?:兄弟|哥哥)(?=[，。])", "has brother", "none"),
    stating("无没", "(?:没有|并无)儿子|(?<=[，PQ])无子(?=[，。])|只有(?:一个女儿|一女)", "has son", "none"),
    stating("无", "无儿无女|膝下无[子儿]女?|并无子嗣", "children", "none"),
    Form(
        frozenset("人"),
        rf"(?:[乃是系]|生土长的|地道的|(?<=[，PQ]))(?P<place>(?:(?![乃是系的]){HAN}){{2,6}}?)人(?:氏"
        r"|士|也)?(?=[，。；：”])",
        _birthplace,
    ),
    Form(
        frozenset("籍乡家生世"),
        r"(?:祖籍|籍贯|原籍|老家|家乡|故乡|世居|出?生[在于]"
        rf"|生长[在于])[在是]?(?P<place>{HAN}{{2,6}}?)(?=[，。；”的]|一带)",
        _birthplace,
    ),
    Form(
        frozenset("父爹爸母娘妈"),
        rf"{_PARENT}(?:PQ*)?，?(?:[原本生]前?|当年|以前|从前|早年)?(?:是|乃|[做当干]了?|靠|以"
        rf"|在){HAN}{{0,7}}?{_TRADE}",
        _trade,
    ),
    Form(frozenset("父爹爸母娘妈"), rf"{_PARENT}{_TRADE}", _trade),
    Form(frozenset("儿子女"), rf"{_TRADE}(?:家?的|之)(?P<parent>儿子|女儿|闺女|[子女])", _trade),
    Form(
        frozenset("靠以"),
        rf"[靠以]着?{HAN}{{0,2}}?{_TRADE}{HAN}{{0,4}}?(?:为[生业]|度日|糊口|过活|谋生|营生|过日子)",
        _trade,
    ),
    Form(frozenset("出"), rf"{_TRADE}的?出身", _trade),
    Form(
        rarest(_TRADES),
        rf"(?<![爹父亲爸娘妈不像])(?:是|[做当]了|(?<=[院校局厂上里司场前])[做当]){HAN}{{0,9}}?{_TRADE}(?:的"
        rf"|主任)?(?=[，。；])",
        _trade,
    ),
    Form(
        frozenset("卖开修补"),
        rf"(?:{_PARENT}|(?<!不))是个?(?P<trade>(?:卖|开(?!玩)|修(?![炼行仙道])|补){HAN}{{1,4}}?)的(?=[，。；])",
        _trade,
    ),
    Form(frozenset("卖贩屠织"), rf"(?<=，)(?=[卖贩屠织]){_TRADE}{HAN}{{2,4}}(?=[，。；])", _trade),
    Form(
        frozenset("行老长次"),
        "(?:排行[第老]?|家[中里]的?(?:老|(?=[长次][子女])))(?P<order>[长次一大二三四五六七八九])",
        _order,
    ),
    changing("婚亲娶嫁堂洞", "(?<![未没])(?:成[婚亲]|结婚|[娶嫁][了给与]|迎娶)|拜堂|洞房|婚[礼事宴]", "wed"),
    changing("生孕养", "生下|生了一?个|怀孕|身孕|收养", "children", "siblings"),
    changing("改转辞", "[改转]行|改做|辞[职了]", "trade"),
    Form(frozenset("为"), rf"[身作]为一?[个名]?{HAN}{{0,3}}?{_TRADE}[，的]", _as_one),
    Form(rarest(_TRADES), rf"{_TRADE}的?(?=P)", _as_one),
    Form(frozenset("在"), rf"(?<=[PQ他她我，])(?:一直|如今|现)?在{HAN}{{1,6}}?{_TRADE}(?=[，。；])", _trade),
    Form(
        frozenset("来在"), rf"(?:来自|从小在|自幼在)(?P<place>{HAN}{{2,5}}?)(?=[，。；”]|长大)", _birthplace
    ),
)
