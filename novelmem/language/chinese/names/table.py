"""Stage two: which of the chapters' candidates are names, on the whole book's evidence."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import cast

from novelmem.language.chinese.names.links import Entry, link
from novelmem.language.chinese.names.sightings import ACCEPTED, ChapterNames, score
from novelmem.language.chinese.names.spelling import NOT_PEOPLE, Shape, split_title, surname_of
from novelmem.language.chinese.names.vocabulary import GENDER_OF, STYLES, SURNAME_GRADE
from novelmem.reading.records import Gender, Link, Name, NameKind, NameTable, Sightings

_DWARFED = 8  # a name this many times commoner explains a rare string that differs from it by a character
_ESTABLISHED = 3


def link_names(sightings: Sequence[Sightings]) -> NameTable:
    chapters = cast(Sequence[ChapterNames], sightings)
    entries = _accepted(_pooled(chapters))
    spellings: dict[str, set[str]] = defaultdict(set)
    for chapter in chapters:
        for name, spelt in chapter["spellings"].items():
            spellings[name].update(spelt)
    _set_genders(entries, chapters)
    _add_short_names(entries, spellings)
    links = link(entries, chapters)
    names = []
    for name, entry in sorted(entries.items()):
        kind = cast(NameKind, entry.shape) if entry.shape in NOT_PEOPLE else "person"
        names += [Name(spelt, kind, entry.gender) for spelt in sorted(spellings[name] | {name})]
        links += [Link(name, spelt) for spelt in sorted(spellings[name] - {name})]
    return NameTable(names, links)


def _pooled(chapters: Sequence[ChapterNames]) -> dict[str, Entry]:
    """Each candidate under its best reading."""
    totals: dict[tuple[str, Shape], list[float]] = {}
    for chapter in chapters:
        for name, shape, odds, count, evidence in chapter["names"]:
            if total := totals.get((name, shape)):
                total[:] = max(total[0], odds), total[1] + count, total[2] + evidence
            else:
                totals[name, shape] = [odds, count, evidence]
    best: dict[str, Entry] = {}
    for (name, shape), (odds, uses, evidence) in totals.items():
        weight = score(odds, evidence)
        if weight > ACCEPTED / 2 and (name not in best or weight > best[name].score):
            best[name] = Entry(shape, int(uses), weight)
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
        if entry.score >= ACCEPTED - 2 and any(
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
        if entry.shape == "full" and entry.score >= ACCEPTED + 2:
            parts = [slice(-2, None)] * (len(name) - len(surname_of(name)) == 2)
        elif "·" in name:
            parts = [slice(name.index("·")), slice(name.rindex("·") + 1, None)]
        else:
            continue
        for part in parts:
            if len(name[part]) > 1 and name[part] not in entries:
                entries[name[part]] = Entry("bare" if entry.shape == "full" else entry.shape, 0, ACCEPTED)
            spellings[name[part]].update(spelt[part] for spelt in spellings[name])
