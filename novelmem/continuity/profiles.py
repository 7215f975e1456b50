"""Gathers each person's traits over the book, and finds the one that departs from what came before."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from novelmem.continuity.acquaintance import TRAITS, Acquaintance
from novelmem.continuity.portrayal import Trait
from novelmem.continuity.slips import Slip, Spot
from novelmem.continuity.story import Part, Story
from novelmem.records import Category

WORTH_SHOWING = 0.42  # the chance that both sides were read rightly and can't both hold
_COMPARED = 40  # of one person's traits of one aspect, the first so many and as many around the suspect
_PASSAGE = 400  # characters within which two descriptions are one


@dataclass(frozen=True, eq=False)
class Entry:
    """A trait with its people settled."""

    part: Part
    trait: Trait
    who: tuple[str, ...]
    sure: float
    near: tuple[str, ...] = ()
    other: str = ""

    @property
    def spot(self) -> Spot:
        return Spot(self.part.key, self.trait.start, self.trait.end)

    @property
    def place(self) -> tuple[float, int]:
        return -math.inf if self.part.canon else self.part.first, self.trait.start

    def agrees(self, other: "Entry") -> bool:
        return not set(self.trait.values).isdisjoint(other.trait.values)

    def adjoins(self, other: "Entry") -> bool:
        return self.part is other.part and abs(self.trait.start - other.trait.start) < _PASSAGE

    def binds(self, later: "Entry") -> bool:
        """A note does while it holds, and the text from then on."""
        if self.part.canon:
            return self.part.first <= later.part.first <= self.part.last
        return self.place < later.place


class Profiles:
    def __init__(self, story: Story, wanted: Callable[[str], bool]) -> None:
        """`wanted` picks the aspects."""
        self.story, self.acquaintance = story, Acquaintance(story)
        self.entries: list[Entry] = []
        self._of: dict[tuple[str, str], list[Entry]] = defaultdict(list)
        self._changes: dict[tuple[str, str], list[tuple[float, int]]] = defaultdict(list)
        for part, seen in story.seen(TRAITS):
            for trait in seen.traits:
                if trait.aspect == "change" and not part.canon:
                    entry = self.entry(part, trait)
                    for who in {*entry.who[:1]} if entry.sure >= 0.6 else {*entry.who, *entry.near[:2]}:
                        for aspect in trait.values:
                            self._changes[who, aspect].append(entry.place)
                elif wanted(trait.aspect):
                    self.entries.append(self.entry(part, trait))
        self.add_evidence([*self.entries, *filter(None, map(_runner_up, self.entries))])

    def add_evidence(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            if entry.who:
                self._of[entry.who[0], entry.trait.aspect].append(entry)
        for known in self._of.values():
            known.sort(key=lambda one: one.place)

    def suspects(self) -> Iterator[Entry]:
        return (one for one in self.entries if is_suspect(self.story, one))

    def about(self, who: str, aspect: str, entry: Entry) -> list[Entry]:
        return sample(self._of.get((who, aspect), []), entry)

    def changed(self, who: str, aspect: str, earlier: Entry, later: Entry) -> bool:
        """Whether the book tells, between the two, of a shave, a wedding or whatever changes the aspect."""
        told = self._changes.get((who, aspect), [])
        return bisect_left(told, earlier.place) < bisect_left(told, (later.place[0], later.trait.end + 100))

    def entry(self, part: Part, trait: Trait) -> Entry:
        who, sure = self.acquaintance.settled(trait.who, part, trait)
        return Entry(part, trait, who, sure, tuple(map(self.story.who, trait.near)))


def _runner_up(entry: Entry) -> Entry | None:
    """A doubtful "she" is a little evidence about the second likeliest woman too."""
    return (
        replace(entry, who=entry.who[1:], sure=0.6 * (1 - entry.sure))
        if entry.who[1:] and 0.3 < entry.sure < 0.6
        else None
    )


def is_suspect(story: Story, entry: Entry) -> bool:
    excused = entry.part.canon or entry.trait.changed or entry.trait.hedged
    return entry.part.key in story.checked and not excused


def sample(entries: list[Entry], around: Entry) -> list[Entry]:
    """Keeps the work linear where a hero's eyes are named in every chapter."""
    if len(entries) <= 3 * _COMPARED:
        return entries
    at = max(bisect_left(entries, around.place, key=lambda one: one.place), 2 * _COMPARED)
    return entries[:_COMPARED] + entries[at - _COMPARED : at + _COMPARED // 2]


def _independent(entries: Iterable[Entry]) -> list[float]:
    """How sure each passage is. Two words of one description were read rightly or wrongly together."""
    passages: dict[tuple[str, int], float] = defaultdict(float)
    for one in entries:
        key = one.part.key, one.trait.start // _PASSAGE
        passages[key] = max(passages[key], one.sure)
    return list(passages.values())


def departure(
    entry: Entry, known: Sequence[Entry], clashes: Callable[[Entry, Entry], bool]
) -> tuple[list[Entry], float]:
    """What the entry contradicts, the most telling first, and how firmly the book holds to that."""
    earlier = [one for one in known if one.binds(entry)]
    if notes := [one for one in earlier if one.part.canon]:
        return (notes, 1) if all(clashes(one, entry) for one in notes) else ([], 0)
    apart = [one for one in earlier if not one.adjoins(entry)]
    against = sorted((one for one in apart if clashes(one, entry)), key=lambda one: -round(one.sure, 1))
    agreeing = [one for one in earlier if one.agrees(entry)]
    if not against or any(one.trait.changed for one in agreeing):
        return [], 0
    later = [one for one in known if not one.part.canon and entry.binds(one) and not one.adjoins(entry)]
    held = _independent(
        [*against, *(one for one in later if one.agrees(against[0]) and not one.agrees(entry))]
    )
    pro = sum(sure**2 for sure in held)
    contra = 1.5 * sum(sure**2 for sure in _independent(one for one in agreeing if one in apart))
    contra += 0.5 * sum(sure**2 for sure in _independent(one for one in later if one.agrees(entry)))
    # A heap of guesses makes no fact.
    read_rightly = min(1 - math.prod(1 - sure for sure in held), max(held) + 0.3)
    return against, read_rightly * pro**2 / (pro**2 + contra**2 or 1)


def slip(
    story: Story, category: Category, key: str, entry: Entry, against: Sequence[Entry], chance: float
) -> Iterator[Slip]:
    if against and chance >= WORTH_SHOWING:
        first = against[0]
        who, was, now = (first.who or entry.who or entry.near or ("",))[0], first.trait, entry.trait
        message = story.say(key, first.spot, who=who, other=first.other, was=was.words, now=now.words)
        people = sorted([who, first.other])
        topic = (*people, now.aspect, "/".join(was.values), "/".join(now.values))
        evidence = tuple(one.spot for one in against[:3])
        yield Slip(category, topic, message, entry.spot, evidence, round(min(chance, 0.95), 2))
