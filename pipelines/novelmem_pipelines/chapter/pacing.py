"""Watches a book's shape across chapters: its pace, its themes, and the threads that fall due."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pydantic import ValidationError

from novelmem.folder.blueprint import Blueprint
from novelmem.folder.files import read_text, write_file
from novelmem.folder.layout import Folder
from novelmem.index.terms import terms_of
from novelmem_agents.plans import Plan
from novelmem_pipelines.chapter.bearings import Bearings

_RECENT = 12
_RUT = 3  # chapters
_PAID_IN_A_CHAPTER = 2  # that a chapter can comfortably settle
_MOST_DUE = 5
_SAME_GOAL = 0.75
_TELLING_WORDS = 6


def keep_plan(folder: Folder, number: int, plan: Plan | None) -> None:
    path = folder.plans / f"{number:04}.json"
    if plan:
        write_file(path, plan.model_dump_json(indent=1))
    else:
        path.unlink(missing_ok=True)


def recent_plans(folder: Folder, before: int) -> dict[int, Plan]:
    plans = {}
    for number in range(max(1, before - _RECENT), before):
        try:
            plans[number] = Plan.model_validate_json(read_text(folder.plans / f"{number:04}.json"))
        except ValidationError:  # the author wrote that chapter
            continue
    return plans


def settled_by(plans: dict[int, Plan]) -> list[str]:
    return [title for plan in plans.values() for scene in plan.scenes for title in scene.pay_off]


@dataclass(frozen=True)
class Pacing:
    number: int
    blueprint: Blueprint
    themes: Sequence[str]
    recent: dict[int, Plan]
    bearings: Bearings

    @property
    def left(self) -> int | None:
        """Chapters to the end of the outline, this one included."""
        last = self.blueprint.last_chapter
        return last - self.number + 1 if last and last >= self.number else None

    @property
    def due(self) -> int:
        """How many threads this chapter must settle, if all are to be settled by the end."""
        if self.left is None or self.bearings.owed <= _PAID_IN_A_CHAPTER * (self.left - 1):
            return 0
        return min(math.ceil(self.bearings.owed / self.left), _MOST_DUE)

    def directions(self) -> Iterator[str]:
        if stage := self.blueprint.stage_of(self.number):
            at, of = self.number - stage.first + 1, stage.last - stage.first + 1
            edge = "so it reaches the stage's end" if at == of else "so leave the stage's end for later"
            yield f"It is chapter {at} of the {of} in its stage, {edge}."
        if self.left == 1:
            yield "It is the book's last chapter: end the story, and plant nothing."
        if self.due:
            yield f"Open threads must be settled before the book ends, so pay off at least {self.due} here."
        threads = enumerate(self.bearings.threads, 1)
        if dormant := [f"T{number}" for number, thread in threads if thread.dormant][:2]:
            yield f"Long untouched, and worth a return if it fits: {', '.join(dormant)}."
        yield from self._ruts()

    def _ruts(self) -> Iterator[str]:
        last = list(self.recent.values())[-_RUT:]
        if len(last) < _RUT:
            return
        scenes = [scene for plan in last for scene in plan.scenes]
        if len(kinds := {scene.kind for scene in scenes}) == 1:
            yield f"The last {_RUT} chapters were all {kinds.pop()}, so change the pace if the brief allows."
        if len(places := {scene.place for scene in scenes}) == 1 and all(places):
            yield f"The last {_RUT} chapters kept to one place, so move if the brief allows."
        served = {term for plan in last for term in terms_of(plan.theme)}
        idle = [theme for theme in self.themes if _share(set(terms_of(theme)), served) < 0.5]
        if served and idle:
            yield f"A theme that the last {_RUT} chapters left aside: {idle[self.number % len(idle)]}"

    def objections(self, plan: Plan) -> Iterator[str]:
        paid = {title for scene in plan.scenes for title in scene.pay_off}
        if len(paid) < self.due:
            yield f"it pays off {len(paid)} open threads, and must pay off {self.due}"
        for at, scene in enumerate(plan.scenes, 1):
            goal = set(terms_of(scene.goal))
            for number, earlier in self.recent.items() if len(goal) >= _TELLING_WORDS else ():
                if any(_same(goal, set(terms_of(other.goal))) for other in earlier.scenes):
                    yield f"scene {at} repeats a scene of chapter {number}"
                    break


def _share(words: set[str], among: set[str]) -> float:
    return len(words & among) / max(1, len(words))


def _same(first: set[str], second: set[str]) -> bool:
    return min(_share(first, second), _share(second, first)) >= _SAME_GOAL
