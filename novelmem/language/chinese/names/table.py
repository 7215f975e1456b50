"""Stage two: which of the chapters' candidates are names, on the whole book's evidence."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import cast

from novelmem.language.chinese.names.links import Entry, link
from novelmem.language.chinese.names.sightings import ACCEPTED, ChapterNames, Row, score
from novelmem.language.chinese.names.spelling import NOT_PEOPLE, Shape, given_odds, is_vocabulary, split_title, surname_of
from novelmem.language.chinese.names.vocabulary import GENDER_OF, STYLES, SURNAME_GRADE
from novelmem.reading.records import Gender, Link, Name, NameKind, NameTable, Sightings

_DWARFED = 8  # a name this many times commoner explains a rare string that differs from it by a character
_ESTABLISHED = 3
_NEAR_MISS = ACCEPTED - 2
_TELLING_SHARE = 0.08


def link_names(sightings: Sequence[Sightings]) -> NameTable:
    chapters = cast(Sequence[ChapterNames], sightings)
    entries = _accepted(_pooled(chapters))
    spellings: dict[str, set[str]] = defaultdict(set)
    for chapter in chapters:
        for name, *_ in chapter["names"]:
            if name in entries:
                spellings[name].update(chapter["spellings"].get(name, (name,)))
    _set_genders(entries, chapters)
    _add_short_names(entries, spellings)
    spelt_as = {name: sorted(spellings[name]) for name in entries}
    links = [Link(spelt_as[one.name][0], spelt_as[one.other][0], one.since) for one in link(entries, chapters)]
    names = []
    for name, entry in sorted(entries.items()):
        kind = cast(NameKind, entry.shape) if entry.shape in NOT_PEOPLE else "person"
        names += [Name(spelt, kind, entry.gender) for spelt in spelt_as[name]]
        links += [Link(spelt_as[name][0], spelt) for spelt in spelt_as[name][1:]]
    return NameTable(names, links)


def _pooled(chapters: Sequence[ChapterNames]) -> dict[str, Entry]:
    """Each candidate under its best reading."""
    rows: dict[tuple[str, Shape], list[Row]] = defaultdict(list)
    first: dict[str, int] = {}
    for position, chapter in enumerate(chapters):
        for row in chapter["names"]:
            rows[row[0], row[1]].append(row)
            first.setdefault(row[0], position)
    best: dict[str, Entry] = {}
    for (name, shape), found in rows.items():
        _, _, odds, counts, evidence, telling = zip(*found, strict=True)
        weight, count = score(max(odds), sum(evidence)), sum(counts)
        if weight < _NEAR_MISS or sum(telling) < _TELLING_SHARE * count:
            continue
        if name not in best or weight > best[name].score:
            best[name] = Entry(shape, count, weight, first[name])
    return best


def _accepted(pooled: Mapping[str, Entry]) -> dict[str, Entry]:
    sure = {name: entry for name, entry in pooled.items() if entry.score >= ACCEPTED}
    # A slip of one character in a known name is what a continuity check looks for, and it comes only once.
    patterns = {
        (entry.shape, pattern)
        for name, entry in sure.items()
        if entry.count >= _ESTABLISHED
        for pattern in _near_spellings(name)
    }
    for name, entry in pooled.items():
        if any(
            (entry.shape, near) in patterns for near in _near_spellings(name)
        ):
            sure[name] = entry
    longest: dict[str, int] = defaultdict(int)
    for name, entry in sure.items():
        for part in (name[:-1], name[1:]) if entry.shape in ("full", "foreign", "bare") else ():
            longest[part] = max(longest[part], entry.count)
    return {name: entry for name, entry in sure.items() if not _is_miscut(name, entry, sure, longest)}


def _near_spellings(name: str) -> list[str]:
    return [f"{name[:at]}*{name[at + 1 :]}" for at in range(1, len(name))] if len(name) > 2 else []


def _is_miscut(name: str, entry: Entry, sure: Mapping[str, Entry], longer: Mapping[str, int]) -> bool:
    """Whether it is a far commoner name with a neighbour stuck to it, or with a character lost."""
    if entry.shape in ("titled", "latin") or "·" in name:
        return False
    head, tail = sure.get(name[:-1]), sure.get(name[1:])
    person = entry.shape not in NOT_PEOPLE
    if head and head.count >= _DWARFED * entry.count and (person or head.shape not in NOT_PEOPLE):
        # 刘玄 + 德 would be miscut, were 玄德 not a name itself.
        return not (tail and tail.count >= entry.count and entry.shape == "full")
    if tail and tail.count >= 2 * entry.count:
        surnamed = entry.shape == "full" and SURNAME_GRADE.get(name[0]) != "doubtful"
        return not (
            surnamed
            and (tail.shape != "full" or SURNAME_GRADE[surname_of(name[1:])] != "plain" or entry.count > 1)
        )
    return person and longer.get(name, 0) >= _DWARFED * entry.count and entry.score < 2 * ACCEPTED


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
        return GENDER_OF.get(STYLES.ending(name, len(name)))
    return GENDER_OF.get(name[1:]) if shape == "pet" and name[0] not in "阿小" else None


def _add_short_names(entries: dict[str, Entry], spellings: dict[str, set[str]]) -> None:
    """A given name may be used alone just once, with nothing but the full name to show what it is."""
    for name, entry in list(entries.items()):
        if entry.shape == "full" and entry.score >= ACCEPTED + 1:
            given = name[len(surname_of(name)) :]
            usable = len(given) == 2 and given_odds(given) > (-2 if entry.count > 2 else 3)
            parts = [slice(-2, None)] * (usable and not is_vocabulary(given))
        elif "·" in name:
            parts = [slice(name.index("·")), slice(name.rindex("·") + 1, None)]
        else:
            continue
        for part in parts:
            if len(name[part]) > 1 and name[part] not in entries:
                entries[name[part]] = Entry("bare" if entry.shape == "full" else entry.shape, 0, ACCEPTED, entry.first)
            spellings[name[part]].update(spelt[part] for spelt in spellings[name])
