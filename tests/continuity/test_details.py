import random

import pytest

from novelmem.continuity.rules import amounts, calendar, laws, retellings, traits, whereabouts
from stories import slips_of, story_of
from test_laws import OPENING


def found(code, *chapters, note=None, checked=None):
    story = story_of([OPENING[code], *chapters], code, notes=[note] if note else [], checked=checked)
    return story, [slip for each in (amounts, traits, retellings) for slip in slips_of(each.RULE, story)]


SLIPS = [
    (
        "en",
        "number",
        "The miller paid six pounds a ton for barley.",
        "The miller had paid nine pounds a ton for barley.",
    ),
    (
        "en",
        "number",
        "The lighthouse had ninety-two steps.",
        "Mara climbed the sixty steps of the lighthouse.",
    ),
    (
        "en",
        "number",
        "Tobin owed the miller forty pounds.",
        "He could not pay the ninety pounds he owed the miller.",
    ),
    (
        "en",
        "number",
        "The ferry lay six miles from the farm.",
        "It was nine miles from the farm to the ferry.",
    ),
    (
        "en",
        "number",
        "The shaft was thirty feet deep.",
        "Mara leaned over the shaft, which was seventy feet deep.",
    ),
    ("en", "number", "The chapel burned down in 1841.", "The chapel had burned down in 1852."),
    (
        "en",
        "number",
        "The wedding was fixed for the ninth of June.",
        "They had fixed the wedding for June 20th.",
    ),
    (
        "en",
        "number",
        "The siege lasted eleven months.",
        "Tobin had lived through the four months of the siege.",
    ),
    ("en", "number", "The mill had three chimneys.", "Smoke rose from the five chimneys of the mill."),
    ("en", "number", "The clinic was on the third floor.", "Mara went up to the clinic on the fifth floor."),
    ("en", "item", "Mara carried a green umbrella.", "Mara shook out her red umbrella."),
    ("en", "item", "Mara carried a velvet workbag.", "Mara opened the canvas bag which she had carried."),
    (
        "en",
        "number",
        "Mara would have to climb the ninety steps of the tower.",
        "She climbed the sixty steps of the tower.",
    ),
    ("en", "item", "Tobin wore a silver locket.", "Tobin opened the gold locket."),
    ("en", "item", "The door of the chapel was blue.", "Mara knocked at the chapel's yellow door."),
    ("en", "world", "The nursery was in the east wing.", "Mara went back to the nursery in the west wing."),
    ("en", "world", "Tobin drowned in the millrace.", "Tobin had died of fever that winter."),
    (
        "en",
        "world",
        "Mara fell from the loft and broke her wrist.",
        "Mara had broken her ankle falling from the loft.",
    ),
    ("zh", "number", "灯塔一共九十二级台阶。", "林晚爬完了灯塔的六十级台阶。"),
    ("zh", "number", "周平欠磨坊四十两银子。", "周平欠磨坊的那九十两银子还没还。"),
    ("zh", "number", "渡口离庄子六十里。", "庄子离渡口有九十里。"),
    ("zh", "number", "那口古井深三十丈。", "古井深七十丈，望不见底。"),
    ("zh", "number", "藏书楼共有五层。", "林晚望着那座九层的藏书楼。"),
    ("zh", "number", "围城持续了十一个月。", "当年那场围城持续了四个月。"),
    ("zh", "item", "林晚撑着一把绿色的油纸伞。", "林晚收起那把红色的油纸伞。"),
    ("zh", "item", "周平有一只银镯子。", "周平摸了摸那只金镯子。"),
    ("zh", "world", "周平是在河里淹死的。", "当年周平病死的时候，林晚不在。"),
]
LOOK_ALIKES = [
    ("en", "In the tin lay a sheet of grey paper.", "In the tin was a sheet of thick lined blue paper."),
    ("en", "The miller paid six pounds a ton for barley.", "The miller paid the ninety pounds for barley."),
    ("en", "The mill paid forty pounds a year.", "Nobody had paid the ninety pounds."),
    ("en", "The mill had ground barley for eight seasons.", "For seven seasons the cards had said the same."),
    ("zh", "周平有一块怀表，蓝色的表盘。", "柜台上也摆着一块怀表，白色的表盘。"),
    ("zh", "磨坊收麦子，六两银子一石。", "磨坊收麦子的那九十两银子还没付。"),
    (
        "zh",
        "林晚拔起十四个萝卜。" + "雨下个不停，路上全是泥。" * 30 + "萝卜很脆。林晚拔的那十一个萝卜吃完了。",
        "天黑了。",
    ),
    ("en", "The ferry lay six miles from the farm.", "It was two leagues from the farm to the ferry."),
    ("en", "The shaft was thirty feet deep.", "The shaft was four feet wide."),
    ("en", "The mill had three chimneys.", "The mill now had five chimneys."),
    ("en", "The mill had three chimneys.", "If the mill had five chimneys, it would pay."),
    ("en", "Mara bought six eggs.", "Tobin boiled four eggs for the carter."),
    ("en", "Mara carried a green umbrella.", "A stranger went by with a red umbrella."),
    ("en", "Mara carried a green umbrella.", "Mara shook out her new red umbrella."),
    ("en", "Mara carried a green umbrella.", "Mara shook out her emerald umbrella."),
    ("en", "Mara carried a green umbrella.", "In her dream Mara shook out her red umbrella."),
    ("en", "Mara carried a green umbrella.", "Tobin shook out his black umbrella."),
    ("en", "Tobin drowned in the millrace.", "They say that Tobin had died of fever."),
    ("en", "Mara earned forty pounds a year.", "Tobin earned ninety pounds a year."),
    ("en", "Mara had a blue-grey cat.", "Mara stroked her grey-blue cat."),
    ("en", "If the mill had five chimneys, it would pay.", "Smoke rose from the three chimneys of the mill."),
    (
        "en",
        "The ferry lay six miles from the farm.",
        "Were the ferry ten miles from the farm, she would ride.",
    ),
    ("zh", "这本账册，你每夜背二十页。", "那本账册一共六十页。"),
    ("zh", "林晚的剑重八斤。", "周平的剑重二十斤。"),
    ("zh", "那口古井深三十丈。", "那口古井深三百尺。"),
    ("zh", "那口古井深三十丈。", "那口古井宽五丈。"),
    ("zh", "藏书楼共有五层。", "藏书楼如今共有九层。"),
    ("zh", "林晚买了六个鸡蛋。", "周平给车夫煮了四个鸡蛋。"),
    ("zh", "林晚撑着一把绿色的油纸伞。", "路人撑着一把红色的油纸伞。"),
    ("zh", "林晚撑着一把绿色的油纸伞。", "林晚收起那把新买的红色油纸伞。"),
    ("zh", "周平有一只银镯子。", "周平梦见自己摸着那只金镯子。"),
]


@pytest.mark.parametrize(("code", "category", "earlier", "later"), SLIPS)
def test_a_changed_detail_is_one_slip_with_both_places(code, category, earlier, later):
    story, [slip] = found(code, earlier, later)
    assert (slip.category, slip.evidence[0].origin, slip.at.origin) == (category, "2", "3")
    assert story.text(slip.at) in slip.message
    assert found(code, earlier, earlier)[1] == []


@pytest.mark.parametrize(("code", "earlier", "later"), LOOK_ALIKES)
def test_a_look_alike_is_no_slip(code, earlier, later):
    assert found(code, earlier, later)[1] == []


@pytest.mark.parametrize(
    ("code", "note", "text"),
    [
        ("en", "The garrison has exactly 40 men.", "The garrison had sixty men."),
        ("en", "The bridge is 300 paces long.", "The bridge ran two hundred paces over the gorge."),
        ("en", "The toll is five shillings.", "Mara paid a toll of eight shillings."),
        ("en", "Mara's umbrella is green.", "Mara shook out her red umbrella."),
        ("zh", "守军一共四十人。", "守军有六十人。"),
        ("zh", "石桥长三百步。", "石桥长两百步。"),
    ],
)
def test_a_note_outranks_a_text_that_agrees_with_itself(code, note, text):
    _, slips = found(code, text, text, note=note)
    assert [(slip.at.origin, slip.evidence[0].origin) for slip in slips] == [
        ("2", "FACT-001"),
        ("3", "FACT-001"),
    ]
    assert len({slip.topic for slip in slips}) == 1


def test_a_note_has_no_say_over_other_things():
    assert (
        found("en", "The twelve archers had come by the road.", note="The garrison has 40 archers.")[1] == []
    )


def test_a_slip_that_recurs_is_one_finding_and_a_return_to_the_truth_is_none():
    green, red = "Mara carried her green umbrella.", "Mara shook out her red umbrella."
    _, slips = found("en", green, red, red, green)
    assert [slip.at.origin for slip in slips] == ["3", "4"]
    assert len({slip.topic for slip in slips}) == 1


def test_one_chapter_is_checked_against_the_others():
    green, red = "Mara carried her green umbrella.", "Mara shook out her red umbrella."
    assert [slip.at.origin for slip in found("en", green, "It rained.", red, checked=[4])[1]] == ["4"]


SCRAPS = {
    "en": "Mara |the |a |no |only |cannot |may |red |iron |of |0 |000 |1,000 |999999999 |1.5 |31 |February |Monday, |"
    'one |hundred |dozen |miles |a year |room |crew |died |in |sailed for |prison |was |it is |. |, |; |"|\n\n|$|-|İ',
    "zh": "林晚|那把|一|两|十|百|万|零|0|3.5|个|层|里|年|月|日|块|红|铁|的|是|"
    "不得|不了|只有|才能|淹死|葬在|远在|星期|，|。|“|”|\n\n",
}


@pytest.mark.parametrize("code", ["en", "zh"])
def test_any_jumble_of_cues_gives_only_spots_that_are_in_the_text(code):
    chance = random.Random(6)
    note, *chapters = ("".join(chance.choices(SCRAPS[code].split("|"), k=2500)) for _ in range(4))
    story = story_of([OPENING[code], *chapters], code, notes=[note])
    rules = (amounts, traits, retellings, laws, calendar, whereabouts)
    spots = [
        spot for each in rules for slip in slips_of(each.RULE, story) for spot in (slip.at, *slip.evidence)
    ]
    assert spots
    assert all(0 <= spot.start < spot.end <= len(story.leaf(spot.origin).page.text) for spot in spots)
