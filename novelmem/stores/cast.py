"""The people, places, groups and things of the first so many chapters, with their names as linked by then."""

import difflib
import re
from collections import Counter, defaultdict
from functools import cached_property
from typing import Any, NamedTuple

import sqlalchemy as sa

from novelmem.errors import InputError
from novelmem.index import database as db
from novelmem.index.generation import by_origin
from novelmem.index.snapshot import Snapshot
from novelmem.reading.bearers import Bearers
from novelmem.text import bare, has_han


class Bearer(NamedTuple):
    name: str
    names: tuple[str, ...]  # as the text spells them, most used first
    kind: str
    mentions: int
    first: str  # the id of the chapter that first names them
    offset: int  # where it does


class Cast:
    def __init__(self, snapshot: Snapshot, chapters: int) -> None:
        counts: Counter[str] = Counter()
        first: dict[str, tuple[float, int, str]] = {}
        mentions = snapshot.of_each_origin("mentions", lambda keys: _mentions(snapshot, keys))
        for point, chapter in enumerate(snapshot.contents.chapters[:chapters]):
            for origin, name, named, count in mentions[chapter.id] or ():
                counts[name] = counts.get(name, 0) + count
                if named is not None and name not in first:
                    first[name] = point, named, origin
        linked = Bearers()
        for name, other, since in snapshot.meta("links", []):
            if since < chapters and name in first and other in first:
                linked.join(name, other)
        groups = defaultdict(list)
        for name in sorted(first, key=lambda name: (-counts[name], name)):
            groups[linked.root(name)].append(name)
        kinds = {name: kind for name, kind, _ in snapshot.meta("names", [])}
        # A new name that the text itself uses later would tell of what is to come.
        renames = {
            names[0]: names[-1]
            for names in snapshot.meta("renames", [])
            if names[-1] in first or names[-1] not in kinds
        }
        members = [
            Bearer(
                name=next(
                    (new for old, new in reversed(renames.items()) if old in names), _fullest(names, counts)
                ),
                names=tuple(names),
                kind=kinds[names[0]],
                mentions=sum(counts[name] for name in names),
                first=min(first[name] for name in names)[2],
                offset=min(first[name] for name in names)[1],
            )
            for names in groups.values()
        ]
        self.members = sorted(members, key=lambda member: (-member.mentions, member.name))
        self.bearer = {name: member for member in self.members for name in member.names}

    def shown(self, name: str | None) -> str | None:
        """What a name's bearer is called, or None if that name hasn't appeared."""
        return self.bearer[name].name if name in self.bearer else None

    def all_shown(self, names: list[str]) -> list[str]:
        return list(dict.fromkeys(self.bearer[name].name for name in names if name in self.bearer))

    def find(self, typed: str) -> Bearer | None:
        if typed in self.bearer:
            return self.bearer[typed]
        return self._by_letters.get(bare(typed))

    @cached_property
    def _by_letters(self) -> dict[str, Bearer]:
        return {bare(name): each for each in reversed(self.members) for name in (each.name, *each.names)}

    def named(self, typed: str) -> Bearer:
        if member := self.find(typed):
            return member
        near = [name for name in self.bearer if typed.strip() and bare(typed) in bare(name)][:3]
        near = near or difflib.get_close_matches(typed, self.bearer, n=3)
        cure = f"Did you mean {' or '.join(near)}?" if near else "`novelmem cast` lists the names."
        raise InputError(f"Nobody and nothing is called “{typed}” by that point in the book. {cure}")

    @cached_property
    def _spellings(self) -> dict[str, Bearer]:
        return {member.name: member for member in self.members} | self.bearer

    def in_text(self, text: str) -> list[Bearer]:
        """Those whom a brief or a question names, in its order."""
        return list(dict.fromkeys(self._spellings[name] for name in self.names_in(text)))

    def names_in(self, text: str) -> list[str]:
        """As the text spells them. The longest name wins an overlap."""
        present = sorted((name for name in self._spellings if name in text), key=len, reverse=True)
        patterns = [
            re.escape(n) if has_han(n) else rf"(?<![A-Za-z]){re.escape(n)}(?![A-Za-z])" for n in present
        ]
        return re.findall("|".join(patterns), text) if present else []


def _mentions(snapshot: Snapshot, origins: list[str]) -> dict[str, list[tuple[Any, ...]]]:
    m = db.mentions.c
    wanted = sa.select(m.origin, m.name, m.named, m["count"]).where(db.among(m.origin, origins))
    return by_origin(map(tuple, snapshot.connection.execute(wanted).all()), lambda row: row[0])


def _fullest(names: list[str], counts: Counter[str]) -> str:
    """The name that takes in most of the others, as Ann Lee does Ann and Miss Lee, or else the most used."""

    if len(names) == 1:
        return names[0]

    def covered(name: str) -> int:
        if has_han(name):
            return sum(counts[other] for other in names if name.endswith(other))
        return sum(counts[other] for other in names if other.split()[-1] in name.split())

    plain = [name for name in names[1:] if len(name) == 3 or not has_han(name)]
    plain = [name for name in plain if len(name.split()) <= 2 and "." not in name]
    plain = [name for name in plain if covered(name) > covered(names[0])]
    if has_han(names[0]):  # a surname before a courtesy name is rare, and reads oddly
        plain = [name for name in plain if counts[name] * 10 >= counts[names[0]]]
    return max(plain, key=lambda name: covered(name) + 3 * counts[name], default=names[0])
