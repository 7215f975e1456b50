"""Reads a change that the author puts in words, such as "the sword becomes a spear"."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from novelmem.continuity.reliance.edits import described
from novelmem.continuity.reliance.lines import Line, Words
from novelmem.continuity.reliance.shifts import Shift, Shifts


@dataclass(frozen=True)
class Reading:
    shifts: list[Shift]
    # How well a sentence would do as the one that establishes the matter. None where it is new to the book.
    establishes: Callable[[Line], float] | None


def _first_to_rest_on(shift: Shift) -> Callable[[Line], float]:
    return lambda line: shift.weigh(line) > 0


@dataclass
class Wish:
    shifts: Shifts
    words: Words
    people: list[str]  # in the order that it names them

    @cached_property
    def _things(self) -> list[str]:
        return self.words.wording.things(self.words.text)

    def reading(self) -> Reading:
        wording, plain = self.words.wording, self.words.plain
        denied = bool(wording.negation.search(plain) or wording.removal.search(plain))
        dies = wording.dying.search(plain)
        if self.people and (dies or wording.surviving.search(plain)):
            return self._fate(lives=denied == bool(dies), cue=dies)
        if swap := next(filter(None, (each.fullmatch(self.words.text) for each in wording.swaps)), None):
            return self._swap(swap["old"].strip(), swap["new"].strip())
        if not denied and (value := self._value(self.words, None)):
            return value
        if not denied and wording.loss.search(plain) and self._things:
            return Reading(
                [self.shifts.loss(noun, self.words, self.people) for noun in self._things], self._has
            )
        return self._undone(self.words, "")

    def _fate(self, lives: bool, cue: re.Match[str] | None) -> Reading:
        kills = cue and self.words.wording.killing.fullmatch(cue[0])
        person = self.people[-1 if kills else 0]
        if not lives:
            return Reading([self.shifts.death(person)], None)
        shift = self.shifts.survival(person)
        return Reading([shift], lambda line: 1 if (weight := shift.weigh(line)) > 0.9 else weight // 0.8 / 2)

    def _swap(self, old: str, new: str) -> Reading:
        was, now = Words(old, self.words.language), Words(new, self.words.language)
        if value := self._value(was, now):
            return value
        # "Mara becomes Nora" is a new name, and "Mara becomes a smith" isn't.
        if old in self.shifts.story.names and (new[0].isupper() or not was.wording.spaced):
            story = self.shifts.story
            forms = [n for n in story.names if (n in old or old in n) and story.who(n) == story.who(old)]
            shifts = [
                self.shifts.name(each, new)
                for each in sorted(forms, key=len, reverse=True)
                if each not in new
            ]
            return Reading(shifts, lambda line: any(shift.weigh(line) for shift in shifts))
        return self._undone(was, next(iter(now.wording.things(new)), new))

    def _value(self, subject: Words, new: Words | None) -> Reading | None:
        for kind in (subject.wording.colour, subject.wording.figure):
            values = list(kind.finditer(self.words.plain))
            wanted = kind.search((new or subject).plain)
            if not wanted:
                continue
            stated = next((each for each in values if each[0] != wanted[0]), None)
            of = [word for word in described(self.words, values[0]) if word not in self._name_words]
            of = [word for word in of if subject.has(word)] or self._matter(subject)[-1:]
            old = re.compile(rf"(?<![a-z\d]){re.escape(stated[0])}(?![a-z\d])") if stated else kind
            shift = self.shifts.value(old, wanted[0], of, self.people)
            return Reading([shift], _first_to_rest_on(shift))
        return None

    @cached_property
    def _name_words(self) -> set[str]:
        names = [name for name in self.shifts.story.names if self.shifts.story.who(name) in self.people]
        return {word for name in names for word in Words(name, self.words.language).words}

    def _matter(self, words: Words) -> list[str]:
        wording = words.wording
        rest = words.plain
        for cue in (wording.removal, wording.negation, wording.handover, wording.colour, wording.figure):
            rest = cue.sub(" ", rest)
        return [word for word in Words(rest, words.language).words if word not in self._name_words]

    def _has(self, line: Line) -> float:
        return any(map(line.says, self._things)) * (1 + len(line.people.intersection(self.people)))

    def _undone(self, old: Words, new: str) -> Reading:
        """What the words tell of is to be otherwise."""
        matter, things = self._matter(old), old.wording.things(old.text)

        def establishes(line: Line) -> float:
            shared = sum(map(line.has, matter))
            if shared * 2 < len(matter) and not any(map(line.says, things)):
                return 0
            met = len(line.around.intersection(self.people))
            handed = bool(things and line.wording.handover.search(line.plain))
            return (shared or not matter) and (met or not self.people) and shared + met + handed

        return Reading(list(self._undoing(old, new, matter, things)), establishes)

    def _undoing(self, old: Words, new: str, matter: list[str], things: list[str]) -> Iterator[Shift]:
        for noun in things:
            yield self.shifts.thing(noun, new, old, self.people, sole=True)
        if not things and matter:
            yield self.shifts.matter(matter, self.people)
        elif not things and self.people:
            story = self.shifts.story
            yield from (
                self.shifts.name(name, "") for name in story.names if story.who(name) == self.people[0]
            )
