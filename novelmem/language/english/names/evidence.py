"""Adds up the chapters' sightings, and settles where each name begins."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from novelmem.language.english.names import lexicon
from novelmem.language.english.names.forms import form_of
from novelmem.language.english.names.scores import behaviour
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


class Answer(NamedTuple):
    called: str
    speaker: str
    times: int
    chapter: int


@dataclass(frozen=True)
class Evidence:
    usage: dict[str, Usage]
    apart: dict[str, Counter[str]]
    resumed: Counter[tuple[str, str]]
    answers: list[Answer]
    aliases: list[Alias]
    couples: list[tuple[str, str, int]]  # and the chapter that says so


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
    resumed: Counter[tuple[str, str]] = Counter()
    answers, aliases, couples = [], [], []
    for position, chapter in enumerate(sightings):
        for name, other, times in _respelt(chapter.get("apart", ()), trimmed):
            apart[name][other] += times
            apart[other][name] += times
        for full, word, times in _respelt(chapter.get("resumed", ()), trimmed):
            resumed[full, word] += times
        answers += [Answer(*row, position) for row in _respelt(chapter.get("answers", ()), trimmed)]
        aliases += [Alias(*row, position) for row in _respelt(chapter.get("aliases", ()), trimmed)]
        couples += _respelt(([*pair, position] for pair in chapter.get("couples", ())), trimmed)
    return Evidence(usage, dict(apart), resumed, answers, aliases, couples)


def _respelt(rows: Iterable[Sequence[Any]], trimmed: Mapping[str, str]) -> list[tuple[str, str, Any]]:
    return [(trimmed.get(name, name), trimmed.get(other, other), value) for name, other, value in rows]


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
    """Drops a first word that is no part of the name: `Suddenly Ada`."""
    first, _, rest = name.partition(" ")
    used = usage[name]
    if lexicon.title_of(first) or first.endswith("."):
        return name
    known = rest in usage and usage[rest].uses >= used.uses
    if used.cues["inside"]:
        return rest if known and _opens_with_setting(name, usage) else name
    given = first.lower() in lexicon.GIVEN_NAMES and first.lower() not in lexicon.TITLE_MODIFIERS
    if lexicon.is_common(first) or used.cues["lower"]:
        named = first in inner and first in usage and usage[first].cues["inside"] > usage[first].cues["the"]
        whole = (named and " " not in rest) or given or rest.lower() in lexicon.HEADS
        if whole and not form_of(rest).titles:
            return name
    else:
        stray = first.endswith(("ly", "ing")) or rest.lower() in lexicon.GIVEN_NAMES
        if not (known and stray) or first in inner or given:
            return name
    return rest.removeprefix("of ").removeprefix("the ")


def _opens_with_setting(name: str, usage: dict[str, Usage]) -> bool:
    """`In London Ada found work` has two names, and `by June Ada had left` has one."""
    first, _, rest = name.partition(" ")
    cues = usage[name].cues
    governed = cues["within"] == cues["uses"]
    subject = cues["upon"] + cues["subject"] + behaviour(cues) >= cues["uses"]
    if not (governed or (subject and cues["uses"] * 5 <= usage[rest].uses)) or not behaviour(
        usage[rest].cues
    ):
        return False
    alone = usage[first].cues if first in usage else Counter()
    setting = first in lexicon.MONTHS or first.lower() in lexicon.WORLD_PLACES or alone["within"] > 1
    return (setting or first.lower() in lexicon.NOT_ALONE) and behaviour(alone) * 20 <= alone["uses"]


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
