"""Finds the noun that a number or an adjective belongs to."""

import re

from novelmem.language.chinese.names.dictionary import frequency, part_of_speech, words
from novelmem.language.chinese.slips.stems import is_content
from novelmem.language.wordlists import word_list
from novelmem.reading.leaf import Leaf
from novelmem.reading.records import Mention

_RUN = re.compile("[\u3400-\u9fff]{1,8}")
_LAST_RUN = re.compile("[\u3400-\u9fff]{1,6}$")
_DEFINITE = re.compile("[那这此其][^，。；]{0,7}$|的[^，。；]{0,2}$|所.[^，。；]{0,3}$")
_LONGEST = 5
SOLIDS = frozenset(word_list("chinese", "slips/trait_solids"))


def _is_rare_solid(word: str) -> bool:
    """The dictionary takes 表盘 and 怀表 for verbs."""
    return word[-1] in SOLIDS and frequency(word) < 100


def _is_noun(word: str) -> bool:
    return is_content(word) and (
        word in SOLIDS or part_of_speech(word).startswith("n") or _is_rare_solid(word)
    )


def noun_after(text: str, offset: int) -> tuple[str, int]:
    """The noun with what is compounded with it, and where it ends. It is empty where none follows."""
    run = _RUN.match(text, offset)
    noun, end, at = "", offset, offset
    for word in words(run[0]) if run else ():
        at += len(word)
        if _is_noun(word) and len(noun + word) <= _LONGEST:
            noun, end = noun + word, at
        elif noun or not (word == "的" or part_of_speech(word) in ("a", "b", "z")):
            break
    return noun, end


def noun_before(text: str, offset: int) -> str:
    run = _LAST_RUN.search(text[max(0, offset - 6) : offset])
    last = words(run[0])[-1] if run else ""
    return last if _is_noun(last) else ""


def head_of(noun: str) -> str:
    """A noun's last character says what sort of thing it is: 宝剑, 长剑 and 剑 may all be one."""
    return noun if noun == "弟子" else (noun.rstrip("子儿") or noun)[-1:]


def is_definite(text: str, offset: int) -> bool:
    return bool(_DEFINITE.search(text[max(0, offset - 9) : offset]))


def people_in(leaf: Leaf, start: int, end: int) -> list[Mention]:
    return [
        each for each in leaf.spans.mentions_in(start, end) if leaf.page.names[each.name].kind == "person"
    ]
