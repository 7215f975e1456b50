"""Which lines assert something that an earlier one could contradict."""

from novelmem.continuity.lines import Line


def is_checkable(line: Line) -> bool:
    """ "Yes," and "He nodded." aren't worth a number."""
    return len(line.words) > 1 or bool(line.named or line.facets or line.claims)


def stake(line: Line) -> float:
    """How much evidence a line deserves, beside the others."""
    return min(1.0, len(line.words) / 8) * (1 + min(3, len(line.facets)) + bool(line.named))
