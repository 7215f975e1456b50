"""Styled runs of text as Markdown."""

import re
from itertools import groupby
from typing import NamedTuple

from novelmem.manuscript.encoding import visible


class Run(NamedTuple):
    text: str
    italic: bool = False
    bold: bool = False


def emphasised(runs: list[Run]) -> str:
    """Editors cut a phrase into many runs, so neighbours of one style are merged before they are marked."""
    styled: list[Run] = []
    for run in runs:
        # A space has no style to see, and must not split a phrase in two.
        styled.append(styled[-1]._replace(text=run.text) if styled and not run.text.strip() else run)
    pieces = []
    for (italic, bold), group in groupby(styled, lambda run: (run.italic, run.bold)):
        mark = "*" * (italic + 2 * bold)
        text = "".join(run.text for run in group)
        pieces.append("\n".join(_marked(line, mark) for line in text.split("\n")) if mark else text)
    return visible("".join(pieces))


def _marked(text: str, mark: str) -> str:
    if not re.search(r"\w", text):
        return text
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    return f"{text[:start]}{mark}{text[start:end]}{mark}{text[end:]}"
