"""The continuity check, but for the calls to a model. Authors and the writing graph run this same code."""

from collections.abc import Callable, Sequence
from pathlib import Path

from novelmem.continuity.dormant import dormant_threads
from novelmem.continuity.findings import findings_of
from novelmem.continuity.judged import Opinion, kept_opinion, standing
from novelmem.continuity.scope import Scope
from novelmem.continuity.shelf import Loose
from novelmem.continuity.slips import Slip
from novelmem.desk import Desk
from novelmem.errors import InputError
from novelmem.folder.chapter_files import SUFFIXES, ChapterFile, check_size, parse_chapter
from novelmem.folder.contents import FURTHEST_AHEAD
from novelmem.folder.drafts import list_drafts
from novelmem.folder.files import read_text
from novelmem.folder.finding_rulings import FindingRuling, finding_rulings
from novelmem.folder.layout import Folder
from novelmem.folder.notes import parse_notes
from novelmem.language.phrases import phrase
from novelmem.manuscript import read_document
from novelmem.records import Address, Finding
from novelmem.stores.vault import is_unrevealed
from novelmem.stores.view import View
from novelmem.text import bare, language_of

Judge = Callable[[Scope, Sequence[Slip]], Opinion]


def review(folder: Folder, scope: Scope, judge: Judge | None = None) -> list[Finding]:
    """Every finding in scope, the resolved ones included."""
    ruled = scope.slips()
    opinion = judge(scope, ruled) if judge else Opinion()
    return findings_of(scope, _rulings(folder), standing(ruled, opinion), opinion.slips, opinion.upheld)


def notes_on(folder: Folder, scope: Scope, threads: bool) -> list[Finding]:
    slips = [*scope.slips(notes=True), *(dormant_threads(scope) if threads else ())]
    return findings_of(scope, _rulings(folder), slips)


def for_a_writer(view: View, finding: Finding) -> Finding:
    """The checker sees a secret before its reveal, and a writer must not."""
    if any(is_unrevealed(view, source) for source in finding.evidence):
        return finding.model_copy(update={"message": phrase(view.language, "too early"), "evidence": []})
    return finding


def _rulings(folder: Folder) -> list[FindingRuling]:
    return finding_rulings(parse_notes(read_text(folder.notes)))


def known_in(folder: Folder, scope: Scope) -> list[Finding]:
    """The rules' findings, with what a model last said of the chapters that are unchanged."""
    return review(folder, scope, lambda scope, _: kept_opinion(folder, scope))


def known_findings(folder: Folder, view: View) -> list[Finding]:
    return known_in(folder, Scope.of_book(view))


def loose_file(folder: Folder, given: Path, language: str) -> ChapterFile:
    """A file to check or compare, named from the current folder or from the book's."""
    path = next((each for each in (given, folder.root / given) if each.is_file()), None)
    if path is None:
        raise InputError(f"There is no file {given}. Give the path of a .md, .txt or .docx file.")
    text = read_text(path) if path.suffix.lower() in SUFFIXES else read_document(path)
    inside = path.absolute().is_relative_to(folder.root)
    return loose_text(folder.relative(path.absolute()) if inside else str(given), text, language)


def loose_text(given: str, text: str, language: str) -> ChapterFile:
    check_size(1, len(text))
    file = parse_chapter(given, text.replace("\r\n", "\n"))
    if not bare(file.body[:10_000]):
        raise InputError(f"{given} has no prose in it.")
    if language_of(file.body) != language:
        raise InputError(f"{given} isn't in the book's language, so it can't be compared with the book.")
    return file


def draft_scope(desk: Desk, view: View, file: ChapterFile, chapter: Address | None) -> Scope:
    """As the given chapter; or as the one that it is a draft of; or as the next one that has no draft."""
    contents = view.snapshot.contents
    if chapter is None:
        own: dict[str, Address] = {
            draft.path: draft.replaces or draft.number for draft in list_drafts(desk.folder)
        }
        own |= {each.path: each.id for each in contents.chapters}
        chapter = own.get(file.path) or desk.next_unwritten(contents)
    number = contents.number_at(contents.point(chapter, ahead=FURTHEST_AHEAD))
    pending = [Loose(*each) for each in desk.pending(contents, number or 0) if each[1].path != file.path]
    return Scope.of_draft(view, chapter, Loose(phrase(view.language, "this draft"), file), pending)
