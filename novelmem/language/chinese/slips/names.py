"""Chinese names as the text spells them."""

import re
from collections.abc import Iterator

from novelmem.continuity.roll import Naming, Use
from novelmem.language.chinese.names.dictionary import word_edges
from novelmem.language.chinese.names.script import HAN, fold
from novelmem.language.chinese.names.vocabulary import NEVER, PERSON_NOUNS
from novelmem.language.chinese.slips.census import is_landmark
from novelmem.language.chinese.slips.namesakes import CALLED, COURTESY, KINDS, suspicions
from novelmem.language.wordlists import word_list
from novelmem.reading.leaf import Leaf

_NOUN = "|".join(sorted(KINDS, key=len, reverse=True))
_CALLED = "名叫|名为|名曰|名唤|唤作|唤做|叫做|叫作|取名|起名|号为|(?<![大尖喊惨嘶鸣吠])叫"
_NOUNS = re.compile(_NOUN)
_GIVEN = re.compile(
    rf"(?:{_CALLED}|(?P<sort>道号|法名|法号|乳名|小名|闺名)|“(?=..”(?:二|两个)字))“?(?P<name>[{HAN}]{{2,4}}?)”?(?=[，。；！”的二]|先生)"
)
_NOUN_BEFORE = re.compile(rf"(?:{_NOUN})“?$")
_STYLED = re.compile(
    rf"(?:姓(?P<surname>[{HAN}]{{1,2}})，?名(?P<given>[{HAN}]{{1,2}})|(?P<owner>[{HAN}]))，?表?字(?P<style>[{HAN}]{{2}})(?=[，。；！”者])"
)
_PREMISES = "|".join(word_list("chinese", "slips/premises"))
# A place that the reader may pass over, since the book names it only once or twice.
_PLACE = re.compile(rf"[{HAN}]{{2}}(?:{_PREMISES}|[村镇集峡湾县庄寺庵亭阁楼殿宫园桥渡峰崖岛湖潭巷街])")


def _uses(leaf: Leaf) -> Iterator[Use]:
    text = fold(leaf.page.text)
    uses = {}
    for found in _PLACE.finditer(text):
        if is_landmark(found[0]):
            low = max(0, found.start() - 4)
            if {found.start() - low, found.end() - low} <= word_edges(text[low : found.end() + 3] + "。"):
                uses[found.start()] = Use(found[0], *found.span())
    for each in leaf.page.mentions:
        if each.how == "name":
            noun = _NOUN_BEFORE.search(text, max(0, each.start - 3), each.start)
            label = KINDS[noun[0].rstrip("“")] if noun else ""
            uses[each.start] = Use(text[each.start : each.end], each.start, each.end, label)
    for found in _GIVEN.finditer(text):
        name, start = found["name"], found.start("name")
        if NEVER.isdisjoint(name) and name not in PERSON_NOUNS:
            before = _NOUNS.findall(text, max(0, found.start() - 8), found.start())[-1:]
            after = _NOUNS.findall(text, found.end(), found.end() + 5) if text[found.end()] == "的" else []
            label = next((KINDS[noun] for noun in (*after, *before)), found["sort"] or CALLED)
            uses[start] = Use(name, start, found.end("name"), label)
    for found in _STYLED.finditer(text):
        if owner := _owner(leaf, found):
            uses[found.start("style")] = Use(found["style"], *found.span("style"), COURTESY + owner)
    return (uses[start] for start in sorted(uses))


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
    plain=fold,
    explains=re.compile(
        "同名|重名|同姓|同音|化名|假名|假称|诈称|冒名|冒充|改名|更名|改叫|改称|改为|原名|本名|又名|别名|绰号|外号|诨名|谐音"
        "|[写叫念记听认读刻]错|[写叫念记听读误错][成作]|误[写称]|一字之差|也叫|易名|赐名|避讳"
    ),
    introduces=re.compile(
        "(?:(?<![那这].)(?:名叫|名为|名曰|名唤|唤作|唤做|叫做|叫作|(?<!名)叫)|号[曰为]|姓|字|乃是?|却是|[一有][个位名人将员][^，。]{0,4}"
        "|[弟兄姐妹子女侄甥父叔孙]|哥哥|[一有][座处把柄匹只条间家][^，。]{0,2}|另一?[^，。]{0,4}|新来的[^，。]{0,2})[，：“]?$"
    ),
    describes=re.compile("，?(?:表?字|乃|是一?[个位名]|者，|也[。，])"),
    reach=24,
)
