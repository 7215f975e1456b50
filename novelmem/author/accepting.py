"""The ways into and out of drafts/: a text is submitted, and a draft is accepted or rejected."""

from novelmem.desk import Desk
from novelmem.errors import InputError
from novelmem.folder.chapter_files import (
    chapter_text,
    check_size,
    name_between,
    parse_chapter,
    stem_for,
)
from novelmem.folder.contents import Contents
from novelmem.folder.decisions import address_decisions, flush_decisions, keep_decisions
from novelmem.folder.drafts import heading_for, named_draft, read_draft, save_draft, shelve
from novelmem.folder.files import write_file
from novelmem.folder.layout import Folder
from novelmem.folder.ledger import Ledger
from novelmem.folder.worklog import log
from novelmem.manuscript import parse_heading
from novelmem.records import Chapter, Draft
from novelmem.text import bare, clip, one_line


def submit(desk: Desk, text: str, title: str | None) -> Draft:
    check_size(1, len(text))
    contents, text = desk.contents(), text.replace("\r\n", "\n").strip()
    file = parse_chapter("", text)
    if not bare(file.body[:10_000]):
        raise InputError("The draft has no prose in it.")
    own, number = parse_heading(file.heading), desk.next_unwritten(contents)
    title = clip(one_line(title or (own.title if own else file.heading)), 100)
    first, _, rest = text.partition("\n")
    body = rest if file.heading and file.heading == first.strip("#＃ ") else text
    heading = heading_for(contents, desk.settings.language, number, title)
    draft = save_draft(desk.folder, number, chapter_text(heading, body))
    keep_decisions(desk.folder, draft.path, ())
    log(desk.folder, f"Saved {draft.path}, as it was submitted.")
    return draft


def accept(desk: Desk, wanted: int | str | None) -> Chapter:
    folder = desk.folder
    desk.sync()  # the long part of a sync is done before the lock is taken
    with folder.locked():
        contents, draft = desk.contents(), named_draft(folder, wanted)
        check_acceptable(contents, draft)
        path = (_replace if draft.replaces else _append)(folder, contents, draft)
        log(folder, f"Accepted {path}.")
    contents = desk.contents()
    flush_decisions(folder, contents)
    return contents.chapter(path)


def check_acceptable(contents: Contents, draft: Draft) -> None:
    if draft.replaces and contents.find(draft.replaces) is None:
        raise InputError(
            f"{draft.path} rewrites a chapter that is no longer in the book. Restore that, or reject the draft."
        )
    if not draft.replaces and draft.number != contents.next_number:
        raise InputError(
            f"{draft.path} is chapter {draft.number}, but the book's next chapter is "
            f"{contents.next_number}. Accept the drafts in order, or renumber this one's name and heading."
        )
    if not draft.words:
        raise InputError(f"{draft.path} is empty. Write in it, or delete it.")


def _append(folder: Folder, contents: Contents, draft: Draft) -> str:
    """One rename, so that the text is a draft or a chapter and never both or neither."""
    last = folder.root / contents.chapters[-1].path if contents.chapters else None
    stem = stem_for(read_draft(folder, draft).heading or str(draft.number))
    target = (last.parent if last else folder.chapters) / name_between(
        last.name if last else None, None, stem
    )
    target.parent.mkdir(exist_ok=True)
    address_decisions(folder, draft.path, folder.relative(target))
    (folder.root / draft.path).rename(target)
    return folder.relative(target)


def _replace(folder: Folder, contents: Contents, draft: Draft) -> str:
    """The sync just before has kept the old text as a version."""
    chapter, ledger = contents.chapter(draft.replaces or ""), Ledger(folder)
    rewritten = parse_chapter(chapter.path, read_draft(folder, draft).text)
    address_decisions(folder, draft.path, chapter.path)
    write_file(folder.root / chapter.path, rewritten.text)
    # It may share no wording with the old text, so the ledger is told whose it is.
    ledger.place(chapter.id, rewritten)
    ledger.save()
    (folder.root / draft.path).unlink()
    return chapter.path


def reject(folder: Folder, draft: Draft) -> str:
    """Gives the path where its text is kept."""
    path = folder.root / draft.path
    with folder.locked():
        kept = shelve(folder, path.name, path.read_bytes())
        keep_decisions(folder, draft.path, ())
        path.unlink()
        log(folder, f"Rejected {draft.path}, which is kept as {kept}.")
    return kept
