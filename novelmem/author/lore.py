"""Brings a lorebook into MEMORY.md as the author's canon."""

from datetime import date
from pathlib import Path

from novelmem.errors import InputError
from novelmem.folder.credentials import looks_like_credential
from novelmem.folder.files import unused, write_file
from novelmem.folder.layout import Folder
from novelmem.folder.lorebook import Lore, read_lorebook
from novelmem.folder.notebook import Notebook, editing_notes
from novelmem.folder.private import without_private
from novelmem.manuscript import safe_name
from novelmem.progress import Progress
from novelmem.text import bare

_WHY = "not in use in the lorebook"


def import_lore(folder: Folder, source: Path, progress: Progress) -> list[str]:
    """The ids of the new entries. The file itself is kept too, since it has fields that no note holds."""
    entries = read_lorebook(source)
    if not entries:
        progress.notice(f"{source} has no entry with any text, so there is nothing to import.")
        return []
    if any(looks_like_credential(lore.text) for lore in entries):
        raise InputError(f"An entry of {source} looks like a key or a password. Remove it and import again.")
    kept = folder.lorebooks / f"{safe_name(source.stem)}{source.suffix.lower()}"
    with editing_notes(folder) as notebook:
        _retire_replaced(notebook, entries, kept)
        off = {bare(without_private(lore.text)) for lore in entries if not lore.enabled}
        switched = [
            e
            for e in notebook.entries
            if e.fields.get("retired", "").endswith(_WHY) and bare(e.text) not in off
        ]
        held = {bare(entry.text) for entry in notebook.entries if entry not in switched}
        for lore in entries:
            if (words := bare(without_private(lore.text))) and words not in held:
                held.add(words)
                fields = {"stores": ["vault"], "keys": lore.keys, "tags": ["lore", *["always"] * lore.always]}
                retired = {} if lore.enabled else {"retired": [f"{date.today()} {_WHY}"]}
                notebook.add("FACT", lore.text, fields | retired)
        if kept.exists() and kept.read_bytes() != source.read_bytes():
            write_file(unused(kept), kept.read_bytes())
        write_file(kept, source.read_bytes())
    if skipped := len(entries) - len(notebook.added):
        progress.notice(f"{skipped} of the {len(entries)} entries were in MEMORY.md already.")
    return notebook.added


def _retire_replaced(notebook: Notebook, entries: list[Lore], earlier: Path) -> None:
    """The entries that the last import of this file had, and that it has since changed, cut or disabled."""
    before = {
        bare(without_private(lore.text)) for lore in (read_lorebook(earlier) if earlier.exists() else ())
    }
    gone = before - {bare(without_private(lore.text)) for lore in entries if lore.enabled}
    for entry in notebook.entries:
        if bare(entry.text) in gone and "lore" in entry.values("tags") and not entry.retired:
            notebook.retire(entry, _WHY)
