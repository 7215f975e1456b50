import json

import pytest

from novels import ENGLISH, saved


def _evidence(chapter, quote):
    return [{"chapter": chapter, "quote": quote}]


def _planted(kind, category, chapter, after, insert, *evidence):
    case = {"kind": kind, "category": category, "chapter": chapter, "after": after, "insert": insert}
    return case | {"evidence": _evidence(*evidence)}


EYES, DEATH = (1, "Mara had green eyes."), (5, "Tobin Hale died that night.")
CASES = {
    "questions": [
        {"question": "What colour are Mara's eyes?", "evidence": _evidence(*EYES)},
        {"question": "Who kept the lighthouse?", "evidence": _evidence(3, "Edith Crane kept the lighthouse")},
        {
            "question": "Where was he buried? <script>alert(1)</script>",
            "evidence": _evidence(5, "thorn tree"),
        },
    ],
    "briefs": [
        {
            "chapter": 6,
            "brief": "A stranger asks Mara about the bell.",
            "needs": [
                {"fact": "Her eyes are green.", "evidence": _evidence(*EYES)},
                {"fact": "Tobin is dead.", "evidence": _evidence(*DEATH)},
            ],
        }
    ],
    "planted": [
        _planted("error", "appearance", 4, "Mara moved to Thornby.", "Mara had brown eyes.", *EYES),
        _planted("error", "world", 4, "never stopped.", "The <b>fair</b> was a thing of no account.", *EYES),
        _planted("decoy", "memory", 6, "on the hob.", "Years ago, Tobin had laughed at that kettle.", *DEATH),
    ],
}


@pytest.fixture
def folder(tmp_path):
    """The short English novel as a labelled folder. The rules find its first error, and none could its second."""
    home = tmp_path / "saltmarsh"
    for number, text in enumerate(ENGLISH, 1):
        saved(home / "chapters" / f"{number:03}.txt", text)
    for name, rows in CASES.items():
        saved(home / f"{name}.jsonl", "".join(json.dumps(row) + "\n" for row in rows))
    return home


@pytest.fixture(scope="session")
def kept(tmp_path_factory):
    return tmp_path_factory.mktemp("kept")


@pytest.fixture
def scored(command, kept):
    """Runs a command of the harness, and gives its run with the mean figures by system and metric."""

    def run(*arguments, status=0):
        ran = command("eval", *arguments, "--keep", kept, "--json")
        assert ran.returncode == status, ran.stderr
        done = json.loads(ran.stdout)
        means = {(each["system"], each["metric"]): each for each in done["figures"] if each["book"] is None}
        return done | {"means": means, "mean": {key: each["value"] for key, each in means.items()}}

    return run
