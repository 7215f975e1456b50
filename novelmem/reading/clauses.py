"""What the claim finders of both languages need: who speaks a span, who is in it, and its mode."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import groupby, takewhile
from typing import Literal

from novelmem.reading.records import Claim, Mention, Mode, Page, Sentence, Speech

# Furthest from fact first: a dream told aloud is a dream, and a memory told aloud is a memory.
_DISTANCE: Sequence[Mode] = ("dreamt", "figurative", "supposed", "doubted", "negated", "remembered", "said")

# What a sentence does to a dream or a flashback: it opens one, or "ends" the one that is open.
Turn = Literal["dreamt", "remembered", "ends"] | None

# In paragraphs: how far a flashback may run, and how far back the scene that it interrupts is looked for.
_LONGEST_FLASHBACK = 12
_INTERRUPTED = 6


def furthest(*modes: Mode | None) -> Mode:
    """The mode of a claim to which all of these apply."""
    return next((mode for mode in _DISTANCE if mode in modes), "narrated")


class Spans:
    """Looks up a page's speeches and mentions by offset."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._speech_starts = [speech.start for speech in page.speeches]
        self._mention_starts = [mention.start for mention in page.mentions]

    def speech_at(self, offset: int) -> Speech | None:
        index = bisect_right(self._speech_starts, offset) - 1
        speech = self._page.speeches[index] if index >= 0 else None
        return speech if speech and offset < speech.end else None

    def mentions_in(self, start: int, end: int) -> Sequence[Mention]:
        """Those that begin in the span."""
        starts = self._mention_starts
        return self._page.mentions[bisect_left(starts, start) : bisect_left(starts, end)]

    def runs(self, start: int, end: int) -> Iterator[tuple[int, int, Speech | None]]:
        """Cuts a span where speech begins or ends. Narration has None for its speech."""
        index = max(0, bisect_right(self._speech_starts, start) - 1)
        for speech in self._page.speeches[index : bisect_left(self._speech_starts, end)]:
            if speech.start > start:
                yield start, speech.start, None
            if speech.end > start:
                yield max(start, speech.start), min(end, speech.end), speech
                start = speech.end
        if start < end:
            yield start, end, None


def reveries(
    sentences: Iterable[Sentence], turn: Callable[[Sentence], Turn], paragraphs: int = 1
) -> Iterator[Mode | None]:
    """For each sentence, the dream or flashback that it lies in.

    One that no sentence ends stops with its scene, or after so many paragraphs.
    """
    mode: Mode | None = None
    scene = last = 0
    for sentence in sentences:
        if sentence.scene != scene or sentence.paragraph > last:
            mode = None
        if change := turn(sentence):
            mode = None if change == "ends" else change
            scene, last = sentence.scene, sentence.paragraph + paragraphs - 1
        yield mode


def relived(
    page: Page,
    entries: Collection[Sentence],
    turn: Callable[[Sentence], Turn],
    goes_on: Callable[[Sentence], bool],
) -> Iterator[Sentence]:
    """The sentences of flashbacks that are played out as scenes, each from one of the `entries`.

    An entry that closes its paragraph announces what follows, up to the return to the present. Otherwise,
    or with no return in sight, the flashback takes only the paragraphs whose first sentence `goes_on` with it.
    """
    if not entries:
        return
    spans = Spans(page)
    for _, scene in groupby(page.sentences, lambda sentence: sentence.scene):
        paragraphs = [list(group) for _, group in groupby(scene, lambda sentence: sentence.paragraph)]
        people = [_people_named(page, spans, paragraph) for paragraph in paragraphs]
        for index, paragraph in enumerate(paragraphs):
            entry = next((at for at, sentence in enumerate(paragraph) if sentence in entries), None)
            if entry is None:
                continue
            present = set[str]().union(*people[max(0, index - _INTERRUPTED) : index + 1])
            ahead = slice(index + 1, index + 1 + _LONGEST_FLASHBACK)
            following, returns = _before_return(paragraphs[ahead], people[ahead], present, turn)
            if not (returns and paragraph[-1] in entries):
                following = list(takewhile(lambda later: goes_on(later[0]), following))
            rest = [*paragraph[entry + 1 :], *(sentence for later in following for sentence in later)]
            yield paragraph[entry]
            yield from takewhile(lambda sentence: not _leaves(turn(sentence)), rest)


def _before_return(
    paragraphs: Sequence[list[Sentence]],
    people: Sequence[set[str]],
    present: set[str],
    turn: Callable[[Sentence], Turn],
) -> tuple[Sequence[list[Sentence]], bool]:
    """A memory makes do with "he" and "she", so to name someone of the interrupted scene is to return to it."""
    for index, (paragraph, named) in enumerate(zip(paragraphs, people, strict=True)):
        if named & present or any(_leaves(turn(sentence)) for sentence in paragraph):
            return paragraphs[:index], True
    return paragraphs, False


def _leaves(turn: Turn) -> bool:
    return turn in ("ends", "dreamt")


def _people_named(page: Page, spans: Spans, paragraph: Sequence[Sentence]) -> set[str]:
    """Those whom the narration calls by name."""
    return {
        page.bearer.get(mention.name, mention.name)
        for mention in spans.mentions_in(paragraph[0].start, paragraph[-1].end)
        if mention.how != "pronoun"
        and page.names[mention.name].kind == "person"
        and not spans.speech_at(mention.start)
    }


def distinct(claims: Iterable[Claim]) -> list[Claim]:
    """In text order, and each once, though two rules found it."""
    return sorted(dict.fromkeys(claims), key=lambda claim: claim.start)
