"""The book's names, and the groups into which their links gather them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from novelmem.language.chinese.names.spelling import NOT_PEOPLE, Shape
from novelmem.reading.bearers import Bearers
from novelmem.reading.records import Gender, Link


@dataclass(slots=True)
class Entry:
    shape: Shape
    count: int
    score: float
    chapters: list[int] = field(default_factory=list)  # those that have it, in order
    telling: int = 0  # its uses that show a person
    male: int = 0
    female: int = 0
    shown_in: frozenset[int] = frozenset()  # where it acts as a person, if its spelling leaves that in doubt

    @property
    def is_person(self) -> bool:
        return self.shape not in NOT_PEOPLE


class Groups:
    def __init__(self, entries: Mapping[str, Entry]) -> None:
        self.links: list[Link] = []
        self._entries = entries
        self._bearers = Bearers()
        self._groups: dict[str, list[str]] = {}

    def names_of(self, name: str) -> list[str]:
        return self._groups.get(self._bearers.root(name), [name])

    def gender_of(self, name: str) -> Gender:
        """By the name's own uses where they tell, or else by those of the bearer's other names."""
        entry = self._entries[name]
        if not entry.is_person:
            return "unknown"
        if (own := _gender(entry.male, entry.female)) != "unknown":
            return own
        entries = [self._entries[other] for other in self.names_of(name)]
        return _gender(sum(one.male for one in entries), sum(one.female for one in entries))

    def may_be(self, name: str, other: str) -> bool:
        return {self.gender_of(name), self.gender_of(other)} != {"male", "female"}

    def join(self, name: str, other: str, since: int = 0) -> None:
        if self._bearers.root(name) != self._bearers.root(other):
            names = self.names_of(name) + self.names_of(other)
            self._bearers.join(name, other)
            self._groups[self._bearers.root(name)] = names
            self.links.append(Link(name, other, since))


def _gender(male: int, female: int) -> Gender:
    """A stray 他 is commoner than a stray 她."""
    if female > male:
        return "female"
    return "male" if male > 2 * female else "unknown"
