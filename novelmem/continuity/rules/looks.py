"""A look that changes with no word of why: colouring, build, a beard, the side of a scar, a lost limb."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from novelmem.continuity.acquaintance import TRAITS, wording
from novelmem.continuity.profiles import Entry, Profiles, departure, sample, slip
from novelmem.continuity.slips import Slip
from novelmem.continuity.story import Rule, Story

# How seldom each changes unremarked, or is worded loosely.
_FIXED = {
    **dict.fromkeys(
        ["eyes", "hair", "hand", "side", "stature", "pair", "limb", "power", "beard", "scalp"], 1.0
    ),
    **dict.fromkeys(["height", "build", "skin", "ears", "lenses", "whiskers"], 0.95),
    **dict.fromkeys(["nose", "face", "eye", "site", "curl", "length", "voice", "freckles"], 0.85),
}
_MOST_LOOKS = 12  # chapters, for one person
_LOSSES = ("pair", "limb", "power")
_STRIKING = {"grey", "red", "bald", "bearded", "dark", "one"}  # what a stranger is known by
# What may follow from anything else: hair greys, a limb is lost, sight fails, a scar is got.
_IN_TIME = {
    "hair": "grey white",
    "whiskers": "grey white",
    "pair": "one",
    "limb": "gone",
    "power": "gone",
    "lenses": "worn",
    "site": "new",
}


def _kind(aspect: str) -> str:
    return aspect.partition(" ")[0]


def _clashes(earlier: Entry, later: Entry) -> bool:
    kind, values = _kind(later.trait.aspect), set(later.trait.values)
    in_time = set(_IN_TIME.get(kind, "").split())
    if kind == "site":
        return "new" not in values and not earlier.agrees(later)
    if kind not in ("eyes", "side", "hand") and (
        later.trait.past or (earlier.trait.past and kind not in _LOSSES)
    ):
        return False
    return not earlier.agrees(later) and (earlier.part.canon or not values <= in_time)


def _altered(profiles: Profiles, entry: Entry) -> tuple[list[Entry], float]:
    who, aspect = entry.who[0], entry.trait.aspect
    known = [
        one
        for one in profiles.about(who, aspect, entry)
        if not profiles.changed(who, _kind(aspect), one, entry)
    ]
    against, firm = departure(entry, known, _clashes)
    if not against:
        return [], 0
    rivals = () if entry.sure == 1 else {*entry.who[1:], *entry.near[:3]} - {who}
    if _kind(aspect) in _LOSSES:  # everyone else has two hands, though nobody says so
        return against, firm * (entry.sure >= 0.75)
    if any(
        one.agrees(entry) and one.sure > 0.5 for each in rivals for one in profiles.about(each, aspect, entry)
    ):
        firm *= 0.5 if entry.sure < 0.9 else 0.8
    return against, firm


def _bearers(entry: Entry) -> tuple[str, ...]:
    return entry.who[:1] if entry.sure >= 0.85 else entry.who + entry.near[:3]


def _mirrored(entry: Entry, marks: dict[tuple[str, str], list[Entry]]) -> tuple[list[Entry], float]:
    """The same mark in the same place is so rare that it is enough for its bearer to be near."""
    aspect = entry.trait.aspect
    same = dict.fromkeys(one for who in _bearers(entry) for one in sample(marks[who, aspect], entry))
    sure = [replace(one, sure=0.9 if one.who[:1] == entry.who[:1] else 0.75) for one in same]
    against, firm = departure(entry, sure, _clashes)
    if "wound" in aspect:  # a fighter has many
        firm *= 0.7 * (entry.trait.given and entry.sure >= 0.6)
    return against, 0.9 * firm


def _hallmarks(profiles: Profiles) -> Iterator[Entry]:
    """White hair that keeps turning up around one man is his, though no sentence was seen to say so."""
    alike: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for entry in profiles.entries:
        value = entry.trait.values[0]
        if value in _STRIKING and not entry.part.canon and not entry.trait.changed:
            same = alike[entry.trait.aspect, value]
            same += [] if same and same[-1].adjoins(entry) else [entry]
    for entries in alike.values():
        company = Counter(name for one in entries for name in {"", *one.near[:3], *one.who[:1]})
        if who := profiles.acquaintance.companion(company):
            loose = (one for one in entries if who in one.near[:3] and one.who[:1] != (who,))
            yield from (replace(one, who=(who,), sure=0.5) for one in loose)


def _powers_used(profiles: Profiles) -> Iterator[Entry]:
    """The mute who speak and the paralysed who walk. All speak and walk, so only they are looked for."""
    story = profiles.story
    lost = {one.who[0] for one in profiles.entries if _kind(one.trait.aspect) == "power" and one.sure >= 0.7}
    looks = Counter[str]()
    for part, seen in story.seen(TRAITS):
        present = {who for who in map(story.who, seen.named) if who in lost and looks[who] < _MOST_LOOKS}
        if present and part.key in story.checked and looks.total() < 5 * _MOST_LOOKS:
            looks.update(present)
            page = wording(story.language, "sitters").Sitters(story.leaf(part.key))
            for trait in page.read(wording(story.language, "marks").USES):
                if (entry := profiles.entry(part, trait)).who and entry.who[0] in present:
                    yield entry


def find(story: Story) -> Iterator[Slip]:
    profiles = Profiles(story, lambda aspect: _kind(aspect) in _FIXED)
    uses = list(_powers_used(profiles))
    profiles.add_evidence([*_hallmarks(profiles), *uses])
    profiles.entries += uses
    marks: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for entry in profiles.entries:
        for who in set(_bearers(entry)) if _kind(entry.trait.aspect) == "side" else ():
            marks[who, entry.trait.aspect].append(entry)
    for entry in profiles.suspects():
        kind = _kind(entry.trait.aspect)
        if kind == "side":
            yield from slip(story, "appearance", "looks_side", entry, *_mirrored(entry, marks))
        elif entry.who:
            against, firm = _altered(profiles, entry)
            yield from slip(
                story, "appearance", "looks_changed", entry, against, _FIXED[kind] * firm * entry.sure
            )


RULE = Rule([TRAITS], find)
