import os
import shutil
from pathlib import Path

import pytest

from novelmem import Book, InputError, ModelError
from novels import add, edit, files_in, records, saved


@pytest.mark.parametrize("part", ["index.sqlite", "chroma/chroma.sqlite3"])
@pytest.mark.parametrize(
    "damage", [lambda raw: b"junk" * 500, lambda raw: raw[: len(raw) // 3], lambda raw: b""]
)
def test_a_damaged_index_is_rebuilt_with_a_notice(book, notices, part, damage):
    before, path = records(book), book.path / ".novelmem" / part
    path.write_bytes(damage(path.read_bytes()))
    assert records(Book(book.path, progress=notices)) == before
    assert "damaged" in notices.text


def test_another_embedder_of_another_size_reindexes_with_a_notice(book, notices, tmp_path, monkeypatch):
    import torch
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import Dense

    narrow = SentenceTransformer(book.status().embedder, device="cpu")

    narrow.append(Dense(384, 256, bias=False, init_weight=torch.eye(256, 384)))
    narrow.save(str(tmp_path / "narrow"))
    monkeypatch.setenv("NOVELMEM_CACHE", str(tmp_path / "cache"))
    edit(book.path / "novelmem.toml", "[search]", f"[search]\nembedder = '{tmp_path / 'narrow'}'")
    assert "lighthouse" in book.search("lighthouse")[0].text
    assert "The embedder changed" in notices.text


def test_an_embedder_that_cannot_be_loaded_says_what_to_set(book, tmp_path):
    (tmp_path / "empty").mkdir()
    edit(book.path / "novelmem.toml", "[search]", f"[search]\nembedder = '{tmp_path / 'empty'}'")
    before = files_in(book.path)
    with pytest.raises(ModelError, match=r"search\.embedder"):
        book.sync()
    assert files_in(book.path) == before


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1", "format = 2", "Upgrade novelmem"),
        ("[context]", "[context]\nbudgit = 3", r"Did you mean context\.budget"),
        ("[context]", "[context]\nbudget = 'lots'", r"context\.budget"),
        ("[context]", "[context", "isn't valid TOML"),
        ('"en"', '"fr"', "language"),
        ("[model]", "[model]\nbase_url = 'localhost'", r"model\.base_url"),
    ],
)
def test_a_bad_setting_is_named_and_nothing_changes(book, old, new, cause):
    edit(book.path / "novelmem.toml", old, new)
    before = files_in(book.path)
    with pytest.raises(InputError, match=cause):
        Book(book.path)
    assert files_in(book.path) == before


def test_settings_as_a_word_processor_saves_them_mean_the_same(book):
    typed = "My book\r\n\r\nFormat=1\r\n  Title = “Saltmarsh”\r\nLANGUAGE = 'English'\r\n[Context]\r\nBudget = 500 \r\n"
    (book.path / "novelmem.toml").write_bytes(typed.encode("utf-16"))
    assert (book.status().title, book.context().budget) == ("Saltmarsh", 500)


def test_a_tokenizer_that_cannot_be_had_falls_back_with_a_notice(book, notices, tmp_path, monkeypatch):
    tokens = book.context().tokens
    edit(book.path / "novelmem.toml", "[context]", "[context]\ntokenizer = 'no-such-encoding'")
    assert book.context().tokens == tokens
    assert "estimated" in notices.text


def test_a_book_past_the_limit_is_refused(book):
    saved(book.path / "chapters" / "0007.md", "word " * 4_100_000)
    with pytest.raises(InputError, match="20,000,000"):
        book.sync()


def test_a_book_of_format_1_opens_whole_with_no_model(tmp_path):
    book = Book(shutil.copytree(Path(__file__).parent / "format_1", tmp_path / "old"))
    before = files_in(book.path)
    assert [chapter.address for chapter in book.chapters()] == ["1", "2", "3", "4", "5", "6"]
    assert [version.state for version in book.history(2)] == ["earlier", "current"]
    assert [(note.id, note.reveal, note.retired) for note in book.notes()] == [
        ("FACT-001", "9", False),
        ("FACT-002", None, True),
        ("DEC-001", None, False),
    ]
    assert book.sheet("Mara").name == "The Mender"
    assert [thread.title for thread in book.threads() if thread.reader == "model"] == ["The drowned bell"]
    assert (book.status().read, book.status().next_brief) == (1, "Mara opens the chest.")
    assert [draft.number for draft in book.drafts()] == [7]
    assert book.search("spring tides")[0].kind == "research"
    assert files_in(book.path) == before
    add(book.path / book.accept().path, "It was empty.")
    assert book.status().chapters == 7


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_a_file_that_is_saved_again_keeps_its_permissions(book):
    notes = saved(book.path / "MEMORY.md", "- The harbour is closed.\n")
    notes.chmod(0o600)
    book.remember("Edith scuttled the ferry.", reveal=9)
    assert "scuttled" in notes.read_text(encoding="utf-8")
    assert notes.stat().st_mode & 0o777 == 0o600
