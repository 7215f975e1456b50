"""Where a leaf says that someone has never met, been to, heard of or done something."""

import re
from importlib import import_module
from typing import Literal, NamedTuple, Protocol, cast

from novelmem.continuity.excuses import modes_at
from novelmem.continuity.story import Observer
from novelmem.continuity.vocabulary import content_words
from novelmem.language.phrases import PACKAGES
from novelmem.reading.leaf import Leaf
from novelmem.reading.records import Sentence

# "heard" is of a person or a thing, and "known" is of a fact.
Kind = Literal["met", "been", "heard", "known", "told", "done"]
Topic = tuple[tuple[str, ...], tuple[str, ...]]


class Denial(NamedTuple):
    kind: Kind
    who: str
    at: int  # where the denying words begin
    names: tuple[str, ...] = ()  # of whom or what
    words: tuple[str, ...] = ()  # the rest of what is denied, as content words
    verb: str = ""


class Wording(Protocol):
    SECRECY: str  # words with which a note only says that it is a secret
    KNOWS: re.Pattern[str]
    ASKS_NAME: re.Pattern[str]
    GIVES_NAME: re.Pattern[str]

    def done_at(self, leaf: Leaf, start: int, end: int, denial: Denial) -> int | None: ...
    def is_at(self, leaf: Leaf, start: int, end: int) -> int | None: ...
    def tells(self, leaf: Leaf, start: int, end: int) -> bool: ...
    def is_unsure(self, leaf: Leaf, start: int, end: int) -> bool: ...


def wording(language: str) -> Wording:
    return cast(Wording, import_module(f"novelmem.language.{PACKAGES[language]}.slips.knowing"))


def topic_of(leaf: Leaf, start: int, end: int) -> Topic:
    """The names in a span, and its other content words."""
    mentions, text = leaf.spans.mentions_in(start, end), leaf.page.text
    edges = [start, *(edge for mention in mentions for edge in (mention.start, mention.end)), end]
    rest = " ".join(text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
    names = dict.fromkeys(mention.name for mention in mentions)
    return tuple(names), tuple(dict.fromkeys(content_words(rest, leaf.language)))


def _topics(leaf: Leaf) -> list[tuple[Sentence, Topic]]:
    return [(sentence, topic_of(leaf, sentence.start, sentence.end)) for sentence in leaf.page.sentences]


def topics(leaf: Leaf) -> list[tuple[Sentence, Topic]]:
    return leaf.kept(_topics)


def _denials(leaf: Leaf) -> list[Denial]:
    words = import_module(f"novelmem.language.{PACKAGES[leaf.language]}.slips.denials")
    return [
        denial
        for denial in {(one.kind, one.who, one.names, one.words): one for one in words.denials(leaf)}.values()
        if modes_at(leaf, denial.at) <= {"said"} and not words.is_excused(leaf, denial)
    ]


DENIALS = Observer("denials", list[Denial], _denials)
