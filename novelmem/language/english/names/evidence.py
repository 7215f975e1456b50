"""Adds up the chapters' sightings, and settles where each name begins."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from novelmem.language.english.names import lexicon
from novelmem.language.english.names.forms import form_of
from novelmem.reading.records import Sightings

_OF_THE_FIRST_WORD = ("the", "counted", "owned", "lower")


@dataclass
class Usage:
    """How the whole book uses one candidate."""

    cues: Counter[str] = field(default_factory=Counter)
    chapters: dict[int, int] = field(default_factory=dict)  # position -> uses

    @property
    def uses(self) -> int:
        return self.cues["uses"]

    @property
    def narrated(self) -> int:
        return self.cues["uses"] - self.cues["quoted"]


class Alias(NamedTuple):
    name: str
    other: str
    gender: str  # that `name` must have; empty if any will do
    chapter: int


@dataclass(frozen=True)
class Evidence:
    usage: dict[str, Usage]
    apart: dict[str, Counter[str]]
    aliases: list[Alias]


def gather(sightings: Sequence[Sightings]) -> Evidence:
    usage = _totals(sightings)
    inner = {name.partition(" ")[0] for name, used in usage.items() if used.cues["inside"]}
    trimmed = {name: _trim(name, usage, inner) for name in usage if " " in name}
    for name, shorter in trimmed.items():
        if shorter != name:
            _move(usage.pop(name), usage.setdefault(shorter, Usage()))
    for name in [name for name in usage if _is_two_names(name, usage)]:
        del usage[name]
    apart: defaultdict[str, Counter[str]] = defaultdict(Counter)
    aliases = []
    for position, chapter in enumerate(sightings):
        for pair in chapter.get("apart", ()):
            name, other = (trimmed.get(name, name) for name in pair)
            apart[name][other] += 1
            apart[other][name] += 1
        for name, other, gender in chapter.get("aliases", ()):
            aliases.append(Alias(trimmed.get(name, name), trimmed.get(other, other), gender, position))
    return Evidence(usage, dict(apart), aliases)


def _totals(sightings: Sequence[Sightings]) -> dict[str, Usage]:
    usage: defaultdict[str, Usage] = defaultdict(Usage)
    for position, chapter in enumerate(sightings):
        for name, cues in chapter.get("names", {}).items():
            used = usage[name]
            used.chapters[position] = cues["uses"]
            total = used.cues
            for cue, count in cues.items():
                total[cue] = total.get(cue, 0) + count
    return dict(usage)


def _trim(name: str, usage: dict[str, Usage], inner: set[str]) -> str:
    """Drops a first word that has its capital only because it opens a sentence: `Suddenly Ada`."""
    first, _, rest = name.partition(" ")
    used = usage[name]
    if used.cues["inside"] or lexicon.title_of(first) or first.endswith("."):
        return name
    known = rest in usage and usage[rest].uses >= used.uses
    if lexicon.is_common(first) or used.cues["lower"]:
        named = first in inner and first in usage and usage[first].cues["inside"] > usage[first].cues["the"]
        given = first.lower() in lexicon.GIVEN_NAMES and first.lower() not in lexicon.TITLE_MODIFIERS
        if (named or given or rest.lower() in lexicon.HEADS) and not form_of(rest).titles:
            return name
    elif not (
        known
        and first.endswith(("ly", "ing"))
        and first not in inner
        and first.lower() not in lexicon.GIVEN_NAMES
    ):
        return name
    return rest.removeprefix("of ").removeprefix("the ")


def _move(source: Usage, target: Usage) -> None:
    target.cues.update({cue: count for cue, count in source.cues.items() if cue not in _OF_THE_FIRST_WORD})
    target.cues["inside"] += source.uses
    for position, count in source.chapters.items():
        target.chapters[position] = target.chapters.get(position, 0) + count


def _is_two_names(name: str, usage: dict[str, Usage]) -> bool:
    """`She told Ada Tom had gone` doesn't name an Ada Tom."""
    first, _, last = name.rpartition(" ")
    cues = usage[name].cues
    if not first or cues["uses"] > 2 or first not in usage or last not in usage or not form_of(first).words:
        return False
    clause = cues["subject"] + cues["acts"] + cues["speaks"] == cues["uses"] == cues["inside"]
    after_preposition = cues["with"] + cues["within"] == cues["uses"]
    return clause and after_preposition and usage[last].uses >= 3 * cues["uses"]
