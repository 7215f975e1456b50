"""Sentences as `impact` compares them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module

from novelmem.continuity.story import Story
from novelmem.continuity.vocabulary import content_words
from novelmem.language.phrases import PACKAGES
from novelmem.reading.leaf import Leaf
from novelmem.reading.records import Claim, Mention, Sentence
from novelmem.text import one_line


@dataclass(frozen=True)
class Wording:
    """One language's words for what can change. The patterns are for text that has been through `plain`."""

    plain: Callable[[str], str]
    spaced: bool  # where words aren't, a word is also found inside a longer one
    things: Callable[[str], list[str]]  # the nouns in a text for what can be held, ridden or entered
    fillers: frozenset[str]  # between a colour or a figure and what it is about
    colour: re.Pattern[str]
    figure: re.Pattern[str]
    negation: re.Pattern[str]
    handover: re.Pattern[str]
    loss: re.Pattern[str]
    dying: re.Pattern[str]
    killing: re.Pattern[str]  # those words for dying that have the dead as their object
    surviving: re.Pattern[str]
    mourning: re.Pattern[str]
    acts: re.Pattern[str]  # matched right after a name
    swaps: tuple[re.Pattern[str], ...]  # of a change in words, with the groups `old` and `new`
    removal: re.Pattern[str]  # a change in words that takes something out


@cache
def wording_of(language: str) -> Wording:
    wording: Wording = import_module(f"novelmem.language.{PACKAGES[language]}.slips.changes").WORDING
    return wording


class Words:
    def __init__(self, text: str, language: str) -> None:
        self.language, self.wording, self.text = language, wording_of(language), one_line(text)
        self.plain = self.wording.plain(self.text)

    @cached_property
    def words(self) -> list[str]:
        return content_words(self.text, self.language)

    @cached_property
    def _held(self) -> frozenset[str]:
        return frozenset(self.words)

    def has(self, word: str) -> bool:
        return word in self._held if self.wording.spaced else word in self.plain

    def says(self, phrase: str) -> bool:
        """Whether it has every word of the phrase."""
        words = _words_of(phrase, self.language)
        return bool(words) and all(map(self.has, words))

    def spells(self, name: str) -> bool:
        edge = r"\b" if self.wording.spaced else ""
        return name in self.text and bool(re.search(edge + re.escape(name) + edge, self.text))


@cache
def _words_of(phrase: str, language: str) -> list[str]:
    return content_words(phrase, language)


class Line(Words):
    def __init__(self, story: Story, leaf: Leaf, sentence: Sentence) -> None:
        super().__init__(leaf.page.text[sentence.start : sentence.end], story.language)
        self._story, self.leaf, self.start, self.end = story, leaf, sentence.start, sentence.end

    @cached_property
    def mentions(self) -> list[Mention]:
        return list(self.leaf.spans.mentions_in(self.start, self.end))

    @cached_property
    def people(self) -> set[str]:
        """Those whom it names, or means by a pronoun."""
        return self._bearers(self.mentions)

    @cached_property
    def around(self) -> set[str]:
        """With those just before and after it, whom an unclear pronoun may mean."""
        reach = 200 if self.wording.spaced else 60
        return self._bearers(self.leaf.spans.mentions_in(self.start - reach, self.end + reach // 4))

    @cached_property
    def claims(self) -> list[Claim]:
        held = (claim for claim in self.leaf.claims if self.start <= claim.start < self.end)
        return [claim for claim in held if claim.mode in ("narrated", "said", "remembered")]

    def _bearers(self, mentions: Iterable[Mention]) -> set[str]:
        names = self.leaf.page.names
        return {self._story.who(each.name) for each in mentions if names[each.name].kind == "person"}


def lines_of(story: Story, leaf: Leaf) -> list[Line]:
    return [Line(story, leaf, sentence) for sentence in leaf.page.sentences]
