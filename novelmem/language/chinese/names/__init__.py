"""Names in Chinese prose."""

import re
from collections import Counter
from collections.abc import Sequence

from novelmem.reading.records import Mention, Name, NameTable, Page, Sentence, Sightings

_SPEAKER = re.compile(r"(?<![一-鿿])([一-鿿]{2,3}?)[笑问说]?[道曰]：")
_NOT_NAME = re.compile("[他她我你的了又便却也笑问说低冷]")


def sight_names(text: str, sentences: Sequence[Sentence]) -> Sightings:
    return dict(Counter(name for name in _SPEAKER.findall(text) if not _NOT_NAME.search(name)))


def link_names(chapters: Sequence[Sightings]) -> NameTable:
    return NameTable([Name(name, "person") for name in sorted({name for seen in chapters for name in seen})])


def find_mentions(page: Page) -> list[Mention]:
    if not page.names:
        return []
    pattern = "|".join(map(re.escape, sorted(page.names, key=len, reverse=True)))
    return [Mention(hit.start(), hit.end(), hit[0]) for hit in re.finditer(pattern, page.text)]
