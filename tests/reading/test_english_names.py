"""English names: who and what is found, which names are one bearer's, and where each is used."""

import json

import pytest

from novelmem.language.interface import language
from novelmem.reading import stages
from novelmem.reading.bearers import Bearers
from reading.pages import pages_of, table_of


def kinds(*chapters):
    return {name.text: name.kind for name in table_of(chapters, "en").names}


def people(*chapters, as_of=None):
    """Each person's names, as they are linked once chapter `as_of` is read."""
    table, bearers, groups = table_of(chapters, "en"), Bearers(), {}
    for link in table.links:
        if link.since < (as_of or len(chapters)):
            bearers.join(link.name, link.other)
    for name in table.names:
        if name.kind == "person":
            groups.setdefault(bearers.root(name.text), set()).add(name.text)
    return list(groups.values())


def names_of(name, *chapters, as_of=None):
    return next(group for group in people(*chapters, as_of=as_of) if name in group)


def mentioned(*chapters):
    """The last chapter's mentions by name, as (the words there, the name that they stand for)."""
    page = pages_of(chapters, "en")[-1]
    return [(page.text[m.start : m.end], m.name) for m in page.mentions if m.how != "pronoun"]


def paragraphs(*lines):
    return "\n\n".join(lines)


@pytest.mark.parametrize(
    "name", ["Quillabeth", "Xharn", "Ódrún", "T'Vesh", "Min-jun", "Marrow", "Sparrow", "Vex"]
)
def test_an_invented_name_that_speaks_is_a_person(name):
    text = f'"The zircon sextant is mine," said {name}. Then {name} locked the sextant away.'
    assert kinds(text) == {name: "person"}
    assert mentioned(text) == [(name, name)] * 2


@pytest.mark.parametrize(
    "text",
    [
        "Quillabeth locked the sextant away.",
        "Quillabeth was twelve.",
        "My name is Quillabeth.",
        "Quillabeth's eyes were green.",
        "The key belonged to Quillabeth. Quillabeth kept it in her boot.",
        "“Give it here, Quillabeth.”",
    ],
)
def test_a_name_is_found_on_little_evidence(text):
    assert kinds(text) == {"Quillabeth": "person"}


def test_places_groups_and_things_are_told_from_people():
    found = kinds(
        "Oshka lived in Dunmarrow, and rode to Tarn Abbey in spring. She had joined the Order of the Heron. "
        "Oshka drew the Ember Blade and went aboard the *Petrel*. The *Petrel* made for the city of Ys."
    )
    assert found == {
        "Oshka": "person",
        "Dunmarrow": "place",
        "Tarn Abbey": "place",
        "Ys": "place",
        "Order of the Heron": "group",
        "Ember Blade": "thing",
        "Petrel": "thing",
    }


def test_capitals_alone_make_no_name():
    text = paragraphs(
        "The Long Way Home",
        "Suddenly Oshka laughed. Rain fell on Tuesday. “Good God,” said Oshka. “Merry Christmas! Nonsense.”",
        "She spoke French. In June Oshka left. June was wet. KEEP OUT, said the sign. Oshka sighed.",
    )
    assert kinds(text) == {"Oshka": "person"}


def test_an_unknown_everyday_word_is_no_name():
    assert kinds("Woodsmoke filled the yard. Unquietness was everywhere.") == {}


def test_a_name_in_capitals_is_found_where_it_speaks():
    assert (
        mentioned("“All is well,” said HALCYON. HALCYON dimmed the lights.") == [("HALCYON", "HALCYON")] * 2
    )


def test_a_surname_that_stands_first_takes_the_title():
    assert people("Master Zhou sneered. Zhou Teng had lost.") == [{"Master Zhou", "Zhou Teng"}]


def test_a_family_is_a_group():
    found = kinds("Mr. Quarles nodded. Mrs. Quarles smiled. Nobody liked the Quarleses.")
    assert found == {"Mr. Quarles": "person", "Mrs. Quarles": "person", "Quarleses": "group"}


def test_a_place_keeps_its_short_names():
    text = "They lived at Dunmar Hall. " + "She walked back to the Hall. " * 5 + "It was cold at Dunmar."
    table = table_of([text], "en")
    assert {(link.name, link.other) for link in table.links} == {
        ("Dunmar Hall", "Hall"),
        ("Dunmar Hall", "Dunmar"),
    }


def test_gender_comes_from_titles_given_names_and_pronouns():
    text = "Mrs. Voy nodded. Thomas Ruel laughed. Oshka shook her head. Dr. Imbert smiled."
    genders = {name.text: name.gender for name in table_of([text], "en").names}
    assert genders == {
        "Mrs. Voy": "female",
        "Thomas Ruel": "male",
        "Oshka": "female",
        "Dr. Imbert": "unknown",
    }


HOUSEHOLD = paragraphs(
    "Margaret Okonski opened the shop at six. She counted the till.",
    "“Morning, Peggy,” said Tom Avery. He had brought the milk.",
    "Dr. Okonski nodded. She had not slept.",
    "Tom Birtle came in at seven. He shook the rain from his hat.",
    "“You are late,” said Margaret.",
    "Tom shrugged.",
)


def test_one_woman_has_three_names_and_two_men_share_one():
    assert sorted(people(HOUSEHOLD), key=sorted) == [
        {"Margaret Okonski", "Margaret", "Peggy", "Dr. Okonski"},
        {"Tom Avery"},
        {"Tom Birtle"},
    ]


def test_a_shared_name_means_the_one_last_named():
    assert mentioned(HOUSEHOLD)[-1] == ("Tom", "Tom Birtle")


def test_a_namesake_has_the_name_in_his_own_chapter():
    usual = "Tom Avery nodded. Tom smiled. Tom sighed. Tom Avery laughed. Tom frowned."
    visit = "Tom Birtle came in. Tom shrugged."
    assert "Tom" in names_of("Tom Avery", usual, usual, usual, visit)
    assert mentioned(usual, usual, usual, visit)[-1] == ("Tom", "Tom Birtle")


def test_a_shared_surname_joins_nobody():
    text = paragraphs(
        "Anton Ruel mended the net, and Piers Ruel watched. Mrs. Ruel called them in.",
        "“Coming,” said Anton.",
        "“Ruel is a good name,” said Piers.",
    )
    assert names_of("Anton", text) == {"Anton", "Anton Ruel"}
    assert names_of("Piers", text) == {"Piers", "Piers Ruel"}
    assert names_of("Mrs. Ruel", text) == {"Mrs. Ruel"}


def test_a_wife_is_not_her_husband_nor_a_son_his_father():
    text = "John Ruel smiled. Mrs. John Ruel frowned. John Ruel Jr. laughed."
    assert len(people(text)) == 3


def test_a_mother_is_not_her_daughter():
    text = paragraphs("Edith Ruel shook her head.", "“Sit down, Edith,” said Mrs. Ruel.", "“No,” said Edith.")
    assert names_of("Edith", text) == {"Edith", "Edith Ruel"}


@pytest.mark.parametrize(
    ("name", "as_person", "as_word"),
    [
        ("Red", "Red nodded. “Not yet,” said Red.", "Red light filled the barn. The door was red."),
        ("Will", "Will nodded. “Not yet,” said Will.", "“Will you come? Will the rain stop?” It will."),
        (
            "May",
            "May nodded. “Not yet,” said May.",
            "“May I sit?” It had rained in May. May was a wet month.",
        ),
    ],
)
def test_the_common_word_is_not_the_person(name, as_person, as_word):
    assert kinds(as_person, as_word) == {name: "person"}
    assert mentioned(as_person) == [(name, name)] * 2
    assert mentioned(as_person, as_word) == []
    assert kinds(as_word) == {}


def test_a_question_that_opens_with_will_is_about_the_next_name():
    assert mentioned("Will nodded. Oshka smiled.", "“Will Oshka come?”") == [("Oshka", "Oshka")]


STRANGERS = (
    "Anton Ruel mended the net. He whistled.",
    "Piers Voy had robbed the mail, and he was never caught.",
)


@pytest.mark.parametrize(
    "reveal",
    [
        "Anton Ruel, alias Piers Voy, was arrested at dawn.",
        "Anton Ruel was really Piers Voy.",
        "Anton Ruel and Piers Voy were the same man.",
        "Anton Ruel’s real name was Piers Voy.",
        "Anton Ruel sighed. His real name was Piers Voy.",
        "“My real name is Piers Voy,” said Anton Ruel.",
    ],
)
def test_a_revealed_link_holds_only_from_its_chapter(reveal):
    assert names_of("Anton Ruel", *STRANGERS, reveal, as_of=2) == {"Anton Ruel"}
    assert names_of("Anton Ruel", *STRANGERS, reveal) == {"Anton Ruel", "Piers Voy"}


@pytest.mark.parametrize(
    "guess",
    [
        "Perhaps Anton Ruel was really Piers Voy.",
        "“Was Anton Ruel really Piers Voy?”",
        "Anton Ruel called Piers Voy on Monday.",
        "The son of Anton Ruel was known as Piers Voy.",
    ],
)
def test_a_guess_links_nothing(guess):
    assert names_of("Anton Ruel", *STRANGERS, guess) == {"Anton Ruel"}


def test_a_bride_takes_her_new_name_at_the_wedding():
    book = (
        "Edith Voy shook her head. Mr. Ruel waited.",
        "Edith married Mr. Ruel that autumn.",
        "Mrs. Ruel smiled.",
    )
    assert names_of("Edith", *book) == {"Edith", "Edith Voy", "Mrs. Ruel"}
    assert names_of("Edith", *book, as_of=1) == {"Edith", "Edith Voy"}


def test_a_bride_is_not_her_mother_in_law():
    book = ("Edith Voy shook her head. Mrs. Ruel frowned.", "Edith married Mr. Ruel that autumn.")
    assert names_of("Mrs. Ruel", *book) == {"Mrs. Ruel"}


def test_whoever_keeps_answering_to_a_name_has_it():
    talk = paragraphs("“Tea, Miss Voy?” asked Anton.", "“Please,” said Edith.", "The rain went on.")
    assert names_of("Edith", talk) == {"Edith"}
    assert names_of("Edith", talk, talk, talk) == {"Edith", "Miss Voy"}


def test_answering_for_someone_is_not_being_them():
    talk = paragraphs(
        "“Tea, Miss Voy?” asked Anton.", "“She won’t,” said Edith.", "Edith wheeled Miss Voy away."
    )
    assert names_of("Edith", talk, talk, talk) == {"Edith"}


def test_a_name_wrapped_over_two_lines_is_one_mention():
    text = "At the far end of the long room, beside the stove, sat Edith\nVoy. Edith Voy smiled."
    assert mentioned(text) == [("Edith\nVoy", "Edith Voy"), ("Edith Voy", "Edith Voy")]


def test_cached_sightings_give_the_same_table():
    book = (HOUSEHOLD, *STRANGERS, "Anton Ruel, alias Piers Voy, married Margaret.")
    cached = json.loads(json.dumps([stages.scan(text, "en").names for text in book], sort_keys=True))
    assert language("en").link_names(cached) == table_of(book, "en")


def test_a_small_edit_leaves_the_table_alone():
    edited = HOUSEHOLD.replace("the milk", "the bread") + "\n\nMargaret sighed."
    assert table_of([edited, *STRANGERS], "en") == table_of([HOUSEHOLD, *STRANGERS], "en")


@pytest.mark.parametrize("text", ["", "…", "A", "Mr.", "“Mr", "Of Of Of", "É. É. É."])
def test_scraps_of_text_name_nobody(text):
    assert mentioned(text) == []


@pytest.mark.parametrize(
    "piece", ["Oshka ", "“Oshka,” said Voy ", "Oshka, who was also ", "the late Mr. Voy ", "A-"]
)
def test_one_huge_line_still_gives_its_names(piece):
    text = "Mr. Voy nodded. " + piece * 1000
    table = language("en").link_names([stages.scan(text, "en").names])
    assert "Mr. Voy" in {name.text for name in table.names}
