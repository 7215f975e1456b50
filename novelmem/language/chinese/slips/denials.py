"""How Chinese says that someone has never met, been to, heard of or done something."""

from collections.abc import Iterator

from novelmem.continuity.denials import Denial, Kind, topic_of
from novelmem.continuity.doings import last_named
from novelmem.continuity.excuses import sentence_at
from novelmem.language.chinese.claims.patterns import pattern
from novelmem.language.chinese.slips.subjects import plain, subject_at
from novelmem.language.wordlists import word_list
from novelmem.reading.leaf import Leaf

_CUE = pattern("""从[来未没不]|[未不]曾|未尝|素[未不昧无]|没.{1,4}过|[头第]一[回次遭]|[初首]次|不[知晓认识]
    | 无所知|鼓里|[方才][知晓得]|没有?一?个?人""")
_ALWAYS = (
    "(?:从来|向来|平生|生平|一生|自来|自幼|从小|有生以来|这辈子|一辈子"
    "|至今|一向|素来?|压根儿?|一次[也都])[都也还并却]?"
)
_NEVER = pattern(
    f"""(?: (?:{_ALWAYS}|从)(?:[没未]有?|不)[曾尝]? | (?:[没未]有?|不曾|未[曾尝])(?=.{{1,3}}过(?![来去]))
          | 这才(?:[头第]一[回次遭]) | (?:不曾|未[曾尝])(?=[见会识到闻]) | (?:{_ALWAYS}
          | [还这]?是)(?:[头第]一[回次遭]|[初首]次) | (?:[头第]一[回次遭]|[初首]次)(?=见到|听说|踏|来到))
        (?:亲[眼耳自])?(?:[与和同跟](?P<with>[^，。]{{1,4}}?))?
        (?: (?P<heard>听[说闻]|听人[说提]起?|耳闻|闻得?|听(?=过.{{1,8}}名)|知道|晓得)
          | (?P<told>告诉过?[^，。]{{0,3}}?|(?:[对向跟][^，。]{{1,3}})?[提说]起?(?=过))
          | (?P<met>见[到着识]?|会|看[见到]|识得?|认[识得]|打过照面|说过话|交过?[手锋战]|[谋识]面)
          | (?P<been>[去到来进上]|踏[进入足上]|走进|来到|登上?)到?
          | (?P<done>$han{{1,2}}?(?=过)|$han) )过?"""
)
_STRANGERS = pattern(
    """素[未不无](?:谋面|相识|识面|一面)|素昧平生|(?:从未|未[曾尝]|不曾|从来?没有?)(?:谋面|一面|相识|识面
        | [见会]过?面|相[见会])
      | (?:[初首]次|[头第]一[回次遭])(?:见面|相[见会识遇])|互不相识|[并从]不相识"""
)
_ASKS_NAME = pattern("问[^。]{0,6}(?:姓名|名姓|名字|是谁|何人)[^。]{0,4}[方才]知道?[^，。]{0,2}[是叫乃]")
_UNKNOWN = pattern("(?:并|从来?|素来?|压根儿?|根本|完全)不(?:认[识得]|识得?)")
_UNAWARE = pattern(
    "(?:至今|始终|一直|从来|压根儿?|根本|完全|全然|浑然|丝毫|[还尚并仍全])[都也还仍]?不(?:知道|晓得|知晓|知(?!情))"
    "|直[到至](?:今[天日]|此[时刻]|现在|这时)，?[^，。]{0,3}[才方](?:知道|得知|晓得|知)"
)
_IN_THE_DARK = pattern("(?:毫|全然?|并|浑然|尚)不知情|一无所知|蒙在鼓里|(?:全然|浑然|至今)不知(?=[，。])")
_UNTOLD = pattern(
    "(?:从来?|至今"
    "|一直)?[都也]?没有?(?:一个)?人(?=[跟对向和告])[跟对向和]?(?:告诉过?)?(?P<who>[^，。]{1,3}?)(?:[提说讲]起?过"
    "|(?<=[他她我]))们?(?:[提说讲]起?过)?"
)
_JUST_NAMED = 80  # characters
_ABOUT = pattern("对于?(?P<what>[^，。]{2,16})\\Z")
_REST = pattern("[^，。！？；：“”「」…—]*")
_VAGUE = pattern(
    """如此|这[般样么等种些]|那[般样么种]|此等|恁|像|比|更|什么|甚|怎|如何|为何|何[处人时故事]|多[少久]|哪|谁
        | 是否|有没有|[该要会能]
      | 自己|[你汝]|任何|别的|其[他中]|有人"""
)
_BARE = pattern("""(?:[这那][位个])?(?:其人|本人|真人|[的之]?(?:面|名字?|大名|名号|模样|真容)|[这那]个?(?:人
    | 名字|地方)|一面)?[呢啊呀哩的了]?""")
_LIMITED = pattern(
    """[再自][也从没未]|以[后来](?<!有生以来)|之后|此后|那[时天日]|当[时年初]|直到(?!今|此|现|这时)|除了
        | [变扮化][作成做了]|假[装扮作]|装[作成]|易容|推说|只说|就说|矢口|咬定"""
)
SECRECY = "秘密 其实 真正 真实 实为 实际上 真相 暗中"
KNOWS = pattern("知道|得知|闻知|深知|早知|心知|清楚|记得|告诉")
ASKS_NAME = pattern(
    "[你您][^，。]{0,3}(?:叫什么|是谁|怎么称呼)|尊姓大名|高姓大名|姓甚名谁|贵姓|汝[^，。]{0,2}何人"
)
GIVES_NAME = pattern("(?:我[叫是]|在下|[吾某]乃|名[叫唤]|[“「])\\Z")
_TELLS = pattern("告诉|告知|说给|说与|[提说讲]过|[说讲]了一遍|[备具][言述说]")
_UNSURE = pattern("[不没未若？]|如果|要是|也许|难道|莫非")
_ARRIVES = pattern(
    "(?:[来回赶走行][到至进入]了?|[到进上去出]了|[抵到]达|踏[进入上]了?|[住站坐守][在进]|[已径直]?[至入]"
    "|离开了?|[去到来进]过)\\Z"
)
_SHOWN_BY = {
    verb: pattern("|".join(row.partition(":")[2].split()))
    for row in word_list("chinese", "slips/experiences")
    for verb in row.partition(":")[0].split()
}
_KINDS: tuple[Kind, ...] = ("heard", "told", "met", "been", "done")
_OBJECT_REACH = 10  # characters


def denials(leaf: Leaf) -> list[Denial]:
    cued = dict.fromkeys(sentence_at(leaf, cue.start()) for cue in _CUE.finditer(plain(leaf)))
    forms = (_nevers, _strangers, _unawares)
    return [denial for one in cued for form in forms for denial in form(leaf, one.start, one.end) if denial]


def _nevers(leaf: Leaf, start: int, end: int) -> Iterator[Denial | None]:
    text = plain(leaf)
    for found in _NEVER.finditer(text, start, end):
        kind, who = next(kind for kind in _KINDS if found[kind]), subject_at(leaf, found.start())
        if not found["with"]:
            yield _of(leaf, kind, who, found.start(), found.end(), found[kind])
        elif who and kind == "met" and (others := _others(leaf, who, *found.span("with"))):
            yield Denial("met", who, found.start(), others[:1])
    for found in _UNKNOWN.finditer(text, start, end):
        denial = _of(leaf, "met", subject_at(leaf, found.start()), found.start(), found.end())
        yield denial if denial and denial.kind == "met" else None


def _others(leaf: Leaf, who: str, start: int, end: int) -> tuple[str, ...]:
    page, text = leaf.page, plain(leaf)
    return tuple(
        dict.fromkeys(
            mention.name
            for mention in leaf.spans.mentions_in(start, end)
            if page.names[mention.name].kind == "person"
            and page.bearer.get(mention.name) != page.bearer.get(who)
            and not pattern("[的之]|$kin|[背身][后边旁]|[部手麾帐]下").match(text, mention.end)
        )
    )


def _strangers(leaf: Leaf, start: int, end: int) -> Iterator[Denial]:
    text = plain(leaf)
    if (asks := _ASKS_NAME.search(text, start, end)) and (who := subject_at(leaf, asks.start())):
        if others := _others(leaf, who, asks.end(), asks.end() + 1):
            yield Denial("met", who, asks.start(), others)
    elif (found := _STRANGERS.search(text, start, end)) and (who := subject_at(leaf, found.start())):
        others = _others(leaf, who, max(start, found.start() - 16), found.start())
        if len(others) == 1 and text[found.end() : found.end() + 1] not in ("的", "之", "时"):
            yield Denial("met", who, found.start(), others)


def _unawares(leaf: Leaf, start: int, end: int) -> Iterator[Denial | None]:
    text = plain(leaf)
    for found in _UNAWARE.finditer(text, start, end):
        yield _of(leaf, "known", subject_at(leaf, found.start()), found.start(), found.end())
    if untold := _UNTOLD.search(text, start, end):
        hearers = leaf.spans.mentions_in(*untold.span("who"))
        who = hearers[0].name if hearers else last_named(leaf, untold.start(), _JUST_NAMED)
        yield _of(leaf, "heard", who, untold.start(), untold.end())
    if (dark := _IN_THE_DARK.search(text, start, end)) and (who := subject_at(leaf, dark.start())):
        about = _ABOUT.search(text, start, dark.start())
        span = about.span("what") if about else (start, max(start, text.rfind("，", start, dark.start())))
        names, words = topic_of(leaf, *span)
        yield Denial("known", who, dark.start(), tuple(name for name in names if name != who), words)


def _of(leaf: Leaf, kind: Kind, who: str | None, at: int, start: int, verb: str = "") -> Denial | None:
    """The denial whose object begins at `start`."""
    text = plain(leaf)
    start += text.startswith("，", start) and kind in ("heard", "known")
    rest = _REST.match(text, start, start + 30)
    end = rest.end() if rest else start
    if not who or _VAGUE.search(text, start, end) or text[start : start + 1] == "的":
        return None
    names, words = topic_of(leaf, start, end)
    names, named = tuple(name for name in names if name != who), leaf.spans.mentions_in(start, end)
    alone = len(names) == 1 and named[0].start - start <= 3 and _BARE.fullmatch(text, named[-1].end, end)
    sorts = {leaf.page.names[name].kind for name in names}
    if alone and kind in ("met", "been") and (sorts == {"place"} or (sorts, kind) == ({"person"}, "met")):
        return Denial("been" if sorts == {"place"} else "met", who, at, names)
    if alone and kind in ("heard", "told", "known"):
        return Denial("heard" if kind == "known" else kind, who, at, names)
    if kind in ("met", "been"):
        if "person" in sorts and "的" not in text[start:end]:
            return None
        kind = "done"
    return Denial(kind, who, at, names, words, verb) if words else None


def is_excused(leaf: Leaf, denial: Denial) -> bool:
    """Whether the denial holds only for a time, or is of someone in disguise."""
    sentence = sentence_at(leaf, denial.at)
    return bool(_LIMITED.search(plain(leaf), sentence.start, sentence.end))


def tells(leaf: Leaf, start: int, end: int) -> bool:
    return bool(_TELLS.search(plain(leaf), start, end)) and not is_unsure(leaf, start, end)


def is_unsure(leaf: Leaf, start: int, end: int) -> bool:
    return bool(_UNSURE.search(plain(leaf), start, end))


def is_at(leaf: Leaf, start: int, end: int) -> int | None:
    """The verb that puts someone at the place named in this span."""
    text = plain(leaf)
    arrives = _ARRIVES.search(text, max(0, start - 4), start)
    return (
        arrives.start() if arrives and not pattern("[外下前脚附]|的?[山门]?[脚口]").match(text, end) else None
    )


def done_at(leaf: Leaf, start: int, end: int, denial: Denial) -> int | None:
    """The verb in this span that shows the denied thing being done."""
    text, shown = plain(leaf), _SHOWN_BY.get(denial.verb) or pattern(denial.verb or "(?!)")
    for verb in shown.finditer(text, start, end):
        rest = _REST.match(text, verb.end(), verb.end() + _OBJECT_REACH)
        if rest and denial.words[-1] in rest[0]:
            return verb.start()
    return None
