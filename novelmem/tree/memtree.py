"""MemTree: each scene descends to the topic most like it, for as long as the likeness is high enough."""

import math
from dataclasses import dataclass, field

from novelmem.vectors import Vectors, normalised

# The paper's 0.4 is for raw cosines, which differ widely between embedders. These are of centred vectors.
_THRESHOLD = 0.12
_RISE = 1.5
_DEEPEST = 4


@dataclass
class Node:
    total: Vectors
    leaves: list[int]  # the scenes below it, in reading order
    children: list["Node"] = field(default_factory=list)


def grow(vectors: Vectors) -> list[Node]:
    """The top nodes of the tree that these scenes make, inserted in order."""
    top: list[Node] = []
    for leaf, vector in enumerate(normalised(vectors - vectors.mean(axis=0))):
        level = top
        for depth in range(_DEEPEST):
            likeness = [float(normalised(node.total) @ vector) for node in level]
            if not level or max(likeness) < _THRESHOLD * math.exp(_RISE * depth / _DEEPEST):
                break
            nearest = level[likeness.index(max(likeness))]
            reached = not nearest.children
            if reached:
                nearest.children = [Node(nearest.total, list(nearest.leaves))]
            nearest.total = nearest.total + vector
            nearest.leaves.append(leaf)
            level = nearest.children
            if reached:
                break
        level.append(Node(vector, [leaf]))
    return top
