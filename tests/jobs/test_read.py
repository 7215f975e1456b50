import threading

import pytest

from novelmem import InputError
from novelmem_pipelines import read, summarise, write
from novels import add, edit, everything, file_of, rebuilt, records
from server import Answer

VOW = "I swear I will find who rang the drowned bell"
THIRD = {
    "summary": "Edith vows to find the ringer. Zebedee watches her.",
    "names": [
        {"name": "Zebedee", "kind": "person"},
        {"name": "Edith", "kind": "person", "also": ["the Witch"]},
    ],
    "facts": [
        {
            "subject": "Edith",
            "attribute": "bond",
            "aspect": "trusts",
            "value": "Mara",
            "quote": "Mara climbed the stair",
        },
        {"subject": "Edith", "attribute": "age", "value": 40, "quote": "Edith was forty years old"},
        {"subject": "Zebedee", "attribute": "role", "value": "spy", "quote": "The lamp turned above them"},
        {"subject": "Edith", "attribute": "horoscope", "value": "Leo", "quote": "The lamp turned above them"},
    ],
    "events": [
        {"what": "Edith takes a vow.", "who": ["Edith"], "motive": "grief", "importance": 5, "quote": VOW},
        {"what": "Zebedee spies.", "who": ["Zebedee"], "quote": "The lamp turned above them"},
        {"what": "Orsolya is on her way.", "who": [], "quote": "The lamp turned above them"},
    ],
    "threads": [{"title": "The drowned bell", "step": "planted", "quote": VOW}],
}
SIXTH = {
    "summary": "",
    "facts": [
        {
            "subject": "Edith",
            "attribute": "bond",
            "aspect": "fears",
            "value": "Mara",
            "quote": "The kettle began",
        }
    ],
    "threads": [
        {"title": "Who rang the drowned bell", "step": "paid off", "quote": "I have come about the bell"}
    ],
}


@pytest.fixture
def reader(model):
    def answer(asked):
        return (
            THIRD
            if "kept the lighthouse" in asked.prompt
            else SIXTH
            if "kettle" in asked.prompt
            else {"summary": ""}
        )

    model.answers["read"] = answer
    return model


def test_a_reading_fills_the_same_records_and_outlasts_the_index(book, reader):
    assert read(book).cost.calls == 6
    (event,) = [episode for episode in book.timeline() if episode.source.chapter == 3]
    assert (event.text, event.people, event.motive) == ("Edith takes a vow.", ["Edith Crane"], "grief")
    assert book.summary(chapter=3).text == "Edith vows to find the ringer."
    assert [[thread.state for thread in book.threads(as_of=n)] for n in (2, 3, 6)] == [
        [],
        ["planted"],
        ["paid off"],
    ]
    assert [(fact.aspect, fact.current) for fact in book.relation("Edith", "Mara").history] == [
        ("trusts", 0),
        ("fears", 1),
    ]
    assert records(book) == records(rebuilt(book))
    assert len(reader.asked) == 6


def test_what_the_text_does_not_bear_out_is_dropped(book, reader):
    read(book)
    assert not any(
        words in everything(book) for words in ("Zebedee", "Witch", "aged 40", "Leo", "on her way")
    )


def test_the_model_is_given_the_names_and_threads_so_far(book, reader):
    edit(book.path / "novelmem.toml", "[model]", "[model]\nconcurrency = 1")
    read(book)
    assert "Mara = Mara Voss" in reader.asked[3].prompt
    assert ["<threads>\nThe drowned bell" in asked.prompt for asked in reader.asked] == [False] * 3 + [
        True
    ] * 3
    assert "Orsolya" not in reader.asked[4].prompt


def test_the_cost_comes_first_and_can_be_declined(book, reader):
    shown = []
    assert read(book, confirm=lambda cost: bool(shown.append(cost))).read == []
    assert (shown[0].calls, reader.asked) == (6, [])


def test_calls_run_concurrently(book, model):
    together = threading.Barrier(3, timeout=30)
    edit(book.path / "novelmem.toml", "[model]", "[model]\nconcurrency = 3")
    model.answers["read"] = lambda _: {"summary": str(together.wait())}
    assert len(read(book).read) == 6


def test_an_edit_keeps_what_is_still_quoted_and_only_it_is_paid_for(book, reader):
    read(book)
    edit(file_of(book, 3), "Mara climbed the stair", "Nobody climbed")
    assert book.status().due_for_read == ["3"]
    assert "takes a vow" in everything(book)
    assert "trusts" not in everything(book)
    assert (read(book).read, read(book).cost.calls, len(reader.asked)) == (["3"], 0, 7)
    edit(file_of(book, 3), "Nobody climbed", "Mara climbed the stair")
    assert read(book).cost.calls == 0


def test_a_failed_chapter_is_marked_and_repaired_alone(book, model):
    model.answers["read"] = lambda asked: "?" if "storm took" in asked.prompt else {"summary": ""}
    assert list(read(book).failed) == book.status().due_for_read == ["5"]
    model.answers["read"] = {"summary": ""}
    assert (read(book).cost.calls, book.status().read) == (1, 6)


def test_a_failing_endpoint_stops_the_run(book, model):
    model.answers["read"] = Answer("no", status=401)
    assert (len(read(book).failed), len(model.asked)) == (6, 4)


def test_a_chapter_of_6000_words_takes_two_calls(book, model):
    add(file_of(book, 2), "\n\n".join(f"The tide came in over the grey mud at {n}." for n in range(600)))
    assert read(book, [2]).cost.calls == 2


def test_the_model_can_place_the_boundaries_of_passages(book, model):
    model.answers["read"] = {"summary": "", "cuts": ["Mara climbed the stair", "Not in the text"]}
    add(file_of(book, 3), "The oil smelled of fish, and so in time did everything that they owned. " * 2)
    read(book, [3], boundaries=True)
    assert book.get(f"{book.chapters()[2].id}/p2").text.startswith("Mara climbed")


def test_write_reads_the_chapter_that_it_adds_and_sync_reads_nothing(book, model):
    write(book, words=45, accept=True)
    add(file_of(book, 7), "It rained.")
    assert (len(model.calls("read")), book.status().due_for_read) == (1, ["7"])


def test_reading_needs_a_named_model(book):
    with pytest.raises(InputError, match="NOVELMEM_MODEL"):
        read(book)


def test_a_model_rewrites_summaries_and_an_edit_pays_only_for_what_is_above_it(copy_of, model):
    book = copy_of("makeweight")
    model.answers["summary"] = lambda _: {"summary": f"Rewriting {len(model.asked)}."}
    first = summarise(book)
    assert (first.text, first.extractive, first.sources) == ("Rewriting 3.", False, book.summary().sources)
    add(file_of(book, 12), "* * *\n\nThen the bank burst, and Gerald Orby was killed under the weighbridge.")
    assert [arc.text for arc in summarise(book).children] == ["Rewriting 1.", "Rewriting 4."]
    assert len(model.asked) == 5
    assert "Rudkin" not in (summarise(book, "Pell", as_of=4) and model.asked[-1].prompt)


@pytest.mark.parametrize(
    ("language", "stranger", "known", "quote"),
    [("en", "Zebulon Pike", "Tobin", "storm took the ferry"), ("zh", "赵无极", "周衡", "渡船翻了")],
)
def test_an_invented_character_is_dropped_from_every_field(copy_of, model, language, stranger, known, quote):
    book = copy_of(language)
    model.answers["read"] = {
        "summary": f"{stranger} \ud83d",
        "facts": [
            {"subject": known, "attribute": "kin", "aspect": "father", "value": stranger, "quote": quote}
        ],
        "events": [
            {"what": f"{stranger}!", "who": [stranger], "quote": quote},
            {"what": f"{known}!", "quote": quote},
        ],
    }
    read(book, [5])
    assert f"{known}!" in everything(book)
    assert stranger not in everything(book)


def test_a_claim_goes_with_its_words_though_its_quote_survives(book, model):
    fact = {
        "subject": "Mara",
        "attribute": "holds",
        "aspect": "has",
        "value": "old sword",
        "quote": "plain and heavy",
    }
    model.answers["read"] = {"summary": "", "facts": [fact]}
    read(book, [2])
    assert "old sword" in everything(book)
    edit(file_of(book, 2), "sword", "spear")
    assert "sword" not in everything(book)


def test_a_chapters_scenes_are_rewritten_from_their_text(copy_of, model):
    summary = summarise(copy_of("makeweight"), chapter=2)
    assert {(each.text, each.extractive) for each in [summary, *summary.children]} == {("In short.", False)}
    assert "stuffed chine" in "".join(asked.prompt for asked in model.asked)
