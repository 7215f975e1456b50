"""What the words on either side of a string say about it, in the same odds as its spelling."""

import re

from novelmem.language.chinese.names.script import HAN, is_han
from novelmem.language.chinese.names.spelling import NOT_PEOPLE, Guess
from novelmem.language.chinese.names.vocabulary import BEINGS, CUES, NEVER, PERSON_NOUNS, TITLES

INTRODUCED = 9.0
SPEAKER = 5.0
DOER = 3.0  # the subject of what only a person does
HINT = 1.5
FRAMED = 0.8  # between grammar words, as any noun may be

_MANNER = CUES["manner"].pattern
_SAYS = CUES["says"].pattern
_ACTS = CUES["acts"].pattern
DEED = f"(?:{_MANNER}{{0,3}}(?:{_SAYS}|{_ACTS}))"
SPEECH = f'(?:{_MANNER}{{0,2}}(?:{_ACTS}?{_SAYS}{{1,2}}[了着]?(?:[：:“"。]|[，,][“"])|曰))'
PREDICATE = f"{_MANNER}{{0,2}}(?:{CUES['follows subject'].pattern}|[{HAN}][了着])"

_DEED = re.compile(DEED)
_PREDICATE = re.compile(PREDICATE)
_SPEECH = re.compile(f"{SPEECH}|{_MANNER}{{0,2}}[{HAN}]曰")
_SPEECH_IN_A_MANNER = re.compile(f"[{HAN}]{{2,4}}地{SPEECH}")
_IS_A = re.compile(f"(?:[就本曾原]?是|乃|，(?=一[个位名]))(?![没不有在])[{HAN}]{{2,14}}(?![{HAN}])")
_OF_A_BODY = frozenset("身面的手心怀脸眼头肩背耳家那这处房屋旁对跟口脚腰额胸床和与")
_SPEECH_LATER = re.compile(f'[{HAN}]{{1,8}}(?:，[{HAN}]{{1,8}})?[：:]\\s?[“"]')
_CLOSES_QUOTE = ("”", "’")
_OPENS_QUOTE = ("“", "‘")


def opens_clause(text: str, start: int) -> bool:
    start -= len(CUES["manner"].ending(text, start))
    return not is_han(text[start - 1 : start])


def deed_follows(text: str, end: int) -> bool:
    return _DEED.match(text, end) is not None


def ends_as_name(text: str, end: int) -> bool:
    return not is_han(text[end : end + 1]) or deed_follows(text, end) or text[end] in "从把对向朝跟和在被"


def speech_follows(text: str, end: int) -> bool:
    return _SPEECH.match(text, end) is not None


def is_used_as_word(text: str, start: int, end: int) -> bool:
    """Counted, graded or made an adverb, as no name is."""
    if CUES["after word"].starting(text, end):
        return True
    return bool(CUES["before word"].ending(text, start)) and not PERSON_NOUNS.ending(text, start)


def is_located(text: str, start: int, end: int) -> bool:
    """Whether someone goes there or is there, or it is said to be a town."""
    if CUES["after place only"].starting(text, end):
        return True
    if said := _IS_A.match(text, end):
        return bool(CUES["kind of place"].ending(text, said.end()))
    led_to = CUES["before place only"].ending(text, start) and not PERSON_NOUNS.ending(text, start)
    return bool(led_to) and text[end : end + 1] not in _OF_A_BODY


def _is_someone(text: str, end: int) -> bool:
    """Whether it is said to be a sort of person."""
    said = _IS_A.match(text, end)
    if said is None:
        return False
    return text[said.end() - 1] in "员师生医" or any(
        nouns.ending(text, said.end()) for nouns in (PERSON_NOUNS, BEINGS)
    )


def _is_miscut(text: str, start: int, end: int, guess: Guess, classical: bool) -> bool:
    """Whether its first or last character belongs to a neighbour."""
    if guess.shape in NOT_PEOPLE:
        return len(CUES["acts"].ending(text, start + 1)) > 1
    if classical and end - start == 2 and text[end - 1] == "之":
        return True
    if guess.shape != "full":
        return False
    if text[end : end + 1] in ("了", "着") or PERSON_NOUNS.ending(text, start + 1):
        return True
    return (
        classical
        and guess.odds < 3.5
        and text[start + 1] not in CUES["manner"]
        and deed_follows(text, start + 1)
    )


def evidence(text: str, start: int, end: int, guess: Guess, classical: bool) -> float:
    """Classical prose is full of verse, whose every phrase is spelt like a name."""
    if text[end - 1] in "道说曰" and text[end : end + 1] in ("：", "“"):
        return -SPEAKER
    if _is_miscut(text, start, end, guess, classical):
        return -DOER
    if guess.shape in NOT_PEOPLE:
        found = _for_landmark(text, start, end, guess)
    elif is_used_as_word(text, start, end):
        found = -3.0 if guess.wordlike else -1.0
    else:
        found = for_person(text, start, end)
        if (title := TITLES.starting(text, end))[1:] and (guess.shape == "foreign" or not guess.wordlike):
            found = max(found, for_person(text, start, end + len(title)))
    if found == SPEAKER and guess.wordlike and text[start - 1 : start] == "，":
        return DOER  # the subject may have been dropped, and this be its gesture
    if found < 0 or found > FRAMED:
        return found
    if guess.wordlike:
        return -0.4 if guess.odds < 2 else found / 2 - 0.1
    return found / 2 if classical else found or 0.6


def for_person(text: str, start: int, end: int) -> float:
    before, after = text[start - 1 : start], text[end : end + 1]
    opens, described = opens_clause(text, start), bool(PERSON_NOUNS.ending(text, start))
    governed = described or bool(CUES["before person"].ending(text, start))
    if _DEED.match(text, end):
        if not (opens or described):
            return DOER if governed or _SPEECH.match(text, end) else HINT
        spoke = before in _CLOSES_QUOTE or _SPEECH.match(text, end) or _SPEECH_LATER.match(text, end)
        return SPEAKER if spoke else DOER
    if before in _CLOSES_QUOTE and _SPEECH_IN_A_MANNER.match(text, end):
        return SPEAKER
    if ((opens or after == "，") and _is_someone(text, end)) or (
        opens and CUES["reveals"].starting(text, end)
    ):
        return DOER
    closed, predicated = not is_han(after), _PREDICATE.match(text, end) is not None
    if predicated and opens and after != "的" and (before in _CLOSES_QUOTE or _SPEECH_LATER.match(text, end)):
        return DOER
    if described and (closed or predicated):
        return DOER
    called = closed and before in _OPENS_QUOTE
    if called or PERSON_NOUNS.starting(text, end) or "、" in (before, after) or (opens and predicated):
        return HINT
    if governed or (predicated and before == "的"):
        return HINT
    return FRAMED * ((opens or before in NEVER) and (closed or predicated or after in NEVER))


def _for_landmark(text: str, start: int, end: int, guess: Guess) -> float:
    before, after = text[start - 1 : start], text[end : end + 1]
    if not is_han(before) and _DEED.match(text, end) and guess.shape != "group":
        return -DOER
    if before + after == "《》" or (before + after == "“”" and text[end - 1] == "号"):
        return SPEAKER
    found = 2.0 * bool(CUES[f"before {guess.shape}"].ending(text, start))
    found += (3.0 if guess.shape == "group" else 1.5) * bool(CUES[f"after {guess.shape}"].starting(text, end))
    if not found and guess.shape != "thing" and CUES["before word"].ending(text, start):
        return -2.0
    framed = not is_han(before) or before in NEVER or not is_han(after) or after in NEVER
    return found or (1.0 if framed and not guess.wordlike else 0)
