"""Tells when two ways of calling someone mean one person: "Ann's mother", "her brother's mother", "Mrs. Lee"."""

from collections import defaultdict

from novelmem.continuity.deaths import LIVES, wording
from novelmem.continuity.doings import OF, identity
from novelmem.continuity.familiars import Familiars
from novelmem.continuity.story import Story


class Households:
    def __init__(self, story: Story) -> None:
        self._story, self._known = story, dict[str, str]()
        self._familiar = Familiars(story).who
        self._names: dict[str, list[str]] = defaultdict(list)
        for name in story.names:
            self._names[story.who(name)].append(name)
        named: dict[str, set[str]] = defaultdict(set)
        for _, lives in story.seen(LIVES):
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
        return self._story.who(by_family) if by_family else same
