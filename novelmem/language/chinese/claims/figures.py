"""Ages and counts."""

import re
from collections.abc import Iterator

from rjieba import tag

from novelmem.language.chinese.claims.clause import Clause
from novelmem.language.chinese.claims.patterns import pattern
from novelmem.language.chinese.claims.things import thing_ending
from novelmem.language.numerals import parse_number
from novelmem.reading.records import Claim

_NUMBER = pattern("$number")
_AGE = pattern(
    """ (?:$adverb|今年|的?年[纪龄]|[时享行]?年[方仅已止才甫满]?|寿[止至]?|不过|只有|活[了到]|[是有满刚]|虚岁){0,4}
        (?P<n>$number)周?岁(?:了|矣|整|而已|的年纪)?\\Z
      | (?:$adverb)?(?:年方|年仅|年已|时年|享年|今年)(?P<bare>$number)[了矣]?\\Z """
)
_AGED = pattern("(?<![几十比大小])(?P<n>$number)岁的$han{0,4}?(?P<who>$person)(?!的)")
_SIZE = pattern(
    "(?:$adverb|[足净])?(?P<what>[重长高宽深厚])[达约有]?(?P<n>$number)(?P<unit>[斤丈尺里米吨]|公[斤里])\\Z"
)
_TOTAL = pattern(
    "(?:一共|总共|统共|共计|共)(?:有|是|分为?)?(?P<n>$number)(?P<unit>$measure|人)(?P<what>$han{0,4})\\Z"
)
_HAS = pattern(
    "(?:$adverb|膝下|[手门]下|一共|总共|共){0,2}(?:有|生有|育有|收了)(?P<n>$number)(?P<unit>$measure)(?P<what>$han{1,4})\\Z"
)
_HAS_CHILDREN = pattern("(?:$adverb|膝下){0,2}(?:有|生|生有|所生)(?P<n>$number)(?P<what>[子女])\\Z")
_DISTANCE = pattern(
    "(?P<from>$place)(?P<to>(?:离|距离?)$place)(?:$adverb|[有约]|不过)*(?P<n>$number)(?P<unit>里|公里|步)"
)
_OWES = pattern(
    "(?:$adverb)*(?P<debt>欠)了?(?P<to>$person|[你您他她])?[那的]?(?P<n>$number)(?P<unit>[块两枚个万元文])(?P<what>$han{0,3})\\Z"
)
_SPELL = pattern(
    """ (?:$adverb)*(?P<what>上山|入门|入宗|闭关|修[行炼道]|从军|当兵|在位|结婚|成[亲婚]|守寡|离家|失踪|入行|工作|坐牢|昏迷|被困|隐居)
        (?:了|已经?|已有|整整)*(?P<n>$number)(?P<unit>年)了?\\Z"""
)
_OWNER = pattern("(?:$opener)*(?:[那这]$measure?)?(?P<owner>$name|$han{2,5}?)[上里中内]?\\Z")
# Two neighbouring digits give a rough figure: 十七八, 三五.
_ROUGH = pattern("[一二两三四五六七八九]{2}")
_SQUARES = {"二八": 16, "二九": 18}


def ages(clause: Clause) -> Iterator[Claim]:
    if "岁" not in clause.shape and "年" not in clause.shape:
        return
    if clause.topic and (found := clause.predicate(_AGE)):
        spelt = found["n"] or found["bare"]
        if age := _SQUARES.get(spelt) or _exact(spelt):
            # "At fifteen, he left home" dates an event, and is not his age now.
            dated = clause.shape.startswith("年" + spelt) and clause.after and not clause.before
            mode = clause.mode(found.end())
            yield clause.claim(clause.topic, "age", "", str(age), "remembered" if dated else mode)
    elif (found := _AGED.search(clause.shape)) and (age := _exact(found["n"])):
        yield clause.claim(clause.text(found, "who"), "age", "", str(age), clause.mode(found.start()))


def counts(clause: Clause) -> Iterator[Claim]:
    if not _NUMBER.search(clause.shape):
        return
    for subject, counted, found in _counted(clause):
        if subject and (number := _exact(found["n"])):
            yield clause.claim(subject, "count", counted, str(number), clause.mode(found.start("n")))


def _counted(clause: Clause) -> Iterator[tuple[str | None, str, re.Match[str]]]:
    shape, text = clause.shape, clause.text
    if found := _DISTANCE.search(shape):
        yield text(found, "from"), f"{text(found, 'to')}（{text(found, 'unit')}）", found
    elif found := _SIZE.search(shape):
        yield _measured(clause, found.start()), f"{text(found, 'what')}（{text(found, 'unit')}）", found
    elif found := _TOTAL.search(shape):
        yield _owner(clause, found.start()), text(found, "what") or text(found, "unit"), found
    elif found := clause.predicate(_OWES):
        yield clause.topic, f"{text(found, 'debt')}{text(found, 'what')}（{text(found, 'unit')}）", found
    elif found := clause.predicate(_SPELL):
        yield clause.topic, f"{text(found, 'what')}（{text(found, 'unit')}）", found
    elif found := clause.predicate(_HAS_CHILDREN):
        yield clause.topic, text(found, "what"), found
    elif (found := _HAS.search(shape)) and found["n"] != "一" and _is_noun(found["what"]):
        named = pattern("$name[上里中内]?").fullmatch(shape, 0, found.start())
        owner = clause.spelt(0, 1) if named else clause.topic if found.start() == clause.subject.end else None
        if named or pattern("$kin").fullmatch(found["what"]):
            yield owner, text(found, "what"), found


def _exact(spelt: str) -> int | None:
    return None if _ROUGH.search(spelt) else parse_number(spelt)


def _is_noun(words: str) -> bool:
    return all(kind[0] in "nbj" for _, kind in tag(words))


def _owner(clause: Clause, end: int) -> str | None:
    found = _OWNER.match(clause.shape[:end].rpartition("的")[2])
    if found and (len(found["owner"]) == 1 or _is_noun(found["owner"])):
        offset = end - len(found.string)
        return clause.spelt(offset + found.start("owner"), offset + found.end("owner"))
    return None


def _measured(clause: Clause, end: int) -> str | None:
    """The thing whose size is given: just before the figure, or at the end of the clause before."""
    if end:
        return thing_ending(clause, end)
    return thing_ending(clause.before, len(clause.before.shape)) if clause.before else None
