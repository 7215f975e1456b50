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
from novelmem.language.english.claims.reveries import reverie_modes
from novelmem.language.english.claims.runs import Masker, Run
from novelmem.reading.clauses import distinct, furthest
from novelmem.reading.records import Claim, Mode, Page, Sentence

_ABOUT_NAMES = [
    rule for part in (life, looks, quantities, kin, roles, places, knowledge) for rule in part.RULES
]
_ABOUT_ANYTHING = [*belongings.RULES, *world.RULES]


def find_claims(page: Page) -> list[Claim]:
    masker = Masker(page)
    runs = [list(masker.runs(sentence)) for sentence in page.sentences]
    reveries = reverie_modes(page.sentences, runs)
    claims = []
    for index, sentence in enumerate(page.sentences):
        for claim in _claims_in(sentence, runs[index]):
            false = is_lie(runs[index]) or any(
                takes_back(following) for following in runs[index + 1 : index + 2]
            )
            doubt: Mode | None = "doubted" if false else None
            claims.append(replace(claim, mode=furthest(claim.mode, reveries[index], doubt)))
    return distinct(_checked(claims, page))


def _checked(claims: Sequence[Claim], page: Page) -> Iterator[Claim]:
    """Doubts the death of anyone who speaks afterwards, unless the narrator states it by name."""
    last_word = {page.bearer.get(speech.speaker or ""): speech.start for speech in page.speeches}
    for claim in claims:
        is_death = (claim.attribute, claim.value) == ("life", "dead")
        if is_death and last_word.get(page.bearer[claim.subject], 0) >= claim.end:
            stated = claim.mode == "narrated" and claim.subject in page.text[claim.start : claim.end]
            yield claim if stated else replace(claim, mode=furthest(claim.mode, "doubted"))
        else:
            yield claim


def _claims_in(sentence: Sentence, runs: Sequence[Run]) -> Iterator[Claim]:
    leads = {True: "", False: ""}
    for run in runs:
        spoken, speaker = bool(run.speech), run.speech.speaker if run.speech else None
        for rule in [*_ABOUT_NAMES, *_ABOUT_ANYTHING] if run.names else _ABOUT_ANYTHING:
            for found in () if rule.cues.isdisjoint(run.words) else rule.find(run):
                mode = mode_of(found, run, leads[spoken])
                fact = found.subject, found.attribute, found.aspect, found.value
                yield Claim(*fact, sentence.start, sentence.end, mode, speaker)
        leads[spoken] += run.mask + " "
