"""Someone who isn't in on one of the author's secrets states it, or is said to know it, before its reveal."""

from collections.abc import Iterator
from typing import NamedTuple

from novelmem.continuity.company import COMPANY, subjects
from novelmem.continuity.denials import topic_of, topics, wording
from novelmem.continuity.excuses import modes_at
from novelmem.continuity.slips import Slip, Spot
from novelmem.continuity.story import Part, Rule, Story
from novelmem.continuity.vocabulary import WORDS, content_words
from novelmem.reading.leaf import Leaf
from novelmem.reading.records import Sentence

_SHARED = 0.75  # of a secret's words
_FEWEST = 3  # names and words together: fewer would meet by chance


class _Secret(NamedTuple):
    note: Part
    spot: Spot
    names: set[str]
    words: set[str]
    knowers: set[str]

    def is_in(self, names: set[str], words: set[str]) -> bool:
        return self.names <= names and len(self.words & words) >= _SHARED * len(self.words)


def _secrets(story: Story) -> Iterator[_Secret]:
    idle = set(content_words(wording(story.language).SECRECY, story.language))
    for note in story.parts:
        if not note.canon or note.reveal <= note.first:
            continue
        leaf = story.leaf(note.key)
        for sentence in leaf.page.sentences:
            names, words = topic_of(leaf, sentence.start, sentence.end)
            # With nobody listed, it is at least known to the one whose secret it is.
            knowers = set(map(story.who, note.known_by or names[:1]))
            secret = _Secret(
                note,
                Spot(note.key, sentence.start, sentence.end),
                set(map(story.who, names)),
                set(words) - idle,
                knowers,
            )
            if secret.words and len(secret.names) + len(secret.words) >= _FEWEST:
                yield secret


def _find(story: Story) -> Iterator[Slip]:
    secrets = list(_secrets(story))
    for (part, company), (_, counts) in zip(story.seen(COMPANY), story.seen(WORDS), strict=True):
        if secrets and part.key in story.checked:
            named = set(map(story.who, company.named))
            for secret in secrets:
                if part.first < secret.note.reveal and secret.is_in(named, secret.words & counts.keys()):
                    yield from _leaks(story, part, secret)


def _leaks(story: Story, part: Part, secret: _Secret) -> Iterator[Slip]:
    leaf = story.leaf(part.key)
    for sentence, (names, words) in topics(leaf):
        if secret.is_in(set(map(story.who, names)), set(words)):
            who = _knower(leaf, sentence, secret)
            if who and story.who(who) not in secret.knowers:
                message = story.say("secret used", secret.spot, name=who)
                at = Spot(part.key, sentence.start, sentence.end)
                yield Slip("knowledge", ("secret", secret.note.key, who), message, at, (secret.spot,), 0.8)


def _knower(leaf: Leaf, sentence: Sentence, secret: _Secret) -> str | None:
    """Who asserts the secret in this sentence. A guess, a question or a denial is no knowledge."""
    grammar, words = subjects(leaf.language), wording(leaf.language)
    for start, end, speech in leaf.spans.runs(sentence.start, sentence.end):
        if secret.words.isdisjoint(topic_of(leaf, start, end)[1]) or words.is_unsure(leaf, start, end):
            continue
        if modes_at(leaf, max(start, end - 3)) <= {"said", "remembered"}:
            if speech:
                return speech.speaker
            knows = words.KNOWS.search(grammar.plain(leaf), start, end)
            return grammar.subject_at(leaf, knows.start()) if knows else None
    return None


RULE = Rule([COMPANY, WORDS], _find)
