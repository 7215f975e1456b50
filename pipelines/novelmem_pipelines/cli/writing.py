"""Commands that write chapters."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from novelmem_pipelines.cli.approving import ask_the_author, written_lines
from novelmem_pipelines.cli.book import status_lines
from novelmem_pipelines.cli.memory import item_lines
from novelmem_pipelines.cli.terminal import (
    HERE,
    AsJson,
    MaxMoney,
    MaxTokens,
    Terminal,
    Where,
    can_ask,
    confirmer,
    opened,
    show,
)
from novelmem_pipelines.results import Outlined, SavedPrompt, Written

_DEMO_BOOK = Path("demo-book")
_DEMO_TOKENS = 1500
_DEMO_WRITING_TOKENS = 500  # the embedded model reads about 20 a second
_DEMO_WORDS = 120


Waiting = Annotated[
    str | None,
    typer.Argument(help="Its chapter's number or its file. By default, a plan or the first draft."),
]


def outline(
    chapters: Annotated[
        int | None, typer.Option(help="How many are still to be written. By default, 30.")
    ] = None,
    max_tokens: MaxTokens = None,
    max_money: MaxMoney = None,
    book: Where = HERE,
    json: AsJson = False,
) -> None:
    """Add the cast, the world's rules, five stages and the next briefs to outline.md. Your own lines stay."""
    from novelmem_pipelines import outlining

    show(
        outlining.outline(opened(book), chapters, max_tokens=max_tokens, max_money=max_money),
        json,
        _outlined_lines,
    )


def write(
    chapters: Annotated[int, typer.Option(help="How many.")] = 1,
    words: Annotated[int | None, typer.Option(help="The length of each; characters, in Chinese.")] = None,
    brief: Annotated[
        str | None, typer.Option(help="For the first. By default, each one's brief in outline.md.")
    ] = None,
    scenes: Annotated[int | None, typer.Option(help="By default, one for each 900 words.")] = None,
    budget: Annotated[
        int | None, typer.Option(help="The most tokens of memory in a prompt.", metavar="TOKENS")
    ] = None,
    plan: Annotated[
        bool, typer.Option("--plan", help="Stop at the plan, for you to edit and approve.")
    ] = False,
    rewrite: Annotated[
        str | None, typer.Option(help="Write this one again, from those before it.", metavar="CHAPTER")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Accept each draft without asking.")] = False,
    strict: Annotated[
        bool, typer.Option("--strict", help="With --yes, stop at a draft that has findings, with status 1.")
    ] = False,
    max_tokens: MaxTokens = None,
    max_money: MaxMoney = None,
    book: Where = HERE,
    json: AsJson = False,
) -> None:
    """Plan, draft and review the next chapter. If a run is stopped, the same command resumes it."""
    from novelmem_pipelines import writing
    from novelmem_pipelines.chapter.run import Order

    opened_book, order = (
        opened(book),
        Order(chapters, words, brief, scenes, budget, yes, strict, plan, rewrite),
    )
    decide = partial(ask_the_author, opened_book.path) if can_ask() and not (yes or plan) else None
    written = writing.carry_out(
        opened_book, order, confirmer(yes or chapters == 1), max_tokens, max_money, decide
    )
    show(written, json, written_lines)
    raise typer.Exit(1 if yes and not all(each.accepted for each in written) else 0)


def drafts(book: Where = HERE, json: AsJson = False) -> None:
    """List the plans and drafts that are waiting, with their findings."""
    from novelmem_pipelines import writing

    show(writing.waiting(opened(book)), json, written_lines, "Nothing is waiting.")


def approve(
    draft: Waiting = None,
    max_tokens: MaxTokens = None,
    max_money: MaxMoney = None,
    book: Where = HERE,
    json: AsJson = False,
) -> None:
    """Have a plan written, or make a draft a chapter and have the model read it."""
    from novelmem_pipelines import writing

    show(writing.approve(opened(book), draft, max_tokens=max_tokens, max_money=max_money), json, _one_lines)


def revise(
    instruction: Annotated[str, typer.Argument(help="What to change.")],
    draft: Waiting = None,
    max_tokens: MaxTokens = None,
    max_money: MaxMoney = None,
    book: Where = HERE,
    json: AsJson = False,
) -> None:
    """Have a plan or a draft changed as you say. The old draft is kept."""
    from novelmem_pipelines import writing

    done = writing.revise(opened(book), instruction, draft, max_tokens=max_tokens, max_money=max_money)
    show(done, json, _one_lines)


def reject(draft: Waiting = None, book: Where = HERE, json: AsJson = False) -> None:
    """Set a plan or a draft aside, in records/rejected/."""
    from novelmem_pipelines import writing

    show(writing.reject(opened(book), draft), json, _one_lines)


def accept(
    draft: Annotated[
        str | None, typer.Argument(help="Its number or file name. By default, the first.")
    ] = None,
    book: Where = HERE,
    json: AsJson = False,
) -> None:
    """Make a draft a chapter, and part of the memory, with no call to a model."""
    show(
        opened(book).accept(draft),
        json,
        lambda chapter: [f"Chapter {chapter.address} is now {chapter.path}."],
    )


def prompts(
    chapter: Annotated[int | None, typer.Argument(help="By default, the last one written.")] = None,
    book: Where = HERE,
    json: AsJson = False,
) -> None:
    """Show exactly what the plan's and each scene's prompt held, and why."""
    from novelmem_pipelines.prompts import saved_prompts

    show(saved_prompts(opened(book), chapter), json, _prompt_lines)


def demo(book: Where = _DEMO_BOOK, json: AsJson = False) -> None:
    """Import the English sample, show the context for its next chapter, and write 120 words of it."""
    from novelmem.book import Book
    from novelmem_pipelines import writing
    from novelmem_pipelines.samples import sample_folder

    if (book / "novelmem.toml").exists():
        sample = opened(book)
    else:
        sample = Book.import_manuscript(sample_folder("makeweight"), book, progress=Terminal())
    status, context = sample.status(), sample.context(budget=_DEMO_TOKENS)
    if not json:
        title = f"\nThe context for chapter {context.chapter}, in {context.tokens} tokens:\n"
        show(status, False, lambda _: [*status_lines(status), title, context.text, " "])
    (written,) = writing.write(sample, words=_DEMO_WORDS, budget=_DEMO_WRITING_TOKENS)
    prose = (sample.path / written.path).read_text(encoding="utf-8")
    hint = f"Try next: novelmem cast Winifred --as-of 3 --book {book}"
    show(
        {"context": context, "written": written, "prose": prose},
        json,
        lambda _: [prose, *written_lines([written]), hint],
    )


def _one_lines(written: Written) -> Iterator[str]:
    return written_lines([written])


def _outlined_lines(done: Outlined) -> Iterator[str]:
    briefs = [f"briefs up to chapter {done.briefs[-1]}"] if done.briefs else []
    if added := [*done.added, *briefs]:
        yield f"Added to {done.path}: {', '.join(added)}; {done.cost}. Edit it freely, then run `novelmem write`."
    else:
        yield f"{done.path} already has its stages and the next brief. Delete a part to have it made again."


def _prompt_lines(saved: list[SavedPrompt]) -> Iterator[str]:
    for prompt in saved:
        yield from (f"\n===== {prompt.step} =====\n", prompt.system, "", prompt.user)
        yield from item_lines(prompt.items, prompt.left_out)


PANEL = "Write"
COMMANDS = {
    "outline": outline,
    "write": write,
    "drafts": drafts,
    "approve": approve,
    "revise": revise,
    "reject": reject,
    "accept": accept,
    "prompts": prompts,
    "demo": demo,
}
