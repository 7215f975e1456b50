"""Stage two: the book's table of names."""

from collections.abc import Iterator, Mapping, Sequence

from novelmem.language.english.names.cast import Cast
from novelmem.language.english.names.evidence import Alias, gather
from novelmem.language.english.names.forms import form_of
from novelmem.language.english.names.habits import answered_names, married_names
from novelmem.language.english.names.kinds import kinds_of
from novelmem.language.english.names.person import Person
from novelmem.language.english.names.shortenings import other_links
from novelmem.reading.bearers import Bearers
from novelmem.reading.records import Link, Name, NameKind, NameTable, Sightings


def link_names(sightings: Sequence[Sightings]) -> NameTable:
    evidence = gather(sightings)
    kinds = kinds_of(evidence)
    cast = Cast([name for name, kind in kinds.items() if kind == "person"], evidence)
    for name in cast.shared:
        del kinds[name]
    person_of = {name: person for person in cast.people for name in person.names}
    links = [link for person in cast.people for link in _spelling_links(person)]
    links += [*answered_names(person_of, evidence), *married_names(person_of, evidence)]
    links += other_links({name: kind for name, kind in kinds.items() if kind != "person"}, evidence.usage)
    stated: dict[tuple[str, str], int] = {}
    for alias in evidence.aliases:
        if _holds(alias, kinds, person_of):
            stated.setdefault((alias.name, alias.other), alias.chapter)
    links += [Link(name, other, chapter) for (name, other), chapter in stated.items()]
    names = [
        Name(name, kinds[name], person_of[name].gender if name in person_of else "unknown")
        for name in sorted(kinds)
    ]
    return NameTable(names, sorted(links, key=lambda link: (link.since, link.name, link.other)))


def _spelling_links(person: Person) -> Iterator[Link]:
    """Each name is tied to the earliest that has one of its words, so that no link waits for a later name."""
    if len(person.names) == 1:
        return
    names = sorted(person.names, key=lambda name: (min(person.names[name].chapters), name))
    first_with: dict[str, str] = {}
    bearers = Bearers()
    for name in names:
        for other in dict.fromkeys(first_with.setdefault(word, name) for word in form_of(name).words):
            if other != name:
                bearers.join(other, name)
                yield Link(other, name)
    # A pet form, or a title by itself, shares no word with the rest.
    for name in names:
        if bearers.root(name) != bearers.root(names[0]):
            bearers.join(names[0], name)
            yield Link(names[0], name)


def _holds(alias: Alias, kinds: Mapping[str, NameKind], person_of: Mapping[str, Person]) -> bool:
    name, other, gender, _ = alias
    if name == other or name not in kinds or kinds[name] != kinds.get(other):
        return False
    if name not in person_of:
        return not gender
    first, second = person_of[name], person_of[other]
    if first is second or not (form_of(name).words and form_of(other).words):
        return False
    return not gender or {first.sure_gender, second.sure_gender} <= {gender, "unknown"}
