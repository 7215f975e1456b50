"""The people of one chapter, named or not, and their genders."""

from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass

from novelmem.reading.records import Gender, Page
from novelmem.reading.voices.grammar import Reference, Stretch
from novelmem.reading.voices.layout import Layout


@dataclass(frozen=True, slots=True)
class Person:
    label: str  # a `Name.text` if `named`; otherwise the words that the text uses
    named: bool = False
    gender: Gender = "unknown"

    def may_be(self, gender: Gender) -> bool:
        return "unknown" in (gender, self.gender) or gender == self.gender


class People:
    def __init__(self, page: Page, layout: Layout) -> None:
        self._bearer = page.bearer
        self._usual = usual_names(page)
        self._genders = _genders_by_pronoun(page, layout) | _genders_by_name(page)
        self.narrator = self.called(page.narrator) if page.narrator else Person("I")

    def called(self, name: str) -> Person:
        bearer = self._bearer[name]
        return Person(self._usual.get(bearer, name), True, self._genders.get(bearer, "unknown"))

    def named_after(self, pronoun: Reference, stretch: Stretch) -> list[Person]:
        """Those it can't mean: "she told Ann" isn't about Ann's telling."""
        if pronoun.fronted or pronoun.role not in ("subject", "object"):
            return []
        at = bisect_right(stretch.references, pronoun.start, key=lambda reference: reference.start)
        later = (each for each in stretch.references[at : at + 4] if each.clause == pronoun.clause)
        return [self.called(reference.word) for reference in later if reference.kind == "name"]

    def meant_by(self, reference: Reference) -> Person:
        """For a name or a noun."""
        if reference.kind == "name":
            return self.called(reference.word)
        return Person(reference.word, False, reference.gender)


def usual_names(page: Page) -> dict[str, str]:
    """For each bearer, the name that this chapter uses most."""
    uses = Counter(mention.name for mention in page.mentions if mention.how != "pronoun")
    return {page.bearer[name]: name for name, _ in reversed(uses.most_common())}


def _genders_by_name(page: Page) -> dict[str, Gender]:
    given: dict[str, set[Gender]] = defaultdict(set)
    for name in page.names.values():
        if name.gender != "unknown":
            given[page.bearer[name.text]].add(name.gender)
    return {bearer: genders.pop() for bearer, genders in given.items() if len(genders) == 1}


def _genders_by_pronoun(page: Page, layout: Layout) -> dict[str, Gender]:
    """A pronoun that carries on from a named subject, with nobody between them, shows that one's gender."""
    votes: dict[str, Counter[Gender]] = defaultdict(Counter)
    for paragraph in layout.paragraphs:
        last = None
        for reference in (each for stretch in paragraph.narration for each in stretch.references):
            if last and last.kind == "name" and last.role == "subject" and reference.kind == "third":
                counted = reference.role not in ("object", "bystander")
                votes[page.bearer[last.word]][reference.gender] += counted
            last = reference
    leaders = {bearer: counts.most_common(1)[0] for bearer, counts in votes.items()}
    return {
        bearer: gender for bearer, (gender, count) in leaders.items() if count > votes[bearer].total() * 0.7
    }
