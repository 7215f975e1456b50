import pytest

from novelmem.continuity.rules.names import RULE
from stories import slips_of, story_of

OPENING = {
    "en": """Mara Voss walked up to Thorncliff House with Colonel Ashby. Colonel Ashby said nothing.
At Thorncliff House they asked for Miss Honoria Pell. "Pell is out," said Colonel Ashby. "Ask for Pell at noon."
Mara liked Pell, and Colonel Ashby knew it. So they left Thorncliff House to Pell.

Mara whistled for her spaniel, Bramble, who had been gnawing a whalebone under the capstan. Mara fed Bramble.
"Come," said Kestrith. Mara went with Kestrith, and Kestrith rowed. They owed Kestrith a lot, said Kestrith.
Kestrith laughed, and so Mara paid Kestrith.""",
    "zh": """林晚走到渡口。陆明川说道：“今天的水不对。”林晚看了陆明川一眼。陆明川笑道：“走吧。”陆明川上了船。
陆明川又道：“先去凤栖亭。”他们到了凤栖亭，在凤栖亭里歇脚。

赵奎说道：“盐船到了。”赵奎笑了。林晚问赵奎。赵奎答道：“是。”赵奎走了。船上有一只黑猫，名叫雪团，爱啃鱼干。

来人姓周，名衡，字子平，是个盐商。周衡说道：“久仰。”周衡笑了。""",
}
# A book long enough for its rare words to be rare.
FILLER = {
    "en": "The rain came down on the long road, and the people went home to their fires. " * 150,
    "zh": "雨落在长长的路上，人们都回家烤火去了。" * 150,
}


def found(code, sentence, **options):
    story = story_of([OPENING[code], FILLER[code], sentence], code, **options)
    return story, slips_of(RULE, story)


@pytest.mark.parametrize(
    ("code", "sentence", "odd", "usual"),
    [
        ("en", "That night they paid Kestirth.", "Kestirth", "Kestrith"),
        ("en", "A lamp burned in Thornhill House.", "Thornhill House", "Thorncliff House"),
        ("en", "The note was signed by Harriet Pell.", "Harriet Pell", "Honoria Pell"),
        ("en", "They waited for Major Ashby.", "Major Ashby", "Colonel Ashby"),
        ("en", "Her spaniel, Thistle, still had the whalebone from the capstan.", "Thistle", "Bramble"),
        ("en", "He told them of _Thornhill House_.", "Thornhill House", "Thorncliff House"),
        ("zh", "天黑时，陆鸣川才回来。", "陆鸣川", "陆明川"),
        ("zh", "天黑时，陆明轩才回来。", "陆明轩", "陆明川"),
        ("zh", "赵魁说道：“盐船走了。”", "赵魁", "赵奎"),
        ("zh", "夜里，他们回到凤鸣亭。", "凤鸣亭", "凤栖亭"),
        ("zh", "周衡字子安，贩盐为生。", "子安", "子平"),
        ("zh", "那只叫雪球的黑猫又在啃鱼干。", "雪球", "雪团"),
    ],
)
def test_a_name_that_drifts_is_set_beside_the_usual_one(code, sentence, odd, usual):
    story, [slip] = found(code, sentence, checked=[3])
    assert odd in story.text(slip.at) and usual in story.text(slip.evidence[0])
    assert odd in slip.message and usual in slip.message


@pytest.mark.parametrize(
    ("code", "sentence"),
    [
        ("en", "The note was signed by her sister, Harriet Pell."),
        ("en", "The note was signed by Edmund Pell."),
        ("en", "They met a certain Harriet Pell."),
        ("en", "It was Thornhill House, and not Thorncliff House at all."),
        ("en", "The clerk had misspelt it as Kestirth."),
        ("en", "He had been promoted, and they drank to General Ashby."),
        ("en", "They dined with the Kestriths."),
        ("en", "The miller came out with his spaniel, Thistle."),
        ("zh", "他有个弟弟陆明轩，在城里读书。"),
        ("zh", "来人名叫陆明轩。"),
        ("zh", "陆明轩和陆明川一起来了。"),
        ("zh", "账房把他的名字写成了陆鸣川。"),
        ("zh", "陆明明知道不对。"),
        ("zh", "他望着亭子出神。"),
    ],
)
def test_relatives_strangers_and_explained_names_are_no_slips(code, sentence):
    assert found(code, sentence)[1] == []


@pytest.mark.parametrize(
    ("code", "earlier", "later", "odd"),
    [
        ("zh", "山顶有一座锁云塔。他们绕过锁云塔，走了。", "镇云塔的碎砖堆在山顶。", "镇云塔"),
        ("zh", "他的刀名叫断潮。他很爱惜断潮。", "这把斩潮刀很值钱。", "斩潮刀"),
        ("en", "Her name was Laurette Bradley. " + "We all asked Lauretta to sing. " * 4, "", "Lauretta"),
    ],
)
def test_a_name_that_the_reader_passes_over_may_drift_too(code, earlier, later, odd):
    story = story_of([OPENING[code], earlier, FILLER[code], later or FILLER[code]], code)
    assert [story.text(slip.at) for slip in slips_of(RULE, story)] == [odd]


def test_a_misspelling_is_found_however_many_names_the_rest_of_a_long_book_has():
    given = "杰伟强磊军洋勇涛超刚平辉鹏华飞鑫波斌宇浩"
    crowds = [
        "".join(f"{surname}{one}说道：“好。”" for one in given)
        for surname in "王李张刘陈杨黄吴徐孙马朱胡郭何"
    ]
    chapters = [*crowds, *["雨停了。"] * 20, OPENING["zh"], FILLER["zh"], "天黑时，陆鸣川才回来。"]
    story = story_of(chapters, "zh", checked=[len(chapters)])
    assert [story.text(slip.at) for slip in slips_of(RULE, story)] == ["陆鸣川"]


def test_a_name_in_the_authors_notes_is_meant():
    assert found("en", "The note was signed by Harriet Pell.", notes=["Harriet Pell runs the mill."])[1] == []


def test_a_misspelling_is_one_topic_wherever_it_stands():
    _, slips = found("en", "They paid Kestirth. Then they thanked Kestirth.")
    story = story_of(["They paid Kestirth.", OPENING["en"]], "en")
    [early] = slips_of(RULE, story)
    assert len(slips) == 2 and {slip.topic for slip in slips} == {early.topic}
    assert story.text(early.evidence[0]) == "Kestirth"
