"""Chinese names as the text spells them."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache

from novelmem.continuity.roll import NEAR, Naming, Use
from novelmem.language.chinese.names.dictionary import frequency, word_edges
from novelmem.language.chinese.names.script import HAN, fold
from novelmem.language.chinese.names.spelling import given_odds, is_common_word, surname_odds
from novelmem.language.chinese.names.vocabulary import NEVER, PERSON_NOUNS, SURNAMES, TITLES, Phrases
from novelmem.language.chinese.slips.namesakes import CALLED, COURTESY, HEADS, KINDS, is_landmark, suspicions
from novelmem.language.wordlists import weights
from novelmem.reading.leaf import Leaf

_CALLED = "名叫|名为|名曰|名唤|唤作|唤做|叫做|叫作|取名|起名|号为|号曰|(?<![大尖喊惨嘶鸣吠])叫"
_NOUNS = re.compile(Phrases(KINDS).pattern)
_GIVEN = re.compile(
    rf"(?=[名唤叫取起号道法乳小闺“])(?:{_CALLED}|(?P<sort>道号|法名|法号|乳名|小名|闺名)|(?<![：。！？\n])“(?=[{HAN}]{{2,4}}”))"
    rf"“?(?P<name>[{HAN}]{{2,4}}?)(?=[，。；！”的二]|先生)"
)
_STYLED = re.compile(
    rf"(?:姓(?P<surname>[{HAN}]{{1,2}})，?名(?P<given>[{HAN}]{{1,2}})|(?P<owner>[{HAN}]))，?表?字(?P<style>[{HAN}]{{2}})(?=[，。；！”者])"
)
_HEADS = re.compile(HEADS.pattern)
_SURNAMES = re.compile(Phrases(each for each in SURNAMES if surname_odds(each) > 0).pattern)
_STOP = re.compile("[。！？\n]")
_NOUN_REACH = 18  # characters
_UNUSUAL_WORD = 100
_PETS = ("猫", "狗", "鹰", "鹦鹉", "狐", "驴", "貂", "灵兽")


@lru_cache(1 << 16)
def _is_given(name: str) -> bool:
    return name.isalpha() and name not in PERSON_NOUNS and given_odds(name) > 0


@lru_cache(1 << 16)
def _is_coined(name: str) -> bool:
    """As 锁云塔 is, which might as well be a phrase. It counts only if it recurs."""
    return name.isalpha() and NEVER.isdisjoint(name) and not any(map(frequency, (name[:2], name[1:])))


@lru_cache(1 << 17)
def _is_place(name: str) -> bool:
    return is_landmark(name) or (len(name) == 3 and _is_coined(name))


@lru_cache(1 << 17)
def _person_lengths(surname: str, after: str) -> tuple[int, ...]:
    """Of the names that may begin here."""
    fitting = (given for given in (after, after[:1]) if _is_given(given) or (given[1:] and given in TITLES))
    return tuple(len(surname + given) for given in fitting if not is_common_word(surname + given))


def _guessed(
    text: str, nouns: list[re.Match[str]], edges: set[int], free: set[int]
) -> Iterator[tuple[int, int]]:
    """Spans that are built as names are. The reader passes over those that a book has only once or twice."""
    for head in _HEADS.finditer(text, 1):
        at, end = head.span()
        if end in edges:
            yield from (
                (start, end) for start in (at - 2, at - 1) if start in free and _is_place(text[start:end])
            )
    for surname in _SURNAMES.finditer(text):
        start, at = surname.span()
        if start in free and (at + 1 in edges or at + 2 in edges):
            for length in _person_lengths(surname[0], text[at : at + 2]):
                yield start, start + length
    for noun in nouns:
        # 僧人普净, or the subject of a sentence about a cat.
        opening = max(text.rfind(stop, max(0, noun.start() - 30), noun.start()) for stop in "。\n") + 1
        for start in (noun.end(), opening):
            name = text[start : start + 2]
            fits = _is_given(name) or (KINDS[noun[0]] in _PETS and name.isalpha() and NEVER.isdisjoint(name))
            if fits and name[1:] and frequency(name) < _UNUSUAL_WORD:
                yield start, start + 2


def _uses(leaf: Leaf) -> Iterator[Use]:
    text, spans = fold(leaf.page.text), dict[int, tuple[int, str]]()
    nouns, edges, taken = list(_NOUNS.finditer(text)), word_edges(text), set[int]()

    def claim(start: int, end: int, label: str = "") -> None:
        spans[start] = end, label
        taken.update(range(start, end))

    for each in leaf.page.mentions:
        if each.how == "name":
            claim(each.start, each.end)
    for found in _GIVEN.finditer(text):
        if NEVER.isdisjoint(found["name"]) and found["name"] not in PERSON_NOUNS:
            claim(*found.span("name"), found["sort"] or CALLED)
    for at in map(re.Match.start, re.finditer("字", text)):
        styled = _STYLED.search(text, max(0, at - 9), at + 4)
        if styled and (owner := _owner(leaf, styled)):
            claim(*styled.span("style"), COURTESY + owner)
    free = edges - taken  # where a guess may begin
    for start, end in sorted(_guessed(text, nouns, edges, free), key=lambda span: span[0] - span[1]):
        if start in edges and end in edges and taken.isdisjoint(range(start, end)):
            claim(start, end)
    nouns = [
        noun for noun in nouns if (noun.end() in edges or noun[0] in _PETS) and noun.start() not in taken
    ]
    starts = [noun.start() for noun in nouns]
    for start, (end, label) in sorted(spans.items()):
        near = nouns[bisect_left(starts, start - _NOUN_REACH) : bisect_left(starts, end + _NOUN_REACH)]
        labels = tuple(dict.fromkeys(_labels(text, start, end, label, near))) if near or label else ()
        yield Use(text[start:end], start, end, labels)


def _labels(text: str, start: int, end: int, cue: str, nouns: list[re.Match[str]]) -> Iterator[str]:
    yield from filter(None, [cue])
    for noun in nouns:
        gap = text[noun.end() : start] or text[end : noun.start()]
        if not _STOP.search(gap):
            yield NEAR + KINDS[noun[0]]
            if noun.end() == start or (cue and (len(gap) < 5 if noun.end() < start else gap[:1] == "的")):
                yield KINDS[noun[0]]


def _owner(leaf: Leaf, styled: re.Match[str]) -> str:
    if styled["surname"]:
        return styled["surname"] + styled["given"]
    end = styled.end("owner")
    named = [each.name for each in leaf.spans.mentions_in(end - 4, end) if each.end == end]
    # Old prose goes by the last character of a name.
    short = {
        name
        for name, each in leaf.page.names.items()
        if each.kind == "person" and fold(name[-1]) == styled["owner"]
    }
    opens = not styled.string[max(0, end - 2) : end - 1].isalpha()
    return fold(named[0] if named else short.pop() if len(short) == 1 and opens else "")


NAMING = Naming(
    uses=_uses,
    suspicions=suspicions,
    weights=weights("name_signs", "chinese"),
    nouns=KINDS,
    plain=fold,
    explains=re.compile(
        "同名|重名|同姓|同音|化名|假名|假称|诈称|冒名|冒充|改名|更名|改叫|改称|改为|原名|本名|又名|别名|绰号|外号|诨名|谐音"
        "|[写叫念记听认读刻]错|[写叫念记听读误错][成作]|误[写称]|一字之差|也叫|易名|赐名|避讳"
    ),
    introduces=re.compile(
        "(?:(?<![那这].)(?:名叫|名为|名曰|名唤|唤作|唤做|叫做|叫作|(?<!名)叫)|号[曰为]|姓|字|乃是?|却是|[一有][个位名人将员][^，。]{0,4}"
        "|(?:[弟兄姐妹子女侄甥叔孙]|哥哥|(?<!师)父)|[一有][座处把柄匹只条间家][^，。]{0,2}|另一?[^，。]{0,4}|新来的[^，。]{0,2})[，：“]?$"
    ),
    describes=re.compile("，?(?:表?字|乃|是一?[个位名]|者，|也[。，])"),
    recalls=re.compile(
        "当[年初日时]|那[天日年夜晚]|[昔前往]日|[先此从之]前|前番|[想说提记忆]起|记得|曾|[那这][位个只头把柄条座家匹]"
    ),
    stop=_STOP,
    reach=24,
)
