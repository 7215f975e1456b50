"""The rules for whether a shorter name may be a person's, and how well it fits."""

from collections.abc import Iterable, Sequence

from novelmem.language.english.names import lexicon
from novelmem.language.english.names.evidence import Evidence
from novelmem.language.english.names.forms import form_of
from novelmem.language.english.names.person import Person

_CIVIL = frozenset({"mr", "mrs", "miss"})
_BEFORE_GIVEN_NAME = frozenset({"lord", "prince", "king", "duke", "kin", "miss"})


class Likeness:
    def __init__(self, people: Iterable[str], evidence: Evidence) -> None:
        self._evidence = evidence
        self._first_alone: dict[str, int] = {}  # word -> the first chapter where it is a name, titles aside
        for name in people:
            if len(words := form_of(name).words) == 1:
                first = min(evidence.usage[name].chapters)
                self._first_alone[words[0]] = min(first, self._first_alone.get(words[0], first))

    def may_be(self, new: Person, person: Person) -> bool:
        short, full = new.form, person.form
        if short.generation != full.generation and (short.generation or len(short.words) > 1):
            return False
        if not _titles_agree(new, person) or self._are_contrasted(new, person):
            return False
        if len(short.words) > 1:
            return (
                _is_within(short.words, full.words)
                and short.is_wifes == full.is_wifes
                and _genders_agree(new, person)
            )
        word = short.words[0]
        if word == full.words[-1]:
            return (
                _genders_agree(new, person)
                and _may_go_by_surname(new, person)
                and not self._is_elder_of(new, person)
            )
        if any(form_of(name).words[:1] == (word,) for name in person.names):
            return (
                _genders_agree(new, person)
                and _may_go_by_given_name(new, person)
                and not self._is_passing_namesake(new, person)
            )
        return new.titles <= person.titles and _genders_agree(new, person)

    def may_be_pet(self, pet: Person, person: Person) -> bool:
        """For two whose given names could be one: Lizzy and Elizabeth."""
        short, full = pet.form.words, person.form.words
        if not (_genders_agree(pet, person) and _titles_agree(pet, person)) or self._are_contrasted(
            pet, person
        ):
            return False
        # A narrator keeps to one name for a person, and leaves the other to those who speak.
        distinct = _is_narrated(pet) and _is_narrated(person)
        if len(short) > 1 and len(full) > 1:
            return (
                short[-1] == full[-1]
                and pet.gender == person.gender != "unknown"
                and not (distinct and min(pet.uses, person.uses) >= 10)
            )
        if distinct or _is_surname_only(pet) or _is_surname_only(person):
            return False
        return pet.uses_beside(person) * 2 > pet.uses or person.uses_beside(pet) * 2 > person.uses

    def _are_contrasted(self, new: Person, person: Person) -> bool:
        for name, used in new.names.items():
            apart = self._evidence.apart.get(name, {})
            for other, theirs in person.names.items():
                if apart.get(other, 0) >= max(3, min(used.uses, theirs.uses) / 15):
                    return True
        return False

    def _is_elder_of(self, new: Person, person: Person) -> bool:
        """Whether Mr or Miss Hale is a parent or an elder of this Hale, who then needs a given name."""
        if not new.standings & {"mr", "miss"} or len(person.form.words) < 2:
            return False
        name, usage = next(iter(new.names)), self._evidence.usage
        titled = sum(
            used.uses for other, used in person.names.items() if set(form_of(other).titles) & new.titles
        )
        if titled >= 3 and (f"{name}s" in usage or f"{name}es" in usage):
            return True
        surname = name.rpartition(" ")[2]
        family = f"{surname}s" in usage or f"{surname}es" in usage or new.count("senior") > 0
        familiar = any(
            used.narrated >= 5
            for other, used in person.names.items()
            if form_of(other).words == person.form.words[:1]
        )
        return (
            "mr" in new.standings
            and family
            and familiar
            and _is_narrated(new)
            and new.uses - new.count("quoted") >= 3
        )

    def _is_passing_namesake(self, new: Person, person: Person) -> bool:
        """A Mary Hale who is met briefly is not the Mary who was there long before her."""
        met = min(person.chapters)
        earlier = sum(count for position, count in new.chapters.items() if position < met - 1)
        if earlier < 5 or new.form.words[0] not in lexicon.GIVEN_NAMES or len(person.chapters) > 8:
            return False
        if new.titles and not new.titles & person.titles:
            return True
        return self._first_alone.get(person.form.words[-1], 0) > min(new.chapters) + 2


def fit(new: Person, person: Person) -> float:
    """High where the two are used in the same chapters, above all in names that share a word."""
    together = _overlap(new.chapters, person.chapters)
    alike = sum(
        _overlap(new.chapters, used.chapters)
        for name, used in person.names.items()
        if new.form.words[-1] in form_of(name).words
    )
    score: float = (together + 0.1) * (alike + 0.5) ** 0.5 * (together / person.uses + 0.01) ** 0.3
    if new.titles:
        return score * (3 if new.titles & person.titles else 0.3 if person.titles else 1)
    return score * (1.5 if new.gender == person.gender != "unknown" else 1)


def _overlap(ours: dict[int, int], theirs: dict[int, int]) -> int:
    return sum(min(ours[position], theirs[position]) for position in ours.keys() & theirs.keys())


def _is_within(short: Sequence[str], full: Sequence[str]) -> bool:
    """Whether one name's words occur in order in the other. An initial stands for any word that it begins."""
    rest = iter(full)
    return all(
        any(word == other[: len(word)] if len(word) == 1 else word == other for other in rest)
        for word in short
    )


def _genders_agree(new: Person, person: Person) -> bool:
    if {new.sure_gender, person.sure_gender} != {"female", "male"}:
        return True
    # The list of given names can mislead about a full name that is seldom used.
    untried = not person.titles and person.count("he") + person.count("she") == 0
    return untried and new.form.words[0] == person.form.words[0] and "mrs" not in new.standings


def _titles_agree(new: Person, person: Person) -> bool:
    ours, theirs = new.standings - {"kin"}, person.standings - {"kin"}
    if not ours or not theirs or ours & theirs:
        return True
    both = ours | theirs
    if len(new.form.words) > 1 and new.form.words == person.form.words and "mrs" not in both:
        return True
    if "office" not in both or not both <= _CIVIL | {"office", "lord"}:
        return False
    return not both & {"mrs", "miss"} or new.gender == person.gender


def _may_go_by_given_name(new: Person, person: Person) -> bool:
    if new.titles & person.titles:
        return True
    if person.form.is_wifes:
        return False
    usual = _BEFORE_GIVEN_NAME | _CIVIL if new.form.words[0] in lexicon.GIVEN_NAMES else _BEFORE_GIVEN_NAME
    return not new.titles or bool(new.standings & usual)


def _may_go_by_surname(new: Person, person: Person) -> bool:
    standings = new.standings
    if not standings:
        # Where women are Mrs and Miss, a bare surname is a man's unless the text shows otherwise.
        formal = person.gender == "female" and person.standings & _CIVIL
        return (
            not formal or new.gender == "female" or (new.gender == "unknown" and new.uses * 2 < person.uses)
        )
    if new.titles & person.titles:
        return True
    if standings == {"kin"}:
        return bool(person.standings & {"mr", "mrs"})
    if standings & {"mrs", "king", "saint"} or (standings == {"lord"} and new.gender == "female"):
        return False  # Mrs Hale is more often Ada Hale's mother than Ada
    if len(person.form.words) == 1:
        # Captain Hale may be a passing name for Mr Hale, but two names in steady use are two men's.
        return (
            "kin" not in person.standings
            and min(new.uses, person.uses) * 3 < max(new.uses, person.uses)
            and new.uses_beside(person) > 0
        )
    return new.gender in ("unknown", person.gender) or new.uses_beside(person) > 0


def _is_surname_only(person: Person) -> bool:
    return len(person.form.words) == 1 and bool(person.titles) and not person.standings & _BEFORE_GIVEN_NAME


def _is_narrated(person: Person) -> bool:
    acting = person.count("speaks") + person.count("acts") + person.count("subject")
    return acting > 0 and (person.uses - person.count("quoted")) * 4 > person.uses
