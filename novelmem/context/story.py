"""The story so far: summaries that grow coarser with distance, the events that still weigh, and open threads."""

from bisect import bisect_right
from collections.abc import Iterator

import numpy as np

from novelmem.context.pieces import Need, Piece
from novelmem.context.pull import Pull
from novelmem.context.standing import piece_of
from novelmem.index.searchable import highest
from novelmem.language.phrases import phrase
from novelmem.stores.cast import Bearer
from novelmem.stores.episodic import events
from novelmem.stores.threads import lasting, lasting_promises, strands
from novelmem.stores.view import Row, View

_RECENT = 5
_EVENTS = 40


def story(view: View, need: Need, present: list[Bearer], pull: Pull) -> Iterator[Piece]:
    code, here = view.language, {bearer.name for bearer in present}

    def labelled(row: Row, text: str) -> str:
        chapter = view.chapter_of(row.origin)
        return phrase(code, "passage", label=chapter.label if chapter else row.origin, text=text)

    for row in view.entries("summary")[-_RECENT:]:
        # Extracts retell a chapter poorly, so only the last one earns much room.
        worth = 1.1 * (0.5 if row.data["extractive"] else 0.85) ** view.age(row.origin)
        yield piece_of(
            row, "story", labelled(row, row.text), "a recent chapter", worth, row.data["extractive"]
        )

    threads = strands(view, lasting_promises(view))
    read = view.snapshot.meta("read", {})
    unread = [view.origins[chapter.id].first for chapter in view.chapters if chapter.id not in read]
    for thread in threads:
        if thread.is_open:
            planted, last = thread.steps[0][0], thread.steps[-1][0]
            base = (0.9 if thread.reader == "model" else 0.58) + 0.25 * (need.scene == "reveal")
            worth = base * 0.5 ** (view.age(last.origin) / 30) + 0.3 * pull.on(planted)
            if thread.reader == "model":
                worth += 0.3 * 0.5 ** view.age(last.origin)  # what was just raised is wanted next
                # A chapter that no model has read may have settled it.
                worth *= 0.85 ** (len(unread) - bisect_right(unread, view.origins[last.origin].first))
            quote = view.source(planted).quote
            text = (
                quote
                if thread.reader == "local"
                else phrase(code, "labelled", label=thread.title, text=quote)
            )
            yield piece_of(planted, "threads", labelled(planted, text), "an open thread", worth)

    episodes = view.entries("episode")
    weights = view.kept("lasting", lambda: np.array([lasting(view, row) for row in episodes]))
    best = highest(np.array(pull.on_each(episodes)) + 0.3 * weights, _EVENTS)
    for event in events(view, [episodes[at] for at in best], threads, need.brief):
        row = event.row
        if event.state != "cold":
            theirs = bool(here.intersection(view.cast.all_shown(row.data["people"])))
            weight = 0.45 if need.scene == "introspection" else 0.3
            worth = weight * event.strength + 0.1 * theirs + 0.4 * pull.on(row)
            reason = (
                "an old event, woken by a return" if event.state == "woken" else "an event that still weighs"
            )
            yield piece_of(
                row, "story", labelled(row, row.text), reason, worth, quotes=not row.data.get("read")
            )
    for row in view.entries("note"):
        if row.store == "episodic":
            worth = 0.5 + pull.on(row)
            yield piece_of(row, "story", labelled(row, row.text), "an event that the author noted", worth)
