"""SillyTavern World Info and NovelAI lorebooks."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from novelmem.errors import InputError
from novelmem.folder.files import read_text
from novelmem.text import bare

SUFFIXES = (".json", ".lorebook")


@dataclass(frozen=True)
class Lore:
    text: str
    keys: list[str]
    enabled: bool
    always: bool
    fields: dict[str, Any]  # the entry as its program wrote it


def read_lorebook(path: Path) -> list[Lore]:
    if not path.is_file():
        raise InputError(f"{path} doesn't exist. Check the path.")
    text = read_text(path)
    try:
        # A title or a code fence around the JSON is no part of it.
        book, _ = json.JSONDecoder(strict=False).raw_decode(text, max(0, text.find("{")))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} isn't valid JSON ({error}). Export the lorebook again.") from None
    entries = _fields(book).get("entries", _fields(_fields(book).get("lorebook")).get("entries"))
    entries = list(entries.values()) if isinstance(entries, dict) else entries
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise InputError(
            f"{path} has no list of entries. Give a SillyTavern World Info or NovelAI lorebook file."
        )
    return [lore for entry in entries if (lore := _lore(entry))]


def _fields(value: object) -> dict[str, Any]:
    return {bare(key): item for key, item in value.items()} if isinstance(value, dict) else {}


def _is_on(value: object) -> bool:
    return str(value).strip().lower() in ("true", "1", "yes")


def _lore(written: dict[str, Any]) -> Lore | None:
    entry = _fields(written)
    text = str(entry.get("content") or entry.get("text") or "").replace("\r\n", "\n").strip()
    title = str(entry.get("comment") or entry.get("displayname") or "").strip()
    keys = entry.get("key") or entry.get("keys") or []
    keys = keys if isinstance(keys, list) else str(keys).split(",")
    if not bare(text):
        return None
    return Lore(
        text=text if bare(title) in bare(text) else f"{title}: {text}",
        keys=[word for key in keys if (word := str(key).strip())],
        enabled=_is_on(entry.get("enabled", True)) and not _is_on(entry.get("disable")),
        always=_is_on(entry.get("constant")) or _is_on(entry.get("forceactivation")),
        fields=written,
    )
