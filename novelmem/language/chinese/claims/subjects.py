"""Finds each clause's subject, and follows it through the clauses that drop it."""

from dataclasses import dataclass

from rjieba import tag

from novelmem.language.chinese.claims.masking import Masks
from novelmem.language.chinese.claims.patterns import pattern

_OPENING = pattern("(?:$opener(?=$opener|$name|$title|$adverb|[他她]|\\Z)|$ago|$later|第$number[天日])*")
_PERSON = pattern("$person")
_DESCRIPTION = pattern("(?:$title|$kin|[贼守名大老上]将|$stranger)\\Z")
_RELATIVE_CLAUSE = pattern("(?![看望盯见对向朝给跟把将被和与从在替为]).{1,12}的\\Z")
_SOMEONE_ELSES = pattern(
    """ (?:的|那[双只张])(?!$body) | 之 | 等人?(?![了着待到]) | [军兵家府寨营们] | [背身]后 | [身旁][边旁] | [面跟]前
      | [手部麾帐门]下 | 部将 | $kin(?:$person|$adverb|[死病去是]) | $title$person """
)
_COMPANIONS = pattern("(?:[、和与跟同及]$person)+")
_CONTINUATION = pattern(
    """ $body | $adverb | $number[多来余]?岁 | 一[把剑刀枪掌拳脚戟箭棒头脸身双口路边面手] | [年寿享]
      | 今年 | 表?字 | 名[叫唤为] | 官[拜至居] | 生[得着] | 长[得着] | [被为是乃有使把将从在用以向往朝到至回] | .{2,7}人[也氏]\\Z """
)
_VERBAL_TAGS = ("v", "d", "p", "c", "a", "z", "i", "l", "u")
_NEW_SUBJECT = pattern(
    "[他她它你您我吾汝尔谁众其此]|有人|[那这]|[两二三几]人|大家|左右|对方|来人|只见|但见|忽见"
)
_HANDS_OVER = pattern(
    """ (?:[令命教叫让派遣使唤请差着留见]|看到|看着|望着|发现|听得|知道|得知|闻|说)(?:$title|$kin|[那这])?(?:$person|[他她人]).
      | (?:[一两二三几数]|[那这其])(?:[个位名员]$han{0,8}?)?$stranger | 有人 | 视之 | 看时 | 视其 | 看其 """
)
_PRESENTS = pattern(
    "(?:[是乃有叫]|名[唤为曰]|叫做|唤作|[转闪走]出)(?:(?!$person).){0,12}?(?P<who>$person)(?:是?也|者|表?字$name?.{0,2})?\\Z"
)
_BYSTANDER = pattern("(?:[对向朝给跟与和同替为从随冲谓被]|比)\\Z")


@dataclass(frozen=True, slots=True)
class Subject:
    """`name` is None where the subject isn't a named person."""

    name: str | None = None
    end: int = 0  # where the rest of the clause begins
    stated: bool = False
    # Someone else was mentioned since. Deeds are still the subject's, but descriptions may not be.
    contested: bool = False
    companions: tuple[str, ...] = ()


def subject_of(shape: str, carried: Subject, masks: Masks) -> Subject:
    opening = _OPENING.match(shape)
    start = opening.end() if opening else 0
    for person in _PERSON.finditer(shape, start, start + 20):
        if _describes(shape[start : person.start()], shape[person.end() :]):
            company = _COMPANIONS.match(shape, person.end())
            end = company.end() if company else person.end()
            if not _SOMEONE_ELSES.match(shape, end):
                others = tuple(map(masks.name, _PERSON.findall(shape, person.end(), end)))
                return Subject(masks.name(person[0]), end, stated=True, companions=others)
    if carried.name and _drops_subject(shape[start:]):
        return Subject(carried.name, start, contested=carried.contested or bool(carried.companions))
    return Subject(None, start)


def carried_on(shape: str, subject: Subject, masks: Masks) -> Subject:
    """The subject that the next clause has, if it states none."""
    if presented := _PRESENTS.search(shape, subject.end):
        return Subject(masks.name(presented["who"]))
    if subject.name is None or _HANDS_OVER.search(shape, subject.end):
        return Subject()
    rival = any(
        not masks.same(masks.name(person[0]), subject.name)
        and not _BYSTANDER.search(shape, 0, person.start())
        for person in _PERSON.finditer(shape, subject.end)
    )
    return Subject(subject.name, contested=subject.contested or rival, companions=subject.companions)


def _describes(before: str, after: str) -> bool:
    """Whether the words before a name only say who that is, and so leave it the subject."""
    if not before:
        return True
    if description := _DESCRIPTION.search(before):
        return not any(kind[0] in "vpd" for _, kind in tag(before[: description.start()]))
    return len(after) > 1 and bool(_RELATIVE_CLAUSE.match(before)) and not _PERSON.match(before)


def _drops_subject(rest: str) -> bool:
    if not rest or _CONTINUATION.match(rest):
        return True
    return not _NEW_SUBJECT.match(rest) and tag(rest[:6])[0][1].startswith(_VERBAL_TAGS)
