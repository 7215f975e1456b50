"""Chapters that are written but not yet accepted. A draft is not canon."""

import re
from pathlib import PurePath

from novelmem.errors import InputError
from novelmem.folder.chapter_files import ChapterFile, parse_chapter
from novelmem.folder.contents import Contents
from novelmem.folder.files import read_text, unused, visible_files, write_file
from novelmem.folder.layout import Folder
from novelmem.language.phrases import phrase
from novelmem.manuscript import parse_heading
from novelmem.records import Draft
from novelmem.text import count_words

_NAME = re.compile(r"(\d+)(?:-rewrite-([^-.]+))?(?:-.*)?\.md")


def read_draft(folder: Folder, draft: Draft) -> ChapterFile:
    return parse_chapter(draft.path, read_text(folder.root / draft.path))


def list_drafts(folder: Folder) -> list[Draft]:
    drafts = []
    for path in visible_files(folder.drafts):
        if path.parent == folder.drafts and (named := _NAME.fullmatch(path.name)):
            file = parse_chapter(folder.relative(path), read_text(path))
            heading = parse_heading(file.heading)
            title = heading.title if heading else file.heading
            words = count_words(file.body)
            drafts.append(
                Draft(number=int(named[1]), title=title, path=file.path, words=words, replaces=named[2])
            )
    return sorted(drafts, key=lambda draft: draft.number)


def draft_path(number: int, replaces: str | None) -> str:
    return f"drafts/{number:04}{f'-rewrite-{replaces}' if replaces else ''}.md"


def save_draft(folder: Folder, number: int, text: str, replaces: str | None = None) -> Draft:
    """Saving the same text again changes nothing, so a run that was killed just after may repeat it."""
    with folder.locked():
        first = path = folder.root / draft_path(number, replaces)
        count = 1
        while path.exists() and read_text(path) != text:
            count += 1
            path = first.with_stem(f"{first.stem}-{count}")
        write_file(path, text)
        return next(draft for draft in list_drafts(folder) if draft.path == folder.relative(path))


def named_draft(folder: Folder, wanted: int | str | None) -> Draft:
    """The draft with this number or file name, or the first one."""
    pending = list_drafts(folder)
    if not pending:
        raise InputError("There is no draft. `novelmem write` makes one.")
    if wanted is None and pending[1:] and any(draft.replaces for draft in pending):
        listed = ", ".join(draft.path for draft in pending)
        raise InputError(f"A rewrite is waiting beside another draft, so name the one you mean: {listed}.")
    name = str(pending[0].number if wanted is None else wanted)
    chosen = [
        draft
        for draft in pending
        if f"{draft.number:04}" == name.zfill(4) or PurePath(name).name == PurePath(draft.path).name
    ]
    if len(chosen) != 1:
        listed = ", ".join(draft.path for draft in chosen or pending)
        raise InputError(f"“{name}” doesn't name exactly one draft. Name one of these: {listed}.")
    return chosen[0]


def shelve(folder: Folder, name: str, text: str | bytes) -> str:
    """Keeps words that are being set aside, where no context will find them."""
    path = unused(folder.rejected / name)
    write_file(path, text)
    return folder.relative(path)


def heading_for(contents: Contents, language: str, number: int, title: str) -> str:
    """A new chapter's heading. A Chinese one counts in the same unit, 章 or 回, as the heading before it."""
    like = next((chapter.heading for chapter in reversed(contents.chapters) if chapter.number), "")
    own = contents.own_number(number)
    heading = phrase(language, "heading", number=own)
    if unit := re.match(r"第.{1,12}?([章回节節])", like):
        heading = f"第{own}{unit[1]}"
    return phrase(language, "titled", heading=heading, title=title) if title else heading
