"""Stage two: the book's table of names."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import cast

from novelmem.language.chinese.names.familiar import Familiars
from novelmem.language.chinese.names.groups import Entry, Groups
from novelmem.language.chinese.names.links import shortened_links, stated_links, wholes_by_part
from novelmem.language.chinese.names.pooling import accepted
from novelmem.language.chinese.names.sightings import ACCEPTED, ChapterNames
from novelmem.language.chinese.names.spelling import (
    Shape,
    given_odds,
    is_common_word,
    is_vocabulary,
    split_title,
    surname_of,
)
from novelmem.language.chinese.names.vocabulary import GENDER_OF, STYLES, WIVES
from novelmem.reading.records import Gender, Link, Name, NameKind, NameTable, Sightings

Spellings = dict[str, set[str]]


def link_names(sightings: Sequence[Sightings]) -> NameTable:
    chapters = cast(Sequence[ChapterNames], sightings)
    entries = accepted(chapters)
    spellings: Spellings = defaultdict(set)
    for name, entry in entries.items():
        for at in entry.chapters:
            spellings[name].update(chapters[at]["spellings"].get(name, (name,)))
    _set_genders(entries, chapters)
    _add_short_names(entries, spellings)
    stated = stated_links(entries, chapters)
    _add_surnamed_aliases(entries, spellings, chapters, stated)
    groups, wholes = Groups(entries), wholes_by_part(entries, stated)
    for link in [*shortened_links(entries, wholes), *stated]:
        groups.join(link.name, link.other, link.since)
    # A name that two people share is not a third person.
    shared = set(Familiars(entries, chapters, groups).link())
    shared.update(
        part
        for part, names in wholes.items()
        if len(groups.names_of(part)) == 1
        and entries[part].shape != "full"
        and entries[part].count <= 2 * entries[names[0]].count
    )
    spelt_as = {name: sorted(spellings[name]) for name in sorted(entries) if name not in shared}
    links = [Link(spelt_as[link.name][0], spelt_as[link.other][0], link.since) for link in groups.links]
    names = []
    for name, spelt in spelt_as.items():
        kind = "person" if entries[name].is_person else cast(NameKind, entries[name].shape)
        names += [Name(text, kind, groups.gender_of(name)) for text in spelt]
        links += [Link(spelt[0], text) for text in spelt[1:]]
    marginal = {
        text: entries[name].shown_in
        for name, spelt in spelt_as.items()
        if entries[name].shown_in and _may_be_word(name) and len(groups.names_of(name)) == 1
        for text in spelt
    }
    return NameTable(names, links, marginal)


def _may_be_word(name: str) -> bool:
    return len(name) == 2 or is_common_word(name)


def _set_genders(entries: Mapping[str, Entry], chapters: Sequence[ChapterNames]) -> None:
    for chapter in chapters:
        for name, (male, female) in chapter["genders"].items():
            if entry := entries.get(name):
                entry.male += male
                entry.female += female
    for name, entry in entries.items():
        if gender := _gender_spelt(name, entry.shape):
            entry.male, entry.female = (0, 10) if gender == "female" else (10, 0)


def _gender_spelt(name: str, shape: Shape) -> Gender | None:
    if shape == "titled":
        title = split_title(name)[1]
        return GENDER_OF.get(title) or GENDER_OF.get(title[1:])
    if shape == "styled":
        return "female" if name.endswith(WIVES) else GENDER_OF.get(STYLES.ending(name, len(name)))
    return GENDER_OF.get(name[1:]) if shape == "pet" and name[0] not in "阿小" else None


def _add_short_names(entries: dict[str, Entry], spellings: Spellings) -> None:
    """A given name may be used alone just once, with nothing but the full name to show what it is."""
    for name, entry in list(entries.items()):
        if entry.shape == "full" and entry.score >= ACCEPTED + 1:
            given = name[len(surname_of(name)) :]
            usable = len(given) == 2 and given_odds(given) > (-2 if entry.count > 2 else 3)
            grammar = "之" in given or "其" in given or is_vocabulary(given)
            parts = [slice(-2, None)] * (usable and not grammar)
        elif "·" in name:
            parts = [slice(name.index("·")), slice(name.rindex("·") + 1, None)]
        else:
            continue
        for part in parts:
            if len(name[part]) > 1:
                entries.setdefault(
                    name[part], Entry("bare" if entry.shape == "full" else entry.shape, 0, ACCEPTED)
                )
                spellings[name[part]].update(spelt[part] for spelt in spellings[name])


def _add_surnamed_aliases(
    entries: dict[str, Entry], spellings: Spellings, chapters: Sequence[ChapterNames], stated: Sequence[Link]
) -> None:
    """Whoever has a 字 is also called by it and his surname, however unlike a name that looks."""
    courtesy = {
        alias for chapter in chapters for _, alias, formula in chapter["aliases"] if formula == "courtesy"
    }
    for link in stated:
        if link.other in courtesy and entries[link.name].shape == "full":
            size = len(surname_of(link.name))
            name = link.name[:size] + link.other
            entries.setdefault(name, Entry("full", 0, ACCEPTED))
            spellings[name] |= {
                owner[:size] + alias for owner in spellings[link.name] for alias in spellings[link.other]
            }
