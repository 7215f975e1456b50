"""How, where, when and by whom something was done, in Chinese."""

import re
from collections.abc import Iterator

from novelmem.continuity.details import NAME, Detail, value_table
from novelmem.continuity.excuses import sentence_at
from novelmem.language.chinese.names.dictionary import words
from novelmem.language.chinese.slips.nouns import head_of, noun_after, people_in
from novelmem.language.chinese.slips.stems import folded, is_content
from novelmem.language.wordlists import word_list
from novelmem.reading.leaf import Leaf

LOOKS_BACK = re.compile(
    "当[年日初时]|[昔旧向前往][日年时]|那[年天日夜晚回次]|原来|[想记念忆][起得]|昔|曾|[统总一]共"
    "|上[回次]|去年|[年月]前|早年|惯[使用]|[留传]下的|留给|所[赠赐遗传]"
)
PINNED = re.compile(
    "(?:所.{1,2}之?|[^，。]{3}的)[那这]?.{0,2}@|@.{0,3}[本原乃正]是"
)  # the detail is written "@"
UNREAL = re.compile(
    "(?:如果|要是|假[如若使]|[倘若]|哪怕|就算|恨不得|仿佛|好像)[^，。]*$|(?:不是|没有|并非|像)$"
)
NOW = re.compile(
    "如今|现在|现下|眼下|而今|[这此][时刻]已|已经?[成变]|变[成得作]|[还只仅][剩余]|[增减涨降][到至]"
)
OWNS = re.compile("^[^，。]{1,4}(?:[的有]|[^，。]{0,3}自己的?)[^，。的]{0,3}$")
CLAUSE = 14  # characters

_VALUES = value_table(map(str.split, word_list("chinese", "slips/retelling_values")))


def _any(kind: str) -> str:
    found = (word for word, kinds in _VALUES.items() if kind in kinds and (kind != "death" or len(word) > 1))
    return "(?P<value>" + "|".join(sorted(found, key=len, reverse=True)) + ")"


_SETTINGS = [
    ("bone", re.compile(f"[摔打跌撞压折]断[了过的]?那?[一两条根只]{{0,2}}[左右]?{_any('bone')}")),
    ("conveyance", re.compile(f"[坐乘搭][着了的]?{_any('conveyance')}")),
    ("medium", re.compile(f"用{_any('medium')}")),
    ("month", re.compile(f"(?<=[那当去前])年的?{_any('month')}")),
]
_DEATH = re.compile(_any("death"))
_FATAL = re.compile(
    "[死杀亡故逝卒殁斩缢刎毙焚]|[砍刺][下了于]|上吊|悬梁"
)  # other causes need a death beside them
_DEAD = re.compile("死|[身而]亡|去世|过世|没了|走[了的]|没的|再[也没]|丧|殁")
_THEN = re.compile("[；：“]|[射杀砍]死")  # after which it is someone else who dies
_ON_OBJECT = re.compile("[毒鸩药射砍斩刺捅缢绞勒烧撞枪淹劈咬砸压打炸][死杀了下毙]")
_KILLED = re.compile("所[杀害斩]|[杀害]死|杀[了害]|斩了?|[毒射砍刺]死")
_BY = re.compile("[被为给叫让]$")
_KIN = re.compile("[父母]亲|[爹娘爸妈父母]|哥哥|姐姐|弟弟|妹妹|爷爷|奶奶|师父|丈夫|妻子")
_KIN_OPENS = re.compile(f"(?:^|(?<=[\\W]))[他她我你]?的?({_KIN.pattern})(?![的之])")
_SAME_KIN = {"爹": "父亲", "爸": "父亲", "父": "父亲", "娘": "母亲", "妈": "母亲", "母": "母亲"}
_PLACED = re.compile("(?P<verb>[葬埋]|[死卒殁]|出生|生(?=于))(?P<kin>[父母])?[在于]")
_PLACED_FIRST = re.compile("[在于]([\u3400-\u9fff]{2,8}?)(?P<verb>出生|下葬|成亲|结婚|成婚|去世|病逝)")
_EVENTS = {"葬": "burial", "埋": "burial", "生": "birth", "亲": "wedding", "婚": "wedding"}
_GIFT = re.compile("(?:当[年日初]|[旧昔]日)?(?:所[赠赐送]之?|[送留赠赐][给与]?[他她我你]?的)(?:那.)?")
_RESCUE = re.compile("救[了下起出过]了?")
_REACH = 14  # characters between someone and what befell them


def details(leaf: Leaf) -> Iterator[Detail]:
    text = leaf.kept(folded)
    for kind, pattern in _SETTINGS:
        for found in pattern.finditer(text):
            yield Detail(
                kind, "", _VALUES[found["value"]][kind], *found.span(), loose=kind in ("conveyance", "month")
            )
    for found in _DEATH.finditer(text):
        rest = text[found.end() : sentence_at(leaf, found.start()).end]
        if not _FATAL.search(found[0]) and not _DEAD.search(_THEN.split(rest[:_REACH])[0]):
            continue
        takes_object = bool(_ON_OBJECT.match(found[0]))
        victim = _parties(leaf, found, takes_object)[0]
        if victim := victim or ("" if takes_object else _opener(leaf, found.start())):
            yield Detail("death", victim, _VALUES[found[0]]["death"], *found.span())
    for kind, pattern in (("killer", _KILLED), ("rescuer", _RESCUE)):
        for found in pattern.finditer(text):
            patient, agent = _parties(leaf, found, True)
            if patient and agent:
                yield Detail(kind, patient, agent, *found.span(), loose=kind == "rescuer")
    yield from _places(leaf, text)
    for found in _GIFT.finditer(text):
        giver, (thing, end) = (
            people_in(leaf, found.start() - 6, found.start())[-1:],
            noun_after(text, found.end()),
        )
        if thing and giver and giver[0].end == found.start():
            yield Detail(
                "giver",
                head_of(thing),
                NAME + giver[0].name,
                giver[0].start,
                end,
                definite=True,
                loose=True,
                qualifier=thing,
            )


def _parties(leaf: Leaf, verb: re.Match[str], takes_object: bool) -> tuple[str, str]:
    """To whom it was done, and by whom."""
    text = verb.string
    start = max(sentence_at(leaf, verb.start()).start, verb.start() - _REACH)
    before = people_in(leaf, start, verb.start())
    last = before[-1] if before else None
    if last and _BY.match(text[last.start - 1 : last.start]):
        return _subject(
            leaf, max(start - _REACH, sentence_at(leaf, last.start).start), last.start - 1
        ), NAME + last.name
    after = people_in(leaf, verb.end(), verb.end() + 2) if takes_object else []
    if (
        after
        and text[verb.end() : after[0].start] in ("", "了")
        and not re.match("[的之部手]", text[after[0].end :][:1])
    ):
        return NAME + after[0].name, NAME + last.name if last and verb.start() - last.end < 3 else ""
    stated = (
        not takes_object
        or re.search("[被把将是]", text[start : verb.start()])
        or text[verb.end() :][:1] in "于在"
    )
    return _subject(leaf, start, verb.start()) if stated else "", ""


def _opener(leaf: Leaf, offset: int) -> str:
    """The one person of a sentence so far, however long ago they were named."""
    names = {each.name for each in people_in(leaf, sentence_at(leaf, offset).start, offset)}
    return NAME + names.pop() if len(names) == 1 else ""


def _subject(leaf: Leaf, start: int, end: int) -> str:
    """The last person in the span, by name or as someone's kin."""
    if opening := _KIN_OPENS.search(leaf.kept(folded), max(0, start - 1), end):
        return _SAME_KIN.get(opening[1], opening[1])
    last = people_in(leaf, start, end)[-1:]
    kin = [*_KIN.finditer(leaf.kept(folded), last[0].end if last else start, end)]
    if kin:
        return _SAME_KIN.get(kin[-1][0], kin[-1][0])
    return NAME + last[0].name if last else ""


def _places(leaf: Leaf, text: str) -> Iterator[Detail]:
    for found in (*_PLACED.finditer(text), *_PLACED_FIRST.finditer(text)):
        start, kin = found.start(), found.groupdict().get("kin")
        who = (
            _SAME_KIN[kin]
            if kin
            else _subject(leaf, max(sentence_at(leaf, start).start, start - _REACH), start)
        )
        at = found.start(1) if found.re is _PLACED_FIRST else found.end()
        place = re.match("了?([\u3400-\u9fff]{2,8})", text[at : found.end(1) if at < found.end() else at + 9])
        if (
            who
            and place
            and not re.search("[手刀剑箭][下里中上]|[年月日此]|非命|[疆战沙]场|军中|乱军", place[1])
        ):
            parts = [word for word in words(place[1]) if is_content(word)]
            kind = "place of " + _EVENTS.get(found["verb"][-1], "death")
            if parts:
                yield Detail(kind, who, "|".join(parts), start, max(found.end(), at + place.end()), "named")
