"""Commands that make a book and keep it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from novelmem.errors import InputError
from novelmem.records import Changes, Split, Status, Version
from novelmem_pipelines.cli.notes import note_lines
from novelmem_pipelines.cli.terminal import HERE, AsJson, Terminal, Where, opened, show, table

Language = Annotated[str | None, typer.Option(help="en or zh. By default it is told from the text.")]
Embedder = Annotated[str | None, typer.Option(help="A sentence-transformers model, by name or folder.")]


def import_(
    source: Annotated[
        Path, typer.Argument(help="A .txt, .md, .docx, .epub or .pdf, a folder of them, or a lorebook.")
    ],
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the split and its doubts, and write nothing.")
    ] = False,
    heading: Annotated[
        str | None, typer.Option(help="A regular expression that the chapters' headings match.")
    ] = None,
    update: Annotated[
        bool, typer.Option("--update", help="Take in a new export of this book's manuscript.")
    ] = False,
    append: Annotated[bool, typer.Option("--append", help="Add the next volume, as a new part.")] = False,
    title: Annotated[str | None, typer.Option(help="With --append, what citations call the volume.")] = None,
    language: Language = None,
    embedder: Embedder = None,
    book: Where = HERE,
    json: AsJson = False,
) -> None:
    """Read a manuscript into a new book, or a new export, volume or lorebook into this one."""
    from novelmem.book import Book
    from novelmem.folder.lorebook import SUFFIXES

    if update and append:
        raise InputError(
            "Give --update for a new export of the same text, or --append for its next volume, not both."
        )
    if source.suffix.lower() in SUFFIXES:
        if dry_run:
            raise InputError(
                "--dry-run is for manuscripts. Import the lorebook, and `forget` what you don't want."
            )
        show(opened(book).import_lorebook(source), json, note_lines, "It has no new entries.")
    elif dry_run:
        show(Book.preview(source, heading=heading, language=language), json, _split_lines)
    elif update:
        show(opened(book).update(source, heading=heading), json, _change_lines, "No chapter changed.")
    elif append:
        show(opened(book).append(source, title=title, heading=heading), json, _change_lines)
    else:
        made = Book.import_manuscript(
            source, book, heading=heading, language=language, embedder=embedder, progress=Terminal()
        )
        show(made.status(), json, status_lines)


def init(
    premise: Annotated[str, typer.Argument(help="What the book is about.")] = "",
    title: Annotated[str | None, typer.Option(help="By default, the folder's name.")] = None,
    language: Language = None,
    embedder: Embedder = None,
    book: Where = HERE,
    json: AsJson = False,
) -> None:
    """Start a book from a premise, or from files that are already in chapters/."""
    from novelmem.book import Book

    made = Book.create(book, premise, title=title, language=language, embedder=embedder, progress=Terminal())
    show(made.status(), json, status_lines)


def sync(book: Where = HERE, json: AsJson = False) -> None:
    """Take in edits to the files. Every other command does this first."""
    show(opened(book).sync(), json, _change_lines, "The memory is up to date.")


def status(book: Where = HERE, json: AsJson = False) -> None:
    """The book at a glance."""
    show(opened(book).status(), json, status_lines)


def chapters(book: Where = HERE, json: AsJson = False) -> None:
    """List the chapters in reading order."""
    show(
        opened(book).chapters(),
        json,
        lambda listed: table(
            (each.address, each.title or each.heading, f"{each.words:>7,}", each.path) for each in listed
        ),
        "The book has no chapters yet.",
    )


def history(
    chapter: Annotated[str | None, typer.Argument(help="A chapter, or the id of a deleted one.")] = None,
    restore: Annotated[int | None, typer.Option(help="Put this version back.", metavar="VERSION")] = None,
    book: Where = HERE,
    json: AsJson = False,
) -> None:
    """List the kept versions of chapters, or restore one."""
    if restore is None:
        show(opened(book).history(chapter), json, _version_lines, "No version is kept yet.")
    elif chapter is None:
        raise InputError(f"Say which chapter, as in: novelmem history 3 --restore {restore}")
    else:
        show(
            opened(book).restore(chapter, restore),
            json,
            lambda back: [f"{back.path} is now as in version {restore}."],
        )


def status_lines(status: Status) -> list[str]:
    unit = "characters" if status.language == "zh" else "words"
    rows = [
        ("Book", f"{status.title} ({status.language}): {status.chapters} chapters, {status.words:,} {unit}"),
        ("Memory", ", ".join(f"{count:,} {store}" for store, count in status.stores.items())),
        (
            "Next",
            f"chapter {status.next_chapter}, "
            + ("with a brief" if status.next_brief else "no brief in outline.md"),
        ),
        ("Model", f"{status.model or 'none named'}; chapters read by a model: {status.read}"),
        *[("To read", ", ".join(status.due_for_read))] * bool(status.due_for_read),
        *(("Draft", f"{draft.path} ({draft.words:,} {unit})") for draft in status.drafts),
        *(("Doubt", doubt) for doubt in status.doubts),
    ]
    return table(rows)


def _split_lines(split: Split) -> Iterator[str]:
    yield f"{split.title} ({split.language}): {len(split.sections)} sections"
    yield from table(
        (
            section.kind,
            " / ".join(filter(None, [section.part, section.heading])),
            f"{section.words:>7,}",
            section.opening,
        )
        for section in split.sections
    )
    yield f"Kept, but not story: {split.front_matter:,} words before, and {split.back_matter:,} after."
    yield from (f"Doubt: {doubt}" for doubt in split.doubts)


def _change_lines(changes: Changes) -> Iterator[str]:
    for kind in ("added", "changed", "moved", "removed"):
        yield from (f"{kind:8} {path}" for path in getattr(changes, kind))
    for conflict in changes.conflicts:
        yield f"Both sides changed {conflict.ours}. It stands, and the imported version is in {conflict.theirs}."


def _version_lines(versions: list[Version]) -> list[str]:
    return table(
        (
            each.chapter_id,
            f"version {each.version}",
            each.state,
            each.saved[:16].replace("T", " "),
            f"{each.words:>7,}",
            each.path,
        )
        for each in versions
    )


PANEL = "Keep a book"
COMMANDS = {
    "import": import_,
    "init": init,
    "sync": sync,
    "status": status,
    "chapters": chapters,
    "history": history,
}
