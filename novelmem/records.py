"""What a `Book` hands back. These are the public records, and their fields are the JSON of the commands."""

from typing import Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field

Store = Literal["core", "episodic", "semantic", "procedural", "resource", "vault"]
STORES: tuple[Store, ...] = get_args(Store)
SceneKind = Literal["action", "dialogue", "introspection", "reveal"]
SCENE_KINDS: tuple[SceneKind, ...] = get_args(SceneKind)
Category = Literal[
    "life",
    "item",
    "appearance",
    "number",
    "relation",
    "name",
    "knowledge",
    "world",
    "time",
    "rank",
    "repeat",
    "thread",
    "viewpoint",
    "tense",
]
CATEGORIES: tuple[Category, ...] = get_args(Category)
NOTE_CATEGORIES: tuple[Category, ...] = ("thread", "viewpoint", "tense")
Ruling = Literal["intended", "not an error", "earlier is canon", "later is canon"]
ExportFormat = Literal["md", "docx", "epub", "bible-md", "bible-html", "sillytavern", "novelai"]

# A chapter as the author names it: 12, "prologue", "2:14", or its id.
Address = int | str


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Chapter(Record):
    id: str
    number: int | None
    address: str
    kind: str
    title: str
    heading: str
    part: str | None
    label: str  # how a citation names it
    path: str
    words: int  # characters, in a Chinese book


class Source(Record):
    """Where a memory comes from. `chapter` and `address` are None outside the manuscript."""

    chapter: int | None
    address: str | None
    label: str
    path: str
    line: int
    quote: str


class Memory(Record):
    id: str
    store: Store
    kind: str
    chapter: int | None
    text: str
    source: Source
    passage: str | None = None  # the id of the passage around it
    score: float | None = None


class ContextItem(Record):
    id: str
    store: Store
    section: str
    text: str
    reason: str
    tokens: int
    sources: list[Source]


class Context(Record):
    chapter: str
    brief: str
    budget: int
    text: str
    tokens: int
    items: list[ContextItem]
    left_out: list[ContextItem]


class Answer(Record):
    """`established` is None where there is evidence but no model has judged it."""

    question: str
    answer: str | None = None
    established: bool | None
    evidence: list[Source] = []
    people: list[str] = []  # who knows, where that was asked


class CastMember(Record):
    name: str
    aliases: list[str]
    kind: str
    mentions: int
    source: Source  # the first mention


class Fact(Record):
    subject: str
    attribute: str
    aspect: str
    value: str
    text: str  # the fact in the book's language
    mode: str
    speaker: str | None
    confidence: float
    current: bool
    source: Source
    until: Source | None = None  # what ended it


class Sheet(CastMember):
    facts: list[Fact]
    relations: list[Fact]
    belongings: list[Fact]
    companions: dict[str, int]  # scenes shared with each
    voice: list[Source]


class Episode(Record):
    id: str
    text: str
    people: list[str]
    things: list[str]
    place: str | None
    time: str | None
    cause: str | None
    motive: str | None
    emotion: str | None
    flashback: bool
    importance: float
    strength: float  # importance after decay
    state: Literal["warm", "cold", "woken"]
    source: Source


class ThreadStep(Record):
    step: Literal["planted", "advanced", "paid off"]
    source: Source


class Thread(Record):
    id: str
    title: str
    state: Literal["planted", "advanced", "paid off", "dormant"]
    reader: Literal["local", "model"]
    steps: list[ThreadStep]


class Summary(Record):
    level: Literal["scene", "chapter", "topic", "arc", "book", "character", "theme"]
    title: str
    text: str
    extractive: bool
    sources: list[Source]
    people: list[str] = []
    point_of_view: str | None = None
    children: list["Summary"] = []


class Relation(Record):
    """How two members of the cast stand to each other."""

    names: tuple[str, str]
    met: bool
    meetings: list[Source]
    history: list[Fact]
    episodes: list[Episode]
    paths: list[list[str]]


class Note(Record):
    """An entry of MEMORY.md."""

    id: str
    text: str
    line: int
    stores: list[Store]
    tags: list[str] = []
    keys: list[str] = []
    since: str | None = None
    until: str | None = None
    reveal: str | None = None
    known_by: list[str] = []
    retired: bool = False


class Remembered(Record):
    note: Note
    merged: bool
    clashes: list[Source]


class Finding(Record):
    """One slip, however often it recurs. The quotes are whole sentences, cut from the text by code."""

    id: str
    category: Category
    confidence: float
    message: str
    at: Source
    evidence: list[Source]
    recurs: list[Source] = []  # the other sentences with the same slip
    found_by: Literal["rule", "model", "both"] = "rule"
    ruling: Ruling | None = None


class Resolved(Record):
    finding: Finding
    notes: list[Note]  # the ruling in MEMORY.md, and any entry that it made in the vault


class Reliance(Record):
    """A later sentence that rests on something that changed."""

    at: Source
    before: str  # the sentence as it was, or nothing if it is new
    after: str  # as it is or would be, or nothing if it is gone
    reason: str
    strength: float


class Draft(Record):
    number: int
    title: str
    path: str
    words: int
    replaces: str | None = None  # the id of the chapter that it would take the place of


class Version(Record):
    chapter_id: str
    version: int
    saved: str
    heading: str
    path: str  # where the chapter is, or last was
    file: str  # the kept copy
    words: int
    state: Literal["current", "earlier", "deleted"]


class SplitSection(Record):
    heading: str
    kind: str
    part: str | None
    words: int
    opening: str


class Split(Record):
    """How a manuscript would be cut into chapters."""

    title: str
    language: str
    sections: list[SplitSection]
    front_matter: int  # words
    back_matter: int
    doubts: list[str]


class Conflict(Record):
    ours: str
    theirs: str


class Changes(Record):
    """The chapter files that a sync or an import touched."""

    added: list[str] = []
    changed: list[str] = []
    moved: list[str] = []
    removed: list[str] = []
    conflicts: list[Conflict] = []


class Export(Record):
    name: str  # a file name that suits it
    media_type: str
    content: bytes = Field(exclude=True, repr=False)
    path: str | None  # where it was saved, if it was


class Status(Record):
    title: str
    language: str
    format: int
    chapters: int
    words: int
    next_chapter: int
    next_brief: str | None
    stores: dict[str, int]
    drafts: list[Draft]
    model: str | None
    embedder: str
    read: int  # chapters that a model has read as they now stand
    due_for_read: list[str]  # edited since, or failed
    doubts: list[str]


def as_json(value: Any) -> Any:
    """Records, and lists of them, as plain JSON values."""
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json")
    if isinstance(value, dict):
        return {key: as_json(item) for key, item in value.items()}
    return [as_json(item) for item in value] if isinstance(value, list) else value
