"""The ways in which a string can be a person's name."""

import re
from functools import lru_cache

from novelmem.language.chinese.names.dictionary import RARE_WORD, frequency, part_of_speech, words
from novelmem.language.chinese.names.landmarks import stem_odds
from novelmem.language.chinese.names.script import is_han
from novelmem.language.chinese.names.spelling import (
    NOUN_TAGS,
    PERSON_TAGS,
    Guess,
    character_odds,
    given_odds,
    is_common_word,
    is_given_character,
    is_vocabulary,
    sound_odds,
    split_title,
    surname_odds,
    surname_of,
)
from novelmem.language.chinese.names.vocabulary import (
    AFTER_SURNAME,
    CUES,
    ENDINGS,
    NEVER,
    PERSON_NOUNS,
    STYLES,
    SURNAMES,
    TITLES,
    WIVES,
)

_BIRTH_ORDER = re.compile("老?[大二三四五六七八九]")
_PET_ENDINGS = (*"儿哥姐叔姨爷伯娘老妃帝王妞妮丫娃", "哥儿", "姐儿")
_HOMELY = re.compile("[大二三四小].[子娃妮丫蛋]")
_NOT_NOMINAL = frozenset("vdcprmzfuoe")  # the first letters of jieba's tags
_OFFICE_ENDINGS = frozenset("人员师长家者生官主手士兵军令侯王尉史监卿相臣使女妻弟徒友时日后前事")
_MOST_BY_SPELLING = 5.4  # just short of a name: its place in a sentence must agree


def as_person(text: str) -> Guess | None:
    surnamed = text[0] in "老小" or surname_of(text)
    readers = (_titled, _styled, _full, _pet, _foreign) if surnamed else (_styled, _pet, _foreign)
    found = [guess for read in readers if (guess := read(text))]
    best = max(found, key=lambda guess: guess.odds, default=None)
    if (best is None or best.odds < -2) and (bare := _bare(text)) and (best is None or bare.odds > best.odds):
        return bare
    return best


def as_speaker(text: str) -> Guess | None:
    """For a string that speaks, though nothing in its spelling suggests a name: any word can be one."""
    if is_vocabulary(text) or text in STYLES or PERSON_NOUNS.ending(text, len(text)) or _is_phrase(text):
        return None
    if any(
        CUES[cue].starting(text, at) for cue in ("acts", "says", "before person") for at in range(len(text))
    ):
        return None
    counted = text[0] in "三四五六七八九十多数有" and (text[-1] in "人王老" or text[0] == "有")
    if counted or (text[-1] in ENDINGS["common"] and text[-1] != "人" and not is_given_character(text[-1])):
        return None
    if is_common_word(text):
        tag = part_of_speech(text)
        nominal = tag[:1] not in _NOT_NOMINAL or (tag == "v" and frequency(text) < 50)
        return Guess("bare", -5, True) if nominal else None
    whole = all(len(word) == 1 or frequency(word) < RARE_WORD for word in words(text))
    acts = part_of_speech(text[-1]) == "v" and character_odds(text[-1]) < -3
    return Guess("bare", -3, True) if whole and len(text) < 4 and not acts else None


@lru_cache(1 << 14)
def is_epithet(text: str) -> bool:
    """Whether it could be a nickname: it ends in a noun, and is no office, trade or home town."""
    if (
        not all(map(is_han, text))
        or not NEVER.isdisjoint(text)
        or _is_phrase(text)
        or surname_of(text) == text[:2]
    ):
        return False
    if any(
        nouns.ending(text, 3) for nouns in (PERSON_NOUNS, TITLES, ENDINGS["place"], CUES["before person"])
    ):
        return False
    if any(part_of_speech(word) == "ns" for word in (text[:2], text[1:], text)) or frequency(text) > 100:
        return False
    last = words(text)[-1]
    return text[-1] not in _OFFICE_ENDINGS and (last == text or part_of_speech(last) in NOUN_TAGS)


def _full(text: str) -> Guess | None:
    surname = surname_of(text)
    given = text[len(surname) :]
    if not surname or not 1 <= len(given) <= 2 or given in TITLES or is_vocabulary(text[:2]):
        return None
    if (
        given[-1] in NEVER
        or given == "小"
        or (given[0] in NEVER and (given[0] != "不" or frequency(given) > 300))
    ):
        return None
    if is_common_word(text):
        return _full_but_a_word(text, surname_odds(surname), given)
    if given in AFTER_SURNAME:
        return Guess("full", -1 if given in ("军", "兵", "国", "城") else -5, True)
    odds = surname_odds(surname) + given_odds(given)
    if len(given) == 2 and (is_common_word(text[:-1]) or is_vocabulary(given) or given[0] in TITLES):
        odds -= 3 if given[0] not in TITLES or not is_given_character(given[1]) else 0
    if frequency(text) >= RARE_WORD:  # the dictionary takes many words for names
        if len(text) == 2 or text[-1] == text[-2] or not all(map(is_given_character, given)):
            return Guess("full", 4 if odds > 4 else 1, True)
        odds += 2
    wordlike = surname_odds(surname) < (0 if len(text) == 2 else -1) or odds < 1
    return Guess(
        "full", min(_MOST_BY_SPELLING, max(odds, surname_odds(surname) - 6 / len(surname))), wordlike
    )


def _full_but_a_word(text: str, odds: float, given: str) -> Guess | None:
    tag, rare = part_of_speech(text), frequency(text) < 100
    if rare and tag in NOUN_TAGS:
        return Guess("full", min(odds + min(given_odds(given), 0), 1.5) - 0.5, True)
    if all(map(is_given_character, given)) and (odds > -4 or tag in PERSON_TAGS):
        return Guess("full", min(odds, 1) - (1 if tag in PERSON_TAGS else 3), True)
    return Guess("full", -5, True) if tag in PERSON_TAGS else None


def _titled(text: str) -> Guess | None:
    surname, title = split_title(text)
    if not surname:
        return None
    odds, order = surname_odds(surname), _BIRTH_ORDER.match(title)
    if text[0] == title and title in ("老", "小"):
        doubt = odds < 0 or (is_common_word(text) and part_of_speech(text) not in PERSON_TAGS)
        return Guess("titled", odds - 2 * is_common_word(text) + 1 if doubt else 4.5, doubt)
    ordered = order is not None and (title[order.end() :] in TITLES or (order[0] == title and len(title) > 1))
    if title not in TITLES and not ordered:
        return None
    if len(title) > 1:
        if frequency(text[:2]) > 1000 and len(surname) == 1:
            return Guess("titled", odds, True)  # 马上 + 将
        return Guess("titled", min(7, odds + 6), odds < -1)
    if is_common_word(text) and odds < 3:
        return Guess("titled", odds - 2, True)
    return Guess("titled", min(5, odds + 3.4), odds < 0)


def _styled(text: str) -> Guess | None:
    if text.endswith(WIVES) and (husband := _foreign(text[:-2])):
        return Guess("styled", husband.odds + 2)
    stem = text.removesuffix(STYLES.ending(text, len(text)))
    if stem == text or not 1 <= len(stem) <= 3 or not NEVER.isdisjoint(stem) or is_vocabulary(stem):
        return None
    odds = stem_odds(stem) + (1 if len(stem) > 1 else -2)
    return Guess("styled", odds, odds < 2)


def _pet(text: str) -> Guess | None:
    if len(text) == 2 and text[0] in "阿小老" and text[1].isascii():
        return Guess("pet", 5)
    if (
        _HOMELY.fullmatch(text)
        and text[1] not in NEVER
        and not frequency(text)
        and text[1:] not in PERSON_NOUNS
    ):
        return Guess("pet", 1, True)
    if text[0] in "阿小" and len(text) == 2:
        core, odds = text[1], 2.0 if text[0] == "阿" else -1.0
    elif text[1:] in (*_PET_ENDINGS, text[0]):
        core, odds = text[0], -2.0 if text[0] == text[1] or text[1] == "儿" else 0.5
    else:
        return None
    if core in NEVER or core in "众诸" or _BIRTH_ORDER.match(core):
        return None
    odds += max(character_odds(core), -1 if len(set(text)) > 1 else -6)
    if is_common_word(text):
        return Guess("pet", min(odds, 3) - 3, True) if part_of_speech(text) in NOUN_TAGS else None
    return Guess("pet", min(odds, _MOST_BY_SPELLING), text[0] != "阿")


def _foreign(text: str) -> Guess | None:
    odds = sound_odds(text.replace("·", ""))
    if odds is None or not all(text.split("·")):
        return None
    if "·" in text:
        return Guess("foreign", 7 + min(odds, 12) / 12)
    if _is_native_word(text) or text in SURNAMES:
        return None
    if any(is_vocabulary(word) or _is_native_word(word) for word in words(text) if len(word) > 1):
        odds -= 4
    if len(text) > 2 and frequency(text) >= RARE_WORD and part_of_speech(text) in PERSON_TAGS:
        odds = max(odds, 4.5)
    if text[-1] == "里" and frequency(text[:-1]) > 50 and len(text) > 2:
        odds -= 4  # "in the ..."
    # The longer of two readings must be ahead, if only just.
    capped = min(odds, 4) + min(odds, 12) / 12
    if part_of_speech(text) == "ns":
        return Guess("foreign", capped - 2, True)
    return Guess("foreign", capped, odds < 4.5)


def _is_native_word(word: str) -> bool:
    return frequency(word) > 100 and part_of_speech(word) not in (*PERSON_TAGS, "ns", "nz")


def _bare(text: str) -> Guess | None:
    if not 2 <= len(text) <= 4 or not NEVER.isdisjoint(text) or text[-1] in ENDINGS["common"]:
        return None
    verb_first = not _is_nominal(text[0]) and part_of_speech(text[0]) != "m" and character_odds(text[0]) < 3
    if verb_first and not (is_common_word(text) and part_of_speech(text) == "n"):
        return None
    if PERSON_NOUNS.ending(text, len(text)) or TITLES.ending(text, len(text)) or _is_phrase(text):
        return None
    if is_common_word(text):
        proper = part_of_speech(text) in NOUN_TAGS and frequency(text) < 5000
        return Guess("bare", max(-5, min(given_odds(text), 2) / 2 - 4), True) if proper else None
    parts = [part for word in words(text) for part in ([word] if frequency(word) >= RARE_WORD else word)]
    if not all(is_given_character(part) or _is_nominal(part) for part in parts):
        return None
    return Guess("bare", max(-5, min(given_odds(text), 5) - 1.5 * len(text)), True)


@lru_cache(1 << 14)
def _is_nominal(word: str) -> bool:
    return part_of_speech(word) in (*NOUN_TAGS, "a", "b", "", "g", "x") or sound_odds(word * 2) is not None


def _is_phrase(text: str) -> bool:
    """Whether it starts or ends with what goes around a name."""
    if text[0] in "一二两众诸群那这" or CUES["manner"].ending(text, len(text)) or text[0] in CUES["manner"]:
        return True
    parts = words(text)
    return len(parts) > 1 and any(len(w) > 1 and (is_vocabulary(w) or frequency(w) > 2000) for w in parts)
