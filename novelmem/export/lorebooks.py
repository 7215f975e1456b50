"""SillyTavern World Info and NovelAI lorebooks of what a reader knows by a chapter."""

import json
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from novelmem.export.bible import Bible, Profile
from novelmem.folder.files import visible_files
from novelmem.folder.layout import Folder
from novelmem.folder.lorebook import SUFFIXES, read_lorebook
from novelmem.folder.private import without_private
from novelmem.language.phrases import phrase
from novelmem.manuscript.private import TAG
from novelmem.stores.view import Row, View
from novelmem.text import bare, clip, has_han, one_line

# An entry is paid for in every prompt that names its subject.
_FACTS, _ALIASES, _LONGEST_LINE = 12, 6, 240
_FIRST = ("life", "state", "role", "kin", "appearance", "rank", "age")

_NOVELAI_CONTEXT = {
    "prefix": "",
    "suffix": "\n",
    "tokenBudget": 1,
    "reservedTokens": 0,
    "budgetPriority": 400,
    "trimDirection": "trimBottom",
    "insertionType": "newline",
    "maximumTrimType": "sentence",
    "insertionPosition": -1,
}


@dataclass(frozen=True)
class _Entry:
    title: str  # which neither program shows to the model, so the text says it too
    text: str
    keys: list[str]
    always: bool = False


def for_sillytavern(folder: Folder, view: View) -> bytes:
    bible = Bible(view)
    imported = _imported_fields(folder, bible, "content")
    entries = {
        str(uid): {
            "comment": entry.title,
            "keysecondary": [],
            "selective": False,
            "order": 100,
            "position": 0,
            "matchWholeWords": not any(map(has_han, entry.keys)),
            **imported.get(bare(entry.text), {}),
            "uid": uid,
            "displayIndex": uid,
            "key": entry.keys,
            "content": entry.text,
            "constant": entry.always,
            "disable": False,
        }
        for uid, entry in enumerate(_entries(bible))
    }
    return _encoded({"entries": entries})


def for_novelai(folder: Folder, view: View) -> bytes:
    bible = Bible(view)
    imported = _imported_fields(folder, bible, "text")
    entries = [
        {
            "id": str(uuid.uuid5(uuid.NAMESPACE_OID, f"{number} {entry.title}")),
            "displayName": entry.title,
            "contextConfig": _NOVELAI_CONTEXT,
            "searchRange": 1000,
            "keyRelative": False,
            "nonStoryActivatable": False,
            "loreBiasGroups": [],
            **imported.get(bare(entry.text), {}),
            "category": "",
            "text": entry.text,
            "keys": entry.keys,
            "enabled": True,
            "forceActivation": entry.always,
        }
        for number, entry in enumerate(_entries(bible))
    ]
    settings = {"orderByKeyLocations": False}
    return _encoded({"lorebookVersion": 5, "entries": entries, "settings": settings, "categories": []})


def _encoded(book: object) -> bytes:
    return (json.dumps(book, ensure_ascii=False, indent=1) + "\n").encode(errors="replace")


def _entries(bible: Bible) -> Iterator[_Entry]:
    yield from (_of_note(bible, row) for row in bible.canon)
    yield from (_of_profile(bible, profile) for profile in bible.profiles)


def _of_note(bible: Bible, row: Row) -> _Entry:
    cast, data = bible.view.cast, row.data
    named = [name for bearer in cast.in_text(row.text) for name in bearer.names]
    keys = [key for key in data["keys"] if not bible.names_a_newcomer(key)] or named
    always = "always" in map(str.lower, data["tags"]) or not (keys or data["keys"])
    return _Entry(clip(one_line(row.text), 60), row.text, keys if data["keys"] or not always else [], always)


def _of_profile(bible: Bible, profile: Profile) -> _Entry:
    member, language = profile.member, bible.view.language
    name = member.name
    if member.aliases:
        name = phrase(language, "also_called", name=name, aliases=bible.listed(member.aliases[:_ALIASES]))
    # The author's notes are entries of their own.
    facts = [fact for fact in reversed(profile.facts) if fact.current and fact.source.address]
    facts.sort(key=lambda fact: (fact.subject != member.name, fact.attribute not in _FIRST))
    lines = list(dict.fromkeys(map(bible.worded, facts)))[:_FACTS]
    lines = lines or [phrase(language, "export first", quote=member.source.quote)]
    text = "\n".join([name, *(clip(line, _LONGEST_LINE) for line in lines)])
    return _Entry(member.name, text, [member.name, *member.aliases])


def _imported_fields(folder: Folder, bible: Bible, text_field: str) -> dict[str, dict[str, Any]]:
    """By its words, what an entry had in the lorebook that it came from, where that was the same program's."""

    def shows(value: object) -> bool:
        text = json.dumps(value, ensure_ascii=False)
        return not TAG.search(text) and not bible.names_a_newcomer(text)

    # An earlier copy of a file is set aside just before the new one is written.
    paths = sorted(visible_files(folder.lorebooks), key=lambda path: (path.stat().st_mtime, -len(path.name)))
    return {
        bare(without_private(lore.text)): {key: value for key, value in lore.fields.items() if shows(value)}
        for path in paths
        if path.suffix in SUFFIXES
        for lore in read_lorebook(path)
        if text_field in lore.fields
    }
