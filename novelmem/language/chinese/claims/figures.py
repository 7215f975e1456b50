"""Ages and counts."""

import re
from collections.abc import Iterator

from rjieba import tag

from novelmem.language.chinese.claims.clause import Clause
from novelmem.language.chinese.claims.patterns import RELATION, pattern
from novelmem.language.chinese.claims.things import thing_ending
from novelmem.language.numerals import parse_number
from novelmem.reading.clauses import furthest
from novelmem.reading.records import Claim

AGE_CUE = pattern("[岁年]")
COUNT_CUE = pattern("[共欠重长高宽深厚离距有生收年岁级里步名位]")
_NUMBER = pattern("$number")
_AGE = pattern(
    """ (?:$adverb|今年|的?年[纪龄]|[时享行亡]?年[方仅已止才甫满]?|寿[止至]?|不过|只有|活[了到]|[是有满刚]|虚岁){0,4}
        (?P<n>$number)周?岁(?:了|矣|整|而已|的年纪)?\\Z
      | 是一?[个名位](?P<a>$number)岁的$han{1,4}\\Z
      | (?:$adverb)?(?:年方|年仅|年已|时年|享年|今年)(?P<bare>$number)[了矣]?\\Z """
)
_AGED = pattern(
    "(?<![几比大小近约])(?<!$digit)(?P<n>$number)岁的$han{0,4}?(?P<who>$person)(?!的)",
    digit="[0-9一二三四五六七八九十]",
)
_BIRTHDAY = pattern("是(?P<who>$person)的?(?P<n>$number)岁的?(?:生日|生辰|寿辰|大寿)\\Z")
_AT_THE_TIME = pattern("(?:时|时候|[那当]一?年)\\Z")
_SIZE = pattern(
    "(?:$adverb|[足净])?(?P<what>[重长高宽深厚])[达约有]?(?P<n>$number)(?P<unit>[斤丈尺里米吨]|公[斤里])\\Z"
)
_TOTAL = pattern(
    "(?:一共|总共|统共|共计|共)(?:有|是|分为?)?(?P<n>$number)(?P<unit>$measure|人)(?P<what>$han{0,4})\\Z"
)
_HAS = pattern(
    """(?:$adverb|膝下|[手门]下|一共|总共|共){0,2}(?:有|生有|育有|收了)(?P<n>$number)(?:$measure|(?=弟子|$title))
        (?P<what>$han{1,4})\\Z"""
)
_HAS_CHILDREN = pattern("(?:$adverb|膝下){0,2}(?:有|生|生有|所生)(?P<n>$number)(?P<what>[子女])\\Z")
_DISTANCE = pattern(
    "(?P<from>$place)(?P<to>(?:离|距离?|到)$place)(?:$adverb|[有约]|不过|足有){0,4}(?P<n>$number)(?P<unit>里|公里|步)"
)
_OWES = pattern(
    "(?P<debt>欠)了?(?P<to>$person|[你您他她])?[那的]?(?P<n>$number)(?P<unit>[块两枚个万元文])(?P<what>$han{0,3})\\Z"
)
_SPELL = pattern(
    """ (?P<what>上山|入门|入宗|闭关|修[行炼道]|从军|当兵|在位|结婚|成[亲婚]|守寡|离家|失踪|入行|工作|坐牢|昏迷
        | 被困|隐居)
        (?:了|已经?|已有|整整)*(?P<n>$number)(?P<unit>年)了?\\Z"""
)
_WORKED = pattern(
    """(?:$adverb|在$han{2,4}|在$name){0,4}(?P<verb>[守当做干教练学])了(?P<n>$number)(?P<unit>年)的?
        (?P<what>$han{1,3}?)(?:的(?P<who>$person))?\\Z"""
)
_OLDER = pattern("(?P<what>比$person[大小])了?(?P<n>$number)(?P<unit>岁)")
_STAFF = pattern(
    """(?:\\A|(?<=[的了]))(?P<owner>$place|$group|$han{2}[堂宗门派])[的有]?(?P<n>$number)(?P<unit>[名位])
        (?P<what>$title|弟子)"""
)
_ROUTE = pattern("从(?P<route>.{1,6}到.{1,6})\\Z")
_LENGTH = pattern(
    "(?:$adverb|要|得|[有走爬是]|一共){1,3}(?P<n>$number)(?P<unit>[级里步]|公里)(?P<what>$han{0,2})\\Z"
)
_PLACED = pattern("[那这]?(?P<what>$place|$thing|$han{1,3}[桥塔楼山峰墙河湖殿])(?:在|位于|横跨|坐落)")
_OWNER = pattern("(?:$opener)*(?:[那这]$measure?)?(?P<owner>$place|$group|$thing|$han{2,5}?)[上里中内]?\\Z")
# Two neighbouring digits give a rough figure: 十七八, 三五.
_ROUGH = pattern("[一二两三四五六七八九]{2}")
_SQUARES = {"二八": 16, "二九": 18}


def ages(clause: Clause) -> Iterator[Claim]:
    if clause.topic and (found := clause.predicate(_AGE)):
        spelt = found["n"] or found["a"] or found["bare"]
        if spelt not in "千万" and (age := _SQUARES.get(spelt) or _exact(spelt)):
            # "At fifteen, he left home" dates an event, and is not his age now.
            dated = (
                _AT_THE_TIME.search(clause.before.shape)
                if clause.before
                else clause.shape.startswith("年" + spelt) and clause.after
            )
            mode = clause.mode(found.end())
            yield clause.claim(
                clause.topic, "age", "", str(age), furthest(mode, "remembered" if dated else None)
            )
    elif (found := _AGED.search(clause.shape) or _BIRTHDAY.search(clause.shape)) and (
        age := _exact(found["n"])
    ):
        yield clause.claim(clause.text(found, "who"), "age", "", str(age), clause.mode(found.start()))


def counts(clause: Clause) -> Iterator[Claim]:
    if not _NUMBER.search(clause.shape):
        return
    for subject, counted, found in (*_counted(clause), *_personal(clause)):
        if subject and (number := _exact(found["n"])):
            yield clause.claim(subject, "count", counted, str(number), clause.mode(found.start("n")))


def _counted(clause: Clause) -> Iterator[tuple[str | None, str, re.Match[str]]]:
    shape, text = clause.shape, clause.text
    if found := _STAFF.search(shape):
        yield text(found, "owner"), text(found, "what"), found
    elif clause.before and (found := _LENGTH.match(shape)) and (route := _ROUTE.match(clause.before.shape)):
        yield clause.before.text(route, "route"), _what(clause, found), found
    elif found := _DISTANCE.search(shape):
        yield text(found, "from"), f"{text(found, 'to')}（{text(found, 'unit')}）", found
    elif found := _SIZE.search(shape):
        yield _measured(clause, found.start()), f"{text(found, 'what')}（{text(found, 'unit')}）", found
    elif found := _TOTAL.search(shape):
        yield _owner(clause, found.start()), _what(clause, found), found
    elif (found := _HAS.search(shape)) and found["n"] != "一" and _is_noun(found["what"]):
        yield _having(clause, found), text(found, "what"), found


def _personal(clause: Clause) -> Iterator[tuple[str | None, str, re.Match[str]]]:
    text = clause.text
    if found := clause.predicate(_WORKED) or _WORKED.match(clause.shape):
        who = text(found, "who") if found["who"] else clause.topic
        yield who, f"{text(found, 'verb')}{text(found, 'what')}（{text(found, 'unit')}）", found
    elif found := clause.predicate(_OWES):
        yield clause.topic, f"{text(found, 'debt')}{text(found, 'what')}（{text(found, 'unit')}）", found
    elif found := clause.predicate(_SPELL) or clause.predicate(_OLDER):
        yield clause.topic, f"{text(found, 'what')}（{text(found, 'unit')}）", found
    elif found := clause.predicate(_HAS_CHILDREN):
        yield clause.topic, clause.masks.in_script(RELATION[found["what"]]), found


def _what(clause: Clause, found: re.Match[str]) -> str:
    return clause.text(found, "what") or clause.text(found, "unit") + clause.masks.in_script("数")


def _having(clause: Clause, found: re.Match[str]) -> str | None:
    """Who or what has so many. People's other possessions come and go too fast to be worth counting."""
    if clause.topic and found.start() == clause.subject.end:
        return clause.topic if pattern("$kin").fullmatch(found["what"]) else None
    lasting = pattern("$place|$group|$thing|[原共]有").search(clause.shape, 0, found.start("n"))
    return _owner(clause, found.start()) if lasting else None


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
    if clause.before is None:
        return None
    if placed := _PLACED.match(clause.before.shape):
        return clause.before.text(placed, "what")
    return thing_ending(clause.before, len(clause.before.shape))
