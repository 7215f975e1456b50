"""Searches the text for each known name with one character changed, since no one takes a typo for a name."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import compress, count
from operator import add

from novelmem.continuity.roll import RARE, Entry, Roll
from novelmem.continuity.slips import Spot
from novelmem.language.chinese.names.dictionary import frequency, word_edges
from novelmem.language.chinese.names.vocabulary import NEVER, SURNAMES
from novelmem.language.chinese.slips.lookalikes import lookalikes

NUMBERS = frozenset("二三四五六七八九")
_NO_NAME = NEVER - NUMBERS
_EVERYDAY = 50  # as the dictionary counts a word
_LONGEST = 6  # characters
_Fit = Callable[[str, int, str], bool]  # whether this place in a name may have this character
_Index = dict[str, list[tuple[str, int]]]  # two characters -> a name, and the place in it that may differ


def _indexes(names: Sequence[Entry]) -> tuple[_Index, _Index]:
    """By two characters that stay and are neighbours, and by two with the changed one between them."""
    beside: _Index = defaultdict(list)
    apart: _Index = defaultdict(list)
    common = {each.name for each in names if each.count > 2 * RARE}  # 曹操见 is no name to search by
    for name, uses in ((each.name, each.count) for each in names):
        if 2 < len(name) <= _LONGEST and not (uses <= 2 * RARE and {name[:2], name[1:]} & common):
            if frequency(name[1:]) < _EVERYDAY:  # anyone may be a 将军
                beside[name[1:3]].append((name, 0))
            apart[name[0] + name[2]].append((name, 1))
            beside[name[:2]] += [(name, at) for at in range(2, len(name))]
        elif len(name) == 2 and name[0] in SURNAMES and uses > 2 * RARE:
            for each in lookalikes(name[0]) & SURNAMES:
                beside[each + name[1]].append((name, 0))
            for each in lookalikes(name[1]):
                beside[name[0] + each].append((name, 1))
    return beside, apart


def _search(text: str, index: _Index, step: int, may_be: _Fit) -> Iterator[tuple[str, int, int]]:
    for found in compress(count(), map(index.__contains__, map(add, text, text[step:]))):
        for name, at in index[text[found] + text[found + step]]:
            start = found - (at == 0 and len(name) > 2)
            new = text[start + at : start + at + 1]
            if new == name[at] or new in _NO_NAME or not new.isalpha():
                continue
            if text.startswith(name[:at] + new + name[at + 1 :], start) and may_be(name, at, new):
                yield name, at, start


def _stands_alone(roll: Roll, spot: Spot, at: int) -> bool:
    """Whether it begins and ends between words, and is no part of another name."""
    text, (_, start, end) = roll.texts[spot.origin], spot
    low = max(0, start - 6)
    edges = word_edges(text[low : end + 6] + "。")
    opens, closes = start - low in edges, end - low in edges
    if not (opens or closes if 0 < at < end - start - 1 else opens and closes):
        return False
    for first in range(max(0, start - 3), end):
        for last in range(max(first + 2, start + 1), first + 5):
            crosses = first <= start + at < last or first < start or last > end
            if crosses and text[first:last] in roll.story.names:
                return False
    return True


def variants(roll: Roll, names: Sequence[Entry], may_be: _Fit) -> Iterator[tuple[Entry, Entry]]:
    """Each rare variant in the checked chapters, with the name that it varies."""
    found: dict[tuple[str, str, int], list[Spot]] = defaultdict(list)
    indexes, by_name = _indexes(names), {each.name: each for each in names}
    for key, text in roll.texts.items():
        for step, index in enumerate(indexes, 1) if key in roll.story.checked else ():
            for name, at, start in _search(text, index, step, may_be):
                found[text[start : start + len(name)], name, at].append(Spot(key, start, start + len(name)))
    for (odd, name, at), spots in found.items():
        usual, known = by_name[name], roll.get(odd)
        uses = max(len(spots), known.count if known else 0)
        rare = uses <= min(usual.count, max(RARE, min(2 * RARE, usual.count // 10))) and not frequency(odd)
        if rare and (known or all(_stands_alone(roll, spot, at) for spot in spots)):
            yield known or Entry(odd, uses, spots), usual
