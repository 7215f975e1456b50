"""One command's work on the writing graph: it takes a chapter as far as it can go without the author."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from langgraph.types import Command
from langsmith import tracing_context

from novelmem.author.accepting import check_acceptable
from novelmem.desk import Desk, storing
from novelmem.errors import InputError
from novelmem.folder.drafts import named_draft
from novelmem.models.chat import WindowTooSmall
from novelmem.text import bare
from novelmem_pipelines.chapter.approval import set_aside
from novelmem_pipelines.chapter.checkpoints import (
    Checkpoints,
    config_of,
    opened_checkpoints,
    sole_writer,
    thread_of,
)
from novelmem_pipelines.chapter.graph import chapter_graph
from novelmem_pipelines.chapter.plan_file import plan_path, read_plan
from novelmem_pipelines.chapter.standing import is_stale, loose_plans, written_of
from novelmem_pipelines.chapter.state import State, Verdict, asked_in
from novelmem_pipelines.chapter.workshop import Workshop
from novelmem_pipelines.crew import crew_of
from novelmem_pipelines.results import Written, cost_of

# It is shown a plan or a draft, and gives None to leave it waiting.
Decide = Callable[[Written], Verdict | None]

_LONGEST_INSTRUCTION = 2000


class Sitting:
    def __init__(self, shop: Workshop, checkpoints: Checkpoints, decide: Decide | None) -> None:
        self.shop, self.checkpoints, self.decide = shop, checkpoints, decide
        self._graph = chapter_graph(shop, checkpoints.saver)
        self._billed = 0  # calls

    def unfinished(self) -> list[State]:
        """In the order of their chapters, once those that the author has since overtaken are cleared away."""
        contents, live = self.shop.desk.contents(), []
        for thread, state in self.checkpoints.states().items():
            if "asked" in state and not is_stale(self.shop.desk.folder, contents, state):
                live.append(state)
            else:
                self.abandon(thread, state)
        live += loose_plans(self.shop.desk, contents, list(live))
        return sorted(live, key=lambda state: asked_in(state).number)

    def abandon(self, thread: str, state: State) -> None:
        if "asked" in state and (kept := set_aside(self.shop, state)):
            self.shop.desk.progress.notice(
                f"Unfinished work on chapter {asked_in(state).number} is kept as {kept}."
            )
        self.checkpoints.drop(thread)

    def drive(self, state: State, resumes: bool, verdict: Verdict | None = None) -> Written:
        """Starts a thread with this state, or resumes its own. `verdict` answers the first interrupt."""
        asked = asked_in(state)
        thread, self.shop.crew.purse.chapter = thread_of(asked), asked.number
        if resumes and not verdict and self._was_edited_since_approval(state):
            state, resumes, verdict = state | {"waiting": "plan"}, False, Verdict("approve")
        answer = self._answer(state, verdict) if verdict else None
        if not resumes:
            other = self.checkpoints.state(thread)  # work on the same chapter as a draft of the author's
            self.abandon(thread, other if other.get("path") != state.get("path") else {})
        state = self._run(thread, None if resumes else state)
        while state.get("waiting") and (answer := answer or self._ask(state)):
            state, answer = self._run(thread, Command(resume=answer)), None
        written, self._billed = self._written(state), len(self.shop.crew.purse.calls)
        if written.cost.calls:
            self.shop.log(asked, f"cost {written.cost}")
        return written

    def finish(self, written: Written, state: State) -> Written:
        if not written.waiting:
            self.checkpoints.drop(thread_of(asked_in(state)))
        return written

    def _written(self, state: State) -> Written:
        return written_of(self.shop.desk.folder, state, cost_of(self.shop.crew.purse.calls[self._billed :]))

    def _run(self, thread: str, given: Any) -> State:
        try:
            self._graph.invoke(given, config_of(thread), durability="sync")
        except WindowTooSmall:
            self.shop.crew.reconnect()
            self.shop.desk.progress.notice(
                "The server's window is smaller than was assumed, so prompts now fit it."
            )
            self._graph = chapter_graph(self.shop, self.checkpoints.saver)
            self._graph.invoke(None, config_of(thread), durability="sync")
        finally:
            self.checkpoints.prune(thread)
        return self.checkpoints.state(thread)

    def _ask(self, state: State) -> dict[str, Any] | None:
        while self.decide and (verdict := self.decide(self._written(state))):
            try:
                return self._answer(state, verdict)
            except InputError as error:
                self.shop.desk.progress.notice(str(error))
        return None

    def _answer(self, state: State, verdict: Verdict) -> dict[str, Any]:
        """Whatever could be wrong with a verdict is found here, before the graph has taken it."""
        desk = self.shop.desk
        answer: dict[str, Any] = {"action": verdict.action, "instruction": verdict.said}
        if verdict.action == "revise":
            self.shop.crew.named(
                "write" if "path" in state or not self.shop.crew.has("plan") else "plan", "`revise`"
            )
            if not bare(verdict.said):
                raise InputError('Say what to change, as in: novelmem revise "End on the knock at the door."')
            if len(verdict.said) > _LONGEST_INSTRUCTION:
                raise InputError(
                    f"An instruction holds at most {_LONGEST_INSTRUCTION:,} characters. Give it in parts."
                )
        if "path" in state and verdict.action == "approve":
            check_acceptable(desk.contents(), named_draft(desk.folder, state["path"]))
        if "path" not in state and verdict.action != "reject":
            answer["plan"] = self._plan_on_file(state)
        return answer

    def _plan_on_file(self, state: State) -> dict[str, Any]:
        asked = asked_in(state)
        plan = read_plan(plan_path(self.shop.desk.folder, asked), asked).model_dump()
        return plan | {"scenes": [*state["plan"]["scenes"][: state.get("unshown", 0)], *plan["scenes"]]}

    def _was_edited_since_approval(self, state: State) -> bool:
        writing = state.get("verdict") == "approve" and "path" not in state and not state.get("waiting")
        on_file = writing and plan_path(self.shop.desk.folder, asked_in(state)).exists()
        return on_file and self._plan_on_file(state) != state["plan"]


@contextmanager
def sitting(
    desk: Desk, max_tokens: int | None = None, max_money: float | None = None, decide: Decide | None = None
) -> Iterator[Sitting]:
    shop = Workshop(desk, crew_of(desk, max_tokens, max_money))
    # Tracing, which LangGraph turns on from the environment, would send the manuscript elsewhere.
    with (
        storing(),
        sole_writer(desk.folder),
        opened_checkpoints(desk.folder) as checkpoints,
        tracing_context(enabled=False),
    ):
        yield Sitting(shop, checkpoints, decide)
