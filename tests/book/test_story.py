import io
import json

import networkx as nx
import pytest

from novelmem import InputError
from novels import ENGLISH, add, edit, file_of, imported, manuscript, rebuilt, saved


def current(book, name, attribute, as_of=None):
    sheet = book.sheet(name, as_of=as_of)
    facts = [*sheet.facts, *sheet.relations, *sheet.belongings]
    return [fact.value for fact in facts if fact.attribute == attribute and fact.current]


def people(book, as_of=None):
    return [{member.name, *member.aliases} for member in book.cast(as_of=as_of) if member.kind == "person"]


@pytest.mark.parametrize(
    ("language", "name", "things", "homes"),
    [
        ("en", "Mara", ["sword", "horse"], ["Saltmarsh", "Thornby"]),
        ("zh", "林晚", ["剑", "马"], ["青州", "云州"]),
    ],
)
def test_she_owns_both_things_and_lives_in_the_second_place_only(copy_of, language, name, things, homes):
    book = copy_of(language)
    assert current(book, name, "holds") == things
    assert (current(book, name, "place", as_of=3), current(book, name, "place")) == (homes[:1], homes[1:])
    left = next(fact for fact in book.sheet(name).facts if fact.value == homes[0])
    assert (left.source.chapter, left.until.chapter) == (1, 4)


def test_a_contradiction_keeps_both_sides(book):
    add(file_of(book, 6), "Mara had brown eyes.")
    assert current(book, "Mara", "appearance") == ["green", "brown"]


def test_a_flashback_and_a_dream_move_nothing(book):
    add(file_of(book, 6), "Years ago, Mara had lived in Eastwick.\n\nMara dreamed that Edith died.")
    assert current(book, "Mara", "place") == ["Thornby"]
    assert current(book, "Edith", "life") == []


def test_speech_establishes_less_than_narration(book):
    add(file_of(book, 6), '"Edith has grey eyes," said Mara.')
    (said,) = [fact for fact in book.sheet("Edith").facts if fact.aspect == "eyes"]
    assert (said.mode, said.speaker) == ("said", "Mara Voss")
    assert said.confidence < book.sheet("Mara").facts[0].confidence


def test_the_authors_ladder_only_rises(chinese):
    add(chinese.path / "novelmem.toml", '[attributes.境界]\nvalues = ["听潮", "踏浪", "镇海"]\nrises = true')
    for number, rank in ((2, "听潮"), (3, "镇海"), (5, "踏浪")):
        add(file_of(chinese, number), f"林晚突破到了{rank}。")
    ranks = [current(chinese, "林晚", "rank", as_of) for as_of in (2, 3, 5)]
    assert ranks == [["听潮"], ["镇海"], ["镇海", "踏浪"]]


def test_a_merge_survives_a_rebuild_and_can_be_undone(book):
    before = people(book)
    ruling = book.rule("merge", "Edith", "Orsolya")
    assert any({"Edith", "Orsolya Brandt"} <= names for names in people(rebuilt(book)))
    assert not any("Orsolya" in names for names in people(book, as_of=5))
    book.forget(ruling.id)
    assert people(book) == before


def test_a_merge_can_wait_for_the_chapter_that_reveals_it(book):
    book.rule("merge", "Mara", "Edith", since=5)
    assert [len(people(book, as_of)) for as_of in (4, 5)] == [3, 2]
    assert "Edith Crane" in book.sheet("Mara").aliases or book.sheet("Mara").name == "Edith Crane"


def test_names_can_be_split_renamed_and_ignored(book):
    book.rule("split", "Tobin Hale")
    book.rule("rename", "Mara", "The Mender")
    book.rule("ignore", "Thornby")
    assert {"Tobin"} in people(book)
    assert book.sheet("Mara").name == book.sheet("the mender").name == "The Mender"
    assert "Thornby" not in [member.name for member in book.cast()]


@pytest.mark.parametrize(
    "ruling", [("merge", "Mara"), ("merge", "Mara", "Nobody"), ("rename", "Mara", "Edith"), ("fuse", "Mara")]
)
def test_a_bad_ruling_is_refused(book, ruling):
    with pytest.raises(InputError):
        book.rule(*ruling)
    assert book.notes() == []


def test_an_unknown_name_gets_a_suggestion(book):
    with pytest.raises(InputError, match="Did you mean Tobin"):
        book.sheet("Tobbin")


def test_mentions_cite_each_sentence(book):
    found = book.mentions("Tobin Hale", as_of=2)
    assert [source.chapter for source in found] == [1, 1, 2]
    assert all("Tobin" in source.quote for source in found)


def test_the_graph_knows_who_met_and_who_links_those_who_did_not(book):
    assert book.relation("Mara", "Orsolya").met
    apart = book.relation("Tobin", "Orsolya")
    assert (apart.met, apart.paths[0]) == (False, ["Tobin Hale", "Mara Voss", "Orsolya Brandt"])
    assert [fact.aspect for fact in book.relation("Edith", "Tobin").history] == ["sister", "brother"]


def test_the_graph_exports_with_intervals_in_both_formats(book):
    add(file_of(book, 6), "Edith had <b>& \x07</b> no luck, but Edith bought a horse.")
    for graph in (
        nx.node_link_graph(json.loads(book.graph()), edges="edges"),
        nx.read_graphml(io.StringIO(book.graph("graphml")), force_multigraph=True),
    ):
        (home,) = graph["Mara Voss"]["Saltmarsh"].values()
        assert (home["action"], home["chapter"], home["until"]) == ("place:lives", "1", "4")


def test_events_go_cold_and_wake_when_their_people_return(tmp_path):
    weather = [f"Mara mended nets on day {day}. The wind stayed in the east." for day in range(30)]
    book = imported(tmp_path, manuscript([ENGLISH[5], *weather, '"I am back," said Orsolya.']))
    early, late, back = (book.timeline("Orsolya", as_of=n)[0] for n in (1, 31, 32))
    assert [early.state, late.state, back.state] == ["warm", "cold", "woken"]
    assert early.strength == back.strength > late.strength


def test_a_vow_is_a_thread_that_goes_dormant_but_never_fades(tmp_path):
    vow = '"I swear I will find who rang the drowned bell, and one day he will pay for it," said Edith.'
    book = imported(tmp_path, manuscript([vow, *(f"Mara mended nets on day {day}." for day in range(30))]))
    assert [thread.state for as_of in (1, 31) for thread in book.threads(as_of=as_of)] == [
        "planted",
        "dormant",
    ]
    assert book.timeline()[0].strength == book.timeline()[0].importance


def test_summaries_exist_at_every_level_and_quote_the_text(copy_of):
    book = copy_of("makeweight")
    whole = book.summary()
    first_arc = whole.children[0]
    made = [whole, first_arc, first_arc.children[0], first_arc.children[0].children[0]]
    made += [book.summary("Hester"), book.summary("the night of the flood")]
    assert [each.level for each in made] == ["book", "arc", "chapter", "scene", "character", "theme"]
    for each in made:
        assert each.sources
        assert all(source.quote in each.text for source in each.sources)
        assert all(source.quote in " ".join(book.get(source.chapter).text.split()) for source in each.sources)
    assert "flood" in made[-1].text


def test_scenes_grow_into_topics_and_an_edit_changes_only_its_own_arc(copy_of):
    book = copy_of("makeweight")

    def leaves(node):
        return [leaf for child in node.children for leaf in leaves(child)] or [node.title]

    before = book.summary(topics=True).children
    assert "topic" in [child.level for child in before[0].children]
    assert sorted(leaves(before[0])) == sorted(leaves(book.summary(arc=1)))
    add(file_of(book, 12), "* * *\n\nThen the bank burst, and Gerald Orby was killed under the weighbridge.")
    after = book.summary(topics=True).children
    assert (after[0] == before[0], after[1] == before[1]) == (True, False)


def test_the_voice_is_measured_until_the_author_edits_it(book):
    assert "third person, past tense" in book.voice(save=True)
    edit(book.path / "voice.md", "past tense", "as if by a gull")
    assert "as if by a gull" in book.context().text
    with pytest.raises(InputError, match=r"voice\.md exists"):
        book.voice(save=True)


def test_a_recipe_is_chosen_by_the_kind_of_scene_and_can_be_edited(book):
    saved(book.path / "recipes.md", "## Action\n\nNo adverbs in a fight.\n\n## Reveal\n\nWhisper it.")
    action = book.context(scene="action").text
    assert "No adverbs in a fight." in action
    assert "Whisper it." not in action


def test_a_new_home_closes_the_old_though_it_holds_its_name(book):
    add(file_of(book, 6), "Mara moved to New Thornby.")
    assert current(book, "Mara", "place") == ["New Thornby"]


def test_a_merge_may_bring_in_words_that_the_reader_took_for_no_name(book):
    book.rule("merge", "Tobin", "the smith")
    assert "Mara bought a sword from the smith." in [source.quote for source in book.mentions("Tobin")]
