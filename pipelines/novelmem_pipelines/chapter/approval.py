"""The steps at which the author decides, and those that make a draft a chapter."""

from functools import partial

from langgraph.types import interrupt

from novelmem.author import accepting
from novelmem.continuity.impact import impact_of_text
from novelmem.folder.chapter_files import parse_chapter
from novelmem.folder.decisions import flush_decisions, keep_decisions
from novelmem.folder.drafts import named_draft, save_draft, shelve
from novelmem.folder.files import read_text, write_file
from novelmem.language.phrases import phrase
from novelmem.text import count_words, digest
from novelmem_pipelines.chapter.pacing import keep_plan
from novelmem_pipelines.chapter.plan_file import plan_path, plan_text
from novelmem_pipelines.chapter.reviewing import checked
from novelmem_pipelines.chapter.state import State, asked_in, plan_in
from novelmem_pipelines.chapter.workshop import Workshop, draft_of
from novelmem_pipelines.reading import read_with

_LEEWAY = 0.2


class Approval:
    def __init__(self, shop: Workshop) -> None:
        self._shop, self._desk, self._folder = shop, shop.desk, shop.desk.folder

    def show_plan(self, state: State) -> State:
        asked = asked_in(state)
        code, written = asked.language, len(state["scenes"])
        text = f"<!-- {phrase(code, 'plan_help')} -->\n\n{plan_text(code, plan_in(state), written)}\n"
        self._keep_edited_plan(state)
        write_file(plan_path(self._folder, asked), text)
        return {"waiting": "plan", "shown": digest(text), "unshown": written}

    def _keep_edited_plan(self, state: State) -> None:
        """Its file is about to go, and may hold words of the author's that the plan has no place for."""
        path = plan_path(self._folder, asked_in(state))
        if path.exists() and digest(read_text(path)) != state.get("shown"):
            kept = shelve(self._folder, path.name, path.read_bytes())
            self._shop.log(asked_in(state), f"the plan as the author left it is kept as {kept}")

    def approve_plan(self, state: State) -> State:
        """The author's edits come with the verdict, already read, so that nothing here can fail and be replayed."""
        verdict = interrupt("plan")
        said = [f"Change the plan above as the author asks: {verdict['instruction']}"]
        plan, scenes = verdict.get("plan", state["plan"]), state["scenes"]
        old, new = state["plan"]["scenes"], plan["scenes"]
        stand = next((at for at in range(len(scenes)) if new[at : at + 1] != [old[at]]), len(scenes))
        if scenes[stand:]:
            name = f"{asked_in(state).number:04}-unfinished.md"
            kept = shelve(self._folder, name, "\n\n".join(scenes[stand:]))
            self._desk.progress.notice(f"The plan of scene {stand + 1} changed. Its old prose is in {kept}.")
        return {
            "waiting": None,
            "verdict": verdict["action"],
            "instruction": verdict["instruction"],
            "plan": plan,
            "scenes": scenes[:stand],
            "directions": [*state.get("directions", []), *(said if verdict["instruction"] else [])],
        }

    def save(self, state: State) -> State:
        asked, plan = asked_in(state), plan_in(state)
        file = draft_of(self._desk.contents(), asked, plan, state["scenes"])
        draft = save_draft(self._folder, asked.number, file.text, asked.replaces)
        keep_decisions(self._folder, draft.path, plan.decisions)
        if not asked.replaces:
            keep_plan(self._folder, asked.number, plan)
        words, planned = count_words(file.body), sum(scene.words for scene in plan.scenes)
        wanted = planned if state["shows_plan"] else asked.words
        if abs(words - wanted) > _LEEWAY * wanted:
            self._desk.progress.notice(
                f"Chapter {asked.number} came to {words} words, where {wanted} were asked for."
            )
        self._shop.log(asked, f"saved {draft.path}, {words} words")
        return {"path": draft.path, "scenes": [], "found": [], "verdict": ""}

    def recheck(self, state: State) -> State:
        """The author may have edited the draft, or had it revised."""
        asked, desk = asked_in(state), self._desk
        file = parse_chapter(state["path"], read_text(self._folder.root / state["path"]))
        update = {} if file.digest == state.get("checked") else checked(self._shop, asked, file)
        if asked.replaces:
            impact = desk.view(partial(impact_of_text, chapter=asked.replaces, proposed=file))
            update["impact"] = [each.model_dump() for each in impact]
        # The plan's file goes last, since it shows that a stopped `approve` was of the plan and not the draft.
        self._keep_edited_plan(state)
        plan_path(self._folder, asked).unlink(missing_ok=True)
        now = state | update
        doubted = state.get("strict") and bool(now.get("findings") or now.get("unchecked"))
        goes_on = state.get("verdict") == "approve" or (state["accept"] and not doubted)
        return update | {"waiting": None if goes_on else "draft"}

    def approve_draft(self, state: State) -> State:
        verdict = interrupt("draft")
        return {
            "waiting": None,
            "accept": False,
            "verdict": verdict["action"],
            "instruction": verdict["instruction"],
        }

    def commit(self, state: State) -> State:
        if (self._folder.root / state["path"]).exists():
            return {"path": accepting.accept(self._desk, state["path"]).path, "accepted": True}
        contents = self._desk.contents()  # a kill came just after the draft was moved
        flush_decisions(self._folder, contents)
        return {"path": contents.chapter(asked_in(state).address).path, "accepted": True}

    def learn(self, state: State) -> State:
        shop, number = self._shop, asked_in(state).number
        if shop.crew.has("read"):
            done = read_with(self._desk, shop.crew.named("read", "Reading"), [state["path"]], announce=False)
            for cause in done.failed.values():
                self._desk.progress.notice(
                    f"Chapter {number} was added, but the model couldn't read it; `novelmem read` will. {cause}"
                )
        return {}

    def reject(self, state: State) -> State:
        asked = asked_in(state)
        if "path" not in state:
            return {"path": set_aside(self._shop, state)}
        set_aside(self._shop, state)
        if not asked.replaces:
            keep_plan(self._folder, asked.number, None)
        return {"path": accepting.reject(self._folder, named_draft(self._folder, state["path"]))}


def set_aside(shop: Workshop, state: State) -> str:
    """Keeps the plan and the scenes of a chapter that won't be finished, and gives where the last of them is."""
    asked, folder, kept = asked_in(state), shop.desk.folder, ""
    if (path := plan_path(folder, asked)).exists():
        kept = shelve(folder, path.name, path.read_bytes())
        path.unlink()
    if scenes := state.get("scenes"):
        kept = shelve(folder, f"{asked.number:04}-unfinished.md", "\n\n".join(scenes))
    if kept:
        shop.log(asked, f"unfinished work was set aside as {kept}")
    return kept
