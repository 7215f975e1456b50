"""The Decision agent's steps: it questions the memory, is given a context, and plans."""

from dataclasses import dataclass, replace
from functools import partial

from novelmem.context.build import build_context
from novelmem.context.pieces import Need
from novelmem.folder.blueprint import read_blueprint
from novelmem.folder.contents import Contents
from novelmem.folder.outline import read_outline
from novelmem.folder.replies import kept_reply, reply_path
from novelmem.language.phrases import phrase
from novelmem.records import Context
from novelmem.stores.view import View
from novelmem.text import bare, clip, count_words, estimate_tokens
from novelmem_agents import decision, inquiry
from novelmem_agents.asking import InvalidReply, Prompt, fenced
from novelmem_agents.plans import Commission, Plan, plan_from_brief
from novelmem_pipelines.chapter.bearings import bearings_of, numbered
from novelmem_pipelines.chapter.lookups import answered, looked_up, passage_about
from novelmem_pipelines.chapter.pacing import Pacing, recent_plans, settled_by
from novelmem_pipelines.chapter.plan_file import plan_text
from novelmem_pipelines.chapter.state import State, asked_in, plan_in
from novelmem_pipelines.chapter.vetting import objections, vetted
from novelmem_pipelines.chapter.workshop import Workshop, room_for, within
from novelmem_pipelines.prompts import save_prompt

_INQUIRIES = 2
_COMING_BRIEFS = 2
_STORY_FROM = 2500  # a smaller budget has no room for the whole story's summary
# The most of the window that each may take.
_CAST_SHARE, _FOUND_SHARE, _STAGE_SHARE, _COMING_SHARE, _REFUSED_SHARE = 0.08, 0.18, 0.05, 0.02, 0.1


@dataclass(frozen=True)
class _Survey:
    pacing: Pacing
    contents: Contents
    title: str  # that the outline gives the chapter
    outline: str  # this and `story` are fenced
    story: str


class Planning:
    def __init__(self, shop: Workshop) -> None:
        self._shop = shop
        self._surveyed: _Survey | None = None
        self._prompt: Prompt | None = None

    def _survey(self, state: State) -> _Survey:
        self._surveyed = self._surveyed or self._shop.before(asked_in(state), partial(self._look, state))
        return self._surveyed

    def _look(self, state: State, view: View) -> _Survey:
        asked, folder, contents = asked_in(state), self._shop.desk.folder, view.snapshot.contents
        code, window = asked.language, self._shop.crew.for_writing("plan").window
        outline, blueprint, recent = (
            read_outline(folder),
            read_blueprint(folder),
            recent_plans(folder, asked.number),
        )
        bearings = bearings_of(view, settled_by(recent))
        themes = [
            line for block in outline.blocks if block.kind == "themes" for line in block.text.split("\n")
        ]
        stage, letters = blueprint.stage_of(asked.number), 4 if code == "en" else 1  # in a token
        cast = within([item.text for item in blueprint.cast], int(_CAST_SHARE * window))
        stages = [clip(stage.text, int(_STAGE_SHARE * window * letters))] if stage else []
        coming = [
            phrase(
                code,
                "labelled",
                label=phrase(code, "heading", number=number),
                text=clip(brief, int(_COMING_SHARE * window * letters)),
            )
            for number in range(asked.number + 1, asked.number + 1 + _COMING_BRIEFS)
            if asked.number and (brief := outline.brief(number, contents))
        ]
        roomy = min(state["budget"], window // 2) >= _STORY_FROM
        story = fenced("story", bearings.story if roomy else "")
        story += "" if self._shop.is_small("plan") else fenced("threads", numbered(code, bearings.threads))
        return _Survey(
            Pacing(
                asked.number, blueprint, [clip(theme, 100) for theme in themes if theme], recent, bearings
            ),
            contents,
            outline.chapter_title(asked.number, contents),
            fenced("outline", "\n".join([*cast, *stages])),
            story + fenced("later", "\n".join(coming)),
        )

    def _found(self, state: State) -> str:
        room = int(_FOUND_SHARE * self._shop.crew.for_writing("plan").window)
        return fenced("found", "\n".join(within(state.get("found", []), room)))

    def inquire(self, state: State) -> State:
        shop, asked = self._shop, asked_in(state)
        if not shop.before(asked, partial(shop.looks_back, "plan")):
            return {"inquiring": False}
        survey, rounds = self._survey(state), state.get("inquiries", 0) + 1
        material = survey.outline + survey.story + self._found(state) + fenced("brief", asked.brief)
        shop.desk.progress.advance(f"Looking back for chapter {asked.number}", 0, 1)
        try:
            reply = inquiry.inquire(shop.crew.for_writing("plan"), asked.language, material, asked.number)
        except InvalidReply:  # the context alone will do
            return {"inquiring": False}
        found = [self._answer(asked, lookup) for lookup in reply.lookups]
        if found:
            shop.log(asked, f"looked up {' / '.join(lookup.about for lookup in reply.lookups)}")
        return {
            "found": list(dict.fromkeys([*state.get("found", []), *found])),
            "inquiries": rounds,
            "inquiring": reply.more and bool(found) and rounds < _INQUIRIES,
        }

    def _answer(self, asked: Commission, lookup: inquiry.Lookup) -> str:
        shop, code = self._shop, asked.language
        passage = (
            shop.before(asked, partial(passage_about, about=lookup.about))
            if lookup.tool == "reading"
            else None
        )
        if passage:
            label, text = passage
            read = partial(inquiry.read_closely, shop.crew.for_writing("plan"), code, text)
            try:
                reading = kept_reply(
                    reply_path(shop.desk.folder, "reading", text), inquiry.CloseReading, read
                )
                lines = [phrase(code, "passage", label=label, text=said) for _, said in reading if bare(said)]
                return answered(code, lookup.about, lines)
            except InvalidReply:
                pass
        return shop.before(asked, partial(looked_up, lookup=lookup))

    def recall(self, state: State) -> State:
        shop, asked, survey = self._shop, _rest_of(state), self._survey(state)
        model, short = shop.crew.for_writing("plan"), shop.is_small("plan")
        plan, scenes = plan_in(state) if "plan" in state else None, state.get("scenes", [])
        directions = [*([] if short else survey.pacing.directions()), *state.get("directions", [])[-3:]]
        directions += (
            ["The latest text is this chapter's own opening, so plan only the rest."] if scenes else []
        )
        refused = (
            within(
                plan_text(asked.language, plan, len(scenes)).split("\n"), int(_REFUSED_SHARE * model.window)
            )
            if plan
            else []
        )
        rest = (
            survey.story
            + self._found(state)
            + fenced("plan", "\n".join(refused))
            + fenced("brief", asked.brief)
        )

        def prompt_with(memory: str) -> Prompt:
            return decision.plan_prompt(
                asked, survey.outline + fenced("memory", memory) + rest, directions, short
            )

        budget = state["budget"] - estimate_tokens(survey.story)
        budget = room_for(model, budget, prompt_with(""), decision.plan_tokens(asked.scenes, short))
        need = Need(asked.brief, budget, pending=shop.pending(survey.contents, asked, plan, scenes))
        context: Context = shop.before(asked, lambda view: build_context(view, str(asked.number), need), True)
        self._prompt = prompt_with(context.text)
        save_prompt(shop.desk.folder, asked.number, 0, self._prompt, context, kept=len(scenes))
        return {}

    def plan(self, state: State) -> State:
        shop, asked, progress = self._shop, _rest_of(state), self._shop.desk.progress
        while self._prompt is None:  # the run was resumed here
            self.recall(state)
        survey, model, short = self._survey(state), shop.crew.for_writing("plan"), shop.is_small("plan")
        prompt, bearings, self._prompt, self._surveyed = self._prompt, survey.pacing.bearings, None, None
        progress.advance(f"Planning chapter {asked.number}", 0, 1)

        def objected(plan: Plan) -> list[str]:
            paced = () if short or state.get("scenes") else survey.pacing.objections(plan)
            found = [*objections(plan, bearings), *paced]
            if found:
                shop.log(asked, f"a plan went back, as {'; '.join(found)}")
            return found

        titles, tells = (
            [thread.title for thread in bearings.threads],
            partial(bearings.tells, brief=asked.brief),
        )
        try:
            plan = decision.make_plan(model, asked, prompt, short, titles, tells, objected)
        except InvalidReply:
            if state.get("instruction"):  # a plan from the brief would ignore the author
                raise
            progress.notice(f"{model.name} twice gave no valid plan, so one was made from the brief.")
            plan = plan_from_brief(asked)
        progress.advance(f"Planning chapter {asked.number}", 1, 1)
        plan = vetted(plan, asked, bearings, progress)
        if written := len(state.get("scenes", [])):
            earlier = plan_in(state)
            plan.title, plan.scenes = earlier.title, [*earlier.scenes[:written], *plan.scenes]
        plan.title = survey.title or plan.title
        shop.log(asked, f"planned {' / '.join(scene.goal for scene in plan.scenes)}")
        for decided in plan.decisions:
            shop.log(asked, f"decided {decided}")
        return {"plan": plan.model_dump(), "instruction": ""}


def _rest_of(state: State) -> Commission:
    """What is still to be planned. After a replan, the scenes that passed their review stand."""
    asked, scenes = asked_in(state), state.get("scenes", [])
    left = max(1, asked.scenes - len(scenes))
    words = max(asked.words - sum(map(count_words, scenes)), left * asked.words // asked.scenes // 2)
    return replace(asked, words=words, scenes=left)
