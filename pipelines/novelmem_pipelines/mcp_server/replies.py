"""Results as an assistant reads them: short, cited, and plain about what was left out."""

from collections.abc import Iterable, Sequence

from novelmem.records import (
    CastMember,
    Context,
    Draft,
    Fact,
    Finding,
    Memory,
    Remembered,
    Sheet,
    Source,
    Thread,
)
from novelmem.text import clip, one_line
from novelmem_pipelines.results import Report

_QUOTE, _HIT, _PAGE = 300, 600, 8000  # characters
_ALIASES, _FINDINGS, _CLASHES = 6, 20, 5


def _cited(source: Source) -> str:
    return f"{source.label} ({source.path}:{source.line})"


def _quoted(source: Source) -> str:
    return f"{_cited(source)}: {clip(source.quote, _QUOTE)}"


def _first(lines: Sequence[str], limit: int, cure: str = "Raise `limit` to see them.") -> list[str]:
    return [*lines[:limit], *([f"{len(lines) - limit} more. {cure}"] if lines[limit:] else [])]


def _joined(lines: Iterable[str], empty: str = "") -> str:
    return "\n".join(lines) or empty


def _headed(memory: Memory, id: str) -> str:
    kind = "" if memory.kind in ("unit", "chapter") else f", {memory.store} {memory.kind}"
    return f"[{id}] {_cited(memory.source)}{kind}"


def hits(found: Sequence[Memory]) -> str:
    lines = (f"{_headed(hit, hit.passage or hit.id)}\n{clip(one_line(hit.text), _HIT)}" for hit in found)
    return "\n\n".join(lines) or "Nothing was found."


def page(memory: Memory) -> str:
    head = _headed(memory, memory.id)
    if len(memory.text) <= _PAGE:
        return f"{head}\n{memory.text}"
    shown = memory.text[:_PAGE].rpartition("\n")[0] or memory.text[: _PAGE - 1] + "…"
    following = memory.source.line + shown.count("\n") + 1
    more = (
        f"\n\n[It goes on: ask again with first_line={following}.]"
        if "\n" in memory.text[len(shown) :]
        else ""
    )
    return f"{head}\n{shown}{more}"


def context(built: Context) -> str:
    brief = [f"Brief: {clip(built.brief, _PAGE)}"] if built.brief else []
    left = f" {len(built.left_out)} items were left out; memory_search finds them." if built.left_out else ""
    return _joined(
        [f"For chapter {built.chapter}, in {built.tokens:,} tokens.{left}", *brief, "", built.text]
    )


def _member(member: CastMember) -> str:
    also = f"; also {', '.join(member.aliases[:_ALIASES])}" if member.aliases else ""
    return f"{member.name} ({member.kind}{also}), first in {_cited(member.source)}"


def cast(members: Sequence[CastMember], limit: int) -> str:
    return _joined(_first(list(map(_member, members)), limit), "Nobody is named yet.")


def _fact(fact: Fact) -> str:
    said = f", says {fact.speaker}" if fact.speaker else ""
    ended = f", until {fact.until.label}" if fact.until else "" if fact.current else ", in the past"
    return f"- {clip(fact.text, _QUOTE)}{said}{ended}. {_quoted(fact.source)}"


def sheet(found: Sheet, limit: int) -> str:
    facts = sorted([*found.facts, *found.relations, *found.belongings], key=lambda fact: not fact.current)
    voice = [f"- Speaks in {_quoted(line)}" for line in found.voice]
    return _joined([_member(found), *_first(list(map(_fact, facts)), limit), *voice])


def threads(found: Sequence[Thread], limit: int) -> str:
    def line(thread: Thread) -> str:
        first, last = thread.steps[0], thread.steps[-1]
        since = f"\n  Last {last.step} in {_quoted(last.source)}" if thread.steps[1:] else ""
        return f"- {thread.title} [{thread.state}], from {_cited(first.source)}{since}"

    ordered = sorted(found, key=lambda thread: thread.state != "paid off")[::-1]
    return _joined(_first(list(map(line, ordered)), limit), "No thread was found.")


def _finding(finding: Finding) -> str:
    again = f"  Again on lines {', '.join(str(each.line) for each in finding.recurs[:10])}."
    return _joined(
        [
            f"- {finding.message} [{finding.id}, {finding.confidence:.0%}]",
            f"  Line {finding.at.line} of the draft: {clip(finding.at.quote, _QUOTE)}",
            *(f"  {_quoted(source)}" for source in finding.evidence[:2]),
            *([again] if finding.recurs else []),
        ]
    )


def findings(report: Report) -> str:
    found = _first(list(map(_finding, report.findings)), _FINDINGS, "Mend these and check again.")
    judge = f"the rules and {report.model}" if report.model else "the rules alone, which miss indirect slips"
    return _joined(
        [
            *(found or ["No contradiction was found."]),
            *(f"Incomplete: the model didn't finish. {cause}" for cause in report.unchecked.values()),
            f"Checked by {judge}: {', '.join(report.categories)}. Not checked: plot logic and motives.",
        ]
    )


def note(remembered: Remembered) -> str:
    done = "Merged with" if remembered.merged else "Saved as"
    clashes = [f"It clashes with {_quoted(source)}" for source in remembered.clashes]
    lines = [f"{done} {remembered.note.id} (MEMORY.md:{remembered.note.line})."]
    return _joined([*lines, *_first(clashes, _CLASHES, "Tell the author.")])


def draft(saved: Draft) -> str:
    return (
        f"Saved {saved.path} as the draft of chapter {saved.number}. It isn't canon until the author runs "
        f"`novelmem accept`. To go on from it, ask for the context of chapter {saved.number + 1}."
    )
