"""Two people whose tie changes: a sister who becomes a cousin, or an employer an aunt."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from novelmem.continuity.acquaintance import TRAITS, wording
from novelmem.continuity.profiles import Entry, Profiles, departure, is_suspect, sample, slip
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
_NAMED = 0.6  # from here on a relative counts as named, and not just as someone who was about


def _turned(entry: Entry) -> Entry:
    values = tuple(_CONVERSE.get(tie, tie) for tie in entry.trait.values)
    return replace(entry, trait=replace(entry.trait, values=values))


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
            if entry.who:
                self._settle(profiles, entry)
        guessed = [*self._guessed(profiles.story)]
        for entry in sorted([*self.named, *guessed], key=lambda one: one.place):
            self._between[entry.who[0], entry.other].append(entry)
            self._between[entry.other, entry.who[0]].append(_turned(entry))

    def _settle(self, profiles: Profiles, entry: Entry) -> None:
        who, trait = entry.who[0], entry.trait
        self._told.update((who, tie) for tie in trait.values)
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

    def against(self, entry: Entry) -> tuple[list[Entry], float]:
        known = sample(self._between[entry.who[0], entry.other], entry)
        known = [one for one in known if one.spot != entry.spot]
        if any(one.trait.values[0] != "unrelated" and one.sure >= 0.5 for one in known):
            known = [one for one in known if one.trait.values[0] != "unrelated"]
        against, firm = departure(entry, known, _clashes)
        return against, firm * (0.75 if against and against[0].trait.values[0] == "unrelated" else 1)

    def against_unnamed(self, entry: Entry) -> tuple[list[Entry], float]:
        """ "Tom's niece", where Tom has none in all the book, and the woman in view is his daughter."""
        ties = entry.trait.values
        if (
            ties[0] in ("parent", "spouse")
            or entry.trait.past
            or any(self._told[entry.who[0], tie] > 1 for tie in ties)
        ):
            return [], 0
        against, firm = self.against(entry)
        return against, 1.35 * firm * (firm >= 0.7)


def find(story: Story) -> Iterator[Slip]:
    family = _Family(Profiles(story, "kin".__eq__))
    for entries, test in ((family.named, family.against), (family.unnamed, family.against_unnamed)):
        for entry in entries:
            if is_suspect(story, entry):
                against, firm = test(entry)
                yield from slip(story, "relation", "kin_changed", entry, against, firm * entry.sure)


RULE = Rule([TRAITS], find)
