"""Real processes that are killed, run out of disk, or run at once."""

import resource
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from novelmem import Book, InputError
from novels import ENGLISH, add, edit, file_of, files_in, manuscript, rebuilt, records, saved

DRAFT = "A zeppelin landed on the quay."


def start(*arguments, dying_at=0, **options):
    line = [sys.executable, Path(__file__).with_name("dying.py"), *map(str, [dying_at, *arguments])]
    return subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)


def killed_copies(original, home, *arguments, points=5):
    """Copies of a folder, each as a kill left it, at points spread over the command's changes to the disk."""

    def run(name, dying_at):
        process = start(*arguments, "--book", shutil.copytree(original, home / name), dying_at=dying_at)
        return process.communicate()[0], process.returncode

    changes = int(run("whole", 0)[0].split()[-1])
    for point in range(1, points + 1):
        assert run(f"killed-{point}", changes * point // (points + 1))[1] == -signal.SIGKILL
        yield home / f"killed-{point}"


def texts(book):
    return [book.get(chapter.id).text for chapter in book.chapters()]


def test_a_killed_import_is_finished_or_can_be_repeated(tmp_path, book):
    source = saved(tmp_path / "Saltmarsh.txt", manuscript(ENGLISH))
    (tmp_path / "empty").mkdir()
    for path in killed_copies(tmp_path / "empty", tmp_path, "import", source, points=6):
        try:
            again = Book(path)
        except InputError:
            again = Book.import_manuscript(source, path)
        assert texts(again) == ENGLISH
        assert records(again) == records(book)


def test_a_killed_sync_loses_no_version(book, tmp_path):
    paths = file_of(book, 2), file_of(book, 3)
    edit(paths[0], "sword", "spear")
    paths[1].unlink()
    left = [Book(path) for path in killed_copies(book.path, tmp_path, "sync")]
    for again in left:
        assert records(again) == records(book)
        assert [(v.chapter_id, v.state) for v in again.history()] == [
            (v.chapter_id, v.state) for v in book.history()
        ]


def test_a_killed_accept_leaves_a_draft_or_a_chapter(book, tmp_path):
    saved(book.path / "drafts" / "0007.md", f"# Chapter 7\n\n{DRAFT}")
    outcomes = set()
    for path in killed_copies(book.path, tmp_path, "accept"):
        again = Book(path)
        outcomes.add(len(again.drafts()))
        if again.drafts():
            again.accept()
        assert (texts(again), again.search("zeppelin")[0].chapter) == ([*ENGLISH, DRAFT], 7)
    assert outcomes == {0, 1}


def test_a_killed_update_can_be_repeated(book, tmp_path):
    wanted = [DRAFT, *(text.replace("sword", "spear") for text in ENGLISH)]
    source = saved(tmp_path / "export.txt", manuscript(wanted))
    for path in killed_copies(book.path, tmp_path, "import", "--update", source):
        assert Book(path).update(source).conflicts == []
        assert texts(Book(path)) == wanted


def test_commands_at_once_all_take_effect(book):
    saved(book.path / "drafts" / "0007.md", f"# Chapter 7\n\n{DRAFT}")
    add(file_of(book, 2), "The fog came in.")
    commands = [["accept"], ["remember", "Edith is tall."], ["remember", "Mara is short."], ["search", "fog"]]
    running = [start(*command, "--book", book.path) for command in commands]
    errors = [process.communicate()[1] for process in running]
    assert [process.returncode for process in running] == [0] * 4, errors
    assert sorted(note.id for note in book.notes()) == ["FACT-001", "FACT-002"]
    assert texts(book)[-1] == DRAFT
    assert records(book) == records(rebuilt(book))


def test_of_two_imports_at_once_one_wins_whole(tmp_path):
    sources = [saved(tmp_path / f"{size}.txt", manuscript(ENGLISH[:size])) for size in (3, 6)]
    running = [start("import", source, "--book", tmp_path / "book") for source in sources]
    codes = [process.communicate() and process.returncode for process in running]
    assert sorted(codes) == [0, 2]
    assert texts(Book(tmp_path / "book")) == ENGLISH[: (3, 6)[codes.index(0)]]


@pytest.mark.parametrize("command", ["remember", "import"])
def test_a_full_disk_is_named_and_the_book_is_as_it_was(book, tmp_path, command):
    long = "The tide came in. " * 1000 if command == "remember" else "The tide came in. " * 9000
    source = saved(tmp_path / "export.txt", manuscript([*ENGLISH, long]))
    add(book.path / "MEMORY.md", "<!--" + " " * 90_000 + "-->")
    book.sync()
    before = files_in(book.path)
    process = start(
        *(["remember", long] if command == "remember" else ["import", "--update", source]),
        "--book",
        book.path,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
    )
    errors = process.communicate()[1]
    assert (process.returncode, "disk" in errors, "Traceback" in errors) == (2, True, False)
    assert files_in(book.path) == before
