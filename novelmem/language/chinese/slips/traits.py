"""The colour, material and side of things, in Chinese."""

import re
from collections.abc import Iterator

from novelmem.continuity.details import Detail, value_table
from novelmem.language.chinese.names.dictionary import frequency, part_of_speech, word_edges
from novelmem.language.chinese.slips.nouns import SOLIDS, head_of, is_definite, noun_after, noun_before
from novelmem.language.chinese.slips.stems import folded
from novelmem.language.wordlists import word_list
from novelmem.reading.leaf import Leaf

_VALUES = value_table(map(str.split, word_list("chinese", "slips/trait_values")))
_CHANGEABLE = frozenset(word_list("chinese", "slips/trait_changeable"))
_VALUE = re.compile(f"({'|'.join(sorted(_VALUES, key=len, reverse=True))})(色|[制质漆边侧面])?(的)?")
_MADE = re.compile("(?:所|打|铸|雕|制|做|削|锻)[就成造的制铸]")
_LINK = re.compile(
    "(?:，?(?:通体|浑身|却|原|本|都|全)?[是乃为用以由呈]|身|，?通体|，?浑身(?:上下)?，?"
    "|[在于位]于?[\u3400-\u9fff]{0,3}的)$"
)
_PREDICATE = re.compile(f"是(?:(?:{'|'.join(_VALUES)})色?的?)?$")  # 表带是棕色的牛皮
_PREDICATE_END = re.compile(f"(?:{'|'.join(_VALUES)})?(?:做?的)?[，。；！？”]")
# 一把红伞, 一张带格子的蓝纸, and what goes on to describe one more such thing: 也戴着一块表，白色的表盘
_FRESH = re.compile(
    "(?<![那这])[一几两](?:[\u3400-\u9fff]{1,3}|[张把只件块条根封本辆][^，。那这他她我你]{1,5}的)$"
    "|[也另又][^，。那这]{0,3}一[\u3400-\u9fff]{2,6}，$"
)
_SURFACES = ("毛", "皮", "漆", "皮毛", "毛皮")  # their colour is that of something near
_CLAUSE_END = re.compile("[，。；！？”]")
_EVERYDAY = (
    1500  # a word as frequent as this, such as 白天 or 金钱, has lost the sense of its first character
)


def details(leaf: Leaf) -> Iterator[Detail]:
    text = leaf.kept(folded)
    named = {at for mention in leaf.page.mentions for at in range(mention.start, mention.end)}
    for word in _VALUE.finditer(text):
        if word.start() not in named and (found := _described(text, word)):
            noun, start, end = found
            noun = "" if noun in _SURFACES else noun
            head, qualifier = head_of(noun), noun if len(noun) > 1 else ""
            for kind, value in _VALUES[word[1]].items() if head not in _CHANGEABLE else ():
                detail = Detail(kind, head, value, start, end, qualifier=qualifier)
                fresh = bool(_FRESH.search(text, max(0, start - 12), start))
                yield detail._replace(
                    fresh=fresh, definite=not fresh and is_definite(text, start), loose=head not in SOLIDS
                )


def _described(text: str, word: re.Match[str]) -> tuple[str, int, int] | None:
    """The thing that a word describes, and the span of both."""
    start, end = word.span()
    if len(word[0]) == 1 and _is_in_word(text, start):
        return None
    if told := _PREDICATE.search(text, max(0, start - 9), start):
        noun = noun_before(text, told.start())
        if noun and _PREDICATE_END.match(text, end):
            return noun, told.start() - len(noun), end
    made = _MADE.match(text, end)
    if made or _CLAUSE_END.match(text, end):
        link = _LINK.search(text[max(0, start - 6) : start])
        noun = noun_before(text, start - len(link[0])) if link else ""
        if noun and link:
            return noun, start - len(link[0]) - len(noun), made.end() if made else end
        if not made:  # its noun is somewhere near
            return ("", start, end) if len(word[0]) > 1 else None
        end = made.end()
    noun, end = noun_after(text, end)
    return (noun, start, end) if noun or made or word[2] == "色" else None


def _is_in_word(text: str, at: int) -> bool:
    pair = text[at : at + 2]
    if frequency(pair) and (frequency(pair) > _EVERYDAY or part_of_speech(pair)[:1] not in ("n", "s", "")):
        return True
    first = max(0, at - 3)
    return frequency(text[at - 1 : at + 1]) > 0 and at - first not in word_edges(text[first : at + 4])
