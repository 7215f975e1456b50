"""Commands that show the story bible."""

from collections.abc import Iterator
from json import loads
from typing import Annotated, Any

import typer

from novelmem.errors import InputError, ModelError
from novelmem.reading.rulings import VERBS
from novelmem.records import CastMember, Episode, Fact, Relation, Sheet, Summary, Thread
from novelmem.text import clip
from novelmem_pipelines.cli.notes import note_lines
from novelmem_pipelines.cli.terminal import (
    HERE,
    AsJson,
    AsOf,
    MaxMoney,
    MaxTokens,
    Where,
    confirmer,
    indented,
    opened,
    place,
    show,
    table,
)

_QUOTE = 200


def cast(
    name: Annotated[
        list[str] | None, typer.Argument(help="A name; or merge, split, rename or ignore, and names.")
    ] = None,
    since: Annotated[
        str | None, typer.Option("--from", help="A merge holds from this chapter.", metavar="CHAPTER")
    ] = None,
    as_of: AsOf = None,
    book: Where = HERE,
    json: AsJson = False,
) -> None:
    """List people, places and things, show one's sheet, or rule on their names.

    `cast merge A B` makes them one. `cast split B` parts B from its other names. `cast rename A B` shows
    A as B. `cast ignore A` drops a false name. `forget` undoes each.
    """
    if not name:
        show(opened(book).cast(as_of=as_of), json, _cast_lines, "Nobody is named yet.")
    elif name[0] in VERBS:
        show(opened(book).rule(name[0], *name[1:], since=since), json, lambda note: note_lines([note]))
    else:
        show([opened(book).sheet(" ".join(name), as_of=as_of)], json, lambda sheets: _sheet_lines(sheets[0]))


def mentions(
    name: Annotated[list[str], typer.Argument(help="Any of their names.")],
    pronouns: Annotated[
        bool, typer.Option("--pronouns", help="Include the pronouns that mean them.")
    ] = False,
    as_of: AsOf = None,
    book: Where = HERE,
    json: AsJson = False,
) -> None:
    """List every sentence that names someone or something."""
    found = opened(book).mentions(" ".join(name), pronouns=pronouns, as_of=as_of)
    show(found, json, lambda _: (f"{place(source)}: {source.quote}" for source in found))


def timeline(
    name: Annotated[list[str] | None, typer.Argument(help="Only this one's events.")] = None,
    as_of: AsOf = None,
    book: Where = HERE,
    json: AsJson = False,
) -> None:
    """List the story's events in reading order."""
    show(
        opened(book).timeline(" ".join(name) if name else None, as_of=as_of),
        json,
        _episode_lines,
        "No events yet.",
    )


def threads(as_of: AsOf = None, book: Where = HERE, json: AsJson = False) -> None:
    """List what the story has planted, advanced, paid off or left dormant."""
    show(opened(book).threads(as_of=as_of), json, _thread_lines, "No thread was found.")


def summary(
    about: Annotated[
        list[str] | None, typer.Argument(help="A name, subplot or theme. By default, the book.")
    ] = None,
    chapter: Annotated[str | None, typer.Option(help="This chapter and its scenes.")] = None,
    arc: Annotated[
        str | None, typer.Option(help="The arc that holds this chapter.", metavar="CHAPTER")
    ] = None,
    topics: Annotated[
        bool, typer.Option("--topics", help="Show the tree of topics that the scenes form.")
    ] = False,
    no_model: Annotated[
        bool, typer.Option("--no-model", help="Extract sentences, though a model is named.")
    ] = False,
    as_of: AsOf = None,
    book: Where = HERE,
    json: AsJson = False,
) -> None:
    """Summarise the book, an arc, a chapter, a character or a theme."""
    from novelmem.book import desk_of

    opened_book, subject = opened(book), " ".join(about) if about else None
    if no_model or not desk_of(opened_book).settings.model.of("read").name:
        made = opened_book.summary(subject, chapter=chapter, arc=arc, topics=topics, as_of=as_of)
    else:
        from novelmem_pipelines.summarising import summarise

        made = summarise(opened_book, subject, chapter=chapter, arc=arc, topics=topics, as_of=as_of)
    show(made, json, lambda _: _summary_lines(made, 0, 9 if topics else 1))


def graph(
    names: Annotated[
        list[str] | None, typer.Argument(help="Two names, to see how they stand to each other.")
    ] = None,
    format: Annotated[str, typer.Option(help="json or graphml.")] = "json",
    as_of: AsOf = None,
    book: Where = HERE,
    json: AsJson = False,
) -> None:
    """Export the temporal graph, or show whether two have met, what is between them, and who links them."""
    if names and len(names) != 2:
        raise InputError('Give two names, with quotes around a long one: novelmem graph "Ann Lee" Tom')
    if names:
        show(opened(book).relation(*names, as_of=as_of), json, _relation_lines)
        return
    form: Any = "json" if json else format.lower()
    exported = opened(book).graph(form, as_of=as_of)
    show(loads(exported) if json else exported, json, lambda _: [exported])


def read(
    chapters: Annotated[
        list[str] | None, typer.Argument(help="By default, all that are new or edited.")
    ] = None,
    boundaries: Annotated[
        bool, typer.Option("--boundaries", help="Let the model cut the passages too.")
    ] = False,
    max_tokens: MaxTokens = None,
    max_money: MaxMoney = None,
    yes: Annotated[bool, typer.Option("--yes", help="Don't ask after showing the cost.")] = False,
    book: Where = HERE,
    json: AsJson = False,
) -> None:
    """Have the named model read the book, for events, motives, threads and summaries."""
    from novelmem_pipelines import reading

    done = reading.read(
        opened(book),
        chapters or (),
        boundaries=boundaries,
        confirm=confirmer(yes),
        max_tokens=max_tokens,
        max_money=max_money,
    )
    show(
        done,
        json,
        lambda _: [f"Chapters read: {len(done.read)}. Unchanged: {len(done.unchanged)}. Cost: {done.cost}."],
    )
    if done.failed:
        cause = next(iter(done.failed.values()))
        raise ModelError(
            f"Not read: chapter {clip(', '.join(done.failed), 200)}. `novelmem read` takes up only these. {cause}"
        )


def _cast_lines(members: list[CastMember]) -> list[str]:
    return table((m.name, m.kind, f"{m.mentions:>5}", m.source.label, ", ".join(m.aliases)) for m in members)


def _fact_lines(facts: list[Fact]) -> Iterator[str]:
    for fact in facts:
        notes = [fact.source.label]
        notes += [f"until {fact.until.label}"] if fact.until else []
        notes += (
            [f"{fact.mode} by {fact.speaker}" if fact.speaker else fact.mode]
            if fact.mode != "narrated"
            else []
        )
        yield f"  {fact.text} ({', '.join(notes)})"
        yield f"      {clip(fact.source.quote, _QUOTE)}"


def _sheet_lines(sheet: Sheet) -> Iterator[str]:
    yield f"{sheet.name} ({sheet.kind}), named {sheet.mentions:,} times, first in {sheet.source.label}"
    if sheet.aliases:
        yield f"Also called: {', '.join(sheet.aliases)}"
    if sheet.companions:
        yield f"Shares scenes with: {', '.join(f'{name} ({count})' for name, count in sheet.companions.items())}"
    for title, facts in (
        ("Facts", sheet.facts),
        ("Relations", sheet.relations),
        ("Belongings", sheet.belongings),
    ):
        if facts:
            yield f"\n{title}"
            yield from _fact_lines(facts)
    if sheet.voice:
        yield "\nVoice"
        yield from (f"  {line.quote} ({line.label})" for line in sheet.voice)


def _episode_lines(episodes: list[Episode]) -> Iterator[str]:
    label = None
    for episode in episodes:
        if label != episode.source.label:
            yield f"\n{(label := episode.source.label)}"
        marks = [
            episode.time,
            episode.place,
            "flashback" * episode.flashback,
            episode.state.replace("warm", ""),
        ]
        yield f"  {episode.text}" + (f" [{'; '.join(filter(None, marks))}]" if any(marks) else "")
        for name in ("cause", "motive", "emotion"):
            yield from [f"      {name}: {told}"] if (told := getattr(episode, name)) else []


def _thread_lines(listed: list[Thread]) -> Iterator[str]:
    for thread in listed:
        yield f"\n{thread.title} [{thread.state}]"
        yield from (
            f"  {step.step} in {step.source.label}: {clip(step.source.quote, _QUOTE)}"
            for step in thread.steps
        )
    if any(thread.reader == "local" for thread in listed):
        yield "\nIn chapters that no model has read, threads are guessed from the wording. `novelmem read` does better."


def _summary_lines(summary: Summary, depth: int, deepest: int) -> Iterator[str]:
    people = f" ({', '.join(summary.people)})" if summary.level == "scene" and summary.people else ""
    yield indented(f"{summary.title}{people}", depth)
    yield indented(summary.text or "Nothing has happened yet.", depth) + "\n"
    for child in summary.children if depth < deepest else ():
        yield from _summary_lines(child, depth + 1, deepest)


def _relation_lines(relation: Relation) -> Iterator[str]:
    pair, where = (
        " and ".join(relation.names),
        ", ".join(dict.fromkeys(each.label for each in relation.meetings)),
    )
    yield f"{pair} share scenes in {where}." if relation.met else f"{pair} have shared no scene."
    yield from _fact_lines(relation.history)
    yield from _episode_lines(relation.episodes)
    yield from ["\nPaths"] * bool(relation.paths)
    yield from (f"  {' - '.join(path)}" for path in relation.paths)


PANEL = "See the story"
COMMANDS = {
    "cast": cast,
    "mentions": mentions,
    "timeline": timeline,
    "threads": threads,
    "summary": summary,
    "graph": graph,
    "read": read,
}
