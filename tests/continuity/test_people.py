"""Each case is what chapter 1 says and what chapter 2 says. Both open with the same cast."""

import random
from dataclasses import replace

import pytest

from novelmem.continuity.rules import ages, background, kinship, looks, ranks
from novelmem.settings import Attribute
from novelmem.text import has_han
from stories import slips_of, story_of

CAST = {
    "en": "“It will rain,” said Mrs. Alice Marsh. “It might,” said Mr. Thomas Reed. “Come in,” said Miss Clara "
    "Dunn. “Gladly,” said Mr. Henry Cole. Later Alice called Thomas, and Clara followed Henry.\n\n* * *\n\n",
    "zh": "林晚说道：“要下雨了。”周平笑道：“未必。”苏婉说道：“进来吧。”赵山问道：“谁来了？”"
    "林晚点了点头。周平叹了口气。苏婉摇了摇头。赵山皱了皱眉。\n\n* * *\n\n",
}

SLIPS = {
    "appearance": [
        ("Alice had grey eyes.", "Alice looked up. Her brown eyes were wet."),
        ("Thomas was a stocky man with red hair.", "Thomas ran a hand through his black hair."),
        ("Alice's hair was the colour of chestnuts, a deep auburn.", "The wind lifted Alice's blond hair."),
        ("Alice smiled. Her eyes were a clear, pale blue.", "Thomas looked into Alice's green eyes."),
        ("Alice had her mother's black hair.", "Alice tossed her golden curls."),
        ("Thomas could not forget Alice's blue eyes.", "Alice closed her brown eyes."),
        ("Alice had blue eyes.", "Alice regarded him with cold hazel eyes."),
        ("Thomas stroked his beard.", "Thomas rubbed his clean-shaven jaw."),
        ("Thomas was very tall.", "Thomas, who was a short man, could not reach it."),
        ("Thomas stood six feet three inches.", "Thomas was barely five feet tall."),
        ("Henry was thin and stooped.", "Henry lowered his portly frame into the chair."),
        ("Henry was quite bald.", "Henry shook his thick brown hair."),
        (
            "A gaunt man with white hair came in. His name was Oliver Pike.\n\n“Sit,” said Oliver Pike.",
            "Oliver Pike smoothed his black hair.",
        ),
        ("Thomas had a scar on his left cheek.", "Thomas touched the scar on his right cheek."),
        ("Thomas had a scar across his chin.", "Thomas rubbed the old scar on his forehead."),
        ("Henry had lost his left arm in the war.", "Henry took the cup in both hands."),
        ("Henry had lost his left arm in the war.", "Henry raised his left hand."),
        ("Henry wore a patch over his right eye.", "Henry adjusted the patch over his left eye."),
        ("Henry limped on his bad left leg.", "Henry rested his lame right leg."),
        ("Clara had been born mute.", "“No,” Clara said."),
        ("Thomas was left-handed.", "Thomas, who was right-handed, took the other oar."),
        (
            "Alice, whose hair was as black as a crow, sat down.",
            "The lamp shone on the gold of Alice's hair.",
        ),
        ("Henry was a little, dried-up old man.", "Henry, a huge fellow, filled the door."),
        ("Henry wore a full beard.", "Henry, clean-shaven as always, nodded."),
        ("Alice was no beauty.", "Alice was a remarkably handsome woman."),
        ("Henry was blind in one eye.", "Henry came in. Both his eyes were keen."),
        ("A dog had mangled Thomas's left ear.", "Thomas tugged at his right ear, mangled as it was."),
        ("赵山面如冠玉。", "众人见赵山一张黑脸，浑如锅底。"),
        ("林晚生着一头银发。", "林晚那一头乌黑的长发垂了下来。"),
        ("赵山的左腿是一根钢管。", "赵山那条钢管做的右腿陷进了雪里。"),
        ("林晚有一双蓝色的眼睛。", "林晚抬起头，她那双乌黑的眼睛里满是泪。"),
        ("周平满头白发。", "周平的一头黑发被风吹乱了。"),
        ("林晚的头发是栗色的。", "林晚把金色的长发拢到耳后。"),
        ("赵山留着一脸络腮胡子。", "赵山摸了摸光溜溜的下巴。"),
        ("赵山身材魁梧。", "赵山个子不高，踮起脚才够得着。"),
        ("周平生得瘦削。", "周平挪动着肥胖的身子坐下了。"),
        ("赵山是个光头。", "赵山抓了抓一头乱发。"),
        ("周平左脸上有一道疤。", "周平右脸上那道疤涨得通红。"),
        ("赵山的左臂十年前就断了。", "赵山双手捧起酒碗。"),
        ("赵山的左臂十年前就断了。", "赵山左手按住了刀柄。"),
        ("赵山瞎了右眼。", "赵山那只瞎了的左眼又痒了起来。"),
        ("韩梅点了点头。韩梅笑了笑。韩梅是个哑巴。", "韩梅说道：“我不去。”"),
    ],
    "number": [
        ("Alice was thirty-four years old.", "Alice, who was twenty-six, did not agree."),
        ("Clara was a girl of sixteen.", "“I am twenty-four,” said Clara."),
        ("Henry was in his sixties.", "The forty-year-old Henry took the stairs at a run."),
        ("Henry died at the age of seventy.", "Henry had died at the age of fifty-two."),
        ("Clara was seventeen years old.", "The door shut. Clara, thirty-one, had no patience."),
        ("Clara was not yet twenty.", "At thirty-two, Clara knew better."),
        ("Clara was in her eighteenth year.", "Clara was four-and-twenty."),
        ("赵山年过六旬。", "赵山不过四十出头。"),
        ("林晚今年十九岁。", "林晚今年才十五岁。"),
        ("周平三十岁，还没有房子。", "四十二岁的周平又失业了。"),
        ("赵山病逝，享年六十三岁。", "赵山去世时五十岁。"),
    ],
    "relation": [
        ("Alice wrote to her brother Thomas.", "Thomas, Alice's cousin, carried the bags."),
        ("Clara was Henry's daughter.", "Henry kissed his niece Clara."),
        ("Henry was the father of Clara.", "Clara waited for her uncle, Henry."),
        ("Clara was Alice's younger sister.", "Clara waved. Her younger sister Alice waved back."),
        ("Thomas was Alice's sister's son.", "Alice leaned on her grandson Thomas."),
        ("Thomas and Henry were brothers.", "Henry nodded to his nephew Thomas."),
        ("Clara curtsied to her employer, Alice.", "Clara went to find her aunt Alice."),
        ("Clara was an only child.", "Clara wrote to her brother every week."),
        ("Henry was a confirmed bachelor.", "Henry went home to his wife."),
        ("Henry kissed his wife.", "Henry, who had never married, lived alone."),
        ("Alice was born in Bristol.", "Alice had been born in Leeds."),
        ("Thomas was the son of a baker.", "Thomas's father had been a fisherman."),
        ("Thomas was a carpenter by trade.", "As a lawyer, Thomas knew better."),
        ("Clara was the eldest of five children.", "As the youngest of the family, Clara ate last."),
        ("Alice had two sons, Thomas and Henry.", "Alice scolded her nephew Henry."),
        ("Alice was Henry's daughter. Clara was Henry's daughter.", "Clara, Alice's niece, stared."),
        ("Clara had never had a brother.", "Clara's brother sent her a parcel."),
        ("Alice wept for her only son Thomas.", "Thomas, the youngest of her three boys, slept."),
        ("Thomas practised as a solicitor.", "Thomas had been the village doctor for twenty years."),
        ("周平是个修电梯的。", "周平是个中学地理老师。"),
        ("周平是林晚的哥哥。", "林晚去找她的表哥周平。"),
        ("苏婉是赵山的女儿。", "赵山的侄女苏婉也来了。"),
        ("来的是周平，赵山的小舅子。", "周平是赵山的外甥。"),
        ("周平是赵山的师兄。", "赵山的师弟周平走在最后。"),
        ("周平和赵山是亲兄弟。", "赵山是周平的叔叔。"),
        ("林晚是独生女。", "林晚的哥哥来了信。"),
        ("赵山打了一辈子光棍。", "赵山的妻子端上菜来。"),
        ("周平是苏州人。", "周平本是洛阳人氏。"),
        ("周平的父亲是个铁匠。", "周平是渔夫的儿子。"),
        ("赵山是个木匠。", "赵山靠打鱼为生。"),
    ],
    "rank": [
        ("Thomas had reached level twelve.", "Thomas was only level seven."),
        (
            "The ranks were Copper, Iron, Jade and Gold. Alice reached Jade rank.",
            "Alice was still Copper rank.",
        ),
        ("Henry was a colonel.", "Henry was only a lieutenant."),
        ("“Halt,” said Major Hay. “Now,” said Major Hay.", "“Go,” said Captain Hay."),
        ("林晚突破到了金丹期。", "林晚不过是筑基后期，哪里挡得住。"),
        ("周平已是炼气九层。", "周平只有炼气三层的修为。"),
        ("武道分为淬皮、锻骨、凝罡。赵山已入凝罡境。", "赵山还停在淬皮境。"),
    ],
}

LOOK_ALIKES = [
    ("Alice had grey eyes.", "Alice's slate eyes narrowed."),
    ("Alice had grey eyes.", "Alice turned to Thomas. His brown eyes were wet."),
    ("Alice had grey eyes.", "Alice saw a woman with brown eyes."),
    ("Alice had red hair.", "Alice dreamed that she had black hair."),
    ("Alice had red hair.", "If Alice had black hair, nobody would stare."),
    ("Alice had red hair.", "Alice dyed her hair that night.\n\nAt noon Alice brushed her black hair."),
    ("If Alice had black hair, nobody would stare.", "Alice brushed her red hair."),
    ("Alice did not have blue eyes.", "Alice closed her brown eyes."),
    ("Clara was an only child.", "Thomas was not Clara's brother."),
    ("如果林晚有一双蓝色的眼睛就好了。", "林晚闭上了褐色的眼睛。"),
    ("Alice had red hair.", "Alice pinned up her grey hair."),
    ("Thomas stroked his beard.", "Thomas shaved off his beard. At noon Thomas rubbed his bare chin."),
    ("Thomas was very tall.", "During that short stay, Thomas said little."),
    ("Henry was thin and stooped.", "There was another Henry there, a stout man, and Henry was fat."),
    ("Thomas had a scar on his left cheek.", "Thomas had a fresh scar on his right cheek."),
    ("Henry took the cup in both hands.", "Henry had lost his left arm in the war."),
    ("Henry had lost his left arm in the war.", "Henry raised his right hand."),
    ("Clara was a girl of sixteen.", "Clara was seventeen now."),
    ("Clara was a girl of sixteen.", "Eight years passed. Clara was twenty-four."),
    ("Alice was thirty-four years old.", "When Alice was nine, the mill burned."),
    ("Alice was thirty-four years old.", "Alice pruned the ten-year-old vines."),
    ("Alice wrote to her brother Thomas.", "Thomas wrote to his sister Alice."),
    ("Alice wrote to her brother Thomas.", "Alice wrote to her cousin Henry."),
    ("Alice wrote to her brother Thomas.", "Alice pretended that Thomas was her husband."),
    ("Clara was Henry's cousin.", "Clara was Henry's wife."),
    (
        "Henry was a confirmed bachelor.",
        "The wedding was in June, and Henry wept.\n\nHenry went home to his wife.",
    ),
    ("Thomas was a doctor.", "As a surgeon, Thomas knew better."),
    ("Thomas had reached level seven.", "Thomas was level twelve."),
    ("Henry was a colonel.", "Henry was demoted that week. Henry was only a lieutenant."),
    ("Thomas was thin.", "Thomas looked round. The stout gentleman half rose from his chair."),
    ("Thomas was a lawyer.", "Thomas's coachman shouted at the crowd."),
    ("Henry kissed his wife.", "Among them was a Mr. Cole, a bachelor of the town."),
    ("赵山的左腿是一根钢管。", "赵山的右腿陷进了雪里。"),
    ("林晚有一双蓝色的眼睛。", "林晚看见一个黑眼睛的姑娘。"),
    ("林晚一头黑发。", "林晚梦见自己满头金发。"),
    ("林晚一头黑发。", "林晚把头发染了。\n\n林晚甩了甩一头红发。"),
    ("周平一头黑发。", "周平满头白发。"),
    ("周平生得瘦削。", "周平这几年发福了，身材肥胖。"),
    ("赵山的左臂十年前就断了。", "赵山右手按住了刀柄。"),
    ("林晚今年十九岁。", "林晚八岁那年学会了游泳。"),
    ("林晚今年十九岁。", "林晚的弟弟才八岁。"),
    ("林晚今年十九岁。", "林晚养的那条狗已经十二岁了。"),
    ("林晚已是金丹初期。", "林晚看向那头妖兽，只有筑基后期。"),
    ("Alice wrote to her brother Thomas.", "Thomas had been a father to Alice."),
    ("林晚今年十九岁。", "五年后，林晚二十四岁了。"),
    ("周平是林晚的哥哥。", "林晚是周平的妹妹。"),
    ("周平是林晚的哥哥。", "林晚谎称周平是她的丈夫。"),
    ("周平是赵山的师兄。", "周平是赵山的表哥。"),
    ("林晚已是筑基后期。", "林晚突破到了金丹期。"),
    ("林晚突破到了金丹期。", "林晚的修为跌落了。林晚如今只是筑基初期。"),
    ("林晚突破到了金丹期。", "林晚看了看，对手不过是筑基后期。"),
]


def story(*chapters, **options):
    code = "zh" if has_han(chapters[-1]) else "en"
    return story_of([CAST[code] + chapter for chapter in chapters], code, **options)


def found(told):
    return [slip for rule in (looks, ages, kinship, background, ranks) for slip in slips_of(rule.RULE, told)]


@pytest.mark.parametrize(
    ("category", "earlier", "later"), [(kind, *case) for kind in SLIPS for case in SLIPS[kind]]
)
def test_a_slip_points_at_both_chapters(category, earlier, later):
    told = story(earlier, later, checked=[2])
    slips = found(told)
    assert {slip.category for slip in slips} == {category}
    for slip in slips:
        assert told.text(slip.at) in later
        assert told.text(slip.evidence[0]) in earlier
        assert "ch. 1" in slip.message


@pytest.mark.parametrize(("earlier", "later"), LOOK_ALIKES)
def test_a_look_alike_is_no_slip(earlier, later):
    assert found(story(earlier, later)) == []


@pytest.mark.parametrize(
    ("note", "text"),
    [
        ("Alice has green eyes.", "Alice closed her brown eyes."),
        ("Thomas is Alice's brother.", "Alice greeted her cousin Thomas."),
        ("Clara is nineteen years old.", "Clara was seventeen years old."),
        ("林晚有一双绿色的眼睛。", "林晚闭上了褐色的眼睛。"),
        ("周平是林晚的哥哥。", "林晚的堂弟周平来了。"),
    ],
)
def test_a_note_outranks_the_text_while_it_holds(note, text):
    told = story(text, text, notes=[note])
    assert {(slip.at.origin, slip.evidence[0].origin) for slip in found(told)} == {
        ("1", "FACT-001"),
        ("2", "FACT-001"),
    }
    told = story(text, text, notes=[note])
    told.parts[0] = replace(told.parts[0], first=1)
    assert {slip.at.origin for slip in found(told)} == {"2"}


@pytest.mark.parametrize(
    ("rungs", "high", "low"),
    [
        (["Novice", "Adept", "Magus"], "Alice became a Magus.", "Alice was an Adept."),
        (["白衣", "青衣", "紫衣"], "林晚晋升为紫衣。", "林晚是青衣。"),
    ],
)
def test_the_authors_ladder_binds_only_if_it_rises(rungs, high, low):
    def fell(*chapters, rises):
        return [
            slip.category
            for slip in found(story(*chapters, attributes={"order": Attribute(values=rungs, rises=rises)}))
        ]

    assert fell(high, low, rises=True) == ["rank"]
    assert fell(low, high, rises=True) == []
    assert fell(high, low, rises=False) == []


def test_a_slip_keeps_its_topic_when_it_recurs_or_chapters_are_added():
    blue, brown = "Alice had blue eyes.", "Alice closed her brown eyes."
    (once,) = found(story(blue, brown))
    again = found(story("It snowed.", blue, blue, blue, brown, brown))
    assert [slip.topic for slip in again] == [once.topic] * 2


def test_an_epithet_stands_for_the_one_who_was_given_it():
    told = story("Henry, the butler, had a black beard.", "The butler rubbed his clean-shaven chin.")
    (slip,) = found(told)
    assert "Henry" in slip.message or "Cole" in slip.message


@pytest.mark.parametrize("code", ["en", "zh"])
def test_broken_off_text_gives_only_slips_that_lie_within_it(code):
    cases = [*LOOK_ALIKES, *(case for kind in SLIPS.values() for case in kind)]
    sentences = [text for case in cases for text in case if has_han(text) == (code == "zh")]
    rng, slips = random.Random(6), 0
    for _ in range(4):
        cut = [
            [text[: rng.randint(2, len(text) + 9)] for text in rng.sample(sentences, 12)] for _ in range(5)
        ]
        told = story_of([CAST[code] + rng.choice([" ", "\n\n", "“"]).join(each) for each in cut], code)
        for slip in found(told):
            slips += 1
            assert all(told.text(spot).strip() for spot in (slip.at, *slip.evidence))
            assert (slip.evidence[0].origin, slip.evidence[0].start) < (slip.at.origin, slip.at.start)
    assert slips
