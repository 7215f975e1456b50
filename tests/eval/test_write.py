import json

import pytest

from novels import ENGLISH, saved
from server import Answer, prose

OATH = "I swear I will find who rang the drowned bell"
ANSWER = "The sexton had rung the drowned bell."
SLIP = "Mara had brown eyes."
SHORT = ("--after", 5, "--chapters", 1, "--words", 45, "--budget", 200)


def reading(asked):
    chapter = asked.prompt.partition("<chapter>")[2]
    steps = [(quote, step) for quote, step in ((OATH, "planted"), (ANSWER, "paid off")) if quote in chapter]
    return {
        "summary": "",
        "threads": [{"title": "The bell", "step": step, "quote": quote} for quote, step in steps],
    }


@pytest.fixture
def writer(model):
    """It keeps to the book only if its memory has her eyes. Otherwise it slips, and copies a paragraph."""

    def scene(asked):
        careless = f"{SLIP} {ENGLISH[3].splitlines()[-1]}"
        return f"{prose(len(model.asked))} {ANSWER if 'green' in asked.prompt else careless}"

    model.answers |= {"scene": scene, "read": reading, "weigh": {"verdict": "unclear"}}
    return model


def test_each_memory_is_judged_by_what_was_written_from_it(scored, folder, writer, tmp_path):
    prices = saved(tmp_path / "s.toml", 'language = "en"\n[model]\nprompt_price = 1000\nreply_price = 0')
    saved(folder / "briefs.jsonl", (folder / "briefs.jsonl").read_text().replace("the bell.", "her eyes."))
    run = scored("write", folder, *SHORT, "--out", tmp_path / "out", "--settings", prices)
    mean = run["mean"]
    assert len({system for system, _ in mean}) == 7
    assert (
        mean["novelmem", "conflicts per 10,000 words"]
        == 0
        < mean["latest text", "conflicts per 10,000 words"]
    )
    assert mean["novelmem", "repetition"] == 0 < mean["latest text", "repetition"]
    assert (mean["novelmem", "threads paid off"], mean["latest text", "threads paid off"]) == (1, 0)
    assert mean["novelmem", "length"] == pytest.approx(52 / 45, abs=0.001)
    # A call is 110 tokens. The rolling summary and novelmem make one more to take in the chapter.
    assert [mean[name, "tokens a chapter"] for name in ("BM25", "rolling summary", "novelmem")] == [
        110,
        220,
        220,
    ]
    assert mean["BM25", "money a chapter"] == 0.1
    assert any("In short." in asked.prompt for asked in writer.calls("scene"))
    assert not any("Orsolya" in asked.prompt for asked in writer.asked)
    assert "The judge is novelmem's own" in run["notes"][0]
    assert f"{len(writer.asked)} calls" in run["notes"][1]
    assert ANSWER in (tmp_path / "out" / "report.html").read_text(encoding="utf-8")


def test_a_later_chapter_sees_the_one_written_before_it(scored, folder, writer, tmp_path):
    run = scored(
        "write", folder, *SHORT, "--chapters", 2, "--memory", "latest text", "--out", tmp_path / "out"
    )
    assert run["outcomes"][0]["text"] in writer.calls("scene")[1].prompt


def test_the_cap_holds_over_the_whole_run(command, folder, writer, kept, tmp_path):
    writer.usage = lambda asked: len(asked.prompt) // 4
    arguments = ("--max-tokens", 14_000, "--keep", kept, "--out", tmp_path / "out")
    ran = command("eval", "write", folder, *SHORT, "--memory", "BM25", "--chapters", 30, *arguments)
    assert ran.returncode == 2 and "will take about" in ran.stderr and "cap of 14,000 tokens" in ran.stderr
    assert 8000 < sum(writer.usage(asked) + 10 for asked in writer.asked) <= 14_000
    run = json.loads((tmp_path / "out" / "run.json").read_text(encoding="utf-8"))
    assert sum(bool(each["text"]) for each in run["outcomes"]) == len(writer.calls("scene")) > 0


def test_a_chapter_that_was_not_judged_is_kept_but_not_called_clean(scored, folder, writer, tmp_path):
    writer.answers["judge"] = Answer("No.", status=400)
    run = scored("write", folder, *SHORT, "--memory", "latest text", "--out", tmp_path / "out", status=2)
    (outcome,) = run["outcomes"]
    assert run["stopped"] and SLIP in outcome["text"]
    assert not any(metric.startswith("conflicts") for metric in outcome["scores"])


def test_nothing_is_sent_if_the_run_is_refused(command, folder, writer, tmp_path, monkeypatch):
    def refusal(*arguments):
        return command("eval", "write", folder, "--out", tmp_path / "out", *arguments).stderr

    assert "There is no memory" in refusal("--memory", "elephant")
    assert "can't go on from chapter 9" in refusal("--after", 9)
    assert "can't hold that much" in refusal("--budget", 9000)
    monkeypatch.setattr("novelmem_eval.quality.confirmer", lambda _: lambda cost: False)
    assert "will take about" in refusal()
    monkeypatch.delenv("NOVELMEM_MODEL")
    assert "needs a model" in refusal()
    assert not writer.asked
