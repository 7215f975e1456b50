"""The `outline` job (DOME): the cast, the rules and five rough stages; and briefs for a stage once it is reached."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile
from typing import TypeVar

from novelmem.book import Book, desk_of
from novelmem.context.build import build_context
from novelmem.context.pieces import Need
from novelmem.desk import storing
from novelmem.errors import InputError
from novelmem.folder.blueprint import Blueprint, add_to_outline, inert, read_blueprint, section
from novelmem.folder.files import read_text
from novelmem.folder.outline import read_outline
from novelmem.folder.private import without_comments, without_private
from novelmem.folder.worklog import log
from novelmem.language.phrases import listed, phrase
from novelmem.manuscript import parse_heading
from novelmem.models.chat import WindowTooSmall
from novelmem.stores.view import View
from novelmem.text import bare, clip
from novelmem_agents import outliner
from novelmem_agents.asking import InvalidReply, Prompt, fenced
from novelmem_agents.plans import Commission
from novelmem_pipelines.chapter.bearings import Bearings, bearings_of, numbered
from novelmem_pipelines.chapter.pacing import recent_plans, settled_by
from novelmem_pipelines.chapter.workshop import Workshop, room_for, within
from novelmem_pipelines.crew import crew_of
from novelmem_pipelines.results import Outlined, cost_of

T = TypeVar("T")

_USUAL_CHAPTERS, _MOST_CHAPTERS = 30, 5000
_BRIEFS, _FEW_BRIEFS = 6, 3  # at a time, since far ones would be made from too little
_MAIN_CAST = 8
_OUTLINE_SHARE = 0.2  # of the window


def outline(
    book: Book, chapters: int | None = None, *, max_tokens: int | None = None, max_money: float | None = None
) -> Outlined:
    """Adds to outline.md what it lacks for so many more chapters, and briefs the next few. It changes no line."""
    if chapters is not None and not 1 <= chapters <= _MOST_CHAPTERS:
        raise InputError(f"--chapters must be from 1 to {_MOST_CHAPTERS:,}, not {chapters}.")
    desk = desk_of(book)
    shop = Workshop(desk, crew_of(desk, max_tokens, max_money))
    shop.crew.named("plan" if shop.crew.has("plan") else "write", "`outline`")
    with storing():
        first, blueprint, added = desk.next_unwritten(desk.contents()), read_blueprint(desk.folder), []
        _check_stages(shop, blueprint)
        if (blueprint.last_chapter or 0) < first:
            added = _in_its_window(
                shop, partial(_sketch, shop, first, first + (chapters or _USUAL_CHAPTERS) - 1)
            )
        elif chapters not in (None, (blueprint.last_chapter or 0) - first + 1):
            raise InputError(
                f"The stages in {desk.folder.outline.name} already run to chapter {blueprint.last_chapter}. "
                "Change their chapters there, or delete them to have new ones made."
            )
        briefs = _in_its_window(shop, partial(_brief, shop, first, desk.settings.write.words))
    return Outlined(
        path=desk.folder.outline.name, added=added, briefs=briefs, cost=cost_of(shop.crew.purse.calls)
    )


def brief_if_reached(shop: Workshop, number: int, words: int) -> None:
    if not shop.is_named("plan"):
        return
    try:
        _check_stages(shop, read_blueprint(shop.desk.folder))
        if briefed := _in_its_window(shop, partial(_brief, shop, number, words)):
            shop.desk.progress.notice(f"Briefs up to chapter {briefed[-1]} were added to outline.md.")
    except (InvalidReply, InputError) as error:  # the planner can do without
        shop.desk.progress.notice(f"No briefs were made. {error}")


def _in_its_window(shop: Workshop, step: Callable[[], T]) -> T:
    try:
        return step()
    except WindowTooSmall:
        shop.crew.reconnect()
        return step()


def _check_stages(shop: Workshop, blueprint: Blueprint) -> None:
    if blueprint.unplaced and not blueprint.stages:
        raise InputError(
            f"{shop.desk.folder.outline.name}:{blueprint.unplaced[0].line}: this stage names no chapters. "
            "Give each one its own, as in “Stage 1: The Arrival (chapters 1–6)”."
        )


def _prepared(
    shop: Workshop, number: int, about: str, prompt_with: Callable[[str, Bearings], Prompt], reply: int
) -> tuple[Prompt, Bearings]:
    """With what was really written before a chapter, and with those who matter most in it."""
    settings, model = shop.desk.settings, shop.crew.for_writing("plan")
    asked = Commission(number, settings.language, about, 0, 1)

    def prepare(view: View) -> tuple[Prompt, Bearings]:
        bearings = bearings_of(view, settled_by(recent_plans(shop.desk.folder, number)))
        main = [each.name for each in view.cast.members if each.kind == "person"][:_MAIN_CAST]
        budget = room_for(model, settings.context.budget, prompt_with("", bearings), reply)
        need = Need(about, budget, present=main, pending=shop.pending(view.snapshot.contents, asked))
        names = fenced("names", listed(view.language, main))
        return prompt_with(
            fenced("memory", build_context(view, str(number), need).text) + names, bearings
        ), bearings

    return shop.before(asked, prepare, secrets=True)


def _characters(shop: Workshop) -> int:
    window = shop.crew.for_writing("plan").window
    return int(_OUTLINE_SHARE * window * (3 if shop.desk.settings.language == "en" else 0.7))


def _story(shop: Workshop, bearings: Bearings) -> str:
    threads = numbered(shop.desk.settings.language, bearings.threads)
    return "" if shop.is_small("plan") else fenced("story", bearings.story) + fenced("threads", threads)


def _sketch(shop: Workshop, first: int, last: int) -> list[str]:
    folder, code, count = (
        shop.desk.folder,
        shop.desk.settings.language,
        min(outliner.STAGES, last - first + 1),
    )
    typed = fenced(
        "outline", clip(without_comments(without_private(read_text(folder.outline))), _characters(shop))
    )

    def prompt_with(memory: str, bearings: Bearings) -> Prompt:
        return outliner.sketch_prompt(code, typed + memory + _story(shop, bearings), first, last)

    prompt, bearings = _prepared(shop, first, "", prompt_with, outliner.OUTLINE_TOKENS)
    shop.desk.progress.advance("Outlining", 0, 1)
    sketch = outliner.sketch(shop.crew.for_writing("plan"), prompt, count)
    shop.desk.progress.advance("Outlining", 1, 1)

    def items(lines: list[str]) -> list[str]:
        return [
            f"- {inert(clip(line, 600))}"
            for line in lines[:12]
            if bare(line) and not bearings.tells(line, "")
        ]

    with folder.locked():
        blueprint, blocks = read_blueprint(folder), read_outline(folder).blocks
        edges, stages = [first + (last - first + 1) * at // count for at in range(count + 1)], []
        for at, stage in enumerate(sketch.stages):
            title, ends = inert(clip(stage.title, 60)), {"first": edges[at], "last": edges[at + 1] - 1}
            heading = phrase(
                code, "stage_heading", number=len(blueprint.stages) + at + 1, title=title, **ends
            )
            stages += [*([""] if at else []), f"### {heading}", "", f"> {inert(stage.story)}"]
        cast = [
            phrase(code, "labelled", label=each.name, text=each.about)
            for each in sketch.cast
            if bare(each.name)
        ]
        themed = any(block.kind == "themes" and block.text for block in blocks)
        sections = {
            "themes": section(code, "themes", [] if themed else items(sketch.themes)),
            "cast": section(code, "outline_cast", [] if blueprint.cast else items(cast)),
            "rules": section(code, "outline_rules", [] if blueprint.rules else items(sketch.rules)),
            "stages": section(
                code, "outline_stages", [] if (blueprint.last_chapter or 0) >= first else stages
            ),
        }
        add_to_outline(folder, [line for lines in sections.values() for line in lines])
    log(folder, f"Outlined chapters {first} to {last}.")
    return [name for name, lines in sections.items() if lines]


def _brief(shop: Workshop, number: int, words: int) -> list[int]:
    desk, code, blueprint = shop.desk, shop.desk.settings.language, read_blueprint(shop.desk.folder)
    if not (stage := blueprint.stage_of(number)):
        return []
    typed, contents, room = read_outline(desk.folder), desk.contents(), _characters(shop)
    coming = range(number, min(stage.last + 1, number + (_FEW_BRIEFS if shop.is_small("plan") else _BRIEFS)))
    if not (numbers := list(takewhile(lambda each: not typed.brief(each, contents), coming))):
        return []
    cast = within([item.text for item in blueprint.cast], room // (8 if code == "en" else 2))
    after = blueprint.stage_of(stage.last + 1)
    later = typed.brief(numbers[-1] + 1, contents) or (after.text if after else "")
    material = fenced("outline", "\n".join([*cast, clip(stage.text, room // 3)]))
    pace = outliner.pace(stage.last - numbers[-1], after is None)

    def prompt_with(memory: str, bearings: Bearings) -> Prompt:
        rest = _story(shop, bearings) + fenced("later", clip(later, room // 6))
        return outliner.briefs_prompt(code, material + memory + rest, numbers, words, pace)

    reply = outliner.TOKENS_A_BRIEF * (len(numbers) + 1)
    prompt, bearings = _prepared(shop, number, clip(stage.text, room // 3), prompt_with, reply)
    desk.progress.advance("Briefing the next chapters", 0, 1)

    def tells(at: int, text: str) -> bool:
        """The stage may state a secret that only a later chapter of it reveals."""
        kept = (secret for secret in bearings.secrets if secret.away > at)
        return any(secret.is_told_in(text, stage.text) or secret.is_stated_in(text) for secret in kept)

    briefs = outliner.briefs(shop.crew.for_writing("plan"), prompt, len(numbers), tells)
    desk.progress.advance("Briefing the next chapters", 1, 1)
    return _add_briefs(shop, dict(zip(numbers, briefs, strict=False)))


def _add_briefs(shop: Workshop, briefs: dict[int, outliner.Brief]) -> list[int]:
    folder, code, contents = shop.desk.folder, shop.desk.settings.language, shop.desk.contents()
    with folder.locked():
        typed, lines = read_outline(folder), []
        # The author may have typed one while the model was at work.
        briefs = {number: each for number, each in briefs.items() if not typed.brief(number, contents)}
        for number, each in briefs.items():
            heading, numbered_title = phrase(code, "heading", number=number), parse_heading(each.title)
            title = inert(clip(numbered_title.title if numbered_title else each.title, 80))
            titled = phrase(code, "titled", heading=heading, title=title) if title else heading
            lines += [f"### {titled}", "", f"> {inert(each.brief)}", ""]
        listing = read_blueprint(folder).last_section == "chapters"
        add_to_outline(folder, lines if listing else section(code, "outline_chapters", lines))
    if briefs:
        log(folder, f"Briefed chapters {min(briefs)} to {max(briefs)}.")
    return list(briefs)
