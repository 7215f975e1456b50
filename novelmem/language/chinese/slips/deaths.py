"""The many ways in which Chinese tells of a death. They are looser than the reader's, and so are weighed."""

from collections.abc import Iterator, Sequence

from novelmem.continuity.deaths import MOURNED, people_in
from novelmem.continuity.doings import Person
from novelmem.language.chinese.claims.patterns import pattern
from novelmem.language.chinese.names.script import fold
from novelmem.language.chinese.slips.subjects import plain, subject_at
from novelmem.reading.leaf import Leaf
from novelmem.reading.records import Sentence

CUE = pattern(
    """[死亡逝毙斃杀殺斩斬诛誅尸屍葬坟墳墓卒崩薨殁丧喪陨殒殉刎缢縊枭祭弑鸩孤寡]|$perish|$remains
        | [断斷咽]了?[气氣]|[气氣][绝絕息]
      | 呜呼|起来。|不活|[脓肉][血泥酱饼]|救[过回]来|结果了|纸钱|胸[口膛]|性命|天灵盖|头颅|脑袋|[咽喉][喉咙]
      | 心脉|脖子|首[级級]|[之人的][头頭]|[马馬]下|落[马馬]|两[段半截]
      | 生前|[没走][了的]|[投跳]了?[井河江崖楼]|上了?吊|悬梁|火化|折了|所害|呼吸|心跳|故去|已故|[灵靈][前牌]
      | 不在了|动静|声息|闭上了?眼"""
)
_ENDS = """(?: $perish | (?<![怕该找送寻誓拼效敢受不没未垂生装假诈咬盯锁钉堵笑气累急吓烦饿困]) 死
        (?:了|去|[于在得]|掉|(?=[，。！；…”」]|\\Z)) | 而[死亡卒终] | [已既][死亡故]
        | (?<![士兵步小狱走军逃败存伤灭])[卒薨崩殁](?=[，。于])
      | (?:病|癌|血|梗|年|月|夜里|车祸)(?:就|前)?(?:走|没)[的了](?=[，。”])|死的(?=[，。”])|火化|呜呼哀哉
      | 再也?没有?起来|[是就]不活了|化[作为成]了?一?[滩摊团]?[脓血肉][血水泥酱饼]|没能?抢?救[过回]来|[吊溺]死
      | [投跳]了?[井河江崖楼]了?(?=[，。])|[上]了?吊了?(?=[，。])|悬梁
      | [断咽]了?气 | 气绝(?![于倒]) | 自[刎缢尽](?![未不]) | [丧送]了性?命 | 没了(?:呼吸|气息|声息|气)
      | (?:呼吸|心跳)停[止了] | 咽下了?最后一口气 | 再也?没有?了?(?:醒|动静|声息) | 所[杀害斩诛] | 不在了
      | 下葬 | 入土 | 早[丧亡逝] )"""
_FELLED = "(?:[斩砍刺劈挥搠射][^，。]{0,2}(?:马下|下马|落马|两段)|[杀斩诛](?:了|之|讫|首)?(?=[，。；])|[毙绞缢鸩]杀?)"
_NOT_ANOTHER = "(?:(?![者众兵军卒人他她其见闻知说道曰杀斩]|$kin)[^，。！？；：“”「」])"
_DIES = pattern(
    f"""(?![的之]){_NOT_ANOTHER}{{0,9}}?{_ENDS} | [说讲]完[^，。]{{0,6}}，?就{_ENDS}
      | (?:[^，。]{{0,5}}，)?[^，。]{{0,3}}(?:被|[为遭])[^。！？；“”]{{0,16}}?
        (?:{_ENDS}|{_FELLED})"""
)
_DIES_AFTER_ALL = pattern(
    f"""(?![的之])(?:(?![杀斩刺砍射劈见闻曰道令命])[^，。！？；：“”「」]){{0,14}}，(?:{_NOT_ANOTHER}{{1,12}}，){{0,3}}
        {_NOT_ANOTHER}{{0,8}}?(?:{_ENDS}|(?:翻身|倒撞)[落下]马)"""
)
_IS_MOURNED = pattern(
    """[的之]?(?:$remains|[坟墓](?![地场])|首级|灵[前牌]|生前|死后|至死|临[死终]|遗[物言书愿命]|在天之灵|头七|祭日)
      | [的之](?:死|人?头(?=[，。来去献])|尸|丧|仇(?=[，。]))|(?:去世|过世|死|走)(?:的时候|那年|以后|之后|得早)"""
)
_IS_SMITTEN = pattern("[的之]?(?:天灵盖|头颅|脑袋|咽喉|喉咙|心脉|脖子|胸[口膛]|心[口脏])")
_SMITES = pattern("(?:[击拍打震捏]碎|[割砍斩震拧扭][断下]|[刺洞贯]穿)了?\\Z")
_IS_KILLED = pattern(
    """(?:(?:[杀斩诛宰葬折]|结果)了|[杀打刺砍射毒勒缢绞烧淹掐捅砸撞劈害处赐逼搠]死了?|[斩击诛刺射枪毒绞鸩格]杀了?
        | 杀[害掉]了?|[击枪]毙了?
        | [安埋厚]葬了?|[哭吊]?祭奠?|已故的?|(?:死去|去世|过世|故去)的
      |[立遂已乃手力既剑刀怒枉误][斩诛杀])(?:$title|[贼敌]将)?\\Z"""
)
_IS_LISTED = pattern("(?:[杀斩诛]了|[杀刺砍射打]死了?)$han{2,3}[、和与]\\Z")
_IS_STRUCK = pattern("[斩诛刺砍劈射搠]中?\\Z")
_FALLS = pattern(
    "[^，。]{0,3}(?:于马下|下马|落马)|[^，。]{0,3}，(?:翻身|应弦)?(?:落马|死于|而[死倒])|于[^，。]{1,4}[，。]"
)
_IS_TAKEN = pattern("[将把擒捉]了?住?\\Z")
_IS_DISPATCHED = pattern(
    f"(?![的之])[^，。]{{0,8}}?(?:{_FELLED}|[杀打砍刺射毒勒掐筑]死|打[成做作]了?[一个]*肉[饼泥酱]|[安埋下]?葬"
    f"|火化)|，[^，。]{{0,3}}斩之"
)
_DIES_UNNAMED = pattern(f"(?:(?<=[，。“他她])|\\A){_NOT_ANOTHER}{{0,7}}?(?<![他她]的)(?P<end>{_ENDS})")
_KILLS_UNNAMED = pattern("""(?<=[乃遂立皆刀出便即，])[斩杀诛](?:之|讫)(?=[，。；])|(?:杀
    | [打砍刺毒勒掐]死)了[他她](?=[，。])""")
_ANTECEDENT = 50  # characters
_NOT_WHOLE = pattern("[的之军兵家部手]|$kin")
_BEREFT = pattern(
    """[^，。]{0,5}?(?:(?P<both>[是成]了?个?孤儿|(?:父母|爹娘|双亲|爸妈)[^，。]{0,3}?(?:双亡
        | [早俱皆都][亡逝死丧]|去世|死了)|无父无母)
        | (?P<father>丧父|没了爹)|(?P<mother>丧母|没了娘)|(?P<husband>守寡|丧夫|是个?寡妇)|(?P<wife>丧妻))"""
)
_LOST_KIN = {
    "both": ("父亲", "母亲"),
    "father": ("父亲",),
    "mother": ("母亲",),
    "husband": ("丈夫",),
    "wife": ("妻子",),
}

BESIDE = pattern(
    """<(?![曰道说问])[^。！？；：“”]{0,9}(?:[死亡尸屍葬坟墓毙殁]|被[杀殺斩斬害]|[斩斬杀殺][之讫訖])
      | (?<![欲要可必不当请若来去往追截冲厮掩混劫欲能敢])(?:[杀殺斩斬诛誅葬祭悼]
      |哭)[^，。！？；：“”奔入出来至到向回散退败]?<"""
)
# Beside these, what the dead do is no slip.
UNEARTHLY = pattern(
    """[鬼魂]|显[圣灵]|[阴英亡]灵|[画遗雕塑神木]像|照片|相片|录[音像]|视频|日记|遗[书言]|信[上里中]
        | [尸屍棺坟墓祭葬]|生前|临[死终]|已死|死[了后的]
      | 同名|也叫|小名|[幻虚残]影|脑海|耳[边畔]|眼前[浮闪]|追[封谥赠]|后人|诗[曰云]|原来|报仇|[昔故]
      | 不死|[尚还若]在[，世]|存日|在[日时]，|索命|阴[风云]|图画|画[着的]|.字..，|无子|生(?:[二三四]子|.帝)
      | 赐姓|其父|具[说言]|后因|活在|前一?[晚夜天]，|[学教]的[，。]
      | (?<![一-鿿，、])(?:$han{7}，$han{7}|$han{5}，$han{5}[；。]$han{5}，$han{5})[；。！？]"""
)
RETURNS = pattern(
    "还活着|活了[下过]来|[没未]有?死|不曾死|复[活生]|还[魂阳]|[诈假装]死|死里逃生|大难不死|救[活醒起]|苏醒|重生"
    "|以为.{0,8}死"
)
INHERITED = pattern("<.[氏主帝王侯后]?>|[小新]<|[二三]人>")
# A chapter or a scene that opens so is set in the past.
EARLIER = pattern("$ago|番外|前传|那一?年|当年|回忆|往事")


def death(text: str, person: Person) -> tuple[float, int]:
    """How surely the words round a person tell of their death, and where the telling word is."""
    before, after = (
        fold(text[max(0, person.start - 8) : person.start]),
        fold(text[person.end : person.end + 60]),
    )
    if _IS_MOURNED.match(after) or (_IS_SMITTEN.match(after) and _SMITES.search(before)):
        return MOURNED, person.end
    if not _NOT_WHOLE.match(after):
        if _IS_KILLED.search(before) or (_IS_STRUCK.search(before) and _FALLS.match(after)):
            return 0.8, person.start - 2
        if _IS_LISTED.search(before):
            return 0.7, person.start - 2
        if _IS_TAKEN.search(before) and (dispatched := _IS_DISPATCHED.match(after)):
            return 0.7, person.end + dispatched.end() - 1
        for form, weight in ((_DIES, 0.7), (_DIES_AFTER_ALL, 0.55)):
            if (dies := form.match(after)) and not before.endswith(("被", "为")) and after[0] != "所":
                return weight, person.end + dies.end() - 1
    return 0, person.start


def unstated(leaf: Leaf, sentence: Sentence) -> Iterator[tuple[str, int]]:
    """Who dies where their name stands some clauses back, and where the telling word is."""
    text = plain(leaf)
    for end in _DIES_UNNAMED.finditer(text, sentence.start, sentence.end):
        if who := subject_at(leaf, end.start("end")):
            yield who, end.start("end")
    for blow in _KILLS_UNNAMED.finditer(text, sentence.start, sentence.end):
        killer = leaf.page.bearer.get(subject_at(leaf, blow.start()) or "")
        near = people_in(leaf, blow.start() - _ANTECEDENT, blow.start())
        others = [
            one
            for one in near
            if leaf.page.bearer.get(one.key) != killer and not leaf.spans.speech_at(one.start)
        ]
        if killer and others and not leaf.spans.speech_at(blow.start()):
            yield others[-1].key, blow.start()


def kinsman(names: Sequence[str], relation: str) -> str | None:
    """What else a relative is called: 林晚's father is 林父."""
    return max(names, key=len)[0] + relation[0] if relation in ("父亲", "母亲") else None


def bereft_of(text: str, person: Person) -> tuple[str, ...]:
    """The kin whom the words after a person show to be dead."""
    found = _BEREFT.match(fold(text[person.end : person.end + 20]))
    return _LOST_KIN[found.lastgroup] if found and found.lastgroup else ()
