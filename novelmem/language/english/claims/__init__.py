"""What English sentences assert."""

import re

from novelmem.reading.clauses import Spans
from novelmem.reading.records import Claim, Page

_DIED = re.compile(r" (?:died|was dead|is dead)\.")


def find_claims(page: Page) -> list[Claim]:
    spans = Spans(page)
    return [
        Claim(mention.name, "life", "", "dead", sentence.start, sentence.end)
        for sentence in page.sentences
        for mention in spans.mentions_in(sentence.start, sentence.start + 1)
        if _DIED.match(page.text, mention.end) and not spans.speech_at(mention.start)
    ]
