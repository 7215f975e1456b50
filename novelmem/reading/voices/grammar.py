"""What a language must tell the reader of voices. Each language's `speech` module implements `Grammar`."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Literal, Protocol, cast

from novelmem.language.phrases import PACKAGES
from novelmem.reading.records import Gender, Mention

Span = tuple[int, int]
Tense = Literal["past", "present"]

# A stranger is anyone referred to without a name: "the old man", "someone".
Kind = Literal["name", "stranger", "first", "second", "third"]
# A topic owns the subject ("Ann's eyes narrowed"). A bystander is an object that may be the subject too
# ("she shut the door behind her").
Role = Literal["subject", "topic", "owner", "object", "bystander"]


@dataclass(frozen=True, slots=True)
class Reference:
    """Words that point at one person."""

    start: int
    end: int
    kind: Kind
    role: Role
    clause: int  # counted within its stretch
    word: str  # the `Name.text`, noun or pronoun
    gender: Gender = "unknown"  # of a noun or a pronoun
    fronted: bool = False  # it comes before the main clause, so it may point forwards


@dataclass(frozen=True, slots=True)
class Stretch:
    """A sentence, or the part of one that lies on one side of a speech mark."""

    start: int
    end: int
    references: Sequence[Reference]

    @property
    def subjects(self) -> list[Reference]:
        return [reference for reference in self.references if reference.role == "subject"]


@dataclass(frozen=True, slots=True)
class Tag:
    """Narration that says who speaks."""

    speaker: Reference | None  # None: it is someone, or some document, that can't be made out
    listener: Reference | None = None
    carried: bool = False  # no subject is written: it is the one who was acting already
    silent: bool = False  # the words are thought, not said


class Grammar(Hashable, Protocol):
    DROPS_SUBJECTS: bool  # whether a subject that carries on is left out, so that "he" may signal a change

    def speaker_nouns(self, text: str) -> frozenset[str]:
        """The chapter's own words for unnamed people: whatever its speech tags show to speak."""

    def references(
        self, text: str, span: Span, people: Sequence[Mention], nouns: frozenset[str]
    ) -> list[Reference]:
        """Those in one stretch, in order. `people` are the mentions of people within it."""

    def count_first_person(self, words: str) -> int:
        """Roughly how many times they say "I"."""

    def is_speech(self, before: str, words: str) -> bool:
        """Whether the quoted `words` are spoken, and not a title or a term. `before` leads up to the mark."""

    def tag_before(self, text: str, stretch: Stretch) -> Tag | None:
        """The tag, if this narration introduces the speech that follows it."""

    def tag_after(self, text: str, stretch: Stretch, words: str) -> Tag | None:
        """The tag, if this narration names the speaker of the `words` that precede it."""

    def is_bare_tag(self, text: str, stretch: Stretch) -> bool:
        """Whether this sentence can only be the tag of a speech, even in a paragraph of its own."""

    def inset_tag(self, line: str) -> Span | None:
        """Where the tag lies in a line of dash dialogue."""

    def is_listening(self, narration: str) -> bool:
        """Whether its subject hears or keeps silent, and so isn't the speaker of the line beside it."""

    def vocatives(self, words: str) -> list[Span]:
        """The words of a speech that may call someone by name."""

    def self_names(self, words: str) -> list[str]:
        """The names that may follow "my name is" and the like."""

    def possible_names(self, narration: str) -> list[str]:
        """A rough list of what may be names, for the stage that has no table of them."""

    def letter_edge(self, line: str) -> Literal["opens", "closes"] | None:
        """Whether a short paragraph is the greeting or the farewell of a letter."""

    def conduct(self, following: str) -> Literal["acts", "thinks"] | None:
        """What a subject does here and now, given the words that follow it."""

    def tense(self, narration: str) -> Tense | None: ...

    def length(self, sentence: str) -> int:
        """In the unit that writers of the language count."""


@cache
def grammar_of(code: str) -> Grammar:
    return cast(Grammar, import_module(f"novelmem.language.{PACKAGES[code]}.speech"))
