"""Quality on the sample novels must not drop."""

import tomllib
from pathlib import Path

from novelmem_eval.runs import direction
from novels import SAMPLES, saved

FLOORS = tomllib.loads(Path(__file__).with_name("floors.toml").read_text(encoding="utf-8"))


def drops(run):
    found = {(each["book"], each["metric"]): each["value"] for each in run["figures"]}
    return {
        (book, metric): f"{found.get((book, metric))}, against {floor}"
        for book in run["books"]
        for metric, floor in FLOORS[book].items()
        if (book, metric) not in found
        or direction(metric) * (floor - found[book, metric]) > FLOORS["tolerance"][metric]
    }


def test_quality_has_not_dropped(scored):
    run = scored("--no-baselines")
    assert {*run["books"], "tolerance"} == FLOORS.keys()
    assert drops(run) == {}


def test_a_worse_memory_falls_through_the_floor(scored, tmp_path):
    worse = saved(tmp_path / "worse.toml", 'language = "en"\n[search]\noff = ["vectors", "names"]')
    run = scored(SAMPLES / "xianxia", "--no-baselines", "--measure", "search", "--settings", worse)
    assert not drops(run)["xianxia", "recall in 1000 tokens"].startswith("None")
