"""Runs every rule over a page."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from novelmem.language.english.claims import (
    belongings,
    fates,
    kin,
    knowledge,
    ladders,
    life,
    looks,
    marks,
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
from novelmem.language.english.claims.topics import with_topical_pronouns
from novelmem.reading.clauses import distinct, furthest
from novelmem.reading.records import Claim, Mode, Page, Sentence

_FIRST_PERSON = re.compile(r"(?:I|[Mm]y|me)\b")

_ABOUT_ANYTHING = [*belongings.RULES, *fates.RULES, *world.RULES]
_ABOUT_NAMES = [
    *(
        rule
        for part in (life, looks, marks, quantities, kin, roles, ladders, places, knowledge)
        for rule in part.RULES
    ),
    *_ABOUT_ANYTHING,
]


def find_claims(page: Page) -> list[Claim]:
    masker, referents = Masker(with_topical_pronouns(page)), Referents(page)
    runs = [list(masker.runs(sentence)) for sentence in page.sentences]
    claims: list[Claim] = []
    for index, reverie in enumerate(reverie_modes(page, runs)):
        if found := list(_claims_in(page.sentences[index], runs[index], referents)):
            false = is_lie(runs[index]) or any(map(takes_back, runs[index + 1 : index + 2]))
            doubt: Mode | None = "doubted" if false else None
            claims += (replace(claim, mode=furthest(claim.mode, reverie, doubt)) for claim in found)
    claims += quantities.answered_ages(page.sentences, runs)
    claims += kin.named_deaths(claims, page)
    return distinct(_worth_noting(life.borne_out(claims, page)))


def _worth_noting(claims: Iterable[Claim]) -> Iterator[Claim]:
    """Leaves out past visits, and looks, belongings and titles that the chapter has only just given."""
    latest: dict[tuple[str, str], Claim] = {}
    for claim in claims:
        if (claim.aspect, claim.mode) == ("at", "remembered"):
            continue
        if claim.attribute in ("holds", "state"):
            topic = "thing", (claim.value if claim.attribute == "holds" else claim.subject).rpartition(" ")[2]
        elif claim.attribute in ("appearance", "rank") or not claim.value:
            topic = claim.subject, f"{claim.aspect} {claim.mode}"
        else:
            yield claim
            continue
        fact = replace(claim, start=0, end=0, speaker=None)
        if latest.get(topic) != fact:
            yield claim
        latest[topic] = fact


def _claims_in(sentence: Sentence, runs: Sequence[Run], referents: Referents) -> Iterator[Claim]:
    leads = {True: "", False: ""}
    for run in runs:
        spoken, speaker = bool(run.speech), run.speech.speaker if run.speech else None
        for found in _statements_in(run):
            if _people_are_clear(found, run, sentence, referents):
                fact = found.subject, found.attribute, found.aspect, found.value
                yield Claim(*fact, sentence.start, sentence.end, mode_of(found, run, leads[spoken]), speaker)
        leads[spoken] += run.mask + " "


def _statements_in(run: Run) -> Iterator[Statement]:
    for rule in _ABOUT_NAMES if run.names else _ABOUT_ANYTHING:
        if not rule.cues.isdisjoint(run.words):
            yield from rule.find(run)


def _people_are_clear(found: Statement, run: Run, sentence: Sentence, referents: Referents) -> bool:
    match = found.match
    offsets = [match.start(group) for group in ("who", "other", "owner") if group in match.re.groupindex]
    is_speaker = any(_FIRST_PERSON.match(run.text, offset) for offset in offsets if offset in run.names)
    if is_speaker and run.speech and not referents.shows_speaker(run.speech, sentence.start):
        return False
    pronouns = [run.pronouns[offset] for offset in offsets if offset in run.pronouns]
    pronouns = [pronoun for pronoun in pronouns if pronoun.name in (found.subject, found.value)]
    guessed = not all(map(referents.is_resolved, pronouns))
    # A guess is not worth its risk for a passing fact, nor for a death.
    if guessed and (found.attribute in ("holds", "life") or found.aspect == "at"):
        return False
    strict = guessed or found.attribute in ("life", "kin")
    return all(referents.is_clear(pronoun, strict=strict) for pronoun in pronouns)
