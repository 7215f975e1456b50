"""Decides which stores a note of the author's belongs in."""

import re

from novelmem.folder.notes import Entry
from novelmem.language.wordlists import cues
from novelmem.records import STORES, Store
from novelmem.text import count_words, has_han

_PREFIX = {"core": "PREF", "procedural": "POLICY", "episodic": "DEC"}


def is_secret(note: Entry) -> bool:
    """Filed as a secret, by a heading, a tag or a label. A long outer heading is a title, and files nothing."""
    outer = [
        heading for heading in note.headings[:-1] if count_words(heading) <= (4 if has_han(heading) else 2)
    ]
    label = re.match(r"(\w{1,8})[:：]", note.text)
    filed = [*outer, *note.headings[-1:], *note.values("tags"), label[1] if label else ""]
    return bool(cues("note_secret").search(" ".join(filed)))


def route(note: Entry) -> list[Store]:
    """The stores that the author named, or else those that the note's fields, id and wording point to."""
    if "reveal" in note.fields or is_secret(note):
        return ["vault"]
    if named := [store for store in STORES if store in map(str.lower, note.values("stores"))]:
        return named
    if "known by" in note.fields:
        return ["vault"]
    wording = " ".join([note.text, *note.headings[-1:], *note.values("tags"), *note.values("type")])

    def cued(name: str) -> bool:
        return bool(cues(f"note_{name}").search(wording))

    if cued("research"):
        return ["resource"]
    if note.id.startswith("PREF") or cued("preference"):
        return ["core", "procedural"] if cued("style") else ["core"]
    if cued("style"):
        return ["procedural"]
    if note.id.startswith("POLICY") or cued("rule"):
        return ["vault"]
    if note.id.startswith("DEC") or cued("event"):
        return ["episodic", "vault"]
    return ["semantic", "vault"]


def prefix_for(stores: list[Store]) -> str:
    return _PREFIX.get(stores[0], "FACT")
