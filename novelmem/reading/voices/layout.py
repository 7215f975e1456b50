"""Lays a chapter out as paragraphs of narration and speech."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

from novelmem.reading.records import Mention, Page, Sentence
from novelmem.reading.voices.grammar import Grammar, Reference, Span, Stretch
from novelmem.reading.voices.quotes import Quote, find_quotes

_WRAPPED_LINE = range(50, 101)
_LONGEST_GREETING = 60
_LONGEST_LETTER = 12  # paragraphs


@dataclass(frozen=True, slots=True)
class Paragraph:
    start: int
    end: int
    scene: int
    parts: Sequence[Stretch | Quote]  # narration and speeches, in order
    inset: bool  # a letter or other document, whose "I" isn't the narrator

    @property
    def narration(self) -> list[Stretch]:
        return [part for part in self.parts if isinstance(part, Stretch)]


class Layout:
    def __init__(
        self, text: str, sentences: Sequence[Sentence], grammar: Grammar, people: Sequence[Mention] = ()
    ) -> None:
        self.text, self.grammar = text, grammar
        self._people, self._people_starts = people, [mention.start for mention in people]
        self._sentences, self._sentence_ends = sentences, [sentence.end for sentence in sentences]
        self._nouns = grammar.speaker_nouns(text)
        outline = self._outline()
        spans = [(start, end) for start, end, _ in outline]
        quotes, insets = find_quotes(text, spans, grammar.inset_tag), self._insets(spans)
        self.paragraphs = [
            Paragraph(start, end, scene, self._parts((start, end), quotes[index]), index in insets)
            for index, (start, end, scene) in enumerate(outline)
        ]

    @staticmethod
    def of(page: Page, grammar: Grammar) -> "Layout":
        named = (mention for mention in page.mentions if mention.how != "pronoun")
        people = [mention for mention in named if page.names[mention.name].kind == "person"]
        return _laid_out(page.text, tuple(page.sentences), grammar, tuple(people))

    def people_in(self, span: Span) -> Sequence[Mention]:
        first, last = (bisect_left(self._people_starts, edge) for edge in span)
        return self._people[first:last]

    def stretches(self, span: Span, quoted: Sequence[Span] = ()) -> Iterator[Stretch]:
        """The span's sentences, without the references in `quoted` spans, which are another voice's."""
        index = bisect_left(self._sentence_ends, span[0] + 1)
        hidden = _merged(quoted)
        while index < len(self._sentences) and self._sentences[index].start < span[1]:
            sentence, index = self._sentences[index], index + 1
            start, end = max(sentence.start, span[0]), min(sentence.end, span[1])
            if any(map(str.isalnum, self.text[start:end])):
                people = self.people_in((start, end))
                references = self.grammar.references(self.text, (start, end), people, self._nouns)
                yield Stretch(start, end, _outside(references, hidden))

    def _outline(self) -> list[tuple[int, int, int]]:
        """Start, end and scene. A wrapped line that happens to end a sentence doesn't end its paragraph."""
        text = self.text
        groups = (list(group) for _, group in groupby(self._sentences, lambda sentence: sentence.paragraph))
        found = [(group[0].start, group[-1].end, group[0].scene) for group in groups]
        wrapped = sum(text.find("\n", start, end) >= 0 for start, end, _ in found)
        if wrapped * 5 < len(found) or "\n\n" not in text:
            return found
        joined = found[:1]
        for start, end, scene in found[1:]:
            first, last, _ = joined[-1]
            line = last - text.rfind("\n", 0, last)
            if text[last:start].lstrip(" \r") == "\n" and line in _WRAPPED_LINE:
                joined[-1] = (first, end, scene)
            else:
                joined.append((start, end, scene))
        return joined

    def _insets(self, spans: Sequence[Span]) -> set[int]:
        insets, greeting = set(), None
        for index, (start, end) in enumerate(spans):
            edge = self.grammar.letter_edge(self.text[start:end]) if end - start < _LONGEST_GREETING else None
            # A chapter that opens with a greeting is a letter from its narrator.
            greeting = index if edge == "opens" and index > 1 else greeting
            marked = self.text[start] == ">" or self.text[start] == self.text[end - 1] in "*_"
            if marked or (greeting is not None and index - greeting <= _LONGEST_LETTER):
                insets.add(index)
            greeting = None if edge == "closes" else greeting
        return insets

    def _parts(self, span: Span, quotes: Sequence[Quote]) -> list[Stretch | Quote]:
        parts: list[Stretch | Quote] = []
        terms: list[Span] = []
        reached = span[0]
        for quote in quotes:
            before = self.text[max(span[0], quote.start - 40) : quote.start]
            words = self.text[quote.start : quote.end]
            if quote.continued or (quote.start, quote.end) == span or self.grammar.is_speech(before, words):
                parts += self.stretches((reached, quote.start), terms)
                parts.append(replace(quote, end=quote.start + len(words.rstrip())))
                terms, reached = [], quote.end
            else:
                terms.append((quote.start, quote.end))
        return [*parts, *self.stretches((reached, span[1]), terms)]


@lru_cache(maxsize=2)
def _laid_out(
    text: str, sentences: tuple[Sentence, ...], grammar: Grammar, people: tuple[Mention, ...]
) -> Layout:
    """Speakers and the voice are read from one layout, and between them scenes from another."""
    return Layout(text, sentences, grammar, people)


def _merged(spans: Sequence[Span]) -> list[int]:
    """The edges of the union of ordered spans."""
    edges: list[int] = []
    for start, end in spans:
        if edges and start <= edges[-1]:
            edges[-1] = max(edges[-1], end)
        else:
            edges += [start, end]
    return edges


def _outside(references: list[Reference], edges: Sequence[int]) -> list[Reference]:
    if not edges:
        return references
    return [reference for reference in references if bisect_left(edges, reference.start + 1) % 2 == 0]
