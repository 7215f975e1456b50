"""The narrator's manner, measured from a few chapters."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median

from novelmem.reading.records import Page
from novelmem.reading.voices.grammar import Tense, grammar_of
from novelmem.reading.voices.layout import Layout
from novelmem.reading.voices.narrator import NarrativePerson, narrative_person
from novelmem.reading.voices.quotes import marks_of

_SAMPLE_LENGTH = range(40, 121)  # words, or Chinese characters
_SAMPLES = 2


@dataclass(frozen=True)
class VoiceProfile:
    person: NarrativePerson
    tense: Tense | None  # None in Chinese
    sentence_length: float  # the mean, in words or Chinese characters
    dialogue_marks: str  # a pair such as “”, or a dash; empty where nobody speaks
    dialogue_share: float  # of all characters
    samples: tuple[tuple[int, int, int], ...]  # typical paragraphs of narration: page index, start, end


def profile(pages: Sequence[Page], code: str) -> VoiceProfile:
    """For attributed pages."""
    grammar = grammar_of(code)
    layouts = [Layout.of(page, grammar) for page in pages]
    narration = (
        layout.text[stretch.start : stretch.end]
        for layout in layouts
        for paragraph in layout.paragraphs
        for stretch in paragraph.narration
    )
    lengths = [grammar.length(page.text[each.start : each.end]) for page in pages for each in page.sentences]
    speeches = [page.text[speech.start : speech.end] for page in pages for speech in page.speeches]
    marks = Counter(filter(None, map(marks_of, speeches)))
    return VoiceProfile(
        person=narrative_person(layouts),
        tense=grammar.tense(" ".join(narration)),
        sentence_length=round(fmean(lengths or [0]), 1),
        dialogue_marks=max(marks, key=marks.__getitem__, default=""),
        dialogue_share=round(sum(map(len, speeches)) / max(1, sum(len(page.text) for page in pages)), 2),
        samples=_samples(layouts),
    )


def _samples(layouts: Sequence[Layout]) -> tuple[tuple[int, int, int], ...]:
    """Paragraphs without speech, of moderate length if any are, whose sentences are nearest the usual."""
    measures = {}
    for index, layout in enumerate(layouts):
        for paragraph in layout.paragraphs:
            length = layout.grammar.length(layout.text[paragraph.start : paragraph.end])
            plain = len(paragraph.narration) == len(paragraph.parts) > 1 and not paragraph.inset
            if plain and length < 2 * _SAMPLE_LENGTH.stop:
                measures[index, paragraph.start, paragraph.end] = length, length / len(paragraph.parts)
    usual = median([pace for _, pace in measures.values()] or [0])
    ranked = sorted(
        measures, key=lambda at: (measures[at][0] not in _SAMPLE_LENGTH, abs(measures[at][1] - usual))
    )
    return tuple(sorted(ranked[:_SAMPLES]))
