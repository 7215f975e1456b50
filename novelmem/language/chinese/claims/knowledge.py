"""Who knows or learns what. Most of what people notice passes, so only news and secrets are kept."""

import re
from collections.abc import Iterator

from novelmem.language.chinese.claims.clause import Clause
from novelmem.language.chinese.claims.patterns import PERSON, pattern
from novelmem.reading.records import Claim

CUE = pattern("[知听闻悉晓发认识明告诉会查探]|旱鸭子|文盲")
_LEARNS = pattern(
    """ (?:从.{1,5}?(?:口中|嘴里|那里|那儿|处|[信里中]))?$adverbs
        (?:(?P<news>得知|获悉|[闻探听]知|听说|听闻|探得|查[明出到]|闻(?=$person))|知道|知晓|晓得|深知|发现|意识到
          | 明白|识破|[已方才]知)
        [了过]?(?:原来)?(?P<what>.*)"""
)
_TELLS = pattern(
    """ [把将](?P<what>.{3,20}?)(?:都|全|也|一一|如实|原原本本|一五一十){0,3}地?
        (?P<verb>告诉|告知|说给|报知|说与|透露给)了?(?P<who>$person(?:[、和与]$person)*)"""
)
_INFORMS = pattern("(?P<verb>告诉|告知|报知)了?(?P<who>$person)(?P<what>.*)")
_UNABLE = pattern(
    """ (?:$adverb|一个大?字[也都]){0,4}
        (?:[不没](?:识字|认[得识]字|会(?P<skill>游泳|水|武功|骑马|开车|写字|说话|法术))
          | (?<=字[也都])不[认识][得识]?|是一?个(?P<idiom>旱鸭子|文盲))\\Z"""
)
# Words that point outside the clause, or ask rather than tell, make a value that says nothing alone.
_VAGUE = pattern(
    """ [这那此其他她它你您汝] | 之(?!$kin|[前后].) | 什么 | 怎[么样] | 如何 | 为何 | 多少 | 哪 | 谁 | 是否
        | 有没有 | 对方 | 一切 | [一两]?[件些点]事
      | \\A[的得了是有而并] | 大约 | [吗呢吧时后也来至到]\\Z | 不对 | 异[样常]
      | 自己(?!的?(?:$secret|$kin)|[是并不]) """
)
_REVEALING = pattern("$secret|$person$adverbs(?:是|乃|并非|不是)(?!在|故意|真|因|为|想|要|不).{2}")
_NAME = pattern("$name")
_SHORTEST, _LONGEST = 3, 24


def knowledge(clause: Clause) -> Iterator[Claim]:
    if told := _TELLS.search(clause.shape) or _INFORMS.search(clause.shape):
        if what := _learned(clause, told, news=True, in_full=told.re is _TELLS):
            mode = clause.mode(told.start("verb"), "event")
            for mask in PERSON.findall(told["who"]):
                yield clause.claim(clause.masks.name(mask), "knows", "", what, mode)
    elif clause.actor and (found := clause.predicate(_LEARNS)):
        if what := _learned(clause, found, news=bool(found["news"])):
            yield clause.claim(clause.actor, "knows", "", what, clause.mode(found.start("what")))
    elif clause.topic and (found := clause.predicate(_UNABLE)) and clause.frame in ("narrated", "said"):
        skill = found["skill"] or ("游泳" if found["idiom"] == "旱鸭子" else None)
        ability = f"会{skill}".replace("会水", "会游泳") if skill else "识字"
        yield clause.claim(clause.topic, "knows", "", clause.masks.in_script(ability), "negated")


def _learned(clause: Clause, found: re.Match[str], news: bool, in_full: bool = False) -> str | None:
    """What follows the verb, in its clause or as the whole of the next, if it means something alone."""
    source, start, end = clause, *found.span("what")
    if start == end and clause.after:
        source, news = clause.after, False
        start, end = 2 if source.shape.startswith("原来") else 0, len(source.shape)
    what = source.shape[start:end]
    if not _SHORTEST <= len(what) <= _LONGEST or _VAGUE.search(what):
        return None
    named = _NAME.search(what) or "自己" in what
    if not (in_full and len(what) > 4) and not (named and (news or _REVEALING.search(what))):
        return None
    if "自己" in what and not clause.actor:
        return None
    return source.spelt(start, end).replace("自己", clause.actor or "")
