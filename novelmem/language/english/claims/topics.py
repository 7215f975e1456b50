"""Follows the one man and the one woman whom a few sentences are about.

A portrait often runs "Tom came in. He was tall", where the page's pronouns may have been left open.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from novelmem.language.english.claims.runs import pronoun_letter
from novelmem.reading.clauses import Spans
from novelmem.reading.records import Mention, Page

_PRONOUN = re.compile(r"\b(?:[Hh](?:e|is|im|er)|[Ss]he)\b")
_ASIDE = re.compile(r"\b(?:at|against|with|toward|towards|on|upon|from|by|than|which|whom)\s\Z")
_GENDERS = {"he": "male", "his": "male", "him": "male", "she": "female", "her": "female"}


@dataclass
class _Topic:
    name: str | None = None  # None where two people compete
    sentence: int = -2  # the last in which someone of this gender came up


def with_topical_pronouns(page: Page) -> Page:
    spans = Spans(page)
    topics: dict[tuple[bool, str], _Topic] = {}
    found: list[Mention] = []
    for index, sentence in enumerate(page.sentences):
        for start, end, speech in spans.runs(sentence.start, sentence.end):
            for gender, reference in sorted(
                _references(page, spans, start, end), key=lambda pair: pair[1].start
            ):
                topic = topics.setdefault((speech is None, gender), _Topic())
                topic.name, topic.sentence = _next_topic(page, topic, index, gender, reference), index
                if topic.name and not reference.name:
                    found.append(replace(reference, name=topic.name))
    return replace(page, mentions=sorted([*page.mentions, *found], key=lambda mention: mention.start))


def _references(page: Page, spans: Spans, start: int, end: int) -> Iterator[tuple[str, Mention]]:
    """Each with a gender that it may have. An open pronoun has no name."""
    mentions = {mention.start: mention for mention in spans.mentions_in(start, end)}
    for match in _PRONOUN.finditer(page.text, start, end):
        yield _GENDERS[match[0].lower()], mentions.get(match.start()) or Mention(*match.span(), "", "pronoun")
    for mention in mentions.values():
        name = page.names.get(mention.name)
        if name and name.kind == "person" and mention.how != "pronoun":
            yield from (
                (gender, mention) for gender in ("female", "male") if name.gender in (gender, "unknown")
            )


def _next_topic(page: Page, topic: _Topic, sentence: int, gender: str, reference: Mention) -> str | None:
    if not reference.name:
        # Whoever the topic acts upon is someone else.
        is_object = pronoun_letter(page.text, reference.start, reference.end) == "M"
        return None if is_object or sentence > topic.sentence + 1 else topic.name
    if topic.sentence == sentence:
        return (
            topic.name
            if topic.name and page.bearer.get(topic.name) == page.bearer.get(reference.name)
            else None
        )
    name = page.names.get(reference.name)
    is_aside = _ASIDE.search(page.text, max(0, reference.start - 10), reference.start)
    return reference.name if name and name.gender == gender and not is_aside else None
