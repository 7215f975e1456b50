"""A name that is misspelt, or that drifts into another.

Each language says which two names may be one, and what their form shows. Their surroundings show the rest:
whether the odd one comes unintroduced, away from the usual one, and among the words that go with the usual
one. Every sign has a weight, and the pair is reported if they add up to more than nothing.
"""

from collections.abc import Iterator

from novelmem.continuity.excuses import modes_at
from novelmem.continuity.roll import USES, Entry, Roll, Signs, Suspicion, naming_of
from novelmem.continuity.slips import Slip, Spot
from novelmem.continuity.story import Rule, Story
from novelmem.continuity.surroundings import Surroundings
from novelmem.continuity.vocabulary import WORDS
from novelmem.text import bare, one_line

_SETTLED = 4  # uses
_MOST_FROM_WORDS = 6.0  # what shared words can add, so that hopeless pairs aren't looked into
_LEAST_TIE = 3.0  # that names must have which are hardly alike, whatever else speaks for them
_SURENESS = {"misspelt": 0.75, "renamed": 0.6, "retitled": 0.55}


class _Hearing:
    def __init__(self, story: Story) -> None:
        self.story, self.naming, self.roll = story, naming_of(story.language), Roll(story)
        self.around = Surroundings(self.roll, self.naming)

    def score(self, signs: Signs) -> float:
        weights = self.naming.weights
        return weights["any pair"] + sum(weights[sign] * value for sign, value in signs.items())

    def signs(self, suspicion: Suspicion) -> Signs:
        """All but the shared words, which are dear to find."""
        odd, usual, first = suspicion.odd, suspicion.usual, suspicion.odd.spots[0]
        signs = suspicion.signs | self.around.standing(first) | self.around.history(first, usual)
        # A name that only the notes have so far may be someone's who is still to come.
        signs["only in notes"] = self.story.part[usual.spots[-1].origin].canon
        signs["used again"] = odd.count > 1
        signs["introduced"] *= not (signs.get("same noun") and signs.get("half changed"))
        if suspicion.kind == "misspelt":
            signs["introduced"] = signs["same scene"] = signs["other newcomers"] = 0
        return signs

    def excused(self, suspicion: Suspicion) -> bool:
        for spot in suspicion.odd.spots:
            beside = " ".join(self.around.sides(spot))
            if self.naming.explains.search(beside) or self.naming.plain(suspicion.usual.name) in beside:
                return True
        origin, start, _ = suspicion.odd.spots[0]
        return suspicion.kind != "misspelt" and "dreamt" in modes_at(self.story.leaf(origin), start)

    def slips(self, suspicion: Suspicion) -> Iterator[tuple[float, Slip]]:
        story, odd, usual, place = self.story, suspicion.odd, suspicion.usual, self.roll.place
        first, signs = odd.spots[0], self.signs(suspicion)
        if story.part[first.origin].canon or self.score(signs) < -_MOST_FROM_WORDS:
            return
        shared, by_use = self.around.shared(odd, usual)
        if (score := self.score(signs | shared)) <= 0 or (
            suspicion.unlike and sum(shared.values()) < _LEAST_TIE
        ):
            return
        earlier = [spot for spot in usual.spots if place(spot) < place(first) and self._holds(spot, first)]
        later = [spot for spot in usual.spots if place(spot) > place(first)]
        # A misspelling may come before the name has settled. The finding is still at the later sentence.
        settles = suspicion.kind == "misspelt" and usual.count >= _SETTLED and self.score(signs) > 0
        at_fault = odd.spots if earlier else later[:1] * settles
        if story.checked.isdisjoint(spot.origin for spot in at_fault) or self.excused(suspicion):
            return
        best = max(earlier, key=lambda spot: round(by_use.get(spot, 0), 3), default=first)
        cited = tuple(dict.fromkeys([best, *earlier[:1]]))
        topic = sorted(map(bare, suspicion.topic or (odd.name, usual.name)))
        now, was = (odd, usual) if earlier else (usual, odd)
        name, other = self.spelt(now, at_fault[0]), self.spelt(was, cited[0])
        message = story.say(f"name {suspicion.kind}", cited[0], name=name, other=other)
        sure = _SURENESS[suspicion.kind] + 0.1 * bool(earlier and later)
        for spot in at_fault:
            yield score, Slip("name", tuple(topic), message, spot, cited, sure)

    def spelt(self, entry: Entry, spot: Spot) -> str:
        """As the text has it, which may be in capitals or traditional characters."""
        text = one_line(self.story.text(spot))
        return entry.name if entry.name in text else text

    def _holds(self, spot: Spot, at: Spot) -> bool:
        part = self.story.part[spot.origin]
        return not part.canon or part.first <= self.story.part[at.origin].first <= part.last


def _find(story: Story) -> Iterator[Slip]:
    hearing = _Hearing(story)
    roll, best = hearing.roll, dict[Spot, tuple[float, Slip]]()
    for each in hearing.naming.suspicions(roll):
        if roll.is_checked(each.odd) or (each.kind == "misspelt" and roll.is_checked(each.usual)):
            for score, slip in hearing.slips(each):
                if slip.at not in best or score > best[slip.at][0]:
                    best[slip.at] = score, slip
    return (best[spot][1] for spot in sorted(best, key=roll.place))


RULE = Rule([USES, WORDS], _find)
