"""The command line. It holds no logic of its own: each command calls `Book` or a job, and prints."""

import atexit
import gc
import os
import sys
import traceback

import typer

from novelmem.errors import NovelmemError
from novelmem_pipelines.cli import book, check, export, mcp, memory, models, notes, serve, story, writing
from novelmem_pipelines.cli.extensions import Extensible
from novelmem_pipelines.cli.terminal import warn

_INTERRUPTED = 130

app = typer.Typer(
    help="A memory for long novels, in English and Chinese.",
    cls=Extensible,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for group in (book, story, memory, notes, check, writing, models, export, serve, mcp):
    for name, command in group.COMMANDS.items():
        app.command(name, rich_help_panel=group.PANEL)(command)


def main() -> None:
    # Most of what a command makes is modules and records that it keeps, so seeking garbage among them is wasted.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    try:
        if any("\udc80" <= letter <= "\udcff" for letter in "".join(sys.argv)):
            raise NovelmemError(
                "An argument isn't valid UTF-8. Set the terminal's encoding to UTF-8, or rename the file."
            )
        app()
        sys.stdout.flush()
    except NovelmemError as error:
        warn(f"novelmem: {error}")
        sys.exit(2)
    except SystemExit as ended:
        if ended.code == _INTERRUPTED:
            warn("\nnovelmem: Stopped. What was finished is kept, and the same command takes up the rest.")
        raise
    except BrokenPipeError:  # as in `novelmem cast | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception:
        # Python would exit with 1, which means that `check` has findings.
        warn(
            f"{traceback.format_exc()}novelmem: This is a fault in novelmem. Report it with the lines above."
        )
        sys.exit(2)
