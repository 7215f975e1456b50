"""`novelmem eval`. The command line finds this group through an entry point, and only when it is asked for."""

import typer

from novelmem_eval.marathon import marathon
from novelmem_eval.quality import QualityByDefault, compare, plant, quality, write
from novelmem_eval.speed import speed

app = typer.Typer(
    name="eval",
    cls=QualityByDefault,
    help="Measure the memory beside a baseline.",
    rich_help_panel="Measuring",
)

for command in (quality, plant, write, compare):
    app.command()(command)
app.command()(marathon)
app.command()(speed)
