"""Tells when two ways of calling someone mean one person: "Ann's mother", "her brother's mother", "Mrs. Lee"."""

from collections import defaultdict

from novelmem.continuity.deaths import BEREFT, GRANTED, LIVES, MOURNED, wording
from novelmem.continuity.doings import DOINGS, OF, identity
from novelmem.continuity.familiars import Familiars
from novelmem.continuity.story import Part, Story


class Households:
    def __init__(self, story: Story) -> None:
        self._story, self._known = story, dict[str, str]()
        self._familiar = Familiars(story).who
        self._names: dict[str, list[str]] = defaultdict(list)
        for name in story.names:
            self._names[story.who(name)].append(name)
        self._lives = {part.key: lives for part, lives in story.seen(LIVES)}
        self._doings = {part.key: doings for part, doings in story.seen(DOINGS)}
        named: dict[str, set[str]] = defaultdict(set)
        self._mourned: dict[str, Part] = {}  # where each is first said to be dead already
        for part, lives in story.seen(LIVES):
            for death in lives.deaths:
                if OF in death.key and death.weight in (GRANTED, MOURNED, BEREFT):
                    self._mourned.setdefault(identity(story, death.key), part)
            for key, name in lives.kin:
                named[identity(story, key)].add(story.who(name))
        self._called = {key: min(names) for key, names in named.items() if len(names) == 1}

    def who(self, key: str) -> str:
        if key not in self._known:
            self._known[key] = self._familiar(self._worked_out(identity(self._story, key)))
        return self._known[key]

    def _worked_out(self, same: str) -> str:
        owner, _, relation = same.partition(OF)
        if same in self._called or not (owner and relation):
            return self._called.get(same, same)
        by_family = wording(self._story.language).kinsman(self._names.get(owner, [owner]), relation)
        guess = self._story.who(by_family) if by_family else same
        return same if self._outlives(guess, same) else guess

    def _outlives(self, person: str, relative: str) -> bool:
        """One who is up and about where a widow's loss is told shares only the surname: a son, or a nephew."""
        if relative not in self._mourned:
            return False
        key = self._mourned[relative].key
        dead = {identity(self._story, death.key) for death in self._lives[key].deaths}
        return person not in dead and any(identity(self._story, each) == person for each in self._doings[key])
