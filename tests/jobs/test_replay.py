"""A capable model's replies to the reader's real prompts, kept by task and chapter."""

from pathlib import Path

from novelmem_pipelines import read


def replayed(book, model, sample, chapters):
    def reply(asked):
        number = next(n for n in chapters if book.get(n).text[-80:] in asked.prompt)
        return (Path(__file__).parent / "replies" / f"{sample}-read-{number}.json").read_text(
            encoding="utf-8"
        )

    model.answers["read"] = reply
    done = read(book, chapters)
    assert (len(done.read), done.cost.calls) == (3, 3)
    return book


def steps(book, words, as_of):
    (thread,) = [each for each in book.threads(as_of=as_of) if each.reader == "model" and words in each.title]
    return [(step.step, step.source.chapter) for step in thread.steps]


def test_the_english_sample(copy_of, model):
    book = replayed(copy_of("makeweight"), model, "makeweight", [4, 5, 6])
    known = {n: {(fact.attribute, fact.value) for fact in book.sheet("Pell", as_of=n).facts} for n in (5, 6)}
    assert ("role", "weighman") in known[5]
    assert ("life", "dead") in known[6] - known[5]
    assert any("tin" in fact.value and fact.current for fact in book.sheet("Winifred", as_of=5).belongings)
    assert steps(book, "did not come home", 6) == [("planted", 5), ("paid off", 6)]
    (lie,) = [event for event in book.timeline("Winifred", as_of=6) if "signs a statement" in event.text]
    assert ("holdings" in lie.motive, "guilt" in lie.emotion) == (True, True)
    assert not book.summary(chapter=6).extractive
    assert book.summary(chapter=6).text in book.context(7).text


def test_the_chinese_sample(copy_of, model):
    book = replayed(copy_of("xianxia"), model, "xianxia", [1, 2, 3])
    keeper = book.sheet("葛长庚", as_of=3)
    assert {"葛伯", "葛老头"} <= {keeper.name, *keeper.aliases}
    assert {("role", "灯楼管事"), ("life", "dead")} <= {(fact.attribute, fact.value) for fact in keeper.facts}
    assert steps(book, "九盏魂灯", 3) == [("planted", 1), ("advanced", 2), ("advanced", 3)]
    (errand,) = [event for event in book.timeline(as_of=3) if "替同屋的顾青棠" in event.text]
    assert (errand.flashback, errand.cause) == (True, "顾青棠贪睡")
    assert "谁杀了葛长庚" in book.context(4).text
