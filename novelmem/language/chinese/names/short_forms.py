"""Classical prose clips a name to its last character once it has been given: 李白 becomes 白."""

import re
from collections.abc import Iterator, Sequence

from novelmem.language.chinese.names import context
from novelmem.language.chinese.names.dictionary import frequency
from novelmem.language.chinese.names.script import fold, is_han
from novelmem.language.chinese.names.spelling import split_title, surname_odds, surname_of
from novelmem.language.chinese.names.vocabulary import CUES, TITLES
from novelmem.reading.records import Mention, Page

_RARE_AS_WORD = 2500
_EVERYDAY = 20_000
_STILL_IN_MIND = 600  # characters since the bearer was last named


def short_forms(text: str, page: Page, named: Sequence[Mention]) -> Iterator[Mention]:
    clipped = {name: last for name in page.names if (last := _clipped(page, name))}
    if not clipped:
        return
    # A 字 can be spelt like a full name, but seldom with as sure a surname as its owner has.
    by_surname = sorted(clipped, key=lambda name: surname_odds(surname_of(fold(name))))
    of_bearer = {page.bearer[name]: name for name in by_surname}
    # Who each character stands for, and where they were last seen.
    meant: dict[str, tuple[str, int]] = {}
    for mention in reversed(named):
        if name := of_bearer.get(page.bearer[mention.name]):
            meant[clipped[name]] = (name, -_STILL_IN_MIND)
    passed = 0
    for match in re.finditer(f"[{''.join(clipped.values())}]", text):
        at = match.start()
        while passed < len(named) and named[passed].start <= at:
            if name := of_bearer.get(page.bearer[named[passed].name]):
                meant[clipped[name]] = (name, named[passed].start)
            passed += 1
        if match[0] not in meant or (passed and named[passed - 1].end > at):
            continue
        name, seen_at = meant[match[0]]
        if _is_clipped_name(text, at, in_mind=at - seen_at < _STILL_IN_MIND):
            meant[match[0]] = (name, at)
            yield Mention(at, at + 1, name, "short")


def _clipped(page: Page, name: str) -> str:
    folded = fold(name)
    surname = surname_of(folded)
    whole = surname and len(folded) == len(surname) + 1 and split_title(folded)[1] not in TITLES
    return folded[-1] if whole and page.names[name].kind == "person" and is_han(folded[-1]) else ""


def _is_clipped_name(text: str, at: int, in_mind: bool) -> bool:
    opens, everyday = context.opens_clause(text, at), frequency(text[at]) > _EVERYDAY
    if opens and context.speech_follows(text, at + 1) and (in_mind or not everyday):
        return (text[at] not in CUES["manner"] and text[at] not in CUES["acts"]) or text.startswith(
            "曰", at + 1
        )
    if not in_mind or (frequency(text[at - 1 : at + 1]) > 30 and is_han(text[at - 1 : at])):
        return False
    if frequency(text[at : at + 2]) > 30 and is_han(text[at + 1 : at + 2]):
        return (
            opens
            and not everyday
            and context.deed_follows(text, at + 1)
            and frequency(text[at : at + 2]) < 300
        )
    if frequency(text[at]) < _RARE_AS_WORD:
        return opens or bool(CUES["before person"].ending(text, at)) or context.deed_follows(text, at + 1)
    if everyday:
        return opens and context.deed_follows(text, at + 1) and text[at] not in CUES["manner"]
    return (opens and is_han(text[at + 1 : at + 2])) or text[at - 1 : at] == "谓"
