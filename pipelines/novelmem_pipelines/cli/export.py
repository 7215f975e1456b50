"""The command that writes the book in other programs' formats."""

from pathlib import Path
from typing import Annotated

import typer

from novelmem.records import ExportFormat
from novelmem_pipelines.cli.terminal import HERE, AsJson, AsOf, Where, opened, show


def export(
    format: Annotated[
        ExportFormat,
        typer.Argument(
            help="The manuscript: md, docx, epub. The bible: bible-md, bible-html. A lorebook: sillytavern, novelai.",
            metavar="FORMAT",
        ),
    ],
    to: Annotated[Path, typer.Option(help="A file, or a folder to put one in.", metavar="PATH")] = HERE,
    as_of: AsOf = None,
    book: Where = HERE,
    json: AsJson = False,
) -> None:
    """Save the manuscript, the story bible or a lorebook. Private text and secrets stay out."""
    show(opened(book).export(format, to, as_of=as_of), json, lambda done: [f"Saved {done.path}."])


PANEL = "Share"
COMMANDS = {"export": export}
