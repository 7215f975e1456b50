import threading

from novels import add, file_of
from server import PROSE, WORDS


def facts(api, name, **params):
    return {
        fact["text"]: fact
        for fact in api.json("GET", "sheet", name=name, **params)["facts"]
        if fact["current"]
    }


def test_a_book_begins_from_a_premise_and_every_view_answers_while_it_is_empty(client_of, tmp_path):
    api = client_of(tmp_path / "new")
    assert api.json("GET", "book")["status"] is None
    assert "no book yet" in api.json("GET", "chapters", status=409)["detail"]
    assert "needs a premise" in api.until(api.json("POST", "create", {"premise": ""}), "failed")["error"]
    assert api.done("create", premise="A ferryman finds a drowned bell.", title="Bell")["title"] == "Bell"
    for route in ("findings", "cast", "timeline", "threads"):
        assert api.json("GET", route) == {"total": 0, "items": []}
    assert not (api.json("GET", "circle")["people"] or api.json("GET", "appearances")["stretches"])
    assert not api.json("GET", "tree")["arcs"] and api.json("GET", "writing")["number"] == 1
    assert "already a book" in api.json("POST", "create", {"premise": "Another."}, 409)["detail"]


def test_the_story_bible_shows_nothing_after_its_chapter(api):
    for route in ("cast", "circle", "appearances", "timeline", "tree"):
        assert "Edith" in str(api.json("GET", route))
        assert "Edith" not in str(api.json("GET", route, as_of=2))
    mentions = api.json("GET", "appearances")["mentions"]
    assert [count > 0 for count in mentions["Edith Crane"]] == [False, False, True, True, True, False]
    ties = {tuple(tie["names"]): tie for tie in api.json("GET", "circle", around="Edith")["ties"]}
    assert "sister" in ties["Edith Crane", "Tobin Hale"]["words"]

    whole = api.json("GET", "cast")
    assert api.json("GET", "cast", offset=1, limit=2) == whole | {"items": whole["items"][1:3]}
    assert "no chapter 40" in api.json("GET", "cast", status=400, as_of=40)["detail"]


def test_a_fact_is_corrected_in_place_and_that_can_be_undone(api, book):
    (wrong,) = (fact for text, fact in facts(api, "Mara").items() if "green" in text)
    asked = {"fact": wrong["text"], "path": wrong["source"]["path"], "line": wrong["source"]["line"]}
    text = file_of(book, 1).read_text()
    notes = api.json("POST", "facts/corrections", asked | {"truth": "Mara has grey eyes."})
    now = str(list(facts(api, "Mara")))
    assert "grey" in now and "green" not in now and file_of(book, 1).read_text() == text
    assert "no fact" in api.json("POST", "facts/corrections", asked, 400)["detail"]

    api.json("POST", "memories/batch", {"operations": [{"op": "forget", "id": note["id"]} for note in notes]})
    assert wrong["text"] in facts(api, "Mara") and "grey" not in str(list(facts(api, "Mara")))


def test_a_batch_gives_an_outcome_for_each_operation_in_order(api):
    operations = [
        {"op": "remember", "text": "Edith scuttled the ferry.", "reveal": 5, "stores": ["vault"]},
        {"op": "forget", "id": "FACT-999"},
        {"op": "search", "query": "who scuttled the ferry", "k": 1},
        {"op": "get", "id": "FACT-001", "as_of": 4},
        {"op": "get", "id": "FACT-001"},
    ]
    added, missing, found, hidden, got = api.json("POST", "memories/batch", {"operations": operations})
    assert added["result"]["note"]["id"] == found["result"][0]["id"] == got["result"]["id"] == "FACT-001"
    assert "FACT-999" in missing["error"] and hidden["error"] and hidden["result"] is None
    assert (
        "operations.0" in api.json("POST", "memories/batch", {"operations": [{"op": "burn"}]}, 422)["detail"]
    )


def test_findings_follow_edits_and_rulings_and_can_be_downloaded(api, book):
    assert api.json("GET", "findings")["total"] == 0
    add(file_of(book, 6), "Mara had blue eyes.")
    (finding,) = api.json("GET", "findings", path=book.chapters()[0].path)["items"]
    assert "Mara had blue eyes." in api.get("/api/reports/md").text
    book.resolve(finding["id"], "intended")
    assert api.json("GET", "findings/tally") == {"open": 0, "resolved": 1, "categories": {}, "paths": {}}
    export = api.get("/api/exports/md", params={"as_of": 1})
    assert export.headers["Content-Disposition"].startswith("attachment") and "Edith" not in export.text


def test_a_run_asks_about_its_cost_before_any_call(api, model):
    asking = api.until(api.json("POST", "read", {"confirm": True}), "asking")
    assert asking["estimate"]["calls"] > 0
    assert "`read` is still running" in api.json("POST", "write", {}, 409)["detail"]
    api.until(api.json("DELETE", f"runs/{asking['id']}"), "stopped")
    assert not model.asked

    asking = api.until(api.json("POST", "read", {"confirm": True, "chapters": [1]}), "asking")
    assert api.until(api.json("POST", f"runs/{asking['id']}/confirm"), "done")["result"]["cost"]["calls"] > 0


def test_a_stopped_write_is_taken_up_and_its_draft_can_be_rejected(api, book, model):
    reached, go_on = threading.Event(), threading.Event()
    model.answers["scene"] = lambda _: reached.set() or (go_on.wait(60) and PROSE)
    assert api.json("POST", "estimate", {"words": WORDS})["calls"] > 0 and not model.asked
    assert "words must be" in api.json("POST", "write", {"words": 5}, 400)["detail"]

    run = api.json("POST", "write", {"words": WORDS})
    assert reached.wait(60)
    api.json("DELETE", f"runs/{run['id']}")
    go_on.set()
    api.until(run, "stopped")
    assert not book.drafts()

    (written,) = api.done("write", words=WORDS)
    assert (
        len(model.calls("plan")) == 1 and api.json("GET", "writing")["waiting"][0]["path"] == written["path"]
    )
    assert api.done("reject")["rejected"] and not book.drafts() and len(book.chapters()) == 6
