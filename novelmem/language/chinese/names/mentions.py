"""Stage three: where a chapter's names are used as names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from novelmem.language.chinese.names import context
from novelmem.language.chinese.names.dictionary import frequency, log_chance, part_of_speech
from novelmem.language.chinese.names.script import fold, is_classical
from novelmem.language.chinese.names.short_forms import short_forms
from novelmem.language.chinese.names.spelling import PERSON_TAGS, is_common_word, surname_odds, surname_of
from novelmem.language.chinese.names.vocabulary import CUES, Phrases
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
    """Not where its characters belong to the words on either side, as 王安 does in 国王安排."""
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
    """A name that is a word too needs a cue, the less the more plainly this chapter uses it as the name."""
    doubtful: dict[str, list[Mention]] = defaultdict(list)
    for mention in found:
        name = text[mention.start : mention.end]
        if page.names[mention.name].kind == "person" and is_common_word(name):
            doubtful[name].append(mention)
    words: set[int] = set()
    classical = is_classical(text)
    for name, uses in doubtful.items():
        cues = [_cue(text, use.start, use.end) for use in uses]
        needed = _cue_needed(name, sum(cue >= context.DOER for cue in cues), len(cues), classical)
        words.update(use.start for use, cue in zip(uses, cues, strict=True) if cue < needed)
    return [mention for mention in found if mention.start not in words]


def _cue(text: str, start: int, end: int) -> float:
    named = CUES["names"].ending(text, start) or CUES["renames"].ending(text, start)
    if named or (text[start - 1 : start] in ("字", "叫") and text[end : end + 1] in "，。的！"):
        return context.INTRODUCED
    if context.is_used_as_word(text, start, end):
        return -1
    cue = context.for_person(text, start, end)
    return -1 if cue < context.HINT and text[start - 1 : start] in ("的", "得") else cue


def _cue_needed(name: str, plain_uses: int, uses: int, classical: bool) -> float:
    mostly_a_name = frequency(name) < 400 and part_of_speech(name) in PERSON_TAGS
    # The dictionary's modern words are seldom words in the old language.
    surnamed = classical and surname_of(name) and surname_odds(surname_of(name)) > -2
    if plain_uses >= max(5, 0.25 * uses) or (
        surnamed and (plain_uses or part_of_speech(name) in PERSON_TAGS)
    ):
        return 0
    if plain_uses >= 0.3 * uses or (mostly_a_name and plain_uses):
        return context.FRAMED
    return context.HINT if mostly_a_name or plain_uses >= 0.15 * uses else context.DOER
