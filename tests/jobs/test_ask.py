import pytest

from novelmem_pipelines import ask
from novels import edit


def quoting(words, answer):
    """A model that cites the excerpt holding these words, or asks for a search if none does."""

    def reply(asked):
        number = next(
            (
                line.partition(".")[0]
                for line in asked.prompt.split("\n")
                if words in line and line[0].isdigit()
            ),
            None,
        )
        return {
            "answer": number and answer,
            "quotes": [{"excerpt": number or 1, "quote": words}],
            "search": words,
        }

    return reply


@pytest.mark.parametrize(
    ("language", "question", "chapter"),
    [
        ("en", "Where was Tobin buried?", 5),
        ("en", "When did Mara first meet Orsolya?", 6),
        ("en", "When does Edith first appear?", 3),
        ("zh", "周衡葬在哪里？", 5),
        ("zh", "苏青禾第一次出场是什么时候？", 3),
    ],
)
def test_with_no_model_the_best_evidence_comes_first(copy_of, language, question, chapter):
    answer = ask(copy_of(language), question)
    assert (answer.answer, answer.established, answer.evidence[0].chapter) == (None, None, chapter)


def test_how_two_people_changed_is_told_across_their_story(copy_of):
    chapters = [
        each.chapter for each in ask(copy_of("makeweight"), "How did Winifred and Hester change?").evidence
    ]
    assert chapters == sorted(chapters)
    assert chapters[0] <= 5
    assert chapters[-1] >= 11


def test_who_knows_is_the_authors_word_or_else_who_was_there(book):
    assert "Orsolya Brandt" in ask(book, "Who knows that the kettle began to sing?").people
    book.remember("The chapel key is under the mat.", known_by=["Edith"])
    assert ask(book, "Who knows where the chapel key is?").people == ["Edith Crane"]


@pytest.mark.parametrize(
    ("question", "as_of"), [("What does Orsolya want?", 5), ("quantum chromodynamics", None)]
)
def test_what_the_book_has_nothing_on_is_not_established(book, question, as_of):
    answer = ask(book, question, as_of=as_of)
    assert (answer.established, answer.evidence) == (False, [])


def test_a_models_answer_comes_with_its_whole_sentence(book, model):
    model.answers["answer"] = quoting("under the thorn tree", "Behind the chapel.")
    answer = ask(book, "Where was Tobin buried?")
    assert (answer.answer, answer.established) == ("Behind the chapel.", True)
    assert [each.quote for each in answer.evidence] == [
        "They buried him under the thorn tree behind the chapel."
    ]
    assert ask(book, "Where was Tobin buried?", as_of=4).established is False


@pytest.mark.parametrize(
    "quote", [{"excerpt": 1, "quote": "buried at sea"}, {"excerpt": 99, "quote": "thorn tree"}]
)
def test_an_answer_without_a_true_quote_is_dropped(book, model, quote):
    model.answers["answer"] = {"answer": "At sea.", "quotes": [quote]}
    assert ask(book, "Where was Tobin buried?").model_dump(include={"answer", "established"}) == {
        "answer": None,
        "established": False,
    }


def test_a_model_that_finds_too_little_searches_again(copy_of, model):
    model.answers["answer"] = quoting("tinned peaches from Australia", "Fruit.")
    assert ask(copy_of("makeweight"), "What did the coroner decide?").answer == "Fruit."
    assert len(model.asked) == 2


def test_hyde_searches_by_an_imagined_answer_when_it_is_switched_on(copy_of, model):
    book = copy_of("makeweight")
    edit(book.path / "novelmem.toml", "[search]", '[search]\non = ["hyde"]')
    model.answers |= {
        "imagine": {"sentence": "They sent tinned peaches."},
        "answer": quoting("peaches from Australia", "Fruit."),
    }
    assert ask(book, "What did the coroner decide?").answer == "Fruit."
    assert [asked.task for asked in model.asked] == ["imagine", "answer"]
