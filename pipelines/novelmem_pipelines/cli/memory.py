"""Commands that look things up."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from novelmem.errors import InputError
from novelmem.language.phrases import listed, phrase
from novelmem.records import Answer, Context, ContextItem, Memory
from novelmem.text import clip, language_of, one_line
from novelmem_pipelines.cli.notes import parted
from novelmem_pipelines.cli.terminal import HERE, AsJson, AsOf, Where, indented, opened, place, show, table


def search(
    query: Annotated[list[str] | None, typer.Argument(help="What to look for.")] = None,
    k: Annotated[int, typer.Option("-k", help="How many hits.")] = 10,
    queries: Annotated[
        Path | None, typer.Option(help="A file of queries, one a line.", metavar="FILE")
    ] = None,
    store: Annotated[
        list[str] | None, typer.Option(help="Only this store. Repeat it, or use commas.")
    ] = None,
    as_of: AsOf = None,
    book: Where = HERE,
    json: AsJson = False,
) -> None:
    """Search the manuscript, the notes and the research."""
    if queries is None:
        hits = opened(book).search(" ".join(query or ()), k=k, as_of=as_of, stores=parted(store))
        show(hits, json, _hit_lines, "Nothing was found.")
        return
    if query:
        raise InputError("Give a query or --queries, not both.")
    asked = _queries_in(queries)
    show(
        opened(book).search_many(asked, k=k, as_of=as_of, stores=parted(store)),
        json,
        lambda found: (
            line for q, hits in zip(asked, found, strict=True) for line in [f"\n# {q}", *_hit_lines(hits)]
        ),
    )


def _queries_in(path: Path) -> list[str]:
    from novelmem.desk import storing
    from novelmem.folder.files import read_text

    with storing():
        asked = [query for line in read_text(path).split("\n") if (query := line.strip())]
    if not asked:
        raise InputError(f"{path} is missing or empty. Give a file with one query a line.")
    return asked


def ask(
    question: Annotated[list[str], typer.Argument(help="A question about the story.")],
    no_model: Annotated[
        bool, typer.Option("--no-model", help="Give only the evidence, though a model is named.")
    ] = False,
    as_of: AsOf = None,
    book: Where = HERE,
    json: AsJson = False,
) -> None:
    """Answer a question with quotes, or say that the book doesn't establish it."""
    from novelmem_pipelines import asking

    asked, opened_book = " ".join(question), opened(book)
    answer = (
        opened_book.evidence(asked, as_of=as_of) if no_model else asking.ask(opened_book, asked, as_of=as_of)
    )
    show(answer, json, _answer_lines)


def _answer_lines(answer: Answer) -> Iterator[str]:
    language = language_of(answer.question)
    yield answer.answer or phrase(language, "best_evidence" if answer.evidence else "not_established")
    if answer.people and not answer.answer:
        yield phrase(language, "witnesses", names=listed(language, answer.people))
    for source in answer.evidence:
        yield f"{source.label}  {place(source)}"
        yield indented(source.quote)


def get(
    id: Annotated[str, typer.Argument(help="An id from `search`, a chapter, or a file in resources/.")],
    lines: Annotated[str | None, typer.Option(help="Only these lines of its file, such as 10-24.")] = None,
    as_of: AsOf = None,
    book: Where = HERE,
    json: AsJson = False,
) -> None:
    """Print one memory, passage or chapter in full."""
    span = re.fullmatch(r"\s*(\d{1,9})(?:\s*[-–:,]\s*(\d{1,9}))?\s*", lines or "")
    if lines is not None and not span:
        raise InputError(f"--lines takes a line or a range, such as 10-24, not “{lines}”.")
    memory = opened(book).get(
        id, lines=(int(span[1]), int(span[2] or span[1])) if span else None, as_of=as_of
    )
    show(memory, json, lambda _: [f"{memory.source.label} ({place(memory.source)})", memory.text])


def context(
    chapter: Annotated[str | None, typer.Option(help="By default, the next one.")] = None,
    brief: Annotated[
        str | None, typer.Option(help="What it is about. By default, its brief in outline.md.")
    ] = None,
    budget: Annotated[int | None, typer.Option(help="The most tokens.", metavar="TOKENS")] = None,
    scene: Annotated[str | None, typer.Option(help="action, dialogue, introspection or reveal.")] = None,
    pov: Annotated[
        str | None, typer.Option(help="Set apart what this person didn't witness.", metavar="NAME")
    ] = None,
    why: Annotated[bool, typer.Option("--why", help="List each item's source and reason instead.")] = False,
    book: Where = HERE,
    json: AsJson = False,
) -> None:
    """Build what a writer needs for a chapter, from the chapters before it."""
    kind: Any = scene and scene.strip().lower()
    built = opened(book).context(chapter, brief, budget=budget, scene=kind, point_of_view=pov)
    show(built, json, _reason_lines if why else lambda _: [built.text])


def _hit_lines(hits: list[Memory]) -> Iterator[str]:
    for hit in hits:
        kind = "" if hit.kind == "unit" else f" [{hit.store} {hit.kind}]"
        yield f"{hit.source.label}{kind}  {place(hit.source)}  {hit.passage or hit.id}"
        yield indented(one_line(hit.text))


def _reason_lines(context: Context) -> Iterator[str]:
    yield f"Chapter {context.chapter}: {context.tokens:,} of {context.budget:,} tokens"
    yield from item_lines(context.items, context.left_out)


def item_lines(items: list[ContextItem], left_out: list[ContextItem]) -> Iterator[str]:
    for title, held in (("In the context", items), ("Left out", left_out)):
        if held:
            yield f"\n{title}:"
            yield from table(
                (
                    item.store,
                    item.sources[0].label,
                    f"{item.tokens:>4}",
                    item.reason,
                    clip(one_line(item.text), 60),
                )
                for item in held
            )


PANEL = "Look things up"
COMMANDS = {"search": search, "ask": ask, "get": get, "context": context}
