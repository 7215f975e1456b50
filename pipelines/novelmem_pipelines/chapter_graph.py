"""The writing graph for one chapter: recall, plan, then gather and draft for each scene, save and commit."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypedDict

from langgraph.graph import END, START, StateGraph

from novelmem.book import Book, desk_of
from novelmem.context.build import LEAST_BUDGET
from novelmem.context.pieces import Need
from novelmem.errors import InputError, ModelError
from novelmem.folder.chapter_files import chapter_text, parse_chapter
from novelmem.folder.drafts import next_heading, save_draft
from novelmem.folder.files import unused, write_file
from novelmem.folder.outline import read_outline
from novelmem.folder.worklog import log
from novelmem.index.terms import terms_of
from novelmem.language.phrases import phrase
from novelmem.models.purse import Metered
from novelmem.retrieval.query import matches
from novelmem.stores.view import View
from novelmem.text import clip, count_words, estimate_tokens
from novelmem.tree.summaries import Summaries
from novelmem_agents import decision, execution
from novelmem_agents.asking import InvalidReply, Prompt
from novelmem_agents.decision import Commission, Plan, Secret
from novelmem_pipelines.prompts import save_prompt

_MARGIN = 250  # tokens of the window kept for the chat template and for a retry
_COMING_BRIEFS = 2
_STORY_FROM = 2500  # a smaller budget has no room for the whole story's summary


class State(TypedDict, total=False):
    request: str  # a digest of the command, which only the same command resumes
    last: int  # the last chapter of the run
    asked: dict[str, Any]
    budget: int
    accept: bool
    plan: dict[str, Any]
    scenes: list[str]
    path: str


class ChapterGraph:
    def __init__(self, book: Book, model: Metered) -> None:
        self.book, self.desk, self.model = book, desk_of(book), model
        # A prompt is never checkpointed: a resumed run builds it again, from the book as it is by then.
        self._prompt: Prompt | None = None

    def compiled(self, checkpoints: Any) -> Any:
        graph = StateGraph(State)
        for node in (self.recall, self.plan, self.gather, self.draft, self.save, self.commit):
            graph.add_node(node.__name__, node)
        for before, after in ((START, "recall"), ("recall", "plan"), ("plan", "gather"), ("gather", "draft")):
            graph.add_edge(before, after)
        graph.add_conditional_edges(
            "draft", lambda s: "gather" if len(s["scenes"]) < len(s["plan"]["scenes"]) else "save"
        )
        graph.add_conditional_edges("save", lambda state: "commit" if state["accept"] else END)
        graph.add_edge("commit", END)
        return graph.compile(checkpointer=checkpoints)

    def _room(self, budget: int, prompt: Prompt, reply: int) -> int:
        """The tokens that the memory may take beside the rest of a prompt and its reply."""
        room = self.model.window - estimate_tokens(prompt.system + prompt.user) - reply - _MARGIN
        if room < LEAST_BUDGET:
            raise InputError(
                f"A window of {self.model.window:,} tokens has no room for the memory beside this scene. "
                "Ask for more --scenes or fewer --words, or raise model.window."
            )
        return min(budget, room)

    def _prepared(self, state: State, prepare: Callable[[State], State]) -> Prompt:
        while self._prompt is None:
            prepare(state)
        prompt, self._prompt = self._prompt, None
        return prompt

    def recall(self, state: State) -> State:
        asked, desk = Commission(**state["asked"]), self.desk
        outline, contents = read_outline(desk.folder), desk.contents()
        later = range(asked.number + 1, asked.number + 1 + _COMING_BRIEFS)
        briefs = {
            phrase(asked.language, "heading", number=n): text
            for n in later
            if (text := outline.brief(n, contents))
        }
        coming = "\n".join(
            phrase(asked.language, "labelled", label=k, text=clip(v, 300)) for k, v in briefs.items()
        )
        story = desk.view(_story) if state["budget"] >= _STORY_FROM else ""
        bare_prompt = decision.plan_prompt(asked, "", story, coming)
        budget = max(LEAST_BUDGET, state["budget"] - estimate_tokens(story))
        budget = self._room(budget, bare_prompt, decision.plan_tokens(asked.scenes))
        need = Need(asked.brief, budget, pending=desk.pending(contents, asked.number))
        context = desk.context(asked.number, need, secrets=True)
        prompt = decision.plan_prompt(asked, context.text, story, coming)
        save_prompt(desk.folder, asked.number, 0, prompt, context)
        self._prompt = prompt
        return {}

    def plan(self, state: State) -> State:
        asked, progress = Commission(**state["asked"]), self.desk.progress
        prompt, secrets = self._prepared(state, self.recall), self.desk.view(partial(_secrets, asked.number))
        progress.advance(f"Planning chapter {asked.number}", 0, 1)
        try:
            plan = decision.make_plan(self.model, asked, prompt, secrets)
        except InvalidReply:
            progress.notice(f"{self.model.name} twice gave no valid plan, so one was made from the brief.")
            plan = decision.plan_from_brief(asked)
        progress.advance(f"Planning chapter {asked.number}", 1, 1)
        plan.title = (
            read_outline(self.desk.folder).chapter_title(asked.number, self.desk.contents()) or plan.title
        )
        log(
            self.desk.folder,
            f"Planned chapter {asked.number}: {' / '.join(scene.goal for scene in plan.scenes)}",
        )
        return {"plan": plan.model_dump(), "scenes": []}

    def gather(self, state: State) -> State:
        asked, plan, at, desk = (
            Commission(**state["asked"]),
            Plan(**state["plan"]),
            len(state["scenes"]),
            self.desk,
        )
        scene, words = plan.scenes[at], _scene_words(state)
        pending = desk.pending(desk.contents(), asked.number)
        if at:
            so_far = parse_chapter(f"drafts/{asked.number:04}.md", self._text(state, state["scenes"]))
            pending.append((phrase(asked.language, "draft", number=asked.number), so_far))
        cast = desk.view(lambda view: view.cast)
        seen = "\n".join([*cast.bearer, *(file.body for _, file in pending)])
        strangers = [
            name for name in scene.cast if not cast.in_text(name) and name not in seen and not name.islower()
        ]
        prompt_with = partial(
            execution.scene_prompt, asked, plan, at, words, strangers=strangers if cast.members else []
        )
        # Half as much again, since a model may run over.
        budget = self._room(
            state["budget"], prompt_with(""), execution.scene_tokens(asked.language, words) * 3 // 2
        )
        viewpoint = scene.point_of_view if cast.find(scene.point_of_view) else None
        about = " ".join([scene.goal, scene.place, *([asked.brief] if len(plan.scenes) == 1 else [])])
        context = desk.context(asked.number, Need(about, budget, scene.kind, viewpoint, scene.cast, pending))
        prompt = prompt_with(context.text)
        save_prompt(desk.folder, asked.number, at + 1, prompt, context)
        self._prompt = prompt
        return {}

    def draft(self, state: State) -> State:
        asked, folder = Commission(**state["asked"]), self.desk.folder
        prompt = self._prepared(state, self.gather)
        scene = execution.write_scene(
            self.model, asked.language, prompt, _scene_words(state), self.desk.progress
        )
        scenes = [*state["scenes"], scene.text]
        if not scene.whole:
            path = unused(folder.drafts / f"incomplete-{asked.number:04}.md")
            write_file(path, self._text(state, scenes))
            raise ModelError(
                f"{self.model.name} kept stopping mid-sentence, so no chapter was added. What it wrote is in "
                f"{folder.relative(path)}. Run the command again to retry that scene, or ask for more --scenes."
            )
        return {"scenes": scenes}

    def save(self, state: State) -> State:
        draft = save_draft(self.desk.folder, state["asked"]["number"], self._text(state, state["scenes"]))
        return {"path": draft.path}

    def commit(self, state: State) -> State:
        return {"path": self.book.accept(state["path"]).path}

    def _text(self, state: State, scenes: list[str]) -> str:
        asked, contents = Commission(**state["asked"]), self.desk.contents()
        like = next((chapter.heading for chapter in reversed(contents.chapters) if chapter.number), "")
        heading = next_heading(
            asked.language, contents.own_number(asked.number), state["plan"]["title"], like
        )
        settings = [(scene["place"], scene["point_of_view"]) for scene in state["plan"]["scenes"]]
        # A scene in the same place and the same head reads on, with no break.
        marked = [
            f"* * *\n\n{text}" if at and settings[at] != settings[at - 1] else text
            for at, text in enumerate(scenes)
        ]
        return chapter_text(heading, "\n\n".join(marked))


def _scene_words(state: State) -> int:
    """An even share of what is left, so that a long scene is made up for, within reason."""
    words, planned = state["asked"]["words"], len(state["plan"]["scenes"])
    left = (words - sum(map(count_words, state["scenes"]))) // (planned - len(state["scenes"]))
    return int(min(max(left, words // planned // 2), words // planned * 3 // 2))


def _story(view: View) -> str:
    return clip(Summaries(view).whole().text, 2400 if view.language == "en" else 700)


def _secrets(number: int, view: View) -> list[Secret]:
    """Those that are still unrevealed in a chapter."""
    planning = View(view.snapshot, view.snapshot.contents.find(number) or 0, writing=True, secrets=True)
    units, secrets = view.snapshot.searchable.units, []
    for row in planning.entries("note"):
        if planning.origins[row.origin].reveal > planning.point:
            words = frozenset(terms_of(row.text)).difference(terms_of(" ".join(row.data["names"])))
            secrets.append(
                Secret(words, frozenset(word for word in words if not matches(planning, word)[units].any()))
            )
    return secrets
