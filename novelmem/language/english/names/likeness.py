"""The rules for whether a shorter name may be a person's, and how well it fits."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from novelmem.language.english.names import lexicon
from novelmem.language.english.names.evidence import Evidence, Usage
from novelmem.language.english.names.forms import form_of
from novelmem.language.english.names.person import Person

_NEVER_APART: Counter[str] = Counter()
_CIVIL = frozenset({"mr", "mrs", "miss"})
_BEFORE_GIVEN_NAME = frozenset({"lord", "prince", "king", "duke", "kin", "miss"})


class Likeness:
    def __init__(self, people: Iterable[str], evidence: Evidence) -> None:
        self._evidence = evidence
        self._alone: defaultdict[str, list[Usage]] = defaultdict(list)  # word -> its uses, titles aside
        self._narrated_bare: Counter[str] = Counter()
        for name in people:
            if len(words := form_of(name).words) == 1:
                self._alone[words[0]].append(evidence.usage[name])
                if not form_of(name).titles:
                    self._narrated_bare[words[0]] += evidence.usage[name].narrated

    def may_be(self, new: Person, person: Person) -> bool:
        short, full = new.form, person.form
        if short.generation != full.generation and (short.generation or len(short.words) > 1):
            return False
        if not _titles_agree(new, person) or self._are_contrasted(new, person):
            return False
        if len(short.words) > 1:
            return (
                (_is_within(short.words, full.words) or self._is_nickname_of(new, person))
                and short.is_wifes == full.is_wifes
                and genders_agree(new, person)
            )
        word = short.words[0]
        if word == full.words[-1]:
            return (
                genders_agree(new, person)
                and _may_go_by_surname(new, person)
                and not self._is_elder_of(new, person)
            )
        if any(form_of(name).words[:1] == (word,) for name in person.names):
            return (
                genders_agree(new, person)
                and _may_go_by_given_name(new, person)
                and not self._is_passing_namesake(new, person)
            )
        return new.titles <= person.titles and genders_agree(new, person)

    def may_be_pet(self, pet: Person, person: Person) -> bool:
        """For two whose given names could be one: Lizzy and Elizabeth."""
        short, full = pet.form.words, person.form.words
        if not (genders_agree(pet, person) and _titles_agree(pet, person)) or self._are_contrasted(
            pet, person
        ):
            return False
        if pet.form.generation != person.form.generation:
            return False
        # A narrator keeps to one name for a person, and leaves the other to those who speak.
        distinct = pet.is_narrated and person.is_narrated
        if len(short) > 1 and len(full) > 1:
            return (
                short[-1] == full[-1]
                and pet.gender == person.gender != "unknown"
                and not (distinct and min(pet.uses, person.uses) >= 10)
            )
        if distinct or _is_surname_only(pet) or _is_surname_only(person):
            return False
        return pet.is_beside(person)

    def fit(self, new: Person, person: Person) -> float:
        """High where the two are used in the same chapters, above all in names that share a word."""
        together = _overlap(new.chapters, person.chapters)
        word = new.form.words[-1]
        kindred = {name: used for name, used in person.names.items() if word in form_of(name).words}
        alike = sum(_overlap(new.chapters, used.chapters) for used in kindred.values())
        score: float = (together + 0.1) * (alike + 0.5) ** 0.5 * (together / person.uses + 0.01) ** 0.3
        if new.titles:
            return score * (3 if new.titles & person.titles else 0.3 if person.titles else 1)
        if resumed := sum(self._evidence.resumed[full, name] for full in kindred for name in new.names):
            score *= 1 + 4 * resumed * (resumed - 1) / sum(used.uses for used in kindred.values())
        if word == person.form.words[-1] and _is_formal_woman(person) and new.gender != "female":
            score /= 10
        return score * (1.5 if new.gender == person.gender != "unknown" else 1)

    def _is_nickname_of(self, new: Person, person: Person) -> bool:
        """Slim Hale, as only others call him, may be Tom Hale."""
        first, *rest = new.form.words
        if not lexicon.is_epithet(first) or self._narrated_bare[first] > 2:
            return False
        return new.narrated <= 2 and person.gender == "male" and tuple(rest) == person.form.words[1:]

    def _are_contrasted(self, new: Person, person: Person) -> bool:
        for name, used in new.names.items():
            apart = self._evidence.apart.get(name, _NEVER_APART)
            for other, theirs in person.names.items():
                # One breath often holds both a given name and the full name.
                allowed = 5 if other.startswith(f"{name} ") else 15
                if apart[other] >= max(3, min(used.uses, theirs.uses) / allowed):
                    return True
        return False

    def _is_elder_of(self, new: Person, person: Person) -> bool:
        """Whether Mr or Miss Hale is a parent or an elder of this Hale, who then needs a given name."""
        if not new.standings & {"mr", "miss"} or len(person.form.words) < 2:
            return False
        name = next(iter(new.names))
        titled = sum(
            used.uses for other, used in person.names.items() if set(form_of(other).titles) & new.titles
        )
        if titled >= 3 and self._has_plural(name):
            return True
        family = self._has_plural(name.rpartition(" ")[2]) or new.count("senior") > 0
        familiar = self._narrated_bare[person.form.words[0]] >= 5
        return "mr" in new.standings and family and familiar and new.is_narrated and new.narrated >= 3

    def _has_plural(self, name: str) -> bool:
        return f"{name}s" in self._evidence.usage or f"{name}es" in self._evidence.usage

    def _is_passing_namesake(self, new: Person, person: Person) -> bool:
        """An Ada Hale who is met briefly is not the Ada who was there long before her."""
        met = min(person.chapters)
        earlier = sum(count for position, count in new.chapters.items() if position < met - 1)
        if earlier < 5 or new.form.words[0] not in lexicon.GIVEN_NAMES or len(person.chapters) > 8:
            return False
        if new.standings - _CIVIL - {"kin"} and not new.titles & person.titles:
            return True
        surname = self._alone[person.form.words[-1]]
        if not surname or person.count("addressed"):
            return False
        hearsay = not person.narrated and sum(used.uses for used in surname) * 2 < earlier
        return hearsay or min(min(used.chapters) for used in surname) > min(new.chapters) + 2


def times_apart(one: Person, other: Person, evidence: Evidence) -> int:
    return sum(evidence.apart.get(name, _NEVER_APART)[theirs] for name in one.names for theirs in other.names)


def _is_formal_woman(person: Person) -> bool:
    """Where women are Mrs and Miss, a bare surname is a man's unless the text shows otherwise."""
    return person.gender == "female" and bool(person.standings & _CIVIL)


def _overlap(ours: dict[int, int], theirs: dict[int, int]) -> int:
    return sum(min(ours[position], theirs[position]) for position in ours.keys() & theirs.keys())


def _is_within(short: Sequence[str], full: Sequence[str]) -> bool:
    """Whether one name's words occur in order in the other. An initial stands for any word that it begins."""
    rest = iter(full)
    return all(
        any(word == other[: len(word)] if len(word) == 1 else word == other for other in rest)
        for word in short
    )


def genders_agree(new: Person, person: Person) -> bool:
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
    if person.form.is_wifes or new.form.words[0] in lexicon.TITLE_MODIFIERS:
        return False
    if new.standings & {"king", "duke"} and new.uses_beside(person) * 2 <= new.uses:
        return False  # King John is no John Hale
    if new.form.words[0] in lexicon.SURNAMES_FIRST:
        return "mrs" not in new.standings
    usual = _BEFORE_GIVEN_NAME | _CIVIL if new.form.words[0] in lexicon.GIVEN_NAMES else _BEFORE_GIVEN_NAME
    return not new.titles or bool(new.standings & usual)


def _may_go_by_surname(new: Person, person: Person) -> bool:
    standings = new.standings
    if not standings:
        formal = _is_formal_woman(person)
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
