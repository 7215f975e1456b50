"""What isn't done again, and that leaving it undone changes no result. Work is counted, never timed."""

import sqlite3
import sys
from contextlib import closing

import pytest

from novelmem import Book
from novelmem.book import desk_of
from novelmem.embedding import embedder
from novelmem.index import index
from novels import ENGLISH, add, edit, everything, file_of, imported, manuscript, rebuilt, records, saved


@pytest.fixture
def embedded(monkeypatch):
    texts, documents = [], embedder.Embedder.documents
    monkeypatch.setattr(embedder.Embedder, "documents", lambda s, new: texts.extend(new) or documents(s, new))
    return texts


def test_a_running_process_parses_only_the_file_that_changed(book, monkeypatch):
    add(file_of(book, 2), "The fog came in.")
    book.sync()
    papers, parsed = sys.modules["novelmem.index.papers"], []
    parse = papers.parse_chapter
    monkeypatch.setattr(papers, "parse_chapter", lambda path, text: parsed.append(path) or parse(path, text))
    saved(book.path / "chapters" / "0007.md", "# Chapter 7\n\nSnow fell on the empty quay.")
    assert book.sync().added == parsed == ["chapters/0007.md"]


def test_a_process_keeps_nothing_that_another_has_changed_and_changed_back(book):
    other, path = Book(book.path), file_of(book, 2)
    add(path, "The fog came in.")
    before = everything(book)
    for old, new in (("sword", "spear"), ("spear", "sword")):
        edit(path, old, new)
        other.sync()
    assert everything(book) == before
    add(file_of(book, 1), '"Good day," said Jonas Webb. Jonas was a ferryman. "Mind the step," said Jonas.')
    other.sync()
    add(path, "Jonas rowed home.")
    assert everything(book) == everything(rebuilt(book))


def test_a_new_version_of_the_index_embeds_nothing_again(book, notices, embedded, monkeypatch):
    before = records(book)
    monkeypatch.setattr(index, "INDEX_VERSION", index.INDEX_VERSION + 1)
    embedded.clear()
    assert records(book) == before
    assert "index version changed" in notices.text
    assert not [text for text in embedded if "sword" in text]


@pytest.mark.parametrize(
    ("language", "words"), [("en", "liking"), ("en", "Mara"), ("en", "drowned bell"), ("zh", "了")]
)
def test_bm25_is_that_of_sqlite(copy_of, language, words):
    book = copy_of(language)

    def ours(view):
        places, scores = view.snapshot.postings(words)
        return dict(zip(view.snapshot.searchable.rows[places].tolist(), scores.tolist(), strict=True))

    scores = desk_of(book).view(ours)
    with closing(sqlite3.connect(book.path / ".novelmem" / "index.sqlite")) as connection:
        theirs = dict(connection.execute("SELECT rowid, -bm25(terms) FROM terms(?)", [f'"{words}"']))
    assert theirs
    assert scores == pytest.approx(theirs, rel=1e-4)


def test_a_noun_that_speaks_late_in_a_long_book_is_not_a_person_throughout(tmp_path, notices):
    chapters = [f"林远走进第{n}间屋子。房梁很高，上面落满了灰。" for n in range(1, 31)]
    book = imported(tmp_path, manuscript(chapters, "第{}章"), progress=notices)
    speaks = "房梁说：“你来了。”\n\n林远点头。\n\n房梁笑道：“坐吧。”\n\n房梁问：“喝茶吗？”"
    saved(book.path / "chapters" / "0031.md", f"# 第31章\n\n{speaks}")
    notices.steps.clear()
    assert book.mentions("房梁")[-1].chapter == 31
    assert notices.steps[-1][2] < 20


def test_a_large_import_goes_through_torch_on_the_device_that_it_finds(tmp_path, monkeypatch):
    """The CPU stands in for a GPU."""
    devices, load = [], embedder._load
    monkeypatch.setattr(embedder, "accelerator", lambda: "cpu")
    monkeypatch.setattr(embedder, "_WORTH_A_GPU", 100)
    monkeypatch.setattr(embedder, "_load", lambda *given: devices.append(given[-1]) or load(*given))
    book = imported(tmp_path, manuscript(ENGLISH))
    assert set(devices) == {"cpu"}
    assert "lighthouse" in book.search("Who kept the lighthouse?")[0].text
    assert devices[-1] is None
