"""What the words around two names show of whether they are one."""

import math
from bisect import bisect_left
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from novelmem.continuity.roll import NEAR, RARE, USES, Entry, Naming, Roll, Signs
from novelmem.continuity.slips import Spot
from novelmem.continuity.vocabulary import content_words, vocabulary

_LOOKS = 12  # uses of a name whose surroundings are read
_LEAST_SURPRISE = 0.7  # below this, a shared word is as likely as not to be chance
_MOST_SURPRISE = 4.0  # so that no one word decides
_MOST_SHARED = 12.0
_SCENE = 12  # reaches
_LONG_GONE = 20  # chapters
_SMALL_CAST = 100  # names; among more, some are alike and keep the same company by chance


class _Company(NamedTuple):
    """Words, each with the uses of a name that it stands by."""

    near: dict[str, list[Spot]]
    close: dict[str, list[Spot]]


class Surroundings:
    def __init__(self, roll: Roll, naming: Naming) -> None:
        self._roll, self._naming, self._words = roll, naming, vocabulary(roll.story)
        self._company, self._own = cache(self._company_of), cache(self._own_words)
        self.standing, self._cast = cache(self._standing), cache(self._cast_by)
        self._sorts: dict[str, list[str]] = defaultdict(list)
        for noun, sort in naming.nouns.items():
            self._sorts[sort].append(noun)
        self._newcomers: dict[str, list[int]] = defaultdict(list)
        for entry in roll.values():
            if (entry.count <= RARE and entry.name in roll.story.names) or entry.name[0].isupper():
                self._newcomers[entry.spots[0].origin].append(entry.spots[0].start)

    def sides(self, spot: Spot) -> tuple[str, str]:
        """Its sentence, before it and after it."""
        text, reach, stop = self._roll.texts[spot.origin], 2 * self._naming.reach, self._naming.stop
        before, after = text[max(0, spot.start - reach) : spot.start], text[spot.end : spot.end + reach]
        return stop.split(before)[-1], stop.split(after, 1)[0]

    def _split(self, before: str, after: str, reach: int) -> set[str]:
        return set(content_words(f"{before[-reach:]} {after[:reach]}", self._roll.story.language))

    def _own_words(self, spot: Spot) -> tuple[set[str], set[str]]:
        sides, reach = self.sides(spot), self._naming.reach
        return self._split(*sides, 2 * reach), self._split(*sides, reach // 3)

    def _company_of(self, entry: Entry) -> _Company:
        """A name is mostly described when it is new, or where a noun goes with it."""
        company, reach = _Company(defaultdict(list), defaultdict(list)), self._naming.reach
        told = [spots[0] for label, spots in entry.labels.items() if not label.startswith(NEAR)]
        spread = entry.spots[:: 1 + len(entry.spots) // _LOOKS]
        for spot in list(dict.fromkeys([*entry.spots[:4], *told, *spread]))[:_LOOKS]:
            text = self._roll.texts[spot.origin]
            sides = text[max(0, spot.start - 2 * reach) : spot.start], text[spot.end : spot.end + 2 * reach]
            for words, within in zip(company, (2 * reach, reach // 2), strict=True):
                for word in self._split(*sides, within):
                    words[word].append(spot)
        return company

    def _cast_by(self, key: str) -> int:
        """How many names the chapters around this one have, so that a book's length doesn't count against it."""
        story = self._roll.story
        first = max(0, min(story.order[key] - _LONG_GONE // 2, len(story.parts) - _LONG_GONE))
        return len(
            set[str]().union(*(part.seen[USES.name][1] for part in story.parts[first : first + _LONG_GONE]))
        )

    def _standing(self, spot: Spot) -> Signs:
        """How a name enters the story."""
        naming, (before, after) = self._naming, self.sides(spot)
        others = [at for at in self._newcomers[spot.origin] if -len(before) <= at - spot.start <= len(after)]
        return {
            "introduced": bool(
                naming.introduces.search(before[-naming.reach :]) or naming.describes.match(after)
            ),
            "recalled": bool(naming.recalls.search(f"{before} {after}")),
            "cast": math.log(max(1, self._cast(spot.origin) / _SMALL_CAST)),
            "other newcomers": min(2, len(set(others) - {spot.start})),
        }

    def history(self, at: Spot, usual: Entry) -> Signs:
        """Where the usual name stands to the odd one."""
        place = self._roll.place
        earlier = bisect_left(usual.spots, place(at), key=place)
        gap = place(at)[0] - place(usual.spots[max(0, earlier - 1)])[0]
        return {
            "established": math.log(min(max(earlier, 1), 8)),
            "used later": earlier < len(usual.spots),
            "same scene": any(
                self._is_by(spot, at) for spot in usual.spots[max(0, earlier - 1) : earlier + 1]
            ),
            "long gone": math.log(max(1, gap / _LONG_GONE)),
        }

    def _is_by(self, spot: Spot, at: Spot) -> bool:
        return spot.origin == at.origin and abs(spot.start - at.start) < _SCENE * self._naming.reach

    def shared(self, odd: Entry, usual: Entry) -> tuple[Signs, dict[Spot, float]]:
        """How surprising the words are that the odd name's sentence shares with the other's uses, and by use."""
        at, by_use, sums = odd.spots[0], defaultdict[Spot, float](float), []
        # A noun that both are called by is a sign of its own, and isn't counted twice.
        both = odd.labels.keys() & usual.labels.keys() & self._sorts.keys()
        counted = [odd.name, usual.name, *(noun for sort in both for noun in self._sorts[sort])]
        names = content_words(" ".join(counted), self._roll.story.language)
        for own, company in zip(self._own(at), self._company(usual), strict=True):
            surprises, share = [], len(company) / (self._words.size + 1)
            for word in sorted(own.intersection(company).difference(names)):
                # Two names in one scene share its words, whoever bears them.
                spots = [spot for spot in company[word] if not self._is_by(spot, at)]
                chance = -math.expm1(-max(1, self._words.count(word) - 1) * share / max(1, len(spots)))
                surprises.append(
                    min(_MOST_SURPRISE, max(0, -math.log(chance) - _LEAST_SURPRISE)) * bool(spots)
                )
                for spot in spots:
                    by_use[spot] += surprises[-1]
            sums.append(sum(surprises))
        return {
            "shared words": min(_MOST_SHARED, sums[0]),
            "shared close": min(_MOST_SHARED / 2, sums[1]),
        }, by_use
