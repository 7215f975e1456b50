"""How like a name a run of characters is.

Odds are natural logarithms: how much likelier the characters are in a name than in ordinary prose.
"""

from functools import lru_cache
from typing import Literal, NamedTuple

from novelmem.language.chinese.names.dictionary import RARE_WORD, frequency, log_chance, part_of_speech
from novelmem.language.chinese.names.vocabulary import (
    CHARACTERS,
    CUES,
    NEVER,
    PERSON_NOUNS,
    SURNAME_GRADE,
    SURNAMES,
)

# full 李明 · titled 李老师, 老李 · pet 阿明, 明儿 · styled 紫阳真人 · foreign 玛丽 · bare 紫阳 · epithet 铁算盘
Shape = Literal[
    "full", "titled", "pet", "styled", "foreign", "bare", "epithet", "latin", "place", "group", "thing"
]
NOT_PEOPLE: tuple[Shape, ...] = ("place", "group", "thing")


class Guess(NamedTuple):
    """One reading of a string."""

    shape: Shape
    odds: float
    wordlike: bool = False  # ordinary prose has such strings too, so that recurring proves nothing


NOUN_TAGS = ("n", "nr", "nrt", "nrfg", "nz", "ns", "nt", "ng")
PERSON_TAGS = ("nr", "nrt", "nrfg")

_SURNAME_ODDS = {"double": 5.0, "plain": 3.0, "mixed": 1.2, "wordlike": -1.0, "doubtful": -4.0}
# The log of the chance that a character of a name is this one.
_GIVEN_CHANCE = {
    character: chance
    for grade, chance in [("occasional", -8.5), ("usual", -6.8), ("favourite", -5.3), ("seldom", -9.0)]
    for character in CHARACTERS[grade]
}
_UNLISTED_CHANCE = -11.5
_VOCABULARY = PERSON_NOUNS.union(*(CUES[label] for label in ("manner", "acts", "says", "lookalike")))
_SOUND_CHANCE = dict.fromkeys(CHARACTERS["rare sound"], -7.0) | dict.fromkeys(CHARACTERS["sound"], -4.8)
_SOUNDS = frozenset(_SOUND_CHANCE)


def surname_of(name: str) -> str:
    return name[:2] if name[:2] in SURNAMES else name[:1] if name[:1] in SURNAMES else ""


def surname_odds(surname: str) -> float:
    return _SURNAME_ODDS[SURNAME_GRADE[surname]]


def split_title(name: str) -> tuple[str, str]:
    """The surname and the title of a titled name."""
    if name[0] in "老小" and name[1:] in SURNAMES:
        return name[1:], name[0]
    surname = surname_of(name)
    return surname, name[len(surname) :]


def is_vocabulary(text: str) -> bool:
    """Whether it is one of the words that go around names, or that are only spelt like one."""
    return text in _VOCABULARY


def is_common_word(text: str) -> bool:
    """Whether the dictionary has it, other than as someone's name."""
    if frequency(text) < RARE_WORD:
        return False
    surname = surname_of(text)
    sure = surname != "" and surname_odds(surname) > (2 if len(text) == 2 else 0)
    return not (sure and part_of_speech(text) in PERSON_TAGS)


def is_given_character(character: str) -> bool:
    return _GIVEN_CHANCE.get(character, _UNLISTED_CHANCE) > -7


@lru_cache(1 << 14)
def character_odds(character: str) -> float:
    """As part of a given name."""
    if character in NEVER:
        return -6.0
    if character in _GIVEN_CHANCE:
        return min(4.0, _GIVEN_CHANCE[character] - log_chance(character))
    if character in CUES["acts"] or character in CUES["says"]:
        return -5.0
    return min(3.0, _UNLISTED_CHANCE - log_chance(character)) - 2 * (part_of_speech(character) == "v")


def given_odds(given: str) -> float:
    odds = min(6.0, sum(map(character_odds, given)) - 0.8 * (len(given) - 1))
    if len(given) == 1 or frequency(given) < RARE_WORD:
        return odds
    # Many given names are words, but few are everyday ones.
    everyday = frequency(given) > 300 and part_of_speech(given) not in PERSON_TAGS
    return odds - (3 if everyday or not all(map(is_given_character, given)) else 0.5)


def sound_odds(text: str) -> float | None:
    """As the spelling of a foreign name."""
    if len(text) < 2 or not _SOUNDS.issuperset(text):
        return None
    odds = sum(min(3.0, _SOUND_CHANCE[character] - log_chance(character)) for character in text) - 3
    return odds - 4 * (2 * sum(_SOUND_CHANCE[character] > -7 for character in text) < len(text))
