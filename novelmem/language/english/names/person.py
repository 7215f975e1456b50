"""One person as far as their names have been gathered."""

from collections import Counter
from dataclasses import dataclass

from novelmem.language.english.names import lexicon
from novelmem.language.english.names.evidence import Usage
from novelmem.language.english.names.forms import Form, form_of
from novelmem.language.english.names.lexicon import Title
from novelmem.reading.records import Gender

_GIVEN_NAME_VOTES = 3
_NOUN_VOTES = 2  # `his sister Ada`; a pronoun has one
_TITLE_VOTES = 1000


@dataclass(eq=False)
class Person:
    form: Form  # of the fullest name
    names: dict[str, Usage]
    titles: set[Title]
    chapters: Counter[int]
    uses: int
    female: int
    male: int

    @classmethod
    def called(cls, name: str, used: Usage) -> "Person":
        form, cues = form_of(name), used.cues
        votes = {
            "female": cues["she"] + _NOUN_VOTES * cues["female"],
            "male": cues["he"] + _NOUN_VOTES * cues["male"],
            "unknown": 0,
        }
        # A master of a craft may be a woman.
        votes[form.gender] += 1 if form.titles and form.titles[0].word == "master" else _TITLE_VOTES
        given = form.words and (not form.titles or form.words[1:] or form.titles[-1].standing == "kin")
        if given and not lexicon.is_epithet(form.words[0]):
            votes[lexicon.GIVEN_NAMES.get(form.words[0], "unknown")] += _GIVEN_NAME_VOTES
        return cls(
            form,
            {name: used},
            set(form.titles),
            Counter(used.chapters),
            used.uses,
            votes["female"],
            votes["male"],
        )

    def absorb(self, other: "Person") -> None:
        if len(other.form.words) > len(self.form.words):
            self.form = other.form
        self.names |= other.names
        self.titles |= other.titles
        self.chapters.update(other.chapters)
        self.uses += other.uses
        self.female += other.female
        self.male += other.male

    @property
    def gender(self) -> Gender:
        margin = 2 if self.female + self.male < 20 else 1.4
        return (
            "female"
            if self.female > margin * self.male
            else "male"
            if self.male > margin * self.female
            else "unknown"
        )

    @property
    def sure_gender(self) -> Gender:
        """A stray pronoun or two can't keep two names apart."""
        return self.gender if abs(self.female - self.male) >= _GIVEN_NAME_VOTES else "unknown"

    @property
    def standings(self) -> set[str]:
        return {title.standing for title in self.titles}

    @property
    def narrated(self) -> int:
        return self.uses - self.count("quoted")

    @property
    def is_narrated(self) -> bool:
        """Whether the narrator uses these names too, and not only those who speak."""
        acting = self.count("speaks") + self.count("acts") + self.count("subject")
        return acting > 0 and self.narrated * 4 > self.uses

    def count(self, cue: str) -> int:
        return sum(used.cues[cue] for used in self.names.values())

    def uses_beside(self, other: "Person") -> int:
        """How many of this person's uses are in chapters that also have the other."""
        return sum(self.chapters[position] for position in self.chapters.keys() & other.chapters.keys())

    def is_beside(self, other: "Person") -> bool:
        """Whether either is mostly in the other's chapters."""
        return self.uses_beside(other) * 2 > self.uses or other.uses_beside(self) * 2 > other.uses
