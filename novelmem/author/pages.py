"""A text laid out for reading: its paragraphs, with their emphasis, and the names of the cast picked out."""

import re
from collections.abc import Iterator
from typing import Literal

from novelmem.author.documents import read_document
from novelmem.export.marks import runs_of
from novelmem.folder.chapter_files import parse_chapter
from novelmem.folder.layout import Folder
from novelmem.folder.markdown import lines_of
from novelmem.folder.private import without_comments, without_private
from novelmem.records import Chapter, Record
from novelmem.stores.view import View
from novelmem.text import count_words, has_han

Kind = Literal["text", "heading", "item", "quote", "break"]

_BREAK = re.compile(r"[\s*#＊※⁂~•·—_=\\-]+")
_ENDS = re.compile(r"[.!?…。！？:：—][\W_]*$")
_WRAPPED = range(55, 101)  # the length of a line that an editor broke


class Span(Record):
    text: str
    italic: bool = False
    bold: bool = False
    name: str | None = None  # of the member of the cast that these words name


class Paragraph(Record):
    line: int
    kind: Kind
    spans: list[Span]


class Page(Record):
    path: str
    heading: str
    words: int
    chapter: Chapter | None
    editable: bool
    paragraphs: list[Paragraph]


def page_of(folder: Folder, view: View, path: str) -> Page:
    """Of a chapter, a draft, one of the author's notes, or a research file. Private text is left out."""
    research = next((o.key for o in view.origins.values() if (o.kind, o.path) == ("research", path)), None)
    text = view.text(research) if research else read_document(folder, path).text
    if path.startswith(("chapters/", "drafts/", "conflicts/")) and not path.startswith("drafts/plan-"):
        file = parse_chapter(path, text)
        heading, lines = file.heading, list(_prose(file.body, file.line))
    else:
        heading, lines = "", list(_notes(without_comments(without_private(text))))
    chapter = next((each for each in view.chapters if each.path == path), None)
    cast = View.as_of(view.snapshot, chapter.id if chapter else None).cast
    spelt = sorted(set(cast.names_in(text)) & cast.bearer.keys(), key=len, reverse=True)
    names = "|".join(re.escape(n) if has_han(n) else rf"(?<!\w){re.escape(n)}(?!\w)" for n in spelt)

    def spans(words: str) -> Iterator[Span]:
        for run in runs_of(words):
            pieces = re.split(f"({names})", run.text) if names else [run.text]
            for at, piece in enumerate(pieces):
                if piece:
                    name = cast.shown(piece) if at % 2 else None
                    yield Span(text=piece, italic=run.italic, bold=run.bold, name=name)

    return Page(
        path=path,
        heading=heading,
        words=count_words("\n".join(words for *_, words in lines)),
        chapter=chapter,
        editable=not research,
        paragraphs=[Paragraph(line=n, kind=kind, spans=list(spans(words))) for n, kind, words in lines],
    )


def _prose(body: str, first: int) -> Iterator[tuple[int, Kind, str]]:
    """A line is a paragraph, unless an editor has wrapped it."""
    held: list[str] = []
    lines = [line.strip() for line in body.split("\n")]
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True), first):
        if not line:
            continue
        held.append(line)
        if following and len(line) in _WRAPPED and not _ENDS.search(line):
            continue
        start, words = number + 1 - len(held), " ".join(held)
        held.clear()
        if _BREAK.fullmatch(words):
            yield start, "break", ""
        elif marked := re.match(r"(#{1,6}|>) +", words):
            yield start, "quote" if marked[1] == ">" else "heading", words[marked.end() :]
        else:
            yield start, "text", words


def _notes(text: str) -> Iterator[tuple[int, Kind, str]]:
    for line in lines_of(text):
        if line.text and line.kind != "blank":
            yield line.number, "item" if line.kind == "row" else line.kind, line.text
