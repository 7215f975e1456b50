import pytest

from novelmem import InputError
from novels import add, file_of, saved

BRIEF = "Mara and Edith go back to the lighthouse to look for the bell."


@pytest.mark.parametrize(
    ("store", "note"),
    [
        ("core", "I prefer endings in fog."),
        ("episodic", "Mara and Edith quarrelled at the lighthouse in the fog."),
        ("semantic", "The lighthouse has a fog horn."),
        ("procedural", "Never describe fog as thick."),
        ("resource", "Lighthouse bells were rung in fog."),
        ("vault", "No lamp can shine through fog."),
    ],
)
def test_each_store_changes_a_context(book, store, note):
    assert "fog" not in book.context(7, BRIEF).text
    book.remember(note, stores=[store])
    context = book.context(7, BRIEF)
    assert note in context.text
    assert [item.store for item in context.items if note in item.text] == [store]


def test_the_manuscript_alone_fills_five_stores(copy_of):
    stores = {item.store for item in copy_of("makeweight").context().items}
    assert stores == {"core", "episodic", "semantic", "procedural", "resource"}


@pytest.mark.parametrize("name", ["makeweight", "xianxia"])
@pytest.mark.parametrize("budget", [200, 700, 4000])
def test_a_context_fits_its_budget_and_accounts_for_every_item(copy_of, name, budget):
    book = copy_of(name)
    context = book.context(budget=budget)
    assert 0.7 * budget < context.tokens <= budget
    assert {"core", "latest"} <= {item.section for item in context.items}
    assert context.text.endswith(book.get(12).text[-20:])
    assert context.left_out
    assert all(item.reason and item.sources and item.text in context.text for item in context.items)


def test_no_sentence_appears_twice_and_passages_are_in_reading_order(copy_of):
    context = copy_of("makeweight").context()
    quotes = [source.quote for item in context.items for source in item.sources if len(source.quote) > 40]
    assert max(map(context.text.count, quotes)) == 1
    places = [
        (item.sources[0].chapter, item.sources[0].line)
        for item in context.items
        if item.section == "passages"
    ]
    assert len(places) > 10
    assert places == sorted(places)


def test_a_chinese_context_is_in_chinese(chinese):
    assert not any(
        letter.isascii() and letter.isalpha() for letter in chinese.context(7, "林晚去灯塔。").text
    )


def test_a_core_block_holds_2000_characters(book):
    saved(book.path / "outline.md", "## Premise\n\n" + "A ferry sinks in a storm. " * 2000)
    assert 1900 < len(book.context(budget=20_000).items[0].text) < 2020


def test_canon_that_does_not_fit_is_listed(book):
    saved(
        book.path / "MEMORY.md",
        "\n".join(f"- Nobody can sail on day {day} of the year." for day in range(200)),
    )
    context = book.context(7, BRIEF, budget=1000)
    assert len([item for item in [*context.items, *context.left_out] if item.store == "vault"]) == 200
    assert context.tokens <= 1000


def test_a_viewpoint_sets_apart_what_that_person_did_not_witness(copy_of):
    text = copy_of("makeweight").context(13, "The letter in the tin.", point_of_view="Gerald").text
    assert "Oxo tin" in text.partition("Gerald Orby did not witness")[2].partition("##")[0]


def test_a_pending_draft_is_seen_only_by_later_drafts(book):
    saved(book.path / "drafts" / "0007.md", "# Chapter 7\n\nA zeppelin landed on the quay.")
    assert "zeppelin" in book.context(8, BRIEF).text
    assert "zeppelin" not in book.context(7, BRIEF).text + book.search("zeppelin")[0].text


def test_one_endless_sentence_still_fits(book):
    add(file_of(book, 6), "and the rain " * 3000)
    context = book.context(7, BRIEF, budget=300)
    assert context.text.endswith("and the rain")
    assert context.tokens <= 300


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"budget": 20}, "200 or more"), ({"scene": "chase"}, "action"), ({"point_of_view": "Zed"}, "Zed")],
)
def test_a_bad_request_names_its_cause(book, options, cause):
    with pytest.raises(InputError, match=cause):
        book.context(**options)
