"""Joins the familiar ways of calling someone, which the table of names keeps apart: 老葛 and 葛经理 are 葛长顺."""

from collections import defaultdict

from novelmem.continuity.story import Story


class Familiars:
    def __init__(self, story: Story) -> None:
        self._story = story
        self._same: dict[str, str] = {}
        if story.language == "zh":  # an English "Mr. Lee" is as often the father or the brother
            self._join()

    def _join(self) -> None:
        from novelmem.language.chinese.slips.kin import called_by_surname
        from novelmem.language.chinese.slips.kin import surname as family_of

        story = self._story
        families: dict[str, set[str]] = defaultdict(set)
        short: dict[str, tuple[str, str]] = {}
        for name in (name for name in story.names.values() if name.kind == "person"):
            if surname := called_by_surname(name.text):
                short[story.who(name.text)] = surname, name.gender
            else:
                families[family_of(name.text)].add(name.text)
        in_full = {story.who(name) for names in families.values() for name in names}
        for who, (surname, gender) in short.items():
            fitting = (
                name for name in families[surname] if {gender, story.names[name].gender} != {"male", "female"}
            )
            if who not in in_full and len(bearers := set(map(story.who, fitting))) == 1:
                self._same[who] = bearers.pop()

    def who(self, name: str) -> str:
        who = self._story.who(name)
        return self._same.get(who, who)
