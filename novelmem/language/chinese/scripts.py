"""Between traditional and simplified characters."""

from collections.abc import Callable
from functools import cache


@cache
def converter(change: str) -> Callable[[str], str]:
    """`change` is one of OpenCC's, such as "t2s". Its dictionaries take a tenth of a second to load."""
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC(change).convert
    return convert
