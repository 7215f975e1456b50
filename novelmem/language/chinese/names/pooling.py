"""Which of the chapters' candidates are names, on the whole book's evidence."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from novelmem.language.chinese.names.dictionary import part_of_speech
from novelmem.language.chinese.names.groups import Entry
from novelmem.language.chinese.names.sightings import ACCEPTED, ChapterNames, Row, score
from novelmem.language.chinese.names.spelling import PERSON_TAGS, Shape, character_odds, surname_of
from novelmem.language.chinese.names.vocabulary import CUES, ENDINGS, SURNAME_GRADE

_DWARFED = 8  # a name this many times commoner explains a rare string that differs from it by a character
_ESTABLISHED = 3
_NEAR_MISS = ACCEPTED - 2
_TELLING_SHARE = 0.08


def accepted(chapters: Sequence[ChapterNames]) -> dict[str, Entry]:
    pooled = _pooled(chapters)
    sure = {name: entry for name, entry in pooled.items() if entry.score >= ACCEPTED}
    # A slip of one character in a known name is what a continuity check looks for, and it comes only once.
    patterns = {
        (entry.shape, pattern)
        for name, entry in sure.items()
        if entry.count >= _ESTABLISHED
        for pattern in _near_spellings(name)
    }
    for name, entry in pooled.items():
        if any((entry.shape, near) in patterns for near in _near_spellings(name)):
            sure[name] = entry
    longer: dict[str, int] = defaultdict(int)
    for name, entry in sure.items():
        for part in (name[:-1], name[1:]) if entry.shape in ("full", "foreign", "bare") else ():
            longer[part] = max(longer[part], entry.count)
    entries = {name: entry for name, entry in sure.items() if not _is_miscut(name, entry, sure, longer)}
    return entries | _epithets(chapters, entries)


def _pooled(chapters: Sequence[ChapterNames]) -> dict[str, Entry]:
    """Each candidate under its best reading."""
    rows: dict[tuple[str, Shape], list[Row]] = defaultdict(list)
    seen_in: dict[str, dict[int, None]] = defaultdict(dict)
    shown_in: dict[str, list[int]] = defaultdict(list)
    for position, chapter in enumerate(chapters):
        for row in chapter["names"]:
            rows[row[0], row[1]].append(row)
            seen_in[row[0]][position] = None
            if row[6]:
                shown_in[row[0]].append(position)
    best: dict[str, Entry] = {}
    for (name, shape), found in rows.items():
        _, _, odds, doubtful, counts, evidence, telling, located = zip(*found, strict=True)
        entry = Entry(shape, sum(counts), score(max(odds), sum(evidence)), list(seen_in[name]), sum(telling))
        if sum(located) >= max(2, entry.count / 4, 4 * entry.telling) and _may_be_place(
            name, entry, max(odds)
        ):
            entry.shape, entry.score = "place", max(entry.score, score(max(odds), 2 * sum(located)))
        elif all(doubtful):
            if not _acts_as_person(entry, sum(evidence)):
                continue
            entry.shown_in = frozenset(shown_in[name])
        if entry.score >= _NEAR_MISS and (name not in best or entry.score > best[name].score):
            best[name] = entry
    return best


def _acts_as_person(entry: Entry, evidence: float) -> bool:
    """A surnamed man may do little himself, and yet be sent, met and listed at every turn."""
    steadily = entry.shape == "full" and entry.count >= 8 and evidence >= 0.75 * entry.count
    return steadily or entry.telling >= _TELLING_SHARE * entry.count


def _may_be_place(name: str, entry: Entry, odds: float) -> bool:
    """Towns are spelt like people, but so is "in the woods"."""
    proper = entry.score >= ACCEPTED or (odds >= 0 and part_of_speech(name) in (*PERSON_TAGS, "ns"))
    return proper and name not in ENDINGS["no place"] and not CUES["after place"].ending(name, len(name))


def _near_spellings(name: str) -> list[str]:
    return [f"{name[:at]}*{name[at + 1 :]}" for at in range(1, len(name))] if len(name) > 2 else []


def _is_miscut(name: str, entry: Entry, sure: Mapping[str, Entry], longer: Mapping[str, int]) -> bool:
    """Whether it is a far commoner name with a neighbour stuck to it, or with a character lost."""
    if entry.shape in ("titled", "latin") or "·" in name:
        return False
    head, tail = sure.get(name[:-1]), sure.get(name[1:])
    if head and (entry.is_person or head.is_person):
        stray = entry.shape == "full" and entry.count <= 2 and character_odds(name[-1]) < 1
        if head.count >= (1 if stray else _DWARFED) * entry.count:
            # 李太 + 白 would be miscut, were 太白 not a name itself.
            return not (tail and tail.count >= entry.count and tail.telling and entry.shape == "full")
    if tail and tail.count >= 2 * entry.count:
        if entry.shape == "bare":  # one that speaks time and again has a surname that no list has
            return entry.telling < 5
        surnamed = entry.shape == "full" and SURNAME_GRADE.get(name[0]) != "doubtful"
        has_its_own = tail.shape == "full" and SURNAME_GRADE.get(surname_of(name[1:])) == "plain"
        return not surnamed or (has_its_own and entry.count == 1)
    return entry.is_person and longer.get(name, 0) >= _DWARFED * entry.count and entry.score < 2 * ACCEPTED


def _epithets(chapters: Sequence[ChapterNames], entries: Mapping[str, Entry]) -> dict[str, Entry]:
    """What stands before one person's name time and again, and before nobody else's."""
    owners: dict[str, Counter[str]] = defaultdict(Counter)
    seen_in: dict[str, dict[int, None]] = defaultdict(dict)
    for position, chapter in enumerate(chapters):
        for names, epithet, formula in chapter["aliases"]:
            if formula == "epithet" and names[0] in entries and entries[names[0]].is_person:
                owners[epithet][names[0]] += 1
                seen_in[epithet][position] = None
    found = {}
    for epithet, counts in owners.items():
        known = entries.get(epithet)
        named = any(part in entries for part in (epithet[:2], epithet[1:])) or (
            known and known.shape == "full"
        )
        if max(counts.values()) >= max(3, 0.9 * counts.total()) and not named:
            chapters_of = sorted({*seen_in[epithet], *(known.chapters if known else ())})
            found[epithet] = Entry("epithet", counts.total(), ACCEPTED, chapters_of)
    return found
