"""Fits the weights by which the right one is picked from among candidates."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.optimize import minimize

from novelmem.vectors import Vectors

_PENALTY = 3.0
_LEAST_SPREAD = 0.08  # so that a rare sign isn't left free of the penalty


@dataclass(frozen=True)
class Choice:
    """Among candidates, each with a value for every sign. Any one of `right` will do."""

    signs: dict[str, Vectors]
    right: list[int]


def fitted(choices: Sequence[Choice]) -> dict[str, float]:
    """A conditional logit, with a penalty on the squares of the standardised weights."""
    tables = [np.stack(list(choice.signs.values()), axis=1) for choice in choices]
    spread = np.maximum(np.vstack([table[::5] for table in tables]).std(axis=0), _LEAST_SPREAD)

    def loss(scaled: Any) -> tuple[float, Any]:
        total, slope = _PENALTY * scaled @ scaled, 2 * _PENALTY * scaled
        for table, choice in zip(tables, choices, strict=True):
            scores = table @ (scaled / spread).astype(np.float32)
            odds = np.exp(np.maximum(scores - scores.max(), -60))
            right = odds[choice.right]
            total += np.log(odds.sum() / right.sum())
            slope += (odds @ table / odds.sum() - right @ table[choice.right] / right.sum()) / spread
        return total, slope

    best = minimize(loss, np.zeros(len(spread)), jac=True, method="L-BFGS-B", options={"ftol": 1e-6}).x
    return {name: round(float(x), 2) for name, x in zip(choices[0].signs, best / spread, strict=True)}
