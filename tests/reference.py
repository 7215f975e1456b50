"""Writes docs/commands.md from the program itself."""

from pathlib import Path

import typer

from novelmem_pipelines.cli import app

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
TOP = """\
# Commands

Each takes `--book DIR` (by default, the current folder), and each that prints a result takes `--json`. Standard
output is then one JSON value. Progress and notices go to standard error. The exit status is 0, or 1 when `check`
has findings, or 2 for bad input or a failure. `eval` has [a page of its own](eval.md).
"""


def _row(parameter):
    is_option = parameter.param_type_name == "option"
    value = "" if not is_option or parameter.is_flag else f" {parameter.metavar or parameter.name.upper()}"
    return f"| `{parameter.opts[0] if is_option else parameter.name.upper()}{value}` | {parameter.help} |"


def reference():
    parts = [TOP]
    for name, command in typer.main.get_command(app).commands.items():
        rows = [_row(parameter) for parameter in command.params if parameter.name not in ("book", "json")]
        table = "\n".join(["", "| Argument | Meaning |", "| --- | --- |", *rows, ""]) if rows else ""
        parts.append(f"## {name}\n\n{command.help}\n{table}")
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
