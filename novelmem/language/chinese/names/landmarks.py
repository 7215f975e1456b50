"""The ways in which a string can name a place, a group or a thing: mostly a stem and a telling ending."""

from functools import lru_cache

from novelmem.language.chinese.names.dictionary import RARE_WORD, frequency, part_of_speech, words
from novelmem.language.chinese.names.spelling import (
    NOT_PEOPLE,
    NOUN_TAGS,
    Guess,
    Shape,
    character_odds,
    is_common_word,
    is_vocabulary,
    sound_odds,
    surname_odds,
    surname_of,
)
from novelmem.language.chinese.names.vocabulary import (
    AFTER_SURNAME,
    CHARACTERS,
    CUES,
    ENDINGS,
    NEVER,
    SURNAMES,
)

_SCENIC = frozenset(CHARACTERS["scenic"])
_NEVER_IN_STEM = NEVER - _SCENIC
_PROPER_TAGS = ("ns", "nr", "nz", "nt", "nrt")
_DIRECTIONS = frozenset("东西南北中正上下内外前后")
_NUMERALS = frozenset("一二两三四五六七八九十百千万几数")
_MOST_BY_SPELLING = 5.2
_BEFORE_NAMES = frozenset[str]().union(*(CUES[f"before {kind}"] for kind in ("word", "person", *NOT_PEOPLE)))
_LAST_CHARACTERS = frozenset(
    ending[-1] for ending in AFTER_SURNAME.union(*(ENDINGS[shape] for shape in NOT_PEOPLE))
)


def as_landmark(text: str) -> list[Guess]:
    proper = text[-1] in _LAST_CHARACTERS or frequency(text) or sound_odds(text) is not None
    if text in ENDINGS["no place"] or not proper:
        return []
    guess = _by_surname(text) or _by_ending(text) or _toponym(text)
    if (
        guess
        and len(text) > 2
        and guess.shape == "place"
        and ENDINGS["seat of group"].ending(text, len(text))
    ):
        return [guess, Guess("group", guess.odds - 0.5, True)]
    return [guess] if guess else []


@lru_cache(1 << 15)
def stem_odds(stem: str) -> float:
    """How like the proper part of such a name this is, from -8 to 4."""
    if (sound_odds(stem) or 0) > 2:
        return 4.0
    parts = words(stem)
    if len(stem) > 1 and frequency(stem) >= RARE_WORD and (_toponym(stem) or part_of_speech(stem) == "nrt"):
        return 3.5
    odds = sum(1.8 if c in _SCENIC else min(1.3, max(-2.0, character_odds(c) / 2)) for c in stem)
    if len(stem) > 2:
        odds -= 4.5 if len(stem) == 3 and len(parts) > 1 else 4.0
    if _leads_up_to_name(parts[0]) or stem[0] == "上" or (stem[-1] not in _SCENIC and _is_cue(stem[-1])):
        odds -= 4
    if len(stem) > 1 and (_NUMERALS.issuperset(stem) or (len(parts) > 1 and stem[-1] in _NUMERALS)):
        odds -= 5
    for word in parts:
        if len(word) > 1 and frequency(word) > 100:
            odds -= 1.5 * (part_of_speech(word) not in NOUN_TAGS) + 1.5 * (frequency(word) > 3000)
    everyday = len(stem) > 1 and frequency(stem) > 1500 and not _SCENIC.issuperset(stem)
    return max(-8.0, min(-1.0 if everyday else 4.0, odds))


def _leads_up_to_name(word: str) -> bool:
    if word in _SCENIC:
        return word == "上"
    return _is_cue(word) or word in "下起得" or part_of_speech(word) in ("v", "p", "d", "c", "r", "f")


def _is_cue(word: str) -> bool:
    return is_vocabulary(word) or word in _BEFORE_NAMES


def _by_surname(text: str) -> Guess | None:
    surname = surname_of(text)
    rest = text[len(surname) :]
    if not surname or rest not in AFTER_SURNAME:
        return None
    odds = surname_odds(surname)
    if (odds < 1 and is_common_word(text)) or (odds < 3 and rest in ENDINGS["army"]):
        return None
    odds += 3.5 if "家" in rest or len(rest) > 1 else 1.5
    return Guess("place" if rest in ENDINGS["seat"] else "group", min(odds, _MOST_BY_SPELLING), odds < 2)


def _by_ending(text: str) -> Guess | None:
    if text[-1] not in _LAST_CHARACTERS or (sound_odds(text) or 0) > 4 or _is_everyday_name(text):
        return None
    found = [
        guess
        for cut in range(max(1, len(text) - 4), len(text))
        for shape in NOT_PEOPLE
        if text[cut:] in ENDINGS[shape] and (guess := _stem_and_ending(text[:cut], text[cut:], shape))
    ]
    return max(found, key=lambda guess: guess.odds, default=None)


def _stem_and_ending(stem: str, ending: str, shape: Shape) -> Guess | None:
    if (
        not _NEVER_IN_STEM.isdisjoint(stem)
        or stem[0] in "一几众诸半整满"
        or "本" in stem[:2]
        or is_vocabulary(stem)
    ):
        return None
    text = stem + ending
    tag = part_of_speech(text) if is_common_word(text) else ""
    if len(text) == 2:
        return _short_place(text, tag) if shape == "place" else None
    if tag and tag not in _PROPER_TAGS:
        return Guess(shape, stem_odds(stem) - 3, True) if tag == "n" else None
    odds = stem_odds(stem) + 1.5 * (ending in ENDINGS["telling"]) + 1.5 * bool(tag) - 3 * (len(stem) == 1)
    if ending in ENDINGS["seat of group"] and len(stem) == 2 and frequency(stem) > 100 and not _is_cue(stem):
        odds = max(odds, 1.5 * (ending in "堂阁殿" and not tag))  # a hall named for its work
    if ending == "号" and stem[-1] == "者":
        odds = max(odds, 4)
    unsure = ending in ENDINGS["other senses"] and not _SCENIC.issuperset(stem)
    return Guess(shape, min(odds - unsure, _MOST_BY_SPELLING), odds < 1 or unsure)


def _is_everyday_name(text: str) -> bool:
    """刘志丹 is no pill."""
    surname = surname_of(text)
    return (
        len(text) == 3
        and len(surname) == 1
        and surname_odds(surname) > 2
        and text[2] in "丹峰图江海山林钟星国"
    )


def _short_place(text: str, tag: str) -> Guess | None:
    if text[0] in _NUMERALS or _is_cue(text[0]):
        return None
    if _leads_up_to_name(text[0]):
        return Guess("place", -3, True) if text[1] in "庄村镇" and not frequency(text) else None
    if text[1] in "州郡县" and tag in ("", "ns"):
        return Guess("place", 5 if tag else stem_odds(text[0]) + 2)
    if tag:
        return Guess("place", 3, True) if tag == "ns" and text[1] == "城" else None
    if text[1] in "城市" and (text[0] in _SCENIC or text[0] in SURNAMES or character_odds(text[0]) > 1):
        return Guess("place", 1 if text[0] in _DIRECTIONS else 3.5)
    return Guess("place", stem_odds(text[0]) - 2, True)


def _toponym(text: str) -> Guess | None:
    """A place with no ending to show it."""
    listed = part_of_speech(text) == "ns" and text not in ENDINGS["no place"]
    if (sound_odds(text) or 0) > 3:
        return Guess("place", 4 if listed else 1, True)
    if not listed or text[0] in NEVER or _DIRECTIONS.issuperset(text) or text[0] in _NUMERALS:
        return None
    if len(text) == 2 and text[1] in ENDINGS["landmark"] and frequency(text) < 1500:
        return None
    if frequency(text) >= 1500:
        return Guess("place", 4.2, True)
    return (
        None if _leads_up_to_name(text[0]) else Guess("place", min(2.5, sum(map(character_odds, text))), True)
    )


def kind_by_ending(text: str, end: int) -> Shape | None:
    return next((shape for shape in NOT_PEOPLE if ENDINGS[shape].ending(text, end)), None)
