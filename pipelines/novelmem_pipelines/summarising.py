"""The `summary` job: a model rewrites a summary from the level below it.

Each rewriting is kept by what it was made from, so an edit pays again only for what lies above it.
"""

from functools import partial

from novelmem.book import Book, desk_of
from novelmem.desk import Desk, storing
from novelmem.folder.replies import kept_reply, reply_path
from novelmem.language.phrases import phrase
from novelmem.models.purse import Metered
from novelmem.records import Address, Summary
from novelmem.stores.view import View
from novelmem.text import estimate_tokens
from novelmem_agents import summariser
from novelmem_agents.reader import pieces_of
from novelmem_pipelines.crew import crew_of


def summarise(
    book: Book,
    about: str | None = None,
    *,
    chapter: Address | None = None,
    arc: Address | None = None,
    topics: bool = False,
    as_of: Address | None = None,
) -> Summary:
    """As `Book.summary`, but rewritten by the named model. The sources stay those of the extract."""
    desk = desk_of(book)
    summary = book.summary(about, chapter=chapter, arc=arc, topics=topics, as_of=as_of)
    if not summary.text or (summary.level == "chapter" and not summary.extractive):
        return summary
    model = crew_of(desk).named("read", "Rewriting a summary")
    with storing():
        if chapter is not None:
            texts = desk.view(partial(_scene_texts, chapter))
            scenes = [
                _from_notes(desk, model, scene, text)
                for scene, text in zip(summary.children, texts, strict=False)
            ]
            summary = summary.model_copy(update={"children": scenes})
            if scenes[1:]:
                return _from_notes(desk, model, summary, "\n".join(scene.text for scene in scenes))
            return summary.model_copy(update={"text": scenes[0].text, "extractive": False})
        return _rewritten(desk, model, summary)


def _scene_texts(chapter: Address, view: View) -> list[str]:
    key = view.snapshot.contents.chapter(chapter).id
    return [view.text(key)[scene.start : scene.end] for scene in view.entries("scene", origin=[key])]


def _rewritten(desk: Desk, model: Metered, summary: Summary) -> Summary:
    if summary.level in ("scene", "chapter") or not summary.text:
        return summary
    children, language = [], desk.settings.language
    for child in summary.children:
        children.append(_rewritten(desk, model, child))
        if summary.level == "book":
            desk.progress.advance("Summarising", len(children), len(summary.children))
    summary = summary.model_copy(update={"children": children})
    if summary.level == "book" and len(children) == 1:
        return summary.model_copy(update={"text": children[0].text, "extractive": False})
    lines = [phrase(language, "labelled", label=child.title, text=_notes(child)) for child in children]
    return _from_notes(desk, model, summary, "\n".join(lines) or summary.text)


def _notes(summary: Summary) -> str:
    """A chapter that no model has read says more through its scenes."""
    unread = summary.level == "chapter" and summary.extractive
    return " ".join(scene.text for scene in summary.children) if unread else summary.text


def _from_notes(desk: Desk, model: Metered, summary: Summary, notes: str) -> Summary:
    language, level, title = desk.settings.language, summary.level, summary.title

    def rewrite(piece: str) -> str:
        path = reply_path(desk.folder, "summary", level, title, piece)
        ask = partial(summariser.rewrite, model, language, level, title, piece)
        return kept_reply(path, summariser.Rewritten, ask).summary.strip()

    # Notes too long for the window are summarised in pieces first, for as long as that shortens them.
    while len(pieces := pieces_of(notes, language, model.window)) > 1:
        shorter = "\n".join(map(rewrite, pieces))
        notes = shorter if estimate_tokens(shorter) < estimate_tokens(notes) else pieces[0]
    return summary.model_copy(update={"text": rewrite(notes), "extractive": False})
