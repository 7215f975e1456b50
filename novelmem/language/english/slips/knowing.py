"""How English shows that someone knows a thing, tells it, has been somewhere or has done something."""

import re

from novelmem.continuity.denials import Denial
from novelmem.language.english.slips.stems import stem
from novelmem.language.english.slips.subjects import plain
from novelmem.language.wordlists import word_list
from novelmem.reading.leaf import Leaf

_WORD = re.compile("[a-z]+")
SECRECY = "secret secretly actually really real truly true truth fact"
IDLE = ("name", "idea", "news", "fact", "matter", "thing", "place", "time", "day")
SEEING = ("seen", "saw", "see", "beheld", "set", "laid", "clapped", "met")
KNOWS = re.compile(
    r"\b(?:knew|knows|had known|learned|learnt|remembered|was aware|told|explained|reminded)\b"
)
ASKS_NAME = re.compile(
    r"(?:what(?: is|'s| was)|may i (?:ask|know|have)|tell me) your name|who (?:are|might) you(?: be)?\?"
)
GIVES_NAME = re.compile(r"(?:name(?: is|'s)|\bi(?: am|'m)(?: called)?|call me|[“\"]) ?\Z")
_TELLS = re.compile(r"\b(?:told|confessed|confided|explained|related|recounted|described)\b")
_UNSURE = re.compile(
    r"\b(?:never|not|no|nothing|nobody|if|whether|perhaps|suppose|will|shall|would)\b|n't|\?"
)
_ARRIVES = re.compile(
    r"\b(?:(?:arrived|stayed|stopped|dined|lunched|called|lived|stood|sat|slept|spent [a-z ]{3,16}|was|were|been)"
    r" (?:[a-z]+ ){0,2}?(?:at|in|inside)|(?:went|came|drove|rode|walked|returned|gone|come|got|been)"
    r" (?:[a-z]+ ){0,2}?(?:to|into|through)|reached|entered|visited|left|boarded"
    r"|(?:[a-z]+ed|made|took|slid|crept|ran) (?:[a-z]+ ){0,8}?(?:into|inside|aboard)) (?:the )?\Z"
)
_OF_PLACE = re.compile(r"'s| (?:road|lane|windows?|people|party|ladies|family|coach|train)\b")
_SHOWN_BY: dict[str, set[str]] = {}
for _row in word_list("english", "slips/experiences"):
    for _verb in _row.partition(":")[0].split():
        _SHOWN_BY.setdefault(_verb, set()).update(_row.partition(":")[2].split())
_OBJECT_REACH = 6  # words


def spelling(word: str) -> str:
    """A pattern for the words that have this stem."""
    root = re.escape(word.rstrip("ey") or word)
    return rf"{root}(?<![a-z]{root}){root[-1]}?(?:e|y|s|i?es|i?ed|y?ing)?\b"


def tells(leaf: Leaf, start: int, end: int) -> bool:
    return bool(_TELLS.search(plain(leaf), start, end)) and not is_unsure(leaf, start, end)


def is_unsure(leaf: Leaf, start: int, end: int) -> bool:
    return bool(_UNSURE.search(plain(leaf), start, end))


def is_at(leaf: Leaf, start: int, end: int) -> int | None:
    """The verb that puts someone at the place named in this span."""
    text = plain(leaf)
    arrives = _ARRIVES.search(text, max(0, start - 70), start)
    return arrives.start() if arrives and not _OF_PLACE.match(text, end) else None


def done_at(leaf: Leaf, start: int, end: int, denial: Denial) -> int | None:
    """The verb in this span that shows the denied thing being done."""
    words, shown = list(_WORD.finditer(plain(leaf), start, end)), _SHOWN_BY.get(denial.verb, set())
    for at, word in enumerate(words):
        if word[0] in shown or (not shown and stem(word[0]) == stem(denial.verb) != ""):
            following = [each[0] for each in words[at + 1 : at + 1 + _OBJECT_REACH]]
            auxiliary = word[0] == "had" and following[:1] not in (["the"], ["a"], ["some"], ["an"])
            if not auxiliary and denial.words[-1] in map(stem, following):
                return word.start()
    return None
