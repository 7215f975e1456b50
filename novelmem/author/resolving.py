"""Writes the author's ruling on a finding to MEMORY.md. `forget` undoes it."""

import difflib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

from novelmem.author.remembering import chapter_fields
from novelmem.continuity.judged import kept_opinion
from novelmem.continuity.review import draft_scope, known_findings, loose_file, notes_on, review
from novelmem.continuity.scope import Scope
from novelmem.desk import Desk
from novelmem.errors import InputError
from novelmem.folder.drafts import list_drafts
from novelmem.folder.finding_rulings import FIELD
from novelmem.folder.layout import Folder
from novelmem.folder.notebook import editing_notes
from novelmem.folder.worklog import log
from novelmem.language.phrases import phrase
from novelmem.records import Finding, Ruling
from novelmem.stores.view import View


def resolve_finding(
    desk: Desk, view: View, typed: str, ruling: Ruling, draft: str | os.PathLike[str] | None
) -> tuple[Finding, list[str]]:
    """The finding with its ruling, and the ids of the new entries."""
    if ruling not in get_args(Ruling):
        raise InputError(f"A ruling is one of: {', '.join(get_args(Ruling))}. “{ruling}” isn't.")
    wanted, ids = typed.strip().strip("[],").lower(), []
    for findings in _candidates(desk, view, draft):
        for finding in sorted(findings, key=lambda each: each.ruling is not None):
            if wanted in (finding.id, finding.id.partition("-")[2]):
                keys = _write(desk.folder, view, finding, ruling)
                log(desk.folder, f"Resolved {finding.id}: {ruling}.")
                return finding.model_copy(update={"ruling": ruling}), keys
            ids.append(finding.id)
    near = difflib.get_close_matches(wanted, ids, n=1, cutoff=0.8)
    cure = f"Did you mean {near[0]}?" if near else "Its chapter may have changed: run `novelmem check` again."
    raise InputError(f"There is no finding “{typed}”. {cure}")


def _candidates(desk: Desk, view: View, draft: str | os.PathLike[str] | None) -> Iterator[list[Finding]]:
    """The likeliest places first, since each takes a check."""
    if draft is None:
        yield known_findings(desk, view)
        yield notes_on(desk.folder, Scope.of_book(view), threads=True)
    pending = [each.path for each in list_drafts(desk.folder) if each.words]
    for path in pending if draft is None else [draft]:
        scope = draft_scope(desk, view, loose_file(desk.folder, Path(path), view.language), None)
        yield review(desk.folder, scope, lambda scope, _: kept_opinion(scope))
        yield notes_on(desk.folder, scope, threads=False)


def _write(folder: Folder, view: View, finding: Finding, ruling: Ruling) -> list[str]:
    """A side that is ruled canon also goes to the vault, for writers to see."""
    contents, origins = view.snapshot.contents, view.snapshot.generation.origins
    evidence, at_fault = finding.evidence[0], [finding.at, *finding.recurs]
    if ruling == "later is canon" and evidence.label in origins:
        raise InputError(f"The other side is your own note. Change it at {evidence.path}:{evidence.line}.")
    lines = [phrase(view.language, f"ruled {ruling}", message=finding.message)]
    lines += [source.quote for source in (evidence, *at_fault)]
    pins = {source.address: contents.chapter(source.address).id for source in at_fault if source.address}
    canon = {"earlier is canon": evidence, "later is canon": finding.at}.get(ruling)
    with editing_notes(folder) as notebook:
        for entry in notebook.entries if finding.ruling else ():
            earlier = entry.values(FIELD)[:1] == [finding.id] or f"canon-{finding.id}" in entry.values("tags")
            if earlier and not entry.retired:
                notebook.retire(entry)
        keys = [notebook.add("DEC", "\n".join(lines), {FIELD: [finding.id, ruling]}, pins)]
        if canon and canon.address:
            fields, since = chapter_fields(contents, {"from": canon.address})
            fields |= {"stores": ["vault"], "tags": [f"canon-{finding.id}"]}
            keys.append(notebook.add("FACT", canon.quote, fields, since))
    return keys
