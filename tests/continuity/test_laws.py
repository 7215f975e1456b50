import dataclasses

import pytest

from novelmem.continuity.rules.laws import RULE
from novelmem.settings import Attribute
from stories import slips_of, story_of

OPENING = {
    "en": '"Come in," said Mara. Tobin looked at Mara. "I will," said Tobin. Mara smiled, and Tobin sat down.',
    "zh": "林晚说：“进来吧。”周平看了林晚一眼。周平说：“好。”林晚笑了笑，周平坐下了。林晚问道：“冷吗？”周平点了点头。",
}
LADDER = {"rank": Attribute(values=["Novice", "Adept", "Master"])}


def found(code, *chapters, note=None):
    story = story_of([OPENING[code], *chapters], code, notes=[note] if note else [], attributes=LADDER)
    return story, slips_of(RULE, story)


BROKEN = [
    ("en", "No iron may cross the bridge.", "Mara carried the iron key across the bridge."),
    ("en", "No iron may cross the bridge.", "Tobin crossed the bridge with a steel knife in his belt."),
    ("en", "Nobody can enter the crypt without a lantern.", "Tobin walked into the crypt."),
    ("en", "Magic cannot raise the dead.", "Her spell raised the dead sailor from the sand."),
    ("en", "Mara is a witch. Witches cannot cross running water.", "Mara crossed the running stream."),
    ("en", "Only Mara can open the vault.", "Tobin unlocked the vault."),
    ("en", "The portal opens only at night.", "At noon the portal opened."),
    ("en", "Tobin cannot swim.", "Tobin swam to the buoy."),
    ("en", "The seal cannot be broken.", "Tobin broke the seal with his thumb."),
    ("en", "No one below Adept can fly.", "Two novices flew over the yard."),
    ("en", "It is forbidden to carry weapons in the temple.", "Tobin wore his sword in the temple."),
    ("en", "There are no horses on the island.", "A horse grazed at the tip of the island."),
    ("en", "Guns are not allowed in the city.", "Tobin walked through the city with a pistol on his hip."),
    ("en", "Mara never lies.", '"I was home," Mara lied.'),
    ("zh", "这个世界没有火枪。", "周平掏出火枪。"),
    ("zh", "魔法在海上无效。", "海上，林晚施展魔法补好了帆。"),
    ("zh", "铁器不得过桥。", "林晚提着铁剑过了桥。"),
    ("zh", "没有令牌，任何人不得进入禁地。", "周平大步走进禁地。"),
    ("zh", "只有林晚才能打开石门。", "周平打开了石门。"),
    ("zh", "鬼市只在夜里开。", "正午，鬼市开了。"),
    ("zh", "周平不会游泳。", "周平跳下船，游到了对岸。"),
    ("zh", "金丹以下无法飞行。", "几个筑基弟子飞过了山头。"),
    ("zh", "城内禁止使用法术。", "周平在城内施展法术，点亮了灯。"),
]
KEPT = [
    ("en", "No iron may cross the bridge.", "Mara left her iron key behind and crossed the bridge."),
    ("en", "No iron may cross the bridge.", "Mara crossed the bridge with a wooden staff."),
    ("en", "No iron may cross the bridge.", "If Mara carried iron across the bridge, she would die."),
    ("en", "No iron may cross the bridge.", "In defiance of the law, Mara carried iron across the bridge."),
    ("en", "No iron may cross the bridge.", "Mara dreamt that she carried iron across the bridge."),
    (
        "en",
        "Nobody can enter the crypt without a lantern.",
        "Tobin lit the lantern and walked into the crypt.",
    ),
    ("en", "Only Mara can open the vault.", "Mara opened the vault."),
    ("en", "Only Mara can open the vault.", "Tobin tried to open the vault."),
    ("en", "The portal opens only at night.", "At midnight the portal opened."),
    ("en", "Tobin cannot swim.", "Mara swam to the buoy."),
    ("en", "No one below Adept can fly.", "Two masters flew over the yard."),
    ("en", "Ghosts never speak.", "Mara spoke to the ghost."),
    ("en", "Dragons cannot fly in rain.", "The dragon flew home before the rain."),
    ("en", "Magic cannot raise the dead.", "Mara raised her hand and the magic showed her the dead."),
    ("zh", "铁器不得过桥。", "铁匠过了桥。"),
    ("zh", "铁器不得过桥。", "林晚解下铁剑，过了桥。"),
    ("zh", "铁器不得过桥。", "林晚想提着铁剑过桥。"),
    ("zh", "铁器不得过桥。", "林晚不顾禁令，提着铁剑过了桥。"),
    ("zh", "没有令牌，任何人不得进入禁地。", "周平亮出令牌，走进禁地。"),
    ("zh", "只有林晚才能打开石门。", "林晚打开了石门。"),
    ("zh", "金丹以下无法飞行。", "几个元婴长老飞过了山头。"),
]


@pytest.mark.parametrize(("code", "note", "text"), BROKEN)
def test_a_breach_of_a_note_quotes_the_note(code, note, text):
    story, slips = found(code, text, note=note)
    assert {(story.text(slip.at), slip.evidence[0].origin) for slip in slips} == {(text, "FACT-001")}


@pytest.mark.parametrize(("code", "note", "text"), KEPT)
def test_what_keeps_the_law_or_owns_up_is_no_slip(code, note, text):
    assert found(code, text, note=note)[1] == []


@pytest.mark.parametrize(
    ("code", "law", "text"),
    [
        ("en", "No ghost can cross the threshold.", "The ghost crossed the threshold and sat down."),
        ("en", "Tobin had never learned to swim.", "Tobin swam to the buoy."),
        ("en", "The wraiths came only at night.", "At noon a wraith stood in the lane."),
        ("zh", "鬼市只在夜里开。", "正午，鬼市开了。"),
        ("zh", "封死的墓门，谁也打不开。", "周平随手打开了墓门。"),
        ("zh", "武人分三境，铜皮、铁骨、玉髓。不到玉髓境，谁也休想踏水。", "一个铜皮境的少年踏水而来。"),
        ("zh", "无论是谁，沾了盐水，便使不出真气。", "周平满身盐水，一道真气打了出去。"),
        ("zh", "周平滴酒不沾。", "周平照例喝了两碗酒。"),
    ],
)
def test_a_law_in_the_text_binds_only_later_chapters(code, law, text):
    story, [slip] = found(code, law, text)
    assert (story.text(slip.at), slip.evidence[0].origin) == (text, "2")
    assert found(code, text, law)[1] == []


def test_a_skill_that_is_learned_lifts_the_law():
    chapters = ("Tobin could not swim.", "That summer Mara taught him to swim.", "Tobin swam to the buoy.")
    assert found("en", *chapters)[1] == []


def test_a_note_binds_only_the_chapters_that_it_holds_for():
    breach = "Mara carried the iron key across the bridge."
    story = story_of([breach, breach], "en", notes=["No iron may cross the bridge."])
    story.parts[0] = dataclasses.replace(story.parts[0], first=1)
    assert [slip.at.origin for slip in slips_of(RULE, story)] == ["2"]
