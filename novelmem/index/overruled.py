"""Finds the sentences that the author ruled not to be canon. One that has been reworded counts again."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from novelmem.folder.chapter_files import ChapterFile
from novelmem.folder.finding_rulings import finding_rulings
from novelmem.folder.notes import Entry


class Struck(NamedTuple):
    origin: str
    start: int
    end: int
    alive_in: str  # where a death is overruled, the chapter by which it hasn't happened


def struck_sentences(
    notes: Sequence[Entry], keys: Sequence[str], files: Sequence[ChapterFile]
) -> Iterator[Struck]:
    for ruling in finding_rulings(notes):
        revived = (ruling.category, ruling.ruling) == ("life", "later is canon")
        alive_in = next(iter(ruling.entry.pins.values()), "") if revived else ""
        for sentence in ruling.overruled:
            letters = [re.escape(letter) for letter in sentence if letter.isalnum()]
            wording = re.compile(r"[\W_]*".join(letters))
            for key, file in zip(keys, files, strict=True):
                spans = (found.span() for found in wording.finditer(file.body))
                yield from (Struck(key, *span, alive_in) for span in spans if _is_whole(file.body, *span))


def _is_whole(text: str, start: int, end: int) -> bool:
    """The same words inside a longer sentence say something else."""
    edges = text[max(0, start - 3) : start].rstrip(" ")[-1:], text[end : end + 3].lstrip(" ")[:1]
    return not any(edge.isalnum() or edge in (",", "，") for edge in edges)
