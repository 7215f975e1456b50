"""Manuscripts as reading sites, word processors and converters leave them."""

import textwrap
import unicodedata

import pytest

from manuscript.samples import (
    CHINESE,
    PARAGRAPH,
    PROSE,
    book,
    chapters,
    docx,
    headings,
    numbers,
    paragraph,
    parts,
    read,
)
from novelmem.errors import InputError
from novelmem.manuscript import read_manuscript

LONG = "\n\n".join([PROSE] * 8)
LONG_CHINESE = "\n".join([CHINESE] * 8)
THREE = ["Chapter 1", "Chapter 2", "Chapter 3"]


@pytest.mark.parametrize(
    "form",
    [
        "Wrack - Chapter {}: Salt",
        "✦ Chapter {} ✦",
        "<h2>Chapter {}</h2>",
        "<center>Chapter {}</center>",
        "[b]Chapter {}[/b]",
        '## <a name="c"></a>Chapter {}',
        "## [Chapter {}](#contents)",
        "第{}章夜潮。",
        "第一卷 风 第{}节 夜潮",
    ],
)
def test_numbers_are_read_through_what_surrounds_them(tmp_path, form):
    assert numbers(read(tmp_path, chapters(*map(form.format, (1, 2, 3))), "book.md")) == [1, 2, 3]


@pytest.mark.parametrize(
    "wanted",
    [
        ["Wrack Chapter 1", "Wrack Chapter 2", "Wrack Chapter 3"],
        ["Salt (Chapter 1)", "Who Goes There? (Chapter 2)", "Tar (Chapter 3)"],
        ["C1 Salt", "C2 Tar", "C3 Rope"],
        ["第一夜 潮", "第二夜 你是谁？", "第三夜 灯"],
        ["1夜潮", "2你是谁？", "3灯灭"],
        ["☆、夜潮", "☆、你是谁？", "☆、灯灭"],
        ["Salt", "Who Goes There?", "Tar"],
        ["Prologue", "Odile", "Bram", "Odile", "Epilogue"],
        ["Odile I", "Bram I", "Odile II", "Bram II"],
        ["4", "3", "2", "1"],
    ],
    ids=range(10),
)
def test_headings_that_only_their_recurrence_shows(tmp_path, wanted):
    assert headings(read(tmp_path, chapters(*wanted, body=LONG))) == wanted


def test_a_line_at_the_margin_stands_out_from_indented_text(tmp_path):
    wanted = ["夜潮", "你是谁？", "灯灭"]
    body = textwrap.indent(LONG_CHINESE, "　　")
    assert headings(read(tmp_path, "".join(f"{title}\n{body}\n" for title in wanted))) == wanted


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        (["Chapter 1", "Chpater 2", "Chapter 3"], [1, 2, 3]),
        (["第一章 潮", "第二张 舟", "三章 灯", "第四章 雨"], [1, 2, 3, 4]),
        (["潮生第41章", "潮生第42章", "潮生第43章", "潮生第44章"], [41, 42, 43, 44]),
    ],
    ids=range(3),
)
def test_an_odd_heading_keeps_its_number(tmp_path, typed, wanted):
    manuscript = read(tmp_path, chapters(*typed))
    assert numbers(manuscript) == wanted
    assert all(map(str.endswith, headings(manuscript), typed))


@pytest.mark.parametrize("again", ["{}", "{} End", "{} (2/2)"])
def test_a_heading_repeated_inside_each_chapter_does_not_split(tmp_path, again):
    text = book(*(piece for top in THREE for piece in (top, "...", again.format(top), "...")))
    assert headings(read(tmp_path, text)) == THREE


def test_a_sites_list_of_latest_chapters_is_front_matter(tmp_path):
    wanted = ["第一章", "第二章", "第三章", "第四章"]
    assert headings(read(tmp_path, book(*wanted[:0:-1], chapters(*wanted, body=LONG_CHINESE)))) == wanted


def test_a_note_about_a_chapter_does_not_split(tmp_path):
    wanted = ["第一章", "第二章", "第三章"]
    assert headings(read(tmp_path, chapters(*wanted, body=f"{CHINESE}\n第二章 改过错字。"))) == wanted


def test_what_counts_inside_chapters_is_not_the_chapters(tmp_path):
    text = book(*(piece for n in (1, 2, 3) for piece in (f"{n}. Salt", LONG, f"Level {n}", LONG)))
    assert headings(read(tmp_path, text)) == ["1. Salt", "2. Salt", "3. Salt"]


def test_long_scenes_with_headings_are_not_chapters(tmp_path):
    scenes = chapters("## Scene 1", "## Scene 2", body=LONG * 2)
    assert headings(read(tmp_path, chapters("# Salt", "# Tar", body=scenes))) == ["Salt", "Tar"]


def test_the_tabs_of_a_google_document_are_not_chapters(tmp_path):
    manuscript = read(tmp_path, chapters(*(f"# Tab {n}\n\n# Chapter {n}" for n in (1, 2, 3))), "book.md")
    assert headings(manuscript) == THREE
    assert not any(parts(manuscript))


def test_a_code_block_holds_no_heading(tmp_path):
    screen = "```\n# shutdown now\n\nChapter 9\n```"
    manuscript = read(tmp_path, chapters("# Salt", "# Tar", body=book("...", screen)), "book.md")
    assert [section.body for section in manuscript.sections] == [f"{PROSE}\n\n{screen}"] * 2


def test_a_paragraph_left_in_a_heading_style_is_prose(tmp_path):
    pieces = [paragraph(text, "Heading1") for title in ("Salt", "Tar") for text in (title, PARAGRAPH)]
    assert headings(read_manuscript(docx(tmp_path / "a.docx", *pieces))) == ["Salt", "Tar"]


def test_a_chapter_may_be_named_like_front_or_back_matter(tmp_path):
    wanted = ["Dedication", "Salt", "Cover"]
    assert headings(read(tmp_path, chapters(*(f"# {title}" for title in wanted), body=LONG))) == wanted


def test_long_matter_and_a_very_long_chapter_are_reported(tmp_path):
    assert "kept apart" in read(tmp_path, book(chapters(*THREE), "Appendix", LONG * 4)).doubts[0]
    assert "very long" in read(tmp_path, book(chapters(*THREE), LONG * 50)).doubts[0]


def test_text_that_looks_the_same_is_read_the_same(tmp_path):
    clean = chapters(*THREE).replace("Odile", "Zoé")
    for saved in (
        unicodedata.normalize("NFD", clean),
        clean.replace(" ", "\xa0"),
        clean.replace(".", ".\0", 1),
    ):
        assert read(tmp_path, saved) == read(tmp_path, clean)


def test_millions_of_tiny_lines_are_refused(tmp_path):
    with pytest.raises(InputError, match="2,000,000 lines"):
        read(tmp_path, "1\n" * 2_000_001)
