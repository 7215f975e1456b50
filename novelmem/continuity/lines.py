"""A sentence as the model's check sees it: its words, its people, and what it is about."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from novelmem.continuity.story import Observer
from novelmem.index.terms import words_of
from novelmem.language import wordlists
from novelmem.language.english.slips.stems import stem
from novelmem.language.numerals import CHINESE_NUMERAL, ENGLISH_NUMERAL
from novelmem.language.phrases import PACKAGES
from novelmem.reading.leaf import Leaf
from novelmem.reading.records import Claim
from novelmem.text import HAN, bare, digest, estimate_tokens, has_han, one_line

_LONGEST = 170  # tokens; a longer sentence is cut, so that any window holds one
_TAG = 14  # tokens of narration that only say who spoke
_LASTING = {
    *("age", "origin", "naming", "kin", "marriage", "trade", "rank"),
    *("build", "face", "eye", "hair", "beard", "injury", "colour", "material", "side"),
}
_MEASURE = re.compile(
    rf"(?:\d[\d,]*|\b(?=[efhmnost])(?!one\b){ENGLISH_NUMERAL})(?:[ -]([a-z]+))?"
    rf"|(?:\d+|(?!一[^十百千万]){CHINESE_NUMERAL})[余多来]?([{HAN}])",
    re.IGNORECASE,
)


class Line(NamedTuple):
    start: int
    end: int
    paragraph: int
    text: str
    mark: str  # a short digest, which is all that a verdict keeps of it
    tokens: int
    words: list[str]  # stems, without the commonest
    facets: list[str]
    measures: list[str]  # what its numbers count
    named: list[str]
    meant: dict[str, str]  # a pronoun or a clipped name -> the name
    speaker: str | None
    spoken: bool
    claims: list[tuple[str, str, str]]  # subject, attribute, and aspect or value

    @property
    def lasting(self) -> list[str]:
        """Its facets that a person keeps for life, or for long."""
        return [facet for facet in self.facets if facet in _LASTING]

    @property
    def asks(self) -> bool:
        return self.text.rstrip("”\"’'」』*_ ").endswith(("?", "？"))


def lines_of(leaf: Leaf) -> list[Line]:
    return [_line(leaf, *span) for span in _spans(leaf) if bare(leaf.page.text[span[0] : span[1]])]


LINES = Observer("lines", list[Line], lines_of, version=2)


def _spans(leaf: Leaf) -> Iterator[tuple[int, int, int]]:
    """The sentences, with a speech and its tag as one."""
    text, joined = leaf.page.text, list[tuple[int, int, int]]()
    for sentence in leaf.page.sentences:
        start = sentence.start
        if (
            joined
            and joined[-1][2] == sentence.paragraph
            and leaf.spans.speech_at(joined[-1][1] - 1)
            and not leaf.spans.speech_at(start)
            and estimate_tokens(text[start : sentence.end]) <= _TAG
        ):
            start = joined.pop()[0]
        joined.append((start, sentence.end, sentence.paragraph))
    for start, end, paragraph in joined:
        while estimate_tokens(text[start:end][: 12 * _LONGEST]) > _LONGEST:
            cut = start + _fitting(text[start : start + 6 * _LONGEST])
            yield start, cut, paragraph
            start = cut
        yield start, end, paragraph


def _fitting(text: str) -> int:
    """The length of a head of the text that is short enough, ending with a clause or a word if it can."""
    while estimate_tokens(text) > _LONGEST:
        text = text[: len(text) * 4 // 5]
    stops = (max(map(text.rfind, marks)) + 1 for marks in (";；:：", ",，", " "))
    return next((stop for stop in stops if stop > len(text) // 2), len(text))


def _line(leaf: Leaf, start: int, end: int, paragraph: int) -> Line:
    page = leaf.page
    text, mentions = one_line(page.text[start:end]), leaf.spans.mentions_in(start, end)
    speeches = [speech for *_, speech in leaf.spans.runs(start, end) if speech]
    measures = [found[2] or stem(found[1] or "") or "#" for found in _MEASURE.finditer(text)]
    pattern, facets = _facets(leaf.language)
    about = [facet for word in pattern.findall(text.lower()) for facet in facets[word]]
    return Line(
        start,
        end,
        paragraph,
        text,
        digest(bare(text))[:8],
        estimate_tokens(text),
        list(dict.fromkeys(filter(None, map(_stem, words_of(text))))),
        sorted({*about, *(["number"] if measures else [])}),
        measures,
        list(dict.fromkeys(m.name for m in mentions if m.how != "pronoun")),
        {page.text[m.start : m.end]: m.name for m in reversed(mentions) if m.how != "name"},
        next((speech.speaker for speech in speeches if speech.speaker), None),
        bool(speeches),
        [
            (claim.subject, claim.attribute, claim.aspect or claim.value)
            for claim in leaf.kept(_claims_by_start).get(start, ())
            if claim.attribute != "time"
        ],
    )


def _stem(word: str) -> str:
    return word if has_han(word) else stem(word)


def _claims_by_start(leaf: Leaf) -> dict[int, list[Claim]]:
    claims = defaultdict(list)
    for claim in leaf.claims:
        claims[claim.start].append(claim)
    return claims


@cache
def _facets(language: str) -> tuple[re.Pattern[str], dict[str, list[str]]]:
    path = Path(wordlists.__file__).parent / PACKAGES[language] / "words" / "facets.txt"
    facets = defaultdict(list)
    for row in path.read_text(encoding="utf-8").splitlines():
        for word in () if row.startswith("#") else row.split(", "):
            facets[word].append(row.partition(",")[0])
    either = "|".join(map(re.escape, sorted(facets, key=len, reverse=True)))
    return re.compile(f"({either})" if has_han(either) else rf"\b({either})(?:e?[sd]|ing)?\b"), facets
