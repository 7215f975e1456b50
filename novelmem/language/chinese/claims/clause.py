"""A clause, as the rules see it."""

import re
from dataclasses import dataclass
from typing import Literal

from novelmem.language.chinese.claims import modes
from novelmem.language.chinese.claims.masking import Masks
from novelmem.language.chinese.claims.patterns import pattern
from novelmem.language.chinese.claims.subjects import Subject
from novelmem.reading.clauses import furthest
from novelmem.reading.records import Claim, Mode, Sentence, Speech

# How a clause puts a fact. What is taken for granted (his brother Li) holds even in a question or a denial.
Force = Literal["event", "state", "granted"]

# The last two kinds change the mode, which is worked out apart from the rules.
_BEFORE_VERB = pattern(
    "$modal|$adverb|$ago|$memory|$han{2,4}?地(?![上下])|没有|[不没未并从会要想能可得快必定将欲愿]"
)
_DONE = pattern("[了已着过被]|曾|所[杀害赠赐]|$memory")


@dataclass(slots=True)
class Clause:
    masks: Masks
    sentence: Sentence
    speech: Speech | None
    words: str  # masked, in the book's script
    shape: str  # the same, simplified
    subject: Subject
    setting: modes.Setting
    index: int  # its place in the setting
    before: "Clause | None" = None  # its neighbours within the sentence and the voice
    after: "Clause | None" = None

    @property
    def frame(self) -> Mode:
        return self.setting.frames[self.index]

    @property
    def actor(self) -> str | None:
        return self.subject.name

    @property
    def topic(self) -> str | None:
        """The subject, where a description can be of no one else."""
        return self.subject.name if self.subject.rival is None else None

    def predicate(self, wanted: re.Pattern[str], after: int | None = None) -> re.Match[str] | None:
        """A match that only adverbs part from the subject, or from an offset."""
        start = self.subject.end if after is None else after
        while not (found := wanted.match(self.shape, start)):
            if not (adverb := _BEFORE_VERB.match(self.shape, start)):
                return None
            start = adverb.end()
        return found

    def text(self, found: re.Match[str], group: str | int = 0) -> str:
        """What a group matched, in the book's words."""
        return self.spelt(*found.span(group))

    def spelt(self, start: int, end: int) -> str:
        return self.masks.spell(self.words[start:end])

    def mode(self, at: int, force: Force = "state") -> Mode:
        """The mode of what the clause says at an offset."""
        before = self.shape[:at]
        frame = furthest(self.frame, modes.framed(before))
        if force == "granted":
            plain = frame in ("supposed", "remembered", "said")
            return furthest("said" if self.speech else None) if plain else frame
        # Chinese marks no future, so a deed in speech is a plan or an order unless it is marked as done.
        planned = force == "event" and self.speech and frame == "said" and not _DONE.search(self.shape)
        return furthest(
            frame, modes.coloured(before), "supposed" if planned or self.setting.unreal[self.index] else None
        )

    def claim(self, subject: str, attribute: str, aspect: str, value: str, mode: Mode) -> Claim:
        speaker = self.speech.speaker if self.speech else None
        return Claim(subject, attribute, aspect, value, self.sentence.start, self.sentence.end, mode, speaker)
