"""Builds the context for one chapter or scene."""

from dataclasses import replace

from novelmem.context import people, standing
from novelmem.context.assembly import choose, in_order, render
from novelmem.context.overruled import without_overruled
from novelmem.context.passages import passages
from novelmem.context.pieces import LISTED, Need, Piece
from novelmem.context.pull import Pull
from novelmem.context.story import story
from novelmem.context.viewpoint import seen_by
from novelmem.errors import InputError
from novelmem.folder.private import without_private
from novelmem.records import SCENE_KINDS, Context, ContextItem, Source
from novelmem.stores.cast import Bearer
from novelmem.stores.view import View
from novelmem.text import bare, one_line
from novelmem.tokens import Counter, token_counter

LEAST_BUDGET = 200


def build_context(view: View, chapter: str, need: Need) -> Context:
    """`view` stands at the chapter being written."""
    if need.budget < LEAST_BUDGET:
        raise InputError(
            f"A budget of {need.budget} tokens can't hold the core memory. Give {LEAST_BUDGET} or more."
        )
    if need.scene not in (None, *SCENE_KINDS):
        raise InputError(f"There is no kind of scene “{need.scene}”. The kinds are {', '.join(SCENE_KINDS)}.")
    need = replace(need, brief=without_private(need.brief).strip())
    count = token_counter(view.snapshot.settings.context.tokenizer, view.snapshot.progress)
    pov = view.cast.named(need.point_of_view) if need.point_of_view else None
    chosen, left_out = choose(_candidates(view, need, pov, count), need.budget, count)
    while count(text := render(view, in_order(view, chosen), pov.name if pov else "")) > need.budget:
        left_out.insert(0, chosen.pop())
    authors = {key for key, origin in view.snapshot.generation.origins.items() if origin.kind == "note"}
    listed = [piece for rank, piece in enumerate(left_out) if rank < LISTED or piece.origin in authors]
    citing = replace(view, secrets=True)
    return Context(
        chapter=chapter,
        brief=need.brief,
        budget=need.budget,
        text=text,
        tokens=count(text),
        items=[_item(citing, need, piece, count) for piece in in_order(view, chosen)],
        left_out=[_item(citing, need, piece, count) for piece in listed],
    )


def _candidates(view: View, need: Need, pov: Bearer | None, count: Counter) -> list[Piece]:
    latest = list(standing.latest(view, need, count))
    ending = "\n".join(piece.text for piece in latest)
    # With no brief, the story is taken to go on from where it stopped.
    about = need.brief if bare(need.brief) else ending
    named = [pov, *map(view.cast.find, need.present), *view.cast.in_text(about)]
    present = list(dict.fromkeys(filter(None, named)))
    pull = Pull(view, about, present, need.budget, count)
    pieces = [
        *latest,
        *standing.core(view, need, count),
        *standing.canon(view, f"{about}\n{ending}", present, pov, pull),
        *standing.craft(view, need, present),
        *people.facts(view, need, present, pull),
        *people.last_meetings(view, need, present),
        *story(view, need, present, pull),
        *passages(view, pull),
    ]
    pieces = [piece for piece in pieces if view.uses(piece.store) or piece.section == "latest"]
    pieces = list(without_overruled(view, pieces))
    return list(seen_by(view, pov, pieces)) if pov else pieces


def _item(view: View, need: Need, piece: Piece, count: Counter) -> ContextItem:
    if piece.origin in view.origins:
        sources = [view.cite(piece.origin, *span) for span in piece.spans]
    else:
        label, file = next((label, file) for label, file in need.pending if file.path == piece.origin)
        start = piece.spans[0][0]
        line, quote = file.line + file.body.count("\n", 0, start), one_line(file.body[start:])
        sources = [Source(chapter=None, address=None, label=label, path=file.path, line=line, quote=quote)]
    return ContextItem(
        id=piece.id,
        store=piece.store,
        section=piece.section,
        text=piece.text,
        reason=piece.reason,
        tokens=count(piece.text),
        sources=sources,
    )
