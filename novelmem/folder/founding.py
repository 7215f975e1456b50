"""Makes a new book folder, from a manuscript or from a premise."""

import shutil
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from novelmem.errors import InputError
from novelmem.folder.chapter_files import chapter_text, check_size, parse_chapter, read_chapters, stem_for
from novelmem.folder.files import visible_files, write_file
from novelmem.folder.layout import Folder
from novelmem.folder.ledger import Ledger
from novelmem.folder.outline import read_outline
from novelmem.folder.private import closed_in_each, without_private
from novelmem.folder.settings_file import first_settings
from novelmem.language.phrases import language_file, phrase
from novelmem.manuscript import Manuscript, Section, parse_heading, read_manuscript
from novelmem.records import Split, SplitSection
from novelmem.text import clip, count_words, language_of, one_line

# A whole new book waits here, so that a kill leaves either nothing or enough to finish the move.
_STAGED = ".novelmem-founding"
_COMPANIONS = ("outline.md", "MEMORY.md")


def load_manuscript(source: Path, heading: str | None, language: str | None) -> tuple[Manuscript, str]:
    """The manuscript, with a heading for every section, and its language."""
    laid_out = (source / "chapters").is_dir()
    manuscript = read_manuscript(source / "chapters" if laid_out else source, heading)
    bodies = closed_in_each([section.body for section in manuscript.sections])
    code = checked_language(language) or language_of("\n".join(bodies))
    sections = [
        Section(section.heading or phrase(code, "heading", number=number), body, section.part)
        for number, (section, body) in enumerate(zip(manuscript.sections, bodies, strict=True), 1)
    ]
    title = (read_outline(Folder(source)).title if laid_out else manuscript.title) or source.resolve().stem
    if title.casefold() == "chapters" and source.is_dir():
        title = source.resolve().parent.name
    return replace(manuscript, title=one_line(without_private(title)), sections=sections), code


def checked_language(language: str | None) -> str | None:
    if language not in (None, "en", "zh"):
        raise InputError(f"The language must be en or zh, not “{language}”.")
    return language


def describe(manuscript: Manuscript, language: str) -> Split:
    sections = [
        SplitSection(
            heading=section.heading,
            kind=heading.kind if (heading := parse_heading(section.heading)) else "chapter",
            part=section.part or None,
            words=count_words(section.body),
            opening=clip(one_line(without_private(section.body)[:200]), 60),
        )
        for section in manuscript.sections
    ]
    return Split(
        title=manuscript.title,
        language=language,
        sections=sections,
        front_matter=count_words(manuscript.front_matter),
        back_matter=count_words(manuscript.back_matter),
        doubts=manuscript.doubts,
    )


def lay_out(sections: Sequence[Section]) -> dict[str, str]:
    """The text of each chapter file, by its path below chapters/. A part is a folder."""
    opening = parse_heading(sections[0].heading)
    # After a prologue, chapter 1 still gets the file number 1.
    first = 0 if opening and opening.kind != "chapter" else 1
    files = {}
    for part, run in groupby(enumerate(sections, first), key=lambda pair: pair[1].part):
        folder = ""
        for number, section in run:
            folder = folder or (f"{number:04}-{stem_for(part)}/" if part else "")
            name = f"{folder}{number:04}-{stem_for(section.heading)}.md"
            files[name] = chapter_text(section.heading, section.body)
    return files


def matter_of(manuscript: Manuscript) -> dict[str, str]:
    matter = {"front": manuscript.front_matter, "back": manuscript.back_matter}
    return {name: text.strip() + "\n" for name, text in matter.items() if text.strip()}


def refuse_existing(folder: Folder) -> None:
    finish_founding(folder)
    if folder.root.is_file():
        raise InputError(f"{folder.root} is a file. Give --book a folder.")
    if folder.settings.exists():
        raise InputError(
            f"{folder.root} is already a book, and nothing was changed. Use `import --update` for a new export "
            "of it, `import --append` for its next volume, or --book for another folder. "
            "If an import was interrupted, `sync` finishes it."
        )


def found_from_manuscript(
    folder: Folder, source: Path, manuscript: Manuscript, language: str, embedder: str | None
) -> None:
    if visible_files(folder.chapters):
        raise InputError(
            f"{folder.chapters} already holds files. Import into another folder with --book, "
            "or run `novelmem init` to make a book of them where they are."
        )
    if source.is_dir() and folder.root.resolve().is_relative_to(source.resolve()):
        raise InputError(
            f"The book would lie inside its own source, {source}. Give --book a folder outside it."
        )
    chapters = {f"chapters/{name}": text for name, text in lay_out(manuscript.sections).items()}
    check_size(len(chapters), sum(len(section.body) for section in manuscript.sections))
    files: dict[str, str | bytes] = {
        f"matter/{name}.md": text for name, text in matter_of(manuscript).items()
    }
    if (source / "chapters").is_dir():
        companions = [*(source / name for name in _COMPANIONS), *visible_files(source / "resources")]
        files |= {
            path.relative_to(source).as_posix(): path.read_bytes() for path in companions if path.is_file()
        }
    _found(folder, _first_files(manuscript.title, "", language, embedder) | files | chapters)


def found_from_premise(
    folder: Folder, premise: str, title: str, language: str | None, embedder: str | None
) -> None:
    """Chapter files that are already in the folder become the book's."""
    written = "\n".join(file.body for file in read_chapters(folder))
    if not premise.strip() and not written:
        raise InputError(
            'A new book needs a premise, as in: novelmem init "A ferryman finds a drowned bell."'
        )
    if premise.strip() and folder.outline.exists():
        raise InputError(f"{folder.outline} already exists. Put the premise there, or move that file away.")
    code = checked_language(language) or language_of(written or premise)
    _found(folder, _first_files(title, premise, code, embedder))


def _first_files(title: str, premise: str, language: str, embedder: str | None) -> dict[str, str | bytes]:
    # A premise is text, so none of its lines may pass for a heading of the outline.
    quoted = "\n".join(f"> {line}" for line in premise.strip().splitlines())
    return {
        "novelmem.toml": first_settings(title, language, embedder),
        "outline.md": f"# {one_line(title)}\n\n## {phrase(language, 'premise')}\n\n{quoted}\n",
        "MEMORY.md": f"# {phrase(language, 'notes_title')}\n",
        "recipes.md": language_file(language, "recipes.md").read_text(encoding="utf-8"),
        ".gitignore": ".novelmem/\nrecords/checkpoints.sqlite*\n",
    }


def _found(folder: Folder, files: Mapping[str, str | bytes]) -> None:
    folder.derived.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.derived) as scratch:
        staged = Folder(Path(scratch, "book"))
        for name, content in files.items():
            write_file(staged.root / name, content)
        chapters = [
            parse_chapter(name, text)
            for name, text in files.items()
            if name.startswith("chapters/") and isinstance(text, str)
        ]
        ledger = Ledger(staged)
        ledger.record(chapters, ledger.identify(chapters))
        ledger.mark_imported(list(ledger.entries), volume=1)
        with folder.locked():
            refuse_existing(folder)
            staged.root.rename(folder.root / _STAGED)
            finish_founding(folder)


def finish_founding(folder: Folder) -> None:
    """Moves a staged book into place, the settings last. A file that is already there stays."""
    staged = folder.root / _STAGED
    if not staged.is_dir():
        return
    with folder.locked():
        waiting = [path for path in staged.rglob("*") if path.is_file()]
        for path in sorted(waiting, key=lambda path: path.name == folder.settings.name):
            target = folder.root / path.relative_to(staged)
            if not target.exists():
                target.parent.mkdir(parents=True, exist_ok=True)
                path.rename(target)
        for room in (folder.chapters, folder.resources, folder.drafts):
            room.mkdir(exist_ok=True)
        shutil.rmtree(staged, ignore_errors=True)
