import re

import pytest

from novelmem_pipelines import check
from novels import ENGLISH, add, edit, file_of, files_in, rebuilt, saved
from planting import DEAD, EYES, checked, planted

both = pytest.mark.parametrize("code", ["en", "zh"])


@both
def test_a_sound_book_passes_and_says_what_was_checked(command, copy_of, code):
    book = copy_of(code)
    book.sync()
    kept = files_in(book.path)
    done = command("check", "--book", book.path)
    assert done.returncode == 0
    assert "No findings in 6 chapters" in done.stdout and "Not checked" in done.stdout
    assert checked(command, book) == (0, [])
    assert files_in(book.path) == kept


@both
def test_a_finding_has_both_sentences_at_their_lines(command, copy_of, code):
    book = planted(copy_of(code), DEAD[code])
    status, [finding] = checked(command, book)
    at, evidence = finding["at"], finding["evidence"][0]
    assert status == 1 and re.fullmatch("life-[0-9a-f]{6}", finding["id"]) and finding["category"] == "life"
    assert 0 < finding["confidence"] <= 1 and finding["message"].isascii() == (code == "en")
    assert [(each["chapter"], each["quote"]) for each in (at, evidence)] == list(
        zip((6, 5), DEAD[code], strict=True)
    )
    for source in (at, *finding["evidence"]):
        lines = (book.path / source["path"]).read_text(encoding="utf-8").split("\n")
        assert source["quote"] in lines[source["line"] - 1]
    shown = command("check", "--book", book.path).stdout
    assert re.match(rf"\S*{re.escape(at['path'])}:{at['line']}: .*{finding['id']}", shown)
    assert at["quote"] in shown and evidence["quote"] in shown


def test_a_slip_that_recurs_is_one_finding_whose_id_outlasts_edits(book):
    [first] = check(planted(book, DEAD["en"])).findings
    add(file_of(book, 6), "Tobin laughed and shut the door.")
    edit(file_of(book, 5), "The storm took", "All day the wind rose.\n\nThe storm took")
    file_of(book, 2).unlink()
    [again] = check(rebuilt(book)).findings
    assert again.id == first.id and again.evidence[0].line == first.evidence[0].line + 2
    assert len(again.recurs) == 1
    edit(file_of(book, 5), "Tobin", "Edith")
    assert check(book).findings == []


def test_a_chapter_is_checked_against_what_came_before_it(command, book):
    planted(planted(book, DEAD["en"]), EYES["en"], 4)
    _, whole = checked(command, book)
    assert [each["category"] for each in whole] == ["appearance", "life"]
    assert checked(command, book, "--chapter", 4) == (1, whole[:1])
    assert checked(command, book, "--chapter", 6) == (1, whole[1:])
    assert checked(command, book, "--chapter", 1) == (0, [])


@both
def test_a_draft_is_checked_in_its_place_and_stays_out_of_the_book(command, copy_of, tmp_path, code):
    book, (wrong, _) = copy_of(code), DEAD[code]
    draft = saved(tmp_path / "new.md", f"# 7\r\n\r\n<private>{EYES[code][0]}</private>\r\n\r\n{wrong}\r\n")
    edit(draft, wrong, wrong.replace(" ", "\xa0"))
    status, [finding] = checked(command, book, "--draft", draft)
    at = finding["at"]
    assert (status, at["path"], at["line"], at["chapter"], at["quote"]) == (1, str(draft), 5, None, wrong)
    assert checked(command, book, "--draft", draft, "--chapter", 4) == (0, [])
    assert checked(command, book) == (0, [])


def test_the_authors_note_is_evidence(book):
    note = book.remember("Edith has grey eyes.").note
    [finding] = check(planted(book, ["Edith closed her blue eyes."])).findings
    assert (finding.evidence[0].label, finding.evidence[0].path) == (note.id, "MEMORY.md")


def test_notes_come_on_request_and_fail_nothing(command, book):
    add(file_of(book, 6), "Mara nodded. Orsolya sat down. " * 4 + "Mara turned.\n\nMara picks up the kettle.")
    assert checked(command, book) == (0, [])
    status, [note] = checked(command, book, "--notes")
    assert (status, note["category"], note["at"]["quote"]) == (0, "tense", "Mara picks up the kettle.")


def test_a_promise_that_is_left_for_long_is_noted(book):
    for number in range(7, 13):
        saved(
            book.path / "chapters" / f"{number:04}-Chapter-{number}.md", f"# Chapter {number}\n\nIt rained.\n"
        )
    quotes = [note.evidence[0].quote for note in check(book, notes=True).notes if note.category == "thread"]
    assert any("I swear I will find" in quote for quote in quotes)


def test_bad_input_says_why(command, book, tmp_path):
    for options, cause in [
        (["--chapter", "9"], "9"),
        (["--draft", tmp_path / "none.md"], "no file"),
        (["--draft", tmp_path], "no file"),
        (["--draft", saved(tmp_path / "blank.md", "# Seven\n\n")], "no prose"),
        (["--draft", saved(tmp_path / "zh.md", DEAD["zh"][0])], "language"),
        (["--draft", saved(tmp_path / "broken.docx", ENGLISH[0])], "broken.docx"),
    ]:
        done = command("check", "--book", book.path, "--json", *options)
        assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr, options


def test_impact_lists_what_an_edit_leaves_hanging(command, book):
    add(file_of(book, 6), "Mara drew the sword.")
    book.sync()
    edit(file_of(book, 2), "a sword", "a spear")
    shown = command("impact", 2, "--book", book.path).stdout
    assert "+ Mara bought a spear" in shown and ": Mara drew the sword." in shown
    for options in ([], [2, "--change", "x", "--version", 1]):
        assert command("impact", "--book", book.path, *options).returncode == 2
