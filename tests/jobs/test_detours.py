"""A run stops, or the author changes the files, and the next command neither loses nor assumes anything."""

import pytest

from novelmem import InputError, ModelError
from novelmem.text import estimate_tokens
from novelmem_pipelines import approve, reject, revise, waiting, write
from novels import ENGLISH, add, edit, files_in, imported, manuscript, saved
from server import DROPPED, PLAN, PROSE, TWO_SCENES, WORDS, Answer, prose


def set_aside(book):
    return "\n".join(text.decode() for path, text in files_in(book.path).items() if "rejected/" in path)


@pytest.fixture
def half_written(book, model):
    """The file of an approved plan whose second scene failed."""
    model.answers |= {"plan": TWO_SCENES, "scene": [PROSE, *DROPPED, prose(1), prose(2)]}
    (planned,) = write(book, words=2 * WORDS, scenes=2, plan_only=True)
    with pytest.raises(ModelError):
        approve(book)
    model.asked.clear()
    return book.path / planned.path


@pytest.mark.parametrize(
    "again", [approve, lambda book: write(book, words=2 * WORDS, scenes=2, plan_only=True)]
)
def test_a_plan_edited_after_a_failure_is_followed(book, model, half_written, again):
    edit(half_written, "Edith brings news.", "Edith brings soup.")
    again(book)
    assert ["brings soup" in each.prompt for each in model.calls("scene")] == [True]
    assert PROSE in (book.path / "drafts/0007.md").read_text(encoding="utf-8")


def test_a_written_scene_whose_plan_is_edited_is_written_again_and_kept(book, model, half_written):
    edit(half_written, "Mara keeps watch.", "Mara sleeps.")
    drafted = approve(book)
    assert (len(model.calls("scene")), PROSE in set_aside(book)) == (2, True)
    assert "barking" not in (book.path / drafted.path).read_text(encoding="utf-8")


def test_a_plan_cut_down_to_its_written_scenes_is_a_draft(book, model, half_written):
    saved(half_written, half_written.read_text(encoding="utf-8").partition("## Scene 2")[0])
    assert (approve(book).waiting, model.calls("scene")) == ("draft", [])


def test_private_text_in_a_plan_is_kept_and_reaches_no_model(book, model):
    path = book.path / write(book, words=WORDS, plan_only=True)[0].path
    edit(path, "Mara keeps watch.", "Mara waits. <private>Zenobia</private>")
    revise(book, "Shorter. <private>Xerxes</private>")
    add(path, "<!-- Ask Yolanda. -->")
    approve(book)
    assert not any(name in each.prompt for each in model.asked for name in ("Zenobia", "Xerxes", "Yolanda"))
    assert ("Zenobia" in set_aside(book), "Yolanda" in set_aside(book)) == (True, True)


def test_a_plan_outlives_the_checkpoints(book, model):
    write(book, words=WORDS)
    (planned,) = write(book, words=WORDS, plan_only=True)
    edit(book.path / planned.path, "Mara keeps watch.", "Mara burns the letters.")
    (book.path / "records/checkpoints.sqlite").unlink()
    assert [each.path for each in waiting(book)] == [planned.path, "drafts/0007.md"]
    with pytest.raises(InputError, match=r"plan-0008\.md is waiting"):
        write(book, words=WORDS, plan_only=True)
    assert (approve(book).path, len(book.chapters())) == ("drafts/0008.md", 6)
    assert "burns the letters" in model.calls("scene")[-1].prompt


@pytest.mark.parametrize("answer", [reject, lambda book: revise(book, "Rain.")])
def test_a_plan_of_the_authors_own_can_be_answered(book, model, answer):
    saved(book.path / "drafts/plan-0007.md", "## Scene 1\n\nMara rows out.\n")
    answer(book)
    assert "Mara rows out." in set_aside(book)


@pytest.mark.parametrize("step", ["keep_plan", "parse_chapter"])
def test_approving_a_plan_again_after_a_kill_does_not_accept_its_draft(book, model, monkeypatch, step):
    def killed(*_):
        raise KeyboardInterrupt

    write(book, words=WORDS, plan_only=True)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(f"novelmem_pipelines.chapter.approval.{step}", killed)
        approve(book)
    assert (approve(book).waiting, len(book.drafts()), len(model.calls("scene"))) == ("draft", 1, 1)


def test_a_forgotten_rewrite_is_not_approved_in_place_of_a_new_draft(book, model):
    write(book, rewrite=2, words=WORDS)
    write(book, words=WORDS)
    for take in (approve, reject, type(book).accept):
        with pytest.raises(InputError, match="name the one you mean"):
            take(book)
    assert approve(book, 7).accepted


def test_a_run_stops_short_of_a_draft_that_is_waiting(book, model, notices):
    write(book, chapters=2, words=WORDS)
    reject(book, 7)
    assert [each.number for each in write(book, chapters=3, words=WORDS, accept=True)] == [7]
    assert ([each.path for each in book.drafts()], "ends with chapter 7" in notices.text) == (
        ["drafts/0008.md"],
        True,
    )


def test_a_rejected_chapter_is_written_before_a_later_one_is_resumed(book, model):
    write(book, words=WORDS)
    write(book, words=WORDS, plan_only=True)
    reject(book, 7)
    assert write(book, words=WORDS, plan_only=True)[0].number == 7


def test_a_run_that_was_refused_is_not_taken_for_one_that_was_stopped(book, model):
    write(book, words=WORDS, plan_only=True)
    with pytest.raises(InputError, match="is waiting"):
        write(book, chapters=2, words=WORDS)
    approve(book)
    assert [each.number for each in write(book, chapters=2, words=WORDS)] == [8, 9]


def test_the_authors_own_draft_does_not_cost_the_scenes_that_were_paid_for(book, half_written):
    book.submit(prose(9))
    assert approve(book, "drafts/0007.md").accepted
    assert PROSE in set_aside(book)


def test_a_renumbered_draft_keeps_its_decisions(book, model):
    model.answers["plan"] = PLAN | {"decisions": ["Orsolya works for the bishop."]}
    path = book.path / write(book, words=WORDS)[0].path
    saved(book.path / "chapters/0007-mine.md", f"# Chapter 7\n\n{prose(9)}")
    edit(path, "Chapter 7", "Chapter 8")
    path.rename(path.with_name("0008.md"))
    assert approve(book).number == 8
    assert [note.text for note in book.notes()] == ["Orsolya works for the bishop."]


def test_a_finished_scene_is_kept_when_making_it_longer_fails(book, model, notices):
    model.answers["scene"] = [PROSE, Answer("down", status=500)]
    write(book, words=2 * WORDS, accept=True)
    assert (book.get(7).text, "short scene is kept" in notices.text) == (PROSE, True)


def test_a_prologue_is_rewritten_from_nothing_later(tmp_path, model):
    book = imported(tmp_path, f"Prologue\n\n{prose(1)}\n\n{manuscript(ENGLISH[:3])}")
    write(book, rewrite="prologue", brief="Night falls.", accept=True)
    assert (book.get("prologue").text, len(book.chapters())) == (PROSE, 4)
    assert not any("Tobin" in each.prompt for each in model.calls("plan") + model.calls("scene"))


def test_chinese_paragraphs_with_no_blank_line_between_are_revised_one_by_one(chinese, model):
    path = saved(
        chinese.path / "drafts/0007.md", "# 第7章\n\n　　灯亮了。\n　　风停了。\n\n* * *\n\n　　天亮了。\n"
    )
    model.answers["rework"] = {"changes": [{"paragraph": 2, "text": "雨停了。"}]}
    revise(chinese, "改成下雨。")
    assert "　　灯亮了。\n　　雨停了。\n\n* * *" in path.read_text(encoding="utf-8")
    with pytest.raises(InputError, match="at most 2,000"):
        revise(chinese, "改" * 2001)


@pytest.mark.parametrize("window", [2048, 4096])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_chapter_of_the_usual_length_fits_a_small_window(copy_of, model, notices, language, window):
    book, words = copy_of(language), {"en": "Mara mends a net. ", "zh": "林晚在渡口补网。"}[language]
    edit(book.path / "novelmem.toml", "[model]", f"[model]\nwindow = {window}")
    add(book.path / "outline.md", f"## Chapter 7\n\n{words * (50_000 // len(words))}")
    scenes = [{"goal": words * 10, "cast": ["Mara"]}] * 2
    model.answers |= {
        "plan": [words * 200, {"scenes": scenes}],
        "scene": lambda _: prose(len(model.asked), 30),
    }
    assert write(book)[0].waiting == "draft"
    assert ("will fall short" in notices.text) == (window == 2048)
    for each in model.calls("plan") + model.calls("scene"):
        assert estimate_tokens(each.prompt) + each.body["max_tokens"] <= window


def test_a_long_draft_is_revised_in_parts_that_fit_a_small_window(book, model):
    edit(book.path / "novelmem.toml", "[model]", "[model]\nwindow = 2048\n")
    book.submit("\n\n".join(prose(seed, 1) for seed in range(40)))
    model.answers["rework"] = {"changes": [{"paragraph": 1, "text": "Somebody knocked."}]}
    revise(book, "Let there be more knocking at the door. " * 8)
    sizes = [estimate_tokens(each.prompt) + each.body["max_tokens"] for each in model.calls("rework")]
    assert len(sizes) > 1 and max(sizes) <= 2048


def test_a_models_tags_cannot_hide_its_chapter(book, model):
    model.answers |= {"plan": PLAN | {"title": "The <private> Lamp"}, "scene": f"＜private＞{PROSE}"}
    write(book, words=WORDS, accept=True)
    assert book.get(7).text == PROSE
