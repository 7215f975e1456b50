"""Scars, wounds and lost limbs, in Chinese."""

import re

from novelmem.continuity.portrayal import Form, Found, classes
from novelmem.continuity.referents import Referent
from novelmem.language.chinese.claims.patterns import one_of
from novelmem.language.chinese.slips.sitters import HAN, Sitters, changing, rarest, stating

_PARTS, _MARKS = classes("chinese", "body"), classes("chinese", "marks")
_LIMBS = {
    **dict.fromkeys(["臂", "手", "胳膊", "袖", "衣袖", "掌"], "arm"),
    **dict.fromkeys(["腿", "脚", "足", "裤管", "裤腿"], "leg"),
    **dict.fromkeys(["眼", "目"], "eye"),
    "耳": "ear",
}
_PART, _MARK = rf"(?P<part>{one_of(_PARTS)})", rf"(?P<mark>{one_of(_MARKS)})"
_SIDE, _LIMB = "(?P<side>[左右])[边侧半]?的?(?:那?[只条])?", rf"(?P<limb>{one_of(_LIMBS)})"
_SELDOM_SIDED = [
    word for word, sites in _PARTS.items() if sites[0] not in ("hand", "trunk") and word not in "脚足"
]
_KNOWN = re.compile("那|这|旧|的")
_SMALL_WORDS = re.compile(
    r"[^一-鿿]|[的了着是在有一那这他她我你上下里边只条个又也就都把被和与不来去出起到左右]"
)
_MOST_WORDS = 8
_FINGER = "[拇食中小]指|无名指"
_OF_A_LOSS = re.compile("[断失缺残截空袖剩]|没了|少了|[砍斩削][掉下去落]|当年|原[先来本]")
_FINGERS = re.compile(f"{HAN}{{0,4}}指")


def _victim(page: Sitters, found: re.Match[str]) -> Referent:
    named = page.shape.find("P", *found.span())
    return page.at(named) if named >= 0 else page.owner(*found.span())


def _mark(page: Sitters, found: re.Match[str]) -> Found:
    (kind,), site = _MARKS.get(found["mark"], ("scar",)), _PARTS[found["part"]]
    known = bool(_KNOWN.search(page.shape, max(0, found.start() - 3), found.end())) or found["mark"] == "箭疮"
    if found["side"]:
        yield page.trait(f"side {kind} {site[0]}", [found["side"]], found.span(), given=known)
    if kind != "wound":
        definite = known and "一" not in found[0].replace("那一", "")
        yield page.trait(f"site {kind}", site if definite else (*site, "new"), found.span(), given=known)


def _loss(page: Sitters, found: re.Match[str]) -> Found:
    limb, side, who = _LIMBS[found["limb"]], found.groupdict().get("side"), _victim(page, found)
    if _FINGERS.match(page.shape, found.end("limb")) or _FINGERS.match(page.shape, found.end()):
        limb = "finger"
    if side:
        yield page.trait(f"side loss {limb}", [side], found.span(), who, given=True)
    # A leg that is 断 is more often broken than gone.
    if limb != "ear" and not re.search(
        "[瘸跛残废]" + "|断" * (limb == "leg" and "齐" not in found[0]), found[0]
    ):
        yield page.trait(f"pair {limb}", ["one"], found.span(), who)
        if side and limb == "arm":
            yield page.trait(f"limb {side} arm", ["gone"], found.span(), who)


def _used(page: Sitters, found: re.Match[str]) -> Found:
    sentence = page.sentence(found.start())
    if not _OF_A_LOSS.search(page.shape, sentence.start, sentence.end):
        part = found["finger"] or "arm"
        yield page.trait(f"limb {found['side']} {part}", ["there"], found.span())


def _fingers(page: Sitters, found: re.Match[str]) -> Found:
    who, side = page.owner(*found.span()), re.search("[左右]", found[0])
    yield page.trait("pair finger", ["one"], found.span(), who)
    for finger in re.findall(_FINGER, found[0]) if side else ():
        yield page.trait(f"limb {side and side[0]} {finger}", ["gone"], found.span(), who)


def _powerful(page: Sitters, found: re.Match[str]) -> Found:
    power = "speech" if found["speaks"] else "legs"
    yield page.trait(f"power {power}", ["there"], found.span(), page.at(found.start()))


def _remaining(page: Sitters, found: re.Match[str]) -> Found:
    lost = "左" if found["side"] == "右" else "右"
    yield page.trait(f"limb {lost} arm", ["gone"], found.span())
    yield page.trait("pair arm", ["one"], found.span())


def _sided(page: Sitters, found: re.Match[str]) -> Found:
    """Whatever is told of a left leg, such as that it is a steel pipe, isn't told of the right."""
    clause = re.compile("[^，。！？；：“”]*").match(page.shape, page.clause_start(found.start()))
    told = (
        f"{page.shape[clause.start() : found.start()]} {page.shape[found.end() : clause.end()]}"
        if clause
        else ""
    )
    pairs = {told[at : at + 2] for at in range(len(told) - 1)} | set(re.findall("[断瘸跛瞎聋缺]", told))
    who = page.owner(*found.span())
    for word in sorted(pair for pair in pairs if not _SMALL_WORDS.search(pair))[:_MOST_WORDS]:
        yield page.trait(
            f"side {word} {_PARTS[found['part']][0]}", [found["side"]], found.span(), who, firm=0.6
        )


def _hit(page: Sitters, found: re.Match[str]) -> Found:
    site = _PARTS[found["part"]][0]
    aspect = "side loss eye" if "eye" in _PARTS[found["part"]][:2] else f"side wound {site}"
    yield page.trait(aspect, [found["side"]], found.span(), _victim(page, found))


FORMS = (
    Form(
        rarest(_MARKS),
        rf"(?:{_SIDE})?{_PART}(?:(?![左右]){HAN}|(?<=上)，){{0,14}}?{_MARK}",
        _mark,
    ),
    Form(
        frozenset("疤痕痣胎瘤青纹伤疮"),
        rf"{_MARK}，?{HAN}{{0,2}}[在从](?:(?![左右]){HAN})?(?:{_SIDE})?{_PART}",
        _mark,
    ),
    Form(
        frozenset("瞎瘸跛断失少没废空缺盲残"),
        r"(?:[瞎瘸跛断废盲残](?:[了掉去]的?|了?的是?|着)?|失去[了的]|[少没缺]了的?|空(?:荡荡|空)?的"
        rf"|空着的)(?:PQ*的?)?(?:[那一][只条])?{_SIDE}{_LIMB}",
        _loss,
    ),
    Form(
        frozenset("瞎瘸跛断盲明废空残缺少没罩"),
        rf"{_SIDE}{_LIMB}[子管睛]?上?(?:{HAN}{{1,4}}年前|早[已年就]|已经?|是|有[些点]|微|一"
        rf"|齐{HAN}而?|被{HAN}{{1,4}}|[却便就]){{0,3}}"
        rf"(?:[瞎瘸跛断盲废残缺]|失明|空荡|空空|[少没]了|[戴蒙]着{HAN}{{0,3}}眼罩)",
        _loss,
    ),
    Form(
        frozenset("左右"),
        rf"(?P<side>[左右])(?:[边侧]的?那[只条道]{HAN}{{0,7}}?|[边侧])?(?P<part>{one_of(_SELDOM_SIDED)})",
        _sided,
    ),
    Form(frozenset("剩"), "[只仅]剩下?的?(?:一[只条])?(?P<side>[左右])[臂手]", _remaining),
    Form(frozenset("独"), "独(?P<limb>[臂眼目腿])(?![龙])", _loss),
    Form(
        frozenset("只条"),
        "(?:只[有剩]下?|[少缺没瞎丢]了|失去了|断了(?!一[只条]腿))一[只条](?P<limb>眼|手|胳膊|臂|腿)",
        _loss,
    ),
    Form(frozenset("眉"), rf"{_SIDE}(?P<part>眉){HAN}{{0,5}}?(?P<mark>断)", _mark),
    Form(frozenset("中"), rf"[正射刺砍]中(?:PQ*的?)?{_SIDE}{_PART}", _hit),
    stating(
        "双两十",
        "[双两]只?(?:手|臂|拳|掌)(?![下空难])(?!(?:都|已经?){0,2}(?:没有?保住|没了|[被截砍断]))|两条胳膊"
        "|十[根个]手?指头?|十指",
        "pair arm",
        "both",
    ),
    stating("十", "十[根个]手?指头?|十指", "pair finger", "both"),
    stating("双两", "[双两][只条]?(?:脚|腿|足|膝)", "pair leg", "both"),
    Form(
        frozenset("左右"), rf"(?P<side>[左右])(?:手(?![边侧面方])的?(?P<finger>{_FINGER})?|[臂掌拳])", _used
    ),
    Form(
        frozenset("指"),
        rf"只[有剩]下?[三四八九][根个]手?指|[少缺断]了[一两二三半][根个截]{HAN}?指"
        rf"|(?:[左右]手{HAN}?)?(?:[少缺断]了|没有)(?:{_FINGER})"
        rf"|(?:[左右]手的?)?(?:{_FINGER})(?:[和与、](?:{_FINGER}))?[^。！？]{{0,14}}?(?:截[掉去肢]"
        r"|齐根|[砍切削剁][掉了去])",
        _fingers,
    ),
    stating("两双", "两只眼睛?|双目(?=圆睁|炯炯)", "pair eye", "both"),
    changing("续接义假", "断臂重[生续]|接[上好回]|义[肢手]|假肢", "pair", "limb"),
    stating(
        "哑", "(?<=是个)哑[巴子]|(?:天生|生来|自幼|从小)就?(?:是|不会说话|聋)?哑", "power speech", "gone"
    ),
    stating("瘫", "(?:双腿|两腿|下半?身)(?:早已|已经?)?瘫|瘫痪在床", "power legs", "gone"),
    stating(
        "瞎盲明",
        "(?:两只?眼睛?|双[目眼])(?:都|已经?|早已|俱){0,2}(?:瞎|盲|失明)|是个(?:瞎子|盲人)",
        "power sight",
        "gone",
    ),
    stating("手臂", "(?:[两双]只?手|双臂)(?:都|已经?){0,2}(?:没有?保住|没了|[被截砍断])", "pair arm", "one"),
    changing("治愈", "治好|医好|痊愈", "power"),
)
USES = (
    Form(
        frozenset("道说喊叫口走跑站"),
        rf"(?:PQ*+|[他她]){HAN}{{0,3}}?(?:(?P<speaks>[道说喊叫问]：“|开口[道说问])|大步|[走跑]了?[进出过]|站了?起)",
        _powerful,
    ),
)
