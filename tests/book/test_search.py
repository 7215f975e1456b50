import pytest

from novelmem import InputError
from novelmem.retrieval.strategies import OFF_BY_DEFAULT, STRATEGIES
from novels import edit


@pytest.mark.parametrize(
    ("language", "query", "found"),
    [
        ("en", "a funeral and a grave", "buried him"),
        ("en", "thorn", "thorn tree"),
        ("zh", "灯塔", "守着河边的灯塔"),
        ("zh", "谁去世了？", "周衡死了"),
    ],
)
def test_search_finds_by_sense_and_by_word(copy_of, language, query, found):
    assert found in "".join(hit.text for hit in copy_of(language).search(query, k=2))


def test_a_person_is_found_by_another_of_their_names(copy_of):
    hits = copy_of("makeweight").search("Leonard Rudkin and his pipe", k=3)
    assert any("Pell" in hit.text and "pipe" in hit.text for hit in hits)


@pytest.mark.parametrize(
    "query", ['"sword', "sword AND NOT (x", "NEAR(sword) *", "words: sword^", "'; DROP TABLE terms; -- sword"]
)
def test_search_operators_are_only_text(book, query):
    assert "sword" in "".join(hit.text for hit in book.search(query, k=3))


@pytest.mark.parametrize(
    "options", [{"query": ""}, {"query": "?!"}, {"query": "a", "k": 0}, {"query": "a", "stores": ["attic"]}]
)
def test_a_bad_search_is_refused(book, options):
    with pytest.raises(InputError):
        book.search(**options)


def test_a_store_can_be_searched_alone(book):
    hits = book.search("Where does Mara live?", stores=["semantic"])
    assert {hit.store for hit in hits} == {"semantic"}
    assert "lives at" in hits[0].text


def test_a_hit_leads_to_its_passage_and_its_lines(book):
    hit = book.search("kept the lighthouse")[0]
    assert hit.text in book.get(hit.passage).text
    assert book.get(3, lines=(3, 3)).text == "Edith Crane kept the lighthouse. Edith was Tobin's sister."
    with pytest.raises(InputError, match="lines 3 to 7"):
        book.get(3, lines=(50, 60))


@pytest.mark.parametrize("name", ["makeweight", "xianxia"])
def test_passages_cover_a_chapter_and_end_with_a_sentence(copy_of, name):
    book = copy_of(name)
    key, passages = book.chapters()[3].id, []
    with pytest.raises(InputError):
        while True:
            passages.append(book.get(f"{key}/p{len(passages) + 1}").text)
    assert len(passages) > 2
    assert all(passage.rstrip("”’*")[-1] in ".!?。！？…—：" for passage in passages)
    assert [*filter(str.isalnum, "".join(passages))] == [*filter(str.isalnum, book.get(key).text)]


@pytest.mark.parametrize("strategy", [each for each in STRATEGIES if each != "hyde"])
def test_each_strategy_can_be_switched_and_changes_the_ranking(copy_of, strategy):
    book = copy_of("makeweight")
    queries = [
        "How old is Dennis, and who sold zeppelin fuel to Gerald?",
        "Jean and Mrs. Orby",
        "the corporal's paybook",
    ]
    before = book.search_many(queries, k=20)
    switch = "on" if strategy in OFF_BY_DEFAULT else "off"
    edit(book.path / "novelmem.toml", "[search]", f'[search]\n{switch} = ["{strategy}"]')
    after = book.search_many(queries, k=20)
    assert [[hit.text for hit in hits] for hits in after] != [[hit.text for hit in hits] for hits in before]
    assert "paybook" in "".join(hit.text for hit in after[2])
    assert book.context().tokens > 3000


def test_a_query_in_the_other_script_finds_the_same(chinese):
    assert chinese.search("蘇青禾守著燈塔")[0].text == chinese.search("苏青禾守着灯塔")[0].text


def test_another_language_or_an_unknown_name_gets_a_notice(book, notices):
    assert book.search("灯塔")
    assert book.search("What did Orsolya say?", as_of=5)
    assert "isn't in the book's language" in notices.text
    assert "“Orsolya” isn't in the book" in notices.text
