"""Someone calls a stranger by name, and later in the scene asks what that name is."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from novelmem.continuity.company import subjects
from novelmem.continuity.denials import wording
from novelmem.continuity.excuses import modes_at, sentence_at
from novelmem.continuity.slips import Slip, Spot
from novelmem.continuity.story import Observer, Rule, Story
from novelmem.reading.leaf import Leaf
from novelmem.reading.records import Mention, Speech

_BEFORE_A_CALL, _AFTER_A_CALL = tuple('“"「,，'), tuple(",.!?，。！？")


class _Introduction(NamedTuple):
    name: str
    given: int
    used: int


def _introductions(leaf: Leaf) -> list[_Introduction]:
    text, asks, found = subjects(leaf.language).plain(leaf), wording(leaf.language).ASKS_NAME, []
    for question, answer in pairwise(leaf.page.speeches):
        if question.speaker and asks.search(text, question.start, question.end):
            named = (one for one in leaf.spans.mentions_in(answer.start, answer.end) if one.how == "name")
            given = next(named, None)
            if given and wording(leaf.language).GIVES_NAME.search(text, answer.start, given.start):
                found += [_Introduction(given.name, given.start, at) for at in _calls(leaf, question, given)][
                    :1
                ]
    return found


def _calls(leaf: Leaf, question: Speech, given: Mention) -> Iterator[int]:
    page, scene = leaf.page, sentence_at(leaf, question.start).scene
    for mention in leaf.spans.mentions_in(0, question.start):
        speech = leaf.spans.speech_at(mention.start)
        if (
            mention.how != "name"
            or not speech
            or page.bearer.get(mention.name) != page.bearer.get(given.name)
        ):
            continue
        before = page.text[speech.start : mention.start].rstrip()
        called = before.endswith(_BEFORE_A_CALL) and page.text.startswith(_AFTER_A_CALL, mention.end)
        asker = page.bearer.get(speech.speaker or "") == page.bearer.get(question.speaker or "")
        if (
            called
            and asker
            and sentence_at(leaf, mention.start).scene == scene
            and modes_at(leaf, mention.start) <= {"said", "supposed"}
        ):
            yield mention.start


INTRODUCTIONS = Observer("introductions", list[_Introduction], _introductions, version=2)


def _find(story: Story) -> Iterator[Slip]:
    for part, introductions in story.seen(INTRODUCTIONS):
        for name, given, used in introductions:
            evidence = Spot(part.key, used, used + 1)
            message = story.say("name used", evidence, name=name)
            yield Slip(
                "knowledge", ("name", name), message, Spot(part.key, given, given + 1), (evidence,), 0.65
            )


RULE = Rule([INTRODUCTIONS], _find)
