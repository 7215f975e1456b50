"""The cast at a glance: who appears where, and the few ties that make a graph readable."""

import math
from collections import Counter, defaultdict
from itertools import combinations

import sqlalchemy as sa

from novelmem.index import database as db
from novelmem.records import Chapter, Record
from novelmem.stores.cast import Bearer
from novelmem.stores.semantic import intervals
from novelmem.stores.view import View

_COLUMNS = 60
_CLOSEST = 2  # ties that are drawn for each person, beside those of kin and bonds
_STATED = 5  # the scenes that a stated tie is worth


class Stretch(Record):
    first: Chapter
    last: Chapter


class Appearances(Record):
    stretches: list[Stretch]  # a chapter each, or in a long book a few
    mentions: dict[str, list[int]]  # by name, in each stretch


class Person(Record):
    name: str
    mentions: int


class Tie(Record):
    names: tuple[str, str]
    scenes: int  # that they shared
    words: list[str]  # what the text calls the tie, such as “sister”
    facts: list[str]


class Circle(Record):
    centre: str | None
    people: list[Person]
    ties: list[Tie]


def appearances(view: View, members: list[Bearer]) -> Appearances:
    width = math.ceil(len(view.chapters) / _COLUMNS) or 1
    runs = [view.chapters[at : at + width] for at in range(0, len(view.chapters), width)]
    column = {chapter.id: at for at, run in enumerate(runs) for chapter in run}
    counts, m = {member.name: [0] * len(runs) for member in members}, db.mentions.c
    wanted = sa.select(m.origin, m.name, m["count"]).where(
        db.among(m.name, [n for b in members for n in b.names])
    )
    for origin, name, count in view.snapshot.connection.execute(wanted):
        if origin in column:
            counts[view.cast.bearer[name].name][column[origin]] += count
    return Appearances(stretches=[Stretch(first=run[0], last=run[-1]) for run in runs], mentions=counts)


def circle(view: View, size: int, around: str | None = None) -> Circle:
    """The most mentioned people, or those closest to one. Each has only their strongest ties."""
    people = {member.name: member for member in view.cast.members if member.kind == "person"}
    casts = (sorted(people.keys() & view.cast.all_shown(row.data["cast"])) for row in view.entries("scene"))
    scenes = Counter(pair for cast in casts for pair in combinations(cast, 2))
    stated = defaultdict(list)
    for each in intervals(view):
        if (
            each.attribute in ("kin", "bond")
            and each.current
            and len(people.keys() & {each.subject, each.value}) == 2
        ):
            stated[min(each.subject, each.value), max(each.subject, each.value)].append(each)
    strength = scenes + Counter(dict.fromkeys(stated, _STATED))
    pairs = sorted(strength, key=lambda pair: (-strength[pair], pair))
    centre = None if around is None else view.cast.named(around).name
    near = [name for pair in pairs if centre in pair for name in pair] if centre else list(people)
    shown = list(dict.fromkeys([*([centre] if centre in people else []), *near]))[:size]
    pairs = [pair for pair in pairs if pair[0] in shown and pair[1] in shown]
    closest = {pair for name in shown for pair in [each for each in pairs if name in each][:_CLOSEST]}
    return Circle(
        centre=centre,
        people=[Person(name=name, mentions=people[name].mentions) for name in shown],
        ties=[
            Tie(
                names=pair,
                scenes=scenes[pair],
                words=list(dict.fromkeys(each.aspect for each in stated[pair] if each.aspect)),
                facts=[each.words(view.language) for each in stated[pair]],
            )
            for pair in pairs
            if pair in closest or stated[pair] or centre in pair
        ],
    )
