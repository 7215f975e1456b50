"""Commands about the models: whether they work, and what they have cost."""

from collections.abc import Iterator
from itertools import groupby
from typing import Annotated

import typer

from novelmem.errors import ModelError
from novelmem_pipelines.cli.terminal import HERE, AsJson, Where, opened, show, table
from novelmem_pipelines.results import Checkup, Spent


def doctor(book: Where = HERE, json: AsJson = False) -> None:
    """Test each named model with a few small calls, and say what to change."""
    from novelmem_pipelines import doctoring

    done = doctoring.doctor(opened(book))
    show(done, json, _checkup_lines)
    if failed := [each for each in done if each.result == "failed"]:
        raise ModelError(failed[0].message)


def costs(
    chapter: Annotated[int | None, typer.Argument(help="Only the writing of this one.")] = None,
    book: Where = HERE,
    json: AsJson = False,
) -> None:
    """Show what the models have cost, by chapter and step."""
    from novelmem_pipelines import costing

    show(costing.costs(opened(book), chapter), json, _spent_lines, "No call to a model is on record.")


def _checkup_lines(done: list[Checkup]) -> Iterator[str]:
    for (model, roles), tests in groupby(done, lambda each: (each.model, each.roles)):
        if model:
            yield f"{model} ({', '.join(roles)})"
            yield from table(("", each.result, each.test, each.message) for each in tests)


def _spent_lines(spent: list[Spent]) -> list[str]:
    def figures(rows: list[Spent]) -> list[str]:
        counts = ("calls", "prompt_tokens", "cached_tokens", "completion_tokens")
        money = [each.cost.money for each in rows if each.cost.money is not None]
        sums = [f"{sum(getattr(each.cost, name) for each in rows):,}" for name in counts]
        return [*sums, f"{sum(money):.4f}" if money else ""]

    head = ["chapter", "step", "model", "calls", "prompt", "cached", "reply", "money"]
    rows = [[str(each.chapter or ""), each.step, each.model, *figures([each])] for each in spent]
    return table([head, *rows, ["all", "", "", *figures(spent)]]) if spent else []


PANEL = "Models"
COMMANDS = {"doctor": doctor, "costs": costs}
