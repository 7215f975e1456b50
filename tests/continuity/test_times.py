import pytest

from novelmem.continuity.rules import calendar, whereabouts
from stories import slips_of, story_of
from test_laws import OPENING

PLACES = {
    "en": " They had lived in London and in Paris, and went from London to Paris.",
    "zh": "他们从洛阳来，到长安去，住在洛阳，也住过长安。",
}
STAYS = {"en": " Mara swept the kitchen.", "zh": "林晚扫了扫地。"}
DINES = {"en": "Mara cut the bread. Tobin poured the tea.", "zh": "林晚切了饼。周平端起茶壶。"}


def quoted(rule, code, *chapters, notes=()):
    story = story_of([OPENING[code] + PLACES[code], *chapters], code, notes)
    return [story.text(slip.at) for slip in slips_of(rule.RULE, story)]


@pytest.mark.parametrize(
    ("code", "text", "slips"),
    [
        ("en", "The letter was dated June 31st.", ["June 31st"]),
        ("en", "She was born on 29 February 1900.", ["29 February 1900"]),
        ("en", "She was born on 29 February 1904.", []),
        ("en", "He left on Monday, 4 July 1976.", ["Monday, 4 July 1976"]),
        ("en", "He left on Sunday, 4 July 1976.", []),
        ("en", "The armies met on Monday, 26 August 1812.", []),
        ("en", "He came on Monday, May 3rd. He left on Friday, May 6th.", ["Friday, May 6th"]),
        ("en", "He came on Monday, May 3rd. He left on Thursday, May 6th.", []),
        ("en", "It was Monday. She read. The next morning, Friday, it rained.", ["next morning, Friday"]),
        ("en", "It was Monday. She read. The next morning, Tuesday, it rained.", []),
        ("en", "It was Monday. Some days passed. The next morning, Friday, it rained.", []),
        ("en", 'It was Monday. "Tomorrow is Sunday," he said.', ["Tomorrow is Sunday"]),
        ("en", '"It is Monday," said Mara.\n\n"It is Sunday," said Tobin.', []),
        ("en", "It was January. She went out. The summer sun beat on the road.", ["summer sun"]),
        ("en", "It was January. Months went by. The summer sun beat on the road.", []),
        ("en", "It was January. She remembered the summer sun on the road.", []),
        ("zh", "信是六月三十一日写的。", ["六月三十一日"]),
        ("zh", "信是二月三十日写的。", []),
        ("zh", "2008年8月8日，星期一，他到了。", ["2008年8月8日，星期一"]),
        ("zh", "2008年8月8日，星期五，他到了。", []),
        ("zh", "今天是星期一。她看了会儿书。第二天是星期五。", ["第二天是星期五"]),
        ("zh", "今天是星期一。她看了会儿书。第二天是星期二。", []),
        ("zh", "正值隆冬。她出了门。盛夏的阳光晒着路面。", ["盛夏的阳光"]),
        ("zh", "正值隆冬。半年后她出了门。盛夏的阳光晒着路面。", []),
        ("zh", "今夜是初一。她出了门。天上挂着一轮满月。", ["一轮满月"]),
    ],
)
def test_the_calendar(code, text, slips):
    assert quoted(calendar, code, text) == slips


@pytest.mark.parametrize(
    ("code", "away", "back", "name"),
    [
        ("en", "Tobin had sailed for India.", "Tobin came home in the rain.", "Tobin"),
        ("en", "Tobin was thrown into prison.", "Tobin was released at dawn.", "Tobin"),
        ("en", "Tobin had sailed for India.", "Two years passed.", "Tobin"),
        ("zh", "周平已远在岭南。", "周平连夜赶了回来。", "周平"),
        ("zh", "周平被关进了大牢。", "周平被放了出来。", "周平"),
    ],
)
def test_the_absent_act_only_once_they_are_back(code, away, back, name):
    assert quoted(whereabouts, code, away + STAYS[code], DINES[code]) == [name]
    assert quoted(whereabouts, code, away + STAYS[code], back, DINES[code]) == []


def test_a_prisoner_may_act_in_prison():
    assert (
        quoted(whereabouts, "en", "Tobin was in jail." + STAYS["en"], "The cell was cold. " + DINES["en"])
        == []
    )


def test_a_note_can_put_someone_away():
    assert quoted(whereabouts, "en", DINES["en"], notes=["Tobin is in prison."]) == ["Tobin"]


@pytest.mark.parametrize(
    ("code", "first", "second", "other"),
    [
        ("en", "Mara sat in London. ", "At that very moment {} was dining in Paris.", ("Mara", "Tobin")),
        ("zh", "林晚在洛阳喝茶。", "同一时刻，{}在长安看戏。", ("林晚", "周平")),
    ],
)
def test_one_person_is_not_in_two_places_at_once(code, first, second, other):
    same, another = map(second.format, other)
    assert quoted(whereabouts, code, first + same) == [same]
    assert quoted(whereabouts, code, first + another) == []
