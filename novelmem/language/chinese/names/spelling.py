"""What a string could be the name of, going by its spelling alone.

Odds are natural logarithms: how much likelier the characters are in a name than in ordinary prose.
"""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from novelmem.language.chinese.names.dictionary import frequency, log_chance, part_of_speech, words
from novelmem.language.chinese.names.vocabulary import (
    CHARACTERS,
    CUES,
    ENDINGS,
    NEVER,
    PERSON_NOUNS,
    STYLES,
    SURNAME_GRADE,
    SURNAMES,
    TITLES,
)

# full 李明 · titled 李老师, 老李 · pet 阿明, 明儿 · styled 紫阳真人 · foreign 玛丽 · bare 紫阳
Shape = Literal["full", "titled", "pet", "styled", "foreign", "bare", "latin", "place", "group", "thing"]
NOT_PEOPLE: tuple[Shape, ...] = ("place", "group", "thing")


class Guess(NamedTuple):
    shape: Shape
    odds: float
    wordlike: bool = False  # ordinary prose has this string too, so that recurring proves nothing


_SURNAME_ODDS = {"double": 5.0, "plain": 3.0, "mixed": 0.5, "wordlike": -1.5, "doubtful": -4.0}
_GIVEN_CHANCE = {
    character: chance
    for grade, chance in [("occasional", -8.5), ("usual", -6.8), ("favourite", -5.3)]
    for character in CHARACTERS[grade]
}
_SOUND_CHANCE = dict.fromkeys(CHARACTERS["rare sound"], -7.0) | dict.fromkeys(CHARACTERS["sound"], -4.8)
_SCENIC = frozenset(CHARACTERS["scenic"])
_NOUN_TAGS = ("n", "nr", "nrt", "nrfg", "nz", "ns")
_PERSON_TAGS = ("nr", "nrt", "nrfg")
_BIRTH_ORDER = re.compile("[大二三四五六七八九]|老[大二三四五六七八九]$")
_RARE_WORD = 10  # the dictionary holds many chance strings with a count below this


@lru_cache(1 << 17)
def guesses(text: str) -> tuple[Guess, ...]:
    """The best reading as a person, if any, and then the best as something else."""
    if is_vocabulary(text):
        return ()
    people = [guess for read in (_titled, _styled, _full, _pet, _foreign, _bare) if (guess := read(text))]
    other = _by_surname(text) or _by_ending(text) or _toponym(text)
    person = max(people, key=lambda guess: guess.odds, default=None)
    return tuple(guess for guess in (person, other) if guess)


def is_vocabulary(text: str) -> bool:
    return text in PERSON_NOUNS or text in CUES["manner"] or text in CUES["acts"] or text in CUES["says"]


def surname_of(name: str) -> str:
    surname = SURNAMES.starting(name, 0)
    return surname[:1] if surname == name and surname[:1] in SURNAMES else surname


def split_title(name: str) -> tuple[str, str]:
    """The surname and the title of a titled name."""
    if name[0] in "老小" and name[1:] in SURNAMES:
        return name[1:], name[0]
    surname = surname_of(name)
    return surname, name[len(surname) :]


def is_common_word(text: str) -> bool:
    """Whether the dictionary has it, other than as someone's name."""
    if frequency(text) < _RARE_WORD:
        return False
    surname = surname_of(text)
    sure = SURNAME_GRADE.get(surname) in ("double", "plain") or (len(text) > 2 and surname != "")
    return not (sure and part_of_speech(text) in _PERSON_TAGS)


def given_odds(given: str) -> float:
    apart = sum(map(log_chance, given))
    return min(6.0, sum(map(_character_odds, given)) - 1.5 * (len(given) - 1)) - min(
        3.0, log_chance(given) - apart
    )


@lru_cache(1 << 14)
def _character_odds(character: str) -> float:
    if character in NEVER:
        return -6.0
    if character in _GIVEN_CHANCE:
        return min(4.0, _GIVEN_CHANCE[character] - log_chance(character))
    if character in CUES["acts"] or character in CUES["says"]:
        return -5.0
    return min(3.0, -11.5 - log_chance(character)) - 2 * (part_of_speech(character) == "v")


def _full(text: str) -> Guess | None:
    surname = surname_of(text)
    given = text[len(surname) :]
    if not surname or not 1 <= len(given) <= 2 or given[-1] in NEVER or given in TITLES:
        return None
    if given[0] in NEVER and (given[0] != "不" or frequency(given) > 300):
        return None
    grade = SURNAME_GRADE[surname]
    odds = _SURNAME_ODDS[grade] + given_odds(given)
    if is_common_word(text):
        if not all(_GIVEN_CHANCE.get(character, -9) > -7 for character in given):
            return None if part_of_speech(text) not in _PERSON_TAGS else Guess("full", -7, True)
        return Guess("full", -1.5 if part_of_speech(text) in _PERSON_TAGS and grade == "mixed" else -4, True)
    if given in ENDINGS["clan"] or given in ENDINGS["seat"]:
        return Guess("full", -3, True)
    if frequency(text) and part_of_speech(text) in _PERSON_TAGS:
        odds += 1.5 if frequency(text) < _RARE_WORD else 3
    elif len(given) == 2 and is_common_word(text[:-1]):
        odds -= 3
    return Guess("full", max(odds, -3 if grade == "plain" else -8), grade in ("wordlike", "doubtful"))


def _titled(text: str) -> Guess | None:
    surname, title = split_title(text)
    order = _BIRTH_ORDER.match(title)
    familiar = text[0] in "老小" and title == text[0]
    if not surname or not (familiar or title in TITLES or (order and title[order.end() :] in TITLES)):
        return Guess("titled", 5) if surname and order and order[0] == title and len(title) > 1 else None
    odds = _SURNAME_ODDS[SURNAME_GRADE[surname]]
    if frequency(text) >= _RARE_WORD and odds < 3 and len(text) == 2:
        return Guess("titled", odds - 2, True)
    if len(title) > 1:
        return Guess("titled", odds + (7 if odds > -4 else 4), odds <= -4)
    return Guess("titled", odds + 2, odds < 0)


def _styled(text: str) -> Guess | None:
    stem = text.removesuffix(STYLES.ending(text, len(text)))
    if stem == text or not 1 <= len(stem) <= 3 or not NEVER.isdisjoint(stem) or is_vocabulary(stem):
        return None
    return Guess("styled", _stem_odds(stem) + (1 if len(stem) > 1 else -2))


def _pet(text: str) -> Guess | None:
    if len(text) == 2 and text[0] in "阿小老" and text[1].isascii():
        return Guess("pet", 5)
    if text[0] in "阿小" and len(text) == 2:
        core, odds = text[1], 2.0 if text[0] == "阿" else -1.0
    elif text[1:] in ("儿", "哥", "姐", "叔", "姨", "爷", "伯", "娘", "妃", "帝", "哥儿", "姐儿", text[0]):
        core, odds = text[0], -2.0
    else:
        return None
    if core in NEVER or _BIRTH_ORDER.match(core):
        return None
    odds += _character_odds(core)
    if is_common_word(text):
        return Guess("pet", min(odds, 2) - 4, True) if part_of_speech(text) in _NOUN_TAGS else None
    return Guess("pet", odds, text[0] != "阿")


def _foreign(text: str) -> Guess | None:
    letters = text.replace("·", "")
    if len(letters) < 2 or not all(text.split("·")) or not all(c in _SOUND_CHANCE for c in letters):
        return None
    odds = sum(min(3.0, _SOUND_CHANCE[c] - log_chance(c)) for c in letters) - 3
    if "·" in text:
        return Guess("foreign", max(odds, 7))
    if is_common_word(text) and part_of_speech(text) not in ("nr", "nrt", "ns", "nz"):
        return None
    # A foreign word is as often a place or a brand, so that it takes a cue to make it a person.
    return Guess("foreign", min(odds, 4.5), True)


def _bare(text: str) -> Guess | None:
    if not 2 <= len(text) <= 4 or not NEVER.isdisjoint(text) or text[-1] in ENDINGS["common"]:
        return None
    if PERSON_NOUNS.ending(text, len(text)) or TITLES.ending(text, len(text)) or _is_phrase(text):
        return None
    if is_common_word(text):
        proper = part_of_speech(text) in _NOUN_TAGS and frequency(text) < 5000
        return Guess("bare", min(given_odds(text), 1) / 2 - 5, True) if proper else None
    return Guess("bare", max(-6, min(given_odds(text), 4) - 1.5 * len(text)), True)


def _is_phrase(text: str) -> bool:
    """Whether it starts or ends with what goes around a name."""
    if text[0] in "一二两众诸那这" or CUES["manner"].ending(text, len(text)):
        return True
    return any(len(word) > 1 and (is_vocabulary(word) or frequency(word) > 5000) for word in words(text)[:4])


def _stem_odds(stem: str) -> float:
    """How like the proper part of a place's or a treasure's name this is, from -8 to 4."""
    if len(stem) > 1 and (foreign := _foreign(stem)) and foreign.odds > 2:
        return 4.0
    odds = sum(1.8 if c in _SCENIC else min(1.2, max(-2.5, _character_odds(c) / 2 - 0.3)) for c in stem)
    parts = words(stem)
    if len(stem) == 3:
        odds -= 3.5 if len(parts[0]) == 1 else 2.5
    for word in parts:
        if len(word) > 1 and frequency(word) >= _RARE_WORD and part_of_speech(word) not in _NOUN_TAGS:
            odds -= 2.5
        odds -= 1.5 * (len(word) > 1 and frequency(word) > 3000 and part_of_speech(word) != "ns")
    return max(-8.0, min(4.0, odds))


def _by_surname(text: str) -> Guess | None:
    surname = surname_of(text)
    rest = text[len(surname) :]
    if not surname or (rest not in ENDINGS["clan"] and rest not in ENDINGS["seat"]):
        return None
    odds = _SURNAME_ODDS[SURNAME_GRADE[surname]]
    if odds < 0.5 and is_common_word(text) and part_of_speech(text) != "ns":
        return None
    odds += 3.5 if "家" in rest or len(rest) > 1 else 1.5
    return Guess("group" if rest in ENDINGS["clan"] else "place", odds, odds < 2)


def _by_ending(text: str) -> Guess | None:
    ending, shape = max(((ENDINGS[kind].ending(text, len(text)), kind) for kind in NOT_PEOPLE), key=_length)
    stem = text[: len(text) - len(ending)]
    if not ending or not stem or not NEVER.isdisjoint(stem) or stem[0] in "一几众诸半整满本":
        return None
    if len(stem) > 4 and not _foreign(stem) or is_vocabulary(stem):
        return None
    tag = part_of_speech(text) if is_common_word(text) else ""
    if len(text) == 2:
        if shape != "place":
            return None
        if ending in "州郡县" and tag in ("", "ns"):
            return Guess(shape, 5 if tag else _stem_odds(stem) + 1)
        return None if tag else Guess(shape, _stem_odds(stem) - 2, True)
    if tag and tag not in ("ns", "nr", "nz", "nt", "nrt"):
        return Guess(shape, _stem_odds(stem) - 4, True) if tag == "n" else None
    odds = _stem_odds(stem) + (len(ending) > 1) + 1.5 * bool(tag) - 2 * (len(stem) == 1)
    return Guess(shape, min(odds, 5), odds < 0)


def _toponym(text: str) -> Guess | None:
    if (foreign := _foreign(text)) and foreign.odds > 2:
        return Guess("place", 2 if part_of_speech(text) == "ns" else -1, True)
    if part_of_speech(text) == "ns" and NEVER.isdisjoint(text):
        odds = given_odds(text) if len(text) == 2 else 0
        return Guess("place", max(-3, min(odds, 2)), True)
    return None


def _length(found: tuple[str, Shape]) -> int:
    return len(found[0])
