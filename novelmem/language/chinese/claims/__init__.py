"""What Chinese sentences assert.

A page is cut into clauses in which each mention is one character. Subjects are followed through the
clauses that drop them, and each attribute has its own small set of constructions.
"""

from novelmem.language.chinese.claims.belongings import holdings, states
from novelmem.language.chinese.claims.cutting import clauses_of
from novelmem.language.chinese.claims.figures import ages, counts
from novelmem.language.chinese.claims.kin import kinship
from novelmem.language.chinese.claims.knowledge import knowledge
from novelmem.language.chinese.claims.life import deaths
from novelmem.language.chinese.claims.looks import looks
from novelmem.language.chinese.claims.places import whereabouts
from novelmem.language.chinese.claims.standing import posts, ranks
from novelmem.language.chinese.claims.world import rules, times
from novelmem.reading.clauses import distinct
from novelmem.reading.records import Claim, Page

_FINDERS = (
    times,
    deaths,
    looks,
    ages,
    counts,
    kinship,
    posts,
    ranks,
    holdings,
    states,
    whereabouts,
    knowledge,
)


def find_claims(page: Page) -> list[Claim]:
    claims: list[Claim] = []
    for run in clauses_of(page):
        claims += rules(run)
        claims += [claim for clause in run for finder in _FINDERS for claim in finder(clause)]
    return distinct(claims)
