"""Works out which names are one person's, from their spelling and from where they are used.

Full names found the people. Each shorter name then joins the one person whom it clearly fits, so a name
that two people share can never tie them together.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from novelmem.language.english.names import lexicon
from novelmem.language.english.names.evidence import Evidence
from novelmem.language.english.names.forms import Form, form_of, is_pet_form
from novelmem.language.english.names.kinds import gender_of
from novelmem.language.english.names.lexicon import Title
from novelmem.reading.records import Gender

_CLEAR_LEAD = 2.5  # how much better the best fit must be than the next
_MOST_RIVALS = 12  # in a clan of hundreds, only the most prominent can own the bare surname
_CIVIL = frozenset({"mr", "mrs", "miss"})
_BEFORE_GIVEN_NAME = frozenset({"lord", "prince", "king", "kin", "miss", "duke"})


@dataclass(eq=False)
class Person:
    names: list[str] = field(default_factory=list)
    titles: set[Title] = field(default_factory=set)
    chapters: Counter[int] = field(default_factory=Counter)
    uses: int = 0
    gender: Gender = "unknown"

    @property
    def form(self) -> Form:
        """That of the fullest name."""
        return form_of(self.names[0])

    def absorb(self, other: "Person") -> None:
        self.names += other.names
        self.titles |= other.titles
        self.chapters.update(other.chapters)
        self.uses += other.uses
        if self.gender == "unknown" or (
            other.gender != "unknown"
            and other.uses * 2 > self.uses
            and not any(t.gender != "unknown" for t in self.titles)
        ):
            self.gender = other.gender


class Cast:
    """`people` have the names; a `shared` name means now one of them and now another."""

    def __init__(self, names: Iterable[str], evidence: Evidence) -> None:
        self.people: list[Person] = []
        self.shared: list[str] = []
        self._evidence = evidence
        self._by_word: defaultdict[str, list[Person]] = defaultdict(list)
        ordered = sorted(names, key=self._turn)
        self._with_surname: defaultdict[str, list[int]] = defaultdict(list)  # where each titled use begins
        for name in ordered:
            if (form := form_of(name)).titles and len(form.words) == 1:
                self._with_surname[form.words[0]].append(min(evidence.usage[name].chapters))
        for name in (name for name in ordered if len(form_of(name).words) > 1):
            self._place(name, last_try=True)
        self._join_pet_forms()
        # A doubtful name waits until the clear ones have shown where each person is.
        waiting: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
        for name in (name for name in ordered if len(form_of(name).words) <= 1):
            words = form_of(name).words
            if words in waiting or not self._place(name, last_try=False):
                waiting[words].append(name)
        for name in sorted((name for names in waiting.values() for name in names), key=self._turn):
            self._place(name, last_try=True)
        self._join_pet_forms()

    def _turn(self, name: str) -> tuple[int, int, int, str]:
        form, uses = form_of(name), self._evidence.usage[name].uses
        return -len(form.words), not form.titles, -uses, name

    def _place(self, name: str, last_try: bool) -> bool:
        form, used = form_of(name), self._evidence.usage[name]
        new = Person([name], set(form.titles), Counter(used.chapters), used.uses, gender_of(name, used.cues))
        known = self._by_word[form.words[-1]][: 8 * _MOST_RIVALS] if form.words else []
        rivals = sorted((p for p in known if self._may_be(new, p)), key=lambda p: -p.uses)[:_MOST_RIVALS]
        fits = sorted(((self._fit(new, person), person) for person in rivals), key=lambda pair: -pair[0])
        if fits and (len(fits) == 1 or fits[0][0] > _CLEAR_LEAD * fits[1][0]):
            fits[0][1].absorb(new)
        elif fits and not last_try:
            return False
        elif fits and _is_covered(new, rivals):
            self.shared.append(name)
        else:
            self.people.append(new)
            for word in dict.fromkeys(form.words):
                self._by_word[word].append(new)
        return True

    def _may_be(self, new: Person, person: Person) -> bool:
        short, full = new.form, person.form
        if short.generation not in ("", full.generation) and (full.generation or len(short.words) > 1):
            return False
        if not _titles_agree(new, person) or self._are_contrasted(new, person):
            return False
        if not _genders_agree(new, person):
            return False
        if len(short.words) > 1:
            return (
                _is_within(short.words, full.words)
                and short.is_wifes == full.is_wifes
                and short.generation == full.generation
            )
        word = short.words[0]
        if word == full.words[-1]:
            return _may_go_by_surname(new, person)
        given = any(form_of(name).words[0] == word for name in person.names)
        return (
            given
            and self._may_go_by_given_name(new, person)
            or (word in full.words[1:] and not short.titles and len(full.words) > 2)
        )

    def _may_go_by_given_name(self, new: Person, person: Person) -> bool:
        full, word = person.form, new.form.words[0]
        if full.is_wifes or word in ("of",):
            return not new.titles.isdisjoint(person.titles)
        if new.titles:
            usual = (
                any(title.standing in _BEFORE_GIVEN_NAME for title in new.titles)
                or word in lexicon.GIVEN_NAMES
                and any(t.standing in _CIVIL for t in new.titles)
            )
            if not (usual or new.titles & person.titles):
                return False
        # A passing Mary Hale is not the Mary who was there long before her.
        earlier = sum(
            count for position, count in new.chapters.items() if position < min(person.chapters) - 1
        )
        if earlier < 5 or word not in lexicon.GIVEN_NAMES:
            return True
        family = self._with_surname.get(full.words[-1], [])
        return not family or min(family) <= min(new.chapters) + 2

    def _are_contrasted(self, new: Person, person: Person) -> bool:
        for name in new.names:
            apart = self._evidence.apart.get(name, {})
            for other in person.names:
                fewer = min(self._evidence.usage[name].uses, self._evidence.usage[other].uses)
                if apart.get(other, 0) >= 3 and apart.get(other, 0) * 8 >= fewer:
                    return True
        return False

    def _fit(self, new: Person, person: Person) -> float:
        together = sum(
            min(count, person.chapters.get(position, 0)) for position, count in new.chapters.items()
        )
        word, usage = new.form.words[-1], self._evidence.usage
        alike = [usage[name].chapters for name in person.names if word in form_of(name).words]
        beside = sum(
            min(count, chapters.get(position, 0))
            for chapters in alike
            for position, count in new.chapters.items()
        )
        fit = (together + 0.1) * (beside + 0.5) ** 0.5 * (together / person.uses + 0.01) ** 0.3
        if new.titles:
            fit *= 3 if new.titles & person.titles else 0.3 if person.titles else 1
        elif new.gender != "unknown" and new.gender == person.gender:
            fit *= 1.5
        return float(fit)

    def _join_pet_forms(self) -> None:
        by_start: defaultdict[str, list[Person]] = defaultdict(list)
        for person in self.people:
            if person.form.words and not person.form.is_wifes:
                given = person.form.words[0]
                for key in dict.fromkeys([given[:3], *(pet[:3] for pet in lexicon.PET_FORMS.get(given, ()))]):
                    by_start[key].append(person)
        gone: set[Person] = set()
        for pet in sorted(self.people, key=lambda person: person.uses):
            if not pet.form.words:
                continue
            word = pet.form.words[0]
            rivals = [
                p
                for p in by_start[word[:3]][: 4 * _MOST_RIVALS]
                if p not in gone and is_pet_form(word, p.form.words[0]) and self._may_be_pet(pet, p)
            ]
            fits = sorted(((self._fit(pet, person), person) for person in rivals), key=lambda pair: -pair[0])
            if fits and (len(fits) == 1 or fits[0][0] > _CLEAR_LEAD * fits[1][0]):
                fits[0][1].absorb(pet)
                gone.add(pet)
                for word in dict.fromkeys(pet.form.words):
                    self._by_word[word] = list(
                        dict.fromkeys(fits[0][1] if p is pet else p for p in self._by_word[word])
                    )
        self.people = [person for person in self.people if person not in gone]

    def _may_be_pet(self, pet: Person, person: Person) -> bool:
        short, full = pet.form.words, person.form.words
        if not (_genders_agree(pet, person) and _titles_agree(pet, person)) or self._are_contrasted(
            pet, person
        ):
            return False
        if len(short) > 1 and len(full) > 1:
            return (
                short[-1] == full[-1]
                and "unknown" not in (pet.gender, person.gender)
                and min(pet.uses, person.uses) < 10
            )
        if any(
            len(p.form.words) == 1
            and all(form_of(name).titles for name in p.names)
            and not any(t.standing in _BEFORE_GIVEN_NAME for t in p.titles)
            for p in (pet, person)
        ):
            return False
        together = sum(count for position, count in pet.chapters.items() if position in person.chapters)
        reverse = sum(count for position, count in person.chapters.items() if position in pet.chapters)
        # A narrator keeps to one name for a person, and leaves the other to those who speak.
        return (together * 2 > pet.uses or reverse * 2 > person.uses) and not (
            self._is_narrated(pet) and self._is_narrated(person)
        )

    def _is_narrated(self, person: Person) -> bool:
        cues = [self._evidence.usage[name].cues for name in person.names]
        return sum(c["uses"] - c["quoted"] for c in cues) * 4 > person.uses and any(
            c["speaks"] + c["acts"] + c["subject"] for c in cues
        )


def _is_within(short: Sequence[str], full: Sequence[str]) -> bool:
    """Whether the words of one name occur in the other in order. An initial stands for any word that it begins."""
    rest = iter(full)
    return all(any(word in (other, other[0]) for other in rest) for word in short)


def _genders_agree(new: Person, person: Person) -> bool:
    if "unknown" in (new.gender, person.gender) or new.gender == person.gender:
        return True
    # Pronouns and lists of given names can mislead where a name is rare; titles can't.
    doubtful = [
        p for p in (new, person) if all(title.gender == "unknown" for title in p.titles) and p.uses < 20
    ]
    same_given = new.form.words[0] == person.form.words[0] and len(person.form.words) > 1
    return (
        bool(doubtful)
        and same_given
        and not any(title.standing == "mrs" for title in new.titles | person.titles)
    )


def _titles_agree(new: Person, person: Person) -> bool:
    ours, theirs = ({title.standing for title in p.titles} - {"kin"} for p in (new, person))
    if not ours or not theirs or ours & theirs:
        return True
    if len(new.form.words) > 1 and new.form.words == person.form.words and "mrs" not in ours | theirs:
        return True
    return "office" in ours | theirs and (ours | theirs) - {"office"} <= _CIVIL | {"lord"}


def _may_go_by_surname(new: Person, person: Person) -> bool:
    standings = {title.standing for title in new.titles}
    if not standings:
        if len(person.form.words) == 1 and any(
            t.standing in _BEFORE_GIVEN_NAME - {"miss"} for t in person.titles
        ):
            return True
        # A bare surname is a man's, unless the text shows otherwise.
        return (
            person.gender != "female"
            or new.gender == "female"
            or not any(t.standing in _CIVIL for t in person.titles)
            or (new.gender == "unknown" and new.uses < person.uses / 2)
        )
    if new.titles & person.titles:
        return True
    if standings & {"mrs", "kin", "king", "saint"} or (standings == {"lord"} and new.gender == "female"):
        # Mrs Hale is more often Ada Hale's mother than Ada.
        return standings == {"kin"} and any(title.standing in ("mr", "mrs") for title in person.titles)
    if len(person.form.words) == 1 and person.titles:
        return (
            all(title.standing != "kin" for title in person.titles)
            and min(new.uses, person.uses) * 3 < max(new.uses, person.uses)
            and not new.chapters.keys().isdisjoint(person.chapters)
        )
    return (
        new.gender == "unknown"
        or person.gender == new.gender
        or not new.chapters.keys().isdisjoint(person.chapters)
    )


def _is_covered(new: Person, rivals: Sequence[Person]) -> bool:
    """Whether the chapters that use a short name mostly have a fuller one to explain it."""
    explained = sum(
        count for position, count in new.chapters.items() if any(position in p.chapters for p in rivals)
    )
    return not new.titles and explained >= 0.7 * new.uses
