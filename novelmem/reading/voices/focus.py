"""Who is in the reader's mind, and so whom "he" or "she" means."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import inf

from novelmem.reading.voices.grammar import Reference, Role
from novelmem.reading.voices.people import Person

Meaning = tuple[Reference, Person | None]

# After Lappin and Leass: a reference gives weight by its role, and each sentence fades what went before.
_WEIGHT: dict[Role, float] = {"subject": 100, "topic": 90, "object": 45, "bystander": 45, "owner": 35}
_REPEATED = 0.2  # how much of the smaller weight adds to the larger
_LASTING_SHARE, _LASTING_MOST, _LASTING_FADE = 0.02, 10.0, 0.98
_FOLLOWED = 4.0
_FORGOTTEN = 0.7
_FAINT, _VIVID = 10.0, 25.0
_CLEAR_LEAD, _FAIR_LEAD, _SAFE_LEAD = 2.0, 3.0, 4.0
_MOST_IN_MIND = 12


@dataclass(slots=True)
class _Salience:
    recent: float = 0.0
    lasting: float = 0.0  # of someone whom the scene keeps following


class Focus:
    def __init__(self, drops_subjects: bool, wary: bool = False) -> None:
        """A `wary` focus accepts only someone just mentioned who has hardly a rival."""
        self._in_mind: dict[Person, _Salience] = {}
        self._drops_subjects, self._wary = drops_subjects, wary

    def fade(self, factor: float) -> None:
        for person, salience in list(self._in_mind.items()):
            salience.recent *= factor
            salience.lasting *= _LASTING_FADE
            if salience.recent + salience.lasting < _FORGOTTEN:
                del self._in_mind[person]

    def next_scene(self, opens_with_pronoun: bool) -> "Focus":
        """A scene that opens with a bare "she" stays with the one whom the last scene followed."""
        carried = Focus(self._drops_subjects)
        for gender in ("female", "male") if opens_with_pronoun else ():
            peers = {each: state.lasting for each, state in self._in_mind.items() if each.gender == gender}
            for person, lasting in peers.items():
                if lasting >= _FOLLOWED and lasting > 0.75 * sum(peers.values()):
                    carried.notice(person, "owner")
        return carried

    def notice(self, person: Person, role: Role, share: float = 1.0) -> None:
        if person not in self._in_mind and len(self._in_mind) >= _MOST_IN_MIND:
            del self._in_mind[min(self._in_mind, key=self._weight)]
        salience, weight = self._in_mind.setdefault(person, _Salience()), _WEIGHT[role] * share
        salience.recent = max(salience.recent, weight) + _REPEATED * min(salience.recent, weight)
        if role == "subject" and not self._wary and (person.named or person.gender != "unknown"):
            salience.lasting = min(_LASTING_MOST, salience.lasting + weight * _LASTING_SHARE)

    def resolve(
        self, pronoun: Reference, earlier: Sequence[Meaning], barred: Collection[Person | None]
    ) -> Person | None:
        """`earlier` is the sentence so far. An unclear pronoun keeps its best candidates in mind."""
        if self._wary and self._drops_subjects:
            return None  # in such talk, the one meant is too often unnamed
        weights = {
            person: self._weight(person)
            for person in self._in_mind
            if person.may_be(pronoun.gender) and person not in barred
        }
        acted_on = pronoun.role in ("object", "bystander")
        lead = _SAFE_LEAD if self._wary or acted_on else _CLEAR_LEAD
        own, subject, since = _own_subject(pronoun, earlier)
        if own and subject is None and own.gender == pronoun.gender:
            return None  # it stands or falls with an unclear subject
        if subject is not None and subject in weights:
            rivals = [person for _, person in since if person != subject and person in weights]
            if pronoun.role == "object" and all(reference.role == "owner" for reference, _ in since):
                del weights[subject]  # that would be "himself"
                lead = _SAFE_LEAD if self._wary else _FAIR_LEAD
            elif rivals:
                lead = _SAFE_LEAD
            elif not acted_on:
                weights[subject] *= _SAFE_LEAD
        elif self._drops_subjects and any(reference.role == "subject" for reference, _ in earlier):
            lead = _SAFE_LEAD
        elif not acted_on:
            lead = max(lead, _favour_last_subject(earlier, weights))
        if _passes_over_nearer(weights, earlier):
            lead = max(lead, _SAFE_LEAD)
        if _follows_doubt(pronoun, earlier):
            lead = inf
        return self._choose(pronoun, weights, lead, _VIVID if self._wary else _FAINT if acted_on else 0.0)

    def retract(self, person: Person, pronoun: Reference) -> None:
        """The pronoun can't be that person after all, so the ones that follow it go with a stranger."""
        self._in_mind.pop(person, None)
        self.notice(Person(pronoun.gender, False, pronoun.gender), pronoun.role)

    def _weight(self, person: Person) -> float:
        return self._in_mind[person].recent + self._in_mind[person].lasting

    def _choose(
        self, pronoun: Reference, weights: dict[Person, float], lead: float, least: float
    ) -> Person | None:
        ranked = sorted(weights, key=weights.__getitem__, reverse=True)[:2]
        if ranked and ranked[0].gender == "unknown":
            least = max(least, _VIVID if ranked[0].named else _FAINT)
        if not ranked or weights[ranked[0]] < least:
            self.notice(Person(pronoun.gender, False, pronoun.gender), pronoun.role)
            return None
        if len(ranked) == 1 or weights[ranked[0]] >= weights[ranked[1]] * lead:
            self.notice(ranked[0], pronoun.role)
            return ranked[0]
        for person in ranked:
            self.notice(person, pronoun.role, 0.6)
        return None


def _passes_over_nearer(weights: dict[Person, float], earlier: Sequence[Meaning]) -> bool:
    """Whether the pronoun's own sentence has a candidate, and the favourite comes from outside it."""
    nearer = [person for _, person in earlier if person in weights]
    return bool(nearer) and max(weights, key=weights.__getitem__) not in nearer


def _follows_doubt(pronoun: Reference, earlier: Sequence[Meaning]) -> bool:
    """Whether the sentence's last word for such a person was itself an unclear pronoun."""
    for reference, person in reversed(earlier):
        if reference.kind == "third" and reference.gender == pronoun.gender:
            return person is None
        if reference.kind in ("name", "stranger") and person and person.may_be(pronoun.gender):
            break
    return False


def _favour_last_subject(earlier: Sequence[Meaning], weights: dict[Person, float]) -> float:
    """A sole subject gains weight. Returns the lead needed: "Tom told Bill that he" is unclear."""
    roles = [(reference.role, person) for reference, person in earlier if person and person in weights]
    subjects = {person for role, person in roles if role == "subject"}
    if subjects and roles[-1][0] == "object":
        return _FAIR_LEAD
    if len(subjects) == 1:
        weights[subjects.pop()] *= _CLEAR_LEAD
    return _CLEAR_LEAD


def _own_subject(
    pronoun: Reference, earlier: Sequence[Meaning]
) -> tuple[Reference | None, Person | None, Sequence[Meaning]]:
    """The subject of the pronoun's clause, and the references between the two."""
    for at in reversed(range(len(earlier))):
        reference, person = earlier[at]
        if reference.role == "subject" and reference.clause == pronoun.clause:
            return reference, person, earlier[at + 1 :]
    return None, None, ()
