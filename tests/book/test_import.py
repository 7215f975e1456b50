import pytest

from novelmem import Book, InputError
from novels import CHINESE, ENGLISH, everything, files_in, imported, manuscript, saved


def test_a_manuscript_becomes_chapter_files_and_is_left_as_it_was(tmp_path):
    book = imported(tmp_path, manuscript(ENGLISH))
    assert [chapter.number for chapter in book.chapters()] == [1, 2, 3, 4, 5, 6]
    for chapter, text in zip(book.chapters(), ENGLISH, strict=True):
        assert text in (book.path / chapter.path).read_text(encoding="utf-8")
    assert (tmp_path / "Saltmarsh.txt").read_text(encoding="utf-8") == manuscript(ENGLISH)


def test_a_gbk_file_is_read_right_and_unchanged(tmp_path):
    source, raw = tmp_path / "渡口.txt", manuscript(CHINESE, "第{}章").encode("gbk")
    source.write_bytes(raw)
    book = Book.import_manuscript(source, tmp_path / "book")
    assert (book.status().language, book.get(2).text) == ("zh", CHINESE[1])
    assert source.read_bytes() == raw


def test_mixed_headings_give_five_units_and_a_prose_line_does_not_split(tmp_path):
    headings = ["Prologue", "第 1 章", "＃ 第２章", "【第三章】", "番外一"]
    bodies = [*CHINESE[:2], CHINESE[2] + "\n\n第四回中说到的那口钟，至今还沉在河底。", *CHINESE[3:5]]
    book = imported(tmp_path, "\n\n".join(f"{a}\n\n{b}" for a, b in zip(headings, bodies, strict=True)))
    found = [(chapter.kind, chapter.number) for chapter in book.chapters()]
    assert found == [("prologue", None), ("chapter", 1), ("chapter", 2), ("chapter", 3), ("extra", None)]


def test_a_prologue_does_not_shift_the_numbers(tmp_path):
    book = imported(tmp_path, f"楔子\n\n{CHINESE[0]}\n\n第001章\n\n{CHINESE[1]}\n\n第002章\n\n{CHINESE[2]}")
    assert (book.get(2).text, book.get("prologue").text) == (CHINESE[2], CHINESE[0])


def test_parts_that_restart_have_a_running_count_and_addresses(tmp_path):
    book = imported(tmp_path, f"Part One\n\n{manuscript(ENGLISH[:3])}\nPart Two\n\n{manuscript(ENGLISH[3:])}")
    assert book.get(5).text == book.get("2:2").text == ENGLISH[4]


def test_front_matter_is_kept_but_is_not_story(tmp_path):
    book = imported(
        tmp_path,
        f"Saltmarsh\n\nCopyright 1999 Xanthippe Press. All rights reserved.\n\n{manuscript(ENGLISH)}",
    )
    assert "Xanthippe" in (book.path / "matter" / "front.md").read_text(encoding="utf-8")
    assert "Xanthippe" not in everything(book)


def test_a_preview_writes_nothing(tmp_path):
    split = Book.preview(saved(tmp_path / "a.txt", manuscript(ENGLISH)))
    assert [section.heading for section in split.sections] == [f"Chapter {n}" for n in range(1, 7)]
    assert list(files_in(tmp_path)) == ["a.txt"]


def test_hostile_titles_make_safe_file_names(tmp_path):
    book = imported(tmp_path, f"# Chapter 1: a/../../x\n\n{ENGLISH[0]}\n\n# Chapter 2: CON\n\n{ENGLISH[1]}")
    assert [(book.path / chapter.path).resolve().parent for chapter in book.chapters()] == [
        book.path / "chapters"
    ] * 2
    assert [chapter.title for chapter in book.chapters()] == ["a/../../x", "CON"]


@pytest.mark.parametrize("content", [None, b"", b" \n\n", bytes(range(256)) * 40])
def test_an_unusable_source_leaves_no_book(tmp_path, content):
    if content is not None:
        (tmp_path / "novel.txt").write_bytes(content)
    with pytest.raises(InputError, match=r"novel\.txt"):
        Book.import_manuscript(tmp_path / "novel.txt", tmp_path / "book")
    assert not (tmp_path / "book").exists()


def test_an_import_over_a_book_changes_nothing(book, tmp_path):
    before = files_in(book.path)
    with pytest.raises(InputError, match=r"already a book.*--update"):
        Book.import_manuscript(saved(tmp_path / "b.txt", manuscript(CHINESE)), book.path)
    assert files_in(book.path) == before


def test_a_folder_that_is_no_book_is_left_alone(tmp_path):
    with pytest.raises(InputError, match="isn't a book"):
        Book(tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "premise", ["A ferryman finds a drowned bell.\n## Chapter 1", "摆渡人捞起一口沉钟。"]
)
def test_a_new_book_has_its_premise_in_context(tmp_path, premise):
    book = Book.create(tmp_path / "new", premise)
    assert premise.split("\n")[0] in book.context().text
    assert (book.cast(), book.threads(), book.timeline(), book.status().next_brief) == ([], [], [], None)
    assert book.search("bell 钟")[0].store == "core"
