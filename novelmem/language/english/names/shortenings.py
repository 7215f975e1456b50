"""Links among the names of places, groups and things."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from novelmem.language.english.names import lexicon
from novelmem.language.english.names.evidence import Usage
from novelmem.reading.records import Link, NameKind

_CLEAR_LEAD = 4  # how much more one hall must be named than the next to be `the Hall`


def other_links(kinds: Mapping[str, NameKind], usage: Mapping[str, Usage]) -> Iterator[Link]:
    spelt: dict[tuple[str, NameKind], str] = {}
    for name in sorted(kinds, key=lambda name: min(usage[name].chapters)):
        first = spelt.setdefault((lexicon.plain(name).replace("-", " "), kinds[name]), name)
        if first != name:
            yield Link(first, name)
    longer = defaultdict(list)
    for name in spelt.values():
        for short in _shortenings(name):
            if kinds.get(short) == kinds[name]:
                longer[short].append(name)
    for short, names in longer.items():
        best, *rest = sorted(names, key=lambda name: -usage[name].uses)
        if short.lower() not in lexicon.HEADS:
            clear = not rest  # Thorn Hall is also Thorn, unless there is a Thorn Abbey too
        else:
            shared = usage[best].chapters.keys() & usage[short].chapters.keys()
            clear = bool(shared) and all(usage[best].uses >= _CLEAR_LEAD * usage[name].uses for name in rest)
        if clear:
            yield Link(best, short)


def _shortenings(name: str) -> Iterator[str]:
    first, _, tail = name.partition(" ")
    stem, _, last = name.rpartition(" ")
    if not stem:
        return
    if first.lower() in lexicon.OPTIONAL_WORDS:
        yield tail
    if last.lower() in lexicon.OPTIONAL_WORDS:
        yield stem
    noun = first if tail.startswith("of ") else last
    if noun.lower() in lexicon.HEADS:
        yield noun
