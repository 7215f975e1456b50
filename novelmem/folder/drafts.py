"""Chapters that are written but not yet accepted. A draft is not canon."""

import re
from pathlib import PurePosixPath

from novelmem.errors import InputError
from novelmem.folder.chapter_files import ChapterFile, name_between, parse_chapter, read_chapters, stem_for
from novelmem.folder.contents import Contents, list_chapters
from novelmem.folder.files import read_text, visible_files, write_file
from novelmem.folder.layout import Folder
from novelmem.language.phrases import phrase
from novelmem.manuscript import parse_heading
from novelmem.records import Draft
from novelmem.settings import Settings
from novelmem.text import count_words

_NAME = re.compile(r"(\d+)(?:-.*)?\.md")


def read_draft(folder: Folder, draft: Draft) -> ChapterFile:
    return parse_chapter(draft.path, read_text(folder.root / draft.path))


def list_drafts(folder: Folder) -> list[Draft]:
    drafts = []
    for path in visible_files(folder.drafts):
        if path.parent == folder.drafts and (named := _NAME.fullmatch(path.name)):
            file = parse_chapter(folder.relative(path), read_text(path))
            heading = parse_heading(file.heading)
            title = heading.title if heading else file.heading
            drafts.append(
                Draft(number=int(named[1]), title=title, path=file.path, words=count_words(file.body))
            )
    return sorted(drafts, key=lambda draft: draft.number)


def save_draft(folder: Folder, number: int, text: str) -> Draft:
    """Saving the same text again changes nothing, so a run that was killed just after may repeat it."""
    with folder.locked():
        path, count = folder.drafts / f"{number:04}.md", 1
        while path.exists() and read_text(path) != text:
            count += 1
            path = folder.drafts / f"{number:04}-{count}.md"
        write_file(path, text)
        return next(draft for draft in list_drafts(folder) if draft.path == folder.relative(path))


def choose_draft(folder: Folder, wanted: int | str | None, settings: Settings) -> Draft:
    """The draft with this number or file name, or the first one. It must be the next chapter. Needs the lock."""
    files = read_chapters(folder)
    paths = [file.path for file in files]
    contents = Contents(list_chapters(files, paths, [0] * len(files), settings.title, settings.language))
    pending = list_drafts(folder)
    if not pending:
        raise InputError("There is no draft to accept. `novelmem write` makes one.")
    name = str(pending[0].number if wanted is None else wanted)
    chosen = [
        d for d in pending if str(d.number) == name.lstrip("0") or name.endswith(PurePosixPath(d.path).name)
    ]
    if len(chosen) != 1:
        listed = ", ".join(draft.path for draft in chosen or pending)
        raise InputError(f"“{name}” doesn't name exactly one draft. Name one of these: {listed}.")
    if chosen[0].number != contents.next_number:
        raise InputError(
            f"{chosen[0].path} is chapter {chosen[0].number}, but the book's next chapter is "
            f"{contents.next_number}. Accept the drafts in order, or renumber this one's name and heading."
        )
    if not chosen[0].words:
        raise InputError(f"{chosen[0].path} is empty. Write in it, or delete it.")
    return chosen[0]


def move_to_chapters(folder: Folder, draft: Draft) -> str:
    """One rename, so that the text is a draft or a chapter and never both or neither. Needs the lock."""
    files = read_chapters(folder)
    last = folder.root / files[-1].path if files else None
    stem = stem_for(read_draft(folder, draft).heading or str(draft.number))
    target = (last.parent if last else folder.chapters) / name_between(
        last.name if last else None, None, stem
    )
    target.parent.mkdir(exist_ok=True)
    (folder.root / draft.path).rename(target)
    return folder.relative(target)


def next_heading(language: str, number: int, title: str, like: str) -> str:
    """A new chapter's heading. A Chinese one counts in the same unit, 章 or 回, as the heading before it."""
    heading = phrase(language, "heading", number=number)
    if unit := re.match(r"第.{1,12}?([章回节節])", like):
        heading = f"第{number}{unit[1]}"
    return phrase(language, "titled", heading=heading, title=title) if title else heading
