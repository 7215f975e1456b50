"""Two people whose tie changes: a sister who becomes a cousin, or an employer an aunt."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from novelmem.continuity.acquaintance import TRAITS, wording
from novelmem.continuity.profiles import Entry, Profiles, departure, is_suspect, likeliest, sample, slip
from novelmem.continuity.slips import Slip
from novelmem.continuity.story import Rule, Story

_PAIRS = (
    ("parent", "child"),
    ("elder", "younger"),
    ("uncle", "nephew"),
    ("maternal-uncle", "sororal-nephew"),
    ("grandparent", "grandchild"),
    ("maternal-grandparent", "daughter's-child"),
    ("parent-in-law", "child-in-law"),
    ("elder-cousin", "younger-cousin"),
    ("school-master", "school-pupil"),
    ("school-elder", "school-younger"),
    ("school-uncle", "school-nephew"),
)
_CONVERSE = {one: other for pair in _PAIRS for one, other in (pair, pair[::-1])}
# In-laws are called by the plain word too.
_AS_GOOD_AS = {"sibling-in-law": {"elder", "younger"}, "parent-in-law": {"parent"}, "child-in-law": {"child"}}
_SIBLING, _UNCLE, _NEPHEW = ("elder", "younger"), ("uncle", "maternal-uncle"), ("nephew", "sororal-nephew")
_COUSIN = ("cousin", "elder-cousin", "younger-cousin")
# What one's relative's relative is.
_THROUGH = {
    (first, second): ties
    for firsts, seconds, ties in (
        (_SIBLING, _SIBLING, _SIBLING),
        (_SIBLING, ["parent"], ("parent",)),
        (_SIBLING, ["child"], _NEPHEW),
        ([*_SIBLING, "spouse"], _UNCLE, _UNCLE),
        (["spouse"], _NEPHEW, _NEPHEW),
        (_SIBLING, ["spouse"], ("sibling-in-law",)),
        (_SIBLING, ["sibling-in-law"], ("sibling-in-law", "spouse", *_SIBLING)),
        (["spouse"], _SIBLING, ("sibling-in-law",)),
        (["spouse"], ["child"], ("child",)),
        (["spouse"], ["parent"], ("parent-in-law",)),
        (["parent"], ["child"], _SIBLING),
        (["parent"], ["spouse"], ("parent",)),
        (["parent"], _SIBLING, _UNCLE),
        (["parent"], _NEPHEW, _COUSIN),
        (["parent"], ["parent"], ("grandparent", "maternal-grandparent")),
        (["child"], ["child"], ("grandchild", "daughter's-child")),
        (["child"], _SIBLING, ("child",)),
        (["child"], ["spouse"], ("child-in-law",)),
        (_UNCLE, ["child"], _COUSIN),
        (_UNCLE, ["spouse"], _UNCLE),
    )
    for first in firsts
    for second in seconds
}
_MOST_KIN = 30  # of one person, through whom a tie is worked out
_NAMED = 0.6  # from here on a relative counts as named, and not just as someone who was about


def _turned(entry: Entry) -> Entry:
    values = tuple(_CONVERSE.get(tie, tie) for tie in entry.trait.values)
    return replace(entry, trait=replace(entry.trait, values=values), who=entry.other, other=entry.who)


def _widened(entry: Entry) -> set[str]:
    return set(entry.trait.values).union(*(_AS_GOOD_AS.get(tie, ()) for tie in entry.trait.values))


def _clashes(earlier: Entry, later: Entry) -> bool:
    before, now = earlier.trait.values[0], later.trait.values[0]
    if not _widened(earlier).isdisjoint(_widened(later)) or before.startswith("school") != now.startswith(
        "school"
    ):
        return False
    # A marriage makes kin of cousins and of strangers.
    by_marriage = now == "spouse" or now.endswith("in-law")
    if before == "unrelated":
        return later.trait.given and not by_marriage
    return now != "unrelated" and not (by_marriage and "cousin" in before)


class _Family:
    """Every tie that is told, from both ends. Where the relative isn't named, it is whoever was about."""

    def __init__(self, profiles: Profiles) -> None:
        self.named: list[Entry] = []
        self.unnamed: list[Entry] = []
        self._between: dict[tuple[str, str], list[Entry]] = defaultdict(list)
        self._told: Counter[tuple[str, str]] = Counter()  # by person and tie
        self._holders: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._open: dict[tuple[str, str], list[tuple[Entry, tuple[str, ...]]]] = defaultdict(list)
        for entry in profiles.entries:
            self._settle(profiles, entry)
        guessed = [*self._guessed(profiles.story)]
        for entry in sorted([*self.named, *guessed], key=lambda one: one.place):
            self._between[entry.who, entry.other].append(entry)
            self._between[entry.other, entry.who].append(_turned(entry))
        self._firmest: dict[str, dict[str, Entry]] = defaultdict(dict)
        for (who, other), entries in self._between.items():
            if (firmest := max(entries, key=lambda one: one.sure)).sure >= 0.5:
                self._firmest[who][other] = firmest

    def _settle(self, profiles: Profiles, entry: Entry) -> None:
        who, trait = entry.who, entry.trait
        self._told.update((who, tie) for tie in trait.values if entry.sure >= 0.4)
        others, sure = profiles.acquaintance.settled(trait.other, entry.part, trait)
        others = tuple(name for name in others if name != who)
        if sure < _NAMED or not others:
            self._open[who, trait.values[0]].append((entry, others))
            if others:
                self.unnamed.append(replace(entry, other=others[0], sure=entry.sure * sure))
            return
        self.named.append(replace(entry, other=others[0], sure=entry.sure * sure))
        for tie in trait.values:
            self._holders[who, tie].add(others[0])
            self._holders[others[0], _CONVERSE.get(tie, tie)].add(who)
            self._told[others[0], _CONVERSE.get(tie, tie)] += 1

    def _guessed(self, story: Story) -> Iterator[Entry]:
        """Someone who is about at many mentions of "her sister" is that sister, the more so with her surname."""
        surname = wording(story.language, "kin").surname
        surnames: dict[str, set[str]] = defaultdict(set)
        for name in story.names:
            surnames[story.who(name)].update(filter(None, [surname(name)]))
        for (who, tie), mentions in self._open.items():
            about = Counter(other for _, others in mentions for other in others)
            holders = self._holders[who, tie]
            for entry, others in mentions if tie != "unrelated" else ():
                for other in others:
                    akin = not surnames[who].isdisjoint(surnames[other])
                    sure = (0.6 if akin else 0.45 if other == others[0] else 0.25) * entry.sure
                    sure *= min(1, (4 if akin else 2) * about[other] / len(mentions))
                    yield replace(
                        entry, other=other, sure=sure * (0.3 if holders and other not in holders else 1)
                    )

    def _implied(self, entry: Entry) -> Iterator[Entry]:
        """Two daughters of one man are sisters."""
        for middle, first in islice(self._firmest[entry.who].items(), _MOST_KIN):
            second = self._firmest[middle].get(entry.other)
            if second and first.binds(entry) and second.binds(entry):
                ties = _THROUGH.get((first.trait.values[0], second.trait.values[0]))
                last = max(first, second, key=lambda one: one.place)
                if ties:
                    trait = replace(
                        last.trait, values=ties, words=f"{first.trait.words} → {second.trait.words}"
                    )
                    yield replace(last, trait=trait, other=entry.other, sure=0.6 * first.sure * second.sure)

    def against(self, entry: Entry) -> tuple[list[Entry], float]:
        known = [*sample(self._between[entry.who, entry.other], entry), *self._implied(entry)]
        known = [one for one in known if one.spot != entry.spot]
        if any(one.trait.values[0] != "unrelated" and one.sure >= 0.5 for one in known):
            known = [one for one in known if one.trait.values[0] != "unrelated"]
        against, firm = departure(entry, known, _clashes)
        if not against:
            return [], 0
        # A tie that the book names only here, between two whom it has long known, needs less against it.
        if entry.sure >= 0.7 and not any(one.agrees(entry) and one.sure >= 0.2 for one in known):
            firm **= 0.6
        return against, firm * (0.75 if against[0].trait.values[0] == "unrelated" else 1)

    def against_unnamed(self, entry: Entry) -> tuple[list[Entry], float]:
        """ "Tom's niece", where Tom has none in all the book, and the woman in view is his daughter."""
        ties = entry.trait.values
        if (
            ties[0] in ("parent", "spouse")
            or entry.trait.past
            or any(self._told[entry.who, tie] > 1 for tie in ties)
        ):
            return [], 0
        against, firm = self.against(entry)
        return against, 1.2 * firm * (firm >= 0.7)


def _slips(story: Story) -> Iterator[Slip]:
    family = _Family(Profiles(story, "kin".__eq__))
    for entries, test in ((family.named, family.against), (family.unnamed, family.against_unnamed)):
        for entry in entries:
            if is_suspect(story, entry):
                against, firm = test(entry)
                yield from slip(story, "relation", "kin_changed", entry, against, firm * entry.sure)


RULE = Rule([TRAITS], lambda story: likeliest(_slips(story)))
