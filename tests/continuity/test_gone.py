import pytest

from novelmem.continuity.rules.gone import RULE
from stories import slips_of, story_of
from test_dead import OPENING

LOST = {"en": "Mara threw the silver locket into the river.", "zh": "林晚把那只银镯子扔进了河里。"}
USED = {"en": "Mara opened the silver locket.", "zh": "林晚掏出那只银镯子。"}


def found(code, *chapters, **options):
    story = story_of([OPENING[code], *chapters], code, **options)
    return story, slips_of(RULE, story)


@pytest.mark.parametrize(
    ("code", "loss", "use"),
    [
        *((code, LOST[code], USED[code]) for code in LOST),
        ("en", "Mara pawned her silver locket.", USED["en"]),
        ("en", "The silver locket had been stolen.", "The silver locket hung at her throat."),
        (
            "en",
            "Mara took the ivory fan and broke it in two.",
            "The ivory fan which she had bought years ago lay on the bed.",
        ),
        ("en", "Tobin stole Mara’s silver locket.", USED["en"]),
        ("en", "Tobin burned the green ledger.", "Mara consulted the green ledger."),
        (
            "en",
            "The china doll lay in fragments at the foot of the stairs.",
            "The china doll sat on the pillow.",
        ),
        ("en", "A pickpocket relieved Tobin of his gold watch.", "Tobin drew out his gold watch."),
        ("zh", "玄铁盾挡下这一击，寸寸龟裂，散落一地。", "周衡举起玄铁盾。"),
        ("zh", "周衡解下青锋剑，双手奉与老僧。", "周衡拔出青锋剑。"),
        ("zh", "那柄青铜短剑断成了三截。", "林晚拔出那柄青铜短剑。"),
        ("zh", "林晚把银镯子卖给了货郎。", USED["zh"]),
        ("zh", "周衡烧掉了蓝皮账册。", "林晚翻着当年留下的那本蓝皮账册。"),
        ("zh", "林晚服下了最后一粒还魂丹。", "林晚又取出还魂丹。"),
    ],
)
def test_a_thing_in_use_after_it_is_gone_is_found(code, loss, use):
    _, [slip] = found(code, loss, use)
    assert (slip.category, slip.at.origin, slip.evidence[0].origin) == ("item", "3", "2")


@pytest.mark.parametrize(
    ("code", "later"),
    [
        ("en", ["Tobin fished out the silver locket.", USED["en"]]),
        ("en", ["Mara bought a silver locket in town.", USED["en"]]),
        ("en", ["Mara opened the gold locket."]),
        ("en", ["Mara thought of the silver locket."]),
        ("en", ["Mara dreamed that she opened the silver locket."]),
        ("en", ["Mara opened the silver locket, a copy of the first."]),
        ("zh", ["周衡捞起了那只银镯子。", USED["zh"]]),
        ("zh", ["林晚掏出那只玉镯子。"]),
        ("zh", ["林晚想起那只银镯子。"]),
        ("zh", ["林晚掏出那只银镯子，是照样新打的。"]),
    ],
)
def test_a_thing_that_is_got_back_replaced_or_only_recalled_is_no_slip(code, later):
    assert found(code, LOST[code], *later)[1] == []


@pytest.mark.parametrize(
    ("code", "loss", "use"),
    [
        ("en", "Mara gave the silver locket to Tobin.", "Tobin opened the silver locket."),
        ("en", "Tobin stole the silver locket.", "Tobin opened the silver locket."),
        ("zh", "那只银镯子被周衡偷走了。", "周衡掏出那只银镯子。"),
        ("zh", "林晚举起青铜短剑，把门劈成两半。", "林晚拔出那柄青铜短剑。"),
        ("en", "Mara would have burned the green ledger.", "Mara consulted the green ledger."),
        ("en", "Mara swung the ivory fan, and the jug fell in fragments.", "Mara opened the ivory fan."),
        ("en", "With the ivory fan Mara swept up the fragments.", "Mara opened the ivory fan."),
        ("en", "Mara burned the letter.", "Tobin opened the letter."),
        ("zh", "林晚把银镯子送给了周衡。", "周衡掏出那只银镯子。"),
        ("zh", "林晚差点把那只银镯子扔进了河里。", USED["zh"]),
    ],
)
def test_what_is_not_gone_for_its_user_is_no_slip(code, loss, use):
    assert found(code, loss, use)[1] == []


def test_a_note_of_a_loss_binds_the_text():
    _, [slip] = found("en", USED["en"], notes=["The silver locket was destroyed."])
    assert slip.evidence[0].origin == "FACT-001"
