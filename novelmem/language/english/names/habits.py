"""Links that no spelling shows, found in how the book uses two names."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from novelmem.language.english.names.evidence import Answer, Evidence, Usage
from novelmem.language.english.names.forms import form_of
from novelmem.language.english.names.likeness import genders_agree, times_apart
from novelmem.language.english.names.person import Person
from novelmem.reading.records import Link

_FEWEST_ANSWERS = 3
_SHARE_OF_ANSWERS = 0.6
_STEADY = 8  # uses in narration, after which two women of one house would have met in a sentence


def answered_names(person_of: Mapping[str, Person], evidence: Evidence) -> Iterator[Link]:
    """Whoever keeps answering to a name has it, from the chapter in which that shows."""
    answers: defaultdict[Person, list[Answer]] = defaultdict(list)
    for answer in evidence.answers:
        if answer.called in person_of and form_of(answer.called).words:
            answers[person_of[answer.called]] += [answer] * answer.times
    for called, heard in answers.items():
        votes = Counter(person_of.get(answer.speaker) for answer in heard)
        own = votes.pop(called, 0)
        speaker, count = votes.most_common(1)[0] if votes else (None, 0)
        if not speaker or count < max(_FEWEST_ANSWERS, _SHARE_OF_ANSWERS * votes.total(), 3 * own):
            continue
        if genders_agree(called, speaker) and times_apart(called, speaker, evidence) * 2 < count:
            first, second, *_ = (answer for answer in heard if person_of.get(answer.speaker) is speaker)
            # A nickname may be a secret, and one answer may be chance. A Miss or a Mr is seldom hidden.
            shown = first if form_of(first.called).titles and not speaker.form.words[1:] else second
            yield Link(shown.speaker, shown.called, shown.chapter)


def married_names(person_of: Mapping[str, Person], evidence: Evidence) -> Iterator[Link]:
    """Whom each Mrs Hale is also known as."""
    wives: defaultdict[str, list[Person]] = defaultdict(list)
    women: defaultdict[str, list[Person]] = defaultdict(list)
    for person in dict.fromkeys(person_of.values()):
        words = person.form.words
        if words and "mrs" in person.standings:
            wives[words[-1]].append(person)
        elif words[1:] and person.gender == "female" and "miss" not in person.standings:
            women[words[-1]].append(person)
    yield from _brides(wives, person_of, evidence)
    for surname, (wife, *others) in wives.items():
        if others or wife.form.words[1:]:
            continue
        fitting = [woman for woman in women[surname] if _is_never_beside(woman, wife, evidence)]
        if len(fitting) == 1:
            full = {name: used for name, used in fitting[0].names.items() if form_of(name).words[1:]}
            yield Link(_earliest(wife.names), _earliest(full))


def _brides(
    wives: Mapping[str, list[Person]], person_of: Mapping[str, Person], evidence: Evidence
) -> Iterator[Link]:
    """Ada marries Mr Hale, and only then is there a Mrs Hale."""
    taken: set[Person] = set()
    for first, second, chapter in evidence.couples:
        for name, spouse in ((first, second), (second, first)):
            bride, groom = person_of.get(name), person_of.get(spouse)
            if not (bride and groom and groom.form.words) or (bride.gender, groom.gender) != (
                "female",
                "male",
            ):
                continue
            namesakes = wives.get(groom.form.words[-1], [])
            if len(namesakes) != 1 or (wife := namesakes[0]) is bride or wife in taken:
                continue
            new = min(wife.chapters) >= chapter and (wife.form.is_wifes or not wife.form.words[1:])
            if new and times_apart(bride, wife, evidence) < 3:
                taken.add(wife)
                yield Link(name, _earliest(wife.names), chapter)


def _earliest(names: Mapping[str, Usage]) -> str:
    return min(names, key=lambda name: min(names[name].chapters))


def _is_never_beside(woman: Person, wife: Person, evidence: Evidence) -> bool:
    """Mrs Hale is Ada Hale if they keep to the same chapters and are never told apart."""
    familiar = sum(used.narrated for name, used in woman.names.items() if not form_of(name).words[1:])
    if times_apart(woman, wife, evidence) or not woman.is_narrated or not wife.is_narrated:
        return False
    if familiar:
        return min(familiar, wife.narrated) >= _STEADY and woman.uses_beside(wife) * 2 > woman.uses
    return woman.count("she") > 0 and woman.uses_beside(wife) * 3 >= woman.uses * 2
