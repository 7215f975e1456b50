"""The `check` job: the rules, and then the named model, over a book, a chapter or a draft."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from novelmem.book import Book, desk_of
from novelmem.continuity.judged import Opinion, keep_opinion
from novelmem.continuity.review import draft_scope, for_a_writer, loose_file, loose_text, notes_on, review
from novelmem.continuity.scope import Scope
from novelmem.continuity.slips import Slip
from novelmem.desk import Desk, storing
from novelmem.folder.layout import Folder
from novelmem.folder.worklog import log
from novelmem.models.purse import Metered
from novelmem.records import CATEGORIES, NOTE_CATEGORIES, Address
from novelmem.stores.view import View
from novelmem.text import count_words
from novelmem_pipelines.crew import crew_of
from novelmem_pipelines.results import Cost, Report, cost_of


@dataclass
class ModelJudge:
    """Has a model judge a scope, and keeps count of what it did and didn't get to."""

    folder: Folder
    model: Metered
    confirm: Callable[[Cost], bool] | None = None
    announce: bool = True
    sentences: int = 0
    unchecked: dict[str, str] = field(default_factory=dict)  # by label
    stopped: BaseException | None = None

    def __call__(self, scope: Scope, ruled: Sequence[Slip]) -> Opinion:
        from novelmem_pipelines.judging import judge

        judged = judge(scope.view, scope.story, self.folder, self.model, ruled, self.confirm, self.announce)
        self.sentences += judged.sentences
        self.stopped = judged.error
        self.unchecked |= {scope.story.part[key].label: cause for key, cause in judged.unchecked.items()}
        opinion = Opinion(judged.slips, list(judged.cleared), list(judged.confirmed))
        keep_opinion(self.folder, scope, opinion)
        return opinion


def check(
    book: Book,
    chapter: Address | None = None,
    *,
    draft: str | os.PathLike[str] | None = None,
    text: str | None = None,
    model: bool = True,
    notes: bool = False,
    secrets: bool = True,
    confirm: Callable[[Cost], bool] | None = None,
    max_tokens: int | None = None,
    max_money: float | None = None,
) -> Report:
    """With both a chapter and a draft, the draft is checked in that chapter's place. `text` is a draft too.

    A named model judges too, unless `model` is false. `confirm` is shown its estimate first.
    Without `secrets`, no finding tells of one before its reveal.
    """
    desk = desk_of(book)
    crew = crew_of(desk, max_tokens, max_money)
    with storing():
        file = None if draft is None else loose_file(desk.folder, Path(draft), desk.settings.language)
        file = file if text is None else loose_text("draft", text, desk.settings.language)
        judged = model and crew.has("judge")
        judge = ModelJudge(desk.folder, crew.named("judge", "`check`"), confirm) if judged else None

        def report(view: View) -> Report:
            if file:
                scope = draft_scope(desk, view, file, chapter)
            else:
                scope = Scope.of_book(view) if chapter is None else Scope.of_chapter(view, chapter)
            full = _report(desk, scope, judge, notes, whole=not file and chapter is None)
            if secrets:
                return full
            shown = [for_a_writer(scope.view, finding) for finding in full.findings]
            return full.model_copy(update={"findings": shown, "resolved": []})

        done = desk.view(report)
        if judge and done.cost.calls:
            log(desk.folder, f"{done.model} checked {len(done.chapters)} chapters: {done.cost}.")
    return done


def _report(desk: Desk, scope: Scope, judge: ModelJudge | None, notes: bool, whole: bool) -> Report:
    findings = review(desk.folder, scope, judge)
    noted = notes_on(desk.folder, scope, threads=whole) if notes else []
    chapters = [chapter for chapter in scope.view.chapters if chapter.id in scope.story.checked]
    drafts = [each.file for each in scope.loose if each.key in scope.story.checked]
    return Report(
        title=desk.settings.title,
        language=scope.story.language,
        findings=[finding for finding in findings if not finding.ruling],
        resolved=[finding for finding in (*findings, *noted) if finding.ruling],
        notes=[note for note in noted if not note.ruling],
        chapters=[*(chapter.label for chapter in chapters), *(file.path for file in drafts)],
        words=sum(chapter.words for chapter in chapters) + sum(count_words(file.body) for file in drafts),
        categories=[category for category in CATEGORIES if notes or category not in NOTE_CATEGORIES],
        model=judge.model.name if judge else None,
        sentences=judge.sentences if judge else 0,
        unchecked=judge.unchecked if judge else {},
        cost=cost_of(judge.model.purse.calls if judge else []),
    )
