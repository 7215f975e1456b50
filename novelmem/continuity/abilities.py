"""What each leaf says that people can't do, and what it shows them doing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Literal, NamedTuple, Protocol, cast

from novelmem.continuity.company import EARSHOT, subjects
from novelmem.continuity.excuses import modes_at, sentence_at
from novelmem.continuity.roll import naming_of
from novelmem.continuity.story import Observer
from novelmem.language.phrases import PACKAGES
from novelmem.reading.leaf import Leaf

_OWNS = ("'s", "’s", "的")
# Only "cannot" binds the future: what someone has never done, they may yet do.
Standing = Literal["cannot", "never", "shows", "learns"]


@dataclass(frozen=True)
class Skill:
    """Each pattern matches from the verb on. A group `which` picks one of a sort, such as a language."""

    name: str  # as a message says it, with `{which}`
    cue: str  # in every match of the patterns, and cheap to look for
    cannot: str = ""
    never: str = ""
    shows: str = ""
    learns: str = ""


class Ability(NamedTuple):
    skill: str
    standing: Standing
    who: str  # empty for lessons, which count whoever has them
    at: int


class Wording(Protocol):
    SKILLS: Sequence[Skill]
    SPEECH: str  # the name of the skill that speaking shows
    LOSABLE: Sequence[str]

    def compiled(self, source: str) -> re.Pattern[str]: ...


def wording(language: str) -> Wording:
    return cast(Wording, import_module(f"novelmem.language.{PACKAGES[language]}.slips.abilities"))


def _worded(leaf: Leaf, skill: Skill) -> Iterator[Ability]:
    compiled, grammar = wording(leaf.language).compiled, subjects(leaf.language)
    text, reach, done = grammar.plain(leaf), EARSHOT[leaf.language] // 6, 0
    forms: dict[Standing, str] = {
        "cannot": skill.cannot,
        "never": skill.never,
        "learns": skill.learns,
        "shows": skill.shows,
    }
    for cue in compiled(skill.cue).finditer(text):
        for standing, source in forms.items() if cue.start() >= done else ():
            found = source and compiled(source).search(
                text, max(done, cue.start() - reach), cue.end() + reach
            )
            if not found or not found.start() <= cue.start() < found.end():
                continue
            done, at = found.end(), found.start()
            name = skill.name.format(which=(found.groupdict().get("which") or "").title())
            if naming_of(leaf.language).explains.search(text, sentence_at(leaf, at).start, at):
                break  # a namesake's, perhaps
            if standing == "learns":
                yield Ability(name, standing, "", at)
            elif (who := grammar.subject_at(leaf, at) or _nearest(leaf, at)) and modes_at(leaf, at) <= {
                "said"
            }:
                yield Ability(name, standing, who, at)
            break


def _nearest(leaf: Leaf, at: int) -> str | None:
    """Where the subject isn't clear: the only person whom the narration has just named."""
    page, sentence = leaf.page, sentence_at(leaf, at)
    if leaf.spans.speech_at(at):
        return None
    for start in (sentence.start, sentence.start - EARSHOT[leaf.language] // 2):
        named = (one for one in leaf.spans.mentions_in(start, at) if not leaf.spans.speech_at(one.start))
        named = (one for one in named if not page.text.startswith(_OWNS, one.end))
        people = {
            page.bearer.get(one.name): one.name for one in named if page.names[one.name].kind == "person"
        }
        if people:
            return people.popitem()[1] if len(people) == 1 else None
    return None


def _spoken(leaf: Leaf) -> Iterator[Ability]:
    """Each person's first speech that has their name beside it."""
    reach, heard = EARSHOT[leaf.language] // 12, set[str]()
    for speech in leaf.page.speeches:
        if speech.speaker and speech.speaker not in heard:
            near = leaf.spans.mentions_in(speech.start - reach, speech.end + reach)
            tagged = any(one.name == speech.speaker and not leaf.spans.speech_at(one.start) for one in near)
            if tagged and modes_at(leaf, speech.start).isdisjoint({"dreamt", "remembered"}):
                heard.add(speech.speaker)
                yield Ability(wording(leaf.language).SPEECH, "shows", speech.speaker, speech.start)


def _abilities(leaf: Leaf) -> list[Ability]:
    worded = (ability for skill in wording(leaf.language).SKILLS for ability in _worded(leaf, skill))
    return sorted([*worded, *_spoken(leaf)], key=lambda ability: ability.at)


ABILITIES = Observer("abilities", list[Ability], _abilities, version=3)
