import pytest

from novelmem.continuity.rules.dead import RULE
from stories import slips_of, story_of

OPENING = {
    "en": "Mara Quill kept the ferry. “Cast off,” said Mara, and she took the pole. Tobin Reed laughed. "
    "“In this wind?” said Tobin, and he spat. Mara looked at Tobin.",
    "zh": "林晚守着渡口。林晚说：“开船。”周衡笑了。周衡问道：“这么大的风？”林晚看了周衡一眼。",
}
DIES = {"en": "Tobin died of the fever in March.", "zh": "三月里，周衡病死了。"}
ACTS = {"en": "Tobin poured the tea and sat down.", "zh": "周衡倒了茶，坐了下来。"}


def found(code, *chapters, **options):
    story = story_of([OPENING[code], *chapters], code, **options)
    return story, slips_of(RULE, story)


@pytest.mark.parametrize(
    ("code", "death", "deed"),
    [
        *((code, DIES[code], ACTS[code]) for code in DIES),
        ("en", "Mara planted thyme on Tobin’s grave.", "“More tea?” asked Tobin."),
        ("en", "The house had belonged to the late Tobin Reed.", "Mara shook hands with Tobin."),
        ("en", DIES["en"], "Tobin had called that morning about the rent."),
        ("en", DIES["en"], "“Tobin is waiting downstairs,” said Mara."),
        ("en", "Mara’s father had drowned when she was six.", "Mara’s father carried in the logs."),
        ("en", "Mara was an orphan.", "Mara’s mother opened the door."),
        ("en", "She missed the cat, Pepper, who had died in May.", "Pepper jumped on the table."),
        ("en", "Mara was a widow.", "Mara wrote to her husband that night."),
        (
            "en",
            "“My dear mother died in May,” said Mara.",
            "Mara went up. Her mother had come up with a lamp.",
        ),
        ("zh", "林晚五岁那年，母亲就病死了。", "林晚回到家，母亲正在厨房里做饭。"),
        ("zh", "林晚把周衡葬在了后山。", "门口站着的正是周衡。"),
        ("zh", "周衡投了井。", "周衡早早候在门口。"),
        ("zh", "林晚的母亲早就去世了。", "林晚的母亲端来一碗面。"),
    ],
)
def test_the_dead_who_act_are_found(code, death, deed):
    story, [slip] = found(code, death, deed)
    assert (slip.category, slip.at.origin) == ("life", "3")
    assert slip.evidence[0].origin == "2"
    assert story.text(slip.evidence[0]) in death


@pytest.mark.parametrize(
    ("code", "later"),
    [
        ("en", "Mara remembered how Tobin poured the tea."),
        ("en", "Mara dreamed that Tobin poured the tea."),
        ("en", "If only Tobin walked in now, all would be well."),
        ("en", "Tobin had built the jetty himself."),
        ("en", "Tobin smiled from the photograph."),
        ("en", "Little Tobin ran in from the yard."),
        ("en", "But Tobin was alive after all. Tobin poured the tea."),
        ("zh", "林晚想起那年，周衡倒了茶，坐了下来。"),
        ("zh", "林晚梦见周衡倒了茶。"),
        ("zh", "要是周衡坐在这里就好了。"),
        ("zh", "周衡的刀还挂在墙上。"),
        ("zh", "原来周衡没有死。周衡倒了茶，坐了下来。"),
    ],
)
def test_the_dead_may_be_recalled_dreamt_of_or_brought_back(code, later):
    assert found(code, DIES[code], later)[1] == []


@pytest.mark.parametrize(
    ("code", "scare"), [("en", "Mara feared that Tobin had died."), ("zh", "林晚以为周衡死了。")]
)
def test_a_death_that_is_only_feared_binds_nobody(code, scare):
    assert found(code, scare, ACTS[code])[1] == []


@pytest.mark.parametrize(("code", "note"), [("en", "Tobin Reed is dead."), ("zh", "周衡已经死了。")])
def test_a_note_of_a_death_outranks_the_text(code, note):
    _, [slip] = found(code, ACTS[code], notes=[note], checked=[2])
    assert (slip.at.origin, slip.evidence[0].origin) == ("2", "FACT-001")


def test_a_relative_who_keeps_acting_was_never_dead():
    lively = "Mara’s father carried in the logs. " + "The rain went on. " * 30
    assert found("en", "Mara dreaded her father’s death.", *[lively] * 6)[1] == []


def test_a_familiar_name_is_the_same_man():
    familiar = "周经理笑道：“好。”周经理点了点头。周经理问道：“谁？”"
    _, [slip] = found("zh", familiar, DIES["zh"], "周经理倒了茶，坐了下来。")
    assert slip.at.origin == "4"


def test_a_dream_that_is_told_aloud_ends_with_the_speech():
    _, [slip] = found("zh", DIES["zh"], "林晚说：“我昨夜梦见一条龙。”" + ACTS["zh"])
    assert slip.at.origin == "3"


def test_a_long_flashback_is_no_slip_and_hides_none():
    mourning, flashback = "Mara went to Tobin’s funeral.", " ".join([ACTS["en"]] * 7)
    assert found("en", DIES["en"], mourning, flashback, flashback)[1] == []
    _, [slip] = found("en", DIES["en"], mourning, ACTS["en"], mourning, flashback, flashback)
    assert slip.at.origin == "4"


def test_a_widow_s_husband_is_not_the_man_of_her_surname_who_is_about_when_her_loss_is_told():
    widow = "Mrs. Vane sat by the fire. “Come in,” said Mrs. Vane. Since her husband’s death she had run the farm."
    man = "“Good day,” said Mr. Vane. Mr. Vane poured the tea and sat down."
    assert found("en", f"{man} {'The rain went on. ' * 30}\n\n{widow}", man)[1] == []
    assert found("en", widow, man)[1]
