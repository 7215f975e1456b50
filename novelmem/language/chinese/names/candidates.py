"""Proposes the strings of a chapter that might be names. It errs on the side of too many."""

import re
from collections import Counter
from collections.abc import Iterator

from novelmem.language.chinese.names.context import DEED, PREDICATE, SPEECH, deed_follows
from novelmem.language.chinese.names.dictionary import frequency, part_of_speech
from novelmem.language.chinese.names.script import HAN
from novelmem.language.chinese.names.spelling import NOT_PEOPLE, is_vocabulary, surname_odds
from novelmem.language.chinese.names.vocabulary import (
    CHARACTERS,
    CUES,
    ENDINGS,
    NEVER,
    STYLES,
    SURNAMES,
    TITLES,
    WIVES,
)

_LETTER = f"(?:(?![{CHARACTERS['never']}])[{HAN}])"
_IN_STEM = frozenset(CHARACTERS["scenic"])
_SOUND = f"[{CHARACTERS['sound']}{CHARACTERS['rare sound']}]"

_SURNAME = re.compile(f"(?=({SURNAMES.pattern})(?:不?{_LETTER}))")
_SUBJECT = re.compile(
    f"(?<![{HAN}])(?!{_LETTER}(?:{CUES['says'].pattern}))那?({_LETTER}{{2,4}}?)(?:{DEED}|{PREDICATE})"
)
_SPEAKER = re.compile(
    f"(?<![{HAN}，、“])(?!{SPEECH}|.{SPEECH})(?:那|只见|只听得?)?({_LETTER}{{2,4}}?)(?={SPEECH})"
)
_CLIPPED_SPEAKER = re.compile(f"(?<![{HAN}])({_LETTER})(?:大?[笑怒惊叹问答谏喜])?曰")
_PET = re.compile(f"(?=([阿小老](?:{_LETTER}|[A-Z](?![A-Za-z]))))")
_FOREIGN = re.compile(f"{_SOUND}{{2,12}}(?:·{_SOUND}{{1,12}}){{0,3}}")
_ENDING = re.compile("|".join(phrases.pattern for phrases in [STYLES, *(ENDINGS[k] for k in NOT_PEOPLE)]))
_AFTER_PLACE_CUE = re.compile(f"{CUES['before place'].pattern}(?=([{HAN}]{{2,4}}))")


def clipped_speakers(text: str) -> set[str]:
    """The characters that speak by themselves, as in 白曰."""
    found = {given for given in _CLIPPED_SPEAKER.findall(text) if not is_vocabulary(given)}
    return {given for given in found if given not in TITLES and given not in "帝众王后或诗书名故主人客"}


def clipped_in_full(text: str, clipped: set[str]) -> set[str]:
    """Where 白曰 has someone speak, 李白 is a name, however like a phrase it looks."""
    named = (surname[1] + text[surname.end(1)] for surname in _SURNAME.finditer(text)) if clipped else ()
    counts = Counter(name for name in named if name[-1] in clipped)
    commonest = {name[-1]: name for name, _ in reversed(counts.most_common())}
    return {name for name in counts if commonest[name[-1]] == name or surname_odds(name[:-1]) > 2}


def speakers(text: str) -> set[str]:
    """Whatever opens a sentence and then speaks."""
    return set(_SPEAKER.findall(text))


def candidates(text: str, edges: set[int]) -> set[str]:
    """`edges` are the offsets between dictionary words."""
    found = {subject[1] for subject in _SUBJECT.finditer(text) if can_end(text, subject.end(1), edges)}
    found.update(pet[1] for pet in _PET.finditer(text) if pet.start() in edges)
    found.update(_surnamed(text, edges), _foreign(text, edges), _with_endings(text, edges))
    for cue in _AFTER_PLACE_CUE.finditer(text):
        found.update(word for word in (cue[1], cue[1][:3], cue[1][:2]) if part_of_speech(word) == "ns")
    return found


def can_end(text: str, end: int, edges: set[int]) -> bool:
    """Between words, or where the dictionary joined a name's last character to the next word by chance."""
    if end in edges:
        return True
    return frequency(text[end - 1 : end + 1]) < 300 and (
        deed_follows(text, end) or text[end : end + 1] in "从在和"
    )


def _surnamed(text: str, edges: set[int]) -> Iterator[str]:
    for surname in _SURNAME.finditer(text):
        start, end = surname.span(1)
        if start not in edges:
            continue
        if can_end(text, end + 1, edges):
            yield text[start : end + 1]
        if _is_letter(text[end + 1 : end + 2]) and can_end(text, end + 2, edges):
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
                    if text.startswith(WIVES, end):
                        yield text[start : end + 2]


def _with_endings(text: str, edges: set[int]) -> Iterator[str]:
    for ending in _ENDING.finditer(text):
        for end in {ending.end(), ending.start() + 1} & edges:
            start = ending.start() - 1
            while start >= max(0, ending.start() - 5) and (
                _is_letter(text[start]) or text[start] in _IN_STEM
            ):
                if start in edges and (end - start > 2 or text[end - 1] in ENDINGS["place"]):
                    yield text[start:end]
                start -= 1
