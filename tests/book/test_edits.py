import random

import pytest

from novelmem import InputError
from novels import CHINESE, ENGLISH, add, edit, everything, file_of, rebuilt, records, saved


def test_a_sword_changed_to_a_spear_is_a_spear_only(book):
    edit(file_of(book, 2), "sword", "spear")
    known = everything(book)
    assert "spear" in known
    assert "sword" not in known


def test_a_deleted_chapter_is_in_no_store(book):
    assert "lighthouse" in everything(book)
    file_of(book, 3).unlink()
    assert "lighthouse" not in everything(book)
    assert b"lighthouse" not in (book.path / ".novelmem" / "index.sqlite").read_bytes()
    assert "Chapter 4 follows chapter 2" in book.status().doubts[0]


def test_an_edit_reads_only_its_chapter_again(book, notices):
    path = file_of(book, 2)
    add(path, "The fog came in.")
    assert book.sync().changed == ["chapters/" + path.name]
    assert [step for step in notices.steps if step[0] == "Reading"] == [("Reading", 1, 1)]


def test_a_renamed_and_edited_file_keeps_its_id(book):
    before, path = book.chapters()[1], file_of(book, 2)
    add(path, "The fog came in.")
    path.rename(path.with_name("0002 the smith.md"))
    assert (book.chapters()[1].id, book.chapters()[1].path) == (before.id, "chapters/0002 the smith.md")


def test_notes_and_citations_follow_a_chapter_through_a_renumbering(book):
    book.remember("The thorn tree is hollow.", since=5)
    passage = book.search("buried under the thorn tree")[0].passage
    for number in (6, 5, 4):
        edit(file_of(book, number), f"Chapter {number}", f"Chapter {number + 1}")
    saved(book.path / "chapters" / "0003a-new.md", "# Chapter 4\n\nSnow fell on the empty quay.")
    assert [chapter.number for chapter in book.chapters()] == [1, 2, 3, 4, 5, 6, 7]
    assert book.get(passage).chapter == 6
    assert "hollow" not in book.context(5, "the thorn tree").text
    assert "hollow" in book.context(6, "the thorn tree").text


def test_a_new_chapter_in_a_deleted_ones_place_is_another_chapter(book):
    old, path = book.chapters()[-1], file_of(book, 6)
    path.unlink()
    book.sync()
    saved(path, "# Chapter 6\n\nSnow fell on the empty quay.")
    assert book.chapters()[-1].id != old.id
    assert book.get(6).text == "Snow fell on the empty quay."
    assert [version.state for version in book.history(old.id)] == ["deleted"]


def test_history_restores_an_earlier_version_and_keeps_the_later(book):
    edit(file_of(book, 2), "sword", "spear")
    assert [version.state for version in book.history(2)] == ["earlier", "current"]
    book.restore(2, 1)
    assert book.get(2).text == ENGLISH[1]
    book.restore(2, 2)
    assert "spear" in book.get(2).text
    with pytest.raises(InputError, match="no version 9"):
        book.restore(2, 9)


def test_a_deleted_chapter_can_be_restored(book):
    key = book.chapters()[2].id
    file_of(book, 3).unlink()
    assert book.restore(key, 1).number == 3
    assert book.get(3).text == ENGLISH[2]


@pytest.mark.parametrize(
    "text", ["", "# Chapter 2", "# Chapter 2\n\n* * *\n", "# Chapter 2\n\n“", "x" * 9000, "……"]
)
def test_a_chapter_with_next_to_nothing_in_it_does_no_harm(book, text):
    saved(file_of(book, 2), text)
    assert "sword" not in everything(book)
    assert len(book.chapters()) == 6


def test_quotes_match_through_markup_and_cite_their_line(book):
    add(file_of(book, 2), "The *brass* **sextant** lay on the sill.")
    source = book.search("brass sextant")[0].source
    lines = (book.path / source.path).read_text(encoding="utf-8").split("\n")
    assert "sextant" in source.quote
    assert source.quote[:12] in lines[source.line - 1]


def change(rng, folder, paragraphs):
    paths = sorted(folder.iterdir())
    path, other = rng.sample(paths, 2)
    blocks = path.read_text(encoding="utf-8").split("\n\n")
    match rng.choice(["add", "cut", "insert", "swap", "delete", "rename"] if len(paths) > 3 else ["insert"]):
        case "add":
            add(path, rng.choice(paragraphs))
        case "cut":
            blocks.pop(rng.randrange(len(blocks)))
            saved(path, "\n\n".join(blocks))
        case "insert":
            saved(path.with_stem(f"{path.stem}-{rng.randrange(999)}"), "\n\n".join(rng.sample(paragraphs, 2)))
        case "swap":
            saved(path, other.read_text(encoding="utf-8"))
            saved(other, "\n\n".join(blocks))
        case "delete":
            path.unlink()
        case "rename":
            path.rename(folder / f"{rng.randrange(9):04}-moved-{rng.randrange(999)}.md")


@pytest.mark.parametrize(("language", "seed"), [("en", 1), ("en", 2), ("en", 3), ("zh", 4), ("zh", 5)])
def test_any_run_of_edits_leaves_the_records_of_a_rebuild(copy_of, language, seed):
    book, rng = copy_of(language), random.Random(seed)
    paragraphs = "\n\n".join(ENGLISH if language == "en" else CHINESE).split("\n\n")
    before = records(book)
    for _ in range(6):
        for _ in range(rng.randint(1, 2)):
            change(rng, book.path / "chapters", paragraphs)
        book.sync()
    edited = book.chapters(), records(book)
    fresh = rebuilt(book)
    assert edited == (fresh.chapters(), records(fresh))
    assert edited[1] != before
