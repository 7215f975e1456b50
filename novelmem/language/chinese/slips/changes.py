"""Chinese words for what an edit can change."""

import re

from novelmem.continuity.reliance.lines import Wording
from novelmem.language.chinese.names.dictionary import part_of_speech, words
from novelmem.language.chinese.names.script import fold
from novelmem.language.numerals import CHINESE_NUMERAL
from novelmem.language.wordlists import word_list

_LISTED = frozenset(word for entry in word_list("chinese", "claims/belonging") for word in entry.split())
_HEADS = frozenset("剑刀枪矛戟弓斧鞭杖琴笛镜印符丹鼎珠簪佩镯戒信图锁匙马猫狗船车灯钟伞扇盒匣牌")
_KILLING = "杀死|杀了|杀掉|害死|斩了|杀|斩"
_DYING = "|".join(
    [*word_list("chinese", "claims/perish"), "被杀|被斩|被害", _KILLING, "(?<![拼该要怕])死(?![死活心板])"]
)
_SHADES = "|".join(word_list("chinese", "claims/colour"))


def _things(text: str) -> list[str]:
    found = []
    for word in words(fold(text)):
        if (
            word in _LISTED
            or word in _HEADS
            or (word[-1] in _HEADS and part_of_speech(word) in ("n", "nz", "nr"))
        ):
            found.append(word)
    return found


WORDING = Wording(
    plain=fold,
    spaced=False,
    things=_things,
    fillers=frozenset(["色", "颜色", "改成", "变成", "改为", "换成"]),
    colour=re.compile(rf"(?<!明)(?:{_SHADES})(?![州天年子])"),
    figure=re.compile(rf"(?!一(?![十百千万]))(?:{CHINESE_NUMERAL}|\d+)"),
    negation=re.compile("没有|并未|未曾|从未|不再|不是|不会|不肯|没能|没|不(?![久禁由过仅知觉料幸少])"),
    handover=re.compile(
        "[交递送塞借还传扔留卖]给|给了|交到|交与|[赠赐]|得到|得了|拿到|获得|接过|收下|买|捡|偷|找到|拿走|取出"
    ),
    loss=re.compile(
        "丢了|丢失|弄丢|失去|遗失|[折摔砍]断|断了|碎了|[摔打]碎|[烧摧]毁|毁[了掉]|烧了|卖[了掉]|被[偷盗抢]|沉[了入]|扔[了掉进]"
    ),
    dying=re.compile(_DYING),
    killing=re.compile(_KILLING),
    surviving=re.compile("活着|活了?下来|幸存|生还|获救"),
    mourning=re.compile(
        "|".join(
            [
                _DYING,
                *word_list("chinese", "claims/remains"),
                "[坟墓葬祭悼棺]|报仇|生前|遗[物言命愿]|在天之灵|烧纸|挂孝",
            ]
        )
    ),
    acts=re.compile(
        "[又也便就却正才忙大]?(?:[说道曰问答笑叹喝喊叫走跑站坐看望拿提推拉点摇抬转回伸接引领率把将在从向对来去]|皱|沉默)"
    ),
    swaps=tuple(
        re.compile(rf"{pattern}\W*")
        for pattern in (
            r"[把将將]?(?P<old>.+?)(?:[变變改换換][成为為作]了?|改名[为為叫]?|改叫|更名[为為]|->|→)(?P<new>.+?)",
            r"(?P<new>.+?)，?而不是(?P<old>.+?)",
        )
    ),
    removal=re.compile("删[掉去除]|去掉|出[场现]了?(?=\\W*$)"),
)
