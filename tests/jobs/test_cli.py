import json

import pytest

from novels import ENGLISH, add, file_of, manuscript, saved

LOOKUPS = [
    (["status"], "6 chapters"),
    (["sync"], "up to date"),
    (["chapters"], "0006-Chapter-6.md"),
    (["history", "2"], "version 1"),
    (["cast", "--as-of", "2"], "Tobin Hale"),
    (["cast", "Mara", "Voss"], "until ch. 4"),
    (["cast", "merge", "Edith", "Orsolya"], "DEC-"),
    (["ask", "Who", "knows", "about", "the", "drowned", "bell?"], "Present or told: Edith"),
    (["ask", "What does Zed want?"], "Not established."),
    (["mentions", "Orsolya"], "Chapter-6.md:3: Orsolya Brandt arrived"),
    (["timeline", "Tobin"], "ch. 5"),
    (["threads"], "drowned bell"),
    (["summary", "--topics"], "ch. 1 to ch. 6"),
    (["summary", "--chapter", "5"], "Tobin Hale died"),
    (["graph"], '"edges"'),
    (["graph", "--format", "graphml"], "<graphml"),
    (["graph", "Edith", "Tobin"], "sister"),
    (["search", "thorn", "tree", "-k", "1", "--store", "resource"], "ch. 5"),
    (["get", "3", "--lines", "3-3"], "kept the lighthouse"),
    (
        ["context", "--chapter", "6", "--brief", "Tobin", "--budget", "900", "--scene", "Action"],
        "Tobin Hale is dead",
    ),
    (["context", "--why", "--pov", "Mara"], "the latest text"),
    (
        ["remember", "Mara has brown eyes.", "--from", "1", "--known-by", "Edith, Tobin"],
        "It clashes with ch. 1",
    ),
    (["notes"], "no entries"),
    (["voice"], "third person"),
]


@pytest.mark.parametrize(("arguments", "shown"), LOOKUPS, ids=[" ".join(line) for line, _ in LOOKUPS])
def test_each_command_prints_for_people_and_one_json_value_for_programs(book, command, arguments, shown):
    plain, as_json = (
        command(*arguments, "--book", book.path),
        command(*arguments, "--book", book.path, "--json"),
    )
    assert (plain.returncode, as_json.returncode) == (0, 0)
    assert shown in plain.stdout
    assert isinstance(json.loads(as_json.stdout), dict | list)


def test_the_documented_json_shapes(book, command, tmp_path):
    def asked(*arguments):
        return json.loads(command(*arguments, "--book", book.path, "--json").stdout)

    assert asked("chapters")[0].keys() >= {"number", "kind", "title", "path"}
    assert asked("cast")[0].keys() & asked("cast", "Mara")[0].keys() >= {"name", "aliases", "kind"}
    assert asked("context").keys() >= {"text", "tokens", "items"}
    found = asked("search", "--queries", saved(tmp_path / "q.txt", "sword\r\n\r\nthorn tree\n"), "-k", "1")
    assert [[hit["chapter"] for hit in hits] for hits in found] == [[2], [5]]


def test_from_import_to_an_accepted_chapter(command, model, tmp_path):
    source, where = saved(tmp_path / "a.txt", manuscript(ENGLISH)), ("--book", tmp_path / "new")
    assert "6 sections" in command("import", source, "--dry-run", *where).stdout
    assert "6 chapters" in command("import", source, *where).stdout
    assert "No chapter changed" in command("import", source, "--update", *where).stdout
    writing = command("write", "--words", 45, *where)
    assert ("Drafted drafts/0007.md" in writing.stdout, "will take about" in writing.stderr) == (True, True)
    assert "===== scene 1 =====" in command("prompts", *where).stdout
    assert "Chapter 7 is now" in command("accept", *where).stdout
    assert "Chapters read: 7" in command("read", *where).stdout
    assert "In short." in command("summary", *where).stdout
    assert "In short." not in command("summary", "--no-model", *where).stdout


def test_the_demo_imports_shows_and_writes(command, model, tmp_path):
    shown = command("demo", "--book", tmp_path / "demo").stdout
    assert all(words in shown for words in ("12 chapters", "## The latest text", "Chapter 13: The Ten-Forty"))


@pytest.mark.parametrize(
    "arguments",
    [
        ["import", "nowhere.txt", "--update"],
        ["init", "Again."],
        ["accept"],
        ["cast", "Zed"],
        ["search"],
        ["read"],
        ["prompts"],
        ["get", "3", "--lines", "x"],
        ["write", "--words", "0"],
        ["history", "--restore", "1"],
        ["graph", "Mara"],
        ["remember", "x", "--from", "soon"],
        ["search", "--queries", "nowhere.txt"],
        ["remember", "bad \udcff byte"],
    ],
)
def test_bad_input_exits_2_with_one_message(book, command, arguments):
    ended = command(*arguments, "--book", book.path, "--json")
    assert (ended.returncode, ended.stdout) == (2, "")
    assert ended.stderr.startswith("novelmem: ")


def test_a_manuscript_cannot_drive_the_terminal(book, command):
    add(file_of(book, 2), "The [bold]sextant[/bold] \x1b[2J shone.")
    shown = command("search", "sextant", "--book", book.path).stdout
    assert "[bold]sextant[/bold]" in shown
    assert "\x1b" not in shown


def test_a_crash_does_not_pass_for_findings(book, command, monkeypatch):
    monkeypatch.setattr("novelmem_pipelines.checking.check", lambda *_, **__: 1 / 0)
    ended = command("check", "--book", book.path)
    assert (ended.returncode, ended.stdout) == (2, "")
    assert "ZeroDivisionError" in ended.stderr


@pytest.mark.parametrize(("role", "rewritten"), [("read", True), ("write", False)])
def test_only_the_reading_model_rewrites_a_summary(book, command, model, monkeypatch, role, rewritten):
    monkeypatch.delenv("NOVELMEM_MODEL")
    add(book.path / "novelmem.toml", f'[model.{role}]\nname = "scripted"')
    ended = command("summary", "--book", book.path)
    assert (ended.returncode, "In short." in ended.stdout) == (0, rewritten)
