"""The author in charge: plans and drafts wait, across restarts, to be approved, revised or rejected."""

import io
import sys

import pytest

from novelmem import Book, InputError, ModelError
from novelmem_pipelines import approve, reject, revise, waiting, write
from novels import add, edit, everything, file_of, files_in, saved
from server import DROPPED, PLAN, PROSE, WORDS, prose

SLIP = "Tobin Hale walked into the kitchen and sat down by the stove."
KNOCK = {"changes": [{"paragraph": 2, "text": "Somebody knocked."}]}


def text_of(book, path):
    return (book.path / path).read_text(encoding="utf-8")


def test_a_plan_waits_across_a_restart_and_the_authors_edits_win(book, model):
    (planned,) = write(book, words=WORDS, plan_only=True)
    assert (planned.waiting, planned.path, model.calls("scene")) == ("plan", "drafts/plan-0007.md", [])
    edit(book.path / planned.path, "Mara keeps watch.", "Mara burns the letters.")
    add(book.path / planned.path, "## Scene 2\n\nEdith smells smoke.\n\nCast: Edith, Mara\nWords: about 40")
    again = Book(book.path)
    assert [each.path for each in waiting(again)] == [planned.path]
    drafted = approve(again)
    first, second = model.calls("scene")
    assert ("burns the letters" in first.prompt, "Present: Edith, Mara" in second.prompt) == (True, True)
    assert (drafted.waiting, len(model.calls("plan")), (book.path / planned.path).exists()) == (
        "draft",
        1,
        False,
    )
    added = approve(Book(book.path))
    assert (added.accepted, added.path, book.status().read, waiting(book)) == (
        True,
        book.chapters()[-1].path,
        1,
        [],
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("- Goal: Mara keeps watch.\n", "", "has no goal"),
        ("Kind: Action", "Kind: musical", "The kinds are"),
        (f"Words: {WORDS}", "Words: -3", "Give one number"),
    ],
)
def test_a_plan_that_cannot_be_read_says_where_and_still_waits(book, model, old, new, cause):
    path = book.path / write(book, words=WORDS, plan_only=True)[0].path
    good = text_of(book, path)
    edit(path, old, new)
    with pytest.raises(InputError, match=rf"plan-0007\.md:\d+: .*{cause}"):
        approve(book)
    saved(path, good)
    assert approve(book).waiting == "draft"


def test_a_chinese_plan_is_in_chinese_and_reads_back(chinese, model):
    scene = {
        "goal": "林晚守夜。",
        "cast": ["林晚", "苏青禾"],
        "kind": "reveal",
        "flashback": True,
        "plant": ["钟声"],
    }
    model.answers |= {"plan": {"scenes": [scene]}, "scene": "林晚点起灯，放在窗台上。风停了，远处有狗在叫。"}
    (planned,) = write(chinese, words=20, plan_only=True)
    assert "情节：林晚守夜。" in text_of(chinese, planned.path)
    assert approve(chinese).plan == planned.plan


def test_a_plan_is_revised_to_an_instruction_and_is_not_lost_to_another_write(book, model):
    model.answers["plan"] = [PLAN, PLAN | {"scenes": [{"goal": "Mara rows out."}]}]
    write(book, words=WORDS, plan_only=True)
    revised = revise(book, "Get her out of the house.")
    assert all(words in model.calls("plan")[1].prompt for words in ["out of the house", "Mara keeps watch."])
    assert "Mara rows out." in text_of(book, revised.path)
    with pytest.raises(InputError, match=r"plan-0007\.md is waiting"):
        write(book, words=WORDS)
    assert "Mara rows out." in text_of(book, reject(book).path)
    assert waiting(book) == []


def test_an_approval_that_fails_resumes_and_stops_at_the_draft(book, model):
    model.answers["scene"] = [*DROPPED, PROSE]
    write(book, words=WORDS, plan_only=True)
    with pytest.raises(ModelError):
        approve(book)
    assert (approve(book).waiting, len(book.chapters())) == ("draft", 6)


def test_a_rejected_draft_is_kept_but_enters_no_context(book, model):
    model.answers["plan"] = PLAN | {"decisions": ["Orsolya works for the bishop."]}
    write(book, words=WORDS)
    assert PROSE in text_of(book, reject(book).path)
    model.answers["plan"] = PLAN
    (written,) = write(book, words=WORDS, accept=True)
    assert (written.number, book.notes()) == (7, [])
    assert "barking" not in model.calls("scene")[1].prompt + everything(book)


def test_revise_changes_only_the_paragraphs_concerned_and_keeps_the_old_draft(book, model):
    (written,) = write(book, words=WORDS)
    add(book.path / written.path, "<private>Zenobia</private>")
    before, model.answers["rework"] = text_of(book, written.path), KNOCK
    assert revise(book, "End on a knock.").waiting == "draft"
    assert text_of(book, written.path) == before.replace(
        "She waited until the kettle was cold.", "Somebody knocked."
    )
    assert model.calls("rework")[0].prompt.endswith("End on a knock.")
    assert "Zenobia" not in model.calls("rework")[0].prompt
    assert text_of(book, "records/rejected/0007.md") == before


def test_an_edit_made_during_a_revision_stands(book, model):
    path = book.path / write(book, words=WORDS)[0].path
    model.answers["rework"] = lambda _: add(path, "Mine.") or KNOCK
    with pytest.raises(InputError, match="edited during the revision"):
        revise(book, "End on a knock.")
    assert "Mine." in text_of(book, path)
    assert "Somebody knocked." in text_of(book, "records/rejected/0007.md")
    assert approve(book).accepted


def test_a_revision_that_changes_nothing_says_so(book, model):
    write(book, words=WORDS)
    model.answers["rework"] = {"changes": [{"paragraph": 1, "text": "I'm sorry, I can't help with that."}]}
    with pytest.raises(ModelError, match="no usable change"):
        revise(book, "Darker.")
    with pytest.raises(InputError, match="Say what to change"):
        revise(book, " ")


def test_a_draft_edited_by_hand_is_checked_again(book, model):
    add(book.path / write(book, words=WORDS)[0].path, SLIP)
    assert [each.at.quote for each in waiting(book)[0].findings] == [SLIP]
    added = approve(book)
    assert [(each.at.path, each.at.quote) for each in added.findings] == [(added.path, SLIP)]


def test_a_submitted_draft_is_approved_with_no_model(book):
    assert book.submit(f"# Night\n\n{PROSE}").path == "drafts/0007.md"
    assert book.submit(prose(1), "Day").number == 8
    with pytest.raises(InputError, match="next chapter is 7"):
        approve(book, 8)
    assert [approve(book).title, approve(book).title] == ["Night", "Day"]
    assert book.get(7).text == PROSE
    with pytest.raises(InputError, match="no prose"):
        book.submit("# Only a title")


def test_a_rewrite_sees_nothing_later_and_lists_its_impact(book, model):
    add(file_of(book, 6), "Mara hung the sword over the door.")
    old, key = book.get(2).text, book.chapters()[1].id
    model.answers["scene"] = old.replace("sword", "spear").replace("gulls", "terns").replace("month", "week")
    (written,) = write(book, rewrite=2, brief="Mara arms herself.")
    seen = "".join(each.prompt for task in ("inquire", "plan", "scene") for each in model.calls(task))
    assert not any(later in seen for later in ("Orsolya", "Edith", "smith", "Tobin Hale is dead"))
    assert "Mara hung the sword over the door." in [each.at.quote for each in written.impact]
    assert book.get(2).text == old
    with pytest.raises(InputError, match="is waiting"):
        write(book, rewrite=2)
    assert approve(book).impact == written.impact
    assert ("spear" in book.get(2).text, book.chapters()[1].id, len(book.chapters())) == (True, key, 6)
    assert old in text_of(book, book.history(2)[0].file)


def test_a_kill_between_saving_a_chapter_and_noting_its_decisions_gives_both(book, model, monkeypatch):
    model.answers["plan"] = PLAN | {"decisions": ["Orsolya works for the bishop."]}

    def killed(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("novelmem.author.accepting.flush_decisions", killed)
        write(book, words=WORDS, accept=True)
    (written,) = write(book, words=WORDS, accept=True)
    assert (written.number, len(book.chapters()), len(book.notes()), len(model.calls("scene"))) == (
        7,
        7,
        1,
        1,
    )
    assert book.status().read == 1


def test_ctrl_c_is_told_of_and_the_run_resumes(book, model, command, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    line = ["write", "--yes", "--words", WORDS, "--book", book.path]
    with monkeypatch.context() as patch:
        patch.setattr("novelmem_pipelines.cli.terminal.Terminal.prose", interrupt)
        done = command(*line)
    assert (done.returncode, "same command" in done.stderr, len(book.chapters())) == (130, True, 6)
    assert (command(*line).returncode, len(book.chapters()), len(model.calls("plan"))) == (0, 7, 1)


def test_scenes_of_a_run_that_is_given_up_are_kept(book, model):
    model.answers |= {"scene": [PROSE, prose(1)], "judge": [*DROPPED, {"conflicts": []}]}
    with pytest.raises(ModelError):
        write(book, words=WORDS)
    write(book, words=WORDS, brief="Something else.")
    assert files_in(book.path)["records/rejected/0007-unfinished.md"] == PROSE.encode()


def test_in_a_terminal_the_author_is_asked_and_prose_streams(book, model, command, monkeypatch):
    model.answers["rework"] = KNOCK
    monkeypatch.setattr(sys, "stdin", io.StringIO("what\na\n\nr\nEnd on a knock.\na\n"))
    for stream in (sys.stdin, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: True, raising=False)
    done = command("write", "--words", WORDS, "--book", book.path)
    assert done.stderr.index("Goal: Mara keeps watch.") < done.stderr.index("dog was barking")
    assert book.get(7).text.endswith("Somebody knocked.")
