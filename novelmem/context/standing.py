"""The pieces that a context holds whatever the brief: core, canon, craft and the latest text."""

from collections.abc import Iterator

from novelmem.context.pieces import ALWAYS, Need, Piece
from novelmem.context.pull import Pull
from novelmem.language.phrases import phrase
from novelmem.reading.sentences import tail_start
from novelmem.stores.cast import Bearer
from novelmem.stores.core import core_blocks, voice_sample
from novelmem.stores.procedural import recipe_for, style_rules, voice_samples
from novelmem.stores.vault import canon_for
from novelmem.stores.view import Row, View
from novelmem.text import clip
from novelmem.tokens import Counter

_CORE_SHARE = 0.3
_LATEST_SHARE = 0.1
_LEAST_LATEST = 120
_ROOM_FOR_A_SAMPLE = 6000
_SPEAKERS = 4


def piece_of(
    row: Row, section: str, text: str, reason: str, worth: float, quotes: bool = True, under: str = ""
) -> Piece:
    spans = [(start, end) for start, end in row.data.get("spans", [(row.start, row.end)])]
    return Piece(row.id, row.store, section, text, reason, worth, row.origin, spans, quotes, under)


def core(view: View, need: Need, count: Counter) -> Iterator[Piece]:
    """Under a small budget every block is shortened, so that none is lost."""
    blocks = core_blocks(view)
    shrink = min(
        1.0, _CORE_SHARE * need.budget / (1 + sum(count(block.text) for block in blocks if block.fits))
    )
    for block in blocks:
        if not block.fits:
            yield piece_of(
                block.row, "core", block.text, "the preferences are past their 2,000 characters", 0
            )
            continue
        text = clip(block.text, max(80, int(shrink * len(block.text))))
        reason = "core memory" if text == block.text else "core memory, shortened to fit the budget"
        yield piece_of(block.row, "core", text, reason, ALWAYS, quotes=block.row.kind == "note")


def canon(view: View, scene: str, present: list[Bearer], pov: Bearer | None, pull: Pull) -> Iterator[Piece]:
    for entry in canon_for(view, scene, present, pov):
        alike = pull.on(entry.row)
        worth = 10 + alike if entry.called else alike
        yield piece_of(entry.row, "canon", f"- {entry.text}", entry.called or "it is like the brief", worth)


def craft(view: View, need: Need, present: list[Bearer]) -> Iterator[Piece]:
    code = view.language
    for row in style_rules(view, need.scene, present):
        yield piece_of(row, "craft", f"- {row.text}", "a style rule that applies here", 5)
    for row in recipe_for(view, need.scene) if need.scene else ():
        text = phrase(code, "labelled", label=phrase(code, "recipe"), text=row.text)
        yield piece_of(row, "craft", f"- {text}", f"the recipe for {need.scene} scenes", 2)
    if need.budget >= _ROOM_FOR_A_SAMPLE and (sample := voice_sample(view)):
        yield piece_of(sample.row, "craft", f"- {sample.text}", "it shows the narrator's voice", 1)
    worth = {"dialogue": 1.0, "reveal": 0.85, None: 0.74}.get(need.scene, 0.5)
    dead = {
        view.cast.shown(fact.subject)
        for fact in view.entries("fact")
        if fact.data["value"] == "dead" and fact.data["attribute"] == "life"
    }
    for rank, bearer in enumerate(
        [b for b in present if b.kind == "person" and b.name not in dead][:_SPEAKERS]
    ):
        for again, row in enumerate(voice_samples(view, bearer, 2)):
            text = phrase(code, "labelled", label=phrase(code, "speaks", name=bearer.name), text=row.text)
            yield piece_of(
                row, "craft", f"- {text}", f"{bearer.name} may speak", worth - 0.05 * rank - 0.3 * again
            )


def latest(view: View, need: Need, count: Counter) -> Iterator[Piece]:
    """The end of what was last written, in whole sentences. A short scene leaves room for what came before."""
    told = [chapter for chapter in view.chapters if chapter.kind not in ("extra", "afterword", "preface")]
    texts = [(chapter.id, chapter.label, view.text(chapter.id)) for chapter in told[-2:]]
    texts += [(file.path, label, file.body) for label, file in need.pending]
    room = max(
        int(_LATEST_SHARE * need.budget) * (1 + bool(need.pending)), min(_LEAST_LATEST, need.budget // 3)
    )
    found = []
    for origin, label, text in reversed(texts):
        start = tail_start(text, view.language, room, count)
        if shown := text[start:].strip():
            quoted = phrase(view.language, "passage", label=label, text=shown)
            spans = [(start, len(text))]
            found.append(
                Piece(f"{origin}/end", "resource", "latest", quoted, "the latest text", ALWAYS, origin, spans)
            )
        room -= count(shown)
        if start or room < _LEAST_LATEST // 2:
            break
    return reversed(found)
