"""Checks a plan against the graph, before any prose is paid for."""

from collections.abc import Iterator

from novelmem.language.phrases import phrase
from novelmem.progress import Progress
from novelmem.text import bare
from novelmem_agents.plans import Commission, Plan
from novelmem_pipelines.chapter.bearings import Bearings


def objections(plan: Plan, bearings: Bearings) -> Iterator[str]:
    for at, scene in enumerate(plan.scenes, 1):
        for name in dict.fromkeys([*scene.cast, scene.point_of_view]):
            if bearings.is_dead(name) and not scene.flashback:
                yield f"{name} is dead, and can't be present in scene {at}"


def vetted(plan: Plan, asked: Commission, bearings: Bearings, progress: Progress) -> Plan:
    """With what the graph knows added to what must stay true. The dead leave the cast, unless the brief has them."""
    briefed = {bearer.name for bearer in bearings.cast.in_text(asked.brief)}
    scenes, true = [], list[str]()
    for scene in plan.scenes:
        named = [] if scene.flashback else bearings.cast.in_text(scene.text)
        true += [
            phrase(asked.language, "is_dead", name=each.name) for each in named if each.name in bearings.dead
        ]
        true += [
            fact for thing, fact in bearings.gone.items() if len(bare(thing)) > 1 and thing in scene.goal
        ]
        barred = [
            name
            for name in dict.fromkeys([*scene.cast, scene.point_of_view])
            if not scene.flashback
            and (bearer := bearings.cast.find(name))
            and bearer.name in bearings.dead
            and bearer.name not in briefed
        ]
        for name in barred:
            progress.notice(
                f"The plan for chapter {asked.number} had {name}, who is dead, so that was struck out."
            )
        viewpoint = "" if scene.point_of_view in barred else scene.point_of_view
        cast = [name for name in scene.cast if name not in barred]
        scenes.append(scene.model_copy(update={"cast": cast, "point_of_view": viewpoint}))
    return plan.model_copy(
        update={"scenes": scenes, "keep_true": list(dict.fromkeys([*plan.keep_true, *true[:6]]))}
    )
