"""The feedback loop, and the Decision agent's checks before any prose is paid for."""

import re

import pytest

from novelmem import ModelError
from novelmem_pipelines import write
from novels import add, edit, everything, files_in
from server import DROPPED, PLAN, PROSE, TWO_SCENES, WORDS, Answer, prose

SLIP = "Tobin Hale walked into the kitchen and sat down by the stove."
MENDED = "Edith walked into the kitchen and sat down by the stove."
FAULTY = f"{PROSE} {SLIP} It was very late."
BREAKS = {"mends": [{"fault": 1, "sentence": "", "breaks_plan": True}]}


def mend(sentence):
    return {"mends": [{"fault": 1, "sentence": sentence}]}


def logged(book):
    return "".join(path.read_text(encoding="utf-8") for path in (book.path / "memory").glob("*.md"))


def test_a_contradiction_is_found_revised_and_kept_out_of_the_memory(book, model):
    model.answers |= {"scene": FAULTY, "mend": mend(MENDED)}
    (written,) = write(book, words=WORDS, accept=True)
    (asked,) = model.calls("mend")
    assert SLIP in asked.prompt
    assert "Tobin Hale died that night." in asked.prompt
    assert book.get(7).text == FAULTY.replace(SLIP, MENDED)
    assert (written.revised, written.findings, book.findings()) == (1, [], [])
    assert "Tobin Hale walked" not in everything(book)
    assert SLIP in logged(book)


def test_so_is_one_in_chinese(chinese, model):
    scene = "林晚点起灯，放在窗台上。风停了，远处有狗在叫。{}推门走了进来，在炉边坐下。"
    model.answers |= {
        "plan": {"scenes": [{"goal": "林晚守夜。"}]},
        "scene": scene.format("周衡"),
        "mend": mend("苏青禾推门走了进来，在炉边坐下。"),
    }
    write(chinese, words=30, accept=True)
    assert chinese.get(7).text == scene.format("苏青禾")


def test_the_model_judges_a_draft_too(book, model):
    slip = "Mara rubbed her brown eyes and thought of the sword that she had never bought."

    def suspects(asked):
        at = re.search(r"\[(\d+)→(\d+)[^\]]*\][^\[]*brown eyes", asked.prompt)
        return {"conflicts": [{"sentence": int(at[1]), "earlier": int(at[2])}] if at else []}

    upheld = {"verdict": "contradiction", "category": "item", "message": "She did buy it."}
    model.answers |= {"scene": f"{PROSE} {slip}", "judge": suspects, "weigh": upheld}
    (written,) = write(book, words=WORDS)
    assert {(each.at.quote, each.found_by != "rule") for each in written.findings} >= {(slip, True)}


def test_a_finding_that_breaks_the_plan_goes_back_to_the_planner(book, model, notices):
    second = PLAN | {"scenes": [{"goal": "Edith sits with Mara.", "cast": ["Edith"]}]}
    model.answers |= {"plan": [TWO_SCENES, second], "scene": [prose(1), FAULTY, prose(2)], "mend": BREAKS}
    (written,) = write(book, words=2 * WORDS, scenes=2, accept=True)
    assert [scene["goal"] for scene in written.plan["scenes"]] == [
        "Mara keeps watch.",
        "Edith sits with Mara.",
    ]
    assert re.search(r"led to a contradiction.*Tobin", model.calls("plan")[1].prompt)
    assert book.get(7).text == f"{prose(1)}\n\n* * *\n\n{prose(2)}"
    assert "planned again" in notices.text
    assert any(SLIP.encode() in text for path, text in files_in(book.path).items() if "rejected" in path)


def test_rounds_are_bounded_and_what_remains_is_shown(book, model):
    still = [SLIP.replace("stove", place) for place in ("door", "table", "window")]
    model.answers |= {"scene": FAULTY, "mend": [BREAKS, *map(mend, still)]}
    (written,) = write(book, words=WORDS)
    assert (len(model.calls("plan")), len(model.calls("mend"))) == (2, 3)
    (finding,) = written.findings
    lines = (book.path / finding.at.path).read_text(encoding="utf-8").split("\n")
    assert finding.at.quote == still[1]
    assert still[1] in lines[finding.at.line - 1]


def test_yes_accepts_and_lists_what_remains_and_strict_stops(book, model, command):
    model.answers["scene"] = [FAULTY, f"{prose(1)} {SLIP}"]
    line = ["write", "--yes", "--words", WORDS, "--book", book.path]
    done = command(*line)
    assert (done.returncode, "chapters/0007" in done.stdout, SLIP in done.stdout) == (0, True, True)
    done = command(*line, "--strict", "--chapters", 3)
    assert (done.returncode, len(book.chapters()), [draft.number for draft in book.drafts()]) == (1, 7, [8])


@pytest.mark.parametrize(
    "given", ["I'm sorry, but I can't help with that.", "“Edith came in.", "Sure!", PROSE[:43]]
)
def test_a_mend_that_is_talk_or_leaves_a_speech_open_is_not_taken(book, model, given):
    model.answers |= {"scene": FAULTY, "mend": mend(given)}
    (written,) = write(book, words=WORDS, accept=True)
    assert (book.get(7).text, len(written.findings)) == (FAULTY, 1)


def test_a_failed_review_resumes_without_paying_for_the_scene_again(book, model):
    model.answers |= {"scene": FAULTY, "mend": [*DROPPED, mend(MENDED)]}
    with pytest.raises(ModelError):
        write(book, words=WORDS, accept=True)
    assert len(book.chapters()) == 6
    write(book, words=WORDS, accept=True)
    assert (MENDED in book.get(7).text, len(model.calls("scene"))) == (True, 1)


def test_a_judge_that_is_down_stops_the_run_and_one_that_babbles_is_reported(book, model):
    model.answers["judge"] = Answer("no", status=401)
    with pytest.raises(ModelError, match="refused the key"):
        write(book, words=WORDS, accept=True, strict=True)
    model.answers["judge"] = "Looks fine to me."
    (written,) = write(book, words=WORDS, accept=True, strict=True)
    assert (written.accepted, len(model.calls("scene"))) == (False, 1)
    assert "can't be used" in written.unchecked


def test_the_reviser_is_not_shown_a_secret(book, model):
    book.remember("Edith scuttled the ferry with a rusty auger.", reveal=9)
    model.answers["scene"] = f'{PROSE}\n\n"Edith scuttled the ferry with an auger," said Mara.'
    write(book, words=WORDS)
    assert "must not reveal yet" in model.calls("mend")[0].prompt
    assert "rusty" not in model.calls("mend")[0].prompt


def test_a_later_scene_is_reminded_of_what_a_revision_settled(book, model):
    model.answers |= {"plan": TWO_SCENES, "scene": [FAULTY, prose(1)], "mend": mend(MENDED)}
    write(book, words=2 * WORDS, scenes=2)
    assert re.search(r"Keep true: .*Tobin Hale died", model.calls("scene")[1].prompt)


def test_the_dead_are_kept_out_of_a_plan_unless_it_is_a_flashback(book, model, notices):
    scene = {"goal": "Tobin mends the boat.", "cast": ["Mara", "Tobin"]}
    model.answers["plan"] = {"scenes": [scene]}
    (written,) = write(book, words=WORDS)
    assert "Tobin is dead, and can't be present" in model.calls("plan")[1].prompt
    assert written.plan["scenes"][0]["cast"] == ["Mara"]
    assert "struck out" in notices.text
    model.answers["plan"] = {"scenes": [scene | {"flashback": True}]}
    assert write(book, words=WORDS)[0].plan["scenes"][0]["cast"] == ["Mara", "Tobin"]


def test_a_plan_that_repeats_a_recent_scene_goes_back(book, model):
    model.answers["plan"] = {
        "scenes": [{"goal": "Mara rows out at night, drags the channel and finds a chain."}]
    }
    write(book, words=WORDS, chapters=2)
    assert ["repeats a scene of chapter 7" in each.prompt for each in model.calls("plan")] == [
        False,
        False,
        True,
    ]


def test_a_rut_and_an_idle_theme_are_pointed_out(book, model):
    add(book.path / "outline.md", "## Themes\n\n- Grief\n- Debts between neighbours")
    model.answers["plan"] = PLAN | {"theme": "grief"}
    write(book, words=WORDS, chapters=4)
    *_, third, fourth = (each.prompt for each in model.calls("plan"))
    assert "were all action" not in third
    assert "were all action" in fourth
    assert "left aside: Debts between neighbours" in fourth


def test_the_planner_may_question_the_memory_for_two_rounds(book, model):
    tools = {"person": "Mara", "relation": "Mara and Edith", "reading": "Edith weeps on the jetty"}
    more = {"search": "Where was Tobin buried?", "story": "Edith", "thread": "who rang the drowned bell"}
    model.answers |= {
        "inquire": [
            {"lookups": [{"tool": tool, "about": about} for tool, about in each.items()], "more": True}
            for each in (tools, more)
        ],
        "reading": {"motive": "Edith blames herself.", "subtext": "", "owed": ""},
    }
    write(book, words=WORDS)
    found = re.search(r"(?s)<found>.*</found>", model.calls("plan")[0].prompt)[0]
    assert len(model.calls("inquire")) == 2
    assert "He knew those waters" in model.calls("reading")[0].prompt
    for words in (
        "Mara Voss’s eyes: green",
        "last together in",
        "[ch. 5] Edith blames herself.",
        "thorn tree",
        "I swear",
    ):
        assert words in found


def test_the_writer_may_probe_the_memory_once(book, model):
    model.answers["scene"] = ["LOOKUP: Where was Tobin buried?", PROSE]
    write(book, words=WORDS, accept=True)
    first, second = model.calls("scene")
    assert ("LOOKUP" in first.prompt, "LOOKUP" in second.prompt) == (True, False)
    assert re.search(r"(?s)<found>.*thorn tree.*</found>", second.prompt)
    assert book.get(7).text == PROSE


@pytest.mark.parametrize(
    "opening",
    [
        "Previously, Orsolya had come to ask about the bell.",
        "Mara looked at Orsolya for a long time. The kettle began to sing on the hob.",
    ],
)
def test_a_recap_or_a_copied_opening_does_not_reach_the_page(book, model, opening):
    model.answers["scene"] = f"{opening}\n\n{PROSE}"
    write(book, words=WORDS, accept=True)
    assert book.get(7).text == PROSE


def test_length_is_steered_and_a_miss_is_reported_but_nothing_is_cut(book, model, notices):
    model.answers |= {"plan": TWO_SCENES, "scene": [prose(1, 20), prose(2, 10)]}
    (written,) = write(book, words=200, scenes=2)
    asked = [int(re.search(r"in about (\d+) words", each.prompt)[1]) for each in model.calls("scene")]
    assert asked[0] == 100
    assert asked[1] < 50
    assert written.words == 270
    assert "came to 270 words, where 200" in notices.text


def test_a_short_scene_is_filled_out_before_its_closing_paragraph(book, model):
    model.answers["scene"] = [f"{prose(1)}\n\n{PROSE}", prose(2, 12)]
    write(book, words=200, accept=True)
    opening, close = PROSE.split("\n\n")
    assert book.get(7).text == "\n\n".join([prose(1), opening, prose(2, 12), close])


def test_decisions_are_logged_at_once_and_reach_the_notes_only_on_acceptance(book, model):
    model.answers["plan"] = PLAN | {"decisions": ["Orsolya works for the bishop."]}
    write(book, words=WORDS)
    assert ("works for the bishop" in logged(book), book.notes()) == (True, [])
    book.accept()
    assert [(note.text, note.since) for note in book.notes()] == [("Orsolya works for the bishop.", "7")]


def test_the_review_can_be_left_to_the_rules(book, model):
    edit(book.path / "novelmem.toml", "[write]", "[write]\njudge = false")
    model.answers["scene"] = FAULTY
    assert (len(write(book, words=WORDS)[0].findings), model.calls("judge")) == (1, [])
