import pytest

from novelmem.language.numerals import parse_number, parse_serial, to_chinese, to_roman
from novelmem.manuscript import Heading, natural_key, parse_heading, safe_name


@pytest.mark.parametrize(
    ("line", "kind", "number", "title"),
    [
        ("Chapter XII. The Moor", "chapter", 12, "The Moor"),
        ("CHAPTER TWENTY-ONE", "chapter", 21, ""),
        ("Chapter One Hundred and Two: Salt", "chapter", 102, "Salt"),
        ("Chapter One — Two Friends", "chapter", 1, "Two Friends"),
        ("Chapter the Third", "chapter", 3, ""),
        ("The Fourth Chapter", "chapter", 4, ""),
        ("chapter 7", "chapter", 7, ""),
        ("chapter 7: the moor", "chapter", 7, "the moor"),
        ("Ch.3 Salt", "chapter", 3, "Salt"),
        ("## **Chapter 5: Who Goes There?**", "chapter", 5, "Who Goes There?"),
        ("=== Chapter 6 ===", "chapter", 6, ""),
        ("C H A P T E R  9", "chapter", 9, ""),
        ("Volume 2, Chapter 8: Salt", "chapter", 8, "Salt"),
        ("Chapter 12.5: Aside", "interlude", None, "Aside"),
        ("12. Title", "chapter", 12, "Title"),
        ("12", "chapter", 12, ""),
        ("- 12 -", "chapter", 12, ""),
        ("XIV", "chapter", 14, ""),
        ("Seven", "chapter", 7, ""),
        ("第 1 章", "chapter", 1, ""),
        ("＃ 第２章", "chapter", 2, ""),
        ("【第三章】", "chapter", 3, ""),
        ("第001章　夜潮（上）", "chapter", 1, "夜潮（上）"),
        ("第九章大潮", "chapter", 9, "大潮"),
        ("第一百一回 夜潮 归舟", "chapter", 101, "夜潮 归舟"),
        ("正文 第两千零三章 走，回家！", "chapter", 2003, "走，回家！"),
        ("☆、第5章 夜潮", "chapter", 5, "夜潮"),
        ("三、夜潮", "chapter", 3, "夜潮"),
        ("番外一", "extra", 1, ""),
        ("番外：旧事", "extra", None, "旧事"),
        ("楔子", "prologue", None, ""),
        ("尾　声", "epilogue", None, ""),
        ("后记", "afterword", None, ""),
        ("Prologue", "prologue", None, ""),
        ("Epilogue: Ten Years On", "epilogue", None, "Ten Years On"),
        ("Preface to the Second Edition", "preface", None, "to the Second Edition"),
        ("Interlude II", "interlude", 2, ""),
        ("Letter 4", "letter", 4, ""),
        ("Part Two", "part", 2, ""),
        ("BOOK THE FIRST—SALT", "part", 1, "SALT"),
        ("第二卷 风起", "part", 2, "风起"),
        ("卷三", "part", 3, ""),
    ],
)
def test_labelled_headings(line, kind, number, title):
    assert parse_heading(line) == Heading(kind, number, title)


@pytest.mark.parametrize(
    "line",
    [
        "",
        "The Moor",
        "Chapter and Verse",
        "Chapter 3 was the one she liked least.",
        "Part of the Plan",
        "Part I Played Badly, and he knew it as well as any of the rest.",
        "I Am the Tide",
        "One More Time",
        "Mix",
        "1984",
        "20 Years Later",
        "3:15 a.m.",
        "Room 101",
        "Henry V",
        "Extra Time",
        "Introduction to Murder",
        "第四回中，他已经说过这件事。",
        "第三回合他就倒下了。",
        "一切如常",
        "序列",
        "x" * 100_000,
    ],
    ids=lambda line: line[:30],
)
def test_titles_and_prose_are_not_labelled(line):
    assert parse_heading(line) is None


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("１２", 12),
        ("1,200", 1200),
        ("21st", 21),
        ("xlii", 42),
        ("Ⅻ", 12),
        ("ninety-ninth", 99),
        ("five-and-twenty", 25),
        ("a thousand and one", 1001),
        ("廿三", 23),
        ("一〇五", 105),
        ("三百五", 350),
        ("两万零一十", 20010),
        ("壹佰贰拾", 120),
        ("two three", None),
        ("十十", None),
        ("IC", None),
        ("", None),
    ],
)
def test_numerals(text, value):
    assert parse_number(text) == value


def test_numerals_read_back_what_they_spell():
    for number in range(1, 3000):
        assert parse_number(to_chinese(number)) == parse_serial(to_chinese(number)) == number
        assert parse_number(to_roman(number)) == number


@pytest.mark.parametrize(
    "names",
    [
        ["0003-x.md", "0003a-y.md", "0003a1-a.md", "0003b.md", "0004.md"],
        ["3.md", "3.5.md", "3a.md", "4.md", "10.md"],
        ["3 zebra.md", "3.5 apple.md", "4. Apple.md"],
        ["第二章.txt", "第九章.txt", "第十章.txt", "第十一章.txt", "第100章.txt"],
        ["chapter one.txt", "Chapter_Two.txt", "CHAPTER 3.txt", "Chapter IV.txt", "Chapter IX.txt"],
        ["上卷", "中卷", "下卷"],
    ],
)
def test_natural_order(names):
    backwards = names[::-1]
    assert sorted(backwards, key=natural_key) == names


@pytest.mark.parametrize(
    "title", ["../x", "CON", "nul.txt", "潮" * 300, "", "...", 'a/b\\c:*?"<>|\0', "end. "]
)
def test_names_are_safe(title):
    name = safe_name(title)
    assert 0 < len(name.encode()) <= 121
    assert not set(name) & set('/\\:*?"<>|\0')
    assert name == name.strip(". ")
    assert name.split(".")[0].upper() not in ("CON", "NUL")


def test_a_safe_name_keeps_case_spaces_and_script():
    assert safe_name("Chapter 3: Élan 夜潮") == "Chapter 3 Élan 夜潮"
