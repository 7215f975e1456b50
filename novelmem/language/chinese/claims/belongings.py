"""Who holds what, and what becomes of things."""

from collections.abc import Iterator

from novelmem.language.chinese.claims.clause import Clause, Force
from novelmem.language.chinese.claims.patterns import pattern
from novelmem.language.chinese.claims.things import Thing, thing_at, thing_ending
from novelmem.reading.records import Claim

_PIECES = {
    "on": "(?:[左右双两]?手[中里上]?|腰[间上里]|背[上后]|怀[中里]|身上|肩上|脖子上|颈[上间]|胸前|腕上|手腕上|头上?|随身)",
    "source": "(?:[从自于向在].{1,7}?[中里上下间内处边旁后前底])",
    "take": """(?:[取掏摸拿抽拔掣祭亮翻][出]|[接][过下住]|收[起下好回]|[捡拾拿抓抄提举捧背][起]|[取摘解拔扯]下|[夺抢][过得下回]|[获取夺赢]得|得到|[找拿取赎]回|买下|[戴佩带背]上|握[紧住]|舞动|挥[动舞])了?
        | [带握拿提背挎佩戴捧抱揣攥拎扛持执托拄挂别悬系骑举藏]着 | [得取拿接收夺偷买捡提带掣绰]了 | 拥有 | 持有 | 手[持执提握挺托] | 腰[悬佩挎] | 身[背负] | 背负 | 打?造
        | (?:使|有|持|执|挺|提|舞|掣|仗|横|骑|绰|得)(?=$thing|[一两][把柄口杆条根枝对匹枚块张封卷本件]|$han{1,5}?[剑刀枪戟矛斧鞭锤棒杖马玺])""",
    "give": "(?:[交递送还赠赐传留让卖借扔抛丢塞献]还?[给与予]|[交递塞送放挂戴][到进在入]|[赠赐授付献])了?",
    "stow": "(?:[收揣放塞藏装插挂背别系戴拿握抱提][进入回在到]了?(?:自己的?)?(?:$on|怀|袖|腰|背|口袋|包|储物|囊)|[收拿捡拔掏取抽]了?[起好出]|[夺抢接]了?过)",
    "lose": "(?:弄丢|丢失|遗失|失去|丢掉|扔掉|卖掉|当掉|交出|献上|[丢失弃扔卖])了|弄丢|丢失|遗失|交出|献上",
    "ruin": """(?:[断碎裂炸化烧摔砸撕剖劈折斩][成为作]了?(?:$number|[几数])?(?:截|段|半|片|碎片|碎块|粉末|齑粉|灰烬|飞灰|灰|粉碎)
        | [打摔砸捏震击撕扯炸]得?粉?碎|[折斩砍震拗]断|[烧摧销焚炸撕砸]毁|烧掉|毁掉|碎裂|断裂|崩碎|[碎毁烧]了\\Z|断了\\Z)""",
    "receiver": "(?:$title|$kin)?(?P<to>$person)(?:的?(?:手[中里上]|怀[中里]|脖子上|头上)|(?![的之]|$body|$kin))",
}
CUE = pattern("$thing|$belonging|《")
STATE_CUE = pattern("[断碎裂炸化烧摔砸撕剖劈折斩毁丢失偷盗鞘修铸]|不[见翼知明]|找[回到]|完好")
_TAKES = pattern("(?:$source|$on|$han{2}(?=[取掏摸拿抽拔接捡]))??$adverbs(?P<verb>$take)", **_PIECES)
_WEARS = pattern("$on(?:的|(?=[那这]))", **_PIECES)
_LETS_GO = pattern("[扔丢递还放抛给交]")
_LOSES = pattern("(?P<verb>$lose)", **_PIECES)
_HANDLES = pattern("[把将以]")
_GIVES = pattern("(?P<verb>$give)(?:$receiver)?", **_PIECES)
_TO_SOMEONE = pattern(".{1,2}[给与予]|[交递送][到进在入](?!自己).{2,5}[手怀]")
_DISCARDS = pattern("[扔丢抛](?:[进入]了?$han{0,2}[河湖海江火灶炉井崖]|掉|了\\Z)|[卖当弄]掉|弄丢|卖了")
_STOWS = pattern("$source?$adverbs(?P<verb>$stow)", **_PIECES)
_GIVES_TO = pattern("(?P<verb>(?:[交递送赠赐留扔抛塞]给|给|赐|赠)了?)(?P<to>$person)(?!的)")
_OWNS = pattern(
    "(?P<who>$person)(?:(?:手[中里上]|腰间|背[上后]|怀[中里])的?(?=.)|的|(?=[那这][把柄口杆枚块只件]))"
)
_RUINED = pattern(
    "(?:$adverb|跟着|应声|$han{1,2}的?一[声下]|从.{1,3}[上中间]|寸寸|全|被.{0,8}?|一[剑刀掌拳把]){0,4}(?P<verb>$ruin)",
    **_PIECES,
)
_SOUNDS = pattern("(?:[咔喀]嚓|[啪砰轰叮当嘭]的?)一声\\Z")
_RUINS = pattern(
    "(?P<verb>(?:[打摔砸捏震击撕]碎|[折斩砍震]断|[烧摧销焚炸撕]毁|烧掉|毁掉)了?|[拽拉]折了|[毁烧]了)"
)
_MISSING = pattern(
    "(?P<verb>不见了|丢了|弄丢了|遗失|丢失|失窃|不翼而飞|不知[去所][向踪]|下落不明|被人?[偷盗][走了去])"
)
_WHOLE = pattern("(?:$adverb|被){0,4}(?P<verb>出鞘|修好|修复|重铸|找[回到]了|失而复得|完好)")


def holdings(clause: Clause) -> Iterator[Claim]:
    for found in _OWNS.finditer(clause.shape):
        thing = thing_at(clause, found.end())
        if thing and len(thing.words) > 1 and _is_kept(clause, found.start(), thing):
            yield _holds(clause, clause.text(found, "who"), "has", thing, found.start(), "state")
    yield from _handed(clause)
    if clause.actor is None or clause.subject.companions:
        return
    if (taken := clause.predicate(_TAKES)) and (thing := thing_at(clause, taken.end())):
        force: Force = "state" if taken["verb"].endswith(("有", "使")) else "event"
        if passed := _passed_on(clause, thing):
            yield from passed
        elif not _LETS_GO.match(clause.shape, thing.end):
            yield _holds(clause, clause.actor, "has", thing, taken.start("verb"), force)
    elif (worn := clause.predicate(_WEARS)) and clause.topic and (thing := thing_at(clause, worn.end())):
        yield _holds(clause, clause.actor, "has", thing, worn.end(), "state")
    elif (lost := clause.predicate(_LOSES)) and (thing := thing_at(clause, lost.end())):
        yield _holds(clause, clause.actor, "gone", thing, lost.start("verb"))
    elif (given := clause.predicate(_GIVES_TO)) and (thing := thing_at(clause, given.end())):
        yield _holds(clause, clause.text(given, "to"), "has", thing, given.start("verb"))


def states(clause: Clause) -> Iterator[Claim]:
    for head in CUE.finditer(clause.shape):
        for form, state in ((_RUINED, "destroyed"), (_MISSING, "lost"), (_WHOLE, "active")):
            found = clause.predicate(form, head.end())
            if found and len(words := thing_ending(clause, head.end()) or "") > 1:
                yield clause.claim(words, "state", "", state, clause.mode(found.start("verb"), "event"))
    if (
        clause.before
        and (found := _RUINED.match(clause.shape))
        and (sounded := _SOUNDS.search(clause.before.shape))
    ):
        if words := thing_ending(clause.before, sounded.start()):
            yield clause.claim(words, "state", "", "destroyed", clause.mode(found.start("verb"), "event"))
    ruined = _RUINS.search(clause.shape)
    if ruined and (thing := thing_at(clause, ruined.end())) and len(thing.words) > 1:
        yield clause.claim(thing.words, "state", "", "destroyed", clause.mode(ruined.start(), "event"))


def _holds(clause: Clause, who: str, aspect: str, thing: Thing, at: int, force: Force = "event") -> Claim:
    return clause.claim(who, "holds", aspect, thing.words, clause.mode(at, force))


def _is_kept(clause: Clause, start: int, thing: Thing) -> bool:
    """Someone's sword is no longer theirs when it is taken, given or broken in the same breath."""
    taken = pattern("[把将拿接夺抢偷取捡收借到了过出着]").search(clause.shape, 0, start)
    lost = pattern("[被给丢断碎掉落飞送交还]|不见").search(clause.shape, thing.end)
    return not taken and not lost and not pattern("信|令|诏|照片|画像").search(thing.words)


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
    elif clause.actor and (stowed := clause.predicate(_STOWS, thing.end)):
        yield _holds(clause, clause.actor, "has", thing, stowed.start("verb"))


def _passed_on(clause: Clause, thing: Thing) -> list[Claim]:
    """The handing over of a thing just named, in the rest of this clause or in the next."""
    where, given = clause, clause.predicate(_GIVES, thing.end)
    if not given and clause.after and not clause.after.subject.stated:
        where, given = clause.after, clause.after.predicate(_GIVES)
    if not given or (given["to"] is None and not _TO_SOMEONE.match(where.shape, given.start("verb"))):
        return []
    if given["to"] and thing_at(where, given.end()):
        return []
    receiver = where.text(given, "to") if given["to"] else None
    parties = [] if clause.masks.same(clause.actor, receiver) else [(clause.actor, "gone"), (receiver, "has")]
    return [_holds(where, who, aspect, thing, given.start("verb")) for who, aspect in parties if who]
