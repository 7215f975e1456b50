"""The one interface behind which each language's knowledge sits."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module

from novelmem.language.phrases import PACKAGES
from novelmem.reading.records import Claim, Mention, NameTable, Page, Sentence, Sightings


@dataclass(frozen=True)
class Language:
    code: str
    sentence_ends: Callable[[str], Iterable[int]]
    sight_names: Callable[[str, Sequence[Sentence]], Sightings]
    link_names: Callable[[Sequence[Sightings]], NameTable]
    find_mentions: Callable[[Page], list[Mention]]
    find_claims: Callable[[Page], list[Claim]]


def sentence_ends(code: str) -> Callable[[str], Iterable[int]]:
    return import_module(f"novelmem.language.{PACKAGES[code]}.prose").sentence_ends  # type: ignore[no-any-return]


@cache
def language(code: str) -> Language:
    """Loaded on demand: a command that only looks things up never compiles the reader's patterns."""
    names, claims = (
        import_module(f"novelmem.language.{PACKAGES[code]}.{part}") for part in ("names", "claims")
    )
    return Language(
        code,
        sentence_ends(code),
        names.sight_names,
        names.link_names,
        names.find_mentions,
        claims.find_claims,
    )
