"""Which lines assert something that an earlier one could contradict.

Only what a line says counts: never where it stands, or how well it fits its neighbours.
"""

import math

from novelmem.continuity.lines import Line
from novelmem.continuity.weights import STAKES

_FULL = 20  # tokens; beyond this a line gains nothing by length alone


def is_checkable(line: Line) -> bool:
    """A bare "Yes," or "He nodded." isn't worth a number."""
    return len(line.words) > 1 or bool(line.named or line.facets or line.claims)


def assertions(line: Line, echo: float) -> dict[str, float]:
    """`echo` is how strongly the line takes up what the book has said before."""
    return {
        "length": math.log(min(line.tokens, _FULL) / _FULL),
        "asks": line.asks,
        "claims": bool(line.claims),
        "facets": math.log1p(len(line.facets)),
        "lasting": bool(line.lasting),
        "number": "number" in line.facets,
        "never": "never" in line.facets,
        "past": "past" in line.facets,
        "echo": echo,
    }


def stake(line: Line, echo: float) -> float:
    """How much evidence a line deserves, beside the others."""
    return math.exp(sum(STAKES[name] * value for name, value in assertions(line, echo).items()))
