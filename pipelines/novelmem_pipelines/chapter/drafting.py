"""The Execution agent's steps: a context for each scene, and its prose."""

from dataclasses import dataclass
from functools import partial

from novelmem.context.build import build_context
from novelmem.context.pieces import Need
from novelmem.errors import ModelError
from novelmem.folder.blueprint import read_blueprint
from novelmem.folder.files import unused, write_file
from novelmem.stores.view import View
from novelmem.text import count_words
from novelmem_agents import execution
from novelmem_agents.asking import Prompt
from novelmem_agents.execution import Briefing, Writer
from novelmem_agents.inquiry import Lookup
from novelmem_pipelines.chapter.lookups import looked_up
from novelmem_pipelines.chapter.state import State, asked_in, plan_in
from novelmem_pipelines.chapter.workshop import Workshop, draft_of, room_for, within
from novelmem_pipelines.prompts import save_prompt

_CAST_SHARE = 0.08  # of the window
_MOST_OVERRUN = 1.6


@dataclass(frozen=True)
class _Gathered:
    prompt: Prompt
    told: Briefing
    shown: str
    ending: str


class Drafting:
    def __init__(self, shop: Workshop) -> None:
        self._shop = shop
        self._gathered: _Gathered | None = None
        self._asked = self._given = 0  # words, over the whole sitting

    def gather(self, state: State) -> State:
        self._gathered = self._shop.before(asked_in(state), partial(self._gather, state))
        return {}

    def _gather(self, state: State, view: View) -> _Gathered:
        shop, asked, plan, at = self._shop, asked_in(state), plan_in(state), len(state["scenes"])
        scene, model, cast = plan.scenes[at], shop.crew.for_writing("write"), view.cast
        pending = shop.pending(view.snapshot.contents, asked, plan, state["scenes"])
        blueprint, seen = (
            read_blueprint(shop.desk.folder),
            "\n".join([*cast.bearer, *(f.body for _, f in pending)]),
        )
        begun = bool(view.chapters or pending)
        told = Briefing(
            words=min(self._words(state), execution.longest_scene(asked.language, model.window)),
            strangers=[
                name
                for name in scene.cast
                if view.chapters and not (cast.in_text(name) or name in seen or name.islower())
            ],
            people=within(blueprint.people(scene.cast), int(_CAST_SHARE * model.window)),
            notes=state.get("notes", []),
            found=state.get("answers") or "",
            may_probe=state.get("answers") is None and shop.looks_back("write", view),
            begins_book=not begun,
            ends_book=asked.number == blueprint.last_chapter,
        )
        prompt_with = partial(execution.scene_prompt, asked, plan, at, told)
        # Half as much again, since a model may run over.
        reply = execution.scene_tokens(asked.language, told.words) * 3 // 2
        budget = room_for(model, state["budget"], prompt_with(""), reply)
        viewpoint = scene.point_of_view if cast.find(scene.point_of_view) else None
        about = " ".join(
            [scene.goal, scene.place, *scene.pay_off, *([] if plan.scenes[1:] else [asked.brief])]
        )
        need = Need(about, budget, scene.kind, viewpoint, scene.cast, pending)
        context = build_context(view, str(asked.number), need)
        prompt = prompt_with(context.text)
        save_prompt(shop.desk.folder, asked.number, at + 1, prompt, context)
        ending = "\n".join(item.text for item in context.items if item.section == "latest")
        return _Gathered(prompt, told, "\n".join([context.text, told.found, *state["scenes"]]), ending)

    def _words(self, state: State) -> int:
        """The scene's share of what is left, within reason, and less from a model that has been running over."""
        planned, at = [scene.words for scene in plan_in(state).scenes], len(state["scenes"])
        left = (sum(planned) - sum(map(count_words, state["scenes"]))) / sum(planned[at:])
        overrun = min(max(self._given / self._asked, 1), _MOST_OVERRUN) if self._asked else 1
        return max(1, round(planned[at] * min(max(left, 0.5), 1.5) / overrun))

    def draft(self, state: State) -> State:
        shop, asked = self._shop, asked_in(state)
        while self._gathered is None:  # the run was resumed here
            self.gather(state)
        gathered, model, self._gathered = self._gathered, shop.crew.for_writing("write"), None
        task, planned = f"Writing chapter {asked.number}", len(state["plan"]["scenes"])
        shop.desk.progress.advance(task, len(state["scenes"]), planned)
        writer = Writer(model, asked.language, shop.desk.progress, gathered.shown, gathered.ending)
        scene = writer.write(gathered.prompt, gathered.told)
        if scene.questions and gathered.told.may_probe:
            shop.log(asked, f"the writer looked up {' / '.join(scene.questions)}")
            lookups = [Lookup(tool="search", about=question) for question in scene.questions]
            return {
                "answers": shop.before(
                    asked, lambda view: "\n".join(looked_up(view, each) for each in lookups)
                )
            }
        scenes = [*state["scenes"], scene.text]
        if not scene.whole:
            path = unused(shop.desk.folder.drafts / f"incomplete-{asked.number:04}.md")
            write_file(path, draft_of(shop.desk.contents(), asked, plan_in(state), scenes).text)
            raise ModelError(
                f"{model.name} kept stopping mid-sentence, so no chapter was added. What it wrote is in "
                f"{shop.desk.folder.relative(path)}. Run the command again to retry that scene, "
                "or ask for more --scenes."
            )
        self._asked, self._given = self._asked + gathered.told.words, self._given + count_words(scene.text)
        return {"scenes": scenes, "answers": None, "rounds": 0}
