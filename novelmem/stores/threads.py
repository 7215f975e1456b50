"""Threads: what the story has promised, and where it took each promise up again."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from novelmem.records import Thread, ThreadStep
from novelmem.stores.echoes import Step, echoes_of
from novelmem.stores.view import Row, View
from novelmem.text import bare, clip
from novelmem.vectors import unpacked

DORMANT_AFTER = 8  # chapters
_PROMISES = 8
_SAME_TITLE = 0.7


@dataclass
class Strand:
    title: str
    reader: Literal["local", "model"]
    steps: list[tuple[Row, Step]]

    @property
    def is_open(self) -> bool:
        return self.steps[-1][1] != "paid off"


def strands(view: View, promises: Sequence[Row] | None = None) -> list[Strand]:
    """A model's threads, and the promises of the chapters that no model has read, or just those given."""
    read: dict[str, Strand] = {}
    for row in view.entries("thread"):
        key = bare(row.text)
        if key not in read and row.data["step"] != "planted":
            key = _nearest_title(row, read) or key
        read.setdefault(key, Strand(row.text, "model", [])).steps.append((row, row.data["step"]))
    found, taken = list(read.values()), set()
    promises = view.entries("promise") if promises is None else promises
    for promise, echoes in zip(promises, echoes_of(view, promises), strict=True):
        if (promise.origin, promise.start) not in taken:
            steps: list[tuple[Row, Step]] = [(promise, "planted"), *echoes]
            taken |= {(row.origin, row.start) for row, _ in steps}
            found.append(Strand(clip(promise.text, 160), "local", steps))
    return sorted(found, key=lambda strand: view.order(strand.steps[0][0]))


def lasting(view: View, row: Row) -> float:
    return float(row.importance * 0.5 ** (view.age(row.origin) / 20))


def lasting_promises(view: View) -> list[Row]:
    """The few that still weigh most, in reading order. Following each one up is a pass over the book."""
    return sorted(sorted(view.entries("promise"), key=partial(lasting, view))[-_PROMISES:], key=view.order)


def _nearest_title(step: Row, read: dict[str, Strand]) -> str | None:
    """Chapters that were read at the same time couldn't agree on a thread's title."""
    if not read:
        return None
    likeness = unpacked(strand.steps[0][0].vector for strand in read.values()) @ unpacked([step.vector])[0]
    return list(read)[int(likeness.argmax())] if likeness.max() >= _SAME_TITLE else None


def thread_of(view: View, strand: Strand) -> Thread:
    last, step = strand.steps[-1]
    return Thread(
        id=strand.steps[0][0].id,
        title=strand.title,
        state="dormant" if strand.is_open and view.age(last.origin) >= DORMANT_AFTER else step,
        reader=strand.reader,
        steps=[ThreadStep(step=step, source=view.source(row)) for row, step in strand.steps],
    )
