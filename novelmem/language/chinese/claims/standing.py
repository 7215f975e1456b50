"""Trades, offices and ranks of cultivation."""

import re
from collections.abc import Iterator

from novelmem.language.chinese.claims.clause import Clause, Force
from novelmem.language.chinese.claims.patterns import one_of, pattern
from novelmem.language.chinese.names.dictionary import part_of_speech
from novelmem.language.chinese.names.script import fold
from novelmem.reading.records import Claim, Page

_PIECES = {
    "post": """(?P<post>(?:(?:$place|$group|$han){1,8}的(?:一?[个名位])?)?(?:$place|$group|$han){0,5}?$title
        | $place[牧相令尹侯王] | $han[王侯](?<![大魔妖]王) | (?:$place|$group|$han){2,6}的$kin)""",
    "stage": "(?:[初中后前末]期|巅峰|大?圆满|第?$number[层重阶品星级段转])",
}
POST_CUE = pattern("$title|$place[牧相令尹侯王人]|[侯牧业生]|人[也氏]|[封拜]|[加考]入|[接执]掌|的$kin")
_OFFICE = pattern("(?:$office|[牧相令尹侯王])\\Z")
_TITLED = pattern("(?P<title>$title|(?<=$place)[牧相令尹侯])(?P<who>$person)")
_DOMAIN = pattern("(?:$place|$group)的?[副大总]?\\Z|[副大总前后左右]\\Z")
_IS = pattern(
    """ (?P<verb>不?是|乃是?|身为|作为|[现官][为任居拜]|官至|[担出升接继]任|[当做成]上?了|成为了?|[当做]过|自领|[被受](?:任命|封|提拔|推举|选)为|[晋升]升?为)
        (?:一?[个名位员])?$post(?:也|了|之职|出身)?\\Z""",
    **_PIECES,
)
_APPOINTS = pattern(
    """ (?P<verb>[封拜升迁加擢立表任以命令]|任命|提拔|推举|册封)(?P<who>$person)(?:为|做|当|担任|领)
        (?P<post>(?:$place|$han{1,4}?)??(?:$title|[牧相侯王尹])|$place令)(?=\\Z|、)""",
    **_PIECES,
)
_LIVES_BY = pattern("[以靠]?(?P<post>$han{2,4})为[业生]\\Z")
_HAILS_FROM = pattern("(?:乃|是|本)?(?P<post>(?:$place|$han){1,6}人)(?P<end>[也氏]?)\\Z")
_SERVES = pattern("$person(?:[部副]将|谋士)")
_TELLS = pattern("(?:告诉|禀报|禀告|报知|通知)\\Z")
_JOINS = pattern("(?P<post>(?:拜入|加入|考入|接掌|执掌)了?(?:$group|$place)(?:门下)?)\\Z")
_ARTICLE = pattern("(?<=的)一?[个個名位]")
_QUALIFIER = pattern(
    "(?:\\A|[、乃是有与同遣召令命见报闻问时说])(?P<word>$han{2}|[大二三四五六七八九]|$han{2}[郡州县])\\Z"
)
_NO_QUALIFIER = pattern(
    "$opener|$adverb|$kin|[欲臣着至到乃是有与同遣召令命见报闻问时说为曰即便又了的之其那这一和及等封拜加请使唤谓向对个位名]"
)
_NOT_A_POST = pattern(
    "[了着过是在有把被给和与这那不没你我他她其谁什么好假来去为拜封吾某本乃即]|(?<![的一])个|自己|$person"
)
_REACHES = """ (?:$adverb|[可会能不没未要]|$ago|$number岁[便就时]?|的?(?:修为|境界|实力)|[一举]{2}|成功|正式|顺利|[只仅]有|不过|区区){0,4}?
    (?P<verb>(?:突破|晋[升级入阶]|[踏迈步进跨]入|[踏迈跨]进|达到|修[炼到至]|[停卡困]留?在|处[于在]|[跌掉]落?[回到至]|升[到至]|成为|到|是|有|乃)[到至为]?了?(?:一?[个名位])?)?
    (?P<rank>$rank)(?:的?(?:修为|境界|修士|强者|高手|弟子|实力)|之境|了|多年)*\\Z """
_COMMON_RANK = "$realm(?:[期境]$stage?|$stage)|$han{2}境$stage|$stage?$grade$stage?|(?<=[破入到至了])(?:$realm|$han{2}境)"
_NOT_A_RANK = pattern("[环处心梦秘幻边困绝险仙意情国家逆佳入出过]境|[后先]天\\Z")


def posts(clause: Clause) -> Iterator[Claim]:
    for found in _TITLED.finditer(clause.shape):
        if _is_titled(clause, found):
            start = _title_start(clause.shape, found.start())
            yield _post(clause, clause.text(found, "who"), start, found.end("title"), "granted")
    for found in _APPOINTS.finditer(clause.shape):
        if not _NOT_A_POST.search(found["post"]):
            mode = clause.mode(found.start(), "event")
            attribute = "rank" if _OFFICE.search(found["post"]) else "role"
            yield clause.claim(clause.text(found, "who"), attribute, "", clause.text(found, "post"), mode)
    if clause.topic and not clause.subject.companions:
        stated = (
            clause.predicate(_IS)
            or clause.predicate(_JOINS)
            or clause.predicate(_LIVES_BY)
            or _origin(clause)
        )
        if stated and (stated.re is _JOINS or not _NOT_A_POST.search(stated["post"])):
            yield _post(clause, clause.topic, *stated.span("post"), "state")


def rank_cue(page: Page) -> re.Pattern[str]:
    steps = [fold(value) for values in page.ladders.values() for value in values if value]
    return pattern(f"$realm|$grade|{one_of(['境', *steps])}")


def ranks(clause: Clause) -> Iterator[Claim]:
    masks = clause.masks
    if masks.ranks and pattern(own := one_of(masks.ranks)).search(clause.shape):
        for who, found in _ranked(clause, f"(?P<step>{own})[期境]?$stage?"):
            ladder, value = masks.ranks[found["step"]]
            yield clause.claim(who, "rank", ladder, value, clause.mode(found.start("rank")))
    else:
        for who, found in _ranked(clause, _COMMON_RANK):
            if not _NOT_A_RANK.search(found["rank"]):
                yield clause.claim(
                    who, "rank", "", clause.text(found, "rank"), clause.mode(found.start("rank"))
                )


def _ranked(clause: Clause, rank: str) -> Iterator[tuple[str, re.Match[str]]]:
    found = clause.predicate(pattern(_REACHES, rank=rank, **_PIECES))
    if found and clause.topic:
        yield clause.topic, found
    elif found := pattern("(?P<rank>$rank)(?:修为)?的(?P<who>$person)", rank=rank, **_PIECES).search(
        clause.shape
    ):
        yield clause.text(found, "who"), found


def _post(clause: Clause, who: str, start: int, end: int, force: Force) -> Claim:
    attribute = "rank" if _OFFICE.search(clause.shape, start, end) else "role"
    post = _ARTICLE.sub("", clause.spelt(start, end))
    return clause.claim(who, attribute, "", post, clause.mode(start, force))


def _origin(clause: Clause) -> re.Match[str] | None:
    found = clause.predicate(_HAILS_FROM)
    if found and (pattern("$place人").search(found["post"]) or found["end"] == "氏"):
        return found
    return None


def _is_titled(clause: Clause, found: re.Match[str]) -> bool:
    """Not in "told the general Li had come", nor where the name may be the title's own verb."""
    if clause.masks.is_pronoun(found["who"]) or _TELLS.search(clause.shape, 0, found.start()):
        return False
    return not part_of_speech(clause.text(found, "who")).startswith(("v", "d"))


def _title_start(shape: str, start: int) -> int:
    """Takes in the place or house that a title belongs to."""
    if _SERVES.match(shape, max(0, start - 1)):
        return start - 1
    if domain := _DOMAIN.search(shape, 0, start):
        return domain.start()
    found = _QUALIFIER.search(shape, 0, start)
    if (
        found
        and not _NO_QUALIFIER.search(found["word"])
        and not part_of_speech(found["word"]).startswith(tuple("dpcrt"))
    ):
        return found.start("word")
    return start
