"""Stage three of reading: all that is known of one chapter, before it is made into entries."""

from bisect import bisect_right
from collections import Counter, defaultdict
from functools import cached_property

from novelmem.folder.readings import ModelReading
from novelmem.index.claims import CONFIDENCE
from novelmem.index.entries import Span
from novelmem.index.terms import terms_of
from novelmem.index.toolkit import Toolkit
from novelmem.language.interface import language
from novelmem.reading import stages
from novelmem.reading.clauses import Spans
from novelmem.reading.passages import cohesion, cut_passages, cut_scenes, make_units
from novelmem.reading.records import Claim
from novelmem.reading.sentences import split_sentences
from novelmem.reading.tags import TAGS
from novelmem.text import Quotes
from novelmem.vectors import Vectors


class Study:
    def __init__(
        self, key: str, text: str, known: stages.Known, reading: ModelReading, toolkit: Toolkit
    ) -> None:
        self.key, self.text, self.reading, self.toolkit = key, text, reading, toolkit
        self.code = code = toolkit.language
        sentences = split_sentences(text, language(code).sentence_ends)
        self.page = stages.page_of(text, sentences, known, code, toolkit.ladders)
        self.spans = Spans(self.page)
        self.units = make_units(text, sentences)
        self.vectors = toolkit.vectors([text[unit.start : unit.end] for unit in self.units])
        self.tags = [
            dict(zip(TAGS, map(float, row), strict=True))
            for row in toolkit.tagger.probabilities(self.vectors)
        ]
        self._starts = [unit.start for unit in self.units]
        ties = cohesion(self.units, self.vectors)
        given = {self.unit_at(span[0]) for quote in reading.cuts or () if (span := self.locate(quote))}
        if "chunker" in toolkit.off:  # each window is then cut where it is full
            ties, given = [-float(at) for at in range(len(ties))], set()
        self.passages = cut_passages(self.units, ties, given)
        self.scenes = cut_scenes(self.units, self.passages, ties)
        self.claims = [*language(code).find_claims(self.page), *self._read_claims()]
        self.claims_in: dict[int, list[Claim]] = defaultdict(list)
        for claim in self.claims:
            if claim.mode in CONFIDENCE:
                self.claims_in[self.unit_at(claim.start)].append(claim)

    def unit_at(self, offset: int) -> int:
        return max(0, bisect_right(self._starts, offset) - 1)

    def vector_at(self, offset: int) -> Vectors:
        return self.vectors[self.unit_at(offset)]  # type: ignore[no-any-return]

    def span(self, units: range) -> Span:
        return self.units[units.start].start, self.units[units.stop - 1].end

    def names_in(self, start: int, end: int, *kinds: str) -> list[str]:
        """Most mentioned first."""
        names = Counter(mention.name for mention in self.spans.mentions_in(start, end))
        return [name for name, _ in names.most_common() if not kinds or self.page.names[name].kind in kinds]

    @cached_property
    def _quotes(self) -> Quotes:
        return Quotes(self.text)

    @cached_property
    def _gone(self) -> set[str]:
        return set(self.reading.borrowed).difference(terms_of(self.text))

    def locate(self, quote: str, *claimed: str | None) -> Span | None:
        """The whole sentences that hold a model's quote, if it and the words of its claim are still in the text."""
        found = self._quotes.find(quote)
        if found is None or self._gone.intersection(terms_of(" ".join(filter(None, claimed)))):
            return None
        units = self.units[self.unit_at(found[0]) : self.unit_at(found[1] - 1) + 1]
        held = [s for unit in units for s in unit.sentences if s.end > found[0] and s.start < found[1]]
        return (held[0].start, held[-1].end) if held else None

    def _read_claims(self) -> list[Claim]:
        return [
            Claim(fact.subject, fact.attribute, fact.aspect, fact.value, *span, fact.mode, fact.speaker)
            for fact in self.reading.facts
            if (span := self.locate(fact.quote, fact.subject, fact.aspect, fact.value))
        ]
