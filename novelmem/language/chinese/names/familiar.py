"""Whose familiar name (林师兄, 老林, 阿远) it is, going by the company that it keeps in the whole book."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from novelmem.language.chinese.names.company import familiar_keys, full_keys
from novelmem.language.chinese.names.groups import Entry, Groups
from novelmem.language.chinese.names.sightings import ChapterNames
from novelmem.language.chinese.names.spelling import split_title
from novelmem.language.chinese.names.vocabulary import SENIOR_TITLES, UNLINKABLE_TITLES

_MOST_RIVALS = 12


@dataclass(slots=True)
class _Company:
    """Of a familiar name and a full one."""

    since: int = 0
    chapters: int = 0  # that have both
    same: int = 0
    apart: int = 0
    near: int = 0  # close together, with no sign either way

    @property
    def weight(self) -> int:
        return self.chapters + 2 * self.same


class Familiars:
    def __init__(
        self, entries: Mapping[str, Entry], chapters: Sequence[ChapterNames], groups: Groups
    ) -> None:
        self._entries, self._groups = entries, groups
        self._by_count = sorted(entries, key=lambda name: (-entries[name].count, name))
        full = [name for name in self._by_count if entries[name].shape == "full"]
        self._namesakes: dict[str, list[str]] = defaultdict(list)
        for name in full:
            for key in full_keys(name):
                self._namesakes[key].append(name)
        self._hero = full[0] if full else ""
        self._signs: dict[tuple[str, str], _Company] = defaultdict(_Company)
        for chapter in chapters:
            for familiar, signs in chapter["company"].items():
                for name, (same, apart, near) in signs.items():
                    company = self._signs[familiar, name]
                    company.same += same
                    company.apart += apart
                    company.near += near
        # Someone is in a chapter under any name that is known to be theirs by then.
        self._present = {name: set(entries[name].chapters) for name in full}
        for link in groups.links:
            for name, other in ((link.name, link.other), (link.other, link.name)):
                if name in self._present:
                    self._present[name].update(at for at in entries[other].chapters if at >= link.since)

    def link(self) -> list[str]:
        """Joins each to its bearer, and returns those that two people answer to."""
        shared = []
        for familiar in self._by_count:
            entry = self._entries[familiar]
            keys = familiar_keys(familiar, entry.shape)
            if (
                not keys
                or split_title(familiar)[1] in UNLINKABLE_TITLES
                or len(self._groups.names_of(familiar)) > 1
            ):
                continue
            key = next((key for key in keys if self._namesakes[key]), keys[0])
            rivals = self._rivals(familiar, key)
            ranked = self._one_a_bearer(sorted(rivals, key=lambda name: -rivals[name].weight))
            if not all(self._outdoes(ranked[0], other, rivals) for other in ranked[1:]):
                if all(
                    rivals[name].same and self._entries[name].count >= entry.count / 2 for name in ranked[:2]
                ):
                    shared.append(familiar)
            elif ranked and self._is_shown(familiar, key, ranked[0], rivals[ranked[0]]):
                self._groups.join(ranked[0], familiar, rivals[ranked[0]].since)
        return shared

    def _rivals(self, familiar: str, key: str) -> dict[str, _Company]:
        entry, groups, rivals = self._entries[familiar], self._groups, {}
        for place, name in enumerate(self._namesakes[key]):
            if place >= _MOST_RIVALS and (familiar, name) not in self._signs:
                continue
            company = self._signs[familiar, name]
            both = self._present[name].intersection(entry.chapters)
            company.since, company.chapters = min(both, default=0), len(both)
            if not groups.may_be(name, familiar):
                continue
            if company.apart > max(company.same / 2, min(entry.count, self._entries[name].count) / 10):
                continue
            unlikely = (groups.gender_of(familiar) == "female" and groups.gender_of(name) != "female") or (
                name == self._hero and split_title(familiar)[1] in SENIOR_TITLES
            )
            if (company.same or not unlikely) and (both or len(self._namesakes[key]) == 1):
                rivals[name] = company
        return rivals

    def _one_a_bearer(self, names: Sequence[str]) -> list[str]:
        first: dict[str, str] = {}
        for name in names:
            first.setdefault(self._groups.names_of(name)[0], name)
        return list(first.values())

    def _mentions(self, name: str) -> int:
        return sum(self._entries[other].count for other in self._groups.names_of(name))

    def _outdoes(self, name: str, other: str, rivals: Mapping[str, _Company]) -> bool:
        """Kinsmen keep company, so that over many chapters it also counts whom the book is about."""
        first, second = rivals[name], rivals[other]
        if first.weight >= 2 * second.weight:
            return True
        ahead = first.chapters >= max(5, 1.25 * second.chapters)
        return ahead and self._mentions(name) >= 4 * self._mentions(other)

    def _is_shown(self, familiar: str, key: str, name: str, company: _Company) -> bool:
        entry, full = self._entries[familiar], self._entries[name]
        used, sole = len(entry.chapters), len(self._namesakes[key]) == 1
        if key[0] == "-":  # few people share a character of their given names
            mutual = company.near + company.same > 1 and company.chapters >= 0.6 * len(self._present[name])
            return (
                mutual
                or company.chapters >= used * (0.25 if sole else 0.6)
                or (sole and full.count > entry.count)
            )
        if company.chapters < used * (0.25 if sole else 0.6):
            return False
        if company.same:
            return True
        # With no sign, a surname is enough only for someone who has the book's use of it nearly to themselves.
        family = any(f"{key[:-1]}{ending}" in self._entries for ending in "家府")
        if family or not sole:
            mentions = self._mentions(name)
            return mentions >= 5 * entry.count or company.chapters >= 5 or (sole and mentions >= 30)
        return company.near > 0 or company.chapters > 1
