import json
import random

import pytest

from novelmem import InputError
from novelmem.records import as_json
from novelmem.text import bare
from novels import everything, file_of, records, saved


def within(value):
    """Every JSON object in a value."""
    if isinstance(value, dict):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from within(inner)


@pytest.mark.parametrize("name", ["en", "zh", "makeweight", "xianxia"])
def test_nothing_shown_as_of_a_chapter_cites_or_names_what_comes_later(copy_of, name):
    book = copy_of(name)
    (book.path / "outline.md").unlink()  # the author's premise may name anyone
    chapters = book.chapters()
    names = {name for member in book.cast() for name in (member.name, *member.aliases)}
    for last in random.Random(name).sample(range(1, len(chapters) * 3 // 4 + 1), 3):
        told = " ".join(" ".join(book.get(number).text.split()) for number in range(1, last + 1))
        shown = [records(book, last), as_json(book.context(last + 1, "What happens next?"))]
        cited = [
            int(each["chapter"]) for each in within(shown) if "quote" in each and each["chapter"] is not None
        ]
        later = {name for name in names if name not in told}
        assert max(cited) == last
        assert later
        printed = json.dumps(shown, ensure_ascii=False)
        assert [name for name in later if name in printed] == []
        letters = bare(told)
        assert all(
            bare(each["quote"]) in letters
            for each in within(shown)
            if each.get("chapter") and "quote" in each
        )


@pytest.mark.parametrize(("language", "name", "dead"), [("en", "Tobin", "is dead"), ("zh", "周衡", "已死")])
def test_a_man_who_dies_in_chapter_5_is_alive_before(copy_of, language, name, dead):
    book = copy_of(language)
    assert [dead in book.context(number, name).text for number in (2, 5, 6)] == [False, False, True]


def test_a_link_between_names_waits_for_the_chapter_that_shows_it(copy_of):
    book = copy_of("makeweight")
    assert "Leonard Rudkin" in book.sheet("Pell").aliases
    assert "Rudkin" not in everything(book, as_of=8)


def test_a_later_memory_cannot_be_fetched_or_even_hinted_at(book):
    passage = book.search("the storm took the ferry")[0].passage
    for ask in (
        lambda: book.get(passage, as_of=4),
        lambda: book.get(5, as_of=4),
        lambda: book.summary(chapter=5, as_of=4),
    ):
        with pytest.raises(InputError):
            ask()
    with pytest.raises(InputError) as refused:
        book.sheet("Orsol", as_of=4)
    assert "Orsolya" not in str(refused.value)


@pytest.mark.parametrize("address", [0, -1, 99, "epilogue", "x", "3:1", ""])
def test_a_chapter_out_of_range_names_the_range(book, address):
    for ask in (lambda: book.cast(as_of=address), lambda: book.context(address)):
        with pytest.raises(InputError, match="runs from 1 to 6"):
            ask()


def test_a_saved_voice_quotes_no_later_chapter(book):
    assert "A typical paragraph" in book.voice(save=True)
    assert not any(words in everything(book, as_of=1) for words in ("Orsolya", "kettle"))


def test_chapters_missing_from_a_gap_keep_their_order(book):
    for number in (3, 4, 5):
        file_of(book, number).unlink()
    saved(book.path / "outline.md", "## Chapter 4\n\nMara rows.")
    book.remember("The bell is made of tin.", reveal=5)
    assert ["made of tin" in book.context(n).text for n in (3, 4, 5)] == [False, False, True]
    assert book.context(4).brief == "Mara rows."


def test_a_note_on_someone_still_to_come_is_not_forced_into_a_context(book):
    book.remember("Never let Orsolya use adverbs.", stores=["procedural"])
    assert ["adverbs" in book.context(n, "Orsolya and Mara talk.").text for n in (2, 7)] == [False, True]
