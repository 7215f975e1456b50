"""What the graph checkpoints. It holds what was paid for, and never a prompt: those are built anew."""

from dataclasses import dataclass
from typing import Any, Literal, TypedDict

from novelmem.folder.private import without_private
from novelmem.records import Finding
from novelmem_agents.plans import Commission, Plan


class State(TypedDict, total=False):
    request: str  # a digest of the command, which only the same command resumes
    asked: dict[str, Any]
    budget: int
    accept: bool
    strict: bool
    shows_plan: bool

    inquiries: int
    inquiring: bool
    found: list[str]  # the answers to the planner's lookups
    directions: list[str]  # for the planner: the author's instructions, and why a plan failed
    plan: dict[str, Any]
    replans: int
    shown: str  # a digest of the plan's file, as it was written
    unshown: int  # scenes that were written by then, and aren't in the file

    scenes: list[str]
    reviewed: int  # scenes that are done with
    answers: str | None  # to the questions of the writer of the scene in hand, once it has asked
    rounds: int  # of revision, for the scene in hand
    notes: list[str]  # working notes: what revisions settled
    broken: bool  # the scene in hand can't be mended within the plan
    mended: int
    findings: list[dict[str, Any]]
    unchecked: str | None  # why the model didn't finish the last review

    path: str
    checked: str  # a digest of the draft as it was last reviewed
    impact: list[dict[str, Any]]
    waiting: Literal["plan", "draft"] | None
    verdict: str
    instruction: str
    accepted: bool


@dataclass(frozen=True)
class Verdict:
    """The author's answer to a plan or a draft."""

    action: Literal["approve", "revise", "reject"]
    instruction: str = ""

    @property
    def said(self) -> str:
        """What a model may be told of the instruction."""
        return without_private(self.instruction).strip()


def asked_in(state: State) -> Commission:
    return Commission(**state["asked"])


def plan_in(state: State) -> Plan:
    return Plan(**state["plan"])


def findings_in(state: State) -> list[Finding]:
    return [Finding(**each) for each in state.get("findings", ())]
