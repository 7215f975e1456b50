"""The things on a Chinese page, and what becomes of each there."""

import re

from novelmem.continuity.belongings import GONE, Fate, Hints, Sighting
from novelmem.continuity.doings import voice_at
from novelmem.continuity.excuses import sentence_at
from novelmem.language.chinese.claims.patterns import listed, one_of, pattern
from novelmem.language.chinese.names.dictionary import frequency, part_of_speech, words
from novelmem.language.chinese.slips.subjects import plain, subject_at
from novelmem.language.wordlists import word_list
from novelmem.reading.leaf import Leaf
from novelmem.reading.records import Mention

EVERYDAY = frozenset(word_list("chinese", "slips/everyday_things"))
_HEAD = pattern(f"(?:{one_of([*listed('belonging'), *word_list('chinese', 'slips/keepables')])})[子儿]?")
_LAST_HEAD = pattern(f"{_HEAD.pattern}\\Z")
_INDIVISIBLE = frozenset(
    ("匕首", "葫芦", "钥匙", "袈裟", "宝贝", "法宝", "灵石", "拂尘", "手机", "相机", "日记")
)
_UNOWNED = pattern("$unowned\\Z")
_PART = pattern("[柄尖身锋光气影芒法术意诀杆蹄声痕伤客师兵军阵房楼库孔]")
_NO_MARK = pattern(
    """[\\s\\S]*(?: [，。！？；：、“”「」…—《\\s]
        | [了着过得地是在有把将被给和与及就便又也都不没来去到向往从对之的所皆俱即乃遂连]
        | [使执持拔掣挺舞骑取拿穿摸掏各其自此那这他她我你吾汝下上出起住开里中间用样要时] | $number$measure
        | (?<=[那这])$measure )"""
)
_COUNTED = pattern("(?<![那这])(?:一|两|几|另一?)小?$measure(?:[^，。]{1,12}的)?\\Z|新[^，。]{0,2}\\Z")
_DETERMINER = "(?:[^，。把将]{0,10}(?:的|所.{1,2}|(?=那)))?(?:[那这]?一?$measure|[那这此其])?"
_WRECK = (
    "(?:[成为作做]了?(?:十?[几数]十?|$number[余多]?|一[地堆]|无数)?(?:截|段|半|片|瓣|碎片|碎块|粉末"
    "|齑粉|灰烬|飞灰|灰|粉碎|铁水|废铁)|得?个?[粉稀][碎烂])"
)
_RUINS = (
    "(?:[^，。不未没心细琐零破灿腐][碎烂](?![步银花片石肉漫])|[折斩砍震拗崩削劈拆扯掰咬踩压撞绞剪烧摔锯磕夹]断"
    "|[吹压砍拗摧]折|[烧摧销焚炸撕砸损拆捣击撞坠][毁化]|[炸撞击凿]沉|[炸压烧震]塌|[摔砸]坏|[捏震]爆|报废|自爆|尽焚|焚[烧了]"
    "|[烧毁撕吃][掉了]|烧[没光]|砸了|剖开|熔了|点[着燃]了(?!.{0,3}[灯烟])|付之一炬|焚之|毁之)"
)
_ABYSS = (
    "(?:[沉坠掉落扔丢抛投甩掷滚冲][入进下到于向在]了?[^，。]{0,5}(?:[湖河江海潭井崖谷溪火炉沟渠塘]"
    "|下水道|深渊|山涧|水[里中]|灶))"
)
_GIVES = (
    "(?:[送赠卖当押抵输赐赏捐][给与予了掉]|赐|[传让托寄]给|[交托]付|付与|授[予与]|上[交缴]|[换抵]成|[交留]给|献于|留[下在]|悬于|交到|献[给与上]|典当|换了(?=$number)|质当|为质"
    "|相赠|赠|还给)"
)
_FINDS = (
    "(?:[赎找夺取要拿寻捞抢讨追捡收买][了得]?回|修[好复补]|重[铸炼]"
    "|[接粘补]好|捞[起出上]|找到|归还|奉还|送还|失而复得)"
)
_HANDLES = """(?:[取掏摸拿拔抽掣亮捧翻解摘拎][出下起]|[举提抄抓拿端捡操扬][起着]
    | [插翻剩摆放握攥提拿捧抱挂佩戴穿披背扛拄摇挎骑别系揣举托][着上紧住]
    | 挥[动舞起]|舞[动起]?|[手仍][持执提]|[挺仗执持佩跨]|展开|打开|祭[起出]|催动|把玩|摩挲|抚摸|擦拭|用
    | [摊铺揭拧拉推撑扣按系骑跨坐登带围套裹][开上下着好动]|[擦摸摇晃看掂拍敲抚][了一][擦摸摇晃看掂拍敲抚]
    | [吹敲摇拉弹][响起]
    | 发动|启动|取|[腰身背][悬佩披挎负]|[腰腕颈手头背肩身][间上里中]的)"""
_BETWEEN = "(?:[^，。！？；“”]{0,8}?|[^，。]{0,5}，[^，。！？；“”]{0,10}?)"


def _fates(**sources: str) -> tuple[tuple[Fate, re.Pattern[str]], ...]:
    return tuple((fate, pattern(source)) for fate, source in sources.items())  # type: ignore[misc]


_BEFORE = _fates(
    back=f"{_FINDS}了?{_DETERMINER}\\Z",
    destroyed=f"{_RUINS}了?{_DETERMINER}\\Z",
    lost=f"(?:弄?丢了|遗失了?|失落了?|失[了却]|不见了|[偷盗抢夺][走去了]了?|扔[掉了]|[丢抛]弃了?|弃了|没收了?|埋了){_DETERMINER}\\Z",
    given=f"(?:[卖当][了掉]了?|献[上出]了?|交出了?){_DETERMINER}\\Z",
    used=f"{_HANDLES}了?(?:[腰怀手袖背身][间中里上])?{_DETERMINER}[^，。了着的]{{0,3}}\\Z",
)
_AFTER = _fates(
    back=f"[^，。]{{0,6}}?(?P<verb>{_FINDS}|还给)",
    destroyed=(
        f"{_BETWEEN}(?P<verb>[断碎裂炸化烧摔砸撕剖劈折斩削打捏震]{_WRECK}"
        f"|{_RUINS}(?=了?[，。！；在于])|碎裂|崩碎|[碎断]了[，。]|付之一炬"
        "|[裂炸爆断]开|散了架|烧[着起]|化[为作成]|成了[^，。]{0,3}(?:灰|废铁|碎|焦炭|粉))"
    ),
    lost=f"""{_BETWEEN}(?P<verb>{_ABYSS}|(?:不见了|弄?丢了|[扔丢]掉了?)(?=[，。！])|遗失|丢失|失窃|不翼而飞
        | 不知[去所][向踪]
        | (?<=[^，。])[偷盗抢夺收](?:[走去]了?|了去)(?=[，。])|偷了(?=[，。])|下了?葬|陪葬|埋[进入在]
        | [冲卷吹叼]走|没收|沉[没了]|弃[于在之]|没了(?=[，。])|再也?没找)""",
    given=f"{_BETWEEN}(?P<verb>{_GIVES})",
    used="""[^，。]{0,6}?(?P<verb>出鞘|在手|[悬挂别插躺摆搁系贴]在|[拔抽掏取拿亮摸]了?出|[荡滑露]了?出|嗡
        | [一轻]?[挥晃抖横指扬]|[握攥捧拿提抱]在
        | [戴穿披][上在]|[递举][到过起]|闪着|泛着|[插装放塞收揣摆][上进入回到]|响了|亮了
        | [还仍]在|完好|[停靠立放戴套绑拴]在|发[出着]|晃[了动]|出现在)""",
)
_MISSED = pattern("""[断残碎丢]|失[去落了]|没了|不在|[当卖]掉|灰烬|想起|念[着起]|原[先来本]|新|另|仿|假|一样
    | @的[事下消碎残故主名来]|[问说提]起|[为因]了?[那这]?.?@|[寻找要讨]|一般|似的|换|借[来了]""")
_BY_MEANS_OF = pattern("(?:[用拿以被]|[抡挥]起?)(?:一?$measure)?\\Z|一\\Z")
_LAST_ONE = pattern("(?:最后|仅[剩有存]|唯一)的?一$measure\\Z")
_SPENT = pattern("[服吞吃咽喂]|塞进|用[掉了完]")
_WIELDS = pattern("[举掣抡轮使挥舞挺提执仗骑驾拿][起着动开]?(?:那?$measure)?\\Z")
_ANOTHER_OBJECT = pattern("(?<![一])[把将](?![它之其])")
_TAKEN_UP = pattern(f"[把将]它[^。]{{0,24}}?(?:(?P<destroyed>.{_WRECK}|{_RUINS})|(?P<lost>{_ABYSS}))")
_HINTS = Hints(word_list("chinese", "slips/loss_hints"), "[^，。]{0,3}")
_GOVERNED = pattern("[用在从向于往朝以像似持执](?:[那这一]$measure)?\\Z")
_OWN_CLAUSE = pattern("[^，。；！？]*\\Z")
_HINTED_FOR = 24  # characters after a thing
_POINTED = pattern("[那这]$measure([^，。！？；：、“”的了着是在把将和与]{1,4})\\Z")
_TAKEN_UP_FOR = 40  # characters within which 它 is still the thing
PINNED = pattern("(?:所.{1,2}之?|[^，。]{3}的)[那这]?.?@")
THEFT = pattern("[偷盗抢夺收]")
_BLOW = pattern("[砸砍劈敲打斩削]")
_LONGEST_MARK = 4


def sightings(leaf: Leaf) -> list[Sighting]:
    text, names = plain(leaf), leaf.page.names
    taken = {at for one in leaf.page.mentions for at in range(one.start, one.end)}
    phrases = [_named(text, one) for one in leaf.page.mentions if names[one.name].kind == "thing"]
    phrases += filter(None, (_phrase(text, head, taken) for head in _HEAD.finditer(text)))
    phrases.sort(key=lambda one: one.start)
    phrases = [one for one in phrases if not _is_tool(text, one)]
    limits = [one.start for one in phrases[1:]] + [len(text)]
    return [_hinted(leaf, _told(leaf, one, limit)) for one, limit in zip(phrases, limits, strict=False)]


def _hinted(leaf: Leaf, thing: Sighting) -> Sighting:
    text = plain(leaf)
    if thing.fate in (*GONE, "back") or not thing.marks or text[thing.end : thing.end + 1] in "的里中内下":
        return thing
    if any(cue.search(text, max(0, thing.start - 5), thing.start) for cue in (_GOVERNED, _WIELDS)):
        return thing
    end = min(sentence_at(leaf, thing.start).end, thing.end + _HINTED_FOR)
    other = _ANOTHER_OBJECT.search(text, thing.end, end)
    start = _OWN_CLAUSE.search(text, max(0, thing.start - 6), thing.start)
    return _HINTS.added(thing, text, start.start() if start else thing.start, other.start() if other else end)


def _is_tool(text: str, thing: Sighting) -> bool:
    """In 用铁锤砸得粉碎, it isn't the hammer that breaks."""
    return bool(
        _BY_MEANS_OF.search(text, max(0, thing.start - 4), thing.start) and _BLOW.match(text, thing.end)
    )


def _sorted(marks: str, noun: str) -> tuple[str, str]:
    """A noun's last character says what sort of thing it is, and the others describe it."""
    noun = noun.rstrip("子儿梁") or noun
    sort = noun if noun in _INDIVISIBLE else noun[-1]
    return sort, " ".join(marks + noun.removesuffix(sort))


def _named(text: str, mention: Mention) -> Sighting:
    head = _LAST_HEAD.search(text, mention.start, mention.end)
    sort, marks = _sorted(text[mention.start : head.start()], head[0]) if head else (mention.name, "")
    return Sighting(sort, mention.start, mention.end, "named", marks, name=mention.name)


def _phrase(text: str, head: re.Match[str], taken: set[int]) -> Sighting | None:
    start, end = head.span()
    if start in taken or _PART.match(text, end) or _HEAD.match(text, end):
        return None
    pointed = _POINTED.search(text, max(0, start - 6), start)
    first = (
        pointed.start(1) if pointed and _ends_word(text, start, end) else _opening(text, start, end, taken)
    )
    if first is None:
        return None
    sort, marks = _sorted(text[first:start], head[0])
    counted = _COUNTED.search(text, max(0, first - 12), first)
    return Sighting(sort, first, end, "new" if counted else "named", marks)


def _ends_word(text: str, start: int, end: int) -> bool:
    return not frequency(text[end - 1 : end + 1]) and (end - start > 1 or text[start] not in "卡卷带经据")


def _opening(text: str, start: int, end: int, taken: set[int]) -> int | None:
    """Where the words that describe the noun begin. None if it is no thing that someone keeps."""
    first = max(0, start - _LONGEST_MARK)
    cut = _NO_MARK.match(text, first, start)
    first = max([cut.end() if cut else first, *(at + 1 for at in range(first, start) if at in taken)])
    if _UNOWNED.search(text, first, end):
        return None
    at = first
    for word in words(text[first : end + 1]):
        at += len(word)
        verbal = part_of_speech(word)[:1] in ("v", "d", "p", "c", "r")
        if at <= start and verbal and (len(word) > 1 or start - at < 1 or at - 1 == first < start - 2):
            first = at
        elif at > start and (
            at - len(word) < end < at or (verbal and len(word) > 1 and frequency(word) > 100)
        ):
            return None  # it is half of another word
    whole = (
        at for at in (end - 3, end - 2) if 0 <= at < first and part_of_speech(text[at:end]) in ("n", "nz")
    )
    return next(whole, first)  # 对讲机 and 地图 only seem to hold a function word


def _told(leaf: Leaf, thing: Sighting, limit: int) -> Sighting:
    text, told = plain(leaf), list[tuple[Fate, int]]()
    for fate, form in _BEFORE:
        if found := form.search(text, max(0, thing.start - 16), thing.start):
            told.append((fate, found.start()))
    wielded = _WIELDS.search(text, max(0, thing.start - 6), thing.start)
    for fate, form in _AFTER if text[thing.end : thing.end + 1] != "的" else ():
        if (found := form.match(text, thing.end)) and (verb := found.start("verb")) <= limit:
            # In 举起铁棒，把门打碎 it is the door that breaks.
            elsewhere = _ANOTHER_OBJECT.search(text, thing.end, verb) or (wielded and fate != "given")
            if fate == "used" or not elsewhere:
                told.append((fate, verb))
    if _LAST_ONE.search(text, max(0, thing.start - 5), thing.start) and _SPENT.search(
        text, max(0, thing.start - 10), thing.end + 6
    ):
        told.append(("destroyed", thing.end))
    if it := _TAKEN_UP.search(text, thing.end, min(limit + _TAKEN_UP_FOR, thing.end + 2 * _TAKEN_UP_FOR)):
        told += [(fate, it.start(fate)) for fate in GONE[:2] if it[fate] and it.start() < limit]
    fate, verb = min(told, key=lambda one: one[0] == "used", default=("named", 0))
    if fate == "named" or (thing.fate == "new" and (fate in ("used", "back") or verb < thing.start)):
        return thing
    owner = _owner(leaf, thing.start) if fate != "given" else None
    return thing._replace(fate=fate, verb=verb, owner=owner or subject_at(leaf, verb) or "")


def _owner(leaf: Leaf, start: int) -> str | None:
    text = plain(leaf)
    for mention in leaf.spans.mentions_in(start - 8, start):
        if pattern("的?(?:那?$measure)?").fullmatch(text, mention.end, start):
            return mention.name
    return voice_at(leaf, start) if text.endswith(("我的", "吾"), 0, start) else None


def is_missed(leaf: Leaf, start: int, end: int) -> bool:
    """Whether the sentence knows that the thing is gone, or means another."""
    sentence = sentence_at(leaf, start)
    text = plain(leaf)
    return bool(
        _MISSED.search(
            f"{text[max(sentence.start, start - 12) : start]}@{text[end : min(sentence.end, end + 12)]}"
        )
    )
