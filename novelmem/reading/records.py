"""What the stages of reading hand to each other. All offsets count characters of one chapter's text."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

NameKind = Literal["person", "place", "group", "thing"]
Gender = Literal["female", "male", "unknown"]
Mode = Literal["narrated", "said", "remembered", "doubted", "dreamt", "supposed", "figurative", "negated"]

# One chapter's evidence about names. It is cached as JSON, and only its language looks inside.
Sightings = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Sentence:
    start: int
    end: int
    paragraph: int
    scene: int


@dataclass(frozen=True, slots=True)
class Name:
    """One way in which the text names someone or something, spelt as it is there."""

    text: str
    kind: NameKind
    gender: Gender = "unknown"


@dataclass(frozen=True, slots=True)
class Link:
    """Two names of one bearer. It holds once both have appeared and chapter `since` is reached."""

    name: str
    other: str
    since: int = 0  # index in reading order of the chapter that shows it; 0 where the spelling does


@dataclass(frozen=True)
class NameTable:
    """Every name in the book. The bearers are the connected groups of the links."""

    names: Sequence[Name] = ()
    links: Sequence[Link] = ()
    # Names that may be ordinary words, each with the chapters in which it acts as a name.
    marginal: Mapping[str, Collection[int]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Mention:
    start: int
    end: int
    name: str  # a `Name.text`
    how: Literal["name", "short", "pronoun"] = "name"  # short: a clipped form, clear only in its place


@dataclass(frozen=True, slots=True)
class Speech:
    """A run of quoted speech within one paragraph, its marks included."""

    start: int
    end: int
    speaker: str | None = None  # a `Name.text`; None where it isn't clear


@dataclass(frozen=True)
class Page:
    """A chapter as the third stage sees it. Each step of that stage fills in more."""

    text: str
    sentences: Sequence[Sentence]
    names: Mapping[str, Name]  # those whose spelling occurs in the text, and the narrator's
    bearer: Mapping[str, str]  # each of those names -> the one among them that stands for its bearer
    narrator: str | None = None  # who "I" is
    mentions: Sequence[Mention] = ()  # in text order
    speeches: Sequence[Speech] = ()  # in text order
    ladders: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the author's attributes and values


@dataclass(frozen=True, slots=True)
class Scene:
    start: int
    end: int
    cast: tuple[str, ...]  # people present, not merely spoken of; most prominent first
    point_of_view: str | None = None


@dataclass(frozen=True, slots=True)
class Claim:
    """Something that one sentence asserts. A person or place is given as a `Name.text`.

    attribute   subject  aspect                          value
    life        person                                   dead | alive
    appearance  person   eyes, hair, build, scar, ...    the describing words
    age         person                                   digits
    count       any      the thing counted               digits
    kin         person   father, sister, master, ...     who that is to the subject
    bond        person   how they stand to the other     that other person (only a model reads these)
    role        person                                   trade or office
    holds       person   has | gone                      the thing, without article or owner
    state       thing                                    active | lost | destroyed
    place       person   lives | at                      the place
    rank        person   the author's ladder, if any     the rank
    knows       person                                   what is known or learned
    rule        ""                                       the words that state a rule of the world
    time        ""                                       the words that set the story's time

    The fixed words in this table are English in every language. All else is in the book's words.
    """

    subject: str
    attribute: str
    aspect: str
    value: str
    start: int  # the whole sentence
    end: int
    mode: Mode = "narrated"
    speaker: str | None = None
