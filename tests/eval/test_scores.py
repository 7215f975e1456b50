"""The arithmetic, on cases whose answers are known."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from novelmem import Finding, Source
from novelmem_eval.intervals import change, interval
from novelmem_eval.labelled import load_labelled
from novelmem_eval.scoring import Scorer, english_words, repetition


@pytest.fixture
def scorer(folder):
    return Scorer("any", load_labelled(folder))


def test_a_hit_counts_by_its_rank_and_by_the_room_before_it(scorer):
    hits = ["word " * 10, "林" * 10, "“MARA had\n*green* eyes!”", "Mara had green eyes."]

    def scores(budget, k):
        return [part for part, _ in scorer.search(scorer.book.questions[0], hits, budget, k).scores.values()]

    assert scores(29, 3) == [1, 1, 0.5]
    assert scores(28, 2) == [0, 0, 0]


def test_later_text_in_a_context_is_a_leak(scorer):
    (brief,), chapters = scorer.book.briefs, scorer.book.chapters
    clean, leaky = (scorer.context(brief, chapters[1] + chapters[n], 200) for n in (5, 6))
    assert (clean.scores["needed facts"], clean.scores["leaks"], clean.misses) == ((2, 2), (0, 1), [])
    assert (leaky.scores["needed facts"], leaky.scores["leaks"]) == ((1, 2), (1, 1))
    assert [miss.kind for miss in leaky.misses] == ["not quoted", "leak"]


def test_a_finding_is_an_error_a_decoy_or_a_false_alarm(scorer):
    def finding(category, chapter, quote):
        at = Source(chapter=chapter, address=None, label="", path="", line=1, quote=quote)
        return Finding(
            id=f"{chapter}{quote}", category=category, confidence=1, message="", at=at, evidence=[]
        )

    findings = [
        finding("appearance", 4, "Mara had brown eyes."),
        finding("life", 6, "Years ago, Tobin had laughed at that kettle."),
        finding("life", 2, "The gulls quarrelled over the fish market until the light went."),
        finding("world", 3, "The fair was a thing of no account."),  # in the wrong chapter
    ]
    outcomes = list(scorer.checks(findings))

    def total(metric):
        return tuple(
            map(sum, zip(*(each.scores[metric] for each in outcomes if metric in each.scores), strict=True))
        )

    assert [total(name) for name in ("recall", "decoys flagged", "precision")] == [(1, 2), (1, 1), (1, 4)]
    assert [total(name) for name in ("precision: life", "false quotes")] == [(0, 2), (1, 4)]
    words = english_words(" ".join(scorer.book.with_planted().values()))
    assert total("false alarms per 10,000 words") == (2, pytest.approx(words / 10_000))


def test_repetition_counts_the_words_of_long_runs():
    run = "one two three four five six seven eight"
    assert repetition(f"Zero: {run.upper()}, nine.", [run]) == (8, 10)
    assert repetition(f"{run}. {run}.", []) == (8, 16)
    assert repetition(run, [run.removesuffix("eight")]) == (0, 8)
    assert repetition("他说林晚提着灯油上了楼。", ["林晚提着灯油上了楼"]) == (9, 11)


def book_of(flags):
    return {str(at): (flag, 1) for at, flag in enumerate(flags)}


def test_an_interval_is_near_the_textbook_one_and_books_count_equally():
    found = interval({"a": book_of([0, 1] * 50)}, 0)
    assert (found.value, found.low, found.high) == pytest.approx((0.5, 0.402, 0.598), abs=0.015)
    assert interval({"a": book_of([1] * 90), "b": book_of([0] * 10)}, 0).value == 0.5
    assert interval({"a": {"x": (0, 0)}}, 0) is None


def test_pairing_sees_a_gain_that_two_intervals_would_hide():
    before, after = ({"a": book_of([1] * hits + [0] * (100 - hits))} for hits in (50, 58))
    assert interval(before, 0).high > interval(after, 0).low
    assert change(before, after, 0).low > 0


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.booleans(), min_size=1, max_size=40), st.integers(0, 1000))
def test_an_interval_holds_its_figure_whatever_the_order(flags, seed):
    cases = book_of(flags)
    found, backwards = interval({"a": cases}, seed), {"a": dict(reversed(cases.items()))}
    assert 0 <= found.low <= found.value <= found.high <= 1
    assert interval(backwards, seed) == found
    assert set(change({"a": cases}, backwards, seed).model_dump().values()) == {0}
