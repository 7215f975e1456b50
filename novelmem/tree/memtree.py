"""MemTree: each scene descends to the topic most like it, for as long as the likeness is high enough."""

import math
from dataclasses import dataclass, field
from itertools import groupby

from novelmem.records import Chapter
from novelmem.stores.view import View
from novelmem.vectors import Vectors, normalised

# The paper's 0.4 is for raw cosines, which differ widely between embedders. These are of centred vectors.
_THRESHOLD = 0.12
_RISE = 1.5
_DEEPEST = 4
_ARC_CHAPTERS = 10


@dataclass
class Node:
    total: Vectors
    leaves: list[int]  # the scenes below it, in reading order
    children: list["Node"] = field(default_factory=list)


def arcs(view: View) -> list[list[Chapter]]:
    """Runs of ten chapters within a part. They are counted from its start, so that new chapters move none."""
    parts = [list(run) for _, run in groupby(view.chapters, key=lambda chapter: chapter.part)]
    found: list[list[Chapter]] = []
    for part in parts:
        count = 0
        for at, chapter in enumerate(part):
            if not at or (chapter.number is not None and count and not count % _ARC_CHAPTERS):
                found.append([])
            found[-1].append(chapter)
            count += chapter.number is not None
    return found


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
