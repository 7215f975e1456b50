"""What a chapter's text comes out as."""

import re
import textwrap
from collections import Counter

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from manuscript.samples import CHINESE, PARAGRAPH, PROSE, book, chapters, headings, read
from novelmem.errors import InputError
from novelmem.manuscript import read_document

CLEAN = chapters("Chapter 1", "Chapter 2", "Chapter 3")


def wrapped(text, width=70, indent="", between="\n\n"):
    return between.join(textwrap.fill(p, width, initial_indent=indent) for p in text.strip().split("\n\n"))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n\n", "\n"),
        CLEAN.replace("\n\n", "\n\n\n\n"),
        CLEAN.replace("\n", "  \n"),
        CLEAN.replace("\n\n", "\n\t"),
        CLEAN.replace("\nChapter", "\n\fChapter"),
        wrapped(CLEAN),
        wrapped(CLEAN, 40),
        wrapped(CLEAN, between="\n"),
        wrapped(CLEAN, indent="    ", between="\n"),
        wrapped(CLEAN).replace("\n", "\n\n"),
        re.sub(r"(Chapter \d)", r"\1\n---------", CLEAN),
        re.sub(r"(Chapter \d)", r"=========\n\1\n=========", CLEAN),
    ],
    ids=range(14),
)
def test_however_it_was_saved_the_result_is_the_same(tmp_path, text):
    assert read(tmp_path, text).sections == read(tmp_path, CLEAN).sections


def test_wrapped_chinese_is_joined_without_spaces(tmp_path):
    paragraph = CHINESE.split("\n")[0] * 3
    text = wrapped(book("第一章", paragraph, paragraph, "第二章", paragraph), 30, "　　", "\n")
    assert [s.body for s in read(tmp_path, text).sections] == [f"{paragraph}\n\n{paragraph}", paragraph]


def test_a_wrapped_line_that_looks_like_a_heading_stays_in_its_sentence(tmp_path):
    lines = "She had read the whole of the almanac twice over, and had stopped at\nChapter 2.\n"
    assert headings(read(tmp_path, book("Chapter 1", wrapped(PROSE), lines, wrapped(PROSE)))) == ["Chapter 1"]


@pytest.mark.parametrize("prose", [PROSE, wrapped(PROSE)], ids=["whole", "wrapped"])
def test_verse_keeps_its_lines(tmp_path, prose):
    verse = "The tide goes out, the tide comes in,\nThe posts stand black and bare;\nAnd no one calls."
    body = read(tmp_path, book("Chapter 1", prose, textwrap.indent(verse, "    "), prose)).sections[0].body
    assert body == f"{PROSE}\n\n{verse}\n\n{PROSE}"


@pytest.mark.parametrize("mark", ["***", "* * * * *", "#", "---", "~", "⁂", "◇◇◇", r"\* \* \*", "<hr>"])
def test_scene_breaks_have_one_form(tmp_path, mark):
    body = read(tmp_path, book("Chapter 1", "...", mark, "...", mark), "book.md").sections[0].body
    assert body == f"{PROSE}\n\n* * *\n\n{PROSE}"


def test_emphasis_has_one_form(tmp_path):
    body = read(tmp_path, book("Chapter 1", "It was _hers_, __all__ of *it*: a_b_c.")).sections[0].body
    assert body == "It was *hers*, **all** of *it*: a_b_c."


def test_a_header_and_comments_are_kept_out_of_the_story(tmp_path):
    manuscript = read(
        tmp_path, "---\ntitle: Wrack\n---\n# 1. Salt {#salt}\n\nShe ran\\!<!-- faster -->\n", "a.md"
    )
    assert (manuscript.title, headings(manuscript)) == ("Wrack", ["1. Salt"])
    assert manuscript.sections[0].body == "She ran!"
    assert "faster" in manuscript.back_matter


def test_a_document_is_read_unsplit(tmp_path):
    (tmp_path / "lore.md").write_text(book("# Tides", wrapped(PARAGRAPH), "## Posts"), encoding="utf-8")
    assert read_document(tmp_path / "lore.md") == f"# Tides\n\n{PARAGRAPH}\n\n## Posts"


LINES = st.one_of(
    st.builds(
        str.format,
        st.sampled_from(
            ["Chapter {}", "# Chapter {}: Salt", "{}", "{}. Tar", "Part {}", "第{}章 潮", "第{}卷", "Day {}"]
        ),
        st.integers(0, 4),
    ),
    st.sampled_from(
        ["Prologue", "Epilogue", "Contents", "Notes", "番外", "# Ebb", "## Flood", "SALT", "Book 1"]
    ),
    st.sampled_from(["", "", "", "***", "---", "===", "_her_ lamp and", PARAGRAPH, CHINESE, wrapped(PROSE)]),
    st.text("abI潮。.“ #*", max_size=12),
)


def letters(text):
    return Counter(filter(str.isalnum, text))


@settings(
    derandomize=True, max_examples=400, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
@given(st.lists(LINES, max_size=30), st.sampled_from(["\n", "\n\n"]), st.sampled_from(["a.txt", "a.md"]))
def test_no_word_is_lost(tmp_path, lines, between, name):
    text = between.join(lines)
    try:
        manuscript = read(tmp_path, text, name)
    except InputError:
        assert not letters(text)
        return
    pieces = [manuscript.front_matter, manuscript.back_matter]
    pieces += [section.heading + section.body for section in manuscript.sections]
    # A part's heading is given again with each of its sections.
    assert not letters(text) - letters("".join(pieces + [section.part for section in manuscript.sections]))
    assert not letters("".join(pieces)) - letters(text)
