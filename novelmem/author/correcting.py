"""Corrects a fact on a sheet. It is all written to MEMORY.md, so `forget` undoes it."""

from novelmem.author.remembering import Wish, retire_note, write_note
from novelmem.errors import InputError
from novelmem.folder.contents import Contents
from novelmem.folder.finding_rulings import FIELD
from novelmem.folder.layout import Folder
from novelmem.folder.notebook import editing_notes
from novelmem.folder.worklog import log
from novelmem.language.phrases import phrase
from novelmem.records import Fact
from novelmem.stores.semantic import fact_of, intervals
from novelmem.stores.view import View
from novelmem.text import bare, digest


def fact_worded(view: View, text: str, path: str, line: int) -> Fact:
    facts = (fact_of(view, each) for each in intervals(view) if each.words(view.language) == text)
    if fact := next((f for f in facts if (f.source.path, f.source.line) == (path, line)), None):
        return fact
    raise InputError(f"The memory has no fact “{text}” from {path}:{line}. Look at the sheet again.")


def correct_fact(folder: Folder, contents: Contents, language: str, fact: Fact, truth: str) -> list[str]:
    """The words that the fact rests on stop counting, and `truth`, if any, holds from there. Gives the entries."""
    source, keys = fact.source, []
    if not source.address and source.path != folder.notes.name:
        raise InputError(f"That is your own rule. Change it at {source.path}:{source.line}.")
    if bare(truth):
        keys.append(write_note(folder, contents, Wish(truth, {"from": source.address}, {}))[0])
    if source.address:
        keys.append(_strike(folder, contents, language, fact))
    elif source.label not in keys:
        keys.append(retire_note(folder, source.label).id)
    log(folder, f"Corrected a fact from {source.label}.")
    return keys


def _strike(folder: Folder, contents: Contents, language: str, fact: Fact) -> str:
    """As the losing side of a finding is struck."""
    chapter = contents.chapter(fact.source.path)
    lines = [
        phrase(language, "struck fact", fact=fact.text),
        phrase(language, "later side", quote=fact.source.quote),
    ]
    ruling = [f"fact-{digest(fact.text, fact.source.quote)[:6]}", "earlier is canon"]
    with editing_notes(folder) as notebook:
        return notebook.add("DEC", "\n".join(lines), {FIELD: ruling}, {chapter.address: chapter.id})
