"""Who is dead or alive. A false death is the worst error, so each form fixes its victim's place in it."""

import re
from collections.abc import Iterator

from novelmem.language.chinese.claims.clause import Clause
from novelmem.language.chinese.claims.patterns import PERSON, pattern
from novelmem.reading.clauses import furthest
from novelmem.reading.records import Claim, Mode

_PIECES = {
    "blow": "[只复]?一[剑刀枪掌拳戟箭棒棍斧矛鞭锤指击招口]|[乱飞][箭刀枪棍剑]|手起刀落|当场|活活|亲手",
    "slay": """[杀打刺砍射毒勒缢绞烧淹溺掐捅砸撞压咬劈斩震炸害处赐逼搠戳吊闷摔踩筑]死(?![结角活心])
        | [击枪杖]毙 | [斩击诛刺射枪毒绞鸩格轰灭打]杀(?!了?[出向]) | 杀[害掉] | 处[决斩] | 枪决 | 斩首 | 枭首 | 灭口""",
    "fell": """[斩砍刺劈挥剁搠]死?[于为作成做]了?(?:马下|两段|两半|两截|肉泥|肉酱) | [斩杀][于在] | 斩讫
        | [打拍轰碾][成做作]了?(?:一团)?(?:肉[泥酱饼]|血雾)""",
    "vital": "天灵盖|心脉|头颅|脑袋|心脏|咽喉|喉咙|脖子",
    "victim": "[那这]?(?:(?:$place|$han{0,2}?)(?:$title|$kin|[贼敌大上守]将))?(?P<who>$person(?:[、和与及]$person)*+)",
    # The person, and not their horse, army or brother.
    "whole": "(?![的军兵家部手麾]|之(?![后时前际])|$kin|$body|$title|[全满一][家门族军行]|一?个)",
    "tail": "(?:[了啦也矣的吗么吧呢啊]|[之以]?后|时|的(?:时候|消息|那.{1,2})|多年|$number多?[年天日]|[在于].*)*\\Z",
}
CUE = pattern(
    "[死亡逝毙杀斩诛尸葬坟墓卒崩薨殁丧陨殒殉碎]|$perish|$remains|所[害弑]|[断咽]了?气|气[绝息]|性命|[自][刎缢尽爆]"
    """|首级|[之人的]头|头颅|脑袋|活[着了过]|健在|尚在|复[活生]|还魂|生[机前]|呼吸|心跳|马下|两[段半截]|肉[泥酱饼]
        | 血雾|处决|枭首|灭口"""
    """|[扭拧]断|[洞刺]穿|已故|故去|烧纸|守[灵孝]|祭奠|火化|出殡|入殓|[砍割][下了]|最后一口气|再也?没|自杀|[枯白]骨
        | 血水|的命|枪决"""
)

_DIES = pattern(
    """ (?:$blow|毒发|[因得染患]$han{0,2}病|[在于].{0,8}?[中里前年夜天上时章回]|$later)?$adverbs
        (?P<verb>[战病老惨横枉冤屈暴猝淹溺烧毒摔冻吊]?死[去掉透亡]? | [断咽]了?气 | 咽下了?最后一口气
          | [丧送]了性?命 | [卒崩薨殁亡] | 早[丧亡逝夭]
          | (?:没了|失去了|再无|停止了)(?:呼吸|气息|心跳|生机) | 的?(?:心跳|呼吸)(?:永远)?停止
          | 再也?没有?能?(?:醒过?来|醒|睁开过?眼睛?) | (?:上吊|跳[楼崖河江海]|[服割投卧].|开枪|举枪)自杀
          | (?:[化变][作为成]|成|是)了?一[具堆团滩]$han{0,3}(?:尸体|[干焦死]尸|[枯白]骨|血[雾水]))
          (?:$tail|得[早很太好真惨])""",
    **_PIECES,
)
_PERISHES = pattern(
    """ (?P<verb>$perish | 而[死亡卒](?!战) | 气绝(?![于倒]) | 自[刎缢尽爆](?![未不])
        | (?<![勒射杀打刺砍毒处赐害烧])死[于在](?=.) | 已死)
        (?!者|之[心意志]|(?<=遇[难害])[^了后时的在于]|的(?!消息|时候|那))"""
)
_ANOTHER = pattern("$person|[他她你我者兵军众贼的其有]|(?<!连)人(?!马)|$kin|$stranger(?<=..)")
_IS_KILLED = pattern(
    """ (?:最后|反|措手不及|一时)?(?:被|[为遭])(?:$han{0,4}?(?P<by>$person))?.{0,12}?
        (?P<verb>(?:$slay|所[杀害斩诛弑]|(?<![追厮冲截掩])[杀斩诛]之?)$tail | $fell
          | [击拍震斩砍割]\\w?了?(?:心脉|头颅|首级))""",
    **_PIECES,
)
_PASSIVE = pattern("被")
_CUT_DOWN = pattern("(?:$blow|早|已)*(?P<verb>$fell|$slay\\Z)", **_PIECES)
_STRUCK = pattern("[刺射砍搠]中(?P<who>$person)$han{0,2}\\Z")
_FALLS = pattern("(?:连人带马|翻身|倒撞)?(?P<verb>死于|落马而死)")
_SEIZED = pattern("[擒捉拿获]住?了?(?P<who>$person)\\Z")
_EXECUTED = pattern("[遂即乃皆]?(?:推出)?(?P<verb>[斩杀诛]之)\\Z")

_KILLINGS = [
    pattern(form, **_PIECES)
    for form in (
        "(?P<verb>(?:$slay)了?|(?<![追厮冲截掩])[杀斩诛宰]了|(?:[遂乃竟立已]|$blow)先?[斩杀诛])$victim$whole",
        "(?P<verb>[斩杀诛]|[刺砍劈](?=.于马下))$victim于",
        "[把将]$victim$whole(?:$blow|$adverb|给|连人带马|推出){0,3}(?P<verb>$slay|$fell|[杀斩宰]了|斩之)",
        "(?P<verb>[砍割斩][下了]了?)$victim[的之]?(?:首级|头颅|人头|脑袋|头\\Z)",
        "(?P<verb>(?:结果|[取害])了)$victim(?:的?性命|的命)",
        "(?P<verb>[击拍打震轰捏]碎|[扭拧]断|洞穿|刺穿)了$victim的(?:$vital)",
        "(?P<who>$person)的(?:头颅|人头|脑袋)(?:$adverb|高高|冲天){0,4}(?P<verb>飞起|飞了|落地|滚落|[炸爆]开)",
        "(?:[提赍将献悬挂持]|割了?)着?(?P<who>$person)[的之]?(?P<verb>首级|人头|头颅|之?头(?=\\Z|[来去献]))",
        "(?P<verb>[安埋厚合下]?葬了?|祭奠)$victim$whole",
        "[把将]$victim(?P<verb>[安埋厚合下]?葬|火化)",
    )
]
_MOURNINGS = [
    pattern(form, **_PIECES)
    for form in (
        """(?P<who>$person)[的之]?(?P<verb>$remains|[坟墓](?![地场])|(?<=[的之])死(?:\\Z|[是让和与对有也就跟并而])
            | 死后|既死|生前)""",
        "(?P<who>$person)(?:不|就|也)?是.{1,6}?(?P<verb>$slay|[杀斩])的\\Z",
        "(?:[闻见知说]|以为|只道|谎称|发现|告诉$person)(?P<who>$person)$adverbs(?P<verb>已[死亡]|死了|$perish)$tail",
        "\\A(?P<who>$person)(?P<verb>下葬|出殡|入殓)",
        "(?P<verb>杀[死害]?了?)(?P<who>$person)的(?:凶手|真凶|人(?![马手质])|那个)",
        "[给为替](?P<who>$person)(?P<verb>上了?坟|扫墓|烧纸|守[灵孝]|收尸|发丧)",
        "(?P<verb>已故的?|(?:死去|去世|过世|故去)的|死者(?:名?叫|是))$victim$whole",
    )
]
_LIVES = pattern(
    """(?P<verb>活着(?![的回离走出])|活了下来|活过来了|复活了|复活\\Z|还魂了|死而复生|尚在人世|健在
        | [没未]有?死(?![心过在]))"""
)
_EXAGGERATES = pattern(
    "(?P<verb>[累饿渴困烦气急吓笑疼痛热冷愁羞乐美想恨闷撑忙]死了?|得[要半]死)(?:(?P<who>$person)了?)?\\Z"
)
_NOT_FATAL = pattern(
    "不成|未遂|未果|未成|没死|未死|救[下了起活住]|拦[下住]|夺[下了]?[剑刀]|急止|抱住|似的|一般|一样|游戏"
    "|也(?:心甘|甘心|值|愿|要|罢|无憾|认了|不[会肯能怕])"
)
_NOT_FOUND = pattern("[没未不]有?能?[找见发看寻]")
_THREAT = pattern("[你汝尔去来先就再才快恐怕给]")
_ADMITTED = pattern("[是已被]|亲手|$memory")


def deaths(clause: Clause) -> Iterator[Claim]:
    if joke := _EXAGGERATES.search(clause.shape):
        if who := clause.text(joke, "who") if joke["who"] else clause.actor:
            yield clause.claim(who, "life", "", "dead", "figurative")
    elif clause.topic and (alive := clause.predicate(_LIVES)):
        yield clause.claim(clause.topic, "life", "", "alive", clause.mode(alive.start("verb")))
    else:
        for who, mode in (*_own_death(clause), *_victims(clause)):
            # Nobody reports their own death in earnest.
            own = clause.speech and clause.masks.same(clause.speech.speaker, who)
            yield clause.claim(who, "life", "", "dead", furthest(mode, "supposed" if own else None))


def _own_death(clause: Clause) -> Iterator[tuple[str, Mode]]:
    subject, found = clause.subject, _killed(clause)
    if not found and clause.topic:
        found = clause.predicate(_DIES) or _PERISHES.search(clause.shape, subject.end)
        if found and found.re is _PERISHES and _has_another(clause.shape[subject.end : found.start()]):
            return
    if found and subject.name:
        done = found["verb"].endswith(("世", "逝", "故"))
        mode = _fatal(clause, found, clause.mode(found.start("verb"), "state" if done else "event"))
        yield from ((who, mode) for who in (subject.name, *subject.companions))


def _has_another(words: str) -> bool:
    return bool(_ANOTHER.search(pattern("\\A在.{2,8}?(?:那一?[年天]|时候?)").sub("", words)))


def _killed(clause: Clause) -> re.Match[str] | None:
    """The passive, whose verb may come a clause after its 被."""
    subject, earlier = clause.subject, clause.before
    if subject.name is None:
        return None
    found = clause.predicate(_IS_KILLED)
    if not found and earlier and not subject.stated and earlier.predicate(_PASSIVE):
        return clause.predicate(_CUT_DOWN) if earlier.topic else None
    killer = clause.text(found, "by") if found and found["by"] else None
    if clause.masks.same(killer, subject.name):
        return None
    return found if subject.rival is None or clause.masks.same(killer, subject.rival) else None


def _victims(clause: Clause) -> Iterator[tuple[str, Mode]]:
    for form in (*_KILLINGS, *_MOURNINGS):
        for found in form.finditer(clause.shape):
            mode = clause.mode(found.start("verb"), "event" if form in _KILLINGS else "state")
            if form not in _KILLINGS and _NOT_FOUND.search(clause.shape, 0, found.start()):
                mode = furthest(mode, "supposed")
            if clause.speech and form in _KILLINGS and _may_be_threat(clause, found):
                mode = furthest(mode, "supposed")
            for mask in PERSON.findall(found["who"]):
                yield clause.masks.name(mask), _fatal(clause, found, mode)
    for first, then in ((_STRUCK, _FALLS), (_SEIZED, _EXECUTED)):
        if (end := then.match(clause.shape)) and clause.before and (hit := first.search(clause.before.shape)):
            mode = furthest(clause.before.mode(hit.start(), "event"), clause.mode(end.start("verb"), "event"))
            yield clause.before.text(hit, "who"), mode


def _may_be_threat(clause: Clause, found: re.Match[str]) -> bool:
    """In speech, 杀了他 is as often an order or a threat as a report."""
    before = clause.words[: found.start("verb")]
    if _ADMITTED.search(clause.shape, 0, found.start("verb")):
        return False
    pronoun = any(map(clause.masks.is_pronoun, PERSON.findall(before + found["who"])))
    return pronoun or found.start() == 0 or bool(_THREAT.search(clause.shape, 0, found.start("verb")))


def _fatal(clause: Clause, found: re.Match[str], mode: Mode) -> Mode:
    following = clause.shape[found.start("verb") :] + (clause.after.shape if clause.after else "")
    return furthest(mode, "supposed") if _NOT_FATAL.search(following) else mode
