"""Decides which stores a note of the author's belongs in."""

from novelmem.folder.notes import Entry
from novelmem.language.wordlists import cues
from novelmem.records import STORES, Store

_PREFIX = {"core": "PREF", "procedural": "POLICY", "episodic": "DEC"}


def is_secret(note: Entry) -> bool:
    """Filed as a secret, by a heading or a tag."""
    return bool(cues("note_secret").search(" ".join([note.section, *note.values("tags")])))


def route(note: Entry) -> list[Store]:
    """The stores that the author named, or else those that the note's fields, id and wording point to."""
    if named := [store for store in STORES if store in map(str.lower, note.values("stores"))]:
        return named
    if note.fields.keys() & {"reveal", "known by"} or is_secret(note):
        return ["vault"]
    wording = " ".join([note.text, note.section, *note.values("tags"), *note.values("type")])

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
