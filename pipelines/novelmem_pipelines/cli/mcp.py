"""The command that serves the book to an assistant."""

from typing import Annotated

import typer

from novelmem_pipelines.cli.terminal import HERE, Where, opened


def mcp(
    no_model: Annotated[
        bool, typer.Option("--no-model", help="Check drafts by the rules alone, though a model is named.")
    ] = False,
    book: Where = HERE,
) -> None:
    """Serve the book to a chat assistant, by the Model Context Protocol on standard input and output."""
    opened_book = opened(book)
    from novelmem_pipelines.mcp_server import server_for

    server_for(opened_book, model=not no_model).run("stdio")


PANEL = "Share"
COMMANDS = {"mcp": mcp}
