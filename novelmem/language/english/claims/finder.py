"""Runs every rule over a page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from novelmem.language.english.claims import (
    belongings,
    kin,
    knowledge,
    life,
    looks,
    places,
    quantities,
    roles,
    world,
)
from novelmem.language.english.claims.modes import is_lie, mode_of, takes_back
from novelmem.language.english.claims.referents import Referents
from novelmem.language.english.claims.reveries import reverie_modes
from novelmem.language.english.claims.runs import Masker, Run
from novelmem.language.english.claims.statements import Statement
from novelmem.reading.clauses import distinct, furthest
from novelmem.reading.records import Claim, Mode, Page, Sentence

_ABOUT_ANYTHING = [*belongings.RULES, *world.RULES]
_ABOUT_NAMES = [
    *(rule for part in (life, looks, quantities, kin, roles, places, knowledge) for rule in part.RULES),
    *_ABOUT_ANYTHING,
]


def find_claims(page: Page) -> list[Claim]:
    masker, referents = Masker(page), Referents(page)
    runs = [list(masker.runs(sentence)) for sentence in page.sentences]
    claims = []
    for index, reverie in enumerate(reverie_modes(page.sentences, runs)):
        for claim in _claims_in(page.sentences[index], runs[index], referents):
            false = is_lie(runs[index]) or any(map(takes_back, runs[index + 1 : index + 2]))
            doubt: Mode | None = "doubted" if false else None
            claims.append(replace(claim, mode=furthest(claim.mode, reverie, doubt)))
    claims += kin.named_deaths(claims, page)
    return distinct(roles.titled_once(life.borne_out(claims, page)))


def _claims_in(sentence: Sentence, runs: Sequence[Run], referents: Referents) -> Iterator[Claim]:
    leads = {True: "", False: ""}
    for run in runs:
        spoken, speaker = bool(run.speech), run.speech.speaker if run.speech else None
        for found in _statements_in(run):
            if _people_are_clear(found, run, referents):
                fact = found.subject, found.attribute, found.aspect, found.value
                yield Claim(*fact, sentence.start, sentence.end, mode_of(found, run, leads[spoken]), speaker)
        leads[spoken] += run.mask + " "


def _statements_in(run: Run) -> Iterator[Statement]:
    for rule in _ABOUT_NAMES if run.names else _ABOUT_ANYTHING:
        if not rule.cues.isdisjoint(run.words):
            yield from rule.find(run)


def _people_are_clear(found: Statement, run: Run, referents: Referents) -> bool:
    match = found.match
    offsets = [match.start(group) for group in ("who", "other", "owner") if group in match.re.groupindex]
    pronouns = [run.pronouns[offset] for offset in offsets if offset in run.pronouns]
    return all(
        referents.is_clear(pronoun, strict=found.attribute in ("life", "kin"))
        for pronoun in pronouns
        if pronoun.name in (found.subject, found.value)
    )
