"""Who is dead or alive. A false death is the worst error, so each form names its victim's place in it."""

from collections.abc import Iterator

from novelmem.language.chinese.claims.clause import Clause, Force
from novelmem.language.chinese.claims.patterns import pattern
from novelmem.reading.clauses import furthest
from novelmem.reading.records import Claim, Mode

_PIECES = {
    "blow": "一[剑刀枪掌拳戟箭棒棍斧矛鞭锤指击招口]|[乱飞][箭刀枪棍剑]|手起刀落|当场|活活|亲手",
    "slay": """[杀打刺砍射毒勒缢绞烧淹溺掐捅砸撞压咬劈斩震炸害处赐逼搠戳吊闷摔踩筑]死(?![结角活心])|[击枪]毙|[斩击诛刺射枪毒绞鸩格轰灭]杀(?![了]?[出向])
        | 杀[害掉]|处[决斩]|斩首|枭首|灭口""",
    "fell": "(?:[斩砍刺劈挥剁搠]死?[于为作成做](?:马下|两段|两半|肉泥|肉酱)|[斩杀][于在]|斩讫|打[成做作]肉[泥酱饼])",
    "victim": "(?:那|这)?(?:$han{0,3}?(?:$title|$kin|[贼敌大上守]将))?(?P<who>$person)(?P<more>(?:[、和与及]$person)*)",
    "whole": "(?![的之军兵家部手麾身面背一]|$kin|$body|$title|[全满][家门])",
    "finish": "(?:了|啦|也|矣|的|了的|[之以]?后|时|的时候|多年了?|$number多?[年天日]了?|[在于].*|[吗么吧呢啊])*\\Z",
}
_DEATH = pattern("[死亡逝世毙命杀斩诛害气尸首头葬坟墓灵卒崩薨殁丧陨殒自牺圆坐遗活生难马两化]")
_DIES = pattern(
    """ $gap(?:$blow|毒发|[因得染患]$han{0,2}病|[在于]$han{0,8}?[中里前年夜天上]|$later)?$gap
        (?P<verb>(?:[战病老惨横枉冤屈暴猝淹溺烧毒摔冻吊]死|死去|死掉|死透|死|[断咽]了?气|[丧送]了性?命|没了(?:呼吸|气息|声息|心跳)|停止了呼吸|卒|崩|薨|殁|早[丧亡逝夭]|亡)
        (?:$finish|得[早很太好真惨]))""",
    **_PIECES,
)
_PERISHES = pattern(
    """ (?P<verb>身亡|而[死亡卒](?!战)|毙命|气绝(?![于倒])|[殒丧]命|[去过离逝]世|[病仙长]逝|病故|亡故|身故|阵亡|遇[害难]|驾崩|圆寂|坐化|陨落|身陨|暴毙|牺牲了
        | 殉[国职难情]|自[刎缢尽](?![未不])|自杀了|一命呜呼|命丧|撒手人寰|与世长辞|身死|死于非命|尸骨无存|[形神][神魂]俱灭|魂飞魄散了|身首异处|死[于在](?=.)|已死)
        (?![的者之])"""
)
_ANOTHER = pattern("$person|[他她你我人者兵军众贼的]|$kin|$stranger")
_IS_KILLED = pattern(
    """ (?:(?!$person).){0,6}?(?:被|[为遭]|死[于在])(?:.{0,12}?)
        (?P<verb>$slay|$fell|所[杀害斩诛弑]|[杀斩诛](?:了|之)?\\Z)(?:了|的|[于在].*|[之以]?后|也|矣)?(?(verb)(?:\\Z|(?<=[下段半泥酱于在])))""",
    **_PIECES,
)
_CUT_DOWN = pattern("(?:$blow|早|已)*(?P<verb>$fell|$slay\\Z)", **_PIECES)
_KILLS = pattern(
    "(?P<verb>(?:$slay)了?|(?<![追厮冲截掩])[杀斩诛宰]了|已[杀斩诛]|(?:遂|乃|竟|立|$blow)[斩杀诛]|[斩杀诛](?=$person于))$victim$whole",
    **_PIECES,
)
_DISPATCHES = pattern(
    "[把将]$victim$whole(?:$blow|$adverb|给|连人带马|推出|[一二两三]人){0,3}(?P<verb>$slay|$fell|[杀斩宰]了|斩之)",
    **_PIECES,
)
_BEHEADS = pattern(
    "(?P<verb>[砍割斩][下了]|[击拍打震轰]碎了?)$victim[的之]?(?:首级|头颅|人头|脑袋|头\\Z|天灵盖|心脉)",
    **_PIECES,
)
_REMAINS = pattern(
    """ (?P<who>$person)[的之]?(?P<verb>尸[体首身骨骸]|遗[体骸骨像孀]|灵[柩位堂]|棺[木椁材]|[坟墓](?![地场])|葬礼|丧事|骨灰|忌日|死[讯因]|(?<=[的之])死(?![活期穴敌对党士路罪心忠])
        | 死后|既死|生前)"""
)
_HEAD = pattern(
    "(?:[提赍将献悬挂持]|割了?)着?(?P<who>$person)[的之]?(?P<verb>首级|人头|头颅|之?头(?=\\Z|[来去献]))"
)
_BURIES = pattern("(?P<verb>[安埋厚合下]葬了?|葬了?|已故的?|死去的|去世的|祭奠)$victim$whole", **_PIECES)
_LAYS_TO_REST = pattern("[把将]$victim(?P<verb>[安埋厚合下]?葬|火化)", **_PIECES)
_LIVES = pattern(
    "$gap(?P<verb>活着(?![的回离走出])|活了下来|活过来了|复活了|死而复生|尚在人世|健在|还魂|[没未]有?死(?![心过在]))"
)
_EXAGGERATES = pattern(
    "(?P<verb>[累饿渴困烦气急吓笑疼痛热冷愁羞乐美想恨闷撑忙]死了?|[累饿气急吓疼痛]得[要半]死)(?:(?P<who>$person)了?)?\\Z"
)
_NOT_FATAL = pattern(
    "不成|未遂|未果|未成|没死|未死|救[下了起活住]|拦[下住]|夺[下了]?[剑刀]|急止|抱住|似的|一般|一样"
)


def deaths(clause: Clause) -> Iterator[Claim]:
    if not _DEATH.search(clause.shape):
        return
    if joke := _EXAGGERATES.search(clause.shape):
        who = clause.text(joke, "who") if joke["who"] else clause.actor
        if who and not (clause.shape.count("被") and "了" not in joke[0]):
            yield clause.claim(who, "life", "", "dead", "figurative")
        return
    if clause.topic and (alive := clause.predicate(_LIVES)):
        yield clause.claim(clause.topic, "life", "", "alive", clause.mode(alive.start("verb")))
        return
    for who, at, force in (*_own_death(clause), *_victims(clause)):
        yield clause.claim(who, "life", "", "dead", furthest(clause.mode(at, force), _undone(clause, at)))


def _own_death(clause: Clause) -> Iterator[tuple[str, int, Force]]:
    subject = clause.subject
    if subject.name is None:
        return
    found = clause.predicate(_IS_KILLED)
    if not found and clause.before and "被" in clause.before.shape and not subject.stated:
        found = clause.predicate(_CUT_DOWN)
    if not found and clause.topic:
        found = clause.predicate(_DIES) or _PERISHES.search(clause.shape, subject.end)
        if found and _ANOTHER.search(clause.shape, subject.end, found.start("verb")):
            return
    # Nobody reports their own death in earnest.
    if found and not (clause.speech and clause.masks.same(clause.speech.speaker, subject.name)):
        for who in (subject.name, *subject.companions):
            yield who, found.start("verb"), "state" if found["verb"].endswith(("了", "世", "逝")) else "event"


def _victims(clause: Clause) -> Iterator[tuple[str, int, Force]]:
    for form in (_KILLS, _DISPATCHES, _BEHEADS, _REMAINS, _HEAD, _BURIES, _LAYS_TO_REST):
        for found in form.finditer(clause.shape):
            force: Force = "state" if form is _REMAINS else "event"
            for mask in found["who"] + (found.groupdict().get("more") or "")[1::2]:
                who = clause.masks.name(mask)
                if not (clause.speech and clause.masks.same(clause.speech.speaker, who)):
                    yield who, found.start("verb"), force


def _undone(clause: Clause, at: int) -> Mode | None:
    following = clause.shape[at:] + (clause.after.shape if clause.after else "")
    return "supposed" if _NOT_FATAL.search(following) else None
