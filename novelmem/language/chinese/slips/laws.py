"""How Chinese says that something can't be done, and that it was."""

import re
from collections.abc import Iterator
from functools import lru_cache

from novelmem.continuity.excuses import modes_at, sentence_at
from novelmem.continuity.laws import Law, Standing, synonyms
from novelmem.language.chinese.names.dictionary import part_of_speech, words
from novelmem.language.chinese.slips.nouns import people_in
from novelmem.language.chinese.slips.stems import folded, is_content
from novelmem.language.wordlists import word_list
from novelmem.reading.leaf import Leaf
from novelmem.reading.records import Sentence

RANKS = word_list("chinese", "claims/realm")
HOURS = {
    "day": re.compile("[正中上下晌]午|白[天日昼]|[清早]晨|日头|阳光|烈日"),
    "night": re.compile("夜|晚上|月[光色下圆]|[三四]更|子时"),
}
LYING = ("说谎|撒谎",)
TOGETHER = re.compile("[^，。；]{1,10}")  # from a deed to its object, or back
LIFTED = re.compile("学会|学了|学着|教[会他她我]|废[除了止]|解[除禁]|不再|终于|总算")
OWNED_UP = re.compile(
    "[竟居]然?|破[例戒天]|违[反背抗]|[触冒]犯|禁令|规矩|[门戒]规|不顾|偷偷|特[许准]|例外"
    "|[第头]一[次回遭]|不可能|怎么[会可]|奇迹|学会"
)

_SYNONYMS = synonyms(word_list("chinese", "slips/law_words"))
_KNOWN_DEED = re.compile("|".join(sorted(_SYNONYMS, key=len, reverse=True)))
_HAN = "[\u3400-\u9fff]"
_CANNOT = re.compile(
    f"(?:不[得能可许准]以?|无法|休想|别想|禁止|严禁|(?:没有?|无)人(?:能够?|可以)|(?P<sole>才能|才可以?|方[能可])"
    f"|只[能可有]?在(?P<hour>{_HAN}{{1,4}}?[夜晚上天间日里])才?能?|从不)(?P<rest>{_HAN}{{1,12}})"
    f"|(?P<verb>{_HAN})不(?P<result>[了着开动熄灭断破进出过起化碎穿坏透])(?P<object>{_HAN}{{0,6}})"
)
_WIELDS = "提使用运催"  # in 使不出法力, the power itself is the deed
_RESULTS = {"着": "着上燃亮", "化": "化熔成", "断": "断成", "破": "破穿", "透": "透穿"}
_SPOILER = re.compile(f"[沾碰遇中服][了上到下]({_HAN}{{2,4}})，")
_FOR_GOOD = re.compile(
    "只[有在]{1,2}(?:夜[里间晚]|晚上|白天)|不[管论]|无论|一旦|任何|谁[也都]|再也|永远|从来|一律|自古"
    "|向来|什么.{0,3}[都也]"
)
_PARTICULAR = re.compile("[我你您他她吾汝咱俺]|这[次回件]|今[天日晚夜]|[？?]")
_BELOW = re.compile(f"[不未][到满入达至]({_HAN}{{2,4}})|({_HAN}{{2,3}})以下")
_SOLE = re.compile(f"(?:只有|唯有|惟有)({_HAN}{{1,10}})")
_EXCEPTION = re.compile(f"(?:除非|除了|未经|没有|若无|不[带持])({_HAN}{{1,8}})，?")
_FILLER = re.compile(
    "任何人?|所有人?|一切|但?凡(?!人)是?|谁|再也|永远|从来|一律|自古|向来|[用拿]?什么.|[都也均皆绝]|擅自"
    "|私自|之[内中上]|半步|一步|半[点分]|丝毫"
)
_UNSKILLED = re.compile(
    "[从自打]?小?[就也又并却是]?(?:不会(游泳|游水|凫水|水|骑马)|(不识水性|个旱鸭子)|(不识字"
    "|不认得?字|大字不识|目不识丁)"
    "|(滴酒不沾|从不[喝饮沾]酒)|从不([抽吸]烟))"
)
_LADDER = re.compile(f"[境阶级品界][^。、]{{0,6}}[，：是为]((?:{_HAN}{{2,3}}、){{2,}}{_HAN}{{2}})")
_SHORT_OF = re.compile("[之以]?外")
_NONE = re.compile(
    f"(?:世[界上间]里?上?|(?P<place>{_HAN}{{2,4}})[上里中内])没有(?P<thing>{_HAN}{{1,4}})。|"
    f"(?P<power>{_HAN}{{2,4}})在(?P<where>{_HAN}{{1,4}}?)[上里中内](?:无效|失效|不起作用)"
)
_IS_A = re.compile(f"[本原]?[是乃]一?[个名位只]?({_HAN}{{2,6}})[，。]")
_NOT_DONE = re.compile(
    "[看见听望]$|(?:想|打算|试图|企图)[^，。]*$|[想要敢能可试准难怕]图?[^，。]{0,2}$|[不没未][^，。]{0,3}$"
)
_LEFT_OFF = re.compile("[解放留卸丢扔摘交][下了出掉在]|没[带有]|不带|[对朝冲]着|匠")


def laws(leaf: Leaf, canon: bool) -> Iterator[Law]:
    text = leaf.kept(folded)
    stated = {claim.start for claim in leaf.claims if claim.attribute == "rule"}
    lasting = {sentence_at(leaf, cue.start()).start for cue in _FOR_GOOD.finditer(text)}
    for sentence in leaf.page.sentences:
        general = sentence.start in lasting and not (
            _PARTICULAR.search(text, sentence.start, sentence.end)
            or people_in(leaf, sentence.start, sentence.end)
        )
        if canon or general or sentence.start in stated:
            found = (
                _law(leaf, sentence, each) for each in _CANNOT.finditer(text, sentence.start, sentence.end)
            )
            yield from (law for law in found if law and (canon or law.terms or law.bound or law.rank))
    for none in _NONE.finditer(text) if canon else ():
        thing, place = none["thing"] or none["power"], none["place"] or none["where"] or ""
        yield Law(*none.span(), _SYNONYMS.get(thing, thing), _terms(place))
    for mention in leaf.page.mentions:
        if (lack := _UNSKILLED.match(text, mention.end)) and modes_at(leaf, mention.start) <= {"said"}:
            deed = (
                "骑马"
                if lack[1] == "骑马"
                else ("游泳", "游泳", "识字", "喝", "抽烟")[(lack.lastindex or 1) - 1]
            )
            yield Law(
                mention.start, lack.end(), _SYNONYMS[deed], ("酒",) * (deed == "喝"), person=mention.name
            )


def _law(leaf: Leaf, sentence: Sentence, found: re.Match[str]) -> Law | None:
    text = found.string
    start = max(sentence.start, *(text.rfind(mark, sentence.start, found.start()) + 1 for mark in "；：“"))
    lead = text[start : found.start()]
    deed, terms = _deed(found)
    law = Law(
        start, found.end(), deed, terms, direct=terms[0] if terms and len(deed.split("|")[0]) == 1 else ""
    )
    people = people_in(leaf, start, found.start())
    if exception := _EXCEPTION.search(text, start, sentence.end):
        law, lead = law._replace(unless=_terms(exception[1])), lead.replace(exception[0], "")
    if found["hour"]:
        law = law._replace(hour="day" if "白" in found["hour"] else "night")
    if found["sole"]:
        sole = _SOLE.search(lead)
        law = law._replace(only=people[-1].name) if people else law._replace(rank=sole[1] if sole else "")
        return law if sole and deed else None
    if below := _BELOW.search(lead):
        law = law._replace(rank=below[1] or below[2], terms=terms if law.direct else ())
    elif spoiler := _SPOILER.search(lead):
        law = law._replace(bound=_terms(spoiler[1])[-1:])
    elif people:
        law = law._replace(person=people[-1].name)
    else:
        clauses = (_terms(clause, nouns=True) for clause in reversed(lead.split("，")))
        subject = next(filter(None, clauses), ())
        # What "won't light" or "can't be opened" is what it is done to.
        law = law._replace(terms=subject) if found["verb"] and not terms else law._replace(bound=subject)
    return law if deed and (law.terms or law.bound or law.rank or law.person or len(deed) > 1) else None


def _deed(found: re.Match[str]) -> tuple[str, tuple[str, ...]]:
    if found["verb"]:
        verb, result, thing = found["verb"], found["result"], found["object"]
        if verb in _WIELDS and (power := _terms(thing)):
            return power[-1], ()
        if verb + thing in _SYNONYMS:
            return _SYNONYMS[verb + thing], ()
        deeds = [verb + each for each in _RESULTS.get(result, result)]
        return _SYNONYMS.get(deeds[0], "|".join(deeds)) if is_content(verb) else "", _terms(thing)
    rest = _FILLER.sub("", found["rest"]).removeprefix("被")
    place = re.match(f"在({_HAN}{{1,5}}?)[内中里上]", rest)
    rest = rest[place.end() :] if place else rest
    known = _KNOWN_DEED.match(rest)
    verb = known[0] if known else "".join(words(rest)[:1])
    deed = _SYNONYMS.get(verb, verb if is_content(verb) else "")
    rest = rest.removesuffix("飞行") if known and len(rest) > 2 else rest  # 御剑飞行 is one deed
    return deed, _terms(rest[len(verb) :]) + (_terms(place[1]) if place else ())


def _terms(text: str, nouns: bool = False) -> tuple[str, ...]:
    found = (
        word for piece in _FILLER.split(text) for word in words(piece) if is_content(word) and word != "人"
    )
    wanted = [
        word
        for word in found
        if not nouns or (word in _SYNONYMS and len(word) > 1) or part_of_speech(word)[:1] in "ns"
    ]
    return tuple(_SYNONYMS.get(word, word) for word in wanted)


def ladders(leaf: Leaf) -> Iterator[list[str]]:
    """Ranks that the text lists in order."""
    return (found[1].split("、") for found in _LADDER.finditer(leaf.kept(folded)))


def standings(leaf: Leaf) -> Iterator[Standing]:
    text = leaf.kept(folded)
    for mention in leaf.page.mentions:
        if found := _IS_A.match(text, mention.end):
            yield Standing(mention.name, " ".join(words(found[1])), mention.start)


@lru_cache(1 << 10)
def _pattern(term: str) -> re.Pattern[str]:
    """A verb and its object may have 了 or 着 between them."""
    return re.compile("|".join("[了着起]?".join(map(re.escape, word)) for word in term.split("|")))


def places(leaf: Leaf, term: str) -> list[int]:
    return [found.start() for found in _pattern(term).finditer(leaf.kept(folded))]


def is_done(leaf: Leaf, offset: int) -> bool:
    text = leaf.kept(folded)
    return not _NOT_DONE.search(text, max(0, offset - 12), offset) and text[offset + 1 : offset + 2] != "不"


def is_absent(leaf: Leaf, sentence: Sentence, term: str) -> bool:
    """Whether the sentence has the thing only to say that it was left behind."""
    text = leaf.kept(folded)
    held = _pattern(term).finditer(text, sentence.start, sentence.end)
    return any(_LEFT_OFF.search(text, max(sentence.start, each.start() - 6), each.end() + 3) for each in held)


def is_elsewhere(leaf: Leaf, sentence: Sentence, term: str) -> bool:
    """Whether the deed is done short of the place or the time, as in 城外."""
    text = leaf.kept(folded)
    return any(
        _SHORT_OF.match(text, each.end())
        for each in _pattern(term).finditer(text, sentence.start, sentence.end)
    )


def doer(leaf: Leaf, sentence: Sentence, offset: int) -> str:
    """The last person to open a clause."""
    text = leaf.kept(folded)
    opening = (
        each.name
        for each in reversed(people_in(leaf, sentence.start, offset))
        if (each.start == sentence.start or not text[each.start - 1].isalpha()) and text[each.end] != "的"
    )
    return next(opening, "")
