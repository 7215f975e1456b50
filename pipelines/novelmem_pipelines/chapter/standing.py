"""How an unfinished chapter stands, by its checkpoint and by what the author has since done to the files."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, replace

from novelmem.desk import Desk
from novelmem.errors import InputError
from novelmem.folder.chapter_files import parse_chapter
from novelmem.folder.contents import Contents
from novelmem.folder.files import read_text
from novelmem.folder.layout import Folder
from novelmem.manuscript import parse_heading
from novelmem.records import Draft, Finding, Source
from novelmem.text import count_words
from novelmem_agents.plans import Commission
from novelmem_pipelines.chapter.plan_file import plan_path, read_plan
from novelmem_pipelines.chapter.state import State, asked_in, findings_in
from novelmem_pipelines.results import Cost, Written

_PLAN_NAME = re.compile(r"plan-(\d{4,9})(?:-rewrite-([^-.]+))?\.md")


def is_finishing(folder: Folder, state: State) -> bool:
    """Its draft was being accepted, and has left drafts/."""
    approved = state.get("verdict") == "approve" or (state["accept"] and "checked" in state)
    moved = "path" in state and not state.get("waiting") and not (folder.root / state["path"]).exists()
    return bool(state.get("accepted")) or (approved and moved)


def is_stale(folder: Folder, contents: Contents, state: State) -> bool:
    asked = asked_in(state)
    written = (
        contents.find(asked.replaces) is not None if asked.replaces else asked.number < contents.next_number
    )
    if is_finishing(folder, state):
        return not written
    if "path" in state:
        return not (state["path"].startswith("drafts/") and (folder.root / state["path"]).exists())
    deleted = state.get("waiting") == "plan" and not plan_path(folder, asked).exists()
    return deleted or written != bool(asked.replaces)


def state_of(desk: Desk, draft: Draft) -> State:
    """For a draft that has no checkpoint, such as one that the author wrote."""
    settings = desk.settings
    asked = Commission(draft.number, settings.language, "", draft.words, 1, draft.replaces)
    return _taken_up(desk, asked) | {"path": draft.path, "waiting": "draft"}


def loose_plans(desk: Desk, contents: Contents, states: Sequence[State]) -> Iterator[State]:
    """Those in drafts/ that have no checkpoint, since that was lost or the author wrote them."""
    settings, owned = desk.settings, {plan_path(desk.folder, asked_in(state)) for state in states}
    for path in sorted(set(desk.folder.drafts.glob("plan-*.md")) - owned):
        if named := _PLAN_NAME.fullmatch(path.name):
            asked = Commission(int(named[1]), settings.language, "", settings.write.words, 1, named[2])
            with suppress(InputError):  # which `approve` will tell of
                scenes = read_plan(path, asked).scenes
                asked = replace(asked, words=sum(scene.words for scene in scenes), scenes=len(scenes))
            state = _taken_up(desk, asked) | {"plan": {"scenes": []}, "scenes": [], "waiting": "plan"}
            if not is_stale(desk.folder, contents, state):
                yield state


def _taken_up(desk: Desk, asked: Commission) -> State:
    return {
        "request": "",
        "asked": asdict(asked),
        "budget": desk.settings.context.budget,
        "accept": False,
        "strict": False,
        "shows_plan": True,
    }


def written_of(folder: Folder, state: State, cost: Cost) -> Written:
    asked, plan = asked_in(state), state.get("plan", {})
    path = state.get("path", folder.relative(plan_path(folder, asked)))
    rejected = state.get("verdict") == "reject"
    file = parse_chapter(path, read_text(folder.root / path) if "path" in state and not rejected else "")
    heading = parse_heading(file.heading)
    return Written(
        number=asked.number,
        title=heading.title if heading else file.heading or plan.get("title", ""),
        path=path,
        accepted=state.get("accepted", False),
        words=count_words(file.body),
        plan=plan,
        cost=cost,
        waiting=state.get("waiting"),
        rejected=rejected,
        revised=state.get("mended", 0),
        findings=[_moved(each, path) for each in findings_in(state)] if file.body else [],
        unchecked=state.get("unchecked"),
        impact=state.get("impact", []),
    )


def _moved(finding: Finding, path: str) -> Finding:
    """It was found in the text before that had its file."""

    def moved(source: Source) -> Source:
        return source.model_copy(update={"path": path}) if source.path == finding.at.path else source

    lists = {name: list(map(moved, getattr(finding, name))) for name in ("evidence", "recurs")}
    return finding.model_copy(update={"at": moved(finding.at), **lists})
