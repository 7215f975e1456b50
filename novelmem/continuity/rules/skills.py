"""Someone does what they were said to be unable to do, or is said never to have done what they did."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from novelmem.continuity.abilities import ABILITIES, Ability, wording
from novelmem.continuity.slips import Slip, Spot
from novelmem.continuity.story import Part, Rule, Story

_MOST_CHAPTERS = 2  # an ability that is shown in more was gained off the page, or never lacking


class _Sign(NamedTuple):
    order: tuple[int, int]
    part: Part
    ability: Ability

    @property
    def spot(self) -> Spot:
        return Spot(self.part.key, self.ability.at, self.ability.at + 1)


def _find(story: Story) -> Iterator[Slip]:
    signs: dict[tuple[str, str], list[_Sign]] = defaultdict(list)
    for order, (part, abilities) in enumerate(story.seen(ABILITIES)):
        for ability in abilities:
            signs[ability.skill, story.who(ability.who)].append(_Sign((order, ability.at), part, ability))
    for (skill, _), own in signs.items():
        lack = next((sign for sign in own if sign.ability.standing in ("cannot", "never")), None)
        shown = [sign for sign in own if sign.ability.standing == "shows" and not sign.part.canon]
        if lack and shown:
            yield from _denied(story, own, shown)
            yield from _gained(story, own, shown, signs.get((skill, ""), []))


def _denied(story: Story, own: Sequence[_Sign], shown: Sequence[_Sign]) -> Iterator[Slip]:
    # Sight and speech can be lost.
    if shown[0].ability.skill not in wording(story.language).LOSABLE:
        for lack in own:
            earlier = [sign for sign in shown if sign.order[0] < lack.order[0]]
            if earlier and lack.ability.standing in ("cannot", "never"):
                yield _slip(story, "lacks skill", lack, earlier[:2])


def _gained(
    story: Story, own: Sequence[_Sign], shown: Sequence[_Sign], lessons: Sequence[_Sign]
) -> Iterator[Slip]:
    lack = next((sign for sign in own if sign.ability.standing == "cannot"), None)
    if not lack:
        return
    later = [sign for sign in shown if sign.order > lack.order]
    if lack.part.canon:
        later = [sign for sign in later if lack.part.first <= sign.part.first <= lack.part.last]
    elif (len({sign.order[0] for sign in shown}) > _MOST_CHAPTERS and lack.order < shown[0].order) or (
        shown[0].order < lack.order and lack.ability.skill not in wording(story.language).LOSABLE
    ):
        return
    for sign in later:
        taught = any(lack.order < lesson.order and lesson.order[0] <= sign.order[0] for lesson in lessons)
        if not taught and sign.order[0] > lack.order[0]:
            yield _slip(story, "shows skill", sign, [lack])


def _slip(story: Story, phrase: str, sign: _Sign, evidence: Sequence[_Sign]) -> Slip:
    skill, first = sign.ability.skill, evidence[0]
    message = story.say(phrase, first.spot, name=sign.ability.who, skill=skill)
    spots = tuple(each.spot for each in evidence)
    topic = (phrase, first.ability.who, skill)
    return Slip("knowledge", topic, message, sign.spot, spots, 0.85 if first.part.canon else 0.7)


RULE = Rule([ABILITIES], _find)
