"""Finds each clause's subject, and follows it through the clauses that drop it."""

from dataclasses import dataclass

from rjieba import tag

from novelmem.language.chinese.claims.masking import Masks
from novelmem.language.chinese.claims.patterns import PERSON, pattern
from novelmem.language.chinese.names.dictionary import frequency
from novelmem.language.chinese.names.vocabulary import SURNAME_GRADE

_OPENING = pattern(
    "(?:$opener(?=$opener|$name|$title|$adverb|[他她]|\\Z)|$ago|$later|第$number[天日]|[那这](?=$name|$title)){0,4}+"
)
_DESCRIPTION = pattern("(?:$title|$kin|[贼守名大老上从]将|$stranger)\\Z")
_RELATIVE_CLAUSE = pattern(
    "(?![看望盯见对向朝给跟把将被和与从在替为想提说问找为面拉扶抱这那是]|$person).{1,12}的\\Z"
)
_GOVERNS = pattern("[被与为把将令命遣使见召唤请同和对向给斩杀封拜]")
_SOMEONE_ELSES = pattern(
    """ (?:的|那[双只张])(?!$body) | 之 | 等人?(?![了着待到]) | 家(?![在住就]) | [军兵府寨营们] | [背身]后
        | [身旁][边旁] | [面跟]前
      | [手部麾帐门]下 | 部将 | 以下 | $kin(?:$person|$adverb|[死病去是被]) | $title$person """
)
_COMPANIONS = pattern("(?:[、和与跟同及](?:$han{0,3}?$title)?$person)+")
_PRONOUN = pattern("[他她](?![们俩人])")
# A clause that begins so is about a person, even after a clause about something else.
_PERSONAL = pattern(
    """ $body | $number[多来余]?岁 | 一[头脸身双]|一张脸 | [时亡行]?年(?:[方仅已纪龄止才甫]|$number) | [寿享]
        | 今年 | 表?字 | 官[拜至居] | [生长][得着]
      | $realm | [剑浓]眉 | 满[脸头] | .{2,7}人[也氏]\\Z | 连人带马 | 人马[皆俱] | 鲜?血 | (?:性别)?[男女]\\Z
      | 左撇子\\Z
      | [深浅淡暗]?$colour{1,2}色?的?[长短卷]?(?:[发眸瞳眼]|头发|眼[睛眸])
      | (?:$group|$place)的?$han{0,2}(?:$title|弟子)\\Z """
)
_CONTINUATION = pattern(
    "$adverb|$han[着了]|一[把剑刀枪掌拳脚戟箭棒口路边面手]|名[叫唤为]|[被为是乃有使把将从在用以向往朝到至回]"
)
_VERBAL_TAGS = ("v", "d", "p", "c", "a", "i", "l", "u")
_SOMEBODY = """[一两二三几数众那这其此](?:[个位名员]$han{0,8}?)?$stranger
    | 有人 | 大家 | 左右 | 对方 | 来人 | [军武甲]士 | $stranger(?<=..)"""
_NEW_PERSON = pattern(
    "(?:$adverb|只见|但见|忽见)?(?:[他她你您我吾汝尔谁众其]|$somebody|$title|$kin)", somebody=_SOMEBODY
)
_HANDS_OVER = pattern(
    """ (?:[令命教叫让派遣使唤请差着留见叱呼喝]|看到|看着|望着|发现|听得|知道|得知|闻|说)(?:$title|$kin|[那这])?
        (?:$person|[他她人]|$somebody).
      | (?:[一两二三几数]|[那这其])(?:[个位名员]$han{0,8}?)?$stranger | [有生带]了?着?一?[个位]$kin | 有人 | 视之
      | 看时 | 视其 | 看其
      | [见遇][到着了]?[一两][个位员]?(?!$measure)$han{1,6}\\Z """,
    somebody=_SOMEBODY,
)
_CREATURE = "[一两几那这][条只棵株匹](?!$body|$han{0,4}$belonging)|[那这]头|[猫狗犬兽狼蛇鸟鱼]\\Z"
_REPORTS = pattern(
    "(?:[知闻见报]|发现|听说).{3}|$somebody|[他她]|$creature", somebody=_SOMEBODY, creature=_CREATURE
)
_PRESENTS = pattern(
    """(?:(?<![得知道说出])是|[乃有叫]|即(?=$person[的之]?$kin)|名[唤为曰]|叫做|唤作|[转闪走]出)
        (?:$person[的之]?$kin)?(?:(?!$person).){0,12}?(?P<who>$person)(?:是?也|者|表?字$name?.{0,2})?\\Z"""
)
# "He is Lin's steward" leaves him the one who is spoken of.
_IS_SOMETHING = pattern("$adverbs(?:[是乃]|成[为了])(?!.*$person(?![的之]))")
_BYSTANDERS = frozenset("对向朝给跟与和同替为从随冲谓被比是字号")
_UNKNOWN = ""
_LONGEST_LAPSE = 3
_FURTHEST = 12


@dataclass(frozen=True, slots=True)
class Subject:
    name: str | None = None  # None where it isn't a named person
    end: int = 0  # where the rest of the clause begins
    stated: bool = False
    # Someone else who was mentioned since. Deeds are still the subject's, but descriptions may not be.
    rival: str | None = None
    companions: tuple[str, ...] = ()
    previous: str | None = None  # whom the text was about before this clause


_NOBODY = Subject()


class Thread:
    """Whom one voice is talking about, from clause to clause."""

    def __init__(self, masks: Masks) -> None:
        self._masks = masks
        self._name: str | None = None
        self._rival: str | None = None
        self._lapsed = 0  # how many clauses about other things came between
        self._distance = 0  # how many clauses since the subject was last stated

    def follow(self, shape: str) -> Subject:
        if self._name is None and not PERSON.search(shape):
            return _NOBODY
        opening = _OPENING.match(shape)
        start = opening.end() if opening else 0
        subject = self._stated(shape, start) or self._carried(shape, start)
        self._distance = 0 if subject.stated else self._distance + 1
        if subject.name:
            self._name, self._rival, self._lapsed = subject.name, subject.rival, 0
        else:
            self._lapsed += 1
        if self._name and (self._distance > _FURTHEST or (not subject.name and self._is_new(shape, start))):
            self._name = None
        self._look_past(shape, subject)
        return subject

    def _is_new(self, shape: str, start: int) -> bool:
        return (
            self._lapsed > _LONGEST_LAPSE
            or bool(_NEW_PERSON.match(shape, start))
            or self._is_clipped_name(shape, start)
            or _has_unlisted_name(shape[start : start + 6])
        )

    def _is_clipped_name(self, shape: str, start: int) -> bool:
        """The old style calls a man by the last character of his name, which may not have been noticed."""
        return shape[start : start + 1] in self._masks.name_endings and not _CONTINUATION.match(shape, start)

    def _stated(self, shape: str, start: int) -> Subject | None:
        masks, previous = self._masks, self._name if self._rival is None else None
        for person in PERSON.finditer(shape, start, start + 20):
            if person.start() == start or _describes(shape[start : person.start()]):
                company = _COMPANIONS.match(shape, person.end())
                end = company.end() if company else person.end()
                if not _SOMEONE_ELSES.match(shape, end):
                    others = tuple(map(masks.name, PERSON.findall(shape, person.end(), end)))
                    return Subject(masks.name(person[0]), end, True, None, others, previous)
        return None

    def _carried(self, shape: str, start: int) -> Subject:
        name, rival = self._name, self._rival
        if name is None:
            return Subject(None, start)
        previous = name if rival is None else None
        if _PRONOUN.match(shape, start):
            sure = self._fits(name, shape[start]) and (rival is None or not self._fits(rival, shape[start]))
            if sure and not _SOMEONE_ELSES.match(shape, start + 1):
                return Subject(name, start + 1, stated=True, previous=name)
        elif _PERSONAL.match(shape, start) or (
            not self._lapsed and not self._is_clipped_name(shape, start) and _drops_subject(shape[start:])
        ):
            return Subject(name, start, rival=rival, previous=previous)
        return Subject(None, start, previous=previous)

    def _fits(self, name: str, pronoun: str) -> bool:
        return self._masks.gender(name) != ("female" if pronoun == "他" else "male")

    def _look_past(self, shape: str, subject: Subject) -> None:
        """The rest of a clause may bring on someone else."""
        masks = self._masks
        if presented := _PRESENTS.search(shape, subject.end):
            self._name, self._rival, self._lapsed = masks.name(presented["who"]), None, 0
            self._distance = 0
        elif subject.name and not subject.companions and _IS_SOMETHING.match(shape, subject.end):
            return
        elif self._name is None or _HANDS_OVER.search(shape, subject.end):
            self._name = None
        else:
            if (
                subject.companions
                or _REPORTS.search(shape, subject.end)
                or _has_unlisted_name(shape[subject.end :])
            ):
                self._rival = _UNKNOWN
            for person in PERSON.finditer(shape, subject.end):
                beside = subject.name and shape[person.start() - 1 : person.start()] in _BYSTANDERS
                if not beside and not masks.same(masks.name(person[0]), self._name):
                    self._rival = masks.name(person[0])


def _describes(before: str) -> bool:
    """Whether the words before a name only say who that is, and so leave it the subject."""
    if description := _DESCRIPTION.search(before):
        lead = before[: description.start()]
        return not _GOVERNS.search(lead) and not any(kind[0] in "vpd" for _, kind in tag(lead))
    return bool(_RELATIVE_CLAUSE.match(before))


def _drops_subject(rest: str) -> bool:
    if not rest:
        return True
    if _NEW_PERSON.match(rest):
        return False
    words = tag(rest[:6])
    if words[0][1] == "nr" and len(words[0][0]) > 1 and not _CONTINUATION.match(rest):
        return False
    return bool(_CONTINUATION.match(rest)) or words[0][1].startswith(_VERBAL_TAGS)


def _has_unlisted_name(words: str) -> bool:
    """A minor figure may be missing from the page's names, and must not pass their death to another."""
    return any(
        kind == "nr" and len(word) > 1 and word[0] in SURNAME_GRADE and not frequency(word)
        for word, kind in tag(words)
    )
