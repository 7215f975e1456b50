import json
import shutil

import pytest

from novelmem import Book
from novelmem.records import STORES
from novelmem.retrieval.strategies import STRATEGIES
from novelmem.text import estimate_tokens
from novelmem_eval.baselines import RollingSummary, extracting
from novelmem_eval.labelled import load_labelled
from novels import SAMPLES, files_in, saved

QUICK = ("--no-baselines", "--measure", "search")


def test_a_folder_is_scored_beside_the_baselines(scored, folder, tmp_path, model):
    before = files_in(folder)
    run = scored(folder, "--search-budget", 45, "--budget", 200, "-k", 1, "--out", tmp_path / "out")
    mean = run["mean"]
    assert mean["BM25", "recall@1"] == mean["hybrid RAG", "recall@1"] == 1
    assert mean["latest text", "recall@1"] == 0
    assert mean["latest text", "needed facts"] == 0.5
    assert mean["lorebook", "recall in 45 tokens"] > 0
    assert all(value <= 1 for (_, metric), value in mean.items() if metric == "size")
    assert not any(value for (_, metric), value in mean.items() if metric == "leaks")
    assert (mean["novelmem", "recall: appearance"], mean["novelmem", "recall: world"]) == (1, 0)
    assert (mean["novelmem", "precision"], mean["novelmem", "decoys flagged"]) == (1, 0)
    assert run["means"]["latest text", "recall@1"]["change"]["value"] == -mean["novelmem", "recall@1"]
    assert (run["settings"]["context_budget"], run["seed"]) == (200, 0)
    assert files_in(folder) == before
    assert not model.asked

    page = (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert "The &lt;b&gt;fair&lt;/b&gt; was a thing" in page and "&lt;script&gt;" in page
    assert "<script" not in page and "http" not in page.replace("http-equiv", "")
    assert page.count("data:image/svg+xml") == 3
    assert (
        json.loads((tmp_path / "out" / "run.json").read_text(encoding="utf-8"))["figures"] == run["figures"]
    )


def test_a_rolling_summary_keeps_some_of_the_past_in_a_fixed_room():
    chapters, memory = load_labelled(SAMPLES / "makeweight").chapters, RollingSummary(extracting(600))
    memory.put(chapters)
    context = memory.context("", 1200)
    assert estimate_tokens(context) <= 1200 and context.endswith(chapters[12].strip()[-100:])
    lines = [line for line in context.split("\n") if len(line) > 30]
    assert len({n for n, text in chapters.items() for line in lines if line in text}) >= 4


def test_every_part_is_switched_in_turn(scored, folder, tmp_path):
    settings = saved(tmp_path / "settings.toml", 'language = "en"\n[search]\noff = ["focus"]')
    run = scored(folder, "--no-baselines", "--ablations", "--measure", "contexts", "--settings", settings)
    systems = {system for system, _ in run["mean"]}
    assert {system.split()[0] for system in systems} == {"novelmem", *STRATEGIES, *STORES, "chunker"} - {
        "hyde"
    }
    assert {"graph on", "words off", "focus on"} < systems
    sizes = {system: value for (system, metric), value in run["mean"].items() if metric == "size"}
    assert sizes["resource store off"] < sizes["novelmem"] > sizes["core store off"]
    assert sizes["vault store off"] == sizes["novelmem"]
    assert any("vault store of saltmarsh is empty" in note for note in run["notes"])


def switch_off(book, part):
    (book.path / "novelmem.toml").write_text(f'language = "en"\n[search]\noff = ["{part}"]', encoding="utf-8")


def test_a_store_that_is_off_stays_out_of_search_and_contexts(book):
    assert "semantic" in {item.store for item in book.context(6, "Mara and Tobin").items}
    assert book.search("green eyes", stores=["semantic"])
    switch_off(book, "semantic")
    assert "semantic" not in {item.store for item in book.context(6, "Mara and Tobin").items}
    assert not book.search("green eyes", stores=["semantic"])


def test_without_the_chunker_a_passage_fills_its_window(tmp_path):
    shutil.copytree(
        SAMPLES / "makeweight" / "chapters", tmp_path / "chapters", ignore=lambda _, names: sorted(names)[1:]
    )
    book = Book.create(tmp_path)

    def first_passage():
        return book.get(f"{book.chapters()[0].id}/p1").text

    by_subject = first_passage()
    switch_off(book, "chunker")
    assert first_passage().startswith(by_subject) and len(first_passage()) > len(by_subject)
    switch_off(book, "words")
    assert first_passage() == by_subject


def test_a_kept_book_is_imported_once_and_holds_no_key(command, folder, tmp_path):
    settings = saved(tmp_path / "s.toml", 'language = "en"\n[model]\nname = "m"\napi_key = "sk-hidden"')
    arguments = ("eval", folder, *QUICK, "--keep", tmp_path / "keep", "--settings", settings)
    first, second = command(*arguments, "--out", tmp_path / "out"), command(*arguments)
    assert "Importing" in first.stderr and "Importing" not in second.stderr
    assert first.stdout == second.stdout and "DCG@10" in first.stdout
    written = [path for name in ("keep", "out") for path in (tmp_path / name).rglob("*") if path.is_file()]
    assert not any(b"sk-hidden" in path.read_bytes() for path in written)
    saved(folder / "chapters" / "007.txt", "The thaw came late.")
    assert "Importing" in command(*arguments).stderr


def test_two_runs_are_compared_case_by_case(scored, command, folder, tmp_path):
    scored(folder, *QUICK, "--out", tmp_path / "a")
    blind = saved(tmp_path / "s.toml", f'language = "en"\n[search]\noff = {json.dumps(STORES)}')
    scored(folder, *QUICK, "--out", tmp_path / "b", "--settings", blind)
    compared = json.loads(command("eval", "compare", tmp_path / "a", tmp_path / "b", "--json").stdout)
    first = compared["differences"][0]
    assert (first["before"], first["after"], first["verdict"]) == (1, 0, "worse")
    assert any(note.startswith("search.off was []") for note in compared["notes"])
    assert "better" in command("eval", "compare", tmp_path / "b" / "run.json", tmp_path / "a").stdout

    (folder / "questions.jsonl").write_text((folder / "questions.jsonl").read_text().split("\n")[0])
    scored(folder, *QUICK, "--out", tmp_path / "c")
    assert "no case in common" in command("eval", "compare", tmp_path / "a", tmp_path / "c").stderr
    assert "isn't a run" in command("eval", "compare", folder / "questions.jsonl", tmp_path / "c").stderr


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("questions.jsonl", '{"question": "Who', '{question: "Who', "questions.jsonl, line 2: Invalid JSON"),
        ("questions.jsonl", '"evidence"', '"proof"', "line 1: evidence: Field required"),
        ("questions.jsonl", "thorn tree", "oak tree", "line 3: chapter 5 doesn't have the quote"),
        ("questions.jsonl", '{"question"', '{"id": 7, "question"', "line 2: the id 7 is used twice"),
        ("briefs.jsonl", '"chapter": 6', '"chapter": 5', "evidence before chapter 5"),
        ("briefs.jsonl", '"chapter": 6', '"chapter": 9', "the book ends at 6"),
        ("planted.jsonl", "Mara moved to Thornby.", "Mara", "exactly once, not 2 times"),
        ("planted.jsonl", '"decoy"', '"trap"', "line 3: kind"),
        ("chapters/002.txt", "Mara said nothing.", "\n\nChapter 9\n\n", "Remove that heading"),
    ],
)
def test_a_bad_case_is_named_by_its_line(command, folder, name, old, new, message):
    saved(folder / name, (folder / name).read_text().replace(old, new))
    ran = command("eval", folder)
    assert ran.returncode == 2 and message in ran.stderr


def test_a_bad_folder_or_option_is_refused_before_any_work(command, folder, tmp_path):
    def refusal(*arguments):
        ran = command("eval", *arguments)
        assert ran.returncode == 2 and "Importing" not in ran.stderr
        return ran.stderr

    assert "There is no folder" in refusal(tmp_path / "absent")
    assert "isn't a labelled folder" in refusal(tmp_path)
    assert "Two folders are called" in refusal(folder, folder)
    assert "no measure" in refusal(folder, "--measure", "prose")
    assert "already holds something" in refusal(folder, "--out", folder)
    (folder / "planted.jsonl").unlink()
    assert "no cases for checks" in refusal(folder, "--measure", "checks")
    (folder / "chapters" / "003.txt").rename(folder / "chapters" / "three.txt")
    assert "three.txt isn't named" in refusal(folder)
    (folder / "chapters" / "three.txt").unlink()
    assert "where chapter 3 should" in refusal(folder)


def test_cases_saved_on_windows_read_the_same(scored, folder):
    figures = scored(folder, *QUICK)["figures"]
    path = folder / "questions.jsonl"
    path.write_bytes(("\n" + path.read_text()).replace("\n", "\r\n").encode("utf-16"))
    assert scored(folder, *QUICK)["figures"] == figures


def test_the_weights_are_fitted_with_each_book_left_out(folder, kept, monkeypatch, capsys):
    from novelmem.retrieval.weights import NEEDS, SEARCH
    from novelmem_eval import fit_retrieval

    shipped, twin = (dict(SEARCH), dict(NEEDS)), shutil.copytree(folder, folder.with_name("twin"))
    monkeypatch.setattr("sys.argv", ["fit", "--keep", str(kept), str(folder), str(twin)])
    fit_retrieval.main()
    source, figures = capsys.readouterr()
    exec(source, fitted := {})
    assert (fitted["SEARCH"].keys(), fitted["NEEDS"].keys()) == (SEARCH.keys(), NEEDS.keys())
    assert fitted["SEARCH"]["words"] > 0 and fitted["SEARCH"]["length"] == SEARCH["length"]
    assert [line.split()[0] for line in figures.splitlines()[-3:]] == ["saltmarsh", "twin", "mean"]
    assert shipped == (SEARCH, NEEDS)
