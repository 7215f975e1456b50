"""Who is there at each place in a leaf, and so who has met whom, and who heard what was said."""

from bisect import bisect_left
from collections.abc import Iterator
from importlib import import_module
from typing import NamedTuple, Protocol, cast

from novelmem.continuity.doings import OF, doings
from novelmem.continuity.excuses import modes_at, sentence_at
from novelmem.continuity.slips import Spot
from novelmem.continuity.story import Observer, Story
from novelmem.language.phrases import PACKAGES
from novelmem.reading.leaf import Leaf

EARSHOT = {"en": 500, "zh": 120}  # characters


class Subjects(Protocol):
    def plain(self, leaf: Leaf) -> str: ...
    def subject_at(self, leaf: Leaf, offset: int) -> str | None: ...


def subjects(language: str) -> Subjects:
    return cast(Subjects, import_module(f"novelmem.language.{PACKAGES[language]}.slips.subjects"))


class Company(NamedTuple):
    present: list[str]
    named: list[str]  # places and things too


def appearances(leaf: Leaf) -> list[tuple[int, str]]:
    spoken = [(speech.start, speech.speaker) for speech in leaf.page.speeches if speech.speaker]
    acted = [
        (start, key)
        for key, spans in doings(leaf).items()
        for start, _ in spans
        if OF not in key and not leaf.spans.speech_at(start)
    ]
    return sorted([*spoken, *acted])


def _company(leaf: Leaf) -> Company:
    present = {name for _, name in leaf.kept(appearances)} | {leaf.page.narrator or ""}
    return Company(sorted(present - {""}), sorted({mention.name for mention in leaf.page.mentions}))


COMPANY = Observer("company", Company, _company, version=2)


def is_same(story: Story, name: str | None, other: str) -> bool:
    return name is not None and story.who(name) == story.who(other)


def is_there(story: Story, leaf: Leaf, who: str, offset: int) -> bool:
    """Whether someone tells the scene, or speaks or acts close by in it."""
    if is_same(story, leaf.page.narrator, who):
        return True
    seen, reach, scene = leaf.kept(appearances), EARSHOT[story.language], sentence_at(leaf, offset).scene
    near = seen[bisect_left(seen, (offset - reach,)) : bisect_left(seen, (offset + reach,))]
    return any(is_same(story, name, who) and sentence_at(leaf, at).scene == scene for at, name in near)


def meetings(story: Story, key: str, one: str, other: str) -> Iterator[Spot]:
    """Where two people act in one sentence, or one speaks with the other close by."""
    leaf, pair = story.leaf(key), {story.who(one), story.who(other)}
    seen = [(at, who) for at, name in leaf.kept(appearances) if (who := story.who(name)) in pair]
    teller, reach = story.who(leaf.page.narrator or ""), EARSHOT[story.language] // 3
    stirred, spoke = dict[str, int](), dict[str, int]()  # when each last did
    for at, who in seen:
        speech, partner = leaf.spans.speech_at(at), min(pair - {who}, default=who)
        stirred[who], last = at, stirred.get(partner)
        if speech:
            spoke[who] = speech.end
        here, there = sentence_at(leaf, at), sentence_at(leaf, last or 0)
        talk = at - max(spoke.get(partner, -reach), last if speech and last is not None else -reach) < reach
        together = last is not None and (here == there or (talk and here.scene == there.scene))
        if (together or (teller == partner and speech)) and _happens(leaf, at + 1):
            yield Spot(key, last if together and last and at - last < reach else at, at + 1)


def _happens(leaf: Leaf, offset: int) -> bool:
    """Whatever a speech supposes, it was made."""
    modes = modes_at(leaf, offset)
    return not modes or ("said" in modes and "dreamt" not in modes)
