"""What is known about a word before any book is read."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple, cast

from novelmem.language.wordlists import word_list
from novelmem.reading.records import Gender, NameKind


class Title(NamedTuple):
    word: str  # the same for Dr and Doctor
    gender: Gender
    standing: str


def _words(name: str) -> frozenset[str]:
    return frozenset(word.lower() for word in word_list("english", f"name_{name}"))


def _rows(name: str) -> dict[str, list[str]]:
    rows = (entry.partition(":") for entry in word_list("english", f"name_{name}"))
    return {key: values.split() for key, _, values in rows}


def _stems(word: str, *endings: str) -> list[str]:
    """What the word may have been before it took one of these endings."""
    for ending in endings:
        if word.endswith(ending) and len(stem := word[: -len(ending)]) > 1:
            undoubled = stem[:-1] if stem[-1] == stem[-2] else stem
            return [stem, stem + "e", undoubled, stem[:-1] + "y" if stem[-1] == "i" else stem]
    return []


FUNCTION_WORDS = frozenset(word_list("english", "stop")) | _words("never")
NOT_ALONE = _words("not_alone")
PARTICLES = _words("particles")
TITLE_MODIFIERS = _words("title_modifiers")
WORLD_PLACES = _words("world_places")
ADJECTIVES = _words("dictionary_adjectives")
VERBS = _words("dictionary_verbs")
MONTHS = frozenset({"March", "April", "May", "June", "August"})  # those that are also names
TITLES = {
    key: Title(row[2] if row[2:] else key, cast(Gender, row[0]), row[1])
    for key, row in _rows("titles").items()
}
PET_FORMS = _rows("pet_forms")

_KINDS: tuple[NameKind, ...] = ("thing", "group", "place")
_GENDERS: tuple[Gender, ...] = ("female", "male")
HEADS = {word: kind for kind in _KINDS for word in _words(f"heads_{kind}")}
LEADING_HEADS = {word: cast(NameKind, row[0]) for word, row in _rows("heads_leading").items()}
PLACE_ENDINGS = tuple(_words("place_endings"))
SURNAMES_FIRST = _words("surnames_first")
OPTIONAL_WORDS = _words("optional")
HEADS_AS_SURNAMES = _words("heads_as_surnames")
GENDERED_NOUNS = {word: gender for gender in _GENDERS for word in _words(gender)}
PEOPLE = _words("people") | frozenset(GENDERED_NOUNS)
PERSON_NOUNS = _words("person_nouns") | PEOPLE
GIVEN_NAMES: dict[str, Gender] = dict.fromkeys(_words("given_either") | _words("given_words"), "unknown")
GIVEN_NAMES |= {word: gender for gender in _GENDERS for word in _words(f"given_{gender}")}

_EPITHETS = _words("epithets")
_IRREGULAR = _words("dictionary_irregular")
_DICTIONARY = _words("dictionary_others") | VERBS | ADJECTIVES | _IRREGULAR | FUNCTION_WORDS
_AFFIX = re.compile(
    r"^(?:un|mis|non)|-|(?:[^aiues]s|ies|ing|ly|ed|tion|sion|ness|ment|[ae]nce|ity|ism|ous|ful|ive)$"
)
_SPEECH_VERBS = _words("speech_verbs")
_PERSON_VERBS = _words("person_verbs")
_AUXILIARIES = frozenset(
    {"is", "was", "has", "had", "does", "did", "can", "could", "will", "would", "should", "must", "might"}
    | {"isn", "wasn", "hasn", "hadn", "doesn", "didn", "couldn", "wouldn", "shouldn"}
)


@lru_cache(maxsize=1 << 16)
def plain(word: str) -> str:
    """Lower case, with no accent or full stop."""
    letters = unicodedata.normalize("NFD", word.lower().replace("’", "'").rstrip("."))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def title_of(word: str) -> Title | None:
    return TITLES.get(word.lower().rstrip("."))


@lru_cache(maxsize=1 << 16)
def is_common(word: str) -> bool:
    """Whether the dictionary has the word, in any inflection."""
    word = word.lower()
    if "-" in word:
        return all(map(is_common, word.split("-")))
    return (
        word in _DICTIONARY
        or word.removesuffix("s") in _DICTIONARY
        or any(stem in _DICTIONARY for stem in _stems(word, "es") if word[-3] in "ishxo")
        or any(stem in VERBS for stem in _stems(word, "ed", "ing"))
        or any(stem in ADJECTIVES for stem in _stems(word, "ly", "est", "ness"))
    )


def looks_derived(word: str) -> bool:
    """Whether a word that the dictionary lacks is still built as an ordinary one is: woodsmoke, unreason."""
    word = word.lower()
    halves = ((word[:cut], word[cut:]) for cut in range(3, min(len(word) - 2, 12)))
    return bool(_AFFIX.search(word)) or any(head in _DICTIONARY and is_common(tail) for head, tail in halves)


def is_epithet(word: str) -> bool:
    """Slim or Lucky, which anyone may be called."""
    return word in _EPITHETS


def is_ordinary(name: str) -> bool:
    """Whether it is all everyday words, and doesn't begin with one that is also a given name."""
    words = name.lower().replace("’s", "").replace("'s", "").split()
    return all(map(is_common, words)) and (words[0] not in GIVEN_NAMES or words[0] in TITLES)


@lru_cache(maxsize=1 << 16)
def is_finite_verb(word: str) -> bool:
    """Whether the word can be the verb of a singular subject."""
    return word in _AUXILIARIES or word in _IRREGULAR or any(stem in VERBS for stem in _verb_stems(word))


def is_speech_verb(word: str) -> bool:
    return _is_form_of(word, _SPEECH_VERBS)


def is_person_verb(word: str) -> bool:
    return _is_form_of(word, _PERSON_VERBS)


@lru_cache(maxsize=1 << 16)
def _is_form_of(word: str, verbs: frozenset[str]) -> bool:
    return word in verbs if word in _IRREGULAR else any(stem in verbs for stem in _verb_stems(word))


def _verb_stems(word: str) -> list[str]:
    return _stems(word, "ed", "es") or ([word[:-1]] if word.endswith("s") else [])
