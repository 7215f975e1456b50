"""Trades, offices and ranks of cultivation."""

import re
from collections.abc import Iterator

from rjieba import tag

from novelmem.language.chinese.claims.clause import Clause, Force
from novelmem.language.chinese.claims.patterns import one_of, pattern
from novelmem.reading.records import Claim

_PIECES = {
    "post": "(?P<post>(?:(?:$place|$group|$han{1,5}?)的?)??(?:$group的?)?$title|$place[牧相令尹侯王])",
    "stage": "(?:[初中后前末]期|巅峰|大?圆满|第?$number[层重阶品星级段转])",
}
_CUE = pattern("$title|$place[牧相令尹侯王人]|[侯牧业生]|人[也氏]|[封拜]")
_OFFICE = pattern("(?:$office|[牧相令尹侯王])\\Z")
_TITLED = pattern("(?P<title>$title|(?<=$place)[牧相令尹侯])(?P<who>$person)")
_DOMAIN = pattern("(?:$place|$group)的?[副大总]?\\Z|[副大总前后左右]\\Z")
_IS = pattern(
    """ $gap(?P<verb>不?是|乃是?|身为|作为|[现官][为任居拜]|官至|[担出升接继]任|[当做成]上?了|成为了?|[当做]过|自领|[被受](?:任命|封|提拔|推举|选)为|[拜封升迁加擢]为)
        (?:一?[个名位员])?$post(?:也|了|之职|出身)?\\Z""",
    **_PIECES,
)
_APPOINTS = pattern(
    """ (?P<verb>[封拜升迁加擢立表任以命令]|任命|提拔|推举|册封)(?P<who>$person)(?:为|做|当|担任|领)
        (?P<post>(?:$place|$han{1,4}?)??(?:$title|[牧相侯王尹])|$place令)(?=\\Z|、)""",
    **_PIECES,
)
_LIVES_BY = pattern("(?:$adverb)*[以靠]?(?P<post>$han{2,4})为[业生]\\Z")
_HAILS_FROM = pattern("(?:$adverb)*(?:乃|是|本)?(?P<post>(?:$place|$han){1,6}人)(?P<end>[也氏]?)\\Z")
_NOT_A_POST = pattern("[了着过是在有把被给和与这那个不没你我他她谁什么好假真]|$person")
_REACHES = """ (?:$gap|$number岁[便就时]?|的?(?:修为|境界|实力)|[一举]{2}|成功|正式|顺利|[只仅]有|不过|区区){0,4}?
    (?P<verb>(?:突破|晋[升级入阶]|[踏迈步进跨]入|[踏迈跨]进|达到|修[炼到至]|[停卡困]留?在|处[于在]|[跌掉]落?[回到至]|升[到至]|成为|到|是|有|乃)[到至为]?了?(?:一?[个名位])?)?
    (?P<rank>$rank)(?:的?(?:修为|境界|修士|强者|高手|弟子|实力)|之境|了|多年)*\\Z """
_COMMON_RANK = "$realm(?:[期境]$stage?|$stage)|$han{2}境$stage|$stage?$grade$stage?|(?<=[破入到至了])(?:$realm|$han{2}境)"
_RANK_CUE = pattern("$realm|$grade|境")
_NOT_A_RANK = pattern("[环处心梦秘幻边困绝险仙意情国家逆佳入出过]境|[后先]天\\Z")


def posts(clause: Clause) -> Iterator[Claim]:
    if not _CUE.search(clause.shape):
        return
    for found in _TITLED.finditer(clause.shape):
        if not clause.masks.is_pronoun(found["who"]) and not _is_address(clause, found):
            start = _title_start(clause.shape, found.start())
            yield _post(clause, clause.text(found, "who"), start, found.end("title"), "granted")
    for found in _APPOINTS.finditer(clause.shape):
        if not _NOT_A_POST.search(found["post"]):
            mode = clause.mode(found.start(), "event")
            attribute = "rank" if _OFFICE.search(found["post"]) else "role"
            yield clause.claim(clause.text(found, "who"), attribute, "", clause.text(found, "post"), mode)
    if clause.topic and not clause.subject.companions:
        stated = clause.predicate(_IS) or clause.predicate(_LIVES_BY) or _origin(clause)
        if stated and not _NOT_A_POST.search(stated["post"]):
            yield _post(clause, clause.topic, *stated.span("post"), "state")


def ranks(clause: Clause) -> Iterator[Claim]:
    masks = clause.masks
    if masks.ranks and pattern(own := one_of(masks.ranks)).search(clause.shape):
        for who, found in _ranked(clause, f"(?P<step>{own})[期境]?$stage?"):
            ladder, value = masks.ranks[found["step"]]
            yield clause.claim(who, "rank", ladder, value, clause.mode(found.start("rank")))
    elif _RANK_CUE.search(clause.shape):
        for who, found in _ranked(clause, _COMMON_RANK):
            if not _NOT_A_RANK.search(found["rank"]):
                yield clause.claim(
                    who, "rank", "", clause.text(found, "rank"), clause.mode(found.start("rank"))
                )


def _ranked(clause: Clause, rank: str) -> Iterator[tuple[str, re.Match[str]]]:
    found = clause.predicate(pattern(_REACHES, rank=rank, **_PIECES))
    # A clause that is only a rank has no verb to show that it goes on about the same person.
    who = clause.topic or (
        clause.before.topic if clause.before and found and not found.start("rank") else None
    )
    if found and who:
        yield who, found
    elif found := pattern("(?P<rank>$rank)(?:修为)?的(?P<who>$person)", rank=rank, **_PIECES).search(
        clause.shape
    ):
        yield clause.text(found, "who"), found


def _post(clause: Clause, who: str, start: int, end: int, force: Force) -> Claim:
    attribute = "rank" if _OFFICE.search(clause.shape, start, end) else "role"
    return clause.claim(who, attribute, "", clause.spelt(start, end), clause.mode(start, force))


def _origin(clause: Clause) -> re.Match[str] | None:
    found = clause.predicate(_HAILS_FROM)
    if found and (pattern("$place人").search(found["post"]) or found["end"] == "氏"):
        return found
    return None


def _is_address(clause: Clause, found: re.Match[str]) -> bool:
    """In "told the general Li had come", the title is someone else."""
    return bool(pattern("(?:告诉|禀报|禀告|报知|通知|问)\\Z").search(clause.shape, 0, found.start()))


def _title_start(shape: str, start: int) -> int:
    """Takes in the place or house that a title belongs to."""
    if domain := _DOMAIN.search(shape, 0, start):
        return domain.start()
    words = tag(shape[:start])
    if words and len(words[-1][0]) in (2, 3) and words[-1][1] in ("n", "ns", "nt", "nz", "vn"):
        return start - len(words[-1][0])
    return start
