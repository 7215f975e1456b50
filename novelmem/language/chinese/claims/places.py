"""Where people live, and where they are."""

from collections.abc import Iterator

from novelmem.language.chinese.claims.clause import Clause
from novelmem.language.chinese.claims.patterns import pattern
from novelmem.reading.records import Claim

CUE = pattern("$place|$group|[住居搬]")
_LIVES = pattern(
    """ 的?(?P<verb>家?就?住[在进]了?|家住|家在|[世隐定寄移迁]居[在于到]?|居住[在于]|搬[到进]了?)
        (?:本[县州郡]|.{1,4}的|[那这一][间座个栋所])?(?P<where>$place+|$han{0,6}?[村镇城县山谷峰岛巷街路院庄宅府寺庙观洞楼阁殿宫]|$han{0,5}?(?:公寓|小区|宿舍|别墅|客栈|酒店))
        (?:[里中上内下]|脚下)?\\Z"""
)
_ARRIVES = pattern(
    """ (?:[引领率带]着?$han{0,4}?[兵军众人骑]马?|一行人?|[等二两三]人|一路)?$adverbs
        (?P<verb>(?:[来回赶走飞逃退行]到|抵达|到达|[走踏进]入|走进|返回|赶回|[登爬]上|[来回行赶直径]至|[留待守站坐躲藏]在|身在|屯兵|屯[于扎]?|驻[扎守]在?|镇守|[到进回]了)了?|到|至|入|在)
        $place*(?P<where>$place|$group)(?P<rest>.*)"""
)
_INNERMOST = pattern("$place\\Z")
_STILL_THERE = pattern("(?:[里中内上]|城[中内里]?|时|的时候|[之以]?后|了|来)?\\Z|[见屯住驻闭]")


def whereabouts(clause: Clause) -> Iterator[Claim]:
    if clause.actor is None:
        return
    if clause.topic and (found := clause.predicate(_LIVES)):
        if not pattern("[了的个这那他她我你]").search(found["where"]):
            mode = clause.mode(found.start("verb"))
            innermost = _INNERMOST.search(clause.shape, *found.span("where"))
            home = clause.text(innermost) if innermost else clause.text(found, "where")
            yield clause.claim(clause.topic, "place", "lives", home, mode)
    elif (found := clause.predicate(_ARRIVES)) and _STILL_THERE.match(found["rest"]):
        mode = clause.mode(found.start("verb"), "state" if found["verb"].endswith("在") else "event")
        for who in (clause.actor, *clause.subject.companions):
            yield clause.claim(who, "place", "at", clause.text(found, "where"), mode)
