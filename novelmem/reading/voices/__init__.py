"""Who narrates, who speaks, whom the pronouns mean, and who is in each scene."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from novelmem.reading.records import NameTable, Page, Scene, Sentence, Sightings, Speech

_QUOTE = re.compile(r'“[^”\n]*”?|"[^"\n]*"?|「[^」\n]*」?')


def sight_narrator(text: str, sentences: Sequence[Sentence], code: str) -> Sightings:
    return {}


def choose_narrators(sightings: Sequence[Sightings], table: NameTable) -> list[str | None]:
    return [None for _ in sightings]


def attribute(page: Page, code: str) -> Page:
    return replace(page, speeches=[Speech(*quote.span()) for quote in _QUOTE.finditer(page.text)])


def scenes(page: Page, code: str) -> list[Scene]:
    groups = (list(group) for _, group in groupby(page.sentences, lambda sentence: sentence.scene))
    return [Scene(group[0].start, group[-1].end, ()) for group in groups]
