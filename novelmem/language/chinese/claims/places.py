"""Where people live, and where they are."""

from collections.abc import Iterator

from novelmem.language.chinese.claims.clause import Clause
from novelmem.language.chinese.claims.patterns import pattern
from novelmem.reading.records import Claim

CUE = pattern("$place|$group|[住居搬迁家]")
_PIECES = {
    "home": """(?:本[县州郡]|(?:$name|$han){1,4}的)?(?:[那这一][间座个栋所套处])?
        (?P<where>(?:$place|$group)+(?:的?(?:[那这一]$measure|[那这一][栋所套])?$han{0,3}$dwelling)?
          | $han{0,6}?$dwelling|[城镇村山][东西南北郊外下])
        (?:[里中上内下]|脚下|城里?)?""",
    "dwelling": "[村镇城县山谷峰岛巷街路院庄宅府寺庙观洞楼阁殿宫祠屋]|公寓|小区|宿舍|别墅|老房子|胡同|弄堂",
}
_LIVES = [
    pattern(form, **_PIECES)
    for form in (
        """ (?:的|[一全举]家人?|带着$han{2,3})?(?:[从由自].{1,6}?)?$adverbs
            (?P<verb>家?就?住[在进到]了?|家住|(?:家|住[处所])就?(?:在|位于)|[世隐定寄移迁借寓][居住][在于到]?
              | 祖[居贯]|居住[在于]|居于
              |生活在|安家[在于]|(?:搬家?|迁)[到进去往至入回]了?|把家[搬安][到在]了?)
            $home(?:去?住|居住|定居)?了?(?:$number多?年了?)?\\Z """,
        """在$home(?P<verb>住了?下来?|安了?家|落了?户|[定隐]居(?:下来)?|安顿了?下来|居住
            | (?:住|生活)了(?:$number|[几半])多?年)了?\\Z""",
    )
]
_NO_HOME = pattern("[了个这那哪他她我你此]|\\A.\\Z|[心脑梦]")
_ARRIVES = pattern(
    """ (?:[引领率带]着?$han{0,4}?[兵军众人骑]马?|一行人?|[等二两三]人|一路|[从自]$place)?$adverbs
        (?P<verb>(?:[来回赶走飞逃退行]到|抵达|到达|[走踏进]入|走进|返回|赶回|[登爬]上|[来回行赶直径]至
          | [留待守站坐躲藏]在|身在|屯兵|屯[于扎]?|驻[扎守]在?|镇守|[到进回]了)了?|到|至|入|在)
        $place*(?P<where>$place|$group)(?P<rest>.*)"""
)
_INNERMOST = pattern("$place(?=[那这]|的?一|\\Z)")
_PLACE = pattern("$place")
_GATE = ("门", "門")  # people only pass through one
_STILL_THERE = pattern("(?:[里中内上]|城[中内里]?|时|的时候|[之以]?后|了|来)?\\Z|[见屯住驻闭]")


def whereabouts(clause: Clause) -> Iterator[Claim]:
    if clause.actor is None:
        return
    people = (clause.actor, *clause.subject.companions)
    if clause.topic and (found := clause.predicate(_LIVES[0]) or clause.predicate(_LIVES[1])):
        innermost = _INNERMOST.search(clause.shape, *found.span("where"))
        if innermost or not _NO_HOME.search(home := clause.text(found, "where")):
            home = clause.text(innermost) if innermost else home
            mode = clause.mode(found.start("verb"), "event" if found["verb"][0] in "搬迁把" else "state")
            yield from (clause.claim(who, "place", "lives", home, mode) for who in people)
    elif (found := clause.predicate(_ARRIVES)) and _STILL_THERE.match(found["rest"]):
        if _PLACE.match(found["where"]) and clause.text(found, "where").endswith(_GATE):
            return
        mode = clause.mode(found.start("verb"), "state" if found["verb"].endswith("在") else "event")
        yield from (clause.claim(who, "place", "at", clause.text(found, "where"), mode) for who in people)
