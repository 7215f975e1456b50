"""Claims as entries of the semantic store."""

from collections.abc import Callable, Container, Iterable

from novelmem.index.entries import Entry
from novelmem.language.phrases import phrase, phrases
from novelmem.reading.records import Claim
from novelmem.text import one_line
from novelmem.vectors import Vectors

# Dreams, suppositions, figures of speech, lies and denials establish nothing.
CONFIDENCE = {"narrated": 0.9, "remembered": 0.7, "said": 0.6}
OF_PEOPLE = ("life", "appearance", "age", "kin", "bond", "role", "holds", "place", "rank", "knows")


def worded(language: str, subject: str, attribute: str, aspect: str, value: str) -> str:
    """A claim as a short sentence in the book's language."""
    keys = [f"{attribute}_{value}", f"{attribute}_{aspect}", attribute, "other"]
    key = (
        "kin_unnamed" if attribute == "kin" and not value else next(k for k in keys if k in phrases(language))
    )
    return phrase(language, key, subject=subject, attribute=attribute, aspect=aspect, value=value)


def claim_entries(
    key: str,
    claims: Iterable[Claim],
    text: str,
    names: Container[str],
    language: str,
    vector_at: Callable[[int], Vectors],
) -> list[Entry]:
    entries = []
    for number, claim in enumerate(dict.fromkeys(claims), 1):
        words = worded(language, claim.subject, claim.attribute, claim.aspect, claim.value)
        holds = claim.mode in CONFIDENCE
        entries.append(
            Entry(
                f"{key}/f{number}",
                "semantic",
                "fact" if holds else "claim",
                words,
                claim.start,
                claim.end,
                terms=f"{words} {one_line(text[claim.start : claim.end])}" if holds else None,
                vector=vector_at(claim.start) if holds else None,
                subject=claim.subject if claim.subject in names or claim.attribute in OF_PEOPLE else None,
                object=claim.value if claim.value in names else None,
                importance=CONFIDENCE.get(claim.mode, 0.0),
                data={
                    "subject": claim.subject,
                    "attribute": claim.attribute,
                    "aspect": claim.aspect,
                    "value": claim.value,
                    "mode": claim.mode,
                    "speaker": claim.speaker,
                },
            )
        )
    return entries
