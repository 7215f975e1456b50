"""MEMORY.md and outline.md as people really type them."""

import json

import pytest

from novels import add, file_of, saved


def written(book, typed):
    saved(book.path / "MEMORY.md", typed)
    return book.notes()


@pytest.mark.parametrize(
    "typed",
    [
        "## Secrets\n### Edith\n- Edith scuttled the ferry.",
        "## Secrets\nAbout Edith:\n- Edith scuttled the ferry.",
        "- Secret: Edith scuttled the ferry.",
        "- Edith scuttled the ferry. (revealed in chapter 9)",
        "- Edith scuttled the ferry. (secret until chapter 9; stores: semantic)",
        "- Edith scuttled the ferry.（第九章揭晓）",
        "- Edith scuttled the ferry. (from 3 until 4)",
        "## Retired\n### Old\n- Edith scuttled the ferry.",
    ],
)
def test_what_is_filed_away_stays_out_of_a_context(book, typed):
    assert len(written(book, typed)) == 1
    assert "scuttled" not in book.context(7, "Edith and the ferry").text


@pytest.mark.parametrize(
    "text",
    [
        "Edith has green eyes",
        "Captain Hale (retired) keeps the light.",
        "The inn has stood empty (since 1902).",
        "Dec 25 is Edith's wedding day.",
    ],
)
def test_a_note_is_not_mistaken_for_a_title_or_a_field(book, text):
    written(book, f"# Secrets of the Sea\n\n## Notes\n\n{text}")
    assert f"- {text}\n" in book.context(7, "Edith").text


def test_bare_and_bold_lines_are_notes(book):
    notes = written(book, "阿青怕水\n老周住在码头\n灯塔有三层\n\n**NEVER kill the dog!**")
    assert [note.text for note in notes] == ["阿青怕水", "老周住在码头", "灯塔有三层", "NEVER kill the dog!"]


def test_a_note_under_a_name_is_about_that_person(book):
    written(book, "## Tobin\n- Blind since birth")
    assert "Tobin: Blind since birth" in book.context(3, "Tobin rows.").text


@pytest.mark.parametrize(
    "typed",
    [
        "| Fact | Tags |\n|--|--|\n| Edith did it. | plot |",
        "- Edith did it. <!-- or\nso I think -->",
        "- Edith did it. <private>like\nmy aunt</private>",
        "- FACT-001\n  > Edith did it.",
    ],
)
def test_any_entry_can_be_forgotten(book, typed):
    (note,) = written(book, typed)
    book.forget(note.id)
    assert book.notes() == [note.model_copy(update={"retired": True})]


@pytest.mark.parametrize("heading", ["# Secrets", "# Retired", "# Secrets\n## People", "**Secrets**"])
def test_a_new_note_does_not_fall_under_the_authors_heading(book, heading):
    written(book, f"{heading}\n\n- Edith did it.")
    book.remember("Nobody can cross the bar.")
    assert "cross the bar" in book.context().text


@pytest.mark.parametrize(
    "pair", [("1.5 miles", "15 miles"), ("-5 degrees", "5 degrees"), ("£50", "$50"), ("few", "a few")]
)
def test_notes_that_differ_in_a_figure_are_not_merged(book, pair):
    assert [book.remember(f"The count is {figure}.").merged for figure in pair] == [False, False]


def test_the_same_words_for_other_chapters_are_another_note(book):
    assert not any(
        book.remember("The harbour is closed.", **when).merged for when in ({"since": 4}, {"until": 2})
    )


def test_a_file_in_two_encodings_loses_nothing(book):
    (book.path / "MEMORY.md").write_bytes(
        "# 笔记\n- 阿青怕水。\n".encode() + "- 老周住在码头，每天早上去看潮水。\n".encode("gbk")
    )
    book.remember("Edith is tall.")
    assert [note.text[:4] for note in book.notes()] == ["阿青怕水", "老周住在", "Edit"]
    assert (book.path / "records" / "MEMORY-before-utf8.md").exists()


@pytest.mark.parametrize(
    "typed",
    [
        "## Chapter 6\nPremise: Edith is hanged.",
        "## Chapter 6\nTheme: betrayal\nChapter 2's key turns up. Edith is hanged.",
        "Premise: A bell.\n\nEnding: Edith is hanged.",
        "## Synopsis\nA bell rings. Edith is hanged.",
    ],
)
def test_the_outline_does_not_give_away_what_comes_later(book, typed):
    saved(book.path / "outline.md", typed)
    early = book.context(2)
    assert "hanged" not in early.text + early.brief


def test_a_lorebook_with_many_keys_can_be_edited_and_imported_again(book, tmp_path):
    def lorebook(colour):
        entry = {"keys": [f"gull {n}, (ship)" for n in range(300)], "text": f"The Gull is {colour}."}
        return saved(tmp_path / "lore.json", json.dumps({"entries": [entry]}))

    book.import_lorebook(lorebook("blue"))
    book.import_lorebook(lorebook("green"))
    assert [(note.text, len(note.keys)) for note in book.notes() if not note.retired] == [
        ("The Gull is green.", 300)
    ]


def test_what_is_silently_hidden_gets_a_doubt(book):
    add(file_of(book, 2), "<private>fix<private> It rained.")
    saved(book.path / "chapters" / "0007.rtf", "x")
    assert [doubt.split()[0] for doubt in book.status().doubts] == [
        "chapters/0002-Chapter-2.md",
        "chapters/0007.rtf",
    ]
