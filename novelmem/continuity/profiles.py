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

WORTH_SHOWING = 0.5  # the chance that both sides were read rightly and can't both hold
_COMPARED = 40  # of one person's traits of one aspect, the first so many and as many around the suspect
_THINKABLE = 0.1  # the least chance at which a trait is put down to someone
_BORNE_OUT = 4  # how much likelier a description is of one who is known to fit it
_LONG_AGO = 40  # chapters
_PORTRAIT = 4  # aspects in one passage
_DRAWN = ("hair", "eyes", "height", "size", "build", "skin", "bloom", "beard", "scalp", "face", "nose", "age")
_HEDGED = 0.7
_PASSAGE = 400  # characters within which two descriptions are one


@dataclass(frozen=True, eq=False)
class Entry:
    """A trait put down to one person. A doubtful "she" gives an entry for each woman whom it may mean."""

    part: Part
    trait: Trait
    who: str
    sure: float
    other: str = ""
    plain: float = 1  # how much of that sureness comes from the words themselves

    @property
    def spot(self) -> Spot:
        return Spot(self.part.key, self.trait.start, self.trait.end)

    @property
    def place(self) -> tuple[float, int]:
        return -math.inf if self.part.canon else self.part.first, self.trait.start

    @property
    def passage(self) -> tuple[str, int]:
        return self.part.key, self.trait.start // _PASSAGE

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
        self._of: dict[tuple[str, str], list[Entry]] = defaultdict(list)
        self._changes: dict[tuple[str, str], list[tuple[float, int]]] = defaultdict(list)
        readings = []
        for part, seen in story.seen(TRAITS):
            for at, trait in enumerate(seen.traits):
                if trait.aspect == "change" and not part.canon:
                    for entry in (one for one in self.readings(part, trait) if one.sure >= 0.2):
                        for aspect in trait.values:
                            self._changes[entry.who, aspect].append(entry.place)
                elif wanted(trait.aspect):
                    around = seen.traits[max(0, at - 8) : at + 8]
                    readings.append([self._in_portrait(one, around) for one in self.readings(part, trait)])
        self.entries: list[Entry] = []
        self.add(_borne_out(readings))

    def add(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self.entries.append(entry)
            self._of[entry.who, entry.trait.aspect].append(entry)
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

    def _in_portrait(self, entry: Entry, around: Sequence[Trait]) -> Entry:
        """Newcomers are drawn at full length, so a doubtful "he" in such a passage is seldom an old friend."""
        if entry.sure == 1 or self.acquaintance.is_new(entry.who, entry.part, 0):
            return entry
        close = (one for one in around if abs(one.start - entry.trait.start) < _PASSAGE // 2)
        drawn = {one.start: one.aspect for one in close if one.aspect in _DRAWN}
        if len(set(drawn.values())) < _PORTRAIT:
            return entry
        return replace(entry, sure=entry.sure * (0.45 if self.acquaintance.is_principal(entry.who) else 0.8))

    def readings(self, part: Part, trait: Trait) -> list[Entry]:
        odds = self.acquaintance.odds(trait.who, part, trait)
        return [Entry(part, trait, who, sure) for who, sure in odds.items() if sure >= _THINKABLE / 2]


def _borne_out(readings: Sequence[Sequence[Entry]]) -> Iterator[Entry]:
    """White hair that keeps turning up around one man is his, and so is less likely to be anyone else's."""
    passages: dict[tuple[str, ...], dict[tuple[str, int], float]] = defaultdict(dict)
    for one in (one for entries in readings for one in entries):
        known = passages[one.who, one.trait.aspect, *one.trait.values[:1]]
        known[one.passage] = max(known.get(one.passage, 0), one.sure**2)
    totals = {key: sum(known.values()) for key, known in passages.items()}
    for entries in readings:
        weights = []
        for one in entries:
            key = one.who, one.trait.aspect, *one.trait.values[:1]
            weights.append(one.sure * (1 + _BORNE_OUT * min(1, totals[key] - passages[key][one.passage])))
        total = sum(weights) + max(0, 1 - sum(one.sure for one in entries))
        for one, weight in zip(entries, weights, strict=True):
            if weight >= _THINKABLE * total:
                yield Entry(
                    one.part,
                    one.trait,
                    one.who,
                    one.trait.firm * weight / total,
                    plain=min(1, one.sure * total / weight),
                )


def is_suspect(story: Story, entry: Entry) -> bool:
    excused = entry.part.canon or entry.trait.changed or entry.sure < 1 / 3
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
        passages[one.passage] = max(passages[one.passage], one.sure)
    return list(passages.values())


def departure(
    entry: Entry, known: Sequence[Entry], clashes: Callable[[Entry, Entry], bool]
) -> tuple[list[Entry], float]:
    """What the entry contradicts, the most telling first, and how firmly the book holds to that."""
    earlier = [one for one in known if one.binds(entry)]
    if notes := [one for one in earlier if one.part.canon and one.sure >= 0.5]:
        return (notes, 1) if all(clashes(one, entry) for one in notes) else ([], 0)
    apart = [one for one in earlier if not one.adjoins(entry)]
    against = sorted((one for one in apart if clashes(one, entry)), key=lambda one: -round(one.sure, 1))
    agreeing = [one for one in earlier if one.agrees(entry)]
    if not against or any(one.trait.changed and one.sure >= 0.5 for one in agreeing):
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


def likeliest(slips: Iterable[Slip]) -> Iterator[Slip]:
    """One description is one slip, however many people it may be of, and however many aspects it tells."""
    best: dict[tuple[str, int], Slip] = {}
    for one in slips:
        if one.confidence >= best.setdefault(one.at[:2], one).confidence:
            best[one.at[:2]] = one
    return iter(best.values())


def fading(entry: Entry, against: Sequence[Entry]) -> float:
    """For what may change unremarked, given time."""
    recent = (one.part.canon or entry.part.first - one.part.first <= _LONG_AGO for one in against)
    return 1 if any(recent) else 0.45


def slip(
    story: Story, category: Category, key: str, entry: Entry, against: Sequence[Entry], chance: float
) -> Iterator[Slip]:
    # A stranger who is described amiss is most likely just that.
    chance *= entry.plain * (_HEDGED if entry.trait.hedged else 1) * (0.5 if entry.trait.who.new else 1)
    if against and chance >= WORTH_SHOWING:
        first = against[0]
        who, was, now = entry.who, first.trait, entry.trait
        message = story.say(key, first.spot, who=who, other=entry.other, was=was.words, now=now.words)
        people = sorted([who, entry.other])
        topic = (*people, now.aspect, "/".join(was.values), "/".join(now.values))
        evidence = tuple(one.spot for one in against[:3])
        yield Slip(category, topic, message, entry.spot, evidence, round(min(chance, 0.95), 2))
