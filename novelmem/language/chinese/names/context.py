"""What the words on either side of a string say about it, in the same odds as its spelling."""

import re

from novelmem.language.chinese.names.script import HAN, is_han
from novelmem.language.chinese.names.spelling import NOT_PEOPLE, Guess
from novelmem.language.chinese.names.vocabulary import CUES, PERSON_NOUNS

SPEAKER = 5.0
SUBJECT = 2.5
HINT = 1.2
INTRODUCED = 9.0

_MANNER = CUES["manner"].pattern
_SAYS = CUES["says"].pattern
_ACTS = CUES["acts"].pattern
DEED = f"{_MANNER}{{0,3}}(?:{_SAYS}|{_ACTS})"

_DEED = re.compile(DEED)
_SPEECH = re.compile(f'{_MANNER}{{0,2}}(?:{_ACTS}?{_SAYS}{{1,2}}[了着]?[：:，,。“"]|[{HAN}]?曰)')
_SPEECH_LATER = re.compile(f'[{HAN}]{{1,8}}[：:]\\s?[“"]')
_CLOSES_QUOTE = ("”", "’")
_OPENS_QUOTE = ("“", "‘")


def opens_clause(text: str, start: int) -> bool:
    start -= len(CUES["manner"].ending(text, start))
    return not is_han(text[start - 1 : start])


def deed_follows(text: str, end: int) -> bool:
    return _DEED.match(text, end) is not None


def speech_follows(text: str, end: int) -> bool:
    return _SPEECH.match(text, end) is not None


def is_used_as_word(text: str, start: int, end: int) -> bool:
    """Counted, graded or made an adverb, as no name is."""
    if CUES["after word"].starting(text, end) and not text.startswith("地", end - 1):
        return True
    return bool(CUES["before word"].ending(text, start)) and not PERSON_NOUNS.ending(text, start)


def evidence(text: str, start: int, end: int, guess: Guess) -> float:
    if guess.shape in NOT_PEOPLE:
        return _for_other(text, start, end, guess)
    if is_used_as_word(text, start, end):
        return -3.0 if guess.wordlike else -1.0
    found = for_person(text, start, end)
    if guess.shape == "bare" and found < SUBJECT:
        found = 0
    return found or (-0.4 if guess.wordlike else 0.5)


def for_person(text: str, start: int, end: int) -> float:
    before, after = text[start - 1 : start], text[end : end + 1]
    if _DEED.match(text, end):
        if not opens_clause(text, start):
            return SUBJECT if _is_announced(text, start) else HINT / 2
        spoke = before in _CLOSES_QUOTE or _SPEECH.match(text, end) or _SPEECH_LATER.match(text, end)
        return SPEAKER if spoke else SUBJECT
    closed = not is_han(after)
    if _is_announced(text, start):
        return SUBJECT if closed and PERSON_NOUNS.ending(text, start) else HINT
    if PERSON_NOUNS.starting(text, end) or (closed and before in _OPENS_QUOTE) or "、" in (before, after):
        return HINT
    return HINT / 2 if not is_han(before) and after in ("把", "对", "向", "朝", "给", "从", "没", "却") else 0


def _is_announced(text: str, start: int) -> bool:
    return bool(CUES["before person"].ending(text, start) or PERSON_NOUNS.ending(text, start))


def _for_other(text: str, start: int, end: int, guess: Guess) -> float:
    if guess.shape != "thing" and CUES["before word"].ending(text, start):
        return -2.0
    if not is_han(text[start - 1 : start]) and _SPEECH.match(text, end):
        return -SPEAKER
    kinds = ("thing",) if guess.shape == "thing" else (guess.shape, "place")
    found = 2.0 * any(CUES[f"before {kind}"].ending(text, start) for kind in kinds)
    found += 1.5 * any(CUES[f"after {kind}"].starting(text, end) for kind in kinds)
    if text[start - 1 : start] == "《" and text[end : end + 1] == "》":
        found += SPEAKER
    return found or (-0.4 if guess.wordlike else 1.0)
