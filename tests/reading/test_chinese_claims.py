import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from novelmem.language.chinese.claims import find_claims
from novelmem.language.interface import language
from novelmem.reading import stages
from novelmem.reading.records import Name
from novelmem.reading.sentences import split_sentences
from reading.pages import pages_of

NAMES = [
    Name("林晚", "person", "female"),
    Name("苏婉", "person", "female"),
    Name("周衡", "person", "male"),
    Name("赵铁山", "person", "male"),
    Name("青州", "place"),
    Name("云城", "place"),
    Name("玄天宗", "group"),
    Name("霜华剑", "thing"),
]
FACT = ("narrated", "said", "remembered")


def page(text, ladders=None):
    """As an author's note is read: the names are known, and there is no other context."""
    names = {name.text: name for name in NAMES if name.text in text}
    known = stages.Known(names, {name: name for name in names}, None)
    return stages.page_of(
        text, split_sentences(text, language("zh").sentence_ends), known, "zh", ladders or {}
    )


def facts(claims):
    return [f"{c.subject}/{c.attribute}/{c.aspect}/{c.value}" for c in claims if c.mode in FACT]


def shown(text, ladders=None):
    return set(facts(find_claims(page(text, ladders))))


@pytest.mark.parametrize(
    "text",
    [
        "周衡已死。",
        "周衡死于第五章。",
        "周衡三年前就死了。",
        "周衡因车祸去世。",
        "周衡咽下了最后一口气。",
        "周衡再也没有醒来。",
        "周衡被赵铁山一剑穿心，当场毙命。",
        "赵铁山一剑刺穿了周衡的心脏。",
        "赵铁山一刀结果了周衡的性命。",
        "交马三合，赵铁山斩周衡于马下。",
        "周衡措手不及，被赵铁山手起一刀，砍于马下。",
        "林晚站在周衡的墓碑前。",
        "周衡死后，林晚再没笑过。",
        "“周衡死了。”林晚说。",
        "周衡**死了**。",
    ],
)
def test_a_death_is_found_and_is_the_victims_alone(text):
    assert {fact for fact in shown(text) if "/life/" in fact} == {"周衡/life//dead"}


@pytest.mark.parametrize(
    "text",
    [
        "周衡的马死了。",
        "周衡死了父亲。",
        "周衡死死盯着她。",
        "周衡宁死不屈。",
        "周衡快死了。",
        "周衡被赵铁山追杀。",
        "赵铁山喝左右将周衡斩讫报来。",
        "周衡养了一条狗，去年死了。",
        "周衡一脚踢去，对手飞出擂台，当场身亡。",
        "赵铁山杀了周衡的父亲。",
        "赵铁山杀了周衡一个措手不及。",
        "赵铁山没能杀死周衡。",
        "杀了周衡，林晚就能离开。",
        "周衡投河自尽，被人救起。",
        "林晚没有找到周衡的尸体。",
        "“周衡死了吗？”林晚问。",
    ],
)
def test_the_living_are_not_buried(text):
    assert "周衡/life//dead" not in shown(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("林晚的眼睛是灰色的。", "林晚/appearance/眼睛/灰色"),
        ("周衡望着林晚那双漆黑的眸子。", "林晚/appearance/眼睛/漆黑"),
        ("林晚抬起头，灰色的眸子里满是泪水。", "林晚/appearance/眼睛/灰色"),
        ("林晚把金色的长发扎了起来。", "林晚/appearance/头发/金色的长发"),
        ("周衡左脸有一道长长的疤。", "周衡/appearance/疤/左脸有一道长长的疤"),
        ("周衡失去了左臂。", "周衡/appearance/残疾/失去了左臂"),
        ("为首一将，身长八尺，乃周衡也。", "周衡/appearance/身高/八尺"),
        ("林晚今年刚满十八岁。", "林晚/age//18"),
        ("十八岁的林晚站在门口。", "林晚/age//18"),
        ("“我今年二十五了。”周衡说。", "周衡/age//25"),
        (
            "林晚：十七岁，黑发，左撇子。",
            "林晚/age//17 林晚/appearance/头发/黑发 林晚/appearance/惯用手/左撇子",
        ),
        ("周衡有三个儿子。", "周衡/count/儿子/3"),
        ("玄天宗有三千弟子。", "玄天宗/count/弟子/3000"),
        ("林晚是周衡的妹妹。", "周衡/kin/妹妹/林晚"),
        ("周衡有个妹妹，名叫林晚。", "周衡/kin/妹妹/林晚"),
        ("周衡有一个妹妹。", "周衡/kin/妹妹/"),
        ("林晚乃赵铁山之女也。", "赵铁山/kin/女儿/林晚"),
        ("林晚和周衡是兄妹。", "周衡/kin/妹妹/林晚 林晚/kin/哥哥/周衡"),
        ("周衡与林晚成了亲。", "周衡/kin/妻子/林晚 林晚/kin/丈夫/周衡"),
        ("林晚拜赵铁山为师。", "林晚/kin/师父/赵铁山"),
        ("林晚是一名外科医生。", "林晚/role//外科医生"),
        ("玄天宗的掌门是周衡。", "周衡/role//玄天宗的掌门"),
        ("是玄天宗的长老，赵铁山。", "赵铁山/role//玄天宗的长老"),
        ("林晚住在青州的土地庙里。", "林晚/place/lives/土地庙"),
        ("青州太守周衡引兵来迎。", "周衡/role//青州太守"),
        ("霜华剑属于林晚。", "林晚/holds/has/霜华剑"),
        ("林晚把霜华剑交给了周衡。", "林晚/holds/gone/霜华剑 周衡/holds/has/霜华剑"),
        ("林晚的玉佩被周衡抢走了。", "林晚/holds/gone/玉佩 周衡/holds/has/玉佩"),
        ("林晚的玉佩丢了。", "林晚/holds/gone/玉佩 玉佩/state//lost"),
        ("霜华剑沉入了湖底。", "霜华剑/state//lost"),
        ("霜华剑已毁。", "霜华剑/state//destroyed"),
        ("玉佩掉在地上，摔成了两半。", "玉佩/state//destroyed"),
        ("林晚住在青州。", "林晚/place/lives/青州"),
        ("林晚离开青州，在云城住了下来。", "林晚/place/lives/云城"),
        ("三年后，林晚回到了青州。", "/time//三年后 林晚/place/at/青州"),
        ("林晚从炼气期突破到了筑基期。", "林晚/rank//筑基期"),
        ("林晚打不过筑基期的周衡。", "周衡/rank//筑基期"),
        ("林晚得知周衡是凶手。", "林晚/knows//周衡是凶手"),
        ("周衡告诉林晚，赵铁山是内奸。", "林晚/knows//赵铁山是内奸"),
        ("只有掌门才能打开禁地。", "/rule//只有掌门才能打开禁地"),
        ("魔法不能让死人复活。", "/rule//魔法不能让死人复活"),
        ("這個時候，林晚的頭髮是紅色的。", "林晚/appearance/頭髮/紅色"),
    ],
)
def test_what_a_sentence_states(text, expected):
    assert shown(text) == set(expected.split())


@pytest.mark.parametrize(
    "text",
    [
        "林晚哭红了眼睛。",
        "林晚对上一双漆黑的眸子。",
        "林晚摸着小猫，碧绿的眼睛一眨不眨。",
        "林晚挽着一个身材高大的男人。",
        "林晚的弟弟五岁。",
        "林晚看上去二十来岁。",
        "林晚是周衡的妹妹的朋友。",
        "林晚不想嫁给周衡。",
        "林晚去看医生。",
        "林晚拿出手机。",
        "林晚挨了一刀。",
        "林晚得到了周衡的信任。",
        "霜华剑斩断了铁链。",
        "林晚的父母住在青州。",
        "林晚的实力堪比金丹期。",
        "林晚踏入了秘境。",
        "林晚发现天已经黑了。",
        "每个人都要了一碗面。",
    ],
)
def test_what_only_looks_like_a_fact(text):
    assert shown(text) == set()


@pytest.mark.parametrize(
    ("text", "mode"),
    [
        ("周衡死了。", "narrated"),
        ("“周衡死了。”林晚说。", "said"),
        ("林晚听说周衡死了。", "said"),
        ("当年周衡死在了战场上。", "remembered"),
        ("林晚做了一个梦。周衡死了。", "dreamt"),
        ("林晚梦见周衡死了。", "dreamt"),
        ("林晚睡梦中听得喊声。周衡死了。", "narrated"),
        ("林晚做了一个梦。" + "风吹过院子。" * 31 + "周衡死了。", "narrated"),
        ("如果周衡死了，她怎么办。", "supposed"),
        ("周衡差点死了。", "supposed"),
        ("“周衡死了。”林晚撒谎道。", "doubted"),
        ("林晚以为周衡死了。", "doubted"),
        ("周衡累死了。", "figurative"),
        ("周衡并未身亡。", "negated"),
    ],
)
def test_modes(text, mode):
    assert [claim.mode for claim in find_claims(page(text)) if claim.attribute == "life"] == [mode]


def test_a_speech_names_its_speaker():
    assert [claim.speaker for claim in find_claims(page("“周衡死了。”林晚说。"))] == ["林晚"]


def test_a_dream_ends_on_waking():
    text = "林晚梦见一场大火。\n\n周衡死了。\n\n林晚猛地惊醒。\n\n林晚住在青州。"
    assert [(c.attribute, c.mode) for c in find_claims(page(text))] == [
        ("life", "dreamt"),
        ("place", "narrated"),
    ]


def homes(*paragraphs):
    return [c.mode for c in find_claims(page("\n\n".join(paragraphs))) if c.attribute == "place"]


@pytest.mark.parametrize(
    "entry", ["那一年她才八岁。", "八岁那年，家乡发了大水。", "那是十年前的事了。", "她陷入了回忆。"]
)
@pytest.mark.parametrize("back", ["林晚叹了口气。", "敲门声把她拉回现实。"])
def test_a_flashback_that_is_announced_runs_until_the_return(entry, back):
    memory = ["院子里满是落叶。", "“林晚，回来吃饭！”", "周衡住在青州。"]
    assert homes("林晚推开窗。", entry, *memory, back, "苏婉住在云城。") == ["remembered", "narrated"]


def test_a_flashback_goes_on_with_what_came_of_it():
    memory = ["那年她八岁。院子里满是落叶。", "后来水退了。周衡住在青州。"]
    assert homes("林晚推开窗。", *memory, "苏婉住在云城。") == ["remembered", "narrated"]


@pytest.mark.parametrize(
    "before",
    [
        "家乡发过大水。那年她八岁。",
        "那年她八岁。院子里满是落叶。",
        "“那年我八岁。”",
        "那年冬天格外冷。",
        "那年她八岁。\n\n* * *",
    ],
)
def test_the_present_is_not_taken_for_a_flashback(before):
    assert homes("林晚推开窗。", before, "周衡住在青州。", "林晚叹了口气。") == ["narrated"]


def test_a_flashback_with_no_return_in_sight_stays_in_its_paragraph():
    assert homes("林晚推开窗。", "那年她八岁。", "周衡住在青州。") == ["narrated"]


def test_a_sword_then_a_horse_and_a_move():
    chapters = [
        "林晚住在青州城。林晚有一把剑。林晚说：“走吧。”她回头看了看青州城。",
        "林晚笑道：“好马。”林晚买了一匹马。林晚从青州城搬到了云梦城。云梦城很大，人人都爱云梦城。",
    ]
    assert [fact for each in pages_of(chapters, "zh") for fact in facts(find_claims(each))] == [
        "林晚/place/lives/青州城",
        "林晚/holds/has/剑",
        "林晚/holds/has/马",
        "林晚/place/lives/云梦城",
    ]


def test_a_title_is_noted_once_a_chapter():
    assert facts(find_claims(page("掌门周衡来了。掌门周衡坐下。"))) == ["周衡/role//掌门"]


LADDERS = {"星阶": ["萤火境", "皓月境", "S+"], "军衔": ["少尉", "上尉"], "": ["", "$x ("]}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("林晚突破到了皓月境。", "林晚/rank/星阶/皓月境"),
        ("林晚还停在萤火后期。", "林晚/rank/星阶/萤火境"),
        ("林晚从萤火境晋升到皓月境。", "林晚/rank/星阶/皓月境"),
        ("林晚的星阶是S+。", "林晚/rank/星阶/S+"),
        ("周衡被降为少尉。", "周衡/rank/军衔/少尉"),
        ("林晚想突破到皓月境。", ""),
        ("林晚打败了一个皓月境的修士。", ""),
    ],
)
def test_the_authors_ladders(text, expected):
    assert shown(text, LADDERS) == set(expected.split())


@pytest.mark.parametrize(
    "text",
    [
        "",
        "He died.",
        "林晚\x00死了\U000f0001的妹妹。",
        "林晚" + "已经也都" * 1500 + "死",
        "林晚的妹妹" * 1200,
        "林晚，" + "一" * 6000 + "岁",
        "林晚把剑，" * 1200,
        "“林晚死了”" * 1000,
    ],
    ids=range(8),
)
def test_odd_text_gives_only_claims_that_lie_in_it(text):
    odd = page(text)
    assert all(0 <= claim.start < claim.end <= len(odd.text) for claim in find_claims(odd))


WORDS = [
    *[
        "林晚",
        "周衡",
        "青州",
        "玄天宗",
        "霜华剑",
        "我",
        "她",
        "他",
        "的",
        "是",
        "了",
        "被",
        "把",
        "和",
        "有",
        "在",
        "不",
        "死",
        "杀",
        "给",
        "一把",
        "剑",
        "丢",
        "断",
        "妹妹",
        "掌门",
        "灰色",
        "眼睛",
    ],
    *[
        "十二",
        "〇",
        "岁",
        "筑基期",
        "少尉",
        "得知",
        "告诉",
        "自己",
        "住在",
        "梦见",
        "如果",
        "说",
        "，",
        "。",
        "？",
        "“",
        "”",
        "《",
        "》",
        "*",
    ],
    "\n",
]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(WORDS), max_size=30))
def test_every_claim_cites_a_sentence_and_a_known_name(words):
    read = page("".join(words), LADDERS)
    spans = {(sentence.start, sentence.end) for sentence in read.sentences}
    for claim in find_claims(read):
        assert (claim.start, claim.end) in spans
        assert claim.value or claim.attribute == "kin"
        assert claim.subject in read.names or claim.attribute in ("state", "count", "rule", "time")
        assert (claim.subject + claim.aspect + claim.value).isprintable()
