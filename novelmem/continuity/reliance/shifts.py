"""The kinds of change. Each knows how strongly a later sentence rests on it."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property

from novelmem.continuity.excuses import mode_at
from novelmem.continuity.reliance.lines import Line, Words, wording_of
from novelmem.continuity.story import Story
from novelmem.continuity.vocabulary import Vocabulary, content_words, vocabulary
from novelmem.language.phrases import phrase
from novelmem.reading.records import Claim

_RARE = 12  # uses in a book of any length, or else one in so many words:
_RARE_ONE_IN = 4000
_TOLD = ("narrated", "said", "remembered")
_SINGLE_VALUED = ("appearance", "age", "count")


@dataclass(frozen=True)
class Shift:
    reason: str
    may_hold: Callable[[Words], bool]  # a cheap test of a whole chapter
    weigh: Callable[[Line], float]  # 0 for a sentence that doesn't rest on it
    most: int = 15  # sentences worth listing


@dataclass
class Shifts:
    story: Story

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return vocabulary(self.story)

    def _say(self, key: str, **values: str) -> str:
        return phrase(self.story.language, f"impact {key}", **values)

    def _named(self, person: str) -> Callable[[Words], bool]:
        spellings = [name for name, bearer in self.story.bearers.items() if bearer == person] or [person]
        return lambda chapter: any(name in chapter.text for name in spellings)

    def telling(self, words: Words) -> set[str]:
        """Its words that are rare enough to mark one matter out, people's names aside."""
        names = {word for name in self._people if name in words.text for word in self._split(name)}
        limit = max(_RARE, self.vocabulary.size / _RARE_ONE_IN)
        return {word for word in words.words if word not in names and self.vocabulary.count(word) <= limit}

    @cached_property
    def _people(self) -> list[str]:
        return [name.text for name in self.story.names.values() if name.kind == "person"]

    def _split(self, text: str) -> list[str]:
        return content_words(text, self.story.language)

    def death(self, person: str) -> Shift:
        def weigh(line: Line) -> float:
            if person not in line.people or line.wording.mourning.search(line.plain):
                return 0
            for each in line.mentions:
                if self.story.who(each.name) != person or line.leaf.spans.speech_at(each.start):
                    continue
                acts = line.wording.acts.match(
                    line.wording.plain(line.leaf.page.text[each.end : each.end + 30])
                )
                tags = each.how != "pronoun" and self._speaks(line, person)
                if (acts or tags) and mode_at(line.leaf, each.end) in ("narrated", "negated"):
                    return 0.8 if each.how == "pronoun" else 0.95
            return 0

        return Shift(self._say("death", name=person), self._named(person), weigh)

    def _speaks(self, line: Line, person: str) -> bool:
        speeches = (speech for *_, speech in line.leaf.spans.runs(line.start, line.end) if speech)
        return any(speech.speaker and self.story.who(speech.speaker) == person for speech in speeches)

    def survival(self, person: str) -> Shift:
        def weigh(line: Line) -> float:
            dead = {
                self.story.who(c.subject) for c in line.claims if c.attribute == "life" and c.value == "dead"
            }
            if dead:
                return 0.95 * (person in dead)
            if not (cue := line.wording.mourning.search(line.plain)):
                return 0
            if person not in line.people:
                return 0.55 * (person in line.around and len(line.around - line.people) == 1)
            # Among several people, a death is taken to be that of the one named nearest to it.
            nearest = min(line.mentions, key=lambda each: abs(each.start - line.start - cue.start()))
            if self.story.who(nearest.name) != person:
                return 0.6
            beside = line.plain[max(0, nearest.start - line.start - 10) : nearest.end - line.start + 10]
            dies = line.wording.dying.search(beside) and not line.wording.killing.search(beside)
            return 0.92 if dies and mode_at(line.leaf, nearest.end) in _TOLD else 0.85

        return Shift(self._say("survival", name=person), self._named(person), weigh)

    def name(self, old: str, new: str) -> Shift:
        """With no new name, it is the bearer's introduction that is gone."""
        reason = self._say("renamed", old=old, new=new) if new else self._say("stranger", name=old)
        return Shift(
            reason, lambda text: old in text.text, lambda line: 0.9 * line.spells(old), 15 if new else 3
        )

    def thing(self, noun: str, new: str, source: Words, people: Collection[str], sole: bool) -> Shift:
        """Unless it was the `sole` one so far, a later one must be tied to it by a person or a rare word."""
        context = self.telling(source) - set(self._split(noun))

        def weigh(line: Line) -> float:
            if not line.says(noun):
                return 0
            tie = 0.25 if line.people & set(people) else 0.15 if line.around & set(people) else 0
            tie += 0.1 * min(2, sum(map(line.has, context)))
            rare = all(self.vocabulary.count(word) <= _RARE for word in self._split(noun))
            return 0.4 + 0.1 * sole + tie if tie or (sole and rare) else 0

        reason = self._say("swapped", old=noun, new=new) if new else self._say("thing", thing=noun)
        return Shift(reason, lambda chapter: chapter.says(noun), weigh)

    def loss(self, noun: str, source: Words, people: Collection[str]) -> Shift:
        used = self.thing(noun, "", source, people, sole=not people)
        return Shift(
            self._say("loss", thing=noun),
            used.may_hold,
            lambda line: 0 if line.wording.loss.search(line.plain) else used.weigh(line),
        )

    def value(self, old: re.Pattern[str], new: str, of: Collection[str], people: Collection[str]) -> Shift:
        """A colour or a figure, where it is said again `of` the same words."""
        reach = 30 if wording_of(self.story.language).spaced else 8

        def weigh(line: Line) -> float:
            for found in old.finditer(line.plain):
                near = Words(line.plain[max(0, found.start() - reach) : found.end() + reach], line.language)
                if found[0] == new or not any(map(near.has, of)):
                    continue
                if line.around & set(people):
                    return 0.9 if line.people & set(people) else 0.7
                return 0.6 * (not people or any(self.vocabulary.count(w) <= _RARE for w in of if near.has(w)))
            return 0

        return Shift(self._say("value", new=new), lambda chapter: any(map(chapter.has, of)), weigh)

    def fact(self, claim: Claim) -> Shift:
        """A claim that the text no longer makes."""
        subject = self.story.who(claim.subject)
        tie = claim.aspect if claim.attribute == "kin" else claim.value

        def weigh(line: Line) -> float:
            if any(self.key(each) == self.key(claim) for each in line.claims):
                return 0.9
            both = {subject, self.story.who(claim.value)} if claim.attribute == "kin" else {subject}
            described = claim.attribute != "appearance" or line.says(claim.aspect) or not line.wording.spaced
            return 0.7 * (line.says(tie) and described and both <= line.around and bool(both & line.people))

        return Shift(self._say("fact"), self._named(subject), weigh)

    def new_fact(self, claim: Claim) -> Shift | None:
        if claim.attribute not in _SINGLE_VALUED:
            return None
        matter = self.key(claim)[:3]

        def weigh(line: Line) -> float:
            same = [each for each in line.claims if self.key(each)[:3] == matter]
            return 0.85 * any(
                each.value not in claim.value and claim.value not in each.value for each in same
            )

        return Shift(self._say("value", new=claim.value), self._named(matter[0]), weigh)

    def key(self, claim: Claim) -> tuple[str, str, str, str]:
        return self.story.who(claim.subject), claim.attribute, claim.aspect, self.story.who(claim.value)

    def event(self, source: Words, gone: Collection[str], people: Collection[str]) -> Shift:
        """What a sentence told, known again by its rare words. One at least is among those that are `gone`."""
        telling = self.telling(source)
        cues = telling.intersection(gone)

        def weigh(line: Line) -> float:
            shared = [word for word in telling if line.has(word)]
            if len(shared) < 2 or cues.isdisjoint(shared):
                return 0
            weight = sum(1 / max(1, self.vocabulary.count(word) - 1) ** 0.5 for word in shared)
            weight += 0.3 * min(2, len(line.people & set(people)))
            # Long sentences share two words by chance.
            weight -= min(1.0, len(source.words) * len(line.words) / 600)
            return min(0.85, 0.3 + 0.2 * weight) if weight >= 1.2 else 0

        return Shift(self._say("event"), lambda chapter: any(map(chapter.has, cues)), weigh, 25)

    def matter(self, words: Collection[str], people: Collection[str]) -> Shift:
        """What the author's own few words are about."""
        rarest = min(words, key=lambda word: self.vocabulary.count(word) or self.vocabulary.size)

        def weigh(line: Line) -> float:
            share = sum(map(line.has, words)) / len(words)
            met = len(line.around.intersection(people)) / len(people) if people else share
            return 0.8 * share * met if line.has(rarest) and share >= 0.5 and share + met >= 1.5 else 0

        return Shift(self._say("event"), lambda chapter: any(map(chapter.has, words)), weigh)
