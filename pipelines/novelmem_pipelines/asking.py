"""The `ask` job: a short answer with verified quotes, or none where the book doesn't establish one."""

from dataclasses import dataclass
from functools import partial

from novelmem.book import Book, desk_of
from novelmem.language.phrases import phrase
from novelmem.records import Address, Answer, Source
from novelmem.retrieval.evidence import evidence_for
from novelmem.stores.view import View
from novelmem.text import Quotes, bare, clip, count_words, estimate_tokens, language_of, one_line
from novelmem_agents import answerer
from novelmem_pipelines.crew import crew_of

_ROUNDS = 3
_EXCERPTS = 24
_MOST_TOKENS = 4000
_SURROUNDINGS = {"en": 150, "zh": 40}  # characters on each side of a quote


@dataclass(frozen=True)
class _Excerpt:
    origin: str
    start: int
    end: int
    shown: str


def ask(book: Book, question: str, *, as_of: Address | None = None) -> Answer:
    """With no model named, this is `Book.evidence`. A model that finds too little may search twice more."""
    desk = desk_of(book)
    found = book.evidence(question, as_of=as_of)
    if not desk.settings.model.of("read").name:
        return found
    question, model = found.question, crew_of(desk).named("read", "`ask`")
    also = []
    if desk.view(lambda view: view.uses("hyde")):
        also.append(answerer.imagine(model, desk.settings.language, question))
    room = min(_MOST_TOKENS, model.window - answerer.REPLY_TOKENS - estimate_tokens(question) - 500)
    for _ in range(_ROUNDS):
        excerpts = desk.view(partial(_excerpts, question, also, room), as_of)
        shown = [excerpt.shown for excerpt in excerpts]
        reply = answerer.answer(model, language_of(question), question, shown, ", ".join(found.people), also)
        quotes = desk.view(partial(_verified, excerpts, reply), as_of)
        if reply.answer and quotes:
            return Answer(
                question=question, answer=reply.answer, established=True, evidence=quotes, people=found.people
            )
        if not bare(reply.search or "") or reply.search in also:
            break
        also.append(reply.search or "")
    return Answer(question=question, established=False)


def _excerpts(question: str, also: list[str], room: int, view: View) -> list[_Excerpt]:
    """The evidence with the sentences around it, for as far as the room goes."""
    excerpts: list[_Excerpt] = []
    for origin, start, end in evidence_for(view, question, _EXCERPTS, also or [question]).places:
        text, margin, label = (
            view.text(origin),
            _SURROUNDINGS[view.language],
            view.cite(origin, start, end).label,
        )
        if any(e.origin == origin and e.start <= start and end <= e.end for e in excerpts):
            continue
        if view.chapter_of(origin):
            start = view.sentence_span(origin, max(0, start - margin))[0]
            end = view.sentence_span(origin, end + margin)[1]
        shown = phrase(view.language, "passage", label=label, text=clip(one_line(text[start:end]), 2000))
        if (room := room - estimate_tokens(shown)) < 0:
            break
        excerpts.append(_Excerpt(origin, start, end, shown))
    return excerpts


def _verified(excerpts: list[_Excerpt], reply: answerer.Reply, view: View) -> list[Source]:
    """Each quote that stands in the excerpt that the model named, as whole sentences."""
    found = []
    for quote in reply.quotes:
        if (
            not 1 <= quote.excerpt <= len(excerpts)
            or (excerpt := excerpts[quote.excerpt - 1]).origin not in view.origins
        ):
            continue
        span = Quotes(view.text(excerpt.origin)[excerpt.start : excerpt.end]).find(quote.quote)
        if span and count_words(quote.quote) > 1:
            start, end = excerpt.start, excerpt.end
            if view.chapter_of(excerpt.origin):
                start, end = (
                    view.sentence_span(excerpt.origin, start + span[0])[0],
                    view.sentence_span(excerpt.origin, start + span[1] - 1)[1],
                )
            found.append(view.cite(excerpt.origin, start, end))
    return list(dict.fromkeys(found))
