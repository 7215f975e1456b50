"""People, places, groups and things in Chinese prose."""

import json

import pytest

from novelmem.language.interface import language
from novelmem.reading import stages
from novelmem.reading.bearers import Bearers
from reading.pages import pages_of, table_of


def mentions(*chapters):
    """For each chapter, the words that mention a name, each with the name."""
    return [
        [(page.text[one.start : one.end], one.name) for one in page.mentions if one.how != "pronoun"]
        for page in pages_of(chapters, "zh")
    ]


def people(*chapters, as_of=None):
    """Each person's names, as they are linked by the chapter at that index."""
    table, bearers = table_of(chapters, "zh"), Bearers()
    for link in table.links:
        if as_of is None or link.since <= as_of:
            bearers.join(link.name, link.other)
    used = {name for chapter in mentions(*chapters) for _, name in chapter}
    groups = {}
    for name in table.names:
        if name.kind == "person" and name.text in used:
            groups.setdefault(bearers.root(name.text), set()).add(name.text)
    return {frozenset(group) for group in groups.values()}


def cast(*groups):
    return {frozenset(group.split()) for group in groups}


def kinds(*chapters):
    return {name.text: name.kind for name in table_of(chapters, "zh").names}


THREE_NAMES = """唐晚晴推开门，她的伞还在滴水。
“唐小姐，请坐。”
唐晚晴点点头，坐了下来。
“晚晴，你瘦了。”
唐晚晴笑道：“哪有。”"""

TWO_BROTHERS = """郑国栋放下茶杯，他一夜没睡。
“郑先生，车备好了。”
郑国栋点点头：“走吧。”
郑国梁从楼上下来，他比哥哥高半个头。
“郑先生，您的信。”
郑国梁摆摆手：“放着。”"""


def test_one_woman_has_three_names_and_two_men_share_one():
    assert people(THREE_NAMES, TWO_BROTHERS) == cast("唐晚晴 唐小姐 晚晴", "郑国栋", "郑国梁")


def test_a_given_name_that_two_people_have_joins_neither():
    text = "刘志远说：“走吧。”\n吴志远摇摇头：“再等等。”\n“志远！”有人喊。\n刘志远和吴志远一齐回头。"
    assert people(text) == cast("刘志远", "吴志远")


def test_a_wife_is_not_her_husband():
    text = "潘世昌说：“开饭吧。”\n潘太太点点头：“这就来。”\n潘世昌叹了口气。潘太太笑了。"
    assert people(text) == cast("潘世昌", "潘太太")


def test_a_title_spoken_by_a_namesake_is_someone_else():
    text = "韩立秋问：“韩师叔在吗？”\n韩师叔笑道：“进来。”\n韩立秋对韩师叔行了一礼。"
    assert people(text) == cast("韩立秋", "韩师叔")


def test_a_family_s_title_is_not_given_to_the_one_member_with_a_full_name():
    text = "杜家的人都到了。杜秀才说：“关门。”\n杜家的狗叫个不停。杜文彬笑道：“怕什么。”"
    assert people(text) == cast("杜秀才", "杜文彬")


def test_a_name_that_is_also_a_common_word():
    text = """“我先走了。”高峰说。
高峰站起身，拿上外套。
下班高峰，路上堵得厉害。
“等等我。”高峰喊道。
那是他事业的一个高峰。"""
    (page,) = pages_of([text], "zh")
    lines = [text.count("\n", 0, one.start) for one in page.mentions if one.how == "name"]
    assert lines == [0, 1, 3]


def test_a_common_word_alone_is_no_name():
    assert kinds("下班高峰，路上堵得厉害。白云飘过山顶，方圆十里没有人家。他的高峰已经过去了。") == {}


def test_a_name_is_not_found_across_two_words():
    text = "王安说：“陛下还没起。”\n王安叹了口气。\n国王安排了别的事。"
    assert mentions(text) == [[("王安", "王安")] * 2]


def test_any_word_that_keeps_speaking_is_a_name():
    text = "琥珀笑道：“你来了。”\n虎妮道：“来了。”\n琥珀道：“坐罢。”\n虎妮道：“不坐。”\n琥珀叹道：“随你。”"
    assert people(text) == cast("琥珀", "虎妮")


def test_gestures_and_roles_are_not_names():
    text = (
        "邵文渊作揖道：“请。”店家道：“客官请。”\n" * 4 + "邵文渊道：“好。”众人道：“好。”三人道：“好。”\n" * 4
    )
    assert people(text) == cast("邵文渊")


def test_a_courtesy_name_and_a_style():
    first = "城中有一人，姓裴名衡，字子固，号东篱居士。裴衡曰：“吾老矣。”子固大笑。"
    second = "众皆曰：“非裴子固不可。”东篱居士曰：“诺。”"
    assert people(first, second) == cast("裴衡 子固 东篱居士 裴子固")


def test_classical_prose_clips_a_name_to_its_last_character():
    (found,) = mentions("邓骁引兵至城下。邓骁曰：“何不降之？”守者不应。骁大怒，急攻之。骁曰：“破之必矣。”")
    assert found == [("邓骁", "邓骁")] * 2 + [("骁", "邓骁")] * 2


def test_an_epithet_that_goes_with_one_name():
    first = "只见一人进来，正是钻天鼠蒋安。蒋安道：“哥哥何在？”"
    second = "次日，钻天鼠蒋安下山去了。那钻天鼠蒋安本是个飞檐走壁的人。蒋安道：“且去。”"
    assert people(first, second) == cast("蒋安 钻天鼠")


def test_a_nickname_of_someone_whose_name_ends_like_a_place():
    text = "李青山，外号铁头。李青山说：“跟我来。”\n铁头笑道：“怕什么。”"
    assert people(text) == cast("李青山 铁头")


def test_a_link_that_the_story_reveals_waits_for_its_chapter():
    chapters = [
        "夜枭冷笑：“你来晚了。”\n夜枭说：“东西归我。”\n夜枭道：“告辞。”",
        "孟怀瑾说：“昨夜我在书房。”\n孟怀瑾笑了笑。",
        "面具落在地上。原来夜枭就是孟怀瑾。",
    ]
    assert people(*chapters, as_of=1) == cast("夜枭", "孟怀瑾")
    assert people(*chapters, as_of=2) == cast("夜枭 孟怀瑾")


@pytest.mark.parametrize(
    "guess", ["难道卢思齐就是孟怀瑾？", "有人怀疑，卢思齐就是孟怀瑾。", "卢思齐就是孟怀瑾的同学。"]
)
def test_a_guess_at_an_identity_links_nobody(guess):
    text = f"卢思齐说：“早。”\n孟怀瑾说：“早。”\n{guess}"
    assert people(text) == cast("卢思齐", "孟怀瑾")


def test_foreign_names_and_their_parts():
    text = """艾琳·沃特森推开了门。
“一杯麦酒。”艾琳说。
托马斯·沃特森抬起头。“你来了。”托马斯说。
“沃特森一家都在。”莫德雷德笑道。"""
    assert people(text) == cast("艾琳·沃特森 艾琳", "托马斯·沃特森 托马斯", "莫德雷德")


def test_a_name_in_the_latin_alphabet_is_a_person():
    text = '雨停了。\n"The zircon sextant is mine," said Quillabeth. Then Quillabeth locked the sextant away.'
    assert kinds(text) == {"Quillabeth": "person"}
    assert people("Linda笑着说：“你还是老样子。”她掏出iPhone看了一眼。") == cast("Linda")


def test_places_groups_and_things():
    text = """邱远舟来到落霞镇，拜入了玄霜宗。玄霜宗的弟子都住在望月峰上。
邱远舟拔出赤霄剑，又翻开《太虚诀》。
他们抵达了艾尔多利亚。艾尔多利亚是精灵的都城。"""
    assert kinds(text).items() >= {
        ("邱远舟", "person"),
        ("落霞镇", "place"),
        ("望月峰", "place"),
        ("艾尔多利亚", "place"),
        ("玄霜宗", "group"),
        ("赤霄剑", "thing"),
        ("太虚诀", "thing"),
    }


def test_a_slip_in_a_known_name_is_a_name_of_its_own():
    first = "董云岫说：“坐。”\n董云岫笑了笑。\n董云岫点点头。"
    assert people(first, "这封信是董云袖的。董云袖说：“给我。”") == cast("董云岫", "董云袖")


def test_traditional_script_keeps_its_spelling_and_joins_the_simplified():
    traditional = "陳曉東說：「走吧。」\n「陳先生，請留步。」\n陳曉東搖搖頭：「不了。」"
    assert people(traditional) == cast("陳曉東 陳先生")
    assert people(traditional, "陈晓东说：“到了。”") == cast("陳曉東 陳先生 陈晓东")


def test_gender_comes_from_pronouns_and_titles():
    genders = {name.text: name.gender for name in table_of([THREE_NAMES, TWO_BROTHERS], "zh").names}
    assert (genders["唐晚晴"], genders["晚晴"], genders["郑国栋"]) == ("female", "female", "male")


def test_cached_sightings_give_the_same_table():
    sightings = [stages.scan(text, "zh").names for text in (THREE_NAMES, TWO_BROTHERS)]
    link_names = language("zh").link_names
    assert link_names(json.loads(json.dumps(sightings))) == link_names(sightings)


def test_an_edit_that_names_nobody_leaves_the_table_alone():
    edited = THREE_NAMES.replace("她的伞还在滴水", "她的鞋上全是泥") + "\n窗外的雨又大了起来。"
    assert table_of([edited, TWO_BROTHERS], "zh") == table_of([THREE_NAMES, TWO_BROTHERS], "zh")


@pytest.mark.parametrize("text", ["", "林", "字", "姓林名", "就是", "\0，名叫", "𠀀𠀁。"])
def test_scraps_name_nobody(text):
    assert people(text) == set()
