"""Stage one: the names that one chapter may hold, and its evidence about each.

names    candidate -> cue -> how often
apart    [name, other] for each time that two names are used as two people's
aliases  [name, other, gender] for each statement that they are one person's
"""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from novelmem.language.english.names import lexicon
from novelmem.language.english.names.aliases import stated_aliases
from novelmem.language.english.names.cues import cues_of, is_subject, pronoun_cue, reads_as_name
from novelmem.language.english.names.forms import form_of, is_pet_form
from novelmem.language.english.names.runs import Run, is_shouted, runs_in
from novelmem.reading.records import Sentence, Sightings

_QUOTE_MARK = re.compile(r"(?P<opens>[“‘]|(?<![^\s(—*_-])[\"'](?=[\w.*_]))|”|\"|(?<=[,.!?;—-])['’]")
_LOWER_WORD = re.compile(r"\b[a-z][a-z-]+")
_LONG_WORD = re.compile(r"[^\W\d_]{4,}")
_NEARBY = 4  # names on either side that are compared with one


def sight_names(text: str, sentences: Sequence[Sentence]) -> Sightings:
    chapter = _Chapter(text)
    for _, paragraph in groupby(sentences, lambda sentence: sentence.paragraph):
        chapter.read(list(paragraph))
    lower = Counter(_LOWER_WORD.findall(text))
    for name, cues in chapter.names.items():
        first = name.partition(" ")[0].lower()
        if lower[first] and not (" " in name and cues["inside"]):
            cues["lower"] = lower[first]
    names = {name: dict(cues) for name, cues in chapter.names.items()}
    return {"names": names, "apart": chapter.apart, "aliases": chapter.aliases}


class _Quotes:
    """Which stretch of a paragraph, quoted or not, an offset is in."""

    def __init__(self, text: str, start: int, end: int) -> None:
        self._turns: list[int] = []
        self._end = end
        for mark in _QUOTE_MARK.finditer(text, start, end):
            if bool(mark["opens"]) != len(self._turns) % 2:
                self._turns.append(mark.start())

    def stretch(self, offset: int) -> int:
        """Odd inside quotation marks."""
        return bisect_right(self._turns, offset)

    def end_of(self, stretch: int) -> int:
        return self._turns[stretch] if stretch < len(self._turns) else self._end


class _Chapter:
    def __init__(self, text: str) -> None:
        self.text = text
        self.names: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.apart: list[list[str]] = []
        self.aliases: list[list[str]] = []

    def read(self, paragraph: Sequence[Sentence]) -> None:
        text, start, end = self.text, paragraph[0].start, paragraph[-1].end
        if _is_heading(text[start:end]):
            return
        by_sentence = [[run for run in runs_in(text, s) if _may_be_name(text, run)] for s in paragraph]
        runs = [run for found in by_sentence for run in found]
        quotes, first = _Quotes(text, start, end), 0
        for run in runs:
            self.names[run.text].update(cues_of(text, run, quotes.stretch(run.start) % 2 == 1))
        self._note_pronouns(runs, quotes, end)
        for sentence, found in zip(paragraph, by_sentence, strict=True):
            near = runs[max(0, first - _NEARBY) : first + min(len(found), 4 * _NEARBY) + _NEARBY]
            first += len(found)
            stated = [
                [a.text, b.text, gender] for a, b, gender in stated_aliases(text, sentence, found, near)
            ]
            self.aliases += stated
            if not stated:
                self.apart += _contrasted(text, found, quotes)

    def _note_pronouns(self, runs: Sequence[Run], quotes: _Quotes, end: int) -> None:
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
        return (
            len(run.words) == 1
            and len(run.text) <= 5
            and run.before[1] == "the"
            and not lexicon.is_common(run.text)
        )
    if len(run.words) == 1 and run.opens and lexicon.is_common(run.text):
        return reads_as_name(text, run)
    return True


def _contrasted(text: str, runs: Sequence[Run], quotes: _Quotes) -> Iterator[list[str]]:
    """Names that might be one person's, but that one voice uses side by side."""
    for first, second in pairwise(runs):
        if first.text == second.text or quotes.stretch(first.start) != quotes.stretch(second.start):
            continue
        pair = sorted([first.text, second.text])
        ours, theirs = first.words[-1].text, second.words[-1].text
        alike = any(
            word.text == other.text
            for word in first.words
            for other in second.words
            if not lexicon.title_of(word.text)
        )
        listed = text[first.end : second.start].strip() == "and"
        titled = [bool(form_of(run.text).titles) for run in (first, second)]
        # Mr Hale beside Tom tells whether he is Tom Hale.
        formal_and_familiar = (
            titled[0] != titled[1]
            and len(first.words) + len(second.words) == 3
            and not any(
                run.before[1] in ("the", "in") or (run.opens and lexicon.is_ordinary(run.text))
                for run in (first, second)
            )
        )
        if alike or formal_and_familiar or is_pet_form(ours, theirs) or is_pet_form(theirs, ours):
            yield from [pair] * (3 if listed else 1)
