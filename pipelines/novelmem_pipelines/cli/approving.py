"""How plans and drafts are shown, and how the author is asked about them in a terminal."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from novelmem.folder.files import read_text
from novelmem.folder.private import without_comments
from novelmem_pipelines.cli.check import finding_lines, reliance_lines
from novelmem_pipelines.cli.terminal import warn
from novelmem_pipelines.results import Written

if TYPE_CHECKING:
    from novelmem_pipelines.chapter.state import Verdict

_NEXT = {
    "plan": "Edit it if you like. `novelmem approve` writes it, `revise` changes it, and `reject` drops it.",
    "draft": "`novelmem approve` makes a draft a chapter, `revise` changes it, and `reject` drops it.",
}


def written_lines(written: Sequence[Written]) -> Iterator[str]:
    for each in written:
        cost = f"; {each.cost}" if each.cost.calls else ""
        if each.rejected:
            yield f"Rejected. It is kept as {each.path}."
        elif each.waiting == "plan":
            yield f"Planned chapter {each.number} in {each.path}{cost}."
        else:
            revised = f", {each.revised} revised in review" if each.revised else ""
            yield f"{'Added' if each.accepted else 'Drafted'} {each.path}: {each.words:,} words{revised}{cost}."
            yield from _remarks(each)
    yield from dict.fromkeys(_NEXT[each.waiting] for each in written if each.waiting)


def _remarks(written: Written) -> Iterator[str]:
    noted = "Noted in MEMORY.md" if written.accepted else "To be noted in MEMORY.md with it"
    yield from (f"{noted}: {decision}" for decision in written.plan.get("decisions", ()))
    if written.unchecked:
        yield f"The model's part of the review is missing. {written.unchecked}"
    if written.findings:
        yield from ("Findings that remain:", *finding_lines(written.findings))
    if written.impact:
        yield from ("Later sentences that rely on what changed:", *reliance_lines(written.impact))


def ask_the_author(root: Path, written: Written) -> "Verdict | None":
    from novelmem_pipelines.chapter.state import Verdict

    if written.waiting == "plan":
        warn(f"\nChapter {written.number}\n{without_comments(read_text(root / written.path))}")
    else:
        warn("\n".join(_remarks(written)))
    while True:
        question = (
            f"{written.path} is yours to edit. Then: (a)pprove, (r)evise, re(j)ect, or leave it for (l)ater"
        )
        # There is no default, since Enter may have been pressed while the prose was streaming.
        answer = typer.prompt(question, err=True).strip().lower()
        if answer in ("a", "approve", "y", "yes"):
            return Verdict("approve")
        if answer in ("r", "revise"):
            return Verdict("revise", typer.prompt("What should change", err=True))
        if answer in ("j", "reject"):
            return Verdict("reject")
        if answer in ("l", "later", "q"):
            return None
