"""English names: finds them in a chapter, links them across the book, and marks where they are used."""

import re
from collections import Counter
from collections.abc import Sequence

from novelmem.language.wordlists import word_list
from novelmem.reading.records import Gender, Link, Mention, Name, NameTable, Page, Sentence, Sightings

_RUN = re.compile(r"\b(?:(?:Mr|Mrs|Ms|Dr)\. )?[A-Z][a-z]+(?: [A-Z][a-z]+){0,3}\b")
_STOP = frozenset(word_list("english", "stop"))
_GENDERS: dict[str, Gender] = {"Mr.": "male", "Sir": "male", "Mrs.": "female", "Miss": "female"}


def sight_names(text: str, sentences: Sequence[Sentence]) -> Sightings:
    runs = (
        run for s in sentences for run in _RUN.finditer(text, s.start, s.end) if run.start() > s.start + 1
    )
    return dict(Counter(run[0] for run in runs if run[0].split()[0].lower() not in _STOP))


def link_names(sightings: Sequence[Sightings]) -> NameTable:
    seen = {name: None for chapter in sightings for name in chapter}
    names = [Name(name, "person", _GENDERS.get(name.split()[0], "unknown")) for name in seen]
    return NameTable(
        names, [Link(n, n.split()[0]) for n in seen if n.count(" ") == 1 and n.split()[0] in seen]
    )


def find_mentions(page: Page) -> list[Mention]:
    return [Mention(*run.span(), run[0]) for run in _RUN.finditer(page.text) if run[0] in page.names]
