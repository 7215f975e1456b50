import json
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from novelmem.reading import stages, voices
from reading.pages import pages_of

# Each story opens with a scene that makes its names plain, so that these tests don't depend on hard cases.
OPENING = {
    "en": "That spring Mr. Okafor hired Miss Lind, and Miss Lind brought Mr. Brandt.\n\n"
    "All week Mr. Okafor worked, while Mr. Brandt slept and Miss Lind read.\n\n* * *\n\n",
    "zh": "周远说：“走吧。”\n\n林小雨说：“好。”\n\n赵刚说：“等等。”\n\n"
    "周远笑了。林小雨看着周远。赵刚对林小雨点头。周远问赵刚。\n\n* * *\n\n",
}
OKAFOR, LIND, BRANDT = "Mr. Okafor", "Miss Lind", "Mr. Brandt"
TALK = ["“Ready?” asked Miss Lind.", "“No,” said Mr. Brandt."]


def page_with(code, *paragraphs):
    return pages_of([OPENING[code] + "\n\n".join(paragraphs)], code)[0]


def speeches(code, *paragraphs):
    page = page_with(code, *paragraphs)
    own = (speech for speech in page.speeches if speech.start >= len(OPENING[code]))
    return [(page.text[speech.start : speech.end], speech.speaker) for speech in own]


def speakers(code, *paragraphs):
    return [speaker for _, speaker in speeches(code, *paragraphs)]


def pronouns(code, *paragraphs):
    page = page_with(code, *paragraphs)
    return [(page.text[each.start : each.end], each.name) for each in page.mentions if each.how == "pronoun"]


@pytest.mark.parametrize("marks", ["“”", '""', "‘’", "''", "«»"])
def test_speech_is_found_in_any_marks(marks):
    first, second = (words.join(marks) for words in ("I don't want the boys' boat,", "It leaks."))
    assert speeches("en", f"{first} said Miss Lind. {second}") == [(first, LIND), (second, LIND)]


def test_dash_dialogue_leaves_out_its_tags():
    found = speeches("en", "—Is it far? asked Miss Lind. I ache.", "—A mile, Mr. Okafor said.", "—Good.")
    assert found == [("—Is it far?", LIND), ("I ache.", LIND), ("—A mile,", OKAFOR), ("—Good.", LIND)]


def test_terms_in_quotation_marks_are_not_speech():
    assert speeches("en", "Mr. Okafor called the shed his “office.” The “lake” was a pond.") == []
    assert speeches("zh", "周远把那间棚子叫作“书房”，门上写着“闲人免进”四个字。") == []


def test_a_speech_keeps_its_speaker_over_paragraphs_and_wrapped_lines():
    assert speakers("en", "“Yes,” said Mr. Okafor. “I was here.", "“It burned.", "“I ran.”") == [OKAFOR] * 4


def test_a_slip_in_the_marks_loses_no_turn():
    assert speakers("en", *TALK, "“Why not?’", "“The rope is wet.”") == [LIND, BRANDT, LIND, BRANDT]
    assert speeches("en", "Stop,” said Miss Lind.") == [("Stop,”", LIND)]
    assert speeches("zh", "周远说：别动。”赵刚说：“好。”") == [("别动。”", "周远"), ("“好。”", "赵刚")]
    wrapped = '"I have walked every yard of that road and I know it well enough.\n'
    wrapped += 'My boots know it," said Miss Lind.'
    filler = "The rain came down on the road all that day and most of the night\nthat followed it."
    assert pronouns("en", filler, wrapped)[-1] == ("My", LIND)


@pytest.mark.parametrize(
    "line",
    [
        "“Stop!” cried Miss Lind.",
        "“Stop,” Miss Lind says.",
        "“Stop!” was Miss Lind’s answer.",
        "Miss Lind turned to Mr. Brandt and said, “Stop.”",
        "When Mr. Brandt had finished, Miss Lind said:\n\n“Stop.”",
        "Miss Lind set down the cup. “Stop.”",
        "“Stop.” Miss Lind’s voice shook.",
        "Miss Lind came in with Mr. Brandt. “Stop,” she said.",
    ],
)
def test_english_tags_and_beats(line):
    assert speakers("en", line) == [LIND]


@pytest.mark.parametrize(
    "line",
    [
        "“Stop,” said Miss Lind’s mother.",
        "“Stop.” Miss Lind said nothing.",
        "Miss Lind turned to the porter, who said, “Stop.”",
        "Miss Lind opened the note and read: “I am leaving.”",
    ],
)
def test_a_name_beside_a_speech_is_not_always_its_speaker(line):
    assert speakers("en", line) == [None]


@pytest.mark.parametrize(
    "line",
    [
        "周远对赵刚说：“别动。”",
        "「別動。」周远低聲說。",
        '周远拉住赵刚，摇了摇头，叹道："别动。"',
        "周远喝道：\n\n“别动！”",
        "“别动。”周远放下杯子。",
        "“别动。”\n\n周远看了赵刚一眼，冷冷道。",
    ],
)
def test_chinese_tags_and_beats(line):
    assert speakers("zh", line) == ["周远"]


def test_an_unnamed_chinese_speaker_is_not_the_last_name():
    assert speakers("zh", "周远进了门，船夫道：“坐吧。”", "周远坐下，又听见船夫叫道：“坐吧。”") == [None] * 2


def test_two_people_take_turns():
    assert speakers("en", *TALK, "“Why not?”", "“The rope is wet.”") == [LIND, BRANDT, LIND, BRANDT]
    chinese = ["“走吗？”林小雨问。", "“不走。”赵刚说。", "“为什么？”", "“绳子湿了。”"]
    assert speakers("zh", *chinese) == ["林小雨", "赵刚", "林小雨", "赵刚"]


def test_among_three_only_a_question_by_name_shows_who_answers():
    three = ["“Rain,” said Mr. Okafor.", "“Snow,” said Mr. Brandt."]
    assert speakers("en", *three, "“Fog,” said Miss Lind.", "“Hail.”")[-1] is None
    assert speakers("en", *three, "“Is it, Mr. Okafor?” said Miss Lind.", "“No.”")[-1] == OKAFOR


def test_a_line_goes_to_one_who_acts_and_is_due_but_not_to_one_it_names():
    assert speakers("en", *TALK, "Miss Lind put down the rope.", "“Why not?”")[-1] == LIND
    assert speakers("en", *TALK, "Miss Lind said nothing.", "“It is wet.”")[-1] is None
    assert speakers("en", *TALK, "“I think Miss Lind is right.”")[-1] is None
    assert speakers("en", "Miss Lind came in.", "“Give Miss Lind a chair,” she said.") == [None]


def test_a_noun_that_speaks_is_a_rival_for_pronouns():
    story = ["“Sign here,” said the bursar.", "Mr. Okafor signed.", "The bursar coughed. He had grey eyes."]
    assert pronouns("en", *story) == []
    story = ["那厨头道：“坐吧。”", "那厨头道：“开饭了。”", "周远坐下了。厨头咳了一声。他瞎了一只眼。"]
    assert "周远" not in dict(pronouns("zh", *story)).values()


def test_a_scene_may_open_with_the_one_whom_the_last_followed():
    followed = "Miss Lind shut the shop. She counted the till. She put out the lamp."
    assert pronouns("en", followed, "* * *", "She slept.")[-1] == ("She", LIND)
    assert len(pronouns("en", followed, "* * *", "The ship lost her mast.")) == 2


def test_clear_pronouns_are_resolved():
    found = pronouns("en", "Mr. Okafor gave Miss Lind his coat. She thanked him.")
    assert found == [("his", OKAFOR), ("She", LIND), ("him", OKAFOR)]
    assert pronouns("zh", "周远推开门。他没有点灯。其他人都睡了，他们很累。") == [("他", "周远")]


@pytest.mark.parametrize(
    ("code", "story"),
    [
        ("en", "Mr. Okafor told Mr. Brandt that he had lost."),
        ("en", "Mr. Okafor went out. A tall man stood at the gate. He had grey eyes."),
        ("en", "Mr. Okafor went out.\n\n* * *\n\nHe had grey eyes."),
        ("en", "Mr. Okafor waited, as the errand-boy ran up and took off his cap."),
        ("en", "Mr. Okafor sat. As he said this Mr. Brandt rose."),
        ("zh", "赵刚捂着头。周远又念了一遍，他就倒下了。"),
        ("zh", "周远出了门，另有他事。"),
        ("zh", "周远出了门。走过去拍了拍他的肩。"),
        ("zh", "周远出了门。一个老头坐在台阶上。他瞎了一只眼。"),
    ],
)
def test_a_doubtful_pronoun_is_not_given_to_the_named(code, story):
    assert pronouns(code, story) == []


def test_i_and_you_are_the_speaker_and_the_one_addressed():
    assert pronouns("en", "“I have your key, Mr. Brandt,” said Miss Lind.") == [("I", LIND), ("your", BRANDT)]
    assert pronouns("zh", "周远对赵刚说：“我拿了你的钥匙。”") == [("我", "周远"), ("你", "赵刚")]


def test_i_in_a_story_within_a_speech_is_not_the_speaker():
    assert pronouns("en", "“He said, ‘I am blind,’ and I believed it,” said Miss Lind.") == [("I", LIND)]
    assert pronouns("zh", "周远说：“赵刚说‘我瞎了’，我不信他。”") == [("我", "周远")]


def told_by(narrator, other):
    return (
        f"I walked down to the quay. I was late, and {other} had my ticket. I saw that {other} was cross.\n\n"
        f"“Where were you, {narrator}?” asked {other}.\n\n“Asleep,” I said.\n\n"
        f"“You always are, {narrator}.”\n\n“Not always, {other},” I said."
    )


def narrators(chapters, code="en"):
    return [page.narrator for page in pages_of(chapters, code)]


ALONE = "I slept badly. In the morning I packed my bag and I left."


def test_the_narrator_is_the_one_who_answers_once_the_book_gives_the_name():
    assert narrators([ALONE, told_by(LIND, BRANDT), ALONE, OPENING["en"]]) == [None, LIND, LIND, None]
    chinese = "我推开门。我的鞋湿透了。\n\n“周远，你去哪儿了？”赵刚问。\n\n“河边。”我说。"
    chinese += "\n\n“周远，别骗人。”\n\n“没有。”我说。"
    assert narrators([OPENING["zh"], chinese], "zh") == [None, "周远"]


def test_narrators_may_take_turns():
    watching = ALONE + " Miss Lind was on the train. I hoped that Miss Lind had not seen me."
    chapters = [told_by(LIND, BRANDT), told_by(BRANDT, LIND), watching, ALONE]
    assert narrators(chapters) == [LIND, BRANDT, BRANDT, None]


def test_i_in_a_letter_is_not_the_narrator():
    letter = "\n\nDear Miss Lind,\n\nI am eighty today.\n\nYours ever,\n\nI put it in the stove."
    page = pages_of([told_by(LIND, BRANDT) + letter, OPENING["en"]], "en")[0]
    starts = {mention.start for mention in page.mentions}
    assert page.text.index("I am eighty") not in starts
    assert page.text.index("I put it") in starts


def test_a_scene_has_those_present_and_a_point_of_view():
    page = page_with(
        "en",
        "Miss Lind opened the shop. She wondered why Mr. Okafor stayed away. She felt cold.",
        "“Mr. Okafor is ill,” said Mr. Brandt.",
    )
    scene = voices.scenes(page, "en")[1]
    assert (scene.cast, scene.point_of_view) == ((LIND, BRANDT), LIND)
    page = page_with("zh", "周远坐在船头，想着赵刚的话。他觉得冷。", "“赵刚病了。”林小雨说。")
    scene = voices.scenes(page, "zh")[1]
    assert (scene.cast, scene.point_of_view) == (("周远", "林小雨"), "周远")


def test_the_called_are_present_only_if_they_answer():
    talk = ["“Sit, Mr. Okafor,” said Miss Lind.", "“Thank you.”"]
    assert set(voices.scenes(page_with("en", *talk), "en")[1].cast) == {LIND, OKAFOR}
    grave = page_with("en", "“Sleep well, Mr. Okafor,” said Miss Lind.", "The rain fell.")
    assert voices.scenes(grave, "en")[1].cast == (LIND,)


@pytest.mark.parametrize("code", ["en", "zh"])
@pytest.mark.parametrize("text", ["", "Rain", "雨", "* * *", "。”", *OPENING.values()])
def test_odd_text_has_one_record_for_each_scene(code, text):
    page = pages_of([text], code)[0]
    assert len(voices.scenes(page, code)) == len({sentence.scene for sentence in page.sentences})
    voices.profile([page], code)


def test_the_profile_describes_the_narration():
    plain = "I take the late train. It is empty, and the heater is broken. I am cold."
    found = voices.profile(pages_of([f"{plain}\n\n‘It was warmer last year,’ the guard says."], "en"), "en")
    assert (found.person, found.tense, found.dialogue_marks) == ("first", "present", "‘’")
    assert (found.sentence_length, found.samples) == (6.0, ((0, 0, len(plain)),))
    assert 0.2 < found.dialogue_share < 0.3
    assert (
        voices.profile(pages_of(["You went in. You saw your coat. You took it."], "en"), "en").person
        == "second"
    )
    chinese = voices.profile([page_with("zh")], "zh")
    assert (chinese.person, chinese.tense, chinese.dialogue_marks) == ("third", None, "“”")
    assert voices.profile([], "en").samples == ()


PIECES = [
    *"“”\"‘’'「」—,.:?，。：*> ",
    *["\n", "\n\n", "\n\n* * *\n\n", " said ", " he ", " her ", "I ", " you ", " the man ", LIND, BRANDT],
    *["周远", "赵刚", "说", "他", "我", "你", "老头"],
]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=40), st.sampled_from(["en", "zh"]))
def test_records_are_ordered_and_within_the_text(pieces, code):
    page = page_with(code, "".join(pieces))
    scenes = voices.scenes(page, code)
    for records in (page.speeches, page.mentions, scenes):
        assert all(0 <= record.start < record.end <= len(page.text) for record in records)
        assert all(first.end <= second.start for first, second in pairwise(records))
    assert {speech.speaker for speech in page.speeches} <= {None, *page.names}
    assert {name for scene in scenes for name in scene.cast} <= set(page.names)
    assert len(scenes) == len({sentence.scene for sentence in page.sentences})
    assert voices.attribute(replace(page, speeches=()), code) == page
    sightings = stages.scan(page.text, code).narrator
    assert json.loads(json.dumps(sightings)) == sightings
    voices.profile([page], code)


@pytest.mark.parametrize("code", ["en", "zh"])
@pytest.mark.parametrize("piece", ["", "“", "' ", "“No.” ", "“I,” I said.\n", "he his ", "他说，", "—"])
def test_repetitive_text_keeps_its_scenes(code, piece):
    page = page_with(code)
    text = page.text + piece * 3000
    page = replace(page, text=text, sentences=stages.scan(text, code).sentences)
    assert len(voices.scenes(voices.attribute(page, code), code)) == len(
        {each.scene for each in page.sentences}
    )
