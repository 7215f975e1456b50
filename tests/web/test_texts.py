import pytest

from novels import add, edit, file_of


def save(api, route, document, text, status=None, **more):
    params = {"path": document["path"]} if route == "text" else {}
    return api.json("PUT", route, {"text": text, "version": document["version"], **more}, status, **params)


def everywhere(book):
    return "".join(path.read_text(encoding="utf-8") for path in book.path.rglob("*.md"))


def test_the_command_line_and_the_api_see_each_others_changes(api, book, command):
    opened = api.json("GET", "text", path=book.chapters()[1].path)
    save(api, "text", opened, opened["text"].replace("sword", "spear"))
    assert (
        "spear" in command("search", "what Mara bought from the smith", "-k", 1, "--book", book.path).stdout
    )
    assert [version.state for version in book.history(2)] == ["earlier", "current"]

    command("remember", "Edith is left-handed.", "--book", book.path)
    assert api.json("GET", "search", query="left-handed")[0]["text"] == "Edith is left-handed."


@pytest.mark.parametrize("name", ["chapter", "outline.md"])
def test_a_save_that_meets_an_outside_edit_loses_neither(api, book, name):
    file = file_of(book, 2) if name == "chapter" else book.path / name
    opened = api.json("GET", "text", path=file.relative_to(book.path).as_posix())
    add(file, "Typed in another editor.")
    mine = opened["text"] + "\nTyped in the workspace.\n"

    refused = save(api, "text", opened, mine, 409)
    assert refused["current"]["text"] == file.read_text() and "another editor" in file.read_text()
    assert (book.path / refused["kept"]).read_text() == mine
    assert refused["kept"] in book.status().doubts[0]

    save(api, "text", refused["current"], mine, settles=refused["kept"])
    assert file.read_text() == mine and not book.status().doubts
    assert "Typed in another editor." in everywhere(book)


def test_a_save_to_a_file_that_has_gone_keeps_the_text(api, book):
    opened = api.json("GET", "text", path=book.chapters()[5].path)
    file_of(book, 6).unlink()
    assert "is kept as conflicts/" in save(api, "text", opened, "An hour's work.", 400)["detail"]
    assert "An hour's work." in everywhere(book) and len(book.chapters()) == 5


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("", ""),
        ("## Chapter 7: Lamps\n", ""),
        ("## Chapter 7: Lamps\n\nOld. <private>Mine.</private>\n", "Old. <private>Mine.</private>"),
    ],
)
def test_a_brief_is_saved_without_touching_the_rest_of_the_outline(api, book, written, shown):
    outline, later = book.path / "outline.md", "## Chapter 8\n\nEdith leaves. <!-- or not -->"
    add(outline, f"{written}\n{later}")
    opened = api.json("GET", "briefs/7")
    assert opened["text"] == shown
    edit(outline, "Edith leaves", "Edith sails")  # no clash, since it is another part of the file

    saved = save(api, "briefs/7", opened, "Mara keeps watch.")
    assert saved == api.json("GET", "briefs/7") and book.status().next_brief == "Mara keeps watch."
    assert later.replace("leaves", "sails") in outline.read_text() and "Old." not in outline.read_text()
    assert (
        "belong to chapter 7" in save(api, "briefs/7", saved, "One.\n\n## Chapter 9\n\nTwo.", 400)["detail"]
    )
    assert "keeps watch" in save(api, "briefs/7", opened, "Stale.", 409)["current"]["text"]


def test_a_page_has_paragraphs_emphasis_and_names_but_no_private_text(api, book):
    wrapped = "It was a long way round by the road, and the carrier would not take\nher after dark."
    add(file_of(book, 1), f"* * *\n\n{wrapped}\n\nShe *never* told Tobin. <private>Cut this.</private>")
    *_, pause, long, last = api.json("GET", "page", path=book.chapters()[0].path)["paragraphs"]
    assert pause["kind"] == "break" and long["spans"][0]["text"] == wrapped.replace("\n", " ")
    assert [(span["text"], span["italic"], span["name"]) for span in last["spans"]] == [
        ("She ", False, None),
        ("never", True, None),
        (" told ", False, None),
        ("Tobin", False, book.sheet("Tobin", as_of=1).name),
        (".", False, None),
    ]
    assert file_of(book, 1).read_text().split("\n")[last["line"] - 1].startswith("She *never*")
