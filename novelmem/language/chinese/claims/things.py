"""Reads the noun phrases that name belongings."""

from dataclasses import dataclass

from rjieba import tag

from novelmem.language.chinese.claims.clause import Clause
from novelmem.language.chinese.claims.patterns import listed, pattern

_HEAD = pattern("$thing|$belonging")
_BOOK = pattern("(?:[那这]|$number)?$measure?《(?P<title>[^》]{1,12})》(?!的)")
_UNOWNED = frozenset(listed("unowned"))
_COMMONPLACE = frozenset(listed("commonplace"))
_COUNTED = pattern("(?:$number|[那这])小?$measure")
_NO_THING = pattern("$unowned\\Z")
_DETERMINER = pattern(
    """(?:[那这此其]|$number|[几半])+小?$measure|[那这此其]|一(?![品字线])|[个枚柄颗块把张根](?=..)|$person|自己
        | [他她你我]"""
)
# What follows a head makes it a mere part or modifier: 剑柄, 马车, 信的内容.
_GOES_ON = pattern(
    "[的之柄尖身锋鞘光气影芒法术意诀口头杆子匹车蹄片面声痕伤客师兵军阵房楼库座孔牌上中里内]|(?!令.)$belonging"
)
_NO_MODIFIER = pattern(
    """[了着过得地是在有把将被给和与及就便又也都不没来去到向往从对、之所皆俱即乃遂连使执持拔掣挺舞骑取拿各其自此间边下何上]|(?<!美)人|(?<!千)里"""
    "|[手怀][中里]|$person|$place|$number$measure|\\A[动起出住定开]|$belonging."
)
_MODIFIER_TAGS = ("n", "a", "b", "j", "m", "q", "z", "x", "eng", "s", "t", "k", "g")
# Alone, these are more often verbs or halves of other words.
_NEEDS_MODIFIER = frozenset("令甲印图符佩册戒冠箍叉钩刃诏丹珠炉塔圈")
_LONGEST = 7
_REACH = 18


@dataclass(frozen=True, slots=True)
class Thing:
    words: str  # without article or owner
    end: int
    distinct: bool = True  # False for "the sword", which might be any
    counted: bool = False  # "a sword", which brings one into the story


def thing_at(clause: Clause, start: int) -> Thing | None:
    """The belonging named by the noun phrase that begins at an offset."""
    shape = clause.shape
    if book := _BOOK.match(shape, start):
        return Thing(clause.text(book, "title"), book.end())
    for head in _HEAD.finditer(shape, start, start + _REACH):
        if _GOES_ON.match(shape, head.end()):
            continue
        linked = shape.rfind("的", start, head.start())
        if linked >= 0 and not _is_attribute(shape[start:linked]):
            return None
        first = max(start, linked + 1)
        while (determiner := _DETERMINER.match(shape, first)) and determiner.end() <= head.start():
            first = determiner.end()
        if _is_thing(shape[first : head.start()], head[0], shape[head.end() : head.end() + 2]):
            words = clause.spelt(first, head.end())
            distinct = len(words) > 1 and shape[first : head.end()] not in _COMMONPLACE
            return Thing(words, head.end(), distinct, bool(_COUNTED.search(shape, start, first)))
    return None


def thing_ending(clause: Clause, end: int) -> str | None:
    """The belonging whose noun phrase ends at an offset, if its words tell it from others."""
    if pattern("$thing").match(clause.shape, max(0, end - 1), end):
        return clause.spelt(end - 1, end)
    offset = 0
    for word, _ in tag(clause.shape[:end]):
        if end - offset <= _REACH and (thing := thing_at(clause, offset)) and thing.end == end:
            return thing.words if thing.distinct else None
        offset += len(word)
    return None


def _is_attribute(words: str) -> bool:
    """Whether words before 的 describe the thing, rather than hold the verb's real object."""
    if counted := _DETERMINER.match(words):
        return not pattern("[了把将]|.{2}[向给到在]").search(words, counted.end())
    return len(words) <= 5 and not _NO_MODIFIER.search(words)


def _is_thing(modifier: str, head: str, after: str) -> bool:
    whole = modifier + head
    if whole in _NEEDS_MODIFIER:
        return False
    if len(whole) > _LONGEST or whole in _UNOWNED or _NO_MODIFIER.search(modifier):
        return False
    if (other := _NO_THING.search(whole)) and len(other[0]) > len(head):
        return False
    offset = 0
    for word, kind in tag(whole + after):
        # A verb before the head ends the phrase, unless it is a syllable of a longer name: 斩妖剑.
        inside = offset + len(word) <= len(modifier)
        if inside and not kind.startswith(_MODIFIER_TAGS) and (len(word) > 1 or len(modifier) < 2):
            return False
        if offset < len(whole) < offset + len(word) and kind[0] == "n" and len(word) == 2:
            return False
        offset += len(word)
    return True
