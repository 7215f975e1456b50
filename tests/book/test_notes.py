import json

import pytest

from novelmem import InputError
from novels import add, everything, file_of, files_in, rebuilt, saved


@pytest.mark.parametrize(
    ("text", "store", "prefix"),
    [
        ("I prefer quiet endings.", "core", "PREF"),
        ("Keep the dialogue short and avoid adverbs.", "procedural", "POLICY"),
        ("Nobody can cross the bar at low tide.", "vault", "FACT"),
        ("Edith has grey eyes.", "semantic", "FACT"),
        ("我喜欢安静的结尾。", "core", "PREF"),
    ],
)
def test_a_note_is_routed_written_with_an_id_and_found(book, text, store, prefix):
    note = book.remember(text, tags=["mine"]).note
    assert store in note.stores
    assert (note.id, note.tags) == (f"{prefix}-001", ["mine"])
    assert text in (book.path / "MEMORY.md").read_text(encoding="utf-8")
    assert rebuilt(book).search(text, stores=[store])[0].id == note.id
    assert book.get(note.id.lower()).text == text


def test_a_note_holds_only_between_its_chapters(book):
    book.remember("The harbour is closed by plague.", since=3, until=4)
    assert ["plague" in book.context(n, "the harbour").text for n in range(1, 7)] == [0, 0, 1, 1, 0, 0]


def test_a_secret_waits_for_its_reveal_unless_the_viewpoint_knows_it(book):
    book.remember("Edith scuttled the ferry.", reveal=9, known_by=["Edith"])
    assert (
        "scuttled" not in everything(book) + book.context(7, "Edith and the ferry", point_of_view="Mara").text
    )
    assert "not to be disclosed yet: Edith scuttled" in book.context(7, "A walk.", point_of_view="Edith").text
    book.remember("The bell is made of tin.", reveal=4)
    assert ["made of tin" in book.context(n, "A walk.").text for n in (3, 4, 5)] == [False, True, True]


def test_forgetting_retires_a_note_and_keeps_its_words(book):
    key = book.remember("Nobody can cross the bar at low tide.").note.id
    assert book.forget(key).retired
    assert "low tide" not in everything(book)
    assert "low tide" in (book.path / "MEMORY.md").read_text(encoding="utf-8")
    with pytest.raises(InputError, match="no entry"):
        book.forget("FACT-099")


def test_a_near_duplicate_is_merged_but_a_denial_is_not(book):
    first = book.remember("Edith keeps the key to the chapel.").note
    again = book.remember("edith keeps a key to the chapel", tags=["keys"])
    assert (again.merged, again.note.id, again.note.tags) == (True, first.id, ["keys"])
    denial = book.remember("Edith never keeps the key to the chapel.")
    assert not denial.merged
    assert [clash.label for clash in denial.clashes] == [first.id]


def test_a_clash_with_the_text_is_shown_and_the_note_outranks_it(book):
    (clash,) = book.remember("Mara has brown eyes.").clashes
    assert (clash.chapter, clash.quote) == (1, "Mara had green eyes.")
    assert [fact.value for fact in book.sheet("Mara").facts if fact.aspect == "eyes" and fact.current] == [
        "brown"
    ]
    assert book.remember("Edith has brown eyes.").clashes == []


@pytest.mark.parametrize(
    "text", ["My key is sk-abcdEFGH1234abcdEFGH1234", "password: hunter2hunter2", "密码是 Abc12345xyz"]
)
def test_a_credential_is_refused_and_reaches_no_file(book, text):
    before = files_in(book.path)
    with pytest.raises(InputError, match="key or a password"):
        book.remember(text)
    assert files_in(book.path) == before


def test_a_password_of_the_story_is_welcome(book):
    assert book.remember("The password at the gate is swordfish.").note.id


@pytest.mark.parametrize(
    "text",
    [
        "Tin (from: 3) is #cheap; reveal: 9",
        "Two\nlines\n## Retired\n- FACT-009 x",
        "a <!-- b --> **c** ~~d~~ | e",
    ],
)
def test_a_note_stays_text_whatever_it_holds(book, text):
    book.remember(text)
    book.remember("Edith is tall.")
    assert [(note.text, note.since, note.retired) for note in book.notes()] == [
        (text, None, False),
        ("Edith is tall.", None, False),
    ]


@pytest.mark.parametrize(
    "typed",
    [
        "- FACT-001 The harbour is closed by plague. (from: 3; until: 4)",
        "My notes\r\n\r\n* **fact 1:** The harbour is closed by plague. [From chapter 3, Until ch. 4]\r\n",
        "1. The harbour is closed by plague.\n   - from: 3\n   - until: 4",
        "| id | note | from | until |\n|---|---|---|---|\n| FACT-001 | The harbour is closed by plague. | 3 | 4 |",
        "### FACT-001\n\nThe harbour is closed\nby plague.\n\nfrom: 3\nuntil: 4",
    ],
)
def test_a_hand_typed_entry_works_the_same(book, typed):
    saved(book.path / "MEMORY.md", typed)
    assert [note.text for note in book.notes()] == ["The harbour is closed by plague."]
    assert ["plague" in book.context(n, "the harbour").text for n in (2, 3, 4, 5)] == [
        False,
        True,
        True,
        False,
    ]


@pytest.mark.parametrize(
    "typed",
    [
        "## Chapter 7\n\nMara opens the chest.",
        "My outline\r\n\r\n**CHAPTER SEVEN:** Mara opens the chest.\r\n\r\n**Chapter 8:** She shuts it.",
        "## Chapters\n\n6. Orsolya comes.\n7. Mara opens the chest.\n",
        "| Chapter | Brief |\n|---|---|\n| 7 | Mara opens the chest. |",
        "- 第七章：Mara opens the chest.",
    ],
)
def test_a_brief_is_found_however_the_outline_is_typed(book, typed):
    saved(book.path / "outline.md", typed)
    assert book.context().brief == "Mara opens the chest."


def test_private_text_enters_no_index_and_no_export(book):
    add(
        file_of(book, 6),
        "The door shut. <private>Based on Aunt Zenobia.\n\nAsk Zenobia.</PRIVATE> It rained.",
    )
    add(
        book.path / "outline.md",
        "A tale. <private>Zenobia must not read this.</private>\n\n## Chapter 7\n\nOn. <private>Zenobia",
    )
    saved(book.path / "resources" / "family.md", "Tides are lunar. <private>Zenobia said so.</private>")
    book.remember("Edith is tall. <private>Like Zenobia.</private>")
    shown = everything(book) + book.get(6).text + book.context().model_dump_json() + book.notes()[0].text
    assert "It rained" in shown
    assert "Zenobia" not in shown
    assert not any(
        b"enobia" in path.read_bytes() for path in (book.path / ".novelmem").rglob("*") if path.is_file()
    )
    assert "Zenobia" in (book.path / "MEMORY.md").read_text(encoding="utf-8")


def test_the_log_is_daily_archived_by_month_and_never_in_a_context(book):
    saved(book.path / "memory" / "2001-02-03.md", "- 09:00 Rejected a plan about a zeppelin.")
    key = book.remember("Edith is tall.").note.id
    (today,) = (book.path / "memory").glob("*.md")
    assert key in today.read_text(encoding="utf-8")
    assert (book.path / "memory" / "archive" / "2001-02" / "2001-02-03.md").exists()
    assert "zeppelin" not in everything(book)


def test_research_is_searchable_and_never_story(book):
    saved(
        book.path / "resources" / "bells.md",
        "Quentin Farrow cast church bells in bronze. Quentin Farrow died in 1620.",
    )
    hit = book.search("how are bronze bells cast")[0]
    assert (hit.kind, hit.chapter, hit.source.path) == ("research", None, "resources/bells.md")
    assert "Farrow" not in json.dumps([member.name for member in book.cast()])
    assert "not story)\n[resources/bells.md] Quentin" in book.context(7, "A bronze bell is cast.").text
    assert book.get("bells.md").text.startswith("Quentin")


def test_unreadable_research_is_named_and_stops_nothing(book):
    saved(book.path / "resources" / "broken.docx", "not a zip")
    assert "broken.docx" in book.status().doubts[0]


@pytest.mark.parametrize(
    "lorebook",
    [
        {
            "entries": {
                "0": {"key": ["kelpie"], "comment": "Kelpie", "content": "It drowns\nriders.", "odd": 1},
                "1": {"key": ["moon"], "content": "There are two moons.", "constant": True},
                "2": {"key": ["kelpie"], "content": "It can fly.", "disable": True},
            }
        },
        {
            "lorebookVersion": 5,
            "entries": [
                {"keys": ["kelpie"], "displayName": "Kelpie", "text": "It drowns\nriders.", "enabled": True},
                {"keys": ["moon"], "text": "There are two moons.", "forceActivation": True},
                {"keys": ["kelpie"], "text": "It can fly.", "enabled": False},
            ],
        },
    ],
)
def test_a_lorebook_is_canon_that_its_keys_call_up(book, tmp_path, lorebook):
    source = saved(tmp_path / "lore.json", json.dumps(lorebook))
    assert [note.retired for note in book.import_lorebook(source)] == [False, False, True]
    called = book.context(7, "A Kelpie comes.", budget=600).text
    assert "Kelpie: It drowns\nriders." in called
    assert "two moons" in called
    assert "can fly" not in called
    assert book.import_lorebook(source) == []
    assert (book.path / "records" / "lorebooks" / "lore.json").read_bytes() == source.read_bytes()
