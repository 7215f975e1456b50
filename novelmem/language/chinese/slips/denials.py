"""How Chinese says that someone has never met, been to, heard of or done something."""

from collections.abc import Iterator

from novelmem.continuity.denials import Denial, Kind, topic_of
from novelmem.continuity.doings import last_named
from novelmem.continuity.excuses import sentence_at
from novelmem.language.chinese.claims.patterns import pattern
from novelmem.language.chinese.slips.subjects import plain, subject_at
from novelmem.reading.leaf import Leaf

_CUE = pattern("""从[来未没不]|[未不]曾|未尝|素[未不昧无]|无一面|没.{1,4}过|[头第]一[回次遭]|[初首]次|不[知晓认识]
    | 无所知|鼓里|[方才][知晓得]|没有?一?个?人|无一面""")
_ALWAYS = (
    "(?:从来|向来|平生|生平|一生|自来|自幼|从小|有生以来|这辈子|一辈子"
    "|至今|一向|素来?|压根儿?|一次[也都])[都也还并却]?"
)
_NEVER = pattern(
    f"""(?: (?:{_ALWAYS}|从)(?:[没未]有?|不)[曾尝]? | (?:[没未]有?|不曾|未[曾尝])(?=.{{1,3}}过(?![来去]))
          | 这才(?:[头第]一[回次遭]) | (?:不曾|未[曾尝])(?=[见会识到闻]) | (?:{_ALWAYS}
          | [还这]?是)(?:[头第]一[回次遭]|[初首]次) | (?:[头第]一[回次遭]|[初首]次)(?=见到|听说|踏|来到))
        (?:亲[眼耳自])?(?:[与和同跟](?P<with>[^，。]{{1,4}}?))?
        (?: (?P<heard>听[说闻得]|听人[说提]起?|耳闻|闻得?|听(?=过.{{1,8}}名)|知道|晓得)
          | (?P<told>告诉过?[^，。]{{0,3}}?|(?:[对向跟][^，。]{{1,3}})?[提说]起?(?=过))
          | (?P<met>见[到着识]?|会|看[见到]|识得?|认[识得]|打过照面|说过话|交过?[手锋战]|[谋识会]面)
          | (?P<been>[去到来进上]|踏[进入足上]|走进|来到|登上?)到?
          | (?P<done>$han{{1,2}}?(?=过)|$han) )过?"""
)
_STRANGERS = pattern(
    """素[未不无](?:谋面|相识|识面|一面)|素昧平生|[从并素]无一面|(?:从未|未[曾尝]|不曾|从来?没有?)(?:谋面|一面|相识|识面
        | [见会]过?面|相[见会])
      | (?:[初首]次|[头第]一[回次遭])(?:见面|相[见会识遇])|互不相识|[并从]不相识"""
)
_ASKS_NAME = pattern("问[^。]{0,6}(?:姓名|名姓|名字|是谁|何人)[^。]{0,4}[方才]知道?[^，。]{0,2}[是叫乃]")
_UNKNOWN = pattern("(?:并|从来?|素来?|压根儿?|根本|完全)?不(?:认[识得]|识得?)")
_UNAWARE = pattern(
    "(?:至今|始终|一直|从来|压根儿?|根本|完全|全然|浑然|丝毫|[还尚并仍全却]|一点儿?)[都也还仍]?不(?:知道|晓得"
    "|知晓|知(?!情))"
    "|直[到至](?:今[天日]|此[时刻]|现在|这时)，?[^，。]{0,3}[才方](?:知道|得知|晓得|知)|这才(?:知道|得知)"
)
_IN_THE_DARK = pattern("""(?:毫|全然?|并|浑然|尚)不知情|一无所知|蒙在鼓里|(?:一点儿?[也都]|至今还?
    | 并)不知道(?=。)|(?:全然|浑然|至今)不知(?=[，。])""")
_UNTOLD = pattern(
    "(?:从来?|至今"
    "|一直)?[都也]?没有?(?:一个)?人(?=[跟对向和告])[跟对向和]?(?:告诉过?)?(?P<who>[^，。]{1,3}?)(?:[提说讲]起?过"
    "|(?<=[他她我])|(?<=告诉过..))们?(?:[提说讲]起?过)?"
)
_JUST_NAMED = 80  # characters
_ABOUT = pattern("对于?(?P<what>[^，。]{2,16})\\Z")
_REST = pattern("[^，。！？；：“”「」…—]*")
_VAGUE = pattern(
    """如此|这[般样么等种些]|那[般样么种]|此等|恁|像|比|更|什么|甚|怎|如何|为何|何[处人时故事]|多[少久]|哪|谁
        | 是否|有没有|[该要会能]
      | 自己|[你汝]|任何|别的|其[他中]|有人"""
)
_WHO_IS = pattern("是(?:何人|谁)\\Z|\\A这个人\\Z")
_BARE = pattern("""(?:[这那][位个])?(?:其人|本人|真人|[的之]?(?:面|名字?|大名|名号|模样|真容)|[这那]个?(?:人
    | 名字|地方)|一面|半步|一步|是(?:何人|谁))?[呢啊呀哩的了]?""")
_LIMITED = pattern(
    """[再自][也从没未]|以[后来](?<!有生以来)|之后|此后|那[时天日]|当[时年初]|直到(?!今|此|现|这时)|除了
        | 推说|只说|就说|矢口|咬定"""
)
_DISGUISE = pattern("[变扮][作成做]|摇身一变|假[装扮]|易容|乔装|蒙着?面|失忆")
_KINDS: tuple[Kind, ...] = ("heard", "told", "met", "been", "done")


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
            and not pattern("[的之](?![大]?名)|$kin|[背身][后边旁]|[部手麾帐]下").match(text, mention.end)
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
    start += 2 * text.startswith("是谁", start)
    if not who or _VAGUE.search(_WHO_IS.sub("", text[start:end])) or text[start : start + 1] == "的":
        return None
    names, words = topic_of(leaf, start, end)
    names, named = tuple(name for name in names if name != who), leaf.spans.mentions_in(start, end)
    alone = (
        len(names) == 1 and named[0].start - start <= 3 and bool(_BARE.fullmatch(text, named[-1].end, end))
    )
    if _BARE.fullmatch(text, start, end) and kind in ("met", "been", "heard"):
        names, words, alone = _fronted(leaf, who, at, kind), (), True
        if not names:
            return None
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


def _fronted(leaf: Leaf, who: str, at: int, kind: Kind) -> tuple[str, ...]:
    """The object that stands before the verb, as in 那青州城我从不曾去过."""
    speech, first = leaf.spans.speech_at(at), sentence_at(leaf, at).start
    first = max(speech.start if speech else first, at - _JUST_NAMED // 3)
    if kind != "been":
        others = _others(leaf, who, first, at)
        return others if len(others) == 1 else ()
    places = [
        one.name for one in leaf.spans.mentions_in(first, at) if leaf.page.names[one.name].kind == "place"
    ]
    return tuple(places[-1:])


def is_excused(leaf: Leaf, denial: Denial) -> bool:
    """Whether the denial holds only for a time, or is of someone in disguise."""
    sentence = sentence_at(leaf, denial.at)
    clause = _REST.match(plain(leaf), denial.at)
    if denial.kind == "met" and _DISGUISE.search(plain(leaf), max(0, denial.at - 300), denial.at + 60):
        return True
    return bool(_LIMITED.search(plain(leaf), sentence.start, clause.end() if clause else sentence.end))
