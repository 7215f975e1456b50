"""Set phrases for looks, and for what changes them, in Chinese."""

import re

from novelmem.continuity.portrayal import Form, Found
from novelmem.language.chinese.slips.features import bearer
from novelmem.language.chinese.slips.sitters import HAN, Sitters, changing, stating
from novelmem.language.numerals import CHINESE_NUMERAL, parse_number


def _looking(characters: str, source: str, aspect: str, *values: str) -> Form:
    return Form(
        frozenset(characters),
        source,
        lambda page, it: [page.trait(aspect, values, it.span(), bearer(page, *it.span()), given=True)],
    )


def _stature(page: Sitters, found: re.Match[str]) -> Found:
    if feet := parse_number(found["feet"]):
        yield page.trait("stature", [str(feet)], found.span())
        if feet != 7:
            yield page.trait("height", ["tall" if feet > 7 else "short"], found.span())


def _metres(page: Sitters, found: re.Match[str]) -> Found:
    tenths = "五六七八九".index(found["tenths"]) + 5
    yield page.trait("stature metric", [str(tenths)], found.span())
    if tenths not in (6, 7):
        yield page.trait("height", ["tall" if tenths > 7 else "short"], found.span())


FORMS = (
    _looking("发", rf"[一满]头{HAN}{{0,4}}发|长发|[抓挠揉梳捋拢]{HAN}{{0,3}}头发", "scalp", "hairy"),
    _looking(
        "胡须髯",
        r"络腮胡子?|山羊胡子?|大胡子|[长虬美紫]髯|[虎黄白长]须|髯长"
        r"|[捋捻抚掀拈绰][着了]?(?:长?[须髯]|胡[子须])|[把脸部]胡[子须]",
        "beard",
        "bearded",
    ),
    _looking(
        "须髯胡巴颌颏髭",
        r"(?<=[白下面颔，])无[须髯](?=[，。；的])|[没不](?:有|留|蓄|长|生)?(?:一根|半根)?(?:胡[子须]"
        rf"|髭须)|(?:光溜溜的|光洁的|光滑的|光着)下[巴颌颏]|下[巴颌颏]{HAN}{{0,3}}(?:光溜溜|光光|光洁|干干净净)"
        r"|[胡髭][子须][也都全皆][无没]|不生[须髯]|(?<=[，并全])无[髭胡半一][须根]",
        "beard",
        "shaven",
    ),
    stating("胖瘦", "(?<=是个)大?胖子", "build", "stout"),
    stating("左", "左撇子|惯[用使]左手", "hand", "left"),
    stating("右", "右撇子|惯[用使]右手", "hand", "right"),
    stating("镜", rf"(?:[戴架]着|[推扶]了?[推扶]?|摘下){HAN}{{0,6}}眼镜", "lenses", "worn"),
    stating("镜", "从[来没不未]{1,2}戴过?眼镜", "lenses", "never"),
    Form(frozenset("米"), "(?:(?<=身高)|(?<=个子)|(?<=[，有他她PQ]))一米(?P<tenths>[五六七八九])", _metres),
    changing("剪", rf"剪{HAN}{{0,4}}(?:发|辫)|(?:发|辫子){HAN}{{0,3}}剪", "length"),
    Form(
        frozenset("尺"),
        rf"身(?:[长高]|[长高]?(?:不[满过足]|[约有仅只]))(?P<feet>{CHINESE_NUMERAL})尺",
        _stature,
    ),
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
