"""Whose verb it is, in an English sentence."""

import re
from collections.abc import Iterator
from functools import lru_cache

from novelmem.continuity.doings import last_named, voice_at
from novelmem.continuity.excuses import sentence_at
from novelmem.language.english.claims.grammar import ADVERBS, PREPOSITIONS, VERB_FORMS
from novelmem.language.english.names.lexicon import is_finite_verb
from novelmem.reading.leaf import Leaf

_FLAT = str.maketrans("\n’_*İ", " '  i")
_PRONOUN = re.compile(r"\b(?:i|we|he|she|they|you|it|nobody|there)\b")
_ASIDE = r"(?:,[^,;:]{1,90},|,? (?:and|with) [a-z. ]{2,24}?(?= ))?"
_PREDICATE = re.compile(
    rf"{_ASIDE}(?:,? who)?(?:(?P<short>'(?:d|ve|m|s(?= never)))| {ADVERBS}(?P<verb>[a-z]+))"
)
_LAST_WORD = re.compile(r"([a-z]+) \Z")
_HELPERS = r"(?:(?:'d|'ve|'m|'s|had|has|have|having|was|is|am|were|been|did|does|do|could|can)(?:n't|not)? ?)"
_JOINS = re.compile(
    rf"(?:,[^;:]{{1,90}},|,? (?:and|with) [a-z. ]{{2,24}}?)?(?:,? who)? ?(?:{_HELPERS}|{ADVERBS}){{0,4}}"
    rf"|[^;:]*(?:,|\band|\bbut|\bthen|\bto) (?:{_HELPERS}|{ADVERBS}){{0,4}}"
)
_NEW_SUBJECT = re.compile(
    r"(?:\b(?:and|but|while|when|as|that|for)|,) (?:the|an?|his|her) [a-z]+ (?:was|had|[a-z]+ed)\b"
)
_GENDERS = {"he": "male", "him": "male", "his": "male", "she": "female", "her": "female"}
_ANTECEDENT = 500  # characters


def _plain(leaf: Leaf) -> str:
    return leaf.page.text.translate(_FLAT).lower()


def plain(leaf: Leaf) -> str:
    """The text in lower case and on one line, offset for offset."""
    return leaf.kept(_plain)


@lru_cache(1 << 14)
def is_verb(word: str) -> bool:
    return word in VERB_FORMS or word in ("have", "am", "were", "do", "don", "cannot") or is_finite_verb(word)


def meant_by(leaf: Leaf, offset: int, pronoun: str) -> str | None:
    if pronoun in ("i", "me", "my", "we", "us", "our"):
        return voice_at(leaf, offset)
    if resolved := leaf.spans.mentions_in(offset, offset + 1):
        return resolved[0].name
    if pronoun in _GENDERS and not leaf.spans.speech_at(offset):
        return last_named(leaf, offset, _ANTECEDENT, _GENDERS[pronoun])
    return None


def _candidates(leaf: Leaf, start: int, end: int) -> Iterator[tuple[int, int, str | None]]:
    text = plain(leaf)
    for mention in leaf.spans.mentions_in(start, end):
        if mention.how != "pronoun" and leaf.page.names[mention.name].kind == "person":
            yield mention.start, mention.end, mention.name
    for word in _PRONOUN.finditer(text, start, end):
        yield word.start(), word.end(), meant_by(leaf, word.start(), word[0])


def subject_at(leaf: Leaf, offset: int) -> str | None:
    """The person who does what the verb here tells."""
    text, voice = plain(leaf), leaf.spans.speech_at(offset)
    first = max(sentence_at(leaf, offset).start, offset - 300)
    for start, end, name in sorted(_candidates(leaf, first, offset), key=lambda one: -one[0]):
        if leaf.spans.speech_at(start) != voice:
            continue
        predicate, before = _PREDICATE.match(text, end), _LAST_WORD.search(text, max(0, start - 12), start)
        governed = before and before[1] in PREPOSITIONS and not text.startswith((", who", " who"), end)
        direct = predicate and end <= offset <= predicate.end()
        if predicate and not governed and (direct or predicate["short"] or is_verb(predicate["verb"])):
            joined = _JOINS.fullmatch(text, end, offset) and not _NEW_SUBJECT.search(text, end, offset)
            return name if joined else None
    return None
