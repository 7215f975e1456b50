"""Proposes the strings of a chapter that might be names. It errs on the side of too many."""

import re
from collections.abc import Iterator

from novelmem.language.chinese.names.context import DEED
from novelmem.language.chinese.names.dictionary import part_of_speech
from novelmem.language.chinese.names.script import HAN
from novelmem.language.chinese.names.spelling import NOT_PEOPLE
from novelmem.language.chinese.names.vocabulary import (
    CHARACTERS,
    CUES,
    ENDINGS,
    NEVER,
    STYLES,
    SURNAMES,
    TITLES,
)

_LETTER = f"(?:(?![{CHARACTERS['never']}])[{HAN}])"
_SOUND = f"[{CHARACTERS['sound']}{CHARACTERS['rare sound']}]"

_SURNAME = re.compile(f"(?=({SURNAMES.pattern})(?:不?{_LETTER}))")
_SUBJECT = re.compile(f"(?<![{HAN}])(?!{_LETTER}(?:{CUES['says'].pattern}))那?({_LETTER}{{2,4}}?){DEED}")
_PET = re.compile(f"(?=([阿小老](?:{_LETTER}|[A-Z](?![A-Za-z]))))")
_FOREIGN = re.compile(f"{_SOUND}{{2,12}}(?:·{_SOUND}{{1,12}}){{0,3}}")
_ENDING = re.compile("|".join(phrases.pattern for phrases in [STYLES, *(ENDINGS[k] for k in NOT_PEOPLE)]))
_AFTER_PLACE_CUE = re.compile(f"{CUES['before place'].pattern}(?=({_LETTER}{{2,3}}))")


def candidates(text: str, edges: set[int]) -> set[str]:
    """`edges` are the offsets between dictionary words."""
    found = {subject[1] for subject in _SUBJECT.finditer(text)}
    found.update(pet[1] for pet in _PET.finditer(text) if pet.start() in edges)
    found.update(_surnamed(text, edges), _foreign(text, edges), _with_endings(text, edges))
    for cue in _AFTER_PLACE_CUE.finditer(text):
        found.update(word for word in (cue[1], cue[1][:2]) if part_of_speech(word) == "ns")
    return found


def _surnamed(text: str, edges: set[int]) -> Iterator[str]:
    for surname in _SURNAME.finditer(text):
        start, end = surname.span(1)
        if start not in edges:
            continue
        yield text[start : end + 1]
        if _is_letter(text[end + 1 : end + 2]):
            yield text[start : end + 2]
        for skip in (0, 1):  # 王二爷
            if title := TITLES.starting(text, end + skip):
                yield text[start : end + skip] + title


def _is_letter(character: str) -> bool:
    return character.isalpha() and not character.isascii() and character not in NEVER


def _foreign(text: str, edges: set[int]) -> Iterator[str]:
    """A neighbour may happen to spell a sound too, so each end can be off by a character or two."""
    for run in _FOREIGN.finditer(text):
        for start in range(run.start(), run.start() + 2):
            for end in range(max(start + 2, run.end() - 2), run.end() + 1):
                if start in edges:
                    yield text[start:end]


def _with_endings(text: str, edges: set[int]) -> Iterator[str]:
    for ending in _ENDING.finditer(text):
        for end in {ending.end(), ending.start() + 1} & edges:
            start = ending.start() - 1
            while start >= max(0, ending.start() - 5) and _is_letter(text[start]):
                if start in edges:
                    yield text[start:end]
                start -= 1
