"""Where a leaf says that someone has never met, been to, heard of or done something."""

import re
from collections.abc import Iterable
from importlib import import_module
from statistics import mode
from typing import Literal, NamedTuple, Protocol, cast

from novelmem.continuity.company import EARSHOT, subjects
from novelmem.continuity.doings import voice_at
from novelmem.continuity.excuses import modes_at, sentence_at
from novelmem.continuity.roll import naming_of
from novelmem.continuity.story import Observer
from novelmem.continuity.vocabulary import content_words
from novelmem.language.phrases import PACKAGES
from novelmem.reading.leaf import Leaf
from novelmem.reading.records import Sentence

# "heard" is of a person or a thing, and "known" is of a fact.
Kind = Literal["met", "been", "heard", "known", "told", "done"]
_MOST_FRONTED = 6  # words
_RECENT = 5  # earshots
_SORTS = {"met": "person", "been": "place"}
_FIRST_PERSON = re.compile("i|me|my|we|us|our|我们?")
Topic = tuple[tuple[str, ...], tuple[str, ...]]


class Denial(NamedTuple):
    kind: Kind
    who: str
    at: int  # where the denying words begin
    names: tuple[str, ...] = ()  # of whom or what
    words: tuple[str, ...] = ()  # the rest of what is denied, as content words
    verb: str = ""
    doubts: tuple[str, ...] = ()  # signs that it may have been misread
    deed: str = ""  # what another was never seen to do, without which a passage shows nothing


class Cue(NamedTuple):
    """Denying words."""

    kind: Kind
    at: int
    start: int  # of their object
    end: int
    who: tuple[int, int] | None  # where they name the one who doesn't know, if that isn't their subject
    verb: str
    weak: bool  # as often said of a passing doubt


class _Cueing(Protocol):
    VAGUE: re.Pattern[str]  # an object that makes the denial a comparison or a manner of speaking
    QUESTION: re.Pattern[str]
    EMPTY: re.Pattern[str]  # an object that only points back

    def cues(self, leaf: Leaf) -> Iterable[Cue]: ...
    def gender_meant(self, words: str) -> str | None: ...


class Wording(Protocol):
    SECRECY: str  # words with which a note only says that it is a secret
    IDLE: tuple[str, ...]  # words that say nothing of what is denied
    SEEING: tuple[str, ...]  # verbs of a denial that being there gives the lie to
    KNOWS: re.Pattern[str]
    ASKS_NAME: re.Pattern[str]
    GIVES_NAME: re.Pattern[str]

    def spelling(self, word: str) -> str: ...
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


def _knower(leaf: Leaf, cue: Cue, sentence: Sentence) -> tuple[str | None, bool]:
    """With whether it is only a guess: the first person in the sentence, or the one most named of late."""
    grammar = subjects(leaf.language)
    if cue.who:
        named = leaf.spans.mentions_in(*cue.who)
        who = named[0].name if named else None
        if not who and _FIRST_PERSON.fullmatch(grammar.plain(leaf), *cue.who):
            who = voice_at(leaf, cue.at)
    else:
        who = grammar.subject_at(leaf, cue.at)
    if who or leaf.spans.speech_at(cue.at):
        return who, False
    objects = {one.name for one in leaf.spans.mentions_in(cue.start, cue.end)}
    earlier = leaf.spans.mentions_in(cue.at - _RECENT * EARSHOT[leaf.language], cue.at)
    people = [one for one in earlier if _is(leaf, one.name, "person") and one.name not in objects]
    people = [one for one in people if not leaf.spans.speech_at(one.start)]
    own = [one.name for one in people if one.start >= sentence.start]
    return own[0] if own else mode(one.name for one in reversed(people)) if people else None, True


def _is(leaf: Leaf, name: str, kind: str) -> bool:
    return leaf.page.names[name].kind == kind


def _denial(leaf: Leaf, cue: Cue, cueing: _Cueing) -> Denial | None:
    page, sentence = leaf.page, sentence_at(leaf, cue.at)
    who, guessed = _knower(leaf, cue, sentence)
    text, kind = subjects(leaf.language).plain(leaf), cue.kind
    said = text[cue.start : cue.end]
    if not who or cueing.VAGUE.search(said):
        return None
    own = (one for one in leaf.spans.mentions_in(sentence.start, cue.at) if one.name == who)
    if any(naming_of(leaf.language).describes.match(text, one.end) for one in own):
        return None  # another of that name

    def others(names: Iterable[str]) -> tuple[str, ...]:
        return tuple(name for name in names if page.bearer.get(name) != page.bearer.get(who))

    names, words = topic_of(leaf, cue.start, cue.end)
    named, gender, far = leaf.spans.mentions_in(cue.start, cue.end), cueing.gender_meant(said), False
    if named and cueing.EMPTY.fullmatch(text, named[-1].end, cue.end) and named[0].start - cue.start < 6:
        words = () if len(names) == 1 else words
    names = others(names)
    if not names and (gender or cueing.EMPTY.fullmatch(said)):
        # The object stands before the verb, or is someone or somewhere just named.
        if kind in ("met", "been"):
            earlier = leaf.spans.mentions_in(cue.at - EARSHOT[leaf.language] // (1 + (kind == "met")), cue.at)
            earlier = [one for one in earlier if others([one.name]) and _is(leaf, one.name, _SORTS[kind])]
            earlier = [one for one in earlier if gender in (None, "unknown", page.names[one.name].gender)]
            far = not earlier or earlier[-1].start < sentence.start
            names, words = tuple(one.name for one in earlier[-1:]), () if earlier else words
        else:
            names, words = topic_of(leaf, sentence.start, cue.at)
            names, far = others(names), True
            words = () if names and kind == "told" else words
    words = tuple(word for word in words if word not in wording(leaf.language).IDLE)
    if far and (
        cue.weak
        or len(words) > _MOST_FRONTED
        or (leaf.spans.speech_at(cue.at) and not words and kind not in _SORTS)
    ):
        return None
    if kind in ("met", "been"):
        sorts = {page.names[name].kind for name in names}
        alone = len(names) == 1 and not words
        kind = "done" if not alone else "met" if sorts == {"person"} and kind == "met" else "been"
    doubts = {
        "weak wording": cue.weak,
        "guessed knower": guessed,
        "object elsewhere": far,
        "open question": bool(cueing.QUESTION.search(said)),
        "in speech": bool(leaf.spans.speech_at(cue.at)),
    }
    if words or (names and kind != "done"):
        leads = named and not text[cue.start : named[0].start].strip()
        deed = words[0] if leads and words and cue.verb in wording(leaf.language).SEEING else ""
        return Denial(kind, who, cue.at, names, words, cue.verb, tuple(filter(doubts.get, doubts)), deed)
    return None


def _denials(leaf: Leaf) -> list[Denial]:
    cueing = cast(_Cueing, import_module(f"novelmem.language.{PACKAGES[leaf.language]}.slips.denials"))
    found = (_denial(leaf, cue, cueing) for cue in cueing.cues(leaf))
    distinct = {(one.who, one.names, one.words): one for one in found if one}
    return [one for one in distinct.values() if modes_at(leaf, one.at) <= {"said", "negated"}]


DENIALS = Observer("denials", list[Denial], _denials, version=3)
