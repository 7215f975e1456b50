"""What the spelling of two English names says about whether they are one."""

import re
from functools import lru_cache

from rapidfuzz.distance import Postfix, Prefix

from novelmem.continuity.roll import Entry
from novelmem.language.english.names import lexicon
from novelmem.language.english.names.forms import is_pet_form

# Of a people, a family or a woman.
_ENDING = re.compile("s|is|es|n|an|ian|ish|ese|er|ers|ic|ite|ites|ist|ia|a|e")


def gender_of(name: str) -> str:
    return lexicon.GIVEN_NAMES.get(name.split()[0].lower(), "unknown")


@lru_cache(1 << 12)
def titles_of(entry: Entry) -> frozenset[str]:
    return frozenset(title.word for title in map(lexicon.title_of, entry.labels) if title)


@lru_cache(1 << 12)
def genders_of(entry: Entry) -> set[str]:
    titles = [title.gender for title in map(lexicon.title_of, entry.labels) if title]
    return {gender_of(entry.name), *titles} - {"unknown"}


def shared_ends(word: str, other: str) -> int:
    word, other = word.lower(), other.lower()
    tail = Postfix.similarity(word, other)
    return Prefix.similarity(word, other) + tail * (tail > 1)


def derived(word: str, other: str) -> bool:
    """As Italian is from Italy, Islander from Islands, and Nell from Nellie."""
    short, long = sorted((word.lower(), other.lower()), key=len)
    root = short[: Prefix.similarity(short, long)]
    suffixed = len(root) >= len(short) - 2 and _ENDING.fullmatch(long[len(root) :]) and long != short + "e"
    return (
        bool(suffixed and len(long) > len(short))
        or long.endswith(("ian", "ans"))
        or (len(long) > len(short) and is_pet_form(short, long))
    )


def genders_differ(odd: Entry, usual: Entry) -> bool:
    genders = genders_of(odd), genders_of(usual)
    return all(genders) and genders[0].isdisjoint(genders[1])
