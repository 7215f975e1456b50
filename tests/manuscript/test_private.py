"""<private> tags reach the chapter whole, from every format."""

import html

import pytest

from manuscript.samples import CHINESE, PARAGRAPH, book, docx, epub, headings, paragraph, pdf, read, run
from novelmem.manuscript import read_manuscript

SECRET = "<private>The keeper did it.</private>"
ESCAPED = html.escape(SECRET)


def plain(path):
    path.write_text(book("Chapter 1", "...", SECRET), encoding="utf-8")
    return path


def in_runs(path):
    pieces = "".join(run(html.escape(piece)) for piece in (SECRET[:4], SECRET[4:-3], SECRET[-3:]))
    return docx(path, paragraph("Chapter 1"), paragraph(PARAGRAPH), paragraph(pieces))


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("a.txt", plain),
        ("a.md", plain),
        ("a.html", plain),
        ("a.docx", in_runs),
        ("a.epub", lambda path: epub(path, {"1": f"<h1>Chapter 1</h1><p>{ESCAPED}</p>"})),
        ("a.epub", lambda path: epub(path, {"1": f"<h1>Chapter 1</h1><p>{SECRET}</p>"})),
        ("a.pdf", lambda path: pdf(path, [[(72, 700, 18, "Chapter 1"), (72, 650, 12, SECRET)]])),
    ],
)
def test_tags_survive(tmp_path, name, make):
    assert SECRET in read_manuscript(make(tmp_path / name)).sections[0].body


@pytest.mark.parametrize("shift", range(0, 30, 3))
def test_a_wrap_inside_a_tag_is_closed_up(tmp_path, shift):
    line = CHINESE.split("\n")[0]
    text = f"{line * 2}{line[:shift]}<private>是看守干的</private>{line * 4}"
    wrapped = "\n".join(text[start : start + 30] for start in range(0, len(text), 30))
    assert "<private>是看守干的</private>" in read(tmp_path, book("第一章", wrapped)).sections[0].body


@pytest.mark.parametrize("mark", ["", "## "])
def test_nothing_private_becomes_a_heading_or_the_title(tmp_path, mark):
    notes = book("<private>", f"{mark}Chapter 2: The Keeper Did It", "...", "</private>")
    text = book("<private>", "Title: Keeper", "</private>", f"{mark}Chapter 1", "...", notes)
    manuscript = read(tmp_path, book(text, f"{mark}Chapter 2", "..."))
    assert headings(manuscript) == ["Chapter 1", "Chapter 2"]
    assert manuscript.title == "book"
    assert manuscript.sections[0].body.endswith(notes.strip())
