"""`novelmem eval`. The command line finds this group through an entry point, and only when it is asked for."""

import typer

from novelmem_eval.marathon import marathon
from novelmem_eval.speed import speed

app = typer.Typer(name="eval", help="Measure the memory beside a baseline.", rich_help_panel="Measuring")


@app.callback(invoke_without_command=True)
def evaluate(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())


app.command()(marathon)
app.command()(speed)
