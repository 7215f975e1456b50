"""Which lines are taken for headings."""

import pytest

from manuscript.samples import PARAGRAPH, PROSE, book, chapters, headings, numbers, parts, read
from novelmem.errors import InputError
from novelmem.manuscript import parse_heading

LONG = "\n\n".join([PARAGRAPH] * 40)


@pytest.mark.parametrize(
    "wanted",
    [
        ["Chapter 1"],
        ["Chapter One", "Chapter Two", "Chapter Three"],
        ["1", "2"],
        ["I.", "II.", "III.", "IV."],
        ["ONE", "TWO", "THREE"],
        ["1. Salt", "2", "3. Tar"],
        ["Day 1", "Day 2", "Day 3"],
        ["TALE I. SALT", "TALE II. TAR", "TALE III. ROPE", "IV. THE POSTS"],
        ["Chapter 1", "Chapter 2", "3", "Chapter 4"],
        ["Chapter 41", "Chapter 42"],
        ["Prologue", "1", "2", "Interlude", "3", "Epilogue", "Afterword"],
        ["Letter 1", "Letter 2", "Chapter 1", "Chapter 2"],
        ["Letter I", "Letter II", "Letter III"],
        ["Chapter 1", "Chapter 1.5", "Chapter 2"],
        ["1.1", "1.2", "1.3", "2.1"],
        ["THE WRACK LINE", "SALT", "WHAT THE TIDE LEFT"],
        ["The Wrack Line", "Salt", "What the Tide Left"],
        ["Prologue", "The Wrack Line", "Salt", "What the Tide Left", "Epilogue"],
    ],
    ids=lambda wanted: wanted[-1],
)
@pytest.mark.parametrize("dress", ["{}", "# {}", "### {}", "**{}**", "      {}"])
def test_english_families(tmp_path, wanted, dress):
    assert headings(read(tmp_path, chapters(*map(dress.format, wanted)))) == wanted


@pytest.mark.parametrize(
    "wanted",
    [
        ["第一回 夜潮", "第二回 归舟", "第三回灯灭"],
        ["第一节", "第二节"],
        ["一", "二", "三"],
        ["（一）", "（二）"],
        ["001 夜潮", "002 归舟", "003 灯灭"],
        ["1、夜潮", "2、归舟", "3、灯灭"],
        ["序", "第1章 夜潮", "第2章 你是谁？", "第3章 走，回家。", "尾声", "番外 旧事", "后记"],
    ],
    ids=lambda wanted: ascii(wanted[0]),
)
@pytest.mark.parametrize("line_end", ["\n\n", "\n"])
def test_chinese_families(tmp_path, wanted, line_end):
    assert headings(read(tmp_path, chapters(*wanted, body="……").replace("\n\n", line_end))) == wanted


@pytest.mark.parametrize(
    "prose", ["第四回中，他已经说过这件事。", "第四回中他说过", "第四回中的那个人又来了。"]
)
def test_mixed_headings_split_and_a_prose_line_does_not(tmp_path, prose):
    text = book(
        "Prologue", "……", "第 1 章", "……", "＃ 第２章", "……", "【第三章】", "……", prose, "番外一", "……"
    )
    manuscript = read(tmp_path, text)
    assert headings(manuscript) == ["Prologue", "第 1 章", "第２章", "【第三章】", "番外一"]
    assert manuscript.sections[3].body.endswith(prose)


def test_a_prologue_does_not_shift_the_numbers(tmp_path):
    manuscript = read(tmp_path, chapters("楔子", "第001章", "第002章", body="……"))
    assert numbers(manuscript) == [None, 1, 2]
    assert not manuscript.doubts


def test_every_numbered_heading_can_be_read_alone(tmp_path):
    assert numbers(read(tmp_path, chapters("I THE MOOR", "II THE HALL", "III THE MIRE"))) == [1, 2, 3]


def test_titles_on_the_next_line_are_joined(tmp_path):
    manuscript = read(
        tmp_path, chapters("Chapter I\nSalt", "Chapter II\n\nWho Goes There?", "Chapter III\nTar")
    )
    assert [parse_heading(h).title for h in headings(manuscript)] == ["Salt", "Who Goes There?", "Tar"]
    assert {section.body for section in manuscript.sections} == {PROSE}


def test_one_short_first_line_is_not_a_title(tmp_path):
    manuscript = read(tmp_path, chapters("Chapter 1", "Chapter 2\n\nLondon, 1890", "Chapter 3"))
    assert headings(manuscript) == ["Chapter 1", "Chapter 2", "Chapter 3"]


@pytest.mark.parametrize(
    "contents",
    [
        "Contents\n\nPrologue\nChapter 1\nChapter 2\nChapter 3\nEpilogue",
        "Prologue\n\nChapter 1\n\nChapter 2\n\nChapter 3\n\nEpilogue",
        "Chapter 1 ..... 3\nChapter 2 ..... 19\nChapter 3 ..... 40",
        "CONTENTS\n\nI. Salt\nII. Tar\nIII. Rope",
        "Chapter 1\nShe walks.\n\nChapter 2\nShe finds it.\n\nChapter 3\nShe goes home.",
        "- [Chapter 1](#one)\n- [Chapter 2](#two)",
    ],
)
@pytest.mark.parametrize("opening", [[], ["Prologue"]])
def test_a_table_of_contents_is_front_matter(tmp_path, contents, opening):
    wanted = [*opening, "Chapter 1", "Chapter 2", "Chapter 3", "Epilogue"]
    if not opening:
        contents = contents.replace("Prologue", "")
    manuscript = read(tmp_path, book("WRACK", contents, chapters(*wanted)))
    assert headings(manuscript) == wanted
    assert {section.body for section in manuscript.sections} == {PROSE}
    assert manuscript.title == "WRACK"


def test_contents_at_the_end_are_back_matter(tmp_path):
    wanted = ["Chapter 1", "Chapter 2", "Chapter 3"]
    manuscript = read(tmp_path, book(chapters(*wanted), "Contents", "\n".join(wanted)))
    assert headings(manuscript) == wanted
    assert manuscript.sections[-1].body == PROSE


def test_parts_restart_the_count(tmp_path):
    listed = "Part One\nChapter 1\nChapter 2\nPart Two\nChapter 1\nChapter 2"
    two = chapters("Chapter 1", "Chapter 2")
    manuscript = read(tmp_path, book(listed, "Part One", "*An epigraph.*", two, "Part Two\nThe Sea", two))
    assert numbers(manuscript) == [1, 2, 1, 2]
    assert parts(manuscript) == ["Part One"] * 2 + ["Part Two: The Sea"] * 2
    assert manuscript.sections[0].body == f"*An epigraph.*\n\n{PROSE}"
    assert not manuscript.doubts


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            book("第一卷 风", chapters("第一章", "第二章"), "第二卷 雨", chapters("第三章")),
            ["第一卷 风"] * 2 + ["第二卷 雨"],
        ),
        (
            chapters("第一卷 风 第一章 潮", "第一卷 风 第二章 舟", "第二卷 雨 第一章 灯"),
            ["第一卷 风"] * 2 + ["第二卷 雨"],
        ),
        (
            book("# Wrack", "## Ebb", chapters("### 1", "### 2"), "## Flood", chapters("### 3")),
            ["Ebb", "Ebb", "Flood"],
        ),
        (
            book("EBB", chapters("Chapter 1", "Chapter 2"), "FLOOD", chapters("Chapter 1")),
            ["EBB", "EBB", "FLOOD"],
        ),
        (
            book("Volume I", "Book 1", chapters("1"), "Book 2", chapters("2")),
            ["Volume I, Book 1", "Volume I, Book 2"],
        ),
        (
            book("# Part One", chapters("## Salt", "## Tar"), "# Part Two", chapters("## Rope")),
            ["Part One"] * 2 + ["Part Two"],
        ),
        (
            book(
                "# Ebb", chapters("## Salt", "## Tar", body=LONG), "# Flood", chapters("## Rope", body=LONG)
            ),
            ["Ebb", "Ebb", "Flood"],
        ),
        (chapters("Part One", "Part Two"), ["Part One", "Part Two"]),
    ],
    ids=range(8),
)
def test_parts(tmp_path, text, wanted):
    assert parts(read(tmp_path, text)) == wanted


@pytest.mark.parametrize(
    ("outer", "inner"),
    [
        (["Chapter 1", "Chapter 2"], ["1", "2", "3"]),
        (["Chapter 1", "Chapter 2"], ["Part 1", "Part 2"]),
        (["1. Salt", "2. Tar", "3. Rope"], ["1", "2", "3"]),
        (["I", "II", "III"], ["1", "2"]),
        (["第一章", "第二章"], ["第一节", "第二节"]),
        (["# Salt", "# Tar"], ["## Morning", "## Night"]),
        (["# Salt", "# Tar"], ["1", "2"]),
        (["SALT", "TAR", "ROPE"], ["I", "II"]),
    ],
    ids=range(8),
)
def test_scenes_stay_inside_their_chapter(tmp_path, outer, inner):
    manuscript = read(tmp_path, chapters(*outer, body=chapters(*inner)))
    assert headings(manuscript) == [heading.lstrip("# ") for heading in outer]


def test_lists_years_and_mentions_do_not_split(tmp_path):
    noise = book(
        "...", "1. Rope\n2. Tar\n3. Salt", "1890", "Chapter 9 was the one she liked least.", "I", "..."
    )
    assert headings(read(tmp_path, book("1", noise, "2", noise, "3", noise))) == ["1", "2", "3"]
    assert headings(read(tmp_path, noise)) == [""]


def test_a_book_inside_the_book_does_not_split(tmp_path):
    text = book(chapters("1", "2", "3"), chapters("Chapter One"), chapters("4", "5"))
    assert headings(read(tmp_path, text)) == ["1", "2", "3", "4", "5"]


def test_gaps_and_repeats_are_kept_and_reported(tmp_path):
    manuscript = read(tmp_path, chapters("Chapter 1", "Chapter 2", "Chapter 2", "Chapter 5"))
    assert numbers(manuscript) == [1, 2, 2, 5]
    assert "twice" in manuscript.doubts[0]
    assert "3 to 4 are missing" in manuscript.doubts[1]
    assert numbers(read(tmp_path, chapters("1", "2", "3", "3", "4", "6", "7"))) == [1, 2, 3, 3, 4, 6, 7]


def test_a_heading_printed_twice_is_one_chapter(tmp_path):
    text = chapters(*(f"第{n}章 夜潮\n第{n}章 夜潮" for n in (1, 2, 3)), body="……")
    assert numbers(read(tmp_path, text)) == [1, 2, 3]


def test_unwritten_chapters_are_kept(tmp_path):
    manuscript = read(tmp_path, book("Chapter 1", "...", "Chapter 2", "Chapter 3", "Chapter 4"))
    assert numbers(manuscript) == [1, 2, 3, 4]
    assert "no text" in manuscript.doubts[0]


def test_front_and_back_matter_are_kept_apart(tmp_path):
    manuscript = read(
        tmp_path,
        book(
            "Title: Wrack",
            "*** START OF THE PROJECT GUTENBERG EBOOK WRACK ***",
            "For my mother.",
            chapters("Chapter 1", "Chapter 2"),
            "ACKNOWLEDGMENTS",
            "Thanks to all.",
            "*** END OF THE PROJECT GUTENBERG EBOOK WRACK ***",
            chapters("1. Terms", "2. Refunds", "3. Warranty"),
        ),
    )
    assert [section.body for section in manuscript.sections] == [PROSE, PROSE]
    assert manuscript.title == "Wrack"
    assert "For my mother." in manuscript.front_matter
    assert "Thanks to all." in manuscript.back_matter
    assert "Warranty" in manuscript.back_matter


@pytest.mark.parametrize("top", ["# Wrack", "# Wrack\n\nby A. Writer", "## Wrack", "Wrack\n=====", "WRACK"])
@pytest.mark.parametrize("wanted", [["Salt", "Tar"], ["Chapter 1", "Chapter 2"]])
def test_a_title_on_top_is_no_chapter(tmp_path, top, wanted):
    manuscript = read(tmp_path, book(top, chapters(*(f"## {heading}" for heading in wanted))), "book.md")
    assert headings(manuscript) == wanted
    assert parts(manuscript) == ["", ""]
    assert manuscript.title.lower() == "wrack"


def test_a_styled_title_among_numbered_chapters_is_a_section(tmp_path):
    text = chapters("# Chapter 1", "# The Keeper’s Log", "# Chapter 2", "## A Scene", "# About the Author")
    assert headings(read(tmp_path, text)) == ["Chapter 1", "The Keeper’s Log", "Chapter 2"]


def test_story_before_the_first_heading_is_story(tmp_path):
    assert headings(read(tmp_path, book("...", chapters("Chapter 2", "Chapter 3")))) == [
        "",
        "Chapter 2",
        "Chapter 3",
    ]
    assert headings(read(tmp_path, book(LONG, chapters("Chapter 1")))) == ["", "Chapter 1"]


def test_no_headings_splits_at_scene_breaks(tmp_path):
    manuscript = read(tmp_path, book("# Wrack", "...", "***", "...", "#", "..."))
    assert [section.body for section in manuscript.sections] == [PROSE] * 3
    assert "scene breaks" in manuscript.doubts[0]


def test_a_long_text_with_no_breaks_is_cut_evenly(tmp_path):
    assert len(read(tmp_path, book(*[LONG] * 20)).sections) == 6


def test_the_authors_pattern_overrides(tmp_path):
    text = book("@@ salt", "...", "Chapter 1", "She wrote @@ twice.", "@@ tar\n" + PARAGRAPH)
    assert headings(read(tmp_path, text, heading="@@")) == ["@@ salt", "@@ tar"]
    assert headings(read(tmp_path, text, heading="(salt|tar)$")) == ["@@ salt", "@@ tar"]


@pytest.mark.parametrize(
    ("pattern", "cause"), [("(", "regular expression"), ("^Canto", "no line"), ("", "empty")]
)
def test_a_bad_pattern_is_refused(tmp_path, pattern, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, chapters("Chapter 1"), heading=pattern)
