import random

import pytest

from novelmem import InputError
from novels import ENGLISH, add, edit, file_of, files_in, manuscript, saved

SNOW = "Snow fell on the empty quay, and nobody came to sweep it."


@pytest.fixture
def export(tmp_path):
    return lambda chapters: saved(tmp_path / "export.txt", manuscript(chapters))


def texts(book):
    return [book.get(chapter.id).text for chapter in book.chapters()]


def test_only_changed_chapters_are_read_again(book, export, notices):
    changes = book.update(export([text.replace("sword", "spear") for text in ENGLISH]))
    assert (changes.changed, changes.added, changes.conflicts) == ([book.chapters()[1].path], [], [])
    assert [step for step in notices.steps if step[0] == "Reading"] == [("Reading", 1, 1)]


def test_an_edit_here_survives_an_export_that_did_not_touch_it(book, export):
    edit(file_of(book, 2), "sword", "spear")
    assert book.update(export(ENGLISH)).changed == []
    assert "spear" in book.get(2).text


def test_when_both_sides_changed_both_are_kept_and_named(book, export):
    edit(file_of(book, 2), "sword", "spear")
    (conflict,) = book.update(export([text.replace("sword", "halberd") for text in ENGLISH])).conflicts
    assert "spear" in (book.path / conflict.ours).read_text(encoding="utf-8")
    assert "halberd" in (book.path / conflict.theirs).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "order", [[0, 1, 2, None, 3, 4, 5], [None, 0, 1, 2, 3, 4, 5], [0, 1, 3, 4, 5], [0, 3, 1, 2, 4, 5, None]]
)
def test_inserted_cut_and_moved_chapters_keep_their_ids(book, export, order):
    ids = [chapter.id for chapter in book.chapters()]
    wanted = [SNOW if at is None else ENGLISH[at] for at in order]
    book.update(export(wanted))
    assert texts(book) == wanted
    assert [chapter.number for chapter in book.chapters()] == list(range(1, len(order) + 1))
    assert [ids.index(c.id) if c.id in ids else None for c in book.chapters()] == order


def test_a_renumbering_in_the_export_is_no_conflict(book, export):
    add(file_of(book, 5), "The bell rang once.")
    assert book.update(export([SNOW, *ENGLISH])).conflicts == []
    assert book.get(6).text.endswith("The bell rang once.")


def test_another_book_is_refused_as_an_update(book, export):
    before = files_in(book.path)
    with pytest.raises(InputError, match="shares no chapter"):
        book.update(export([SNOW, "Then it thawed, and the quay was as dirty as ever."]))
    assert files_in(book.path) == before


def test_the_next_volume_is_a_part_that_citations_name(book, export):
    book.append(export([SNOW, "Then it thawed, and the quay was as dirty as ever."]), title="The Thaw")
    assert [chapter.number for chapter in book.chapters()] == list(range(1, 9))
    assert book.search("snow on the quay")[0].source.label == "The Thaw, ch. 1"
    assert book.get("2:1").text == SNOW
    with pytest.raises(InputError, match="in the book already"):
        book.append(export(ENGLISH))


def test_an_update_of_one_volume_leaves_the_other(book, export):
    book.append(export([SNOW, "Then it thawed, and the quay was as dirty as ever."]), title="The Thaw")
    book.update(export([text.replace("sword", "spear") for text in ENGLISH]))
    assert len(texts(book)) == 8
    assert "spear" in texts(book)[1]


@pytest.mark.parametrize(
    "order", [[0, 1, 4, 3], *(random.Random(seed).sample(range(6), 4 + seed % 3) for seed in range(8))]
)
def test_the_book_follows_any_cut_and_shuffle(book, export, order):
    wanted = [ENGLISH[at] for at in order]
    book.update(export(wanted))
    assert texts(book) == wanted


def test_a_volumes_briefs_may_restart_the_count_under_its_name(book, export):
    book.append(export([SNOW, "Then it thawed, and the quay was as dirty as ever."]), title="The Thaw")
    saved(
        book.path / "outline.md",
        "## Chapter 3\n\nEdith swears.\n\n# The Thaw\n\n## Chapter 3\n\nThe ice goes.",
    )
    assert book.context().brief == "The ice goes."
