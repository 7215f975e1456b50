import pytest

from novelmem.continuity.impact import impact_of_change, impact_of_edit, impact_of_text
from novelmem.errors import InputError
from novelmem.folder.chapter_files import parse_chapter
from novelmem.folder.layout import Folder
from novels import add, edit, file_of, files_in

LATER = {
    "en": [
        "Mara drew the sword and laid it on the table.",
        "Edith left flowers on Tobin's grave.",
        "Mara rubbed her green eyes.",
        "Mara turned the brass key in the vestry door.",
        "Edith counted the twelve barrels again.",
        "Mara knew by now that the verger had poisoned the cistern.",
    ],
    "zh": [
        "林晚拔出剑，放在桌上。",
        "苏青禾在周衡的坟前放了一束花。",
        "林晚揉了揉灰色的眼睛。",
        "林晚用钥匙打开了后殿的门。",
        "苏青禾把那十二桶灯油又数了一遍。",
        "林晚早已知道庙祝在水井里下毒。",
    ],
}
SWORD, GRAVE, EYES, KEY, BARRELS, SECRET = range(6)
EARLIER = {
    "en": [
        "Edith gave Mara the brass key.",
        "The cellar held twelve barrels.",
        '"The verger poisoned the cistern," Edith whispered.',
    ],
    "zh": ["苏青禾把钥匙交给了林晚。", "地窖里存着十二桶灯油。", "苏青禾低声道：“是庙祝在水井里下毒。”"],
}


@pytest.fixture
def novel(request, code):
    book = request.getfixturevalue("book" if code == "en" else "chinese")
    add(file_of(book, 3), "\n\n".join(EARLIER[code]))
    add(file_of(book, 6), "\n\n".join(LATER[code]))
    book.sync()
    return book


def asked(book, impact, *arguments):
    return book._desk.view(lambda view: impact(view, *arguments))


def edited(book, chapter, old, new):
    edit(file_of(book, chapter), old, new)
    return asked(book, impact_of_edit, Folder(book.path), chapter, None)


def proposed(book, chapter, old, new):
    text = file_of(book, chapter).read_text(encoding="utf-8")
    assert old in text
    return asked(book, impact_of_text, chapter, parse_chapter("new.md", text.replace(old, new)))


def quotes(found):
    return [each.at.quote for each in found]


EDITS = {
    "en": [
        (3, EARLIER["en"][0], "", KEY),
        (3, "Edith gave Mara", "Edith did not give Mara", KEY),
        (2, "a sword", "a spear", SWORD),
        (4, "Mara moved to Thornby.", "Mara moved to Thornby. Mara lost the sword on the way.", SWORD),
        (5, "Tobin Hale died that night.", "Tobin Hale swam ashore that night.", GRAVE),
        (1, "green eyes", "brown eyes", EYES),
        (3, "twelve", "twenty", BARRELS),
        (3, EARLIER["en"][2], "", SECRET),
        (2, "quarrelled over", "squabbled above", None),
        (2, "Mara bought a sword from the smith.", "From the smith, Mara got herself a sword.", None),
        (3, "twelve", "12", None),
        (5, "Tobin Hale died that night.", "That was the night when Tobin Hale drowned.", None),
    ],
    "zh": [
        (3, EARLIER["zh"][0], "", KEY),
        (2, "剑", "枪", SWORD),
        (5, "周衡死了。", "周衡游上了岸。", GRAVE),
        (1, "灰色", "蓝色", EYES),
        (3, "十二", "二十", BARRELS),
        (3, EARLIER["zh"][2], "", SECRET),
        (2, "一直到中午才散", "到了晌午方才散去", None),
    ],
}


@pytest.mark.parametrize("code", ["en", "zh"])
def test_a_proposed_text_lists_just_what_relies_on_its_change(novel, code):
    kept = files_in(novel.path)
    for chapter, old, new, wanted in EDITS[code]:
        found = proposed(novel, chapter, old, new)
        assert quotes(found) == ([] if wanted is None else [LATER[code][wanted]]), (old, new)
    assert files_in(novel.path) == kept


WISHES = {
    "en": [
        ("Tobin doesn't die", "Tobin Hale died", GRAVE),
        ("Tobin survives", "Tobin Hale died", GRAVE),
        ("the sword becomes a spear", "Mara bought a sword", SWORD),
        ("Mara never gets the key", "Edith gave Mara", KEY),
        ("Mara's eyes are blue", "Mara had green", EYES),
        ("twenty barrels instead of twelve", "The cellar held", BARRELS),
        ("the verger didn't poison the cistern", '"The verger', SECRET),
    ],
    "zh": [
        ("周衡没有死", "周衡死了", GRAVE),
        ("把剑改成枪", "林晚买了一把剑", SWORD),
        ("林晚没有得到钥匙", "苏青禾把钥匙", KEY),
        ("林晚的眼睛是蓝色的", "林晚的眼睛", EYES),
        ("庙祝没有下毒", "苏青禾低声道", SECRET),
    ],
}


@pytest.mark.parametrize("code", ["en", "zh"])
def test_a_change_in_words_runs_from_where_the_book_establishes_it(novel, code):
    for change, before, wanted in WISHES[code]:
        found = asked(novel, impact_of_change, change, None)
        assert LATER[code][wanted] in quotes(found), change
        assert len(found) <= 3 and found[0].before.startswith(before), change
        assert found[0].after == change


@pytest.mark.parametrize(
    ("code", "old", "new", "name"),
    [
        ("en", "Mara moved to Thornby.", "Edith Crane died.", "Edith"),
        ("zh", "林晚搬到了云州。", "苏青禾死了。", "苏青禾"),
    ],
)
def test_a_death_that_is_added_lists_their_later_acts(novel, old, new, name):
    found = edited(novel, 4, old, new)
    assert {each.at.chapter for each in found} == {5, 6}
    assert all(name in each.at.quote and name in each.reason and each.after == new for each in found)
    assert quotes(asked(novel, impact_of_change, new, 6)) == [e.at.quote for e in found if e.at.chapter == 6]


@pytest.mark.parametrize(("code", "old", "new"), [("en", "Edith", "Agnes"), ("zh", "苏青禾", "苏红叶")])
def test_a_new_name_lists_a_few_uses_of_the_old_in_each_chapter(novel, old, new):
    add(file_of(novel, 5), "\n\n".join([LATER["en" if old.isascii() else "zh"][GRAVE]] * 9))
    found = edited(novel, 3, old, new)
    assert all(old in each.at.quote and new in each.reason for each in found)
    assert [each.at.chapter for each in found].count(5) == 3
    assert [each.strength for each in found] == sorted((each.strength for each in found), reverse=True)


@pytest.mark.parametrize("code", ["en", "zh"])
def test_a_deleted_chapter_is_named_by_its_id(novel, code):
    key = novel.chapters()[2].id
    file_of(novel, 3).unlink()
    found = asked(novel, impact_of_edit, Folder(novel.path), key, None)
    assert {LATER[code][KEY], LATER[code][SECRET]} <= set(quotes(found))
    assert any(
        each.at.chapter == 4 and ("introduced" in each.reason or "苏青禾" in each.reason) for each in found
    )


@pytest.mark.parametrize("code", ["en"])
def test_an_older_version_can_be_named(novel):
    edited(novel, 2, "a sword", "a spear")
    assert edited(novel, 2, "gulls", "terns") == []
    assert quotes(asked(novel, impact_of_edit, Folder(novel.path), 2, 1)) == [LATER["en"][SWORD]]


def test_what_cannot_be_compared_says_why(book):
    folder = Folder(book.path)
    for impact, arguments, cause in [
        (impact_of_edit, (folder, 2, None), "no earlier text"),
        (impact_of_edit, (folder, 2, 7), "no version 7"),
        (impact_of_change, (" ", None), "who or what"),
        (impact_of_change, ("the dragon becomes a whale", None), "Nothing in the book"),
        (impact_of_change, ("Edith dies", None), "Name the chapter"),
    ]:
        with pytest.raises(InputError, match=cause):
            asked(book, impact, *arguments)
