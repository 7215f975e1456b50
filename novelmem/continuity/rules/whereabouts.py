"""Someone who acts here while far away or locked up, or who is in two places at once."""

import math
from collections.abc import Iterator

from novelmem.continuity.absences import ABSENCES, Absence
from novelmem.continuity.details import wording
from novelmem.continuity.doings import DOINGS
from novelmem.continuity.excuses import modes_at, sentence_at, sentence_index
from novelmem.continuity.slips import Slip, Spot
from novelmem.continuity.story import Part, Rule, Story

_CHAPTERS = 3  # after which a journey home may go without saying
_COMPANY = 250  # words either side, within which two who act are together
_WORD_LENGTH = {"en": 5.5, "zh": 1.6}


class _Watch:
    """Follows one absence to the next time that the absent person acts."""

    def __init__(self, story: Story, part: Part, absence: Absence) -> None:
        self._story, self._home, self._absence = story, part, absence
        self._words = wording(story.language, "absences")
        self._who = story.who(absence.name)
        self._reach = int(_COMPANY * _WORD_LENGTH[story.language])

    def _acting(self, part: Part, start: int, end: int) -> Iterator[tuple[int, int, str]]:
        leaf = self._story.leaf(part.key)
        for name, spans in part.seen[DOINGS.name].items():
            for low, high in spans:
                if start <= low < end and not leaf.spans.speech_at(low):
                    yield low, high, self._story.who(name)

    def _is_over(self, part: Part, start: int, end: int) -> bool:
        leaf = self._story.leaf(part.key)
        text, sentences = leaf.page.text, leaf.page.sentences
        if not self._home.canon and self._words.LONG_AFTER.search(text, start, end):
            return True
        for mention in leaf.spans.mentions_in(start, end):
            if self._story.who(mention.name) == self._who:
                index = sentence_index(leaf, mention.start)
                low, high = (
                    sentences[max(0, index - 1)].start,
                    sentences[min(index + 1, len(sentences) - 1)].end,
                )
                if self._words.ENDS.search(text, max(low, start), high):
                    return True
        return False

    def _is_here(self, part: Part, start: int, after: int) -> bool:
        """Whether the scene is among those who stayed behind, and nobody in it has travelled."""
        text, low = self._story.leaf(part.key).page.text, max(after, start - 2 * self._reach)
        around = text[low : start + self._reach]
        there = self._words.PRISON.search(around) if self._absence.held else self._absence.place in around
        if there or self._words.TRAVELS.search(around):
            return False
        company = {who for *_, who in self._acting(part, start - self._reach, start + self._reach)} - {
            self._who
        }
        end = self._absence.end
        stayed = (
            company
            if self._home.canon
            else {who for *_, who in self._acting(self._home, end, end + self._reach)}
        )
        return bool(company & stayed)

    def breach(self) -> Spot | None:
        home, first = self._home, self._story.order[self._home.key]
        parts = self._story.parts[first:] if home.canon else self._story.parts[first : first + 1 + _CHAPTERS]
        if home.first == -math.inf:  # a note that doesn't say from when is about the story as it stands
            parts = parts[-1:]
        for part in parts:
            if part.canon or (home.canon and not home.first <= part.first <= home.last):
                continue
            leaf = self._story.leaf(part.key)
            after = sentence_at(leaf, self._absence.start).end if part is home else 0
            acts = sorted(
                each for each in self._acting(part, after, len(leaf.page.text)) if each[2] == self._who
            )
            act = next((each for each in acts if not modes_at(leaf, each[1])), None)
            if self._is_over(part, after, act[1] if act else len(leaf.page.text)):
                return None
            if act:
                leaving = part is home and act[0] - after < self._reach
                return (
                    Spot(part.key, *act[:2]) if not leaving and self._is_here(part, act[0], after) else None
                )
        return None


def find(story: Story) -> Iterator[Slip]:
    list(story.seen(DOINGS))
    earliest = min((story.order[key] for key in story.checked), default=0) - _CHAPTERS
    for part, seen in story.seen(ABSENCES):
        for absence in seen.absences if part.canon or story.order[part.key] >= earliest else ():
            if at := _Watch(story, part, absence).breach():
                evidence = Spot(part.key, absence.start, absence.end)
                phrase = "acts_while_held" if absence.held else "acts_while_away"
                message = story.say(phrase, evidence, name=story.text(at), place=absence.place)
                yield Slip("time", ("away", absence.name, absence.place), message, at, (evidence,), 0.55)
        for first, second in seen.at_once:
            at, evidence = Spot(part.key, second.start, second.end), Spot(part.key, first.start, first.end)
            if story.who(first.place) != story.who(second.place):
                message = story.say(
                    "two_places", evidence, name=second.name, now=second.place, before=first.place
                )
                yield Slip(
                    "time", ("at once", first.name, first.place, second.place), message, at, (evidence,), 0.65
                )


RULE = Rule([ABSENCES, DOINGS], find)
