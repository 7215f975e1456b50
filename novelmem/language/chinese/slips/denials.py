"""How Chinese says that someone has never met, been to, heard of or done something."""

from collections.abc import Iterator

from novelmem.continuity.denials import Cue, Kind
from novelmem.continuity.excuses import sentence_at
from novelmem.language.chinese.claims.patterns import pattern
from novelmem.language.chinese.slips.subjects import plain
from novelmem.reading.leaf import Leaf

_GATE = pattern("""从[来未没不]|[未不]曾|未尝|素[未不昧无]|无一面|没.{1,6}过|[头第]一[回次遭]|[初首]次|不[知晓认识]
    | 无所知|鼓里|[方才][知晓得]|没有?一?个?人""")
_ALWAYS = """(?:从来|向来|平生|生平|一生|自来|自幼|从小|有生以来|这辈子|一辈子|长这么大|至今|一向|一直|始终|素来?
    | 压根儿?|根本|一次[也都])[都也还并却]?"""
_FIRST = "(?:[头第]一[回次遭]|[初首]次)"
_NEVER = pattern(
    f"""(?: (?:{_ALWAYS}|从)(?:[没未]有?|不曾|不(?=[认识]))[曾尝]?
          | (?:[没未]有?|不曾|未[曾尝])(?=[^，。]{{1,6}}过(?![来去]))
          | (?:不曾|未[曾尝])(?=[见会识到闻听]) | (?:{_ALWAYS}|[还这]?是|这?才){_FIRST} | {_FIRST}(?=见到|听说|踏|来到))
        (?:亲[眼耳自])?(?:[与和同跟](?P<with>[^，。]{{1,4}}?)(?=[见会打照说交谋]))?
        (?: (?P<heard>听[^，。]{{0,4}}?[说提讲]起?(?=过)
            | 听[说闻得]|听人[说提]起?|耳闻|闻得?|听(?=过.{{1,8}}名)|知道|晓得)
          | (?P<told>告诉过?[^，。]{{0,3}}?|(?:[对向跟][^，。]{{1,3}})?[提说]起?(?=过))
          | (?P<met>见[到着识]?|会|看[见到]|识得?|认[识得]|[打照]过照?面|说过话|交过?[手锋战]|[谋识会]面)
          | (?P<been>[去到来进上]|踏[进入足上]|走进|来到|登上?)到?
          | (?P<done>$han{{1,2}}?(?=过)|$han) )过?"""
)
_NOW = "直?[到至](?:今[天日]?|如今|此[时刻]|现在|这时候?|这会儿|眼下)"
_FORMS: list[tuple[Kind, bool, str]] = [  # with whether the wording is a weak one
    (
        "met",
        False,
        f"""(?:素[未不无](?:谋面|相识|识面|一面)|素昧平生|[从并素]无一面|(?:从未|未[曾尝]|不曾|从来?没有?)(?:谋面|一面|相识
        | 识面|[见会]过?面|相[见会])|{_FIRST}(?:见面|相[见会识遇])|互不相识|[并从]不相识)(?![的之时])""",
    ),
    ("met", True, "(?:并|压根儿?|根本|完全)?不(?:认[识得]|识得?)(?![字路])"),
    ("met", False, "问[^。]{0,6}(?:姓名|名姓|名字|是谁|何人)[^。]{0,4}[方才]知道?[^，。]{0,2}[是叫乃]"),
    (
        "known",
        False,
        f"""(?:{_ALWAYS}|{_NOW}，?|[还尚仍]|浑然|全然|丝毫)[都也还仍]?不(?:知道|晓得|知晓|知(?!情))
        | {_NOW}，?[^，。]{{0,3}}[才方](?:知道|得知|晓得|听说|知)
        | (?:毫|全然?|并|浑然|尚)不知情|一无所知|蒙在鼓里""",
    ),
    ("known", True, "(?:完全|[并全却]|一点儿?[都也])不(?:知道|晓得|知晓|知(?!情))|这才(?:知道|得知)"),
    (
        "known",
        False,
        """(?:没有?(?:一个)?人|谁也没有?|无人)(?:曾经?)?(?:告诉过?(?P<who>[他她我]们?|[^，。]{2,3}?)
        | [跟对向和](?P<hearer>[^，。]{1,3}?)[提说讲]起?过?)""",
    ),
]
_COMPILED = [(kind, weak, pattern(source)) for kind, weak, source in _FORMS]
_REST = pattern("[^，。！？；：“”「」…—]*")
_LEADS_ON = pattern("(?:知道|得知|晓得|听说|[方才]知)，")
_LIMITED = pattern(
    """[再自][也从没未]|以[后来](?<!有生以来)|之后|此后|那时|当[时年初]|直到(?!今|此|现|这|如今)|除了
        | 推说|只说|就说|矢口|咬定"""
)
_DISGUISE = pattern("[变扮][作成做]|摇身一变|假[装扮]|易容|乔装|蒙着?面|失忆")
_KINDS: tuple[Kind, ...] = ("heard", "told", "met", "been", "done")
VAGUE = pattern(
    """如此|这[般样么等种]|那[般样么种]|此等|恁|像|比|更|如何|是否|有没有|[该要会能]|自己|[你汝]|任何|别的|其[他中]|\\A的"""
)
QUESTION = pattern("什么|甚|怎|为何|何[处人时故事]|多[少久]|哪|谁")
EMPTY = pattern("""(?:[这那][位个])?(?:[他她]|[其此]人|本人|真人|[的之]?(?:面|名字?|大名|名号|模样|真容)|[这那]个?(?:人
    | 名字|地方|里|儿)|此[地处事]|一面|半步|一步|是(?:何人|谁))?[呢啊呀哩的了]?""")
_SOMEONE = pattern(
    "(?P<he>他)|(?P<she>她)|[其此]人|[这那][位个][^，。]{0,4}(?:人|少年|女子|姑娘|汉子|老者|$title)(?:本人)?"
)


def gender_meant(words: str) -> str | None:
    """Of the person that an object such as 他 or 此人 stands for."""
    found = _SOMEONE.fullmatch(words)
    return found and ("male" if found["he"] else "female" if found["she"] else "unknown")


def cues(leaf: Leaf) -> Iterator[Cue]:
    text = plain(leaf)
    for sentence in dict.fromkeys(sentence_at(leaf, cue.start()) for cue in _GATE.finditer(text)):
        for cue in _worded(text, sentence.start, sentence.end):
            start = cue.start + bool(_LEADS_ON.match(text, cue.start - 2))
            end = cue.end or (rest.end() if (rest := _REST.match(text, start, start + 30)) else start)
            disguised = cue.kind == "met" and _DISGUISE.search(text, max(0, cue.at - 300), cue.at + 60)
            if not disguised and not _LIMITED.search(text, sentence.start, cue.start):
                yield cue._replace(start=start, end=end)


def _worded(text: str, start: int, end: int) -> Iterator[Cue]:
    """The end of each object is still to be found, unless it stands before the verb."""
    for kind, weak, form in _COMPILED:
        for found in form.finditer(text, start, end):
            who = next(
                (found.span(group) for group in ("who", "hearer") if found.groupdict().get(group)), None
            )
            yield Cue(kind, found.start(), found.end(), 0, who, "", weak)
    for found in _NEVER.finditer(text, start, end):
        kind = next(kind for kind in _KINDS if found[kind])
        span = found.span("with") if found["with"] and kind == "met" else (found.end(), 0)
        yield Cue(kind, found.start(), *span, None, found[kind], found[0].startswith("没"))
