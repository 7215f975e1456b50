"""The words that keep a statement from being a plain fact, and how far each reaches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from novelmem.language.chinese.claims.patterns import pattern
from novelmem.reading.clauses import Turn, furthest
from novelmem.reading.records import Mode

# A sleeper who hears something 睡梦中, or is roused 从梦中, is not dreaming it.
_DREAM = """梦[见到境]|(?<!从)(?<!从睡)梦[中里](?!.?[听闻被惊醒])
    | 做了?[一]?[个场]$han{0,3}梦|在做梦|得一梦|夜梦|托梦|入梦|幻[境象觉][中里]"""
_WAKING = pattern(
    """惊醒|醒[来了过转]|梦醒|惊觉|睁开了?[双]?眼|回过神|收回思绪|思绪[被回]|[是场]一?[场个]?梦(?![中里见])|如今
        | 现在|此刻|眼下|回到?了?现实|从回忆[中里]"""
)
_FALLING_ASLEEP = pattern("(?<![没未不])(?:$dream)", dream=_DREAM)
_LOOKING_BACK = pattern(
    """ (?<![没不])(?:想起|回想|回忆|忆起|记起|记得)了?.{0,6}
        (?:$ago|[当那]一?年|小时候|从前|往事|儿时|第一次|那一?[天夜晚])
      | 陷入了?回忆 | 思绪.{0,4}回到 | \\A(?:那是|那还是)$ago | \\A(?:小时候|那一?年|前世|上一世) """
)
# These step into the past, where a whole scene may be played out.
_STEPS_BACK = pattern(
    """ \\A(?:那一?年|那时候?)，?$han{0,4}?$number岁 | \\A$han{0,4}?$number岁那一?年
      | \\A那还?是$han{0,4}?(?:$ago|小时候|$number岁) | (?:思绪|记忆).{0,4}回到(?!了?现实) | 陷入了?回忆 """
)
_GOES_ON = pattern("\\A(?:再?后来|那时|那一?[年天夜晚]|从那|打那)")

# These reach to the end of the sentence.
_FRAMES: dict[Mode, str] = {
    "dreamt": _DREAM,
    "supposed": """$condition|[称言曰]如(?![今此何])|\\A图(?=[死得个])
        | (?<![倘宛仿恍自般])若(?![干无有隐]|$han{2}\\Z)|\\A等(?![级候待人])""",
    "doubted": "(?<![可足难用别])$doubt|(?<![人心])(?:疑|猜)(?![问惑虑心忌到出中])",
    "remembered": "$memory|$ago|\\A昔|岁(?:那年|时|的时候)",
    "said": "听[说闻]|闻知?(?=$person)|[人忽飞探回来]报|报[说称]|告诉|[他她]说(?=$person)|$person说(?=$person|\\Z)",
}
_FRAME = pattern("|".join(f"(?P<{mode}>{cue})" for mode, cue in _FRAMES.items()))
_IF_SO = pattern("(?<![说讲他她你我]|$person)的话\\Z")
_OUTCOME = pattern("\\A.{0,3}(?:[就才便](?:能|可以|别想)|也不活|也活不)")
_LIE = pattern(
    "[撒说扯]了?个?谎|谎称|诈[称言传说报曰]|诳|骗|[瞎胡]编|编造|就编|捏造|胡诌|讹[言传]|佯[言称曰]|假[称意]|谣"
)

# These reach over the rest of their clause, and the clauses that share its subject.
_INTENT = pattern(
    """ $modal | (?<![重主紧机首次])要(?![害塞道紧]) | (?<![不没思理梦])想(?![起到不]) | (?<=$person)[也并还]?不想
        | 欲 | (?<![心如志])愿
      | (?<![机宴聚大一体领学相误理社约商协工不])会(?![议场长儿合面意])
      | (?<![不认许宁无])可(?![是惜怜怕爱见笑谓恶他她]|$opener|$person) | (?<![不何未])必
      | (?<![胡髯虎])须(?![臾发眉]) | (?<![功才本技不没未])能(?![力量]) | (?<!不)肯 | (?<!不)敢
      | (?<![很飞赶痛])快\\Z | (?<![可不哪])怕 | 恐(?![惧怖慌]) | [喝叱](?:左右|武士|令) | 许(?=[封以])
      | 请 | 劝 | 誓 | (?<![计智参阴])谋(?![士]) | 拟
      | 宜 | 待要
      | (?:\\A|$person|[便乃遂即又急就])(?:[令命教叫让派遣](?!做?$person\\Z)
      | 当(?![即下时场年初晚夜日天先然真了上过着])) """
)
_LIKENESS = pattern("$likeness|(?<![画雕神塑头影])像")
_NEGATION = pattern(
    """ (?: (?<![忍禁止由得])不(?![料想由禁觉幸久过但仅断停少错远]|得不) | 没(?!想到|多久|过多) | 未(?![婚来几])
          | 并非 | 绝非 | 无法 | \\A别(?![人的处]) | 休[要得] | 莫[要] | 勿 | 何[曾尝] | 岂 | 哪[里有能] ).{0,4}\\Z """
)


@dataclass
class Setting:
    """What lies over each clause of one stretch of a sentence. Few clauses make a claim, so it is lazy."""

    voice: Mode
    earlier: str  # the sentence's narration before this stretch
    asked: bool
    clauses: Sequence[tuple[str, bool]]  # each one's words, and whether it states its subject

    @cached_property
    def frames(self) -> list[Mode]:
        frames, frame = [], furthest(self.voice, framed(self.earlier))
        for shape, _ in self.clauses:
            # 的话 closes a condition that nothing opened.
            frame = furthest(frame, "supposed" if _IF_SO.search(shape) else None)
            frames.append(frame)
            frame = furthest(frame, framed(shape))
        return frames

    @cached_property
    def unreal(self) -> list[bool]:
        """Whether each clause is part of a question, goes on with a plan, or is an unmarked condition."""
        unreal, planned = [], False
        for index, (shape, stated) in enumerate(self.clauses):
            planned = planned and not stated
            condition = any(
                _OUTCOME.search(following) for following, _ in self.clauses[index + 1 : index + 2]
            )
            unreal.append(self.asked or planned or condition)
            planned = planned or bool(_INTENT.search(shape))
        return unreal


def framed(text: str) -> Mode | None:
    """The mode that these words lay over all that follows them in the sentence."""
    found = list(_frames(text))
    return furthest(*found) if found else None


def _frames(text: str) -> Iterator[Mode]:
    for cue in _FRAME.finditer(text):
        yield from (mode for mode in _FRAMES if cue[mode])


def coloured(before: str) -> Mode:
    """The mode that the start of a clause gives to its verb."""
    return furthest(
        "supposed" if _INTENT.search(before) else None,
        "figurative" if _LIKENESS.search(before) else None,
        "negated" if _NEGATION.search(before) else None,
    )


def is_lie(tag: str) -> bool:
    """Whether the narration beside a speech says that it is untrue."""
    return bool(_LIE.search(tag))


def steps_back(narration: str) -> bool:
    return bool(_STEPS_BACK.search(narration))


def goes_on(narration: str) -> bool:
    """Whether a paragraph that starts so carries on the memory before it."""
    return bool(_GOES_ON.search(narration))


def turn(narration: str) -> Turn:
    if _WAKING.search(narration):
        return "ends"
    if _FALLING_ASLEEP.search(narration):
        return "dreamt"
    return "remembered" if _LOOKING_BACK.search(narration) else None
