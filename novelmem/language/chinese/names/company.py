"""Signs of whether a familiar name (林师兄, 老林, 阿远) is a fuller name of the same chapter (林远)."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence

from novelmem.language.chinese.names.sightings import Seen
from novelmem.language.chinese.names.spelling import split_title, surname_odds, surname_of
from novelmem.reading.records import Sentence

_NEIGHBOURS = 4
_MOST_NAMESAKES = 8
_APPOSITION = re.compile("[，,]?(?:名叫|叫|就是|正是|便是|是|本名)?")


def familiar_keys(name: str, shape: str) -> list[str]:
    """What a familiar name may keep of the full one: the surname, or a character of the given name."""
    if shape == "titled":
        surname, title = split_title(name)
        intimate = title in ("小", "哥", "姐") and surname_odds(surname) < 2  # 云姐 may be 林云
        return [f"{surname}-", *[f"-{surname}"] * intimate]
    if shape != "pet" or name[-1] in "王帝妃":  # a court style is not taken from the name
        return []
    return [f"-{name[1] if name[0] in '阿小大二三四' else name[0]}"]


def full_keys(name: str) -> list[str]:
    surname = surname_of(name)
    return [f"{surname}-", *(f"-{character}" for character in dict.fromkeys(name[len(surname) :]))]


def company(
    text: str, sentences: Sequence[Sentence], people: Sequence[Seen]
) -> dict[str, dict[str, list[int]]]:
    namesakes: dict[str, list[str]] = defaultdict(list)
    for name in dict.fromkeys(seen.name for seen in people if seen.shape == "full"):
        for key in full_keys(name):
            namesakes[key].append(name)
    starts = [sentence.start for sentence in sentences]
    within = [sentences[max(0, bisect_right(starts, seen.start) - 1)] for seen in people]
    signs: dict[str, dict[str, list[int]]] = {}
    for index, seen in enumerate(people):
        if not (keys := familiar_keys(seen.name, seen.shape)):
            continue
        fuller = (name for key in keys for name in namesakes[key][:_MOST_NAMESAKES])
        tally = signs.setdefault(seen.name, {name: [0, 0, 0] for name in fuller})
        for near in range(max(0, index - _NEIGHBOURS), min(len(people), index + _NEIGHBOURS + 1)):
            if people[near].name in tally:
                same = _is_same(text, seen, within[index], people[near], within[near])
                tally[people[near].name][2 if same is None else not same] += 1
    for name, tally in signs.items():
        _credit_roles(text, name, tally)
    return signs


def _is_same(text: str, familiar: Seen, said_in: Sentence, full: Seen, named_in: Sentence) -> bool | None:
    first, second = sorted([familiar, full])
    between = text[first.end : second.start]
    if between != "，" and _APPOSITION.fullmatch(between):
        return True
    quoted, full_quoted = _is_quoted(text, familiar.start), _is_quoted(text, full.start)
    if quoted and not full_quoted and text[full.start - 1 : full.start] in "”\n。 　":
        # Whoever speaks a name isn't its bearer, and whoever answers to it is.
        if said_in.paragraph == named_in.paragraph:
            return (
                full.start > familiar.start
                and "：“" in text[max(said_in.start, familiar.start - 300) : familiar.start]
            )
        called = (
            not text[familiar.start - 1].isalpha() and not text[familiar.end : familiar.end + 1].isalpha()
        )
        return True if called and named_in.paragraph == said_in.paragraph + 1 else None
    return False if said_in == named_in and quoted == full_quoted else None


def _is_quoted(text: str, at: int) -> bool:
    line = text[max(0, at - 300) : at].rpartition("\n")[2]
    return line.rfind("“") > line.rfind("”")


def _credit_roles(text: str, familiar: str, tally: dict[str, list[int]]) -> None:
    """长老林远 is a sign that 林长老 is he."""
    title = familiar[1:]
    for name, signs in tally.items():
        if len(title) > 1 and (title + name in text or name + title in text):
            signs[0] += 1
