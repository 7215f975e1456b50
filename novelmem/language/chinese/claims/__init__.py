"""What Chinese sentences assert.

A page is cut into clauses in which each mention is one character. Subjects are followed through the
clauses that drop them, and each attribute has its own small set of constructions.
"""

from collections.abc import Callable, Iterator, Sequence
from re import Pattern

from novelmem.language.chinese.claims import (
    belongings,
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
    (standing.POST_CUE, standing.posts),
    (belongings.CUE, belongings.holdings),
    (belongings.STATE_CUE, belongings.states),
    (places.CUE, places.whereabouts),
    (knowledge.CUE, knowledge.knowledge),
)


def find_claims(page: Page) -> list[Claim]:
    finders = [*_FINDERS, (standing.rank_cue(page), standing.ranks)]
    claims: list[Claim] = []
    for run in clauses_of(page):
        shape = "，".join([clause.shape for clause in run])
        claims += world.rules(run, shape)
        for cue, finder in finders:
            if cue.search(shape):
                claims += [claim for clause in run if cue.search(clause.shape) for claim in finder(clause)]
    return distinct(claims)
