"""Where each person is seen to act, named or not. The dead shouldn't be, and two who are have met."""

import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import NamedTuple, Protocol, cast

from novelmem.continuity.story import Observer, Story
from novelmem.language.phrases import PACKAGES
from novelmem.reading.leaf import Leaf
from novelmem.reading.records import Speech

# Someone unnamed is "Mara/father", or "/ferryman" when they are nobody's.
OF = "/"
_LEAD_IN = 150  # characters
_CLOSING = "”\"’'」』"
# What a speaker reads out or repeats has an "I" of its own.
_INNER_QUOTE = re.compile(r"(?<![\w.,!?])['‘][A-Z].{1,600}?[.,!?]['’]|[‘『][\u3400-\u9fff][^’』]{1,300}[’』]")


class Person(NamedTuple):
    start: int
    end: int
    key: str
    pronoun: bool = False
    doubtful: bool = False  # its capital may only be that of a sentence


class _Wording(Protocol):
    def people(self, leaf: Leaf) -> list[Person]: ...
    def acts(self, leaf: Leaf, person: Person) -> bool: ...


@cache
def _wording(language: str) -> _Wording:
    return cast(_Wording, import_module(f"novelmem.language.{PACKAGES[language]}.slips.doings"))


def _people(leaf: Leaf) -> list[Person]:
    return sorted(_wording(leaf.language).people(leaf))


def people(leaf: Leaf) -> list[Person]:
    """Every mention of a person, in text order."""
    return leaf.kept(_people)


def named_people(leaf: Leaf) -> Iterator[Person]:
    names = leaf.page.names
    for mention in leaf.page.mentions:
        if mention.name in names and names[mention.name].kind == "person":
            yield Person(mention.start, mention.end, mention.name, mention.how == "pronoun")


def voice_at(leaf: Leaf, offset: int) -> str | None:
    """Who "I" is, or most likely is."""
    speech = leaf.spans.speech_at(offset)
    if not speech:
        return leaf.page.narrator
    quoted = _INNER_QUOTE.finditer(leaf.page.text, speech.start + 1, speech.end)
    return (
        None if any(one.start() < offset < one.end() for one in quoted) else leaf.kept(_voices)[speech.start]
    )


def _voices(leaf: Leaf) -> dict[int, str | None]:
    """Where the reader names no speaker, a speech goes on, the one asked answers, or two take turns."""
    text, voices, turns = leaf.page.text, dict[int, str | None](), list[str | None]()
    for previous, speech in zip([None, *leaf.page.speeches], leaf.page.speeches, strict=False):
        gap = text[previous.end : speech.start] if previous else ""
        goes_on = previous and ("\n" not in gap or text[previous.end - 1] not in _CLOSING)
        if goes_on:
            turns[-1] = speech.speaker or turns[-1]
        elif speech.speaker:
            turns.append(speech.speaker)
        elif previous and not gap.strip() and (called := _addressed(leaf, previous)):
            turns.append(called)
        elif len(turns) > 1 and not gap.strip() and turns[-2] not in (None, turns[-1]):
            turns.append(turns[-2])
        else:
            turns.append(last_named(leaf, speech.start, min(len(gap), _LEAD_IN)))
        if not speech.speaker and not goes_on and turns[-1] == _addressed(leaf, speech):
            turns[-1] = None
        voices[speech.start] = turns[-1]
    return voices


def _addressed(leaf: Leaf, speech: Speech) -> str | None:
    """The person whose name ends a question, and who is therefore to answer it."""
    text = leaf.page.text
    for one in leaf.spans.mentions_in(speech.start, speech.end)[-1:]:
        name, before = leaf.page.names.get(one.name), text[speech.start : one.start].rstrip()
        asked = before.endswith((",", "，")) and text[one.end : speech.end - 1] in ("?", "？")
        if asked and name and name.kind == "person":
            return one.name
    return None


def last_named(leaf: Leaf, offset: int, reach: int, gender: str = "") -> str | None:
    """The last person whom the narration mentions before an offset."""
    for mention in reversed(leaf.spans.mentions_in(offset - reach, offset)):
        name = leaf.page.names.get(mention.name)
        fits = name and name.kind == "person" and (not gender or name.gender in (gender, "unknown"))
        if fits and not leaf.spans.speech_at(mention.start):
            return mention.name
    return None


def identity(story: Story, key: str) -> str:
    """The same for every way of calling one person."""
    owner, of, noun = key.partition(OF)
    return story.who(owner) + of + noun


def _doings(leaf: Leaf) -> dict[str, list[tuple[int, int]]]:
    acts, found = _wording(leaf.language).acts, dict[str, list[tuple[int, int]]]()
    for person in people(leaf):
        if not person.pronoun and acts(leaf, person):
            found.setdefault(person.key, []).append((person.start, person.end))
    return found


def doings(leaf: Leaf) -> dict[str, list[tuple[int, int]]]:
    return leaf.kept(_doings)


# Dreams and memories are among them: telling those apart is left for the few that matter.
DOINGS = Observer("doings", dict[str, list[tuple[int, int]]], doings, version=3)
