"""Lasting looks, in Chinese."""

import re

from novelmem.continuity.portrayal import Form, Found, classes
from novelmem.continuity.referents import NOBODY, Referent
from novelmem.language.chinese.claims.patterns import one_of
from novelmem.language.chinese.slips.sitters import EPITHET, HAN, Sitters, changing, stating
from novelmem.language.numerals import CHINESE_NUMERAL, parse_number

_TINTS, _FRAMES = classes("chinese", "tints"), classes("chinese", "frames")
_TINT = rf"(?P<tint>{one_of(_TINTS)})色?"
_EYES = "眼睛|眼眸|眸子|双眸|双眼|瞳孔|瞳仁|眼瞳|眼珠|[眸瞳]|(?<=[碧蓝])眼"
_HAIR = (
    "头发|[长短卷秀鬓]发|发丝|发髻|辫子|马尾|(?<=[白黑银金红紫灰棕赤黄乌])发"
    "(?![现出生动抖光亮白黑红黄青紫的了])"
)
_BEARD = "胡[子须]|[长虬]?[须髯]"
_FEATURE = rf"(?:(?P<eyes>{_EYES})|(?P<hair>{_HAIR})|(?P<whiskers>{_BEARD}))"
_DESCRIBES = re.compile(rf"{HAN}{{0,4}}的(?=P)|的?(?=P|{EPITHET})")
_OF_ANOTHER = re.compile(rf"{HAN}{{0,2}}的(?!身|个|脸|人[，。]|模样|样子|背影){HAN}|[老少男女汉青]")
_OF_A_BODY = re.compile(
    r"(?:身[材形量躯板子]|体[型格态]|[生长]得|个[子头]|[PQ他她]|是一?[个位]|，)[^，。]{0,4}\Z"
)


def _bearer(page: Sitters, found: re.Match[str]) -> Referent:
    """A description may stand before its noun, as in 满头白发的老人."""
    if (within := page.reference_at(found.start())) and within.kind == "stranger":
        return page.meant(within)
    if noun := _DESCRIBES.match(page.shape, found.end()):
        return page.at(noun.end())
    return NOBODY if _OF_ANOTHER.match(page.shape, found.end()) else page.owner(*found.span())


def _tint(page: Sitters, found: re.Match[str]) -> Found:
    aspect = next(aspect for aspect in ("eyes", "hair", "whiskers") if found[aspect])
    values = set(_TINTS[found["tint"]])
    if aspect == "eyes":
        values = set() if "white" in values else values - {"red", "blond"}
    if values:
        yield page.trait(aspect, sorted(values), found.span(), _bearer(page, found), given=True)


def _frame(page: Sitters, found: re.Match[str]) -> Found:
    bodily = re.match("的?(?:身[材形躯子影板体]|个[子头])", page.shape[found.end() : found.end() + 3])
    if bodily or _OF_A_BODY.search(page.shape, max(0, found.start() - 7), found.start()):
        aspect, value = _FRAMES[found[0]]
        yield page.trait(aspect, [value], found.span(), _bearer(page, found))
        if found[0] in ("瘦小", "瘦高", "高瘦", "矮胖"):
            yield page.trait(
                "build", ["thin" if "瘦" in found[0] else "stout"], found.span(), _bearer(page, found)
            )


def _looking(characters: str, source: str, aspect: str, *values: str) -> Form:
    return Form(
        frozenset(characters),
        source,
        lambda page, it: [page.trait(aspect, values, it.span(), _bearer(page, it), given=True)],
    )


def _size(page: Sitters, found: re.Match[str]) -> Found:
    tall = (found["size"] in "高长") != bool(found["not"])
    yield page.trait("height", ["tall" if tall else "short"], found.span())


def _stature(page: Sitters, found: re.Match[str]) -> Found:
    if feet := parse_number(found["feet"]):
        yield page.trait("stature", [str(feet)], found.span())
        if not 6 <= feet <= 7:
            yield page.trait("height", ["tall" if feet > 7 else "short"], found.span())


FORMS = (
    Form(frozenset("眼眸瞳发辫尾须髯胡"), rf"{_TINT}(?:{HAN}{{2}}的|的)?[大小]?{_FEATURE}", _tint),
    Form(
        frozenset("眼眸瞳发辫尾须髯胡"),
        rf"{_FEATURE}(?:[是却竟呈很都皆尽全]|已经?|早已){{0,3}}(?:(?<=是){HAN}{{2}}的)?{_TINT}"
        r"(?=[的了，。；如得]|发亮)",
        _tint,
    ),
    _looking("丝", "(?:一头|满头|三千)青丝", "hair", "black"),
    _looking("光秃", "光头|秃顶|秃头|光脑袋|光溜溜的(?:脑袋|头)|谢顶", "scalp", "bald"),
    _looking("发", rf"[一满]头{HAN}{{0,4}}发|浓密的{HAN}?发|长发", "scalp", "hairy"),
    Form(frozenset("高颀魁矮小短瘦胖肥薄纤苗臃腴滚腹富壮粗背塔瘪骨竿"), one_of(_FRAMES), _frame),
    _looking(
        "胡须髯",
        r"络腮胡子?|山羊胡子?|大胡子|[长虬美紫]髯|[虎黄白长]须|髯长"
        r"|[捋捻抚掀拈绰][着了]?(?:长?[须髯]|胡[子须])|[把脸部]胡[子须]",
        "beard",
        "bearded",
    ),
    _looking(
        "须髯胡巴颌",
        r"(?<=[白下面颔，])无[须髯](?=[，。；的])|[没不](?:有|留|蓄|长|生)?(?:一根|半根)?(?:胡[子须]"
        rf"|髭须)|(?:光溜溜|光洁|光滑)的下[巴颌]|下[巴颌]{HAN}{{0,3}}(?:光溜溜|光光|干干净净)",
        "beard",
        "shaven",
    ),
    _looking(
        "枣红赤", "面如重枣|枣红[色的]?(?:脸|面)|[赤红]面(?![色孔前])|红脸(?=[膛汉大长])|重枣", "skin", "red"
    ),
    _looking(
        "白玉粉雪",
        r"(?:粉白|白净|白皙|白嫩)的?(?:面皮|皮肤|肌肤|脸|面孔)|面如(?:冠玉|傅粉|美玉)|(?:皮肤|肤色"
        rf"|肌肤|面皮|生得){HAN}{{0,2}}(?:白皙|雪白|白净|胜雪|如雪)|白白净净|面白(?=[无如，。])|白面(?=[无长微书])",
        "skin",
        "fair",
    ),
    _looking(
        "黑铜炭锅",
        r"(?:黝黑|古铜色|黑黝黝|黑红)的?(?:面皮|皮肤|肌肤|脸|面孔)|面如(?:黑炭|锅底|黑漆)|(?:皮肤"
        rf"|肤色|面皮|生得|面色|脸膛){HAN}{{0,2}}(?:黝黑|古铜)|黑脸(?=[膛汉大])|黑面(?=[皮长虬大])"
        r"|面黑(?=[如身，])",
        "skin",
        "dark",
    ),
    stating("胖瘦", "(?<=是个)大?胖子", "build", "stout"),
    _looking("耳", "[两双]耳垂肩|招风耳|大耳(?![光刮])", "ears", "large"),
    _looking("耳", "[两双]?耳朵?(?:短小|[甚极很]小)|小耳朵", "ears", "small"),
    _looking("脸面", "圆脸|圆圆的脸|娃娃脸|面如满月", "face", "round"),
    _looking("脸面", "国字脸|方脸|方面大耳|四方脸", "face", "square"),
    _looking("脸", "瓜子脸|马脸|瘦长脸|尖脸", "face", "long"),
    _looking("眼目", "丹凤眼|凤目|细眼|细长的眼|小眼睛|三角眼|眯缝眼", "eye shape", "narrow"),
    _looking("眼", "环眼(?!圆睁)|圆眼|大眼睛?(?!瞪)|杏眼", "eye shape", "round"),
    stating("左", "左撇子|惯[用使]左手", "hand", "left"),
    stating("右", "右撇子|惯[用使]右手", "hand", "right"),
    stating("镜", rf"(?:[戴架]着|[推扶]了?[推扶]?|摘下){HAN}{{0,6}}眼镜", "lenses", "worn"),
    stating("镜", "从[来没不未]{1,2}戴过?眼镜", "lenses", "never"),
    Form(
        frozenset("个身"),
        rf"(?:个[子头儿]|身[材量形])(?:比{HAN}{{1,5}}[还都]|[很极颇甚奇太又偏]|特别|十分|非常"
        r"|(?P<not>不算?))?(?P<size>[高矮小长])(?![时的]?候)",
        _size,
    ),
    _looking("发辫", "及腰的?长?发|长发|[长大]辫子", "length", "long"),
    _looking("发寸", "短发|板寸|寸头", "length", "short"),
    changing("剪", rf"剪{HAN}{{0,4}}(?:发|辫)|(?:发|辫子){HAN}{{0,3}}剪", "length"),
    Form(frozenset("尺"), rf"身[长高](?:不[满过足]|[约有])?(?P<feet>{CHINESE_NUMERAL})尺", _stature),
    changing("染假", rf"染[了成过]{HAN}{{0,3}}[发头色]|头发{HAN}{{0,2}}染|假发", "hair", "whiskers", "scalp"),
    changing(
        "剃刮割蓄留剪",
        rf"[剃刮割剪][了掉去光]{HAN}{{0,4}}[胡须髯头发]|[胡须髯]{HAN}{{0,6}}[剃刮割剪]|剃度|割须|[蓄留]起",
        "beard",
        "scalp",
    ),
    changing("瘦胖福", "[瘦胖]了|消瘦|发福", "build", "face"),
    changing("高大", "长高|长大了", "height", "stature"),
    changing(
        "夺重脱返",
        "夺舍|重生|重塑|脱胎换骨|返老还童",
        "hair",
        "eyes",
        "build",
        "height",
        "skin",
        "pair",
        "limb",
        "age",
        "rank",
    ),
)
