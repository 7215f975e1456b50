"""The vault: canon that the author fixed. It is quoted verbatim, and outranks anything extracted."""

import re
from dataclasses import dataclass

from novelmem.language.phrases import listed, phrase
from novelmem.records import Source
from novelmem.stores.cast import Bearer
from novelmem.stores.view import Row, View
from novelmem.text import has_han


@dataclass(frozen=True)
class Canon:
    row: Row
    text: str
    called: str | None  # what in the scene calls for it; None where only its likeness to the brief could


def canon_for(view: View, scene: str, present: list[Bearer], pov: Bearer | None) -> list[Canon]:
    """The canon in view, and the secrets that the point-of-view person knows before their reveal."""
    knowing = (
        view if pov is None or view.secrets else View(view.snapshot, view.point, view.writing, secrets=True)
    )
    found = []
    for row in knowing.entries("note"):
        known_by = row.data["known_by"]
        knows = pov is not None and pov in map(view.cast.find, known_by)
        unrevealed = knowing.origins[row.origin].reveal > view.point
        if row.store != "vault" or (unrevealed and not (view.secrets or knows)):
            continue
        text = row.text
        if known_by:
            text = phrase(view.language, "known_by", text=text, names=listed(view.language, known_by))
        if unrevealed:
            text = phrase(view.language, "unrevealed" if view.secrets else "withheld", text=text)
        called = f"{pov.name} knows this" if pov and knows else _called(knowing, row, scene, present)
        found.append(Canon(row, text, called))
    return found


def is_unrevealed(view: View, source: Source) -> bool:
    """Whether it quotes a secret that a writer at this point mustn't see."""
    note = view.snapshot.generation.origins.get(source.label)
    return note is not None and note.reveal > view.point


def _called(view: View, row: Row, scene: str, present: list[Bearer]) -> str | None:
    keys, people = row.data["keys"], view.cast.all_shown(row.data["names"])
    if view.origins[row.origin].reveal == view.point:
        return "it is revealed in this chapter"
    if "always" in map(str.lower, row.data["tags"]) or not (keys or row.data["names"]):
        return "it holds for the whole book"
    for key in keys:
        if re.search(
            re.escape(key) if has_han(key) else rf"(?<!\w){re.escape(key)}(?!\w)", scene, re.IGNORECASE
        ):
            return f"the scene has its key “{key}”"
    return next((f"it concerns {bearer.name}" for bearer in present if bearer.name in people), None)
