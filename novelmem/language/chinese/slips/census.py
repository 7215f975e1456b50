"""Which names on a Chinese roll can be trusted, and how many of each sort it has."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from novelmem.continuity.roll import (
    RARE,
    Roll,
)
from novelmem.continuity.story import Story
from novelmem.language.chinese.names.dictionary import RARE_WORD, frequency, part_of_speech
from novelmem.language.chinese.names.script import fold
from novelmem.language.chinese.names.spelling import given_odds, surname_odds, surname_of
from novelmem.language.chinese.names.vocabulary import NEVER, TITLES

FEW = 6
_PHRASING = frozenset("之然")
_GRAMMAR = frozenset("vpdcrumqfty")  # the first letters of the tags of words that belong to the sentence


def is_landmark(name: str) -> bool:
    """Whether it is built as the name of a place or a thing is, and not as 入宫 or 过山坡."""
    if not NEVER.isdisjoint(name) or name[0] in "第字":
        return False
    if len(name) > 3:  # 红星冷库
        return part_of_speech(name[:2])[:1] not in _GRAMMAR and not name[2:].startswith(name[:2])
    if frequency(name):
        return part_of_speech(name) in ("ns", "nr", "nz")
    tags = {part_of_speech(each)[:1] for each in name[:-1] if frequency(each) > 5000}
    return frequency(name[-2:]) < 5 * RARE_WORD and (tags.isdisjoint(_GRAMMAR) or frequency(name[:-1]) > 0)


@dataclass
class Census:
    story: Story
    roll: Roll

    @cached_property
    def kind(self) -> dict[str, str]:
        return {fold(text): name.kind for text, name in self.story.names.items()}

    def is_credible(self, name: str) -> bool:
        """The reader takes a few turns of phrase for names, such as 操视之, and those vary freely."""
        if not _PHRASING.isdisjoint(name) and self.roll[name].count < 10 * RARE:
            return False
        if self.kind.get(name) != "person":
            return is_landmark(name) or self.settled(name)
        surname = surname_of(name)
        given = name[len(surname) :]
        if not surname or given in TITLES:
            return True
        return len(given) < 3 and surname_odds(surname) > 0 and (given_odds(given) > 0 or self.settled(name))

    def _family(self, name: str) -> str:
        return surname_of(name) or name if self.kind.get(name) == "person" else name[-1]

    @cached_property
    def _families(self) -> Counter[str]:
        return Counter(map(self._family, self.roll))

    def crowding(self, name: str) -> float:
        """The more names share a surname or an ending, the likelier two are alike by chance."""
        return max(0.0, 2 * math.log(self._families[self._family(name)] / FEW))

    def settled(self, name: str) -> bool:
        return self.roll[name].count > 2 * RARE
