"""The core store: the premise, the narrator's voice and the author's standing preferences."""

from collections import Counter
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from novelmem.language.phrases import phrase
from novelmem.stores.view import Row, View
from novelmem.text import clip, one_line

BLOCK_CHARACTERS = 2000
_VOICE_CHAPTERS = 5


@dataclass(frozen=True)
class Block:
    row: Row
    text: str
    fits: bool = True  # False for a preference past the end of its block


def core_blocks(view: View) -> list[Block]:
    blocks = []
    for kind in ("premise", "themes"):
        if rows := view.entries(kind):
            text = clip("\n".join(row.text for row in rows), BLOCK_CHARACTERS)
            blocks.append(
                Block(
                    rows[0], phrase(view.language, "labelled", label=phrase(view.language, kind), text=text)
                )
            )
    if voice := voice_of(view):
        blocks.append(voice)
    room = BLOCK_CHARACTERS
    for row in view.entries("note"):
        if row.store == "core":
            blocks.append(Block(row, row.text, len(row.text) <= room))
            room -= len(row.text) if blocks[-1].fits else 0
    return blocks


def voice_of(view: View) -> Block | None:
    """The author's own profile, or else the manner of the latest chapters in view."""
    if own := view.entries("own voice"):
        return Block(own[0], clip(own[0].text, BLOCK_CHARACTERS))
    rows = view.entries("voice")[-_VOICE_CHAPTERS:]
    if not rows:
        return None

    def usual(field: str) -> Any:
        values = Counter(row.data[field] for row in reversed(rows) if row.data[field])
        return max(values, key=values.__getitem__, default=None)

    code, marks = view.language, usual("dialogue_marks")
    narrator = view.cast.shown(usual("narrator")) if usual("person") == "first" else None
    lines = [
        phrase(
            code,
            "voice",
            person=phrase(code, usual("person")),
            tense=phrase(code, usual("tense") or "no_tense"),
            length=round(fmean(row.data["sentence_length"] for row in rows)),
        ),
        phrase(code, "voice_narrator", name=narrator) if narrator else "",
        phrase(code, "voice_marks", marks="…".join(marks)) if marks else "",
    ]
    return Block(rows[-1], phrase(code, "space").join(filter(None, lines)))


def voice_sample(view: View) -> Block | None:
    """A typical paragraph. It is never saved with the profile, where it would show before its chapter."""
    for row in view.entries("voice")[-1:]:
        label = phrase(view.language, "voice_sample")
        return Block(row, phrase(view.language, "labelled", label=label, text=one_line(row.text)))
    return None
