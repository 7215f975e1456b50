import pytest

from manuscript.samples import CHINESE, PARAGRAPH, PROSE, book, chapters, docx, headings, paragraph, parts
from novelmem.errors import InputError
from novelmem.manuscript import read_manuscript


def folder(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return read_manuscript(root)


@pytest.mark.parametrize(
    ("name", "text", "heading"),
    [
        ("007.txt", PROSE, "Chapter 7"),
        ("007.txt", CHINESE, "第7章"),
        ("007 夜潮.txt", CHINESE, "第7章 夜潮"),
        ("第七章 夜潮.txt", CHINESE, "第七章 夜潮"),
        ("03 The Moor.txt", PROSE, "Chapter 3: The Moor"),
        ("03-the-moor.md", book("The Moor", "..."), "Chapter 3: The Moor"),
        ("ch03.txt", PROSE, "Chapter 3"),
        ("my_novel_chapter_3.txt", PROSE, "Chapter 3"),
        ("04 - Chapter 3.txt", PROSE, "Chapter 3"),
        ("prologue.md", PROSE, "Prologue"),
        ("00_prologue.md", PROSE, "Prologue"),
        ("The Moor.md", PROSE, "The Moor"),
        ("2024-03-01.md", PROSE, "2024-03-01"),
        ("9.md", book("# The Moor", "..."), "The Moor"),
        ("9.txt", book("WRACK", "Chapter 3", "The Moor", "..."), "Chapter 3: The Moor"),
        ("9.txt", chapters("1", "2", "3"), "Chapter 9"),
        ("9.md", book("# Chapter 9", chapters("## Morning", "## Night")), "Chapter 9"),
        ("9.md", chapters("## Morning", "## Night"), "Chapter 9"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_file_is_headed_by_its_text_or_its_name(tmp_path, name, text, heading):
    found = headings(folder(tmp_path, {name: text, "afterword.txt": PROSE}))
    assert found == [heading, "Afterword"]


def test_order_formats_and_what_is_skipped(tmp_path):
    docx(tmp_path / "Chapter 2.docx", paragraph(PARAGRAPH))
    names = [
        "Chapter 10.txt",
        "Chapter 1.MD",
        "Epilogue.txt",
        "Prologue.txt",
        ".hidden.txt",
        "~$apter 2.docx",
    ]
    manuscript = folder(
        tmp_path, dict.fromkeys(names, PROSE) | {"cover.png": "", "README.md": "Mine.", "3.txt": ""}
    )
    assert headings(manuscript) == ["Prologue", "Chapter 1", "Chapter 2", "Chapter 10", "Epilogue"]
    assert "Mine." in manuscript.front_matter + manuscript.back_matter
    assert all(name in " ".join(manuscript.doubts) for name in ("cover.png", "README.md", "3.txt"))


def test_subfolders_are_parts(tmp_path):
    names = ["Draft/Part Two/1.txt", "Draft/Part One/1.txt", "Draft/Part One/2.txt"]
    manuscript = folder(tmp_path, dict.fromkeys(names, PROSE) | {"README.md": "Mine."})
    assert parts(manuscript) == ["Part One", "Part One", "Part Two"]


def test_a_folder_named_for_a_chapter_holds_its_scenes(tmp_path):
    manuscript = folder(
        tmp_path, dict.fromkeys(["Chapter 1/a.txt", "Chapter 1/b.txt", "Chapter 2/a.txt"], PROSE)
    )
    assert headings(manuscript) == ["Chapter 1", "Chapter 2"]
    assert manuscript.sections[0].body == f"{PROSE}\n\n* * *\n\n{PROSE}"


def test_a_file_may_hold_several_chapters(tmp_path):
    two = chapters("Chapter 1", "Chapter 2")
    manuscript = folder(tmp_path, {"Book 1.txt": two, "Book 2.txt": two})
    assert parts(manuscript) == ["Book 1", "Book 1", "Book 2", "Book 2"]


def test_a_link_back_up_is_not_followed(tmp_path):
    (tmp_path / "loop").symlink_to(tmp_path)
    assert headings(folder(tmp_path, {"1.txt": PROSE})) == ["Chapter 1"]


def test_an_empty_folder_and_a_damaged_file_are_refused(tmp_path):
    with pytest.raises(InputError, match="no manuscript files"):
        read_manuscript(tmp_path)
    with pytest.raises(InputError, match=r"2\.docx"):
        folder(tmp_path, {"1.txt": PROSE, "2.docx": "broken"})
