"""Details that have one true value, such as a sum, a colour or a cause of death, each with the words round it."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from novelmem.continuity.excuses import sentence_index
from novelmem.continuity.story import Observer
from novelmem.language.phrases import PACKAGES
from novelmem.reading.leaf import Leaf

NAME = "@"  # before a word that is a name
PER = "per "  # before the aspect of a rate, as of six pounds a ton

# The kinds of detail, apart from amounts.
TRAITS = frozenset({"colour", "material", "gem", "side", "hand", "shape", "breed"})
RETOLD = frozenset(
    {"death", "killer", "rescuer", "giver", "maker", "bone", "conveyance", "medium", "weekday", "month"}
    | {f"place of {event}" for event in ("death", "burial", "birth", "wedding")}
)

# In content words on each side of a detail.
_NEAR = 4
_FAR = 16
_AROUND = 14
_PASSAGE = 12  # clauses before it


class Detail(NamedTuple):
    kind: str  # the class of values that exclude each other: length, colour, cause of death
    head: str  # the thing described, as a content word or a name; empty where the words don't say
    value: str
    start: int
    end: int
    unit: str = ""
    definite: bool = False  # worded as something that the reader knows already
    rough: bool = False
    fresh: bool = False  # worded as one that the reader hasn't met: "a red coat"
    running: bool = False  # it grows as the story goes on
    loose: bool = False  # of a sort that differs from one occasion to the next
    qualifier: str = ""  # what picks this one out from others of its sort
    aspect: str = ""  # what an amount is of: a height, a distance, a yearly sum
    recalled: bool = False  # its sentence looks back
    pinned: bool = False  # a clause says which one is meant: "the coat that she had worn"
    current: bool = False  # its sentence says that this is how things stand now
    local: bool = False  # the passage has had its head just before
    owner: str = ""  # the name that is closest to it in its sentence
    owned: bool = False  # the words say that it is theirs
    # Content words joined by "|": the closest, the rest of the sentence, and those beside it.
    near: str = ""
    far: str = ""
    around: str = ""


@dataclass(frozen=True)
class Details:
    details: list[Detail]
    names: dict[str, int]  # how many sentences mention each


class Word(NamedTuple):
    start: int
    end: int
    stem: str


@cache
def wording(language: str, module: str) -> Any:
    return import_module(f"novelmem.language.{PACKAGES[language]}.slips.{module}")


class Surroundings:
    """A leaf's content words, found only for the sentences that are asked about."""

    def __init__(self, leaf: Leaf) -> None:
        self._leaf = leaf
        self._words: dict[int, list[Word]] = {}

    def words(self, index: int) -> list[Word]:
        if index not in self._words:
            self._words[index] = sorted(self._read(index))
        return self._words[index]

    def _read(self, index: int) -> Iterator[Word]:
        leaf, page = self._leaf, self._leaf.page
        if not 0 <= index < len(page.sentences):
            return
        sentence = page.sentences[index]
        named: set[int] = set()
        for mention in leaf.spans.mentions_in(sentence.start, sentence.end):
            if page.names[mention.name].kind != "thing":
                named.update(range(mention.start, mention.end))
                yield Word(mention.start, mention.end, NAME + mention.name)
        placed = wording(leaf.language, "stems").placed_words
        for word in placed(page.text[sentence.start : sentence.end], sentence.start):
            if word.start not in named:
                yield word

    def set_in(self, detail: Detail) -> Detail:
        index = sentence_index(self._leaf, detail.start)
        words = self.words(index)
        before = [word.stem for word in words[: bisect_left(words, (detail.start,))]]
        after = [word.stem for word in words[bisect_left(words, (detail.end,)) :]]
        within = words[len(before) : len(words) - len(after)]
        inside = [word.stem for word in within if word.start > detail.start and word.stem != detail.value]
        near = [*before[-_NEAR:], *inside, *after[:_NEAR]]
        beside = [*self.words(index - 1)[-_AROUND:], *self.words(index + 1)[: _AROUND // 2]]
        leaf, cues = self._leaf, wording(self._leaf.language, "retellings")
        text, sentence = leaf.page.text, leaf.page.sentences[index]
        passage = max(0, sentence.start - _PASSAGE * cues.CLAUSE)
        setting = leaf.spans.mentions_in(passage, sentence.start)
        places = [NAME + each.name for each in setting if leaf.page.names[each.name].kind == "place"]
        clause = max(sentence.start, detail.start - cues.CLAUSE)
        owner, rest = _owner(detail, words), min(sentence.end, detail.end + cues.CLAUSE)
        return detail._replace(
            recalled=bool(cues.LOOKS_BACK.search(text, sentence.start, sentence.end)),
            pinned=bool(cues.PINNED.search(f"{text[clause : detail.start]}@{text[detail.end : rest]}")),
            current=bool(cues.NOW.search(text, clause, min(sentence.end, detail.end + cues.CLAUSE // 4))),
            local=bool(detail.head) and detail.head in text[passage : sentence.start],
            owner=owner.stem if owner else "",
            owned=bool(owner and cues.OWNS.search(text[owner.start : max(detail.start, owner.end + 3)])),
            near="|".join(dict.fromkeys(near)),
            far="|".join(dict.fromkeys([*before[-_FAR:-_NEAR], *after[_NEAR:_FAR]])),
            around="|".join(dict.fromkeys([*places[-2:], *(word.stem for word in beside)])),
        )


def _owner(detail: Detail, words: list[Word]) -> Word | None:
    """What comes before a detail is likelier to own it."""
    names = (word for word in words if word.stem.startswith(NAME) and word.stem not in detail.value)
    return min(
        names, key=lambda word: max(detail.start - word.end, 2 * (word.start - detail.end)), default=None
    )


def _details(leaf: Leaf) -> Details:
    finders = (wording(leaf.language, module).details for module in ("amounts", "traits", "retellings"))
    found = sorted((detail for find in finders for detail in find(leaf)), key=lambda detail: detail.start)
    names = Counter(mention.name for mention in leaf.page.mentions)
    return Details(list(map(leaf.kept(Surroundings).set_in, found)), dict(names))


DETAILS = Observer("details", Details, _details, version=4)


def value_table(rows: Iterable[list[str]]) -> dict[str, dict[str, str]]:
    """From rows of a class and the words for one value: each word's classes, and its values joined by "|"."""
    table: dict[str, dict[str, str]] = {}
    for kind, *words in rows:
        for word in words:
            values = table.setdefault(word, {})
            values[kind] = "|".join(dict.fromkeys([*filter(None, [values.get(kind)]), words[0]]))
    return table
