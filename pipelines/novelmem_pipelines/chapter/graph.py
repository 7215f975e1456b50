"""The writing graph.

inquire* -> recall -> plan -> (author) -> [ gather -> draft -> review <-> revise ] -> save
              ^------------------ a finding breaks the plan ----------------'
save -> recheck -> (author: approve, revise or reject) -> commit -> learn
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from langgraph.graph import END, START, StateGraph

from novelmem_pipelines.chapter.approval import Approval
from novelmem_pipelines.chapter.drafting import Drafting
from novelmem_pipelines.chapter.planning import Planning
from novelmem_pipelines.chapter.reviewing import Reviewing
from novelmem_pipelines.chapter.reworking import rework
from novelmem_pipelines.chapter.state import State
from novelmem_pipelines.chapter.workshop import Workshop


def _entry(state: State) -> str:
    """A draft or a plan that is already there can be taken up with no checkpoint of its own."""
    return "approve_draft" if "path" in state else "approve_plan" if "plan" in state else "inquire"


def _after_review(state: State) -> str:
    if state["reviewed"] < len(state["scenes"]):
        return "revise"
    return "gather" if len(state["scenes"]) < len(state["plan"]["scenes"]) else "save"


def _after_verdict(state: State) -> str:
    if state["verdict"] == "reject":
        return "reject"
    if "path" in state:
        return "recheck" if state["verdict"] == "approve" else "rework"
    if state["verdict"] == "revise":
        return "recall"
    written = len(state["scenes"])  # before the plan was edited
    return "gather" if written <= state.get("reviewed", 0) and state["plan"]["scenes"][written:] else "review"


_NEXT: dict[str, str | Callable[[State], str]] = {
    START: _entry,
    "inquire": lambda state: "inquire" if state["inquiring"] else "recall",
    "recall": "make_plan",
    "make_plan": lambda state: "show_plan" if state["shows_plan"] else "gather",
    "show_plan": "approve_plan",
    "approve_plan": _after_verdict,
    "gather": "draft",
    "draft": lambda state: "review" if state["answers"] is None else "gather",
    "review": _after_review,
    "revise": lambda state: "recall" if state["broken"] else "review",
    "save": "recheck",
    "recheck": lambda state: "approve_draft" if state["waiting"] else "commit",
    "approve_draft": _after_verdict,
    "rework": "recheck",
    "commit": "learn",
    "learn": END,
    "reject": END,
}


def chapter_graph(shop: Workshop, checkpoints: Any) -> Any:
    planning, drafting, reviewing, approval = Planning(shop), Drafting(shop), Reviewing(shop), Approval(shop)
    steps: dict[str, Any] = {
        "inquire": planning.inquire,
        "recall": planning.recall,
        "make_plan": planning.plan,
        "show_plan": approval.show_plan,
        "approve_plan": approval.approve_plan,
        "gather": drafting.gather,
        "draft": drafting.draft,
        "review": reviewing.review,
        "revise": reviewing.revise,
        "save": approval.save,
        "recheck": approval.recheck,
        "approve_draft": approval.approve_draft,
        "rework": partial(rework, shop),
        "commit": approval.commit,
        "learn": approval.learn,
        "reject": approval.reject,
    }
    graph = StateGraph(State)
    for name, step in steps.items():
        graph.add_node(name, step)
    for name, following in _NEXT.items():
        if isinstance(following, str):
            graph.add_edge(name, following)
        else:
            graph.add_conditional_edges(name, following)
    return graph.compile(checkpointer=checkpoints)
