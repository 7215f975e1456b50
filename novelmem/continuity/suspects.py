"""Which lines assert something that an earlier one could contradict.

Only what a line says counts: never where it stands, or how well it fits its neighbours.
"""

import math

from novelmem.continuity.lines import Line
from novelmem.continuity.weights import STAKES

_FULL = 20  # tokens; beyond this a line gains nothing by length alone
_LASTING = {
    "age",
    "beard",
    "build",
    "colour",
    "hair",
    "injury",
    "kin",
    "marriage",
    "material",
    "naming",
    "origin",
    "rank",
    "side",
    "trade",
}


def is_checkable(line: Line) -> bool:
    """A bare "Yes," or "He nodded." isn't worth a number."""
    return len(line.words) > 1 or bool(line.named or line.facets or line.claims)


def assertions(line: Line, echo: float) -> dict[str, float]:
    """`echo` is how strongly the line takes up what the book has said before."""
    return {
        "length": math.log(min(line.tokens, _FULL) / _FULL),
        "asks": line.asks,
        "spoken": line.spoken,
        "people": bool(line.named or line.meant),
        "named": bool(line.named),
        "claims": bool(line.claims),
        "facets": math.log1p(len(line.facets)),
        "lasting": not _LASTING.isdisjoint(line.facets),
        "number": "number" in line.facets,
        "never": "never" in line.facets,
        "past": "past" in line.facets,
        "echo": echo,
        "long": math.log(max(line.tokens, _FULL) / _FULL),
    }


def stake(line: Line, echo: float) -> float:
    """How much evidence a line deserves, beside the others."""
    return math.exp(sum(STAKES.get(name, 0) * value for name, value in assertions(line, echo).items()))
