"""Commands for the author's own memory."""

from collections.abc import Iterator
from typing import Annotated

import typer

from novelmem.records import Note, Remembered
from novelmem_pipelines.cli.terminal import HERE, AsJson, AsOf, Where, indented, opened, place, show


def remember(
    text: Annotated[str, typer.Argument(help="The note.")],
    since: Annotated[
        str | None, typer.Option("--from", help="It holds from this chapter.", metavar="CHAPTER")
    ] = None,
    until: Annotated[
        str | None, typer.Option(help="It holds up to this chapter, included.", metavar="CHAPTER")
    ] = None,
    reveal: Annotated[
        str | None, typer.Option(help="It is a secret before this chapter.", metavar="CHAPTER")
    ] = None,
    known_by: Annotated[
        list[str] | None, typer.Option(help="Who knows it. Repeat it, or use commas.")
    ] = None,
    tag: Annotated[list[str] | None, typer.Option(help="A tag. Repeat it, or use commas.")] = None,
    store: Annotated[
        list[str] | None, typer.Option(help="A store to put it in, instead of the router's choice.")
    ] = None,
    book: Where = HERE,
    json: AsJson = False,
) -> None:
    """Add a fact, rule, secret or preference to MEMORY.md."""
    remembered = opened(book).remember(
        text,
        since=since,
        until=until,
        reveal=reveal,
        known_by=parted(known_by),
        tags=parted(tag),
        stores=parted(store),
    )
    show(remembered, json, _remembered_lines)


def forget(
    id: Annotated[str, typer.Argument(help="An entry's id, such as FACT-003.")],
    book: Where = HERE,
    json: AsJson = False,
) -> None:
    """Retire an entry of MEMORY.md, or undo a ruling on names."""
    show(opened(book).forget(id), json, lambda note: note_lines([note]))


def notes(book: Where = HERE, json: AsJson = False) -> None:
    """List the entries of MEMORY.md as they were understood, secrets included."""
    show(opened(book).notes(), json, note_lines, "MEMORY.md has no entries. `novelmem remember` adds one.")


def voice(
    save: Annotated[bool, typer.Option("--save", help="Write it to voice.md, to edit.")] = False,
    as_of: AsOf = None,
    book: Where = HERE,
    json: AsJson = False,
) -> None:
    """Show the narrator's voice, as writers are told it."""
    show({"voice": opened(book).voice(save=save, as_of=as_of)}, json, dict.values)


def parted(values: list[str] | None) -> list[str]:
    pieces = ",".join(values or ()).replace("，", ",").replace("、", ",").split(",")
    return [value for piece in pieces if (value := piece.strip())]


def note_lines(listed: list[Note]) -> Iterator[str]:
    for note in listed:
        fields = {
            "from": note.since,
            "until": note.until,
            "reveal": note.reveal,
            "known by": ", ".join(note.known_by),
            "tags": ", ".join(note.tags),
            "keys": ", ".join(note.keys),
        }
        details = [
            "retired" if note.retired else ", ".join(note.stores),
            *(f"{k} {v}" for k, v in fields.items() if v),
        ]
        yield f"{note.id} ({'; '.join(details)})"
        yield indented(note.text)


def _remembered_lines(remembered: Remembered) -> Iterator[str]:
    if remembered.merged:
        yield "Merged with an entry that says the same:"
    yield from note_lines([remembered.note])
    for clash in remembered.clashes:
        yield f"It clashes with {clash.label} ({place(clash)}):"
        yield indented(clash.quote)


PANEL = "Tell the memory"
COMMANDS = {"remember": remember, "forget": forget, "notes": notes, "voice": voice}
