"""Commands that check continuity, and rule on what they find."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Literal

import typer

from novelmem.errors import InputError, ModelError
from novelmem.records import Finding, Reliance, Resolved, Ruling, Source
from novelmem.text import clip
from novelmem_pipelines.cli.terminal import (
    HERE,
    AsJson,
    MaxMoney,
    MaxTokens,
    Where,
    confirmer,
    opened,
    place,
    show,
    warn,
)
from novelmem_pipelines.results import Report

_LONGEST_QUOTE = 500
_RECURRENCES = 5


def check(
    chapter: Annotated[str | None, typer.Option(help="Only this one, against what came before it.")] = None,
    draft: Annotated[
        Path | None,
        typer.Option(
            help="Check this file as the next chapter, or in the place of --chapter.", metavar="FILE"
        ),
    ] = None,
    no_model: Annotated[
        bool, typer.Option("--no-model", help="Only the rules, though a model is named.")
    ] = False,
    notes: Annotated[
        bool, typer.Option("--notes", help="Also dormant threads, and slips of viewpoint or tense.")
    ] = False,
    resolved: Annotated[
        bool, typer.Option("--resolved", help="Also the findings that you have ruled on.")
    ] = False,
    report: Annotated[
        list[Path] | None,
        typer.Option(help="Save a report: .md, .html, .json, or .docx with comments.", metavar="FILE"),
    ] = None,
    max_tokens: MaxTokens = None,
    max_money: MaxMoney = None,
    yes: Annotated[bool, typer.Option("--yes", help="Don't ask after showing the cost.")] = False,
    book: Where = HERE,
    json: AsJson = False,
) -> None:
    """Find where the book contradicts itself, with both quotes. The exit status is 1 if it does."""
    from novelmem_pipelines import checking

    opened_book = opened(book)
    if report:
        from novelmem_pipelines import reports

        for path in report:
            reports.check_destination(opened_book, path)
    done = checking.check(
        opened_book,
        chapter,
        draft=draft,
        model=not no_model,
        notes=notes,
        confirm=confirmer(yes),
        max_tokens=max_tokens,
        max_money=max_money,
    )
    listed = [*done.findings, *done.notes, *(done.resolved if resolved else ())]
    show(listed, json, lambda _: [*finding_lines(listed), *_summary(done)])
    if json:
        warn("\n".join(_summary(done)))
    for path in report or ():
        warn(f"Saved {reports.save_report(opened_book, done, path)}.")
    if done.unchecked:
        where, cause = clip(", ".join(done.unchecked), 200), next(iter(done.unchecked.values()))
        raise ModelError(
            f"The model didn't finish {where}. `novelmem check` takes up only what is left. {cause}"
        )
    raise typer.Exit(1 if done.findings else 0)


def resolve(
    id: Annotated[str, typer.Argument(help="As `check` prints it.")],
    intended: Annotated[bool, typer.Option("--intended", help="You meant it, wherever it recurs.")] = False,
    not_an_error: Annotated[bool, typer.Option("--not-an-error", help="The check misread the text.")] = False,
    canon: Annotated[
        Literal["earlier", "later"] | None, typer.Option(help="The side that holds. Writers are told of it.")
    ] = None,
    draft: Annotated[
        Path | None, typer.Option(help="The file that was checked, if any.", metavar="FILE")
    ] = None,
    chapter: Annotated[str | None, typer.Option(help="The chapter that was checked, if only one.")] = None,
    book: Where = HERE,
    json: AsJson = False,
) -> None:
    """Rule on a finding, so that it isn't shown again. The ruling goes to MEMORY.md."""
    given: dict[Ruling, bool] = {
        "intended": intended,
        "not an error": not_an_error,
        "earlier is canon": canon == "earlier",
        "later is canon": canon == "later",
    }
    if len(chosen := [ruling for ruling, wanted in given.items() if wanted]) != 1:
        raise InputError("Give one ruling: --intended, --not-an-error, --canon earlier or --canon later.")
    show(opened(book).resolve(id, chosen[0], draft=draft, chapter=chapter), json, _resolved_lines)


def impact(
    chapter: Annotated[str | None, typer.Argument(help="The chapter that you edited, or would edit.")] = None,
    change: Annotated[
        str | None, typer.Option(help="A change that you propose, in words.", metavar="TEXT")
    ] = None,
    draft: Annotated[
        Path | None, typer.Option(help="A new text that you propose for it.", metavar="FILE")
    ] = None,
    version: Annotated[
        int | None, typer.Option(help="Compare with this one from `history`. By default, the one before.")
    ] = None,
    book: Where = HERE,
    json: AsJson = False,
) -> None:
    """List the later sentences that rely on what an edit changed, or would change."""
    found = opened(book).impact(chapter, change=change, draft=draft, version=version)
    show(found, json, reliance_lines, "No later sentence was found to rely on what changed.")


def _quoted(source: Source) -> str:
    return f"    {place(source)}: {clip(source.quote, _LONGEST_QUOTE)}"


def finding_lines(findings: Sequence[Finding]) -> Iterator[str]:
    for finding in findings:
        ruling = f", ruled: {finding.ruling}" if finding.ruling else ""
        yield f"{place(finding.at)}: {finding.message} [{finding.id}, {finding.confidence:.0%}{ruling}]"
        quotes = dict.fromkeys([finding.at, *finding.evidence[:2]])
        yield from map(_quoted, quotes)
        if finding.recurs:
            more = f" and {len(finding.recurs) - _RECURRENCES} more" if finding.recurs[_RECURRENCES:] else ""
            yield f"    Again at {', '.join(map(place, finding.recurs[:_RECURRENCES]))}{more}."
        yield ""


def _counted(count: int, noun: str) -> str:
    return f"{count or 'No'} {noun}{'s' * (count != 1)}"


def _summary(report: Report) -> Iterator[str]:
    unit = "characters" if report.language == "zh" else "words"
    what = report.chapters[0] if len(report.chapters) == 1 else f"{len(report.chapters)} chapters"
    noted = f" and {_counted(len(report.notes), 'note').lower()}" if report.notes else ""
    yield f"{_counted(len(report.findings), 'finding')}{noted} in {what} ({report.words:,} {unit})."
    if report.resolved:
        counts = Counter(finding.ruling for finding in report.resolved)
        yield f"Resolved, and still in the text: {'; '.join(f'{r}, {n}' for r, n in counts.items())} (--resolved)."
    yield f"Checked: {', '.join(report.categories)}."
    if report.model:
        yield f"{report.model} judged {report.sentences:,} sentences beside their evidence. This run: {report.cost}."
    else:
        yield "No model judged. The rules alone miss most slips that are worded indirectly."
    yield "Not checked: plot logic, motives, and facts of the real world."
    if report.findings:
        yield "`novelmem resolve ID` rules on a finding."


def _resolved_lines(resolved: Resolved) -> Iterator[str]:
    finding, ids = resolved.finding, [note.id for note in resolved.notes]
    yield f"{finding.id}: {finding.ruling}. Saved in MEMORY.md as {' and '.join(ids)}; `novelmem forget` undoes it."
    wrong = {"earlier is canon": [finding.at, *finding.recurs], "later is canon": finding.evidence}
    if finding.ruling in wrong:
        yield "The text is unchanged. Still to mend:"
        yield from map(_quoted, wrong[finding.ruling])


def reliance_lines(found: Sequence[Reliance]) -> Iterator[str]:
    changes = dict.fromkeys((each.before, each.after) for each in found)
    for before, after in changes:
        yield from (
            f"{sign} {clip(text, _LONGEST_QUOTE)}" for sign, text in (("-", before), ("+", after)) if text
        )
        for each in found:
            if (each.before, each.after) == (before, after):
                yield f"{_quoted(each.at)} [{each.reason}]"
        yield ""


PANEL = "Check"
COMMANDS = {"check": check, "resolve": resolve, "impact": impact}
