"""Going far away, being locked up and coming back, in English."""

import re
from collections.abc import Iterator

from novelmem.continuity.absences import Absence
from novelmem.language.english.names.lexicon import WORLD_PLACES
from novelmem.reading.leaf import Leaf
from novelmem.reading.records import Mention

_PRISON = r"(?:prison|jail|gaol|dungeons?|cells?|lock-?up|brig|custody)\b"
_JOURNEY = (
    r"arriv\w+|journey\w*|voyage\w*|travel\w*|landed|visit\w*"
    r"|return\w*|(?:c[ao]me|coming|got|is|was) (?:back|home)"
)
PRISON = re.compile(rf"(?i)\b(?:{_PRISON}|prisoner|bars\b|guards?\b|warder|[gj]a[oi]ler|chains|court|trial)")
TRAVELS = re.compile(rf"(?i)\b(?:{_JOURNEY}|reached|sailed|flew|telephone|phone|screen|letter)\b")
ENDS = re.compile(
    rf"(?i)\b(?:{_JOURNEY}|back|home|again|came|come|coming|releas\w+|free\w*|escap\w+|pardon\w*|bail\w*|let out"
    r"|acquit\w+|rescu\w+|ransom\w*|expected|join\w*)\b"
)
LONG_AFTER = re.compile(
    r"(?i)\b(?:weeks?|fortnight|months?|years?) (?:later|after\w*|(?:had )?(?:passed|gone by|went by))"
    r"|\b(?:next|following) (?:spring|summer|autumn|winter|year|month)"
)
AT_ONCE = re.compile(r"\b[Aa]t (?:that|the) (?:very same|very|same) (?:moment|hour|instant|time)\b")
WITHIN = re.compile(r"\b(?:in|at) (?:the )?$")
_AWAY = re.compile(
    r"(?: (?:had|has|is|was|been|now|still|already))*"
    rf"(?: (?P<held>(?:(?:thrown|put|locked|shut|held|lay|lies|sent|taken)(?: up)? )?(?:in|into|to) "
    rf"(?:the |a )?{_PRISON}"
    r"|imprisoned|jailed|behind bars)"
    r"| (?:(?P<far>(?:set )?sail(?:ed)?|emigrated|embarked|(?:far |miles )?away|exiled|banished)|left"
    r"|gone|departed|flown|flew)"
    r" (?:for|to|in) (?:the )?|(?:(?<=is)|(?<=still)) in )"
)


def absences(leaf: Leaf) -> Iterator[Absence]:
    text, names = leaf.page.text, leaf.page.names
    for mention in leaf.page.mentions:
        found = _AWAY.match(text, mention.end)
        if not found or names[mention.name].kind != "person":
            continue
        if found["held"]:
            yield Absence(mention.start, found.end(), mention.name, found["held"], held=True)
        elif place := re.match(r"[A-Z]\w+(?: [A-Z]\w+)?(?!['’\w])", text[found.end() : found.end() + 40]):
            known = names.get(place[0])
            if place[0].lower() in WORLD_PLACES or (found["far"] and (not known or known.kind == "place")):
                yield Absence(mention.start, found.end() + place.end(), mention.name, place[0])


def is_subject(leaf: Leaf, mention: Mention) -> bool:
    text = leaf.page.text
    return text[mention.end : mention.end + 1] == " " and text[mention.start : mention.end].lower() not in (
        "his",
        "her",
    )
