"""What a paragraph of dialogue shows about names: who speaks it, and whom they call by name."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from novelmem.language.english.names import lexicon
from novelmem.language.english.names.cues import is_addressed, is_subject
from novelmem.language.english.names.runs import Run

NARRATOR = "I"

_QUOTE_MARK = re.compile(r"(?P<opens>[“‘]|(?<![^\s(—*_-])[\"'](?=[\w.*_]))|”|\"|(?<=[,.!?;—-])['’]")
_NARRATOR_SPEAKS = re.compile(r"[”\"’']\s+(?:I\s+[a-z]+|[a-z]+\s+I)\b")


class Quotes:
    """Which stretch of a paragraph, quoted or not, an offset is in."""

    def __init__(self, text: str, start: int, end: int) -> None:
        self.start, self.end = start, end
        self.marks: list[int] = []
        for mark in _QUOTE_MARK.finditer(text, start, end):
            if bool(mark["opens"]) != len(self.marks) % 2:
                self.marks.append(mark.start())

    def stretch(self, offset: int) -> int:
        return bisect_right(self.marks, offset)

    def inside(self, offset: int) -> bool:
        return self.stretch(offset) % 2 == 1

    def end_of(self, stretch: int) -> int:
        return self.marks[stretch] if stretch < len(self.marks) else self.end


class Turn(NamedTuple):
    """Each is empty unless the paragraph shows just one."""

    speaker: str = ""
    called: str = ""


def turn_of(text: str, runs: Sequence[Run], quotes: Quotes) -> Turn:
    if not quotes.marks:
        return Turn()
    narrated = [run for run in runs if not quotes.inside(run.start) and not run.possessive]
    speakers = {run.text for run in narrated if is_in_tag(run)}
    if any(_NARRATOR_SPEAKS.match(text, close, quotes.end) for close in quotes.marks[1::2]):
        speakers.add(NARRATOR)
    speakers = speakers or {run.text for run in narrated if run.opens and is_subject(run)}
    spoken = [
        run for run in runs if quotes.inside(run.start) and not (run.opens and lexicon.is_common(run.text))
    ]
    called = {run.text for run in spoken if is_addressed(text, run)}
    return Turn(*(names.pop() if len(names) == 1 else "" for names in (speakers, called)))


def is_in_tag(run: Run) -> bool:
    """Whether it stands beside a verb of speech, as its subject."""
    earlier, previous = run.before
    verb = earlier if previous == "the" else "" if earlier else previous
    return lexicon.is_speech_verb(verb) or lexicon.is_speech_verb(run.after[0])
