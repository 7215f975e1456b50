import pytest

from novelmem.continuity.rules.narration import TENSE, VIEWPOINT
from stories import slips_of, story_of

SCENES = {
    "third": """Mara opened the gate. Mara knew the path. Tobin nodded. "Go on," said Tobin. Mara felt cold.
Mara crossed the yard. Tobin lifted the bar. Mara hoped for rain. "Now," said Mara. Tobin shrugged. Mara sat down.""",
    "present": """Mara opens the gate. Tobin nods. "Go on," says Tobin. Mara crosses the yard. Tobin lifts the bar.
"Now," says Mara. Tobin shrugs. Mara sits down. Tobin sighs.""",
    "first": """I opened the gate. Tobin nodded at me. "Go on," said Tobin. I crossed the yard, and my feet hurt.
Tobin lifted the bar. I thanked Tobin. I sat down.""",
    "他": """林晚推开门。林晚觉得很冷。周衡说道：“走吧。”林晚知道这条路。周衡点了点头。林晚心里盼着下雨。
林晚说道：“好。”周衡抬起门闩。林晚走过院子。周衡笑了。天黑了。""",
    "我": """我推开门。周衡朝我点头。周衡说道：“走吧。”我走过院子。周衡笑道：“慢些。”我坐下了。周衡也坐下了。""",
}


@pytest.mark.parametrize(
    ("scene", "sentence", "category"),
    [
        ("third", "I picked up the lantern.", "viewpoint"),
        ("third", "Tobin wondered whether she had ever trusted him.", "viewpoint"),
        ("first", "Tobin secretly hoped to be left behind.", "viewpoint"),
        ("third", "Tobin picks up the lantern.", "tense"),
        ("third", '"Wait," says Tobin.', "tense"),
        ("present", '"Wait," said Tobin.', "tense"),
        ("他", "我转身关上了门。", "viewpoint"),
        ("他", "周衡心想，她从来没有信过自己。", "viewpoint"),
        ("我", "周衡暗想，这人靠不住。", "viewpoint"),
        ("third", '"I picked up the lantern, and he walks off," said Mara.', None),
        ("third", "*I opened it too soon.*", None),
        ("third", "I have said that the yard was wide.", None),
        ("third", "Tobin looked worried.", None),
        ("third", "Tobin still walks there every Sunday.", None),
        ("present", "Tobin crossed this yard as a boy.", None),
        ("first", "Tobin wondered whether it would rain, as he told me later.", None),
        ("他", "林晚心想：我走了，他怎么办？", None),
        ("他", "周衡皱起了眉头。", None),
        ("我", "周衡心想什么，我后来才知道。", None),
    ],
)
def test_a_slip_from_the_books_own_manner_is_noted(scene, sentence, category):
    text = SCENES[scene]
    story = story_of([text, text, f"{text}\n\n{sentence}"], "en" if scene.isascii() else "zh")
    found = [
        (slip.category, story.text(slip.at)) for rule in (VIEWPOINT, TENSE) for slip in slips_of(rule, story)
    ]
    assert found == ([(category, sentence)] if category else [])


def test_a_book_that_enters_every_mind_may_go_on_doing_so():
    text = f"{SCENES['third']} Tobin wondered whether she had ever trusted him."
    assert slips_of(VIEWPOINT, story_of([text] * 3, "en")) == []
