"""The dead who act or speak.

A death is read loosely, and the rest of the book bears it out: the dead fall silent. Someone who goes on
acting was never dead, unless the death was beyond doubt and nothing explains the return.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from novelmem.continuity.acquaintance import TRAITS
from novelmem.continuity.bereaved import risen_relatives
from novelmem.continuity.deaths import LIVES, people_in, wording
from novelmem.continuity.doings import DOINGS, OF, identity
from novelmem.continuity.excuses import modes_at, sentence_at
from novelmem.continuity.households import Households
from novelmem.continuity.profiles import WORTH_SHOWING
from novelmem.continuity.slips import Slip, Spot
from novelmem.continuity.story import Rule, Story

_LIKELY, _SURE, _BEYOND_DOUBT = 0.5, 0.75, 1.6  # the summed weight of what tells of a death
_HINTED = 0.3
_LONE = 3  # so many deeds are a slip of the pen; more are a scene
_SOON = 5  # chapters, in which a silence proves little
_MINOR, _FORGOTTEN = 8, 60  # in deeds, and in chapters
_MOST_WEIGHED = 12
# In characters: the dying go on for a while, and a writer who has just spoken of the death knows of it.
_AFTERMATH = {"en": 2500, "zh": 450}
_AWARE = {"en": 250, "zh": 50}
_OPENING = {"en": 200, "zh": 40}


class _Event(NamedTuple):
    order: int
    spot: Spot
    key: str
    weight: float = 0  # none for a deed


@dataclass
class _Afterlife:
    """A death, all that tells of it, and the deeds that follow."""

    deaths: list[_Event] = field(default_factory=list)
    deeds: list[_Event] = field(default_factory=list)


def _find(story: Story) -> Iterator[Slip]:
    checked = (
        events
        for events in _timelines(story)
        if any(not event.weight and event.spot.origin in story.checked for event in events)
    )
    reported = set()
    for slip in [*(slip for events in checked for slip in _slips(story, events)), *risen_relatives(story)]:
        sentence = slip.at.origin, sentence_at(story.leaf(slip.at.origin), slip.at.start)
        if sentence not in reported:
            reported.add(sentence)
            yield slip


def _timelines(story: Story) -> Iterator[list[_Event]]:
    """Of each person whose death is told."""
    who = Households(story).who

    events: dict[str, list[_Event]] = defaultdict(list)
    for order, (part, lives) in enumerate(story.seen(LIVES)):
        for key, start, end, weight in lives.deaths:
            events[who(key)].append(_Event(order, Spot(part.key, start, end), key, weight))
    for order, (part, doings) in enumerate(story.seen(DOINGS)):
        for key, spans in () if part.canon else doings.items():
            if (timeline := events.get(who(key))) is not None:
                timeline += (_Event(order, Spot(part.key, *span), key) for span in spans)
    for timeline in events.values():
        timeline.sort(key=lambda event: (event.order, event.spot.start, not event.weight))
        yield timeline


def _slips(story: Story, events: Sequence[_Event]) -> Iterator[Slip]:
    notes = [event for event in events if story.part[event.spot.origin].canon]
    told = events[len(notes) :]
    yield from _against_notes(story, notes, told)
    if any(note.weight < 0 for note in notes):
        return
    for life in _afterlives(story, told):
        if any(deed.spot.origin in story.checked for deed in life.deeds[:_MOST_WEIGHED]):
            yield from _judged(story, life, told)


def _against_notes(story: Story, notes: Sequence[_Event], told: Sequence[_Event]) -> Iterator[Slip]:
    # A note of a death that the book goes on to tell holds only from there.
    dies = next((event.order for event in told if event.weight >= 1), -1)
    for note in (note for note in notes if note.weight >= _LIKELY):
        holds = story.part[note.spot.origin]
        for deed in told:
            point = story.part[deed.spot.origin].first
            due = holds.first <= point <= holds.last and point >= holds.reveal and deed.order > dies
            if due and not deed.weight and deed.spot.origin in story.checked and _is_plain(story, deed):
                yield _slip(story, [note], deed, 0.9)
                return


def _afterlives(story: Story, events: Sequence[_Event]) -> Iterator[_Afterlife]:
    life, reach = _Afterlife(), _AFTERMATH[story.language]
    for event in events:
        if event.weight > 0:
            # Those who outlive one report of their death may die later.
            if len(life.deeds) > _MOST_WEIGHED or (
                life.deeds and _weight(life.deaths, life.deeds[0]) < _SURE
            ):
                yield life
                life = _Afterlife()
            life.deaths.append(event)
        elif event.weight < 0:
            life = _Afterlife()
        elif life.deaths:
            first = life.deaths[0]
            if event.order > first.order or event.spot.start > first.spot.end + reach:
                life.deeds.append(event)
            elif event.spot.start >= first.spot.end and _weight(life.deaths, event) < _SURE:
                life = _Afterlife()
    yield life


def _before(deaths: Sequence[_Event], deed: _Event) -> list[_Event]:
    return [death for death in deaths if (death.order, death.spot.end) <= (deed.order, deed.spot.start)]


def _weight(deaths: Sequence[_Event], deed: _Event) -> float:
    return sum(death.weight for death in _before(deaths, deed))


def _judged(story: Story, life: _Afterlife, events: Sequence[_Event]) -> Iterator[Slip]:
    if _weight(life.deaths, life.deeds[-1]) < _HINTED:
        return
    later = [e for e in events if not e.weight and (e.order, e.spot) >= life.deeds[0][:2]]
    if len(later) > _MOST_WEIGHED and _weight(life.deaths, life.deeds[0]) < _BEYOND_DOUBT:
        return
    if len(later) > _LONE and _weight(life.deaths, life.deeds[0]) >= _BEYOND_DOUBT:
        later = _while_dead(life, later)
    deeds = [deed for deed in later[:_MOST_WEIGHED] if not _is_mourned(story, deed, life.deaths)]
    deeds = [deed for deed in deeds if _is_plain(story, deed)]
    if not deeds or deeds[0] not in life.deeds:
        return
    first = deeds[0]
    deaths, weight = _before(life.deaths, first), _weight(life.deaths, first)
    lone = len(deeds) <= _LONE and len(later) <= _MOST_WEIGHED
    if not deaths or _returns(story, deaths[0], deeds):
        return
    if not lone and not _is_forgotten(story, deaths, later):
        return
    before = sum(not event.weight for event in events) - len(later)
    chance = (1 - math.exp(-1.75 * weight)) * (
        1 - 0.1 * len(deeds) if lone else 0.7 * (weight >= _BEYOND_DOUBT)
    )
    # More than one remark tells of the death of someone who matters, and names come round again in time.
    untested = first.order == len(story.parts) - 1 and first.order - deaths[0].order <= _SOON
    if weight < 1 and before > (_LONE if untested else _MINOR):
        chance *= 0.4 if max(death.weight for death in deaths) < 0.6 else 0.6 if untested else 0.8
    if weight < 1 and first.order - deaths[-1].order > _FORGOTTEN:
        chance *= 0.4
    for deed in deeds[:_LONE]:
        doubts = (
            (0.7, story.leaf(deed.spot.origin).spans.speech_at(deed.spot.start)),
            (0.65, deed.order == deaths[0].order),
            (0.85, _is_aside(story, deed)),
            (
                0.7 if before + len(later) <= _LONE else 0.4,
                deed.key.startswith(OF),
            ),  # there are other ferrymen
            (
                0,
                OF in deed.key[1:]
                and all(OF in death.key for death in deaths)
                and story.text(deed.spot)[0] in "hH他她",
            ),
        )
        sure = chance * math.prod(factor for factor, holds in doubts if holds)
        if sure >= WORTH_SHOWING and not _may_be_another(story, deed):
            yield _slip(story, deaths, deed, round(sure, 2))


def _while_dead(life: _Afterlife, deeds: list[_Event]) -> list[_Event]:
    """A stray deed that the book follows by telling of the death again is a slip, whatever flashback comes later."""
    crowded = deeds[_LONE]
    told = [death for death in _before(life.deaths, crowded) if death.weight >= _SURE]
    stray = [
        deed for deed in deeds[:_LONE] if told and deed[:2] < told[-1][:2] and deed.order < crowded.order
    ]
    return stray if stray and len(deeds) > _MOST_WEIGHED else deeds


def _is_aside(story: Story, deed: _Event) -> bool:
    """Whether someone else is the sentence's first concern, as when the dead are recalled in passing."""
    leaf = story.leaf(deed.spot.origin)
    return bool(people_in(leaf, sentence_at(leaf, deed.spot.start).start, deed.spot.start))


def _may_be_another(story: Story, deed: _Event) -> bool:
    """An heir takes the title or the surname, and a child is named after the dead."""
    spelt, words = story.text(deed.spot), wording(story.language)
    text = story.leaf(deed.spot.origin).page.text
    if words.INHERITED.search(text[max(0, deed.spot.start - 8) : deed.spot.start] + f"<{spelt}>"):
        return True
    who = story.who(deed.key)
    return any(
        name.text.endswith(f" {spelt}") and name.gender != "female" and story.who(name.text) != who
        for name in story.names.values()
    )


def _is_forgotten(story: Story, deaths: Sequence[_Event], deeds: Sequence[_Event]) -> bool:
    """One chapter that brings back someone whose death was narrated. A longer return is the author's design."""
    chapters = {deed.order for deed in deeds}
    witnessed = any(death.weight >= 1 for death in deaths)
    return (
        witnessed and len(chapters) == 1 and deeds[0].order > deaths[0].order and OF not in deeds[0].key[:1]
    )


def _is_mourned(story: Story, deed: _Event, deaths: Sequence[_Event]) -> bool:
    reach, at = _AWARE[story.language], deed.spot.start
    return any(d.order == deed.order and d.spot.start - reach < at < d.spot.end + reach for d in deaths)


def _is_plain(story: Story, deed: _Event) -> bool:
    """Whether it happens in the story's present, in the flesh."""
    leaf, words = story.leaf(deed.spot.origin), wording(story.language)
    text, sentence = leaf.page.text, sentence_at(leaf, deed.spot.start)
    if modes_at(leaf, deed.spot.end) - {"said"} or words.UNEARTHLY.search(text, sentence.start, sentence.end):
        return False
    opening = next(one.start for one in leaf.page.sentences if one.scene == sentence.scene)
    return not words.EARLIER.search(text, opening, min(opening + _OPENING[story.language], sentence.end))


def _returns(story: Story, death: _Event, deeds: Sequence[_Event]) -> bool:
    """Whether the chapter that brings someone back says that they did not die."""
    leaf = story.leaf(deeds[0].spot.origin)
    who, reach = identity(story, deeds[0].key), _AWARE[story.language]
    start = death.spot.end if death.order == deeds[0].order else 0
    for cue in wording(story.language).RETURNS.finditer(leaf.page.text, start):
        near = people_in(leaf, cue.start() - reach, cue.end() + reach // 2)
        meant = modes_at(leaf, cue.start()).isdisjoint({"supposed", "dreamt", "remembered", "figurative"})
        if meant and any(identity(story, person.key) == who for person in near):
            return True
    return False


def _slip(story: Story, deaths: Sequence[_Event], deed: _Event, confidence: float) -> Slip:
    telling = sorted(deaths, key=lambda death: -death.weight)[:2]
    name = " ".join(story.text(deed.spot).split())
    message = story.say("dead_acts", telling[0].spot, name=name[:1].upper() + name[1:])
    evidence = tuple(death.spot for death in telling)
    return Slip("life", (deaths[0].key,), message, deed.spot, evidence, confidence)


RULE = Rule([LIVES, DOINGS, TRAITS], _find)
