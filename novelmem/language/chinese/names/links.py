"""Which names are one person's. Links are transitive, so that each must be safe by itself."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from novelmem.language.chinese.names.groups import Entry
from novelmem.language.chinese.names.sightings import ChapterNames
from novelmem.language.chinese.names.spelling import surname_of
from novelmem.language.chinese.names.vocabulary import ENDINGS, STYLES
from novelmem.reading.records import Link


def stated_links(entries: Mapping[str, Entry], chapters: Sequence[ChapterNames]) -> list[Link]:
    """From owner to alias. Two men can have one 字: it goes to whom the book is far more about."""
    claims: dict[str, dict[str, int]] = defaultdict(dict)
    for position, chapter in enumerate(chapters):
        for owners, alias, formula in chapter["aliases"]:
            owner = next((name for name in owners if name in entries), alias)
            if (
                alias not in entries
                or owner == alias
                or not (entries[owner].is_person and entries[alias].is_person)
            ):
                continue
            if formula != "epithet" or entries[alias].shape == "epithet":
                claims[alias].setdefault(owner, position)
                entries[owner].male += formula == "courtesy"
    found = []
    for alias, since in claims.items():
        first, main = next(iter(since)), max(since, key=lambda name: entries[name].count)
        owner = main if entries[main].count > 3 * entries[first].count else first
        found.append(Link(owner, alias, since[owner]))
    return sorted(found, key=lambda link: link.since)


def wholes_by_part(entries: Mapping[str, Entry], stated: Sequence[Link]) -> dict[str, list[str]]:
    """For each name that is a part of others, those others, commonest first."""
    owner_of = {link.other: link.name for link in stated}
    wholes: dict[str, list[str]] = defaultdict(list)
    for name, entry in sorted(entries.items(), key=lambda item: (-item[1].count, item[0])):
        for part in _parts(name, entry):
            # 李太白 is the 太白 of 李白, and 张太白 would be someone else.
            foreign = entry.shape == "full" and owner_of.get(part, name)[0] != name[0]
            if part in entries and entries[part].is_person == entry.is_person and not foreign:
                wholes[part].append(name)
    return wholes


def shortened_links(entries: Mapping[str, Entry], wholes: Mapping[str, Sequence[str]]) -> Iterator[Link]:
    """A name and a part of it that nobody else has, or that is plainly one bearer's."""
    for part, (first, *rest) in wholes.items():
        if not rest or entries[first].count >= 10 * entries[rest[0]].count:
            yield Link(first, part)
        elif entries[part].count >= 5 * entries[first].count and entries[part].chapters:
            # What someone is nearly always called is theirs, though a namesake turns up later.
            met = entries[part].chapters[0] + 1
            early = [name for name in (first, *rest) if min(entries[name].chapters, default=met + 1) <= met]
            yield from (Link(name, part) for name in early if len(early) == 1)


def _parts(name: str, entry: Entry) -> list[str]:
    if entry.shape == "full":
        return [name[len(surname_of(name)) :]]
    if entry.shape == "styled":
        return [name.removesuffix(style)] if (style := STYLES.ending(name, len(name))) else []
    if entry.shape == "thing":
        return [name.removesuffix(ending)] if (ending := ENDINGS["thing"].ending(name, len(name))) else []
    if entry.shape == "bare":
        return [name[1:]] * (len(name) == 3 and entry.telling > 1)  # a surname that no list has
    pieces = name.replace(" ", "·").split("·")
    return list(dict.fromkeys([pieces[0], pieces[-1]])) if len(pieces) > 1 else []
