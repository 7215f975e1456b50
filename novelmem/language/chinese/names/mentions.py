"""Stage three: where a chapter's names are used as names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from novelmem.language.chinese.names import context
from novelmem.language.chinese.names.dictionary import frequency, log_chance
from novelmem.language.chinese.names.script import fold, is_classical, is_han
from novelmem.language.chinese.names.short_forms import short_forms
from novelmem.language.chinese.names.spelling import is_common_word
from novelmem.language.chinese.names.vocabulary import CUES, SURNAME_GRADE, Phrases
from novelmem.reading.records import Mention, Page

_NAME_CHANCE = -7.0  # the log of the chance that a word of the chapter is one given name of its cast
_WORDLIKE_CHANCE = -9.5


def find_mentions(page: Page) -> list[Mention]:
    if not page.names:
        return []
    text = fold(page.text)
    found = _without_common_words(text, page, list(_spelt(text, page)))
    if is_classical(text):
        found = sorted([*found, *short_forms(text, page, found)], key=lambda mention: mention.start)
    return found


def _spelt(text: str, page: Page) -> Iterator[Mention]:
    names = Phrases(page.names)
    taken = 0
    for opening in re.finditer(f"[{re.escape(''.join({name[0] for name in page.names}))}]", page.text):
        start = opening.start()
        for name in names.all_starting(page.text, start) if start >= taken else ():
            if _stands_alone(text, start, start + len(name)):
                taken = start + len(name)
                yield Mention(start, taken, name)
                break


def _stands_alone(text: str, start: int, end: int) -> bool:
    """Not where its characters belong to the words on either side, as 王平 does in 国王平时."""
    before, after = text[max(0, start - 2) : start], text[end : end + 2]
    name = text[start:end]
    if any(
        c.isascii() and c.isalpha() for c in (before[-1:] * name[0].isascii(), after[:1] * name[-1].isascii())
    ):
        return False
    crossings = (before[-1:] + name[0], name[-1] + after[:1], before[-1:] + name, name + after[:1])
    if not any(frequency(word) for word in crossings if len(word) > 1 and word != name):
        return True
    chance = _WORDLIKE_CHANCE if is_common_word(name) else _NAME_CHANCE
    chance += 2 * context.deed_follows(text, end)
    return log_chance(before) + chance + log_chance(after) >= log_chance(before + name + after)


def _without_common_words(text: str, page: Page, found: Sequence[Mention]) -> list[Mention]:
    """A name that is a word too needs a cue, unless this chapter plainly uses it as the name."""
    doubtful: dict[str, list[Mention]] = defaultdict(list)
    for mention in found:
        if page.names[mention.name].kind == "person" and is_common_word(text[mention.start : mention.end]):
            doubtful[mention.name].append(mention)
    words = set()
    for uses in doubtful.values():
        cues = [_cue(text, use) for use in uses]
        share = sum(cue >= context.SUBJECT for cue in cues) / len(cues)
        needed = _cue_needed(text[uses[0].start : uses[0].end], share)
        words.update(use.start for use, cue in zip(uses, cues, strict=True) if cue < needed)
    return [mention for mention in found if mention.start not in words]


def _cue(text: str, use: Mention) -> float:
    if CUES["names"].ending(text, use.start) or CUES["renames"].ending(text, use.start):
        return context.INTRODUCED
    if text[use.start - 1 : use.start] in ("字", "叫") and text[use.end : use.end + 1] in "，。的！":
        return context.INTRODUCED
    if context.is_used_as_word(text, use.start, use.end):
        return -1
    cue = context.for_person(text, use.start, use.end)
    if cue < context.HINT and text[use.start - 1 : use.start] in ("的", "得"):
        return -1
    return cue or 0.1 * (not is_han(text[use.start - 1 : use.start]))


def _cue_needed(name: str, share: float) -> float:
    surnamed = SURNAME_GRADE.get(name[0]) == "mixed" and frequency(name) < 500
    if share >= 0.3 or surnamed:
        return 0 if frequency(name) < 500 or share >= 0.5 else 0.1
    return context.HINT if share else context.SUBJECT
