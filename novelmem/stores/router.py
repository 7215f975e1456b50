"""Decides which stores a note of the author's belongs in."""

import re
from functools import cache

from novelmem.folder.notes import Entry
from novelmem.language.phrases import PACKAGES
from novelmem.language.wordlists import word_list
from novelmem.records import STORES, Store
from novelmem.text import has_han

_PREFIX = {"core": "PREF", "procedural": "POLICY", "episodic": "DEC"}


@cache
def _cues(name: str) -> re.Pattern[str]:
    words = [word for package in PACKAGES.values() for word in word_list(package, f"note_{name}")]
    return re.compile(
        "|".join(re.escape(w) if has_han(w) else rf"\b{re.escape(w)}\b" for w in words), re.IGNORECASE
    )


def is_secret(note: Entry) -> bool:
    """Filed as a secret, by a heading or a tag."""
    return bool(_cues("secret").search(" ".join([note.section, *note.values("tags")])))


def route(note: Entry) -> list[Store]:
    """The stores that the author named, or else those that the note's fields, id and wording point to."""
    if named := [store for store in STORES if store in map(str.lower, note.values("stores"))]:
        return named
    if note.fields.keys() & {"reveal", "known by"} or is_secret(note):
        return ["vault"]
    wording = " ".join([note.text, note.section, *note.values("tags"), *note.values("type")])

    def cued(name: str) -> bool:
        return bool(_cues(name).search(wording))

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
