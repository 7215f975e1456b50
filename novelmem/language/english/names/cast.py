"""Gathers names into people.

Full names found the people. Each shorter name then joins the one person whom it clearly fits, so a name
that two people share can never tie them together.
"""

from collections import defaultdict
from collections.abc import Sequence

from novelmem.language.english.names import lexicon
from novelmem.language.english.names.evidence import Evidence
from novelmem.language.english.names.forms import form_of, is_pet_form
from novelmem.language.english.names.likeness import Likeness
from novelmem.language.english.names.person import Person

_CLEAR_LEAD = 2.5  # how much better the best fit must be than the next
_MOST_RIVALS = 16  # in a clan of hundreds, only the most prominent can own the bare surname
_EXPLAINED = 0.7  # the share of a shared name's uses that must have a fuller name in their chapter


class Cast:
    """`people` have the names. A `shared` name means now one of them and now another."""

    def __init__(self, names: Sequence[str], evidence: Evidence) -> None:
        self.people: list[Person] = []
        self.shared: list[str] = []
        self._usage = evidence.usage
        self._likeness = Likeness(names, evidence)
        self._by_word: defaultdict[tuple[str, ...], list[Person]] = defaultdict(list)
        stages: defaultdict[str, list[str]] = defaultdict(list)
        for name in sorted(names, key=self._turn):
            stages[_shape(name)].append(name)
        for shape in ("full", "initialled", "nicknamed"):
            for name in stages[shape]:
                self._place(name, last_try=True)
            if shape == "full":
                self._join_pet_forms()
        for rivals in self._by_word.values():
            rivals.sort(key=lambda person: -person.uses)
        self._place_short(stages["short"])
        self._join_pet_forms()
        self._place_letters(stages["letter"])
        self._place_titles(stages["title"])

    def _turn(self, name: str) -> tuple[int, bool, int, str]:
        form = form_of(name)
        return -len(form.words), not form.titles, -self._usage[name].uses, name

    def _place_short(self, names: Sequence[str]) -> None:
        """A doubtful name waits until the clear ones have shown where each person is."""
        waiting: dict[tuple[str, ...], list[str]] = {}
        for name in sorted(names, key=self._is_surname):
            words = form_of(name).words
            if words in waiting or not self._place(name, last_try=False):
                waiting.setdefault(words, []).append(name)
        for name in (name for alike in waiting.values() for name in alike):
            self._place(name, last_try=True)

    def _is_surname(self, name: str) -> bool:
        words = form_of(name).words
        return any(person.form.words[-1:] == words for person in self._by_word[words][:_MOST_RIVALS])

    def _place(self, name: str, last_try: bool) -> bool:
        new = Person.called(name, self._usage[name])
        words = new.form.words
        known = self._by_word[words if len(words) == 2 and _shape(name) == "full" else words[-1:]]
        rivals = [person for person in known[:_MOST_RIVALS] if self._likeness.may_be(new, person)]
        if best := self._clear_best(new, rivals):
            best.absorb(new)
            if _shape(name) == "nicknamed" and best not in self._by_word[words[:1]]:
                self._by_word[words[:1]].append(best)
        elif rivals and not last_try:
            return False
        elif rivals and not new.titles and _is_explained(new, rivals):
            self.shared.append(name)
        else:
            self.people.append(new)
            pairs = [(word, later) for place, word in enumerate(words) for later in words[place + 1 :]]
            for key in dict.fromkeys([*((word,) for word in words), *pairs]):
                alike = self._by_word[key]
                alike.insert(0 if len(words) == 1 else len(alike), new)
        return True

    def _clear_best(self, new: Person, rivals: Sequence[Person]) -> Person | None:
        if len(rivals) < 2:
            return rivals[0] if rivals else None
        fits = {person: self._likeness.fit(new, person) for person in rivals}
        best, second, *_ = sorted(fits, key=lambda person: -fits[person])
        return best if fits[best] > _CLEAR_LEAD * fits[second] else None

    def _join_pet_forms(self) -> None:
        by_start: defaultdict[str, dict[str, list[Person]]] = defaultdict(dict)
        for person in sorted(self.people, key=lambda person: -person.uses):
            given = person.form.words[0]
            for start in dict.fromkeys(form[:3] for form in (given, *lexicon.PET_FORMS.get(given, ()))):
                if not person.form.is_wifes and len(by_start[start]) < 4 * _MOST_RIVALS:
                    by_start[start].setdefault(given, []).append(person)
        joined: dict[Person, Person] = {}
        for pet in sorted(self.people, key=lambda person: person.uses):
            word = pet.form.words[0]
            bearers = (people for given, people in by_start[word[:3]].items() if is_pet_form(word, given))
            rivals = [
                person
                for people in bearers
                for person in people[:_MOST_RIVALS]
                if person is not pet and person not in joined
            ]
            if best := self._clear_best(
                pet, [person for person in rivals if self._likeness.may_be_pet(pet, person)]
            ):
                best.absorb(pet)
                joined[pet] = best
        self.people = [person for person in self.people if person not in joined]
        for alike in self._by_word.values():
            while any(person in joined for person in alike):
                alike[:] = dict.fromkeys(joined.get(person, person) for person in alike)

    def _place_letters(self, names: Sequence[str]) -> None:
        """`Mr H.` is the Mr Hale of its chapters, unless the book knows a man by that letter alone."""
        by_letter: defaultdict[str, list[Person]] = defaultdict(list)
        for person in sorted(self.people, key=lambda person: -person.uses):
            by_letter[person.form.words[-1][:1]].append(person)
        for name in names:
            new = Person.called(name, self._usage[name])
            alike = by_letter[new.form.words[0]][:_MOST_RIVALS]
            rivals = [person for person in alike if new.titles & person.titles and new.uses_beside(person)]
            if not rivals or new.count("speaks") > 1:
                self.people.append(new)
            elif best := self._clear_best(new, rivals):
                best.absorb(new)
            else:
                self.shared.append(name)

    def _place_titles(self, names: Sequence[str]) -> None:
        """`The Sergeant` is the only sergeant in the book, if they keep to the same chapters."""
        for name in names:
            new = Person.called(name, self._usage[name])
            holder, *others = [person for person in self.people if new.titles <= person.titles] or [new]
            only = holder is not new and not others and "kin" not in new.standings
            if only and new.is_beside(holder) and holder.uses * 20 > new.uses:
                holder.absorb(new)
            else:
                self.people.append(new)


def _shape(name: str) -> str:
    words = form_of(name).words
    if len(words) < 2:
        return "title" if not words else "letter" if len(words[0]) == 1 else "short"
    return "initialled" if len(words[0]) == 1 else "nicknamed" if lexicon.is_epithet(words[0]) else "full"


def _is_explained(new: Person, rivals: Sequence[Person]) -> bool:
    if new.count("speaks") and new.uses > 2 * sum(person.uses for person in rivals):
        return False
    if new.uses < 3 and not new.count("speaks"):
        return True
    present = {position for person in rivals for position in person.chapters}
    return (
        sum(count for position, count in new.chapters.items() if position in present) >= _EXPLAINED * new.uses
    )
