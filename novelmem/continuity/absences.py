"""Who is said to be far away or locked up, and who is put in a second place at the same moment."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from novelmem.continuity.details import wording
from novelmem.continuity.excuses import modes_at, sentence_at, sentence_index
from novelmem.continuity.story import Observer
from novelmem.reading.leaf import Leaf
from novelmem.reading.records import Sentence

_LOOK_BACK = 8  # sentences


class Absence(NamedTuple):
    start: int
    end: int
    name: str
    place: str
    held: bool = False


@dataclass(frozen=True)
class Absences:
    absences: list[Absence]
    at_once: list[tuple[Absence, Absence]]


def _placed(leaf: Leaf, sentence: Sentence) -> Absence | None:
    """The one person of a narrated sentence, and the one named place that they are in."""
    mentions, words = leaf.spans.mentions_in(sentence.start, sentence.end), wording(leaf.language, "absences")
    people, places = (
        [each for each in mentions if leaf.page.names[each.name].kind == kind] for kind in ("person", "place")
    )
    if len({leaf.page.bearer.get(each.name) for each in people}) != 1 or len(places) != 1:
        return None
    within = words.WITHIN.search(leaf.page.text, sentence.start, places[0].start)
    if not within or not words.is_subject(leaf, people[0]) or modes_at(leaf, places[0].start):
        return None
    return Absence(sentence.start, sentence.end, people[0].name, places[0].name)


def _at_once(leaf: Leaf) -> Iterator[tuple[Absence, Absence]]:
    words, page = wording(leaf.language, "absences"), leaf.page
    for cue in words.AT_ONCE.finditer(page.text):
        if second := _placed(leaf, sentence_at(leaf, cue.start())):
            index = sentence_index(leaf, cue.start())
            earlier = (
                _placed(leaf, each) for each in reversed(page.sentences[max(0, index - _LOOK_BACK) : index])
            )
            first = next(filter(None, earlier), None)
            same = first and page.bearer.get(first.name) == page.bearer.get(second.name)
            if first and same and not words.TRAVELS.search(page.text, first.start, second.end):
                yield first, second


def _absences(leaf: Leaf) -> Absences:
    found = wording(leaf.language, "absences").absences(leaf)
    return Absences([each for each in found if modes_at(leaf, each.end - 1) <= {"said"}], [*_at_once(leaf)])


ABSENCES = Observer("absences", Absences, _absences, version=2)
