"""Brings a lorebook into MEMORY.md as the author's canon."""

from datetime import date
from pathlib import Path

from novelmem.errors import InputError
from novelmem.folder.credentials import looks_like_credential
from novelmem.folder.files import unused, write_file
from novelmem.folder.layout import Folder
from novelmem.folder.lorebook import read_lorebook
from novelmem.folder.notebook import editing_notes
from novelmem.folder.private import without_private
from novelmem.manuscript import safe_name
from novelmem.progress import Progress
from novelmem.text import bare


def import_lore(folder: Folder, source: Path, progress: Progress) -> list[str]:
    """The ids of the new entries. The file itself is kept too, since it has fields that no note holds."""
    entries = read_lorebook(source)
    if not entries:
        raise InputError(f"{source} has no entry with any text, so there is nothing to import.")
    if any(looks_like_credential(lore.text) for lore in entries):
        raise InputError(f"An entry of {source} looks like a key or a password. Remove it and import again.")
    with editing_notes(folder) as notebook:
        held = {bare(entry.text) for entry in notebook.entries}
        for lore in entries:
            if (words := bare(without_private(lore.text))) and words not in held:
                held.add(words)
                fields = {"stores": ["vault"], "keys": lore.keys, "tags": ["lore", *["always"] * lore.always]}
                off = {} if lore.enabled else {"retired": [f"{date.today()} disabled in the lorebook"]}
                notebook.add("FACT", lore.text, fields | off)
        if notebook.added:
            write_file(
                unused(folder.lorebooks / f"{safe_name(source.stem)}{source.suffix.lower()}"),
                source.read_bytes(),
            )
    if skipped := len(entries) - len(notebook.added):
        progress.notice(f"{skipped} of the {len(entries)} entries were in MEMORY.md already.")
    return notebook.added
