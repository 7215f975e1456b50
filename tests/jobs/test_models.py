"""Roles, caps, the ledger, the window, and `doctor`."""

import pytest

from novelmem import InputError, ModelError
from novelmem.text import estimate_tokens
from novelmem_pipelines import costs, doctor, write
from novels import edit, imported, manuscript
from server import DROPPED, PLAN, PROSE, TWO_SCENES, WORDS, Answer, Model, prose, serving


def configure(book, lines):
    edit(book.path / "novelmem.toml", "[model]", f"[model]\n{lines}")


def test_each_role_has_its_model_and_the_ledger_has_each_step(book, model, command):
    configure(book, 'plan = "planner"\njudge = "judge"\nprompt_price = 1000\nreply_price = 2000')
    write(book, words=WORDS, accept=True)
    named = {
        "inquire": "planner",
        "plan": "planner",
        "scene": "scripted",
        "judge": "judge",
        "read": "scripted",
    }
    assert {each.task: each.body["model"] for each in model.asked} == named
    spent = {each.step: each for each in costs(book, 7)}
    assert {step: each.model for step, each in spent.items()} == named
    assert (spent["scene"].cost.money, spent["plan"].cost.money) == (pytest.approx(0.12), None)
    assert "0.2400" in command("costs", "--book", book.path).stdout


def test_a_role_on_another_server_does_not_get_this_ones_key(book, model):
    with serving(other := Model()) as url:
        configure(book, f'plan = {{name = "planner", base_url = "{url}"}}')
        write(book, words=WORDS)
    assert {each.key for each in other.asked} == {"none"}
    assert (len(other.calls("plan")), model.calls("plan")) == (1, [])


def test_the_estimate_comes_first_and_can_be_declined(book, model):
    shown = []
    assert write(book, chapters=4, words=2000, confirm=lambda cost: shown.append(cost) or False) == []
    assert (model.asked, shown[0].completion_tokens > 4 * 2000) == ([], True)


def test_the_cap_is_checked_before_each_call_and_the_run_resumes(book, model):
    model.answers |= {"plan": TWO_SCENES, "scene": [prose(1), prose(2)]}
    model.usage = lambda asked: 3000 if asked.task == "scene" else 100
    with pytest.raises(ModelError, match="cap of 4,000 tokens"):
        write(book, words=2 * WORDS, scenes=2, accept=True, max_tokens=4000)
    assert sum(each.cost.prompt_tokens + each.cost.completion_tokens for each in costs(book)) <= 4000
    assert (len(book.chapters()), len(model.calls("scene"))) == (6, 1)
    write(book, words=2 * WORDS, scenes=2, accept=True)
    assert (len(book.chapters()), len(model.calls("scene"))) == (7, 2)


def test_a_cap_in_money_needs_prices(book, model):
    with pytest.raises(InputError, match="prompt_price"):
        write(book, max_money=1)
    configure(book, "prompt_price = 1000\nreply_price = 2000")
    with pytest.raises(ModelError, match=r"cap of 0\.01 in money"):
        write(book, max_money=0.01)
    assert model.asked == []


def test_prompts_open_with_what_does_not_change(book, model):
    book.remember("No bell rings after dark.", stores=["vault"], tags=["always"])
    write(book, chapters=2, words=WORDS, accept=True)
    for task in ("plan", "scene"):
        first, second = (each.prompt.partition("No bell rings after dark.") for each in model.calls(task))
        assert first[1] and first[0] == second[0]


@pytest.mark.parametrize(
    "pages",
    [
        {"/api/ps": {"models": [{"name": "scripted:latest", "context_length": 4096}]}},
        {"/v1/models": {"data": [{"id": "scripted", "max_model_len": 4096}]}},
        {"/api/v0/models": {"data": [{"id": "scripted", "loaded_context_length": 4096}]}},
        {"/props": {"default_generation_settings": {"n_ctx": 4096}}},
    ],
)
def test_the_server_is_asked_for_its_window(book, model, notices, pages):
    configure(book, "window = 32000")
    model.pages = pages
    write(book, words=WORDS)
    assert "takes only 4,096 tokens" in notices.text
    assert all(estimate_tokens(each.prompt) + each.body["max_tokens"] <= 4096 for each in model.asked)


def test_a_window_is_learned_from_a_complaint(tmp_path, model):
    book = imported(tmp_path, manuscript([f"Mara walked out. {prose(n, 60)}" for n in range(12)]))
    complaint = Answer("This model's maximum context length is 2560 tokens.", status=400)
    model.answers["plan"] = lambda asked: complaint if estimate_tokens(asked.prompt) > 2560 else PLAN
    assert write(book, words=WORDS, brief="Mara follows the narrow road to the barn.")[0].title == "The Lamp"
    assert len(model.calls("plan")) == 2


def test_a_dropped_stream_is_tried_again_and_reasoning_stays_off_the_page(book, model):
    model.answers["scene"] = [DROPPED[0], Answer(PROSE, reasoning="Zed dies.")]
    write(book, words=WORDS, accept=True)
    assert book.get(7).text == PROSE


def test_a_server_with_no_system_role_or_blank_json_mode_is_worked_around(book, model):
    def picky(asked):
        if asked.body["messages"][0]["role"] == "system":
            return Answer("System role not supported", status=400)
        wanted = asked.body.get("response_format", {}).get("type")
        return {"json_schema": Answer("json_schema is unavailable", status=400), "json_object": ""}.get(
            wanted, PLAN
        )

    model.answers["plan"] = picky
    assert write(book, words=WORDS)[0].title == "The Lamp"


def test_a_typed_reply_that_runs_on_is_stopped_and_asked_for_again(book, model):
    model.answers["plan"] = [PLAN | {"title": "Endless", "keep_true": ["It rains."] * 3000}, PLAN]
    assert write(book, words=WORDS)[0].title == "The Lamp"
    assert "cut off" in model.calls("plan")[1].prompt


def test_a_chapter_that_was_accepted_unread_is_read_before_the_next(book, model):
    write(book, words=WORDS)
    book.accept()
    write(book, words=WORDS)
    assert ["barking" in each.prompt for each in model.calls("read")] == [True]


def results(book):
    return {each.test: (each.result, each.message) for each in doctor(book)}


def test_doctor_passes_a_sound_model_and_sends_it_nothing_of_the_book(book, model):
    model.answers["trial"], model.usage = {"sentence": 3}, lambda asked: estimate_tokens(asked.prompt)
    assert {result for result, _ in results(book).values()} == {"ok"}
    assert not any("Mara" in each.prompt for each in model.asked)


def test_doctor_says_what_to_change(chinese, model, command):
    model.answers["trial"], model.usage = (
        {"sentence": 1},
        lambda asked: min(2048, estimate_tokens(asked.prompt)),
    )
    found = results(chinese)
    assert found["prose"] == (
        "failed",
        "It didn't write in Chinese. Name a model that knows the book's language.",
    )
    assert "[model.judge]" in found["typed replies"][1]
    assert "set model.window to 2,048" in found["window"][1]
    model.answers["scene"] = Answer("no", status=401)
    done = command("doctor", "--book", chinese.path)
    assert (done.returncode, "OPENAI_API_KEY" in done.stderr) == (2, True)


def test_doctor_with_no_model_says_how_to_name_one(book):
    assert "NOVELMEM_MODEL" in results(book)["name"][1]
