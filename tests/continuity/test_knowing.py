from dataclasses import replace

import pytest

from novelmem.continuity.rules import ignorance, secrets, skills, strangers
from stories import slips_of, story_of
from test_dead import OPENING

QUIET = {"en": "It rained all week.", "zh": "雨下了一整夜。"}


def found(rule, code, earlier, later, **options):
    return slips_of(rule.RULE, story_of([OPENING[code], earlier, QUIET[code], later], code, **options))


@pytest.mark.parametrize(
    ("code", "earlier", "denial"),
    [
        ("en", "", "Mara had never met Tobin."),
        ("en", "", "It was the first time Mara had seen Tobin."),
        ("en", "", "Tobin, whom Mara had never met, was late."),
        ("en", "Mara arrived in London at dusk.", "Mara had never been to London."),
        ("en", "Mara ate oysters on the quay.", "Mara had never tasted oysters."),
        ("en", "“The smugglers dug a tunnel,” said Mara.", "Mara had never heard of the tunnel."),
        ("en", "“Tobin forged the deed,” said Mara.", "Mara had no idea that Tobin had forged the deed."),
        ("en", "“The smugglers dug a tunnel,” said Mara.", "Nobody had ever told Mara about the tunnel."),
        (
            "en",
            "“The smugglers dug a tunnel,” said Mara.",
            "It was news to Mara that the smugglers had a tunnel.",
        ),
        ("zh", "林晚说：“桥塔里有电梯。”", "林晚从没听人说起过桥塔里有电梯。"),
        ("zh", "林晚说：“桥塔里有电梯。”", "桥塔里有电梯，从来没有人告诉过林晚。"),
        ("zh", "", "林晚从没见过周衡。"),
        ("zh", "", "林晚与周衡素未谋面。"),
        ("zh", "林晚吃了一颗荔枝。", "林晚从来没吃过荔枝。"),
        ("zh", "林晚说：“周衡伪造了地契。”", "林晚直到今天才知道，周衡伪造了地契。"),
    ],
)
def test_a_denial_of_what_the_book_has_shown_is_found(code, earlier, denial):
    [slip] = found(ignorance, code, earlier, denial)
    assert (slip.category, slip.at.origin) == ("knowledge", "4")
    assert slip.evidence[0].origin == ("2" if earlier else "1")


@pytest.mark.parametrize(
    ("code", "earlier", "denial"),
    [
        ("en", "", "Mara had never seen Tobin so angry."),
        ("en", "Mara stared at Tobin and his empty plate.", "Mara had never seen Tobin stand on the plate."),
        (
            "en",
            "Mara ate oysters on the quay.",
            "Mara sat down. “Eat.”\n\nTobin took off his hat.\n\n“Are you hungry, Tobin?”\n\n"
            "“I have never tasted oysters,” said the old man.",
        ),
        ("en", "Mara ate oysters on the quay.", "Mara said, “The note ends, ‘I have never tasted oysters.’”"),
        ("zh", "林晚吃了一颗荔枝。", "林晚说：“纸条末尾是一句，‘我从来没吃过荔枝。’”"),
        ("en", "", "Mara wished she had never met Tobin."),
        ("en", "", "“I have never met Tobin,” Mara lied."),
        ("en", "Tobin arrived in London at dusk.", "Mara had never been to London."),
        ("en", "Mara hoped she would be eating oysters soon.", "Mara had never tasted oysters."),
        ("en", "“An artful dodge,” said Mara.", "Mara knew nothing of the art."),
        (
            "en",
            "“The smugglers are late,” said Mara.",
            "Mara had no idea that the smugglers had dug a tunnel.",
        ),
        ("en", "", "Mara, a cook from the next town, had never met Tobin."),
        ("zh", "林晚看见周衡端着盘子。", "林晚从没见过周衡摔盘子。"),
        ("zh", "", "林晚从没见过周衡这样生气。"),
        ("zh", "", "林晚撒谎说自己从没见过周衡。"),
        ("zh", "周衡吃了一颗荔枝。", "林晚从来没吃过荔枝。"),
    ],
)
def test_a_true_limited_or_lying_denial_is_no_slip(code, earlier, denial):
    assert found(ignorance, code, earlier, denial) == []


@pytest.mark.parametrize(
    ("code", "earlier", "later"),
    [
        ("en", "Tobin could not swim.", "Tobin swam to the far bank."),
        ("en", "Tobin had never learned to read.", "Tobin sat down and read the letter."),
        ("en", "Mara spoke no French.", "Mara answered in fluent French."),
        ("en", "Tobin was mute from birth.", "“Look out,” said Tobin."),
        ("en", "Mara rowed out to the island.", "Mara had never held an oar."),
        ("zh", "周衡不识字。", "周衡念完了那封信。"),
        ("zh", "周衡是个旱鸭子。", "周衡游到了对岸。"),
        ("zh", "周衡一点水性也没有。", "周衡水性极好。"),
        ("zh", "周衡不会下棋。", "周衡与人对弈。"),
        ("zh", "林晚翻身上马。", "林晚从没骑过马。"),
    ],
)
def test_an_ability_that_comes_or_goes_is_found(code, earlier, later):
    [slip] = found(skills, code, earlier, later)
    assert (slip.at.origin, slip.evidence[0].origin) == ("4", "2")


@pytest.mark.parametrize(
    ("code", "earlier", "later"),
    [
        ("en", "Tobin could not swim.", "Mara swam to the far bank."),
        ("en", "Tobin could not swim.", "Mara taught him to swim. Tobin swam to the far bank."),
        ("en", "Tobin could not read the sign.", "Tobin read the letter."),
        ("en", "Mara spoke no French.", "Mara answered in fluent German."),
        ("en", "Mara had never held an oar.", "Mara rowed out to the island."),
        ("zh", "周衡不识字。", "林晚教他认字。周衡念完了那封信。"),
        ("zh", "周衡是个旱鸭子。", "周衡梦见自己游到了对岸。"),
    ],
)
def test_an_ability_that_is_learned_or_another_s_is_no_slip(code, earlier, later):
    assert found(skills, code, earlier, later) == []


SECRET = {"en": "Tobin scuttled the barge.", "zh": "周衡凿沉了货船。"}


@pytest.mark.parametrize(
    ("code", "words", "reveal", "leaks"),
    [
        ("en", "“Tobin scuttled that barge,” said Mara.", 5, True),
        ("en", "Mara knew that Tobin had scuttled the barge.", 5, True),
        ("en", "“Tobin scuttled that barge,” said Mara.", 1, False),
        ("en", "“I scuttled the barge,” said Tobin.", 5, False),
        ("en", "“Perhaps Tobin scuttled the barge,” said Mara.", 5, False),
        ("zh", "林晚说：“是周衡凿沉了货船。”", 5, True),
        ("zh", "林晚问道：“难道是周衡凿沉了货船？”", 5, False),
    ],
)
def test_only_those_who_know_a_secret_may_state_it_before_its_reveal(code, words, reveal, leaks):
    story = story_of([OPENING[code], words], code, notes=[SECRET[code]])
    knower = {"en": "Tobin", "zh": "周衡"}[code]
    story.parts = [replace(story.parts[0], reveal=reveal, known_by=(knower,)), *story.parts[1:]]
    assert [slip.evidence[0].origin for slip in slips_of(secrets.RULE, story)] == ["FACT-001"] * leaks


@pytest.mark.parametrize(
    ("code", "greeting", "early"),
    [
        ("en", "“Come in, Tobin,” said Mara.", True),
        ("en", "“I am looking for Tobin Reed,” said Mara.", False),
        ("zh", "林晚说：“周衡，进来。”", True),
        ("zh", "林晚说：“我在找周衡。”", False),
    ],
)
def test_a_stranger_is_not_called_by_name_before_giving_it(code, greeting, early):
    asking = {
        "en": "“What is your name?” asked Mara.\n\n“My name is Tobin.”",
        "zh": "林晚问道：“你叫什么名字？”\n\n“我叫周衡。”",
    }
    assert len(found(strangers, code, "", f"{greeting}\n\n{asking[code]}")) == early
