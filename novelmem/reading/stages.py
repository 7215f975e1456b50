"""The three stages of reading. Each is a pure function, so that its result can be cached by its input."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import add

from novelmem.language.interface import language
from novelmem.reading import voices
from novelmem.reading.bearers import Bearers
from novelmem.reading.leaf import Leaf
from novelmem.reading.records import Mention, Name, NameTable, Page, Sentence, Sightings
from novelmem.reading.sentences import split_sentences

_MANY_NAMES = 300
_FIRST_USES = 10  # chapters, in which a name is always taken as one
_VOUCHED = range(-3, 7)  # among the chapters that spell a name, counted from one that shows it to be one


@dataclass(frozen=True)
class Scan:
    """Stage one: what a chapter shows by itself."""

    sentences: list[Sentence]
    names: Sightings
    narrator: Sightings


@dataclass(frozen=True)
class Known:
    """The part of the book's table of names that one chapter uses."""

    names: dict[str, Name]
    bearer: dict[str, str]
    narrator: str | None
    given: tuple[str, ...] = ()  # those that a model or the author added, which the reader wouldn't see

    def __repr__(self) -> str:
        """It is part of every chapter's version, and a dataclass's own is slow."""
        names = " ".join([f"{name.text}|{name.kind}|{name.gender}" for name in self.names.values()])
        return f"{names} {'|'.join(self.bearer.values())} {self.narrator} {self.given}"


def scan(text: str, code: str) -> Scan:
    sentences = split_sentences(text, language(code).sentence_ends)
    return Scan(
        sentences, language(code).sight_names(text, sentences), voices.sight_narrator(text, sentences, code)
    )


def spelt_in(text: str, names: Iterable[str]) -> set[str]:
    flat = text.replace("\n", " ")
    return {name for name in names if name in flat}


class Spellings:
    """`spelt_in`, for seeking the same names in many texts."""

    def __init__(self, names: Collection[str]) -> None:
        self._names = names
        self._by_opening: dict[str, list[str]] = defaultdict(list)
        for name in names:
            self._by_opening[name[:2]].append(name)

    def within(self, text: str) -> set[str]:
        if len(self._names) < _MANY_NAMES:
            return spelt_in(text, self._names) if self._names else set()
        flat = text.replace("\n", " ")
        openings = self._by_opening.keys() & {*flat, *map(add, flat, flat[1:])}
        return spelt_in(flat, (name for opening in openings for name in self._by_opening[opening]))


def near_their_evidence(marginal: Mapping[str, Collection[int]], spelt: Sequence[set[str]]) -> None:
    """Strikes a marginal name from the chapters that are far from any in which it acts as one.

    In a long book almost any noun is once the subject of "said". It mustn't become a person in every chapter
    that uses the word, all of which would then be read again.
    """
    using = defaultdict(list)
    for position, names in enumerate(spelt):
        for name in marginal.keys() & names:
            using[name].append(position)
    for name, positions in using.items():
        shown = [at for at, position in enumerate(positions) if position in marginal[name]]
        near = {at + step for at in shown for step in _VOUCHED}
        for at, position in enumerate(positions):
            if at >= _FIRST_USES and at not in near:
                spelt[position].discard(name)


def known_by_chapter(
    table: NameTable, spelt: Sequence[set[str]], narrators: Sequence[str | None]
) -> list[Known]:
    """For each chapter, its names as they are linked by then."""
    names = {name.text: name for name in table.names}
    links = defaultdict(list)
    for link in table.links:
        links[link.since].append(link)
    bearers, known = Bearers(), []
    for position, (used, narrator) in enumerate(zip(spelt, narrators, strict=True)):
        for link in links[position]:
            bearers.join(link.name, link.other)
        ordered = sorted(used | ({narrator} if narrator else set()), key=lambda name: (-len(name), name))
        first: dict[str, str] = {}
        bearer = {name: first.setdefault(bearers.root(name), name) for name in ordered}
        known.append(Known({name: names[name] for name in ordered}, bearer, narrator))
    return known


def page_of(
    text: str, sentences: Sequence[Sentence], known: Known, code: str, ladders: Mapping[str, Sequence[str]]
) -> Page:
    page = Page(text, sentences, known.names, known.bearer, known.narrator, ladders=ladders)
    page = replace(page, mentions=_with_given(text, language(code).find_mentions(page), known.given))
    return voices.attribute(page, code)


def leaf_of(text: str, known: Known, code: str, ladders: Mapping[str, Sequence[str]]) -> Leaf:
    """For a text outside the manuscript: a note or a draft."""
    page = page_of(text, split_sentences(text, language(code).sentence_ends), known, code, ladders)
    return Leaf(code, page, language(code).find_claims(page))


def _with_given(text: str, mentions: list[Mention], given: Sequence[str]) -> list[Mention]:
    """Each place that spells a given name is a mention, unless it is part of a longer one."""
    found = [
        Mention(match.start(), match.end(), name)
        for name in given
        for match in re.finditer(rf"(?<![A-Za-z]){re.escape(name)}(?![A-Za-z])", text)
    ]
    kept: list[Mention] = []
    for mention in sorted([*found, *mentions], key=lambda each: (each.start, -each.end)) if found else ():
        if not kept or kept[-1].end <= mention.start:
            kept.append(mention)
    return kept or mentions
