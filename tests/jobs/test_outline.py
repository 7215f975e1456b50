import re

import pytest

from novelmem import Book, InputError
from novelmem_pipelines import outline, write
from novels import add, edit, saved
from server import PLAN, PROSE, WORDS

SKETCH = {
    "themes": ["Debts between neighbours"],
    "cast": [{"name": "Mara Voss", "about": "A net-mender of thirty, with a burnt thumb."}],
    "rules": ["No bell rings after dark."],
    "stages": [
        {"title": name, "story": f"The {name} happens."}
        for name in ("Find", "Flood", "Trial", "Fire", "Thaw")
    ],
}


def briefs(asked):
    first, *last = map(int, re.findall(r"\d+", re.search(r"Brief chapters? [\d to]+", asked.prompt)[0]))
    numbers = range(first, max([first, *last]) + 1)
    return {"briefs": [{"title": f"Tide {n}", "brief": f"Mara hauls net {n}."} for n in numbers]}


@pytest.fixture
def outliner(model):
    model.answers |= {"outline": SKETCH, "briefs": briefs}
    return model


@pytest.fixture
def new(tmp_path, notices):
    return Book.create(tmp_path / "new", "A ferryman finds a drowned bell.", progress=notices)


def typed(book):
    return (book.path / "outline.md").read_text(encoding="utf-8")


def test_a_premise_gets_five_stages_and_briefs_for_the_first_alone(new, outliner):
    before, done = typed(new), outline(new, 10)
    assert (done.added, done.briefs) == (["themes", "cast", "rules", "stages"], [1, 2])
    assert typed(new).startswith(before)
    assert re.findall(r"chapters (\d+–\d+)", typed(new)) == ["1–2", "3–4", "5–6", "7–8", "9–10"]
    assert new.status().next_brief == "Mara hauls net 1."
    assert (outline(new).briefs, len(outliner.asked)) == ([], 2)


def test_a_stage_is_briefed_when_it_is_reached_from_what_was_written(new, outliner):
    outline(new, 10)
    edit(new.path / "outline.md", "The Flood happens.", "The dyke is cut on purpose.")
    write(new, chapters=2, words=WORDS, accept=True)
    assert len(outliner.calls("briefs")) == 1
    (third,) = write(new, words=WORDS, accept=True)
    asked = outliner.calls("briefs")[1].prompt
    assert all(words in asked for words in ["dyke is cut", new.get(2).text[-40:], "Brief chapters 3 to 4"])
    assert third.title == "Tide 3"


def test_the_writer_gets_the_cast_and_the_rules_but_not_the_stages(new, outliner):
    outline(new, 10)
    write(new, words=WORDS)
    plan, scene = outliner.calls("plan")[0].prompt, outliner.calls("scene")[0].prompt
    assert all(words in scene for words in ["burnt thumb", "No bell rings after dark.", "opens the book"])
    assert ("The Find happens." in plan, "The Find happens." in scene, "Thaw" in plan) == (True, False, False)


def test_the_authors_own_cast_and_briefs_win(book, outliner):
    add(
        book.path / "outline.md",
        "## Characters\n\n- Edith: deaf in one ear\n\n## Chapter 8\n\nMy own eighth.",
    )
    done = outline(book, 15)
    assert (done.added, done.briefs) == (["themes", "rules", "stages"], [7])
    assert "burnt thumb" not in typed(book)
    assert all(
        words in outliner.calls("outline")[0].prompt for words in ["deaf in one ear", "Tobin", "7 to 21"]
    )
    assert typed(book).count("Chapter 8") == 1


def test_a_models_words_cannot_hide_or_head_anything_in_the_outline(new, outliner):
    outliner.answers["briefs"] = {
        "briefs": [{"brief": "Chapter 9: <private> <!--\n## Premise"}, {"brief": "Two."}]
    }
    outline(new, 10)
    assert (new.status().next_brief.startswith("Chapter 9"), new.context(1).brief != "") == (True, True)
    write(new, chapters=2, words=WORDS)
    assert "<brief>\nTwo.\n</brief>" in outliner.calls("plan")[-1].prompt


def test_stages_without_chapters_and_a_changed_length_are_explained(new, outliner):
    saved(new.path / "outline.md", "## Stages\n\n1. The bell is found.\n2. It rings.")
    with pytest.raises(InputError, match=r"outline\.md:3: this stage names no chapters"):
        outline(new)
    edit(new.path / "outline.md", "found.", "found (chapters 1-4).")
    with pytest.raises(InputError, match="already run to chapter 4"):
        outline(new, 20)
    assert outline(new).briefs == [1, 2, 3, 4]


def test_open_threads_fall_due_before_the_end(new, outliner, notices):
    saved(new.path / "outline.md", "## Stages\n\n- The whole tale (chapters 1-2)")
    thread = {"title": "Who the dog barks at", "step": "planted", "quote": "a dog was barking at nothing"}
    paying = PLAN | {"scenes": [{"goal": "The dog is found.", "pay_off": ["T1"]}]}
    outliner.answers |= {"read": {"summary": "", "threads": [thread]}, "plan": [PLAN, PLAN, paying]}
    first, last = write(new, chapters=2, words=WORDS, accept=True)
    assert new.get(1).text == PROSE
    assert "must pay off 1" in outliner.calls("plan")[2].prompt
    assert (first.plan["scenes"][0]["pay_off"], last.plan["scenes"][0]["pay_off"]) == ([], [thread["title"]])
    assert "It ends the book." in outliner.calls("scene")[1].prompt
    assert "is the last in the outline" in notices.text


def test_a_chinese_outline_is_in_chinese(chinese, outliner):
    stages = [{"title": "沉钟", "story": "林晚下水寻钟。"}] * 5
    outliner.answers |= {
        "outline": {"rules": ["入夜不得敲钟。"], "stages": stages},
        "briefs": {"briefs": [{"brief": "下水。"}]},
    }
    outline(chinese, 5)
    assert all(words in typed(chinese) for words in ["## 世界规则", "阶段1：沉钟（第7–7章）", "### 第7章"])
    assert (chinese.context().brief, "入夜不得敲钟" in chinese.context().text) == ("下水。", True)


def test_a_brief_may_not_tell_a_secret_before_its_chapter_though_the_stage_does(book, outliner):
    secret = "Edith scuttled the ferry with an auger."
    book.remember(secret, reveal=8)
    add(book.path / "outline.md", f"## Stages\n\n### Stage 1: Out (chapters 7–8)\n\n{secret}\n\n\n\n\n")
    both = [{"brief": secret}, {"brief": "Mara waits."}]
    outliner.answers["briefs"] = [{"briefs": both}, {"briefs": both[::-1]}]
    assert outline(book).briefs == [7, 8]
    assert book.status().next_brief == "Mara waits."
