"""What every step of the graph works with: the book as of the chapter being written, and the models."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from novelmem.context.build import LEAST_BUDGET
from novelmem.desk import Desk
from novelmem.errors import InputError
from novelmem.folder.chapter_files import ChapterFile, chapter_text, parse_chapter
from novelmem.folder.contents import FURTHEST_AHEAD, Contents
from novelmem.folder.drafts import draft_path, heading_for
from novelmem.folder.worklog import log
from novelmem.language.phrases import phrase
from novelmem.models.choice import Crew
from novelmem.models.purse import Metered
from novelmem.settings import Role
from novelmem.stores.view import View
from novelmem.text import estimate_tokens
from novelmem_agents.asking import Prompt
from novelmem_agents.plans import Commission, Plan

T = TypeVar("T")

_MARGIN = 250  # tokens of the window kept for the chat template and for a retry
_SMALL_WINDOW = 6000
_WORTH_A_LOOKUP = 3  # chapters


@dataclass
class Workshop:
    desk: Desk
    crew: Crew

    def is_named(self, role: Role) -> bool:
        return self.crew.has(role) or self.crew.has("write")

    def is_small(self, role: Role) -> bool:
        """A small model is asked less: a shorter plan, and no lookups."""
        return not self.is_named(role) or self.crew.for_writing(role).window < _SMALL_WINDOW

    def looks_back(self, role: Role, view: View) -> bool:
        """Whether lookups are worth a call. A context holds most of a book that has just begun."""
        return len(view.chapters) >= _WORTH_A_LOOKUP and not self.is_small(role)

    def before(self, asked: Commission, reader: Callable[[View], T], secrets: bool = False) -> T:
        def read(whole: View) -> T:
            point = whole.snapshot.contents.point(asked.address, ahead=FURTHEST_AHEAD)
            return reader(View(whole.snapshot, point, writing=True, secrets=secrets))

        return self.desk.view(read)

    def pending(
        self, contents: Contents, asked: Commission, plan: Plan | None = None, scenes: Sequence[str] = ()
    ) -> list[tuple[str, ChapterFile]]:
        """The earlier drafts, and then this chapter so far."""
        earlier = [] if asked.replaces else self.desk.pending(contents, asked.number)
        label = phrase(asked.language, "draft", number=asked.number)
        return [*earlier, *([(label, draft_of(contents, asked, plan, scenes))] if plan and scenes else [])]

    def log(self, asked: Commission, message: str) -> None:
        log(self.desk.folder, f"Chapter {asked.number}: {message}")


def room_for(model: Metered, budget: int, prompt: Prompt, reply: int) -> int:
    """The tokens that the memory may take beside the rest of a prompt and its reply."""
    room = model.window - estimate_tokens(prompt.system + prompt.user) - reply - _MARGIN
    if room < LEAST_BUDGET:
        raise InputError(
            f"A window of {model.window:,} tokens has no room for the memory beside this request. "
            "Give the model a larger one (`novelmem doctor` says how), or ask for less: a shorter brief, plan "
            "or instruction, or fewer --scenes."
        )
    return max(LEAST_BUDGET, min(budget, room))


def within(lines: Sequence[str], tokens: int) -> list[str]:
    """As many of the first lines as fit."""
    kept = []
    for line in lines:
        if (tokens := tokens - estimate_tokens(line)) < 0:
            break
        kept.append(line)
    return kept


def draft_of(contents: Contents, asked: Commission, plan: Plan, scenes: Sequence[str]) -> ChapterFile:
    if asked.replaces:
        heading = contents.chapter(asked.replaces).heading
    else:
        heading = heading_for(contents, asked.language, asked.number, plan.title)
    settings = [(scene.place, scene.point_of_view, scene.flashback) for scene in plan.scenes]
    # A scene in the same place and the same head reads on, with no break.
    body = "\n\n".join(
        f"* * *\n\n{text}" if at and settings[at] != settings[at - 1] else text
        for at, text in enumerate(scenes)
    )
    text = chapter_text(heading, body) if heading else f"{body}\n"
    return parse_chapter(draft_path(asked.number, asked.replaces), text)
