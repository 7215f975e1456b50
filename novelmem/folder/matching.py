"""Decides which chapter is which, after files were edited, renamed or exported again."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping
from typing import TypeVar

from novelmem.text import bare

Old = TypeVar("Old", bound=Hashable)
New = TypeVar("New", bound=Hashable)

_ALIKE = 0.3  # the share of clauses that two versions of one chapter have in common
_COMMON = 20  # a clause in more chapters than this tells nothing, and would make matching quadratic


def pair_equal(pairs: dict[New, Old], old: Mapping[Old, Hashable], new: Mapping[New, Hashable]) -> None:
    """Adds, in order, the pairs whose keys are equal and whose sides are both still free."""
    taken = set(pairs.values())
    waiting: dict[Hashable, list[Old]] = defaultdict(list)
    for name, key in reversed(list(old.items())):
        if name not in taken:
            waiting[key].append(name)
    for other, key in new.items():
        if other not in pairs and waiting[key]:
            pairs[other] = waiting[key].pop()


def pair_alike(pairs: dict[New, Old], old: Mapping[Old, Callable[[], str]], new: Mapping[New, str]) -> None:
    """Adds the pairs that share most of their wording, the closest first."""
    free = {name: _clauses(text) for name, text in new.items() if name not in pairs}
    taken = set(pairs.values())
    earlier = {name: _clauses(text()) for name, text in old.items() if free and name not in taken}
    holders: dict[str, list[Old]] = defaultdict(list)
    for name, clauses in earlier.items():
        for clause in clauses:
            holders[clause].append(name)
    scored = []
    for other, clauses in free.items():
        shared = Counter(name for c in sorted(clauses) if len(holders[c]) <= _COMMON for name in holders[c])
        scored += [(2 * n / (len(clauses) + len(earlier[name])), other, name) for name, n in shared.items()]
    for score, other, name in sorted(scored, key=lambda row: -row[0]):
        if score >= _ALIKE and other not in pairs and name not in taken:
            pairs[other] = name
            taken.add(name)


def _clauses(text: str) -> set[str]:
    return {clause for piece in re.split(r"[.,;!?。，；！？]", text) if len(clause := bare(piece)) >= 5}
