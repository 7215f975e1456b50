"""Ranks of cultivation and the like: the common ones, and those of the author's ladders."""

import re
from collections.abc import Iterator

from novelmem.language.chinese.claims.clause import Clause
from novelmem.language.chinese.claims.masking import Masks
from novelmem.language.chinese.claims.patterns import one_of, pattern
from novelmem.language.chinese.names.script import fold
from novelmem.reading.records import Claim

_STAGE = "(?:[初中后前末]期|巅峰|大?圆满|第?$number[层重阶品星级段转]天?)"
_SCALE = "修为|境界|实力|等级|品阶"
_REACHES = """ (?:$adverb|[可会能不没未要]|$ago|$number岁[便就时]?|一举|成功|顺利|[只仅]有|不过|区区|被
    | [从由].{2,6}?){0,4}?
    (?P<verb>(?:突破|晋[升级入阶]|进阶|[踏迈步进跨]入|[踏迈跨]进|达到|修[炼到至成]|[停卡困]留?在|处[于在]
      | [跌掉]落?[回到至]|提[升拔]|[冲攀飙]升?[到至]|恢复[到至]
        |[升降贬][到至为任]|成[为了]|[结凝][成结]|授予?|到|是|有|乃|为)[到至为]?了?(?:一?[个名位])?)?
    (?P<rank>$rank)(?:的?(?:$scale|修士|修者|武者|强者|高手|弟子|大能)|之境|成功|了|多年|$number年)*\\Z """
_COMMON = """$realm(?:[期境]$stage?|$stage|(?=成功|修士|修为)) | $han{2}境$stage | $stage?$grade$stage?
    | (?<=[破入到至了])(?:$realm|$han{2}境) | (?<=成功|[结凝][成结])$realm | (?<=[升][到至]|[到至]了)$number级"""
_NOT_A_RANK = pattern("[环处心梦秘幻边困绝险仙意情国家逆佳入出过止]境|[后先]天\\Z|武将\\Z")


class Ranks:
    """The finder for one page, since its patterns hold the author's words."""

    def __init__(self, masks: Masks) -> None:
        self._masks = masks
        ladders = [fold(ladder) for ladder in masks.page.ladders if ladder]
        self._scale = one_of([*_SCALE.split("|"), *ladders])
        self._steps = one_of(masks.ranks) if masks.ranks else "(?!)"
        self.cue = pattern("$realm|$grade|[境级]|$steps", steps=self._steps)

    def __call__(self, clause: Clause) -> Iterator[Claim]:
        if own := self._ranked(clause, "(?P<step>$steps)[期境]?$stage?"):
            who, found = own
            ladder, value = self._masks.ranks[found["step"]]
            yield clause.claim(who, "rank", ladder, value, clause.mode(found.start("rank")))
        elif (common := self._ranked(clause, _COMMON)) and not _NOT_A_RANK.search(common[1]["rank"]):
            who, found = common
            yield clause.claim(who, "rank", "", clause.text(found, "rank"), clause.mode(found.start("rank")))

    def _ranked(self, clause: Clause, rank: str) -> tuple[str, re.Match[str]] | None:
        pieces = {"rank": rank, "stage": _STAGE, "scale": self._scale, "steps": self._steps}
        reaches = pattern(_REACHES, **pieces)
        if (measured := pattern("(?:(?P<who>$person)的?|\\A)$scale", **pieces).search(clause.shape)) and (
            found := clause.predicate(reaches, measured.end())
        ):
            who = clause.text(measured, "who") if measured["who"] else clause.topic
            return (who, found) if who else None
        if clause.topic and (found := clause.predicate(reaches)):
            return clause.topic, found
        styled = pattern("(?P<rank>$rank)(?:修为的|的|修士|强者|高手)?(?P<who>$person)", **pieces).search(
            clause.shape
        )
        if styled and not clause.masks.is_pronoun(styled["who"]):
            return clause.text(styled, "who"), styled
        return None
