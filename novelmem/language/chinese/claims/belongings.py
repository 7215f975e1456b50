"""Who holds what."""

from collections.abc import Iterator

from novelmem.language.chinese.claims.clause import Clause, Force
from novelmem.language.chinese.claims.patterns import pattern
from novelmem.language.chinese.claims.things import Thing, thing_at, thing_ending
from novelmem.reading.records import Claim

_PIECES = {
    "on": """(?:[左右双两]?手[中里上]?|腰[间上里]|背[上后]|怀[中里]|身上|肩上|脖子上|颈[上间]|胸前|腕上|手腕上
        | 头上?|随身)""",
    "source": "(?:[从自于向在].{1,7}?[中里上下间内处边旁后前底])",
    "take": """(?:[取掏摸拿抽拔掣祭亮翻搜]出|[接][过下住]|收[起下好回]|[捡拾拿抓抄提举捧背][起]|[取摘解拔扯]下
        | [夺抢][过得下回]|[获取夺赢]得|得到|[找拿取赎]回|买下|[戴佩带背]上|握[紧住]|[舞使催抡轮祭]动|[挥抡轮祭]起
        | 挥[动舞]|[偷抢夺拿带]走|买[来回]|[捡偷抢买]到)了?
        | [带握拿提背挎佩戴捧抱揣攥拎扛持执托拄挂别悬系骑举藏开]着 | [得取拿接收夺偷买捡提带掣绰]了 | 拥有 | 持有
        | 手[持执提握挺托] | 腰[悬佩挎] | 身[背负] | 背负 | 打?造了? | 用(?=$thing|.{1,3}钥匙)
        | (?:使|有|持|执|挺|提|舞|掣|仗|横|骑|绰|得|[轮抡开背佩举])
        (?=$thing|[一两][把柄口杆条根枝对匹枚块张封卷本件辆只颗支面串]|$han{1,5}?[剑刀枪戟矛斧鞭锤棒杖马玺])""",
    "give": "(?:[交递送还赠赐传留让卖借扔抛丢塞献]还?[给与予]|[交递塞送放挂戴][到进在入]|[赠赐授付献])了?",
    "stow": """(?:[收揣放塞藏装插挂背别系戴拿握抱提][进入回在到]了?(?:自己的?)?(?:$on|怀|袖|腰|背|口袋|包|储物|囊)
        | [收拿捡拔掏取抽]了?[起好出]|[夺抢接]了?过)""",
    "lose": "(?:弄丢|丢失|遗失|失去|丢掉|扔掉|卖掉|当掉|交出|献上|[丢失弃扔卖])了|弄丢|丢失|遗失|交出|献上",
    "receiver": "(?:$title|$kin)?(?P<to>$person)(?:的?(?:手[中里上]|怀[中里]|脖子上|头上)|(?![的之]|$body|$kin))",
}
CUE = pattern("$thing|$belonging|《")
_TAKES = pattern("(?:$source|$on|$han{2}(?=[取掏摸拿抽拔接捡]))??$adverbs(?P<verb>$take)", **_PIECES)
_WEARS = pattern("$on(?:的|(?=[那这]))", **_PIECES)
_LETS_GO = pattern("[扔丢递还放抛给交]")
_LOSES = pattern("(?P<verb>$lose)", **_PIECES)
_HANDLES = pattern("[把将以]")
_GIVES = pattern("(?P<verb>$give)(?:$receiver)?", **_PIECES)
_TO_SOMEONE = pattern(".{1,2}[给与予]|[交递送][到进在入](?!自己).{2,5}[手怀]")
_DISCARDS = pattern(
    "[扔丢抛](?:[进入]了?$han{0,2}[河湖海江火灶炉井崖]|掉|了\\Z)|[卖当弄烧]掉|弄丢|[卖烧撕]了"
)
_STOWS = pattern("$source?$adverbs(?P<verb>$stow)", **_PIECES)
_GIVES_TO = pattern("(?P<verb>(?:[交递送赠赐留扔抛塞]给|给|赐|赠)了?)(?P<to>$person)(?!的)")
_OWNS = pattern(
    "(?P<who>$person)(?:(?:手[中里上]|腰间|背[上后]|怀[中里])的?(?=.)|的|(?=[那这][把柄口杆枚块只件]))"
)
_ACQUIRES = pattern("[有买得造赢捡]")
_ROBS = pattern("(?P<verb>[偷抢夺盗](?:[走去过]了?|了))(?P<from>$person)(?:手[中里上])?的?")
_TAKEN_BY = pattern(
    """ (?:被|[叫让])(?P<to>$person)给?$adverbs(?:(?P<robbed>[偷抢夺盗骗][走去了]|没收)|[拿收捡带取][走去了起进]
        | [拔抽握拿提][出在])
      | (?:属于|归|(?:落[到入在进]|到|在)了?(?=$person的?手))(?P<holder>$person)(?:所有|的?手[中里上])?了?\\Z
      | 是(?P<owner>$person)的(?:佩[剑刀]|[兵武]器|法宝|坐骑|本命$han{2}|随身$han{2})?\\Z """
)
_POSSESSOR = pattern("(?P<who>$person)(?:手[中里上]|腰间)?的")
_PARTED = pattern("[把将拿接夺抢偷取捡收借到了过出着住]")
_UNDONE = pattern("[被给丢断碎掉落飞送交还毁灭]|不见")
_ABOUT_SOMEONE = pattern("信|令|诏|照片|画像|魂灯")


def holdings(clause: Clause) -> Iterator[Claim]:
    if told := list(_told_of_thing(clause)):
        yield from told
        return
    for found in _OWNS.finditer(clause.shape):
        thing = thing_at(clause, found.end())
        if thing and thing.distinct and _is_kept(clause, found.start(), thing):
            yield _holds(clause, clause.text(found, "who"), "has", thing, found.start(), "state")
    yield from _handed(clause)
    if clause.actor and not clause.subject.companions:
        yield from _done_by(clause, clause.actor)


def _done_by(clause: Clause, actor: str) -> Iterator[Claim]:
    if (robbed := clause.predicate(_ROBS)) and (thing := thing_at(clause, robbed.end())):
        yield _holds(clause, clause.text(robbed, "from"), "gone", thing, robbed.start())
        yield _holds(clause, actor, "has", thing, robbed.start())
    elif (taken := clause.predicate(_TAKES)) and (thing := thing_at(clause, taken.end())):
        force: Force = "state" if taken["verb"].endswith(("有", "使")) else "event"
        new = thing.counted and _ACQUIRES.search(taken["verb"])
        if passed := _passed_on(clause, thing):
            yield from passed
        elif (thing.distinct or new) and not _LETS_GO.match(clause.shape, thing.end):
            yield _holds(clause, actor, "has", thing, taken.start("verb"), force)
    elif (worn := clause.predicate(_WEARS)) and clause.topic and (thing := thing_at(clause, worn.end())):
        if thing.distinct and not _UNDONE.search(clause.shape, thing.end):
            yield _holds(clause, actor, "has", thing, worn.end(), "state")
    elif (lost := clause.predicate(_LOSES)) and (thing := thing_at(clause, lost.end())):
        if thing.distinct or not clause.masks.classical:
            yield _holds(clause, actor, "gone", thing, lost.start("verb"))
    elif (given := clause.predicate(_GIVES_TO)) and (thing := thing_at(clause, given.end())):
        yield _holds(clause, clause.text(given, "to"), "has", thing, given.start("verb"))


def _told_of_thing(clause: Clause) -> Iterator[Claim]:
    """The clauses whose subject is the thing: it is hers, or was taken by him."""
    for head in CUE.finditer(clause.shape):
        found = clause.predicate(_TAKEN_BY, head.end())
        if found and (words := thing_ending(clause, head.end())):
            thing, party = Thing(words, head.end()), "to" if found["to"] else found.lastgroup or 0
            force: Force = "event" if found["to"] else "state"
            yield _holds(clause, clause.text(found, party), "has", thing, found.start(), force)
            if found["robbed"] and (loser := possessor(clause, head.start())):
                yield _holds(clause, loser, "gone", thing, found.start())


def possessor(clause: Clause, head: int) -> str | None:
    """Whose thing it is, in "Lin's jade pendant"."""
    found = _POSSESSOR.search(clause.shape, max(0, head - 10), head)
    thing = thing_at(clause, found.end()) if found else None
    return clause.text(found, "who") if found and thing and thing.end > head else None


def _holds(clause: Clause, who: str, aspect: str, thing: Thing, at: int, force: Force = "event") -> Claim:
    return clause.claim(who, "holds", aspect, thing.words, clause.mode(at, force))


def _is_kept(clause: Clause, start: int, thing: Thing) -> bool:
    """Someone's sword is no longer theirs when it is taken, given or broken in the same breath."""
    parted = _PARTED.search(clause.shape, 0, start) or _UNDONE.search(clause.shape, thing.end)
    return not parted and not _ABOUT_SOMEONE.search(thing.words)


def _handed(clause: Clause) -> Iterator[Claim]:
    """The 把 construction, which names the thing before what is done with it."""
    marker = _HANDLES.search(clause.shape, clause.subject.end)
    thing = thing_at(clause, marker.end()) if marker else None
    if thing is None:
        return
    if passed := _passed_on(clause, thing):
        yield from passed
    elif clause.actor and (dropped := _DISCARDS.search(clause.shape, thing.end)):
        yield _holds(clause, clause.actor, "gone", thing, dropped.start())
    elif clause.actor and thing.distinct and (stowed := clause.predicate(_STOWS, thing.end)):
        yield _holds(clause, clause.actor, "has", thing, stowed.start("verb"))


def _passed_on(clause: Clause, thing: Thing) -> list[Claim]:
    """The handing over of a thing just named, in the rest of this clause or in the next."""
    where, given = clause, clause.predicate(_GIVES, thing.end)
    if not given and clause.after and not clause.after.subject.stated:
        where, given = clause.after, clause.after.predicate(_GIVES)
    if clause.masks.classical and not (thing.distinct or thing.counted):
        return []
    if not given or (given["to"] is None and not _TO_SOMEONE.match(where.shape, given.start("verb"))):
        return []
    if given["to"] and thing_at(where, given.end()):
        return []
    receiver = where.text(given, "to") if given["to"] else None
    parties = [] if clause.masks.same(clause.actor, receiver) else [(clause.actor, "gone"), (receiver, "has")]
    return [_holds(where, who, aspect, thing, given.start("verb")) for who, aspect in parties if who]
