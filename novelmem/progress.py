"""How long work reports to whoever is waiting for it."""

import logging


class Progress:
    """Subclass this to show progress. By default notices go to the `novelmem` logger."""

    def notice(self, message: str) -> None:
        """Something that the author should know, though the work goes on."""
        logging.getLogger("novelmem").warning(message)

    def advance(self, task: str, done: int, total: int) -> None:
        """`done` of `total` steps of a task are finished."""

    def prose(self, text: str) -> None:
        """More of a scene has been written."""
