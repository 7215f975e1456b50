"""Stage one: the names that one chapter may hold, and its evidence about each.

names    candidate -> cue -> how often
apart    [name, other, how often] for two names that are used as two people's
answers  [name, speaker, how often] where a name is called, and that speaker has the turn before or after
aliases  [name, other, gender] for each statement that they are one person's
resumed  [full name, word, how often] where the narrator goes on with one word of a name
couples  [name, other] for each statement that they have married
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise

from novelmem.language.english.names import lexicon
from novelmem.language.english.names.aliases import stated_aliases, stated_marriages
from novelmem.language.english.names.cues import cues_of, is_subject, pronoun_cue, reads_as_name
from novelmem.language.english.names.runs import Run, is_shouted, runs_in
from novelmem.language.english.names.turns import Quotes, Turn, is_in_tag, turn_of
from novelmem.reading.records import Sentence, Sightings

_LOWER_WORD = re.compile(r"\b[a-z][a-z-]+")
_LONG_WORD = re.compile(r"[^\W\d_]{4,}")
_NEARBY = 4  # names on either side that are compared with one
_RESUMED_WITHIN = 1500  # characters
_LISTED = 3  # `A and B` counts as this many uses side by side


def sight_names(text: str, sentences: Sequence[Sentence]) -> Sightings:
    chapter = _Chapter(text)
    for _, paragraph in groupby(sentences, lambda sentence: sentence.paragraph):
        chapter.read(list(paragraph))
    lower = Counter(_LOWER_WORD.findall(text))
    for name, cues in chapter.names.items():
        first = name.partition(" ")[0].lower()
        if lower[first] and not (" " in name and cues["inside"]):
            cues["lower"] = lower[first]
    return {
        "names": {name: dict(cues) for name, cues in chapter.names.items()},
        "apart": [[*pair, count] for pair, count in chapter.apart.items()],
        "answers": [[*pair, count] for pair, count in chapter.answers.items()],
        "resumed": [[*pair, count] for pair, count in chapter.resumed.items()],
        "aliases": chapter.aliases,
        "couples": chapter.couples,
    }


class _Chapter:
    def __init__(self, text: str) -> None:
        self.text = text
        self.names: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.apart: Counter[tuple[str, str]] = Counter()
        self.answers: Counter[tuple[str, str]] = Counter()
        self.resumed: Counter[tuple[str, str]] = Counter()
        self.aliases: list[list[str]] = []
        self.couples: list[list[str]] = []
        self._last_turn = Turn()
        self._last_with: dict[str, Run] = {}

    def read(self, paragraph: Sequence[Sentence]) -> None:
        text, start, end = self.text, paragraph[0].start, paragraph[-1].end
        if _is_heading(text[start:end]):
            return
        by_sentence = [[run for run in runs_in(text, s) if _may_be_name(text, run)] for s in paragraph]
        runs = [run for found in by_sentence for run in found]
        quotes, first = Quotes(text, start, end), 0
        for run in runs:
            self.names[run.text].update(cues_of(text, run, quotes.inside(run.start)))
        self._note_pronouns(runs, quotes, end)
        self._note_resumed([run for run in runs if not quotes.inside(run.start)])
        self._note_turn(turn_of(text, runs, quotes))
        for sentence, found in zip(paragraph, by_sentence, strict=True):
            near = runs[max(0, first - _NEARBY) : first + min(len(found), 4 * _NEARBY) + _NEARBY]
            first += len(found)
            stated = list(stated_aliases(text, sentence, found, near, quotes))
            self.aliases += [[name.text, other.text, gender] for name, other, gender in stated]
            self.couples += [[one.text, other.text] for one, other in stated_marriages(text, sentence, found)]
            if not stated:
                self._note_neighbours(found, quotes)

    def _note_turn(self, turn: Turn) -> None:
        last, self._last_turn = self._last_turn, turn
        self._keep_apart(turn.speaker, turn.called)
        self._keep_apart(turn.speaker, last.speaker)
        for caller, other in ((last, turn), (turn, last)):
            if caller.called and other.speaker and other.speaker != caller.speaker:
                self.answers[caller.called, other.speaker] += 1

    def _note_resumed(self, narrated: Sequence[Run]) -> None:
        for run in narrated:
            if run.words[1:]:
                self._last_with.update(dict.fromkeys((word.text for word in run.words), run))
            elif (full := self._last_with.pop(run.text, None)) and run.start - full.end < _RESUMED_WITHIN:
                self.resumed[full.text, run.text] += 1

    def _note_neighbours(self, runs: Sequence[Run], quotes: Quotes) -> None:
        """One voice seldom has two names for a person in one sentence."""
        for first, second in pairwise(runs):
            if quotes.stretch(first.start) == quotes.stretch(second.start):
                listed = self.text[first.end : second.start].strip() == "and"
                self._keep_apart(first.text, second.text, _LISTED if listed else 1)

    def _keep_apart(self, name: str, other: str, weight: int = 1) -> None:
        if name and other and name != other:
            self.apart[min(name, other), max(name, other)] += weight

    def _note_pronouns(self, runs: Sequence[Run], quotes: Quotes, end: int) -> None:
        for run, stop in zip(runs, [*(run.start for run in runs[1:]), end], strict=False):
            if is_subject(run) or lexicon.is_speech_verb(run.before[1]) or (run.opens and run.possessive):
                stop = min(stop, quotes.end_of(quotes.stretch(run.start)))
                if cue := pronoun_cue(self.text, run.end, stop):
                    self.names[run.text][cue] += 1


def _is_heading(paragraph: str) -> bool:
    if len(paragraph) > 100 or paragraph[-1] in "\"'”’.!?,;" or paragraph[0] in "\"'“‘":
        return False
    words = _LONG_WORD.findall(paragraph)
    return sum(word.islower() for word in words) * 3 < len(words)


def _may_be_name(text: str, run: Run) -> bool:
    if is_shouted(run):
        initials = len(run.text) <= 5 and run.before[1] == "the" and not lexicon.is_common(run.text)
        return len(run.words) == 1 and (initials or is_in_tag(run))
    if len(run.words) == 1 and run.opens and lexicon.is_common(run.text):
        return reads_as_name(text, run)
    return True
