"""What the claim finders of both languages need: who speaks a span, who is in it, and its mode."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal

from novelmem.reading.records import Claim, Mention, Mode, Page, Sentence, Speech

# Furthest from fact first: a dream told aloud is a dream, and a memory told aloud is a memory.
_DISTANCE: Sequence[Mode] = ("dreamt", "figurative", "supposed", "doubted", "negated", "remembered", "said")

# What a sentence does to a dream or a flashback: it opens one, or "ends" the one that is open.
Turn = Literal["dreamt", "remembered", "ends"] | None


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


def distinct(claims: Iterable[Claim]) -> list[Claim]:
    """In text order, and each once, though two rules found it."""
    return sorted(dict.fromkeys(claims), key=lambda claim: claim.start)
