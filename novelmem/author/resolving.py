"""Writes the author's ruling on a finding to MEMORY.md. `forget` undoes it."""

import difflib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

from novelmem.author.remembering import chapter_fields
from novelmem.continuity.review import draft_scope, known_in, loose_file, notes_on
from novelmem.continuity.scope import Scope
from novelmem.desk import Desk
from novelmem.errors import InputError
from novelmem.folder.drafts import list_drafts, read_draft
from novelmem.folder.finding_rulings import FIELD, canon_tag, finding_rulings, withdraw
from novelmem.folder.layout import Folder
from novelmem.folder.notebook import editing_notes
from novelmem.folder.worklog import log
from novelmem.language.phrases import phrase
from novelmem.records import NOTE_CATEGORIES, Address, Finding, Ruling
from novelmem.stores.view import View

Draft = str | os.PathLike[str] | None


def resolve_finding(
    desk: Desk, view: View, typed: str, ruling: Ruling, draft: Draft, chapter: Address | None
) -> tuple[Finding, list[str]]:
    """The finding with its ruling, and the ids of the new entries."""
    if ruling not in get_args(Ruling):
        raise InputError(f"A ruling is one of: {', '.join(get_args(Ruling))}. “{ruling}” isn't.")
    wanted, ids = typed.strip().strip("[],").lower(), []
    for findings in _candidates(desk, view, draft, chapter):
        for finding in sorted(findings, key=lambda each: each.ruling is not None):
            if wanted in (finding.id, finding.id.partition("-")[2]):
                keys = _write(desk.folder, view, finding, ruling)
                log(desk.folder, f"Resolved {finding.id}: {ruling}.")
                return finding.model_copy(update={"ruling": ruling}), keys
            ids.append(finding.id)
    near = difflib.get_close_matches(wanted, ids, n=1, cutoff=0.8)
    cure = "Give the --chapter or --draft that `check` had, or run `novelmem check` again if the text has changed."
    raise InputError(f"There is no finding “{typed}”. {f'Did you mean {near[0]}?' if near else cure}")


def _candidates(desk: Desk, view: View, draft: Draft, chapter: Address | None) -> Iterator[list[Finding]]:
    """The likeliest places first, since each takes a check."""
    for scope in _scopes(desk, view, draft, chapter):
        yield known_in(desk.folder, scope)
        yield notes_on(desk.folder, scope, threads=not scope.loose and chapter is None)


def _scopes(desk: Desk, view: View, draft: Draft, chapter: Address | None) -> Iterator[Scope]:
    if draft is not None:
        yield draft_scope(desk, view, loose_file(desk.folder, Path(draft), view.language), chapter)
    elif chapter is not None:
        yield Scope.of_chapter(view, chapter)
    else:
        yield Scope.of_book(view)
        for each in (each for each in list_drafts(desk.folder) if each.words):
            yield draft_scope(desk, view, read_draft(desk.folder, each), None)


def _write(folder: Folder, view: View, finding: Finding, ruling: Ruling) -> list[str]:
    """A side that is ruled canon also goes to the vault, for writers to see."""
    contents, origins = view.snapshot.contents, view.snapshot.generation.origins
    evidence, at_fault = finding.evidence[0], [finding.at, *finding.recurs]
    canon = {"earlier is canon": evidence, "later is canon": finding.at}.get(ruling)
    if canon and (finding.category in (*NOTE_CATEGORIES, "repeat") or evidence == finding.at):
        raise InputError(
            f"{finding.id} has no two sides to choose from. Rule it --intended or --not-an-error."
        )
    if ruling == "later is canon" and evidence.label in origins:
        raise InputError(f"The other side is your own note. Change it at {evidence.path}:{evidence.line}.")
    lines = [phrase(view.language, f"ruled {ruling}", message=finding.message)]
    lines += [phrase(view.language, "earlier side", quote=source.quote) for source in finding.evidence]
    lines += [phrase(view.language, "later side", quote=source.quote) for source in at_fault]
    pins = {source.address: contents.chapter(source.address).id for source in at_fault if source.address}
    with editing_notes(folder) as notebook:
        for old in finding_rulings(notebook.entries) if finding.ruling else ():
            if old.covers(
                finding.id, pins.get(finding.at.address or "", ""), finding.at.quote, evidence.quote
            ):
                withdraw(notebook, old.entry)
        keys = [notebook.add("DEC", "\n".join(lines), {FIELD: [finding.id, ruling]}, pins)]
        if canon and canon.address:
            fields, since = chapter_fields(contents, {"from": canon.address})
            fields |= {"stores": ["vault"], "tags": [canon_tag(finding.id)]}
            keys.append(notebook.add("FACT", canon.quote, fields, since))
    return keys
