"""What Chinese sentences assert.

A page is cut into clauses in which each mention is one character. Subjects are followed through the
clauses that drop them, and each attribute has its own small set of constructions.
"""

from collections.abc import Callable, Iterator, Sequence
from re import Pattern

from novelmem.language.chinese.claims import (
    belongings,
    fates,
    figures,
    kin,
    knowledge,
    life,
    looks,
    places,
    standing,
    world,
)
from novelmem.language.chinese.claims.clause import Clause
from novelmem.language.chinese.claims.cutting import clauses_of
from novelmem.language.chinese.claims.masking import Masks
from novelmem.language.chinese.claims.ranks import Ranks
from novelmem.reading.clauses import distinct
from novelmem.reading.records import Claim, Page

Finder = Callable[[Clause], Iterator[Claim]]

# A finder is tried only on the sentences that hold its cue.
_FINDERS: Sequence[tuple[Pattern[str], Finder]] = (
    (world.TIME_CUE, world.times),
    (life.CUE, life.deaths),
    (looks.CUE, looks.looks),
    (looks.WOUND_CUE, looks.wounds),
    (figures.AGE_CUE, figures.ages),
    (figures.COUNT_CUE, figures.counts),
    (kin.CUE, kin.kinship),
    (standing.CUE, standing.posts),
    (belongings.CUE, belongings.holdings),
    (fates.CUE, fates.fates),
    (places.CUE, places.whereabouts),
    (knowledge.CUE, knowledge.knowledge),
)


def find_claims(page: Page) -> list[Claim]:
    masks = Masks(page)
    ranks = Ranks(masks)
    finders: list[tuple[Pattern[str], Finder]] = [*_FINDERS, (ranks.cue, ranks)]
    claims: list[Claim] = []
    for run in clauses_of(masks):
        shape = "，".join([clause.shape for clause in run])
        claims += world.rules(run, shape)
        for cue, finder in finders:
            if cue.search(shape):
                claims += [claim for clause in run if cue.search(clause.shape) for claim in finder(clause)]
    return _without_repeated_posts(distinct(claims))


def _without_repeated_posts(claims: list[Claim]) -> list[Claim]:
    """A title comes with its name again and again, and once a chapter is enough."""
    first: dict[tuple[str, str, str], Claim] = {}
    return [
        claim
        for claim in claims
        if claim.attribute != "role"
        or first.setdefault((claim.subject, claim.value, claim.mode), claim) is claim
    ]
