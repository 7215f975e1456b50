"""A look that changes with no word of why: colouring, build, a beard, the side of a scar, a lost limb."""

from collections import Counter
from collections.abc import Iterator

from novelmem.continuity.acquaintance import TRAITS, wording
from novelmem.continuity.profiles import Entry, Profiles, departure, fading, likeliest, slip
from novelmem.continuity.slips import Slip
from novelmem.continuity.story import Rule, Story

# How seldom each changes unremarked, or is worded loosely.
_FIXED = {
    kind: fixed
    for fixed, kinds in {
        1.0: "eyes hair hand side stature pair limb power beard scalp coat",
        0.9: "height build skin ears lenses whiskers freckles teeth",
        0.75: "nose face eye site curl length voice size lips brows forehead neck",
        0.6: "beauty bloom years",
    }.items()
    for kind in kinds.split()
}
_MOST_LOOKS = 12  # chapters, for one person
_LOSSES = ("pair", "limb", "power")
_LIFELONG = ("eyes", "side", "hand", "skin", "nose", "ears", "eye", "coat")  # a memory of them holds now
_FICKLE = (
    "build",
    "size",
    "beard",
    "length",
    "beauty",
    "bloom",
    "years",
    "voice",
)  # nor is one evidence of these
# What may follow from anything else: hair greys, a limb is lost, sight fails, a scar is got.
_IN_TIME = {
    "hair": "grey white",
    "whiskers": "grey white",
    "pair": "one",
    "limb": "gone",
    "power": "gone",
    "lenses": "worn",
    "teeth": "bad",
}


def _kind(aspect: str) -> str:
    return aspect.partition(" ")[0]


def _clashes(earlier: Entry, later: Entry) -> bool:
    kind, values = _kind(later.trait.aspect), set(later.trait.values)
    if earlier.agrees(later) or (kind == "site" and "new" in values):
        return False
    if (later.trait.past and kind not in _LIFELONG) or (earlier.trait.past and kind in _FICKLE):
        return False
    return earlier.part.canon or not values <= set(_IN_TIME.get(kind, "").split())


def _altered(profiles: Profiles, entry: Entry) -> tuple[list[Entry], float]:
    aspect, kind = entry.trait.aspect, _kind(entry.trait.aspect)
    known = profiles.about(entry.who, aspect, entry)
    if all(one.agrees(entry) for one in known):
        return [], 0
    known = [one for one in known if not profiles.changed(entry.who, kind, one, entry)]
    against, firm = departure(entry, known, _clashes)
    # Of a hero's thousand pronouns, one or two are bound to be another's.
    by_pronoun = len(against) == 1 and against[0].sure < 0.98 and against[0].trait.who.gender != "unknown"
    if by_pronoun and profiles.acquaintance.is_hero(entry.who):
        firm *= 0.55
    if kind in _LOSSES:  # everyone else has two hands, though nobody says so
        return against, firm * entry.sure * (entry.sure >= 0.7)
    if "wound" in aspect:  # a fighter has many
        return against, firm * entry.sure * (0.7 if entry.trait.given else 0.45)
    if kind in _FICKLE or _FIXED[kind] < 0.9:
        return against, firm * entry.sure**2 * fading(entry, against)
    # The same mark in the same place is so rare that it is enough for its bearer to be near.
    return against, (firm * entry.sure) ** (0.5 if kind == "side" else 1)


def _powers_used(profiles: Profiles) -> Iterator[Entry]:
    """The mute who speak and the paralysed who walk. All speak and walk, so only they are looked for."""
    story = profiles.story
    lost = {one.who for one in profiles.entries if _kind(one.trait.aspect) == "power" and one.sure >= 0.7}
    looks = Counter[str]()
    for part, seen in story.seen(TRAITS):
        present = {who for who in map(story.who, seen.named) if who in lost and looks[who] < _MOST_LOOKS}
        if present and part.key in story.checked and looks.total() < 5 * _MOST_LOOKS:
            looks.update(present)
            page = wording(story.language, "sitters").Sitters(story.leaf(part.key))
            for trait in page.read(wording(story.language, "marks").USES):
                yield from (one for one in profiles.readings(part, trait) if one.who in present)


def _slips(story: Story) -> Iterator[Slip]:
    profiles = Profiles(story, lambda aspect: _kind(aspect) in _FIXED)
    profiles.add(list(_powers_used(profiles)))
    for entry in profiles.suspects():
        kind = _kind(entry.trait.aspect)
        against, chance = _altered(profiles, entry)
        key = "looks_side" if kind == "side" else "looks_changed"
        yield from slip(story, "appearance", key, entry, against, _FIXED[kind] * chance)


RULE = Rule([TRAITS], lambda story: likeliest(_slips(story)))
