import json
import re

import pytest

from novels import CHINESE, ENGLISH, files_in, manuscript, saved

SECRET = "\n\n<private>Tobin rang the bell himself.</private>"


def planted_in(folder):
    return [json.loads(line) for line in (folder / "planted.jsonl").read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize(
    "text", [manuscript(ENGLISH) + SECRET, manuscript(CHINESE, "第{}章")], ids=["en", "zh"]
)
def test_errors_go_into_a_copy_which_is_a_labelled_folder(scored, tmp_path, text):
    source, out = saved(tmp_path / "novel.txt", text), tmp_path / "out"
    run = scored("plant", source, "--out", out, "--errors", 5, "--decoys", 2)
    cases = planted_in(out)
    assert {case["category"] for case in cases if case["kind"] == "error"} >= {"life", "name"}
    assert all(case["evidence"][0]["chapter"] < case["chapter"] for case in cases)
    dead = [case for case in cases if case["chapter"] == 6 and re.search("Tobin|周衡", case["insert"])]
    assert all(case["evidence"][0]["chapter"] == 5 for case in dead)
    assert run["mean"]["novelmem", "recall"] > 0
    assert any("Real errors are harder" in note for note in run["notes"])
    assert scored(out)["mean"] == run["mean"]
    assert source.read_text(encoding="utf-8") == text
    assert "himself" not in "".join(path.read_text(encoding="utf-8") for path in out.glob("chapters/*"))


def test_the_seed_decides_the_errors_and_a_book_is_left_as_it_was(scored, book, tmp_path):
    before = files_in(book.path)
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        scored("plant", book.path, "--out", tmp_path / name, "--seed", seed)
    assert planted_in(tmp_path / "a") == planted_in(tmp_path / "b") != planted_in(tmp_path / "c")
    assert files_in(book.path) == before


def test_what_cannot_be_planted_is_refused(command, folder, tmp_path):
    def refusal(source, out):
        ran = command("eval", "plant", source, "--out", out)
        assert ran.returncode == 2
        return ran.stderr

    assert "inside the source" in refusal(folder, folder / "out")
    assert "one chapter" in refusal(saved(tmp_path / "a.txt", manuscript(ENGLISH[:1])), tmp_path / "out")
    nameless = saved(tmp_path / "b.txt", manuscript(["It rained all day.", "It went on raining all night."]))
    assert "no fact or name" in refusal(nameless, tmp_path / "out")
