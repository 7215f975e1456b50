"""Trades, offices and origins."""

import re
from collections.abc import Iterator

from novelmem.language.chinese.claims.clause import Clause, Force
from novelmem.language.chinese.claims.patterns import PERSON, pattern
from novelmem.language.chinese.names.dictionary import part_of_speech
from novelmem.reading.records import Claim

_PIECES = {
    "post": """(?P<post>(?:(?:$name|$han){1,8}的(?:一?[个名位])?)?(?:$place|$group|$han){0,5}?$title
        | $place[牧相令尹侯王] | $han[王侯](?<![大魔妖]王) | (?:$place|$group|$han){2,6}的$kin
        | $group的?(?:弟子|门人|成员|人) | (?:家[中里]的?)?独生?[子女])""",
}
CUE = pattern(
    "$title|$group|独生?[子女]|$place[牧相令尹侯王人]|[侯牧业生]|人[也氏]|[封拜]|[加考]入|[接执]掌|的$kin"
)
_TITLED = pattern("(?P<title>$title|(?<=$place)[牧相令尹侯])(?P<who>$person)")
_DOMAIN = pattern("(?:$place|$group)的?[副大总]?\\Z|[中侍骑]\\Z|[副大总前后左右]\\Z")
_IS = pattern(
    """ (?:(?:在|被?调[去到往]).{1,8}?(?=[当做担任]))?
        (?P<verb>的职业是|不?是|乃是?|[当做任]|身为|作为|[现官][为任居拜]|官至|[担出升接继]任|[当做成]上?了|成为了?
        | [当做]过|[做升]到了?|自领|[被受](?:任命|封|提拔|推举|选)为|[晋升]升?为)
        (?:一?[个名位员尊])?$post(?:也|了|之职|出身)?\\Z""",
    **_PIECES,
)
_APPOINTS = pattern(
    """ (?P<verb>[封拜升迁加擢立表任以命令]|任命|提拔|推举|册封)(?P<who>$person)(?:为|做|当|担任|领)
        (?P<post>(?:$place|$han{1,4}?)??(?:$title|[牧相侯王尹])|$place令)(?=\\Z|、)""",
    **_PIECES,
)
_IS_HELD_BY = pattern(
    """\\A(?:$opener)?(?:新任?的?|现任)?(?P<post>(?:$group|$place)的?$title|$title(?=名?叫))$adverbs(?:是|名?叫)
        (?P<who>$person)\\Z"""
)
_AS_A = pattern("[作身]为(?:一[个名位])?$post\\Z", **_PIECES)
_ANNOUNCED = pattern("(?:来人|那|这)?正?是(?P<post>(?:$place|$group|[内外]门)的?$title)\\Z")
_BORN = pattern("出?(?P<post>生[在于]$place)\\Z")
_LISTED = pattern("\\A(?P<post>(?:$group|$place)的?(?:$title|弟子))\\Z")
_LIVES_BY = pattern("[以靠]?(?P<post>$han{2,4})为[业生]\\Z")
_HAILS_FROM = pattern("(?:某?乃|是|本)?(?P<post>(?:$place|$han){1,6}人)(?P<end>[也氏]?)\\Z")
_SERVANT = pattern("[部副]将|谋士|侍[卫女]|护卫|丫鬟|婢女|管家|书童|秘书|助理|司机|保镖")
_MASTER = pattern("$person的?\\Z")
# These say nothing without the place or the master that they belong to.
_BARE_POST = pattern("[部副牙偏骁]将|将军|军官|使者|头目|[亭乡]侯|和尚|法师")
# These are nearly always qualified by the two characters before them.
_QUALIFIED = pattern("将军|校尉|都尉|中郎将|[亭乡]侯|太守|刺史|侍郎|尚书")
_TELLS = pattern("(?:告诉|禀报|禀告|报知|通知)\\Z")
_JOINS = pattern("(?P<post>(?:拜入|加入|考入|接掌|执掌)了?(?:$group|$place)(?:门下)?)\\Z")
_ARTICLE = pattern("(?<=的)一?[个個名位]")
_QUALIFIER = pattern(
    "(?:\\A|[、乃是有与同遣召令命见报闻问时说])(?P<word>$han{2}|[大二三四五六七八九]|$han{2}[郡州县])\\Z"
)
_TWO_CHARACTERS = pattern("(?P<word>$han{2})\\Z")
_NO_QUALIFIER = pattern(
    """$opener|$adverb|$kin|[欲臣着至到乃是有与同遣召令命见报闻问时说为曰即便又了的之其那这一和及等封拜加请使唤谓向对个位名住围杀斩故今差遣召令命见报问闻人将以于被从往投去来出]"""
)
_NOT_A_POST = pattern(
    """[了着过是在有把被给和与这那不没你我他她其谁什么好假来去为拜封吾某本乃即]|(?<![的一])个|自己
        | $person(?!的$han{0,2}$title\\Z)"""
)


def posts(clause: Clause) -> Iterator[Claim]:
    for found in _TITLED.finditer(clause.shape):
        if _is_titled(clause, found):
            start = _title_start(clause.shape, found.start())
            if not _BARE_POST.fullmatch(clause.shape, start, found.end("title")):
                yield _post(clause, clause.text(found, "who"), start, found.end("title"), "granted")
    following = clause.after.actor if clause.after and clause.after.subject.stated else None
    if following and (styled := _AS_A.match(clause.shape)) and not _NOT_A_POST.search(styled["post"]):
        yield _post(clause, following, *styled.span("post"), "granted")
    named = clause.after and PERSON.fullmatch(clause.after.shape)
    if following and named and (styled := _ANNOUNCED.match(clause.shape)):
        yield _post(clause, following, *styled.span("post"), "state")
    if held := _IS_HELD_BY.match(clause.shape):
        yield _post(clause, clause.text(held, "who"), *held.span("post"), "state")
    for found in _APPOINTS.finditer(clause.shape):
        if not _NOT_A_POST.search(found["post"]):
            mode = clause.mode(found.start(), "event")
            yield clause.claim(clause.text(found, "who"), "role", "", clause.text(found, "post"), mode)
    if clause.topic and not clause.subject.companions:
        stated = (
            clause.predicate(_IS)
            or clause.predicate(_JOINS)
            or clause.predicate(_LIVES_BY)
            or clause.predicate(_BORN)
            or clause.predicate(_LISTED)
            or _origin(clause)
        )
        if stated and (stated.re in (_JOINS, _BORN) or not _NOT_A_POST.search(stated["post"])):
            deed = stated.re is _IS and stated["verb"] in "当做任"
            yield _post(clause, clause.topic, *stated.span("post"), "event" if deed else "state")


def _post(clause: Clause, who: str, start: int, end: int, force: Force) -> Claim:
    post = _ARTICLE.sub("", clause.spelt(start, end))
    return clause.claim(who, "role", "", post, clause.mode(start, force))


def _origin(clause: Clause) -> re.Match[str] | None:
    found = clause.predicate(_HAILS_FROM)
    introduced = (
        clause.after and clause.after.shape.startswith(("姓", "名叫")) and clause.shape.endswith("也")
    )
    if found and (pattern("$place人").search(found["post"]) or found["end"] == "氏" or introduced):
        return found
    return None


def _is_titled(clause: Clause, found: re.Match[str]) -> bool:
    """Not in "told the general Li had come", nor where the name may be the title's own verb."""
    if clause.masks.is_pronoun(found["who"]) or _TELLS.search(clause.shape, 0, found.start()):
        return False
    return clause.masks.is_surely_a_name(clause.text(found, "who"))


def _title_start(shape: str, start: int) -> int:
    """Takes in the place or house that a title belongs to."""
    if _SERVANT.match(shape, start) and (master := _MASTER.search(shape, 0, start)):
        return master.start()
    if domain := _DOMAIN.search(shape, 0, start):
        return domain.start()
    found = _QUALIFIER.search(shape, 0, start)
    if not found and _QUALIFIED.match(shape, start):
        found = _TWO_CHARACTERS.search(shape, 0, start)
    if (
        found
        and not _NO_QUALIFIER.search(found["word"])
        and not part_of_speech(found["word"]).startswith(tuple("dpcrtv"))
    ):
        return found.start("word")
    return start
