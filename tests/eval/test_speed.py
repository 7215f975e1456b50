import json
from itertools import islice

from novelmem.settings import EMBEDDERS
from novelmem_eval.plain import PlainRag
from novelmem_eval.serial import Serial
from novels import ENGLISH


def test_speed_reports_every_step_at_both_sizes(command):
    ran = command("eval", "speed", "--chapters", 1, "--changes", 1, "--no-baseline", "--json")
    small, large = json.loads(ran.stdout)["runs"]
    assert (small["chapters"], large["chapters"]) == (1, 10)
    assert large["disk_megabytes"] > small["disk_megabytes"]
    assert {"import", "search", "context", "new chapter", "edit", "first check"} <= large["steps"].keys()


def test_the_big_book_is_not_built_over_other_files(command, tmp_path):
    (tmp_path / "thesis.txt").write_text("Mine.")
    ran = command("eval", "speed", "--big", tmp_path)
    assert (ran.returncode, "empty folder" in ran.stderr) == (2, True)


def test_a_serial_is_the_same_for_a_seed_and_never_repeats_a_chapter(book):
    chapters = list(islice(Serial(book).chapters(), 5))
    assert chapters == list(islice(Serial(book).chapters(), 5))
    assert len({*chapters, next(Serial(book, seed=1).chapters())}) == 6


def test_the_baseline_finds_a_chapter_and_forgets_its_old_text(tmp_path):
    rag = PlainRag(tmp_path, EMBEDDERS["en"])
    rag.put(dict(enumerate(ENGLISH, 1)))
    assert "lighthouse" in rag.search("Who kept the lighthouse?")[0]
    rag.put({3: "Snow fell on the empty quay."})
    context = rag.context("Who kept the lighthouse?", 4000)
    assert ("Snow fell" in context, "lighthouse" in context) == (True, False)
