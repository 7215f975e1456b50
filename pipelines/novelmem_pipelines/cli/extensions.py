"""Commands that other packages add, through the entry points named `novelmem.commands`."""

from typing import Any

import typer
from typer.core import TyperGroup


class Extensible(TyperGroup):
    """Looks for them only when a name is unknown or all are listed, so that no other command pays."""

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in self.commands:
            self._extend()
        return super().get_command(ctx, cmd_name)

    def list_commands(self, ctx: Any) -> list[str]:
        self._extend()
        return super().list_commands(ctx)

    def _extend(self) -> None:
        from importlib.metadata import entry_points

        for entry in entry_points(group="novelmem.commands"):
            if entry.name not in self.commands:
                self.add_command(typer.main.get_group(entry.load()), entry.name)
