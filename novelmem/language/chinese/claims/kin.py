"""Family, and the bonds of master and pupil."""

import re
from collections.abc import Iterator

from novelmem.language.chinese.claims.clause import Clause, Force
from novelmem.language.chinese.claims.patterns import PERSON, RELATION, pattern
from novelmem.reading.records import Claim

_PIECES = {
    "tie": "(?:亲生|亲|唯一的|双胞胎|孪生|同胞|同[父母]异[父母]的|失散多年的|第$number个?)?(?P<kin>$kin)",
    "relative": "(?:$place?$han{0,2}?$office)?(?P<relative>$person)(?!的?$kin)",
    "is": "$adverbs(?:不?是|乃是?|即|系|为)",
    "of": "(?:(?:$place|$group)?$han{0,3}?$title)?(?P<of>$person)[的之]?",
}
CUE = pattern("$kin|[娶嫁]|[结成完]了?[婚亲]|夫[妻妇]|[结订][拜义婚]|所[生出]")
_NAMED = pattern(
    "(?P<of>$person)(?:的|之|那[个位]|有一?[个位]?)?$tie(?:名?叫做?|名唤|名|就?是|乃)?$relative", **_PIECES
)
_OWN = pattern("(?:其|自己的|\\A(?:[与同和]|有一?[个位]?))$tie(?:名?叫|名)?$relative", **_PIECES)
_BARE = pattern(
    "(?:\\A|[是了和与跟给向对被见]|我们的)(?:$opener)?(?P<kin>$kin)(?<=..)(?P<relative>$person)(?!$kin)"
)
_JOINED = pattern("(?P<of>$person)[与同和及并]\\Z")
_HIS = pattern("[他她]的?$tie$relative", **_PIECES)
_HIS_KIN = pattern("(?:[他她其]的?)?$kin")
_IS = pattern("(?:$is)?$of$tie(?:也|啊|呀)?\\Z", **_PIECES)
_ENDS_WITH_TIE = pattern("(?P<of>$person)(?:的|之|有一?[个位]?)$tie\\Z", **_PIECES)
_NAMING = pattern("(?:名?叫做?|名唤|名|小字)(?P<relative>$person)\\Z")
_TAKES_AS = pattern("(?P<verb>[拜认收娶纳])了?$relative[为做作](?P<kin>$kin)(?!$han)", **_PIECES)
_WEDS = pattern("(?P<verb>嫁给了?|迎?娶了|师事|师从)$relative", **_PIECES)
_BORN_OF = pattern("[是乃为](?:$person?的?$han?$kin)?(?P<relative>$person)所[生出]\\Z")
_WEDDED = {"嫁": "丈夫", "娶": "妻子", "迎": "妻子", "师": "师父"}
_TRADE_OF = pattern(
    "(?P<of>$person)的?$tie$is(?:一?[个名位])?(?P<trade>$han{0,3}?$title|$han{2}(?<![对错真假样的好死害杀])的)\\Z",
    **_PIECES,
)
_HAS = pattern("有一?[个位]$tie\\Z", **_PIECES)
_PAIR = pattern(
    """ (?:是一?对?|乃是?|[结成][为成了])(?:亲生?|孪生|双胞胎)?
        (?P<pair>兄妹|姐弟|父女|母子|夫[妻妇]|兄弟|姐妹|道侣|师兄弟)\\Z
      | (?P<wed>[结成完]了[婚亲]|[结成完][婚亲](?:了|已?$number年了?|多年)?)\\Z """
)
# What the man is to the woman, and the woman to the man.
_MAN_AND_WOMAN = {
    "兄妹": ("哥哥", "妹妹"),
    "姐弟": ("弟弟", "姐姐"),
    "父女": ("父亲", "女儿"),
    "母子": ("儿子", "母亲"),
    "夫妻": ("丈夫", "妻子"),
}
# Between two names these are more often verbs, surnames or halves of other words than kin.
_UNSURE = frozenset("子女孙师徒娘哥姐舅叔妾")


def kinship(clause: Clause) -> Iterator[Claim]:
    for of, word, relative, at, force in _ties(clause):
        if force == "granted" and relative and not clause.masks.is_surely_a_name(relative):
            continue
        if of and relative and not clause.masks.same(of, relative):
            aspect = clause.masks.in_script(RELATION[word])
            yield clause.claim(of, "kin", aspect, relative, clause.mode(at, force))
    if clause.topic and (found := clause.predicate(_HAS)) and not _named_next(clause):
        aspect = clause.masks.in_script(RELATION[found["kin"]])
        yield clause.claim(clause.topic, "kin", aspect, "", clause.mode(found.start()))
    if clause.actor and len(clause.subject.companions) == 1 and (found := clause.predicate(_PAIR)):
        yield from _mutual(clause, found, clause.actor, clause.subject.companions[0])


def _mutual(clause: Clause, found: re.Match[str], first: str, second: str) -> Iterator[Claim]:
    pair = "夫妻" if found["wed"] or found["pair"] == "夫妇" else found["pair"]
    mode = clause.mode(found.start(), "event" if found["wed"] else "state")
    genders = clause.masks.gender(first), clause.masks.gender(second)
    ties: tuple[str, ...] = (
        ("结义" + pair,) * 2 if pair in ("兄弟", "姐妹") and found[0][0] in "结成" else (pair, pair)
    )
    if pair in _MAN_AND_WOMAN:
        if genders[0] != genders[1]:
            man_first = genders[0] == "male" or genders[1] == "female"
            ties = _MAN_AND_WOMAN[pair][:: 1 if man_first else -1]
        elif pair == "夫妻":
            ties = ("配偶", "配偶")
        else:
            return
    for of, tie, relative in ((second, ties[0], first), (first, ties[1], second)):
        yield clause.claim(of, "kin", clause.masks.in_script(tie), relative, mode)


def _named_next(clause: Clause) -> str | None:
    name = _NAMING.match(clause.after.shape) if clause.after else None
    return clause.after.text(name, "relative") if clause.after and name else None


def _ties(clause: Clause) -> Iterator[tuple[str | None, str, str | None, int, Force]]:
    """Whose relative, the word for the tie, who that is, and where and how the clause says so."""
    shape, text = clause.shape, clause.text
    for named in _NAMED.finditer(shape):
        if _is_tie(named):
            yield text(named, "of"), named["kin"], text(named, "relative"), named.start(), "granted"
    if ((found := _OWN.search(shape)) and (found[0][0] != "其" or not _follows_name(shape, found))) or (
        (found := _HIS.search(shape) or _BARE.search(shape)) and _is_household(clause, found)
    ):
        yield _possessor(clause, found), found["kin"], text(found, "relative"), found.start(), "granted"
    if (found := clause.predicate(_IS)) and (found.start("of") > found.start() or not clause.subject.stated):
        yield text(found, "of"), found["kin"], clause.topic, found.start("of"), "state"
    if found := _ENDS_WITH_TIE.search(shape):
        yield text(found, "of"), found["kin"], _named_next(clause), found.start(), "granted"
    if found := _TAKES_AS.search(shape):
        yield clause.actor, found["kin"], text(found, "relative"), found.start(), "event"
    elif found := clause.predicate(_WEDS):
        yield clause.actor, _WEDDED[found["verb"][0]], text(found, "relative"), found.start("verb"), "event"
    if (found := clause.predicate(_BORN_OF)) and clause.masks.gender(text(found, "relative")) != "male":
        yield clause.topic, "母亲", text(found, "relative"), found.start("relative"), "state"
    if found := _TRADE_OF.search(shape):
        yield text(found, "of"), found["kin"], text(found, "trade"), found.start("trade"), "state"


def _is_household(clause: Clause, found: re.Match[str]) -> bool:
    """A bare 父亲 belongs to whom the narration is about. A bare 弟子 or 师兄 is only a style."""
    styled = found.re is _BARE and pattern("师[兄弟姐妹叔伯]|弟子|[大小][哥姐]").search(found["kin"])
    return not (clause.speech or styled or clause.masks.is_pronoun(found["relative"]))


def _is_tie(found: re.Match[str]) -> bool:
    linked = found.start("kin") > found.end("of")
    described = found.start("relative") > found.end("kin") and found.end() < len(found.string)
    if described and found.string[found.end("kin")] in "是乃":
        return False
    return linked or found["kin"] not in _UNSURE


def _follows_name(shape: str, found: re.Match[str]) -> bool:
    return len(PERSON.findall(shape, 0, found.start())) > 1


def _possessor(clause: Clause, found: re.Match[str]) -> str | None:
    """Whose relative "his brother" is: the subject's, or the last subject's if the brother is the subject."""
    if joined := _JOINED.search(clause.shape, 0, found.start()):
        return clause.text(joined, "of")
    if clause.actor and clause.subject.end <= found.start():
        return clause.topic
    # In "his uncle is Li, his father Wang", Li is not the one meant.
    listed = clause.before and _HIS_KIN.match(clause.before.shape) and _HIS_KIN.match(clause.shape)
    return None if listed else clause.subject.previous
