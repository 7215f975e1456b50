"""A rank that falls with no word of why, on the author's ladders, the book's own, or a common one."""

import math
from collections.abc import Iterator, Sequence

from novelmem.continuity.acquaintance import TRAITS, wording
from novelmem.continuity.profiles import Entry, Profiles, slip
from novelmem.continuity.slips import Slip
from novelmem.continuity.story import Rule, Story


class _Ladders:
    """A rank's values are its rung and perhaps a step within it, such as "layer 3"."""

    def __init__(self, story: Story) -> None:
        own = [each.values for each in story.attributes.values() if each.rises]
        listed = [ladder for _, seen in story.seen(TRAITS) for ladder in seen.ladders]
        self.free = {
            value: name for name, each in story.attributes.items() if not each.rises for value in each.values
        }
        ladders: list[Sequence[str]] = [*own, *listed, *wording(story.language, "ranks").LADDERS]
        self._below: dict[tuple[str, str], bool] = {}
        for ladder in dict.fromkeys(map(tuple, ladders)):
            for low, rung in enumerate(ladder):
                for high, other in enumerate(ladder):
                    self._below.setdefault((rung, other), low < high)

    def falls(self, earlier: Entry, later: Entry) -> bool:
        before, now = earlier.trait.values, later.trait.values
        if now[0] in self.free:
            return (
                earlier.part.canon and before[0] != now[0] and self.free.get(before[0]) == self.free[now[0]]
            )
        if before[0] != now[0]:
            return self._below.get((now[0], before[0]), False)
        if not (before[1:] and now[1:]):
            return False
        (scale, step), (same, lower) = before[1].split(), now[1].split()
        return scale == same and int(lower) < int(step)


def _fall(profiles: Profiles, ladders: _Ladders, entry: Entry) -> tuple[list[Entry], float]:
    who = entry.who
    known = profiles.about(who, entry.trait.aspect, entry)
    higher = [one for one in known if one.binds(entry) and one.sure >= 0.75 and ladders.falls(one, entry)]
    higher = [one for one in higher if not (one.trait.changed or profiles.changed(who, "rank", one, entry))]
    if not higher:
        return [], 0
    # One high rank among many low ones was more likely misread, or another's.
    others = [one for one in known if one is not entry and one not in higher and not one.trait.past]
    low = sum(higher[0].binds(one) and ladders.falls(higher[0], one) for one in others)
    doubt = 1 if higher[0].part.canon else min(1, (len(higher) + 1) / (low + 1))
    return higher[::-1], (1 - math.prod(1 - 0.95 * one.sure for one in higher)) * doubt * entry.sure


def _stray_title(profiles: Profiles, entry: Entry) -> tuple[list[Entry], float]:
    """ "Colonel Hay" once, where he is a captain before and afterwards, or was a general."""
    known = profiles.about(entry.who, "title", entry)
    earlier = [one for one in known if one.binds(entry)]
    alike = [one for one in known if one.agrees(entry)]
    if len(earlier) < 2 or alike[1:] or len({one.trait.values for one in earlier}) > 1:
        return [], 0
    if profiles.changed(entry.who, "rank", earlier[-1], entry):
        return [], 0
    return earlier, 0.75 if known[-1].agrees(earlier[0]) else 0.6 * _lower_title(profiles, earlier[0], entry)


def _lower_title(profiles: Profiles, earlier: Entry, later: Entry) -> bool:
    before, now = earlier.trait.values[0], later.trait.values[0]
    ladders = wording(profiles.story.language, "ranks").LADDERS
    return any(now in ladder[: ladder.index(before)] for ladder in ladders if before in ladder)


def find(story: Story) -> Iterator[Slip]:
    profiles, ladders = Profiles(story, ("rank", "title").__contains__), _Ladders(story)
    for entry in profiles.suspects():
        if not entry.trait.past:
            if entry.trait.aspect == "title":
                yield from slip(story, "rank", "rank_changed", entry, *_stray_title(profiles, entry))
            else:
                key = "rank_changed" if entry.trait.values[0] in ladders.free else "rank_fell"
                yield from slip(story, "rank", key, entry, *_fall(profiles, ladders, entry))


RULE = Rule([TRAITS], find)
