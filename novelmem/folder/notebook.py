"""Adds to MEMORY.md, leaving every word that is there as it was typed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date

from novelmem.errors import InputError
from novelmem.folder.files import keep_unless_utf8, read_text, write_file
from novelmem.folder.layout import Folder
from novelmem.folder.notes import Entry, canonical_id, parse_notes
from novelmem.folder.private import closed_in_each, without_private
from novelmem.language.phrases import PACKAGES, phrase
from novelmem.text import one_line

Fields = Mapping[str, Sequence[str]]


class Notebook:
    def __init__(self, markdown: str) -> None:
        self.lines = markdown.rstrip("\n").split("\n")
        self.entries = parse_notes(markdown)
        self.added: list[str] = []
        self._last: dict[str, int] = {}
        # The raw text is searched, so that the id of a private entry isn't given out again.
        for prefix, number in re.findall(r"(?i)\b([a-z]+)[-_ ]?(\d{1,5})\b", markdown):
            self._last[prefix.upper()] = max(self._last.get(prefix.upper(), 0), int(number))

    def entry(self, typed: str) -> Entry:
        for entry in self.entries:
            if entry.id == canonical_id(typed):
                return entry
        raise InputError(f"MEMORY.md has no entry “{typed}”. `novelmem notes` lists them with their ids.")

    def add(self, prefix: str, text: str, fields: Fields, pins: Mapping[str, str] | None = None) -> str:
        self._last[prefix] = self._last.get(prefix, 0) + 1
        key = f"{prefix}-{self._last[prefix]:03}"
        (text,) = closed_in_each([text.strip()])
        written = _written(fields, pins or {})
        lines = [f"- {key} {text}{written}"]
        wanted = parse_notes(f"- {key}{written}\n  > x")[0].fields, without_private(text).strip()
        if "\n" in text or [(entry.fields, entry.text) for entry in parse_notes(lines[0])] != [wanted]:
            # In quoted lines nothing passes for a field, a tag or a comment.
            lines = [f"- {key}{written}", *(f"  > {piece}".rstrip() for piece in text.splitlines())]
        if not self.added:
            self._make_room()
        self.lines += lines
        self.added.append(key)
        return key

    def _make_room(self) -> None:
        """A new entry must not fall under a heading of the author's, such as Secrets or Retired."""
        under = [entry.headings for entry in parse_notes(f"{self.text}\n- X") if entry.text == "X"]
        if under and not set(under[-1]) <= {"Notes", *(phrase(code, "notes_title") for code in PACKAGES)}:
            self.lines += ["", "# Notes"]
        if self.lines[-1] and not self.lines[-1].startswith(("- ", "  >")):
            self.lines.append("")

    def amend(self, entry: Entry, fields: Fields, pins: Mapping[str, str] | None = None) -> None:
        """Later fields override earlier ones, so amending only adds: at the last place where it is read right."""
        written = _written(fields, pins or {})
        for at in dict.fromkeys([entry.last_line - 1, entry.line - 1]) if written else ():
            line = self.lines[at].rstrip()
            places = [len(line), *(mark.start() for mark in re.finditer(r"(?i) ?(?:\||<!--|<private)", line))]
            for place in places:
                self.lines[at] = f"{line[:place]}{written}{line[place:]}"
                now = next((each for each in parse_notes(self.text) if each.id == entry.id), None)
                if (
                    now
                    and now.text == entry.text
                    and all(set(fields[name]) <= set(now.values(name)) for name in fields)
                ):
                    return
            self.lines[at] = line
        if written:
            raise InputError(
                f"{entry.id} can't be changed as it is typed. Edit MEMORY.md:{entry.line} by hand."
            )

    def retire(self, entry: Entry, why: str = "") -> None:
        self.amend(entry, {"retired": [f"{date.today()} {why}".strip()]})

    @property
    def text(self) -> str:
        return "\n".join(self.lines).lstrip("\n") + "\n"


def _escaped(value: str) -> str:
    return re.sub(r"[\\(\[{（【)\]}）】,，、;；|<*_]", r"\\\g<0>", value)


def _written(fields: Fields, pins: Mapping[str, str]) -> str:
    pairs = [
        f"{name}: {', '.join(_escaped(one_line(value)) for value in values)}"
        for name, values in fields.items()
        if values
    ]
    comment = " ".join(f"{typed}={key}" for typed, key in pins.items())
    return (f" ({'; '.join(pairs)})" if pairs else "") + (f" <!-- {comment} -->" if comment else "")


@contextmanager
def editing_notes(folder: Folder) -> Iterator[Notebook]:
    with folder.locked():
        notebook = Notebook(read_text(folder.notes))
        before = notebook.text
        yield notebook
        if notebook.text != before:
            if notebook.added and not {entry.id for entry in parse_notes(notebook.text)} & {*notebook.added}:
                raise InputError(f"{folder.notes} ends inside a <private> tag or a comment. Close it first.")
            keep_unless_utf8(folder.notes, folder.records)
            write_file(folder.notes, notebook.text)
