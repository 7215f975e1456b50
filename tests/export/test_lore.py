import json

import lxml.html
import pytest
from markdown_it import MarkdownIt

from novelmem import Book
from novelmem.folder.lorebook import read_lorebook
from novels import add, edit, file_of, saved

LOREBOOKS = ["sillytavern", "novelai"]
EVERY = [*LOREBOOKS, "bible-md", "bible-html"]


def shown(book, format, as_of=None):
    return book.export(format, as_of=as_of).content.decode()


def entries(path):
    return [(lore.text, lore.keys, lore.always) for lore in read_lorebook(path)]


@pytest.mark.parametrize(
    ("language", "early", "late"),
    [
        ("en", ["Tobin", "Saltmarsh", "green"], ["Edith", "Orsolya", "Thornby", "is dead", "horse"]),
        ("zh", ["周衡", "青州", "灰"], ["苏青禾", "欧阳澈", "云州", "已死", "马"]),
    ],
)
def test_nothing_later_shows(copy_of, language, early, late):
    book = copy_of(language)
    for format in EVERY:
        then, now = shown(book, format, 2), shown(book, format)
        assert [word for word in early + late if word in then] == early
        assert [word for word in late if word not in now] == []


def test_a_link_between_names_waits_for_its_chapter(book):
    book.rule("merge", "Mara", "Edith", since=5)

    def keys(as_of):
        held = json.loads(shown(book, "novelai", as_of))["entries"]
        return next(entry["keys"] for entry in held if "Mara" in entry["keys"])

    assert "Edith" not in keys(4)
    assert "Edith" in keys(5)


def test_notes_wait_for_their_chapter_their_reveal_and_their_names(book):
    book.remember("Nobody can cross the bar at low tide.")
    book.remember("The harbour is blockaded.", since=4)
    book.remember("Mara scuttled the ferry.", reveal=5, known_by=["Mara"])
    book.remember("Mara has red hair, like Orsolya.")
    book.remember("Secret: the bell is brass.")
    book.remember("Mara is left-handed. <private>So is my ZEBRA.</private>")
    add(file_of(book, 1), "<private>Tobin had a ZEBRA.</private>")
    for format in EVERY:
        then, now = shown(book, format, 3), shown(book, format)
        assert "cross the bar" in then and "left-handed" in then
        for word in ("blockaded", "scuttled", "Orsolya"):
            assert word not in then and word in now
        assert "hair" not in then
        assert "brass" not in now and "ZEBRA" not in now


@pytest.mark.parametrize("format", LOREBOOKS)
@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_lorebook_comes_back_with_the_same_entries(copy_of, language, format, tmp_path):
    book = copy_of(language)
    book.remember({"en": "Nobody can cross the bar at low tide.", "zh": "任何人都不能在夜里渡河。"}[language])
    first = tmp_path / book.export(format, tmp_path).name
    other = Book.create(tmp_path / "other", "A bell.", language=language)
    assert len(other.import_lorebook(first)) == len(entries(first)) == len(book.cast()) + 1
    assert entries(tmp_path / other.export(format, tmp_path).name) == entries(first)


def test_an_entry_names_its_subject_and_says_only_what_still_holds(book, chinese):
    held = {e["comment"]: e for e in json.loads(shown(book, "sillytavern"))["entries"].values()}
    mara = next(entry for name, entry in held.items() if "Mara" in name)
    assert mara["content"].startswith(mara["comment"]) and {"Mara", "Mara Voss"} <= set(mara["key"])
    assert "Thornby" in mara["content"] and "Saltmarsh" not in mara["content"]
    assert mara["matchWholeWords"]
    assert not any(
        e["matchWholeWords"] for e in json.loads(shown(chinese, "sillytavern"))["entries"].values()
    )


def test_an_imported_entry_keeps_its_other_fields_unless_they_tell_too_much(book, tmp_path):
    entry = {
        "key": ["bell", "Orsolya"],
        "content": "The bell rings at low tide.",
        "order": 7,
        "odd": {"a": 1},
    }
    entry |= {"comment": "Bell", "keysecondary": ["Orsolya"], "memo": "<private>ZEBRA</private>"}
    book.import_lorebook(saved(tmp_path / "world.json", json.dumps({"entries": {"0": entry}})))
    early, late = (json.loads(shown(book, "sillytavern", n))["entries"]["0"] for n in (2, 6))
    assert (early["order"], early["odd"], early["key"], early["keysecondary"]) == (7, {"a": 1}, ["bell"], [])
    assert late["comment"] == "Bell"
    assert late["keysecondary"] == ["Orsolya"] and "memo" not in late
    assert "odd" not in json.loads(shown(book, "novelai"))["entries"][0]


def test_markup_stays_text_in_the_bible(book):
    marked = "Mara Voss came down <img src=x> to [the](harbour) &amp; {{ 6 * 7 }} at dawn."
    edit(file_of(book, 1), "Mara Voss came down to the harbour at dawn.", marked)
    for html in (shown(book, "bible-html"), MarkdownIt().render(shown(book, "bible-md"))):
        page = lxml.html.fromstring(html)
        assert marked in page.text_content()
        assert not page.xpath("//img | //a[not(starts-with(@href, '#'))]")
