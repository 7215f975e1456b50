"""The author's rulings on names, which outrank the reader's."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from novelmem.reading.bearers import Bearers
from novelmem.reading.records import Link, Name, NameTable

Verb = Literal["merge", "split", "rename", "ignore"]
VERBS: tuple[Verb, ...] = ("merge", "split", "rename", "ignore")


@dataclass(frozen=True)
class Ruling:
    verb: Verb
    names: tuple[str, ...]
    since: int = 0


def apply_rulings(table: NameTable, rulings: Sequence[Ruling]) -> NameTable:
    """In the order given, so that a later ruling wins. A renaming changes only what is shown."""
    names, links = {name.text: name for name in table.names}, list(table.links)
    for ruling in rulings:
        if ruling.verb == "rename":
            continue
        chosen = ruling.names[1:] if ruling.verb == "merge" else ruling.names
        # Where the reader has linked them already, that link would make a merge hold before its chapter.
        if ruling.verb != "merge" or (ruling.since and _are_linked(links, ruling.names, ruling.since)):
            links = _detached(links, set(chosen))
        if ruling.verb == "ignore":
            names = {text: name for text, name in names.items() if text not in chosen}
            continue
        model = next((names[text] for text in ruling.names if text in names), Name("", "person"))
        for text in ruling.names:
            names[text] = Name(text, model.kind, names.get(text, model).gender)
            links.append(Link(ruling.names[0], text, ruling.since))
    return NameTable(
        list(names.values()), [link for link in links if {link.name, link.other} <= names.keys()]
    )


def _are_linked(links: list[Link], names: Sequence[str], before: int) -> bool:
    bearers = Bearers()
    for link in links:
        if link.since < before:
            bearers.join(link.name, link.other)
    return len({bearers.root(name) for name in names}) == 1


def _detached(links: list[Link], chosen: set[str]) -> list[Link]:
    """Without the chosen names. Those that were linked only through them stay linked to each other."""
    for name in sorted(chosen):
        touching = [link for link in links if name in (link.name, link.other)]
        around = sorted((link.since, link.other if link.name == name else link.name) for link in touching)
        around = [(since, other) for since, other in around if other != name]
        links = [link for link in links if name not in (link.name, link.other)]
        links += [Link(around[0][1], other, since) for since, other in around[1:]]
    return links
