"""Stage two: the book's table of names."""

from collections.abc import Iterator, Mapping, Sequence

from novelmem.language.english.names.evidence import Evidence, gather
from novelmem.language.english.names.forms import form_of
from novelmem.language.english.names.kinds import kinds_of
from novelmem.language.english.names.people import Cast, Person
from novelmem.reading.records import Gender, Link, Name, NameKind, NameTable, Sightings

# Words that a place, group or thing can lose and stay itself. A street or a wood isn't the town that it is named for.
_OPTIONAL_FIRST = frozenset({"St.", "St", "Saint", "Great", "Mount", "Lake", "River", "Castle", "HMS", "USS"})
_OPTIONAL_LAST = frozenset(
    {
        "Park",
        "Hall",
        "House",
        "Manor",
        "Abbey",
        "Castle",
        "City",
        "Village",
        "Town",
        "Island",
        "Islands",
        "River",
        "Sect",
        "Clan",
        "Company",
        "Corporation",
        "Academy",
        "Station",
        "Hotel",
        "Inn",
        "Sword",
    }
)


def link_names(sightings: Sequence[Sightings]) -> NameTable:
    evidence = gather(sightings)
    kinds = kinds_of(evidence)
    cast = Cast((name for name, kind in kinds.items() if kind == "person"), evidence)
    for name in cast.shared:
        del kinds[name]
    person_of = {name: person for person in cast.people for name in person.names}
    links = [link for person in cast.people for link in _spelling_links(person, evidence)]
    links += [*_shortenings(kinds), *_stated_links(evidence, kinds, person_of)]
    genders: dict[str, Gender] = {name: person.gender for name, person in person_of.items()}
    names = [Name(name, kinds[name], genders.get(name, "unknown")) for name in sorted(kinds)]
    return NameTable(names, sorted(set(links), key=lambda link: (link.since, link.name, link.other)))


def _spelling_links(person: Person, evidence: Evidence) -> Iterator[Link]:
    """Each name is tied to the first that has one of its words, so that no link waits for a later name."""
    first_with: dict[str, str] = {}
    names = sorted(person.names, key=lambda name: (min(evidence.usage[name].chapters), name))
    for name in names:
        others = [first_with.setdefault(word, name) for word in form_of(name).words]
        yield from (Link(other, name) for other in others if other != name)
    # A pet form shares no word with the rest.
    main = max(names, key=lambda name: evidence.usage[name].uses)
    fullest = set(person.form.words) | set(form_of(main).words)
    for name in names:
        if name != main and (
            fullest.isdisjoint(form_of(name).words)
            or (name == person.names[0] and set(form_of(main).words).isdisjoint(person.form.words))
        ):
            yield Link(main, name)


def _shortenings(kinds: Mapping[str, NameKind]) -> Iterator[Link]:
    longer: dict[str, list[str]] = {}
    for name, kind in kinds.items():
        words = name.split()
        if kind != "person" and len(words) > 1:
            short = " ".join(
                words[1:]
                if words[0] in _OPTIONAL_FIRST
                else words[:-1]
                if words[-1] in _OPTIONAL_LAST
                else []
            )
            if kinds.get(short) == kind:
                longer.setdefault(short, []).append(name)
    return (Link(names[0], short) for short, names in longer.items() if len(names) == 1)


def _stated_links(
    evidence: Evidence, kinds: Mapping[str, NameKind], person_of: Mapping[str, Person]
) -> Iterator[Link]:
    for name, other, gender, chapter in evidence.aliases:
        if name == other or name not in kinds or kinds[name] != kinds.get(other):
            continue
        if name in person_of:
            first, second = person_of[name], person_of[other]
            if first is second or not (first.form.words and second.form.words):
                continue
            if gender and not {first.gender, second.gender} <= {gender, "unknown"}:
                continue
        elif gender:
            continue
        yield Link(name, other, chapter)
