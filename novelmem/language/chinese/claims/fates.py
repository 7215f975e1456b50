"""What becomes of things: they are destroyed, lost, or seen whole."""

from collections.abc import Iterator

from novelmem.language.chinese.claims import belongings
from novelmem.language.chinese.claims.clause import Clause
from novelmem.language.chinese.claims.patterns import pattern
from novelmem.language.chinese.claims.things import thing_at, thing_ending
from novelmem.reading.records import Claim

CUE = pattern("[断碎裂炸化烧摔砸撕剖劈折斩毁丢失偷盗鞘修铸沉坠掉落悬飞嗡]|不[见翼知明]|找[回到]|完好|破空")
_RUINED = pattern(
    """ (?:$adverb|跟着|应声|$han{1,2}的?一[声下]|从.{1,3}[上中间]|寸寸|全|被.{0,8}?|一[剑刀掌拳把]|在.{1,6}[中里]){0,4}
        (?P<verb>[断碎裂炸化烧摔砸撕剖劈折斩][成为作]了?(?:$number|[几数]|一[地堆])?
          (?:截|段|半|片|瓣|碎片|碎块|粉末|齑粉|灰烬|飞灰|灰|粉碎|铁水|废铁)
          | (?:[打摔砸捏震击撕扯炸踩]得?粉?碎 | [折斩砍震拗崩]断 | [烧摧销焚炸撕砸损]毁 | [烧毁]掉)(?=了?\\Z|[成在于后])
          | 碎裂 | 断裂 | 崩碎 | 破碎 | 毁于
          | [碎毁烧断]了\\Z | (?<=[已被])[毁断碎]\\Z) """
)
_MISSING = pattern(
    """ (?P<verb>不见了|丢了|弄丢了|遗失|丢失|失窃|失踪|不翼而飞|不知[去所][向踪]|下落不明|被人?[偷盗][走了去]
          | [沉坠掉落][入进下到]了?$han{0,3}(?:[湖河江海潭井崖谷]底?|深渊|山涧)[里中]?\\Z) """
)
_WHOLE = pattern(
    "(?:$adverb|被|在.{1,10}?(?=被)){0,4}(?P<verb>出鞘|修好|修复|重铸|找[回到]了|失而复得|完好|破空|悬[在浮]|嗡)"
)
_FATES = ((_RUINED, "destroyed"), (_MISSING, "lost"), (_WHOLE, "active"))
# What a thing may do in one clause, and still be the subject of the next.
_FALLS = pattern(
    "(?:(?:[咔喀]嚓|[啪砰轰叮当嘭]的?)一声|(?:脱手)?[掉落摔砸滚跌][在到落]了?地[上面]?|脱手[飞而]出)\\Z"
)
_RUINS = pattern(
    "(?P<verb>(?:[打摔砸捏震击撕踩]碎|[折斩砍震]断|[烧摧销焚炸撕]毁|烧掉|毁掉|毁去)了?|[拽拉]折了|[毁烧]了)"
)


def fates(clause: Clause) -> Iterator[Claim]:
    for head in belongings.CUE.finditer(clause.shape):
        for form, state in _FATES:
            if (found := clause.predicate(form, head.end())) and (words := thing_ending(clause, head.end())):
                mode = clause.mode(found.start("verb"), "event")
                yield clause.claim(words, "state", "", state, mode)
                if state != "active" and (owner := belongings.possessor(clause, head.start())):
                    yield clause.claim(owner, "holds", "gone", words, mode)
    if (found := _RUINED.match(clause.shape)) and (words := _falling(clause.before)):
        yield clause.claim(words, "state", "", "destroyed", clause.mode(found.start("verb"), "event"))
    ruined = _RUINS.search(clause.shape)
    if ruined and (thing := thing_at(clause, ruined.end())) and thing.distinct:
        yield clause.claim(thing.words, "state", "", "destroyed", clause.mode(ruined.start(), "event"))


def _falling(clause: Clause | None) -> str | None:
    found = _FALLS.search(clause.shape) if clause else None
    return thing_ending(clause, found.start()) if clause and found else None
