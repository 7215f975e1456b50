"""The people of a Chinese page, and whether each is doing something there."""

from novelmem.continuity.doings import OF, Person, last_named, named_people, voice_at
from novelmem.language.chinese.claims.patterns import RELATION, one_of, pattern
from novelmem.language.chinese.names.dictionary import frequency
from novelmem.language.chinese.slips.stems import folded
from novelmem.language.wordlists import word_list
from novelmem.reading.leaf import Leaf

_CLOSE = "父亲 母亲 哥哥 弟弟 姐姐 妹妹 丈夫 妻子 祖父 祖母 外祖父 外祖母 师父 儿子 女儿 舅舅 叔叔 师娘 师母"
_RELATIVES = {
    word: relation
    for word, relation in RELATION.items()
    if relation in _CLOSE.split() and (len(word) > 1 or word in "爹娘爸妈父母姐哥")
}
_RELATIVE = pattern(f"(?:{one_of(_RELATIVES)})(?![们子俩家的]?[女母子]?们)")
_NICKNAME = pattern("(?<![一-鿿])[老阿小]$han")  # some are too rare for the reader to be sure of
_BOUNDARY = "，。！？；：、“”「」…—\n 　"
_LEADS = pattern(f"(?:[{_BOUNDARY.strip()}\\s]|\\A)(?:$opener)?\\Z")
_ENDS_CLAUSE = frozenset(_BOUNDARY)
_LEGACY = pattern(
    f"{one_of(word_list('chinese', 'slips/legacy_words'))}|$kin|$remains|背后|[^，。]{{0,8}}(?:辈子|[多半十]年"
    f"|[教给写留说做]的[，。])|.{{0,2}}(?<![来走接转回])过(?![来去头身])"
)
_SUBJECT = pattern(
    f"""(?:[{_BOUNDARY.strip()}\\s]|\\A|$opener|[见得着那]|$title|$kin|[大上副部老小]将|谋士|[后前旁边里外上下口处]|
        [^，。]{{1,6}}的)\\Z"""
)
_DEALT_WITH = pattern(
    "(?:[唤令命遣请召差使教叫派问谓对向朝冲与和同跟拉扶由]着?|递给|交给|[迎撞遇碰][见上到着]|[正却的]是|乃)\\Z"
)
_IDENTIFIED = pattern("(?:的[正却]?是|正是|却是|乃|[唤召问])\\Z")
_PRESENT = pattern("的(?:声音|笑声|嗓门)|[这那](?:时|才|边)|早已?[在等站坐]|[已早]经?(?:在|等|站|坐|到)")
_CLAUSE_START = pattern("[，。！？；]")
# The person is written "<" in this.
_TAKES_PART = pattern(
    """(?:[闪转走][过出]|[递端扔]给了?)<[，。]|[早又更]有<[接引领带率]|(?:拍了?拍?|[握拉扶挽][住着]
        | 碰了碰)<的[肩手胳背]|<的手[搭按伸]
      | <(?:[给为替][他她众][^，。]{0,3}[盛倒斟夹添披]|送[他她]们?[到出回]|被[^，。]{0,3}逗)"""
)
_LATELY = pattern("""今[天日早晚夜]|昨[天日晚夜]|明[天日早]|刚才|方才|刚刚|待会|一会儿|正在|在(?:外面?|门[口外]
    | 楼下)等|现[在引屯]""")


def plain(leaf: Leaf) -> str:
    """The text in simplified characters, offset for offset."""
    return leaf.kept(folded)


def people(leaf: Leaf) -> list[Person]:
    text, found = plain(leaf), list(named_people(leaf))
    ends = {person.end: person for person in found}
    starts = {person.start for person in found}
    for match in _NICKNAME.finditer(text):
        if (
            match.start() not in starts
            and not frequency(match[0])
            and not frequency(text[match.start() + 1 : match.end() + 1])
        ):
            found.append(Person(*match.span(), match[0]))
    for match in _RELATIVE.finditer(text):
        at = match.start()
        owning = ends.get(at - 1 if text[at - 1 : at] in ("的", "之") else at)
        if owning:
            owner, at = owning.key, owning.start
        elif at in starts or (len(match[0]) == 1 and match[0] in "父母姐哥"):
            continue
        else:
            owner, at = _unstated_owner(leaf, text, at)
        if owner:
            found.append(Person(at, match.end(), owner + OF + _RELATIVES[match[0]]))
    return found


def _unstated_owner(leaf: Leaf, text: str, at: int) -> tuple[str, int]:
    """A bare 娘 is the speaker's, or else belongs to whoever the narration is following."""
    if text[at - 1 : at] == "我" or text[max(0, at - 2) : at] == "我的":
        return voice_at(leaf, at) or "", text.rindex("我", 0, at)
    start = at - 1 if text[at - 1 : at] in ("他", "她") else at
    if not _LEADS.search(text, max(0, start - 4), start):
        return "", at
    if leaf.spans.speech_at(at):
        return (voice_at(leaf, at) or "") if start == at else "", at
    return leaf.page.narrator or last_named(leaf, start, 150) or "", start


def acts(leaf: Leaf, person: Person) -> bool:
    text, start, end = plain(leaf), person.start, person.end
    near = max(0, start - 8)
    if _TAKES_PART.search(f"{text[near:start]}<{text[end : end + 12]}"):
        return not leaf.spans.speech_at(start)
    if text[end : end + 1] in _ENDS_CLAUSE:
        listed = text[end : end + 1] == "、" and _SUBJECT.search(text, near, start)
        if not (listed or _IDENTIFIED.search(text, near, start) or (OF in person.key and text[end] == "：")):
            return False
    else:
        involved = _SUBJECT.search(text, near, start) or _DEALT_WITH.search(text, near, start)
        if not involved or (_LEGACY.match(text, end) and not _PRESENT.match(text, end)):
            return False
    return not leaf.spans.speech_at(start) or bool(
        _LATELY.search(
            _CLAUSE_START.split(text[near:start])[-1] + _CLAUSE_START.split(text[end : end + 8])[0]
        )
    )
