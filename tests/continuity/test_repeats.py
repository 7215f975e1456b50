import pytest

from novelmem.continuity.rules.repeats import RULE
from stories import slips_of, story_of

PASSAGE = {
    "en": "The ferry came in sideways on the ebb, low in the water and trailing weed. Mara caught the rope "
    "and took two turns round the post before anyone could tell her to. Nobody on deck would meet her eye, "
    "and the dog refused to come ashore.",
    "zh": "渡船趁着退潮斜斜地靠了岸，吃水很深，船尾还拖着一蓬水草。林晚一把接住缆绳，不等人吩咐，就在木桩上绕了两圈。"
    "甲板上没有一个人肯看她的眼睛，连那条黄狗也不肯上岸。",
}
AROUND = {
    "en": ["It rained all night.", "Tobin slept late.", "Spring was slow that year.", "Then the bell rang."],
    "zh": ["雨下了一整夜。", "周平起得很晚。", "那年春天来得迟。", "后来钟响了。"],
}
REWORDED = {"en": ("two turns", "three loops"), "zh": ("绕了两圈", "缠了三道")}


def found(code, earlier, later, lead=None, **options):
    a, b, c, d = AROUND[code]
    story = story_of([f"{a}\n\n{earlier}\n\n{b}", f"{lead or c}\n\n{later}\n\n{d}"], code, **options)
    return story, slips_of(RULE, story)


@pytest.mark.parametrize("code", ["en", "zh"])
@pytest.mark.parametrize("reworded", [False, True])
def test_a_repeated_run_is_one_slip_that_spans_both_copies(code, reworded):
    copy = PASSAGE[code].replace(*REWORDED[code]) if reworded else PASSAGE[code]
    story, [slip] = found(code, PASSAGE[code], copy, checked=[2])
    assert (story.text(slip.at), story.text(slip.evidence[0])) == (copy, PASSAGE[code])
    assert ("almost" in slip.message or "几乎" in slip.message) == reworded


@pytest.mark.parametrize("code", ["en", "zh"])
def test_a_chapter_that_loops_repeats_itself(code):
    story = story_of(["\n\n".join([PASSAGE[code]] * 4)], code)
    slips = slips_of(RULE, story)
    assert len({slip.topic for slip in slips}) == 1
    assert all(slip.evidence[0].end <= slip.at.start for slip in slips)
    assert story.text(slips[0].evidence[0]) == PASSAGE[code]


@pytest.mark.parametrize(
    ("code", "words", "lead"),
    [
        ("en", "She shook her head and said nothing at all for a long while.", None),
        ("en", PASSAGE["en"], "She unfolded the letter and read it once more:"),
        ("en", f"“{PASSAGE['en']}”", None),
        ("en", f"> {PASSAGE['en']}", None),
        (
            "en",
            "Haul the net and mind the tide,\nLeave the lamp upon the stair,\nNone who cross the water wide\n"
            "Find the ones who waited there,\nSo sing it low and let it ride.",
            None,
        ),
        ("zh", "毕竟性命如何，且听下文分解。", None),
        ("zh", PASSAGE["zh"], "她把那封信又读了一遍："),
        ("zh", f"【{PASSAGE['zh']}】", None),
        (
            "zh",
            "潮来潮去几时休，一盏孤灯照渡头。"
            "多少行人归不得，芦花深处系空舟。"
            "年年此夜风吹雨，独倚栏杆数水流。",
            None,
        ),
    ],
)
def test_what_is_given_again_on_purpose_is_no_slip(code, words, lead):
    assert found(code, words, words, lead)[1] == []


def test_a_short_passage_that_keeps_returning_is_a_refrain():
    chapters = [f"{opening}\n\n{PASSAGE['en']}" for opening in AROUND["en"]]
    assert slips_of(RULE, story_of(chapters, "en")) == []


def test_a_note_may_quote_the_book():
    assert slips_of(RULE, story_of([PASSAGE["en"], ""], "en", notes=[PASSAGE["en"]])) == []
