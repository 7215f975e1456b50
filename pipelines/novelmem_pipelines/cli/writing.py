"""Commands that write chapters."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from novelmem_pipelines.cli.book import status_lines
from novelmem_pipelines.cli.memory import item_lines
from novelmem_pipelines.cli.terminal import HERE, AsJson, Terminal, Where, can_ask, opened, show
from novelmem_pipelines.results import SavedPrompt, Written

_DEMO_BOOK = Path("demo-book")
_DEMO_TOKENS = 1500
_DEMO_WRITING_TOKENS = 500  # the embedded model reads about 20 a second
_DEMO_WORDS = 120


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
    yes: Annotated[bool, typer.Option("--yes", help="Accept each draft without asking.")] = False,
    book: Where = HERE,
    json: AsJson = False,
) -> None:
    """Plan and draft the next chapter. If a run is stopped, the same command resumes it."""
    from novelmem_pipelines import writing

    opened_book = opened(book)
    written = writing.write(
        opened_book, chapters=chapters, words=words, brief=brief, scenes=scenes, budget=budget, accept=yes
    )
    for at, draft in enumerate(written):
        next_in_line = not yes and can_ask() and draft.number == opened_book.status().next_chapter
        if next_in_line and typer.confirm(f"Accept {draft.path} as chapter {draft.number}?", err=True):
            written[at] = draft.model_copy(
                update={"accepted": True, "path": opened_book.accept(draft.path).path}
            )
    show(written, json, _written_lines)


def accept(
    draft: Annotated[
        str | None, typer.Argument(help="Its number or file name. By default, the first.")
    ] = None,
    book: Where = HERE,
    json: AsJson = False,
) -> None:
    """Make a draft the next chapter, and part of the memory."""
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
        lambda _: [prose, *_written_lines([written]), hint],
    )


def _written_lines(written: list[Written]) -> Iterator[str]:
    for each in written:
        yield f"{'Added' if each.accepted else 'Drafted'} {each.path}: {each.words:,} words; {each.cost}."
    if not all(each.accepted for each in written):
        yield "`novelmem accept` makes a draft a chapter, and `novelmem prompts` shows what the model saw."


def _prompt_lines(saved: list[SavedPrompt]) -> Iterator[str]:
    for prompt in saved:
        yield from (f"\n===== {prompt.step} =====\n", prompt.system, "", prompt.user)
        yield from item_lines(prompt.items, prompt.left_out)


PANEL = "Write"
COMMANDS = {"write": write, "accept": accept, "prompts": prompts, "demo": demo}
