"""A Word copy of what was checked, with each finding as a comment on its sentence."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from novelmem.book import Book, desk_of
from novelmem.continuity.review import loose_file
from novelmem.export.marks import printable
from novelmem.export.sections import Section, section_of, sections_of
from novelmem.export.word import Comment, WordFile, plain_text
from novelmem.manuscript.emphasis import Run
from novelmem.records import Source
from novelmem_pipelines.reports.wording import Entry, Wording
from novelmem_pipelines.results import Report

Remark = list[list[Run]]

_UNMARKED = re.compile(r"[^\s*_\\#]")


def commented_manuscript(book: Book, report: Report) -> bytes:
    words, file = Wording(report), WordFile(report.title, report.language)
    file.comment_on_title(_overview(words))
    remarks: dict[str, list[tuple[Source, Remark]]] = defaultdict(list)
    for entry in (entry for name in ("findings", "notes") for entry in words.groups.get(name, ())):
        for source in (entry.finding.at, *entry.finding.recurs):
            remarks[source.path].append((source, _remark(words, entry, source)))
    for section in _checked(book, report):
        own = remarks.pop(section.file.path, []) if section.file else []
        file.add(section, [_comment(words, section, *each) for each in own])
    for source, remark in (each for left in remarks.values() for each in left):
        file.comment_on_title(_adrift(words, source, remark))
    return file.finished()


def _checked(book: Book, report: Report) -> Iterator[Section]:
    folder, chapters = desk_of(book).folder, book.chapters()
    wanted, labels = set(report.chapters), {chapter.label for chapter in chapters}
    yield from sections_of(folder, [c for c in chapters if c.label in wanted], report.language)
    for path in (name for name in report.chapters if name not in labels):
        draft = loose_file(folder, Path(path), report.language)
        yield section_of(draft, draft.heading or Path(path).stem)


def _overview(words: Wording) -> Remark:
    return [
        [Run(words.verdict, bold=True)],
        *([[Run(words.warning)]] if words.warning else []),
        [Run(words.say("checked"), bold=True)],
        *([Run(line)] for line in words.checked()),
        [Run(words.say("unchecked"), bold=True)],
        *([Run(line)] for line in words.unchecked()),
    ]


def _remark(words: Wording, entry: Entry, source: Source) -> Remark:
    finding = entry.finding
    again = [] if source == finding.at else [[Run(words.say("first raised", label=finding.at.label))]]
    return [
        [Run(words.say("lead", text=entry.category), bold=True), Run(finding.message)],
        *([Run(words.say("lead", text=each.label), bold=True), Run(each.quote)] for each in entry.evidence),
        *again,
        [Run(f"{finding.id} · {entry.standing}")],
    ]


def _adrift(words: Wording, source: Source, remark: Remark) -> Remark:
    """For a sentence that was edited after the check."""
    return [*remark, [Run(words.say("adrift", label=source.label, quote=source.quote))]]


def _comment(words: Wording, section: Section, source: Source, remark: Remark) -> Comment:
    heading = len(plain_text(Section(section.blocks[:1])))
    letters = list(_UNMARKED.finditer(plain_text(section), heading))
    quote = _unmarked(source.quote)
    starts = [found.start() for found in re.finditer(re.escape(quote), "".join(each[0] for each in letters))]
    if not (quote and starts and section.file):
        return Comment(0, heading, _adrift(words, source, remark))
    # The same words may stand twice in a chapter, and only the line tells them apart.
    above = section.file.body.split("\n")[: max(0, source.line - section.file.line)]
    start = starts[min(_unmarked("".join(above)).count(quote), len(starts) - 1)]
    return Comment(letters[start].start(), letters[start + len(quote) - 1].end(), remark)


def _unmarked(text: str) -> str:
    return "".join(_UNMARKED.findall(printable(text)))
