"""What the text says of people, read widely. Each language says how it is worded and whom it is about."""

import re
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from novelmem.continuity.discourse import Discourse
from novelmem.continuity.excuses import modes_at
from novelmem.continuity.referents import NOBODY, Referent
from novelmem.language.wordlists import word_list

Values = tuple[str, ...]

SURE = 0.9  # from here on, nobody else is thought of as the one described
FACT = frozenset({"narrated", "said", "remembered"})


@dataclass(frozen=True)
class Trait:
    aspect: str
    values: Values  # all that the words allow: two traits clash if they have none in common
    words: str
    start: int
    end: int
    who: Referent
    other: Referent = NOBODY  # the relative, in a tie of kinship
    near: dict[str, float] = field(default_factory=dict)  # who is about, and how closely
    changed: bool = False  # the sentence tells that it came to be so
    past: bool = False
    given: bool = False  # taken for granted, as in "his blue eyes"
    hedged: bool = False  # given within a question, a supposition or a likeness
    firm: float = 1  # the chance that the words mean it


Found = Iterator[Trait | None]


@dataclass(frozen=True)
class Form:
    """One wording. It is tried on the sentences that have a cue: a word, or in Chinese a character."""

    cues: frozenset[str]
    source: str
    read: Callable[..., Iterable[Trait | None]]  # of the portrayal and a match

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(self.source)


@cache
def classes(language: str, name: str) -> dict[str, Values]:
    """A list whose entries read `values = words`, by word. `_` is a space within a word."""
    entries = (entry.partition("=") for entry in word_list(language, f"slips/{name}"))
    return {
        word.replace("_", " "): tuple(values.split())
        for values, _, words in entries
        for word in words.split()
    }


@cache
def senses(language: str) -> dict[tuple[str, str], list[tuple[str, Values]]]:
    """What a word tells of a part of the body, by the two: "hooked" tells of a nose that it is long."""
    found: dict[tuple[str, str], list[tuple[str, Values]]] = {}
    for entry in word_list(language, "slips/features"):
        head, aspect, *values = entry.partition("=")[0].replace(":", "").split()
        for word in entry.partition("=")[2].split():
            found.setdefault((head, word), []).append((aspect.replace("_", " "), tuple(values)))
    return found


class Portrayal(Discourse):
    owned: re.Pattern[str]  # ends where a description begins: "his" or "those", but not after "is not"

    @abstractmethod
    def owner(self, start: int, end: int) -> Referent:
        """Whom the description with this span is about."""

    @abstractmethod
    def alters(self, aspect: str, start: int, end: int) -> bool:
        """Whether the sentence of these words says that the aspect came to be so, or is a namesake's."""

    @abstractmethod
    def titles(self) -> Iterator[tuple[str, str]]:
        """Epithets that the text ties to a name, each with that name."""

    @abstractmethod
    def epithets(self) -> Iterator[tuple[str, int]]:
        """Each use of an epithet in place of a name, with its offset."""

    @abstractmethod
    def tokens(self, words: str) -> Iterable[str]: ...

    def read(self, forms: Sequence[Form]) -> Iterator[Trait]:
        cued = defaultdict(set)
        for number, form in enumerate(forms):
            for cue in form.cues:
                cued[cue].add(number)
        for sentence in self.page.sentences:
            cues = cued.keys() & self.tokens(self._plain[sentence.start : sentence.end])
            for number in sorted(set[int]().union(*(cued[cue] for cue in cues))):
                for match in forms[number].pattern.finditer(self.shape, sentence.start, sentence.end):
                    yield from filter(None, forms[number].read(self, match))

    def trait(
        self,
        aspect: str,
        values: Iterable[str],
        span: tuple[int, int],
        who: Referent | None = None,
        other: Referent = NOBODY,
        *,
        given: bool = False,
        firm: float = 1,
    ) -> Trait | None:
        """None where it isn't told as fact. What is `given`, like "his blue eyes", outlasts a denial."""
        start, end = span
        modes = modes_at(self.leaf, start)
        if (hedges := modes - FACT) and not (
            given
            and hedges <= {"negated", "supposed", "figurative"}
            and self.owned.search(self.shape, max(0, start - 50), start)
        ):
            return None
        told = self.noted(aspect, values, span, who or self.owner(start, end), firm, other)
        changed, hedged = self.alters(aspect, start, end), bool(hedges - {"negated"})
        return told and replace(told, changed=changed, past="remembered" in modes, given=given, hedged=hedged)

    def noted(
        self,
        aspect: str,
        values: Iterable[str],
        span: tuple[int, int],
        who: Referent,
        firm: float,
        other: Referent = NOBODY,
    ) -> Trait | None:
        """For a wording that has itself made sure that it is told as fact."""
        relative = other.names[0] if other.names and other.sure >= 0.6 else ""
        if who.names[:1] == (relative,):  # nobody is his own uncle
            who = replace(who, names=who.names[1:], sure=0.5 * bool(who.names[1:]), stray=0.8)
        if aspect.startswith("side"):  # a mark is told by its place, so its bearer need only be about
            who = replace(who, stray=0.9, new=False)
        if not (who.sure or who.stray):
            return None
        words = " ".join(self.page.text[span[0] : span[1]].split())
        near = self.near(span[0], who.gender) if who.sure < SURE or who.epithet else {}
        near.pop(relative, None)
        return Trait(aspect, tuple(values), words, *span, who, other, near, firm=firm)
