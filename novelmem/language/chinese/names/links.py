"""Which names are one person's. Links are transitive, so that each must be safe by itself."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from novelmem.language.chinese.names.company import familiar_key, full_keys
from novelmem.language.chinese.names.sightings import ChapterNames
from novelmem.language.chinese.names.spelling import NOT_PEOPLE, Shape, split_title, surname_of
from novelmem.language.chinese.names.vocabulary import ENDINGS, SENIOR_TITLES, STYLES, UNLINKABLE_TITLES
from novelmem.reading.bearers import Bearers
from novelmem.reading.records import Gender, Link


@dataclass(slots=True)
class Entry:
    shape: Shape
    count: int
    score: float
    first: int  # the chapter that first has it
    male: int = 0
    female: int = 0

    @property
    def gender(self) -> Gender:
        """A stray 他 is commoner than a stray 她."""
        if self.shape in NOT_PEOPLE:
            return "unknown"
        if self.female > self.male:
            return "female"
        return "male" if self.male > 2 * self.female else "unknown"


class _People:
    """The links so far. Only the text's own word may join two full names, or a man to a woman."""

    def __init__(self, entries: Mapping[str, Entry]) -> None:
        self.links: list[Link] = []
        self._entries = entries
        self._bearers = Bearers()
        self._groups: dict[str, list[str]] = {}

    def names_of(self, name: str) -> list[str]:
        return self._groups.get(self._bearers.root(name), [name])

    def gender_of(self, name: str) -> Gender:
        entries = [self._entries[other] for other in self.names_of(name)]
        return Entry("full", 0, 0, 0, sum(e.male for e in entries), sum(e.female for e in entries)).gender

    def may_be(self, name: str, other: str) -> bool:
        return {self.gender_of(name), self.gender_of(other)} != {"male", "female"}

    def join(self, name: str, other: str, since: int = 0) -> None:
        if self._bearers.root(name) != self._bearers.root(other):
            names = self.names_of(name) + self.names_of(other)
            self._bearers.join(name, other)
            self._groups[self._bearers.root(name)] = names
            self.links.append(Link(name, other, since))


def link(entries: Mapping[str, Entry], chapters: Sequence[ChapterNames]) -> list[Link]:
    """Also gives each name the gender of those that it is linked to by its spelling."""
    people = _People(entries)
    stated = _stated(entries, chapters)
    for name, short in _shortened(entries, {alias: owner for owner, alias, _ in stated}):
        people.join(name, short)
    for owner, alias, since in stated:
        people.join(owner, alias, since)
    for name, familiar, since in _familiar(entries, chapters, people):
        people.join(name, familiar, since)
    genders = {name: people.gender_of(name) for name, entry in entries.items() if entry.gender == "unknown"}
    for name, gender in genders.items():
        entries[name].male, entries[name].female = int(gender == "male"), int(gender == "female")
    return people.links


def _stated(entries: Mapping[str, Entry], chapters: Sequence[ChapterNames]) -> list[tuple[str, str, int]]:
    """Owner, alias and chapter. Two men can have one 字: it goes to whom the book is far more about."""
    claims: dict[str, dict[str, int]] = defaultdict(dict)
    for position, chapter in enumerate(chapters):
        for owners, alias, formula in chapter["aliases"]:
            owner = next((name for name in owners if name in entries), alias)
            if alias in entries and owner != alias and entries[owner].shape not in NOT_PEOPLE:
                claims[alias].setdefault(owner, position)
                entries[owner].male += formula == "courtesy"
    found = []
    for alias, owners_since in claims.items():
        first = next(iter(owners_since))
        main = max(owners_since, key=lambda name: entries[name].count)
        owner = main if entries[main].count > 3 * entries[first].count else first
        if entries[alias].shape not in NOT_PEOPLE:
            found.append((owner, alias, owners_since[owner]))
    return sorted(found, key=lambda claim: claim[2])


def _shortened(entries: Mapping[str, Entry], owner_of: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """A name and a part of it that nobody else has."""
    wholes: dict[str, list[str]] = defaultdict(list)
    for name, entry in entries.items():
        for part in _parts(name, entry.shape):
            if part in entries and (entries[part].shape in NOT_PEOPLE) == (entry.shape in NOT_PEOPLE):
                wholes[part].append(name)
    for part, names in wholes.items():
        if part in owner_of:
            # 刘玄德 is the 玄德 of 刘备, and 张玄德 would be someone else.
            names = [name for name in names if name[0] == owner_of[part][0] or entries[name].shape != "full"]
        first, *rest = sorted(names, key=lambda name: (-entries[name].count, name)) or [""]
        if first and (not rest or entries[first].count >= 10 * entries[rest[0]].count):
            yield first, part


def _parts(name: str, shape: Shape) -> list[str]:
    if shape == "full":
        return [name[len(surname_of(name)) :]]
    if shape == "styled":
        return [name.removesuffix(STYLES.ending(name, len(name)))]
    if shape == "thing":
        return [name.removesuffix(ENDINGS["thing"].ending(name, len(name)))] * (len(name) > 2)
    pieces = name.replace(" ", "·").split("·")
    return [pieces[0], pieces[-1]] if len(pieces) > 1 else []


@dataclass(slots=True)
class _Company:
    since: int
    chapters: int = 0
    same: int = 0
    apart: int = 0


def _familiar(
    entries: Mapping[str, Entry], chapters: Sequence[ChapterNames], people: _People
) -> Iterator[tuple[str, str, int]]:
    """林师兄 is the one 林 who is in most chapters with that name, and never beside it."""
    met: dict[str, dict[str, _Company]] = defaultdict(dict)
    used: Counter[str] = Counter()
    for position, chapter in enumerate(chapters):
        for familiar, signs in chapter["company"].items():
            used[familiar] += 1
            for name, (same, apart) in signs.items():
                if name in entries and entries[name].shape == "full":
                    company = met[familiar].get(name) or met[familiar].setdefault(name, _Company(position))
                    company.chapters += 1
                    company.same += same
                    company.apart += apart
    namesakes = defaultdict(list)
    for name, entry in entries.items():
        for key in full_keys(name) if entry.shape == "full" else ():
            namesakes[key].append(name)
    hero = max(entries, key=lambda name: entries[name].count * (entries[name].shape == "full"), default="")
    for familiar in sorted(entries, key=lambda name: (-entries[name].count, name)):
        entry = entries[familiar]
        key, title = familiar_key(familiar, entry.shape), split_title(familiar)[1]
        if not key or title in UNLINKABLE_TITLES or len(people.names_of(familiar)) > 1:
            continue
        sole = namesakes[key][0] if len(namesakes[key]) == 1 else None
        if sole and not met[familiar] and abs(entries[sole].first - entry.first) <= 2:
            met[familiar] = {sole: _Company(0, 1)}
        rivals = {
            name: company
            for name, company in met[familiar].items()
            if people.may_be(name, familiar)
            and company.apart <= max(company.same / 2, min(entry.count, entries[name].count) / 10)
            and (company.same or entry.gender != "female" or people.gender_of(name) == "female")
            and (company.same or name != hero or title not in SENIOR_TITLES)
        }
        if name := _clear_favourite(rivals, used[familiar] * (0.25 if sole else 0.6)):
            yield name, familiar, rivals[name].since


def _clear_favourite(rivals: Mapping[str, _Company], least: float) -> str | None:
    weights = sorted((company.chapters + 2 * company.same, name) for name, company in rivals.items())
    if not weights:
        return None
    (runner_up, _), (weight, name) = [(0, ""), *weights][-2:]
    return name if weight >= 2 * runner_up and rivals[name].chapters >= least else None
