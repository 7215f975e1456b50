"""A real server on loopback, with many clients at once."""

import itertools
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from novelmem.folder.files import write_file
from novelmem_eval.browser import served
from novels import file_of
from server import PROSE, WORDS

READERS = 20
ROUTES = [
    "book",
    "chapters",
    "cast",
    "circle",
    "timeline",
    "threads",
    "tree",
    "findings",
    "writing",
    "appearances",
]


@pytest.fixture
def client(book):
    with (
        served(book.path) as address,
        httpx.Client(base_url=f"{address}/api/", timeout=120, trust_env=False) as made,
    ):
        yield made


def events_of(response):
    for line in response.iter_lines():
        if line.startswith("event: "):
            name = line.removeprefix("event: ")
        elif line.startswith("data: "):
            yield name, json.loads(line.removeprefix("data: "))


def test_twenty_readers_see_no_error_and_no_half_of_a_write_or_an_edit(client, book, model):
    file, path = file_of(book, 2), book.chapters()[1].path
    old = file.read_text() + "\nMara lived in Oxney. Mara had red hair.\n"
    new = old.replace("sword", "spear").replace("Oxney", "Wendle").replace("red hair", "black hair")
    sides = ("sword", "Oxney", "red hair"), ("spear", "Wendle", "black hair")
    write_file(file, old)
    about_it = [
        "sheet?name=Mara",
        f"page?path={path}",
        "search?query=Mara+bought,+lived,+hair&k=100",
        "memory?id=2",
    ]
    over, seen = threading.Event(), set()

    def read(number):
        routes = itertools.cycle([*about_it, *ROUTES])
        for route in itertools.islice(routes, number, None):
            last = over.is_set()
            response = client.get(route)
            assert response.status_code == 200, (route, response.text)
            shown = [any(sign in response.text for sign in side) for side in sides]
            assert not all(shown), (route, response.text)
            assert not (last and shown[0]), f"{route} is stale"
            if route in about_it:
                seen.add(tuple(shown))
            if route == "book":
                status = response.json()["status"]
                assert status["next_chapter"] == status["chapters"] + 1
            if last:
                return

    def scene(_):
        while not seen and not over.wait(0.05):
            pass
        write_file(file, new)
        return PROSE

    model.answers["scene"] = scene
    with ThreadPoolExecutor(READERS) as pool:
        readers = [pool.submit(read, number) for number in range(READERS)]
        try:
            run = client.post("write", json={"words": WORDS, "accept": True}).json()
            while run["state"] == "running":
                time.sleep(0.2)
                run = client.get(f"runs/{run['id']}").json()
        finally:
            over.set()
        for reader in readers:
            reader.result()
    assert run["state"] == "done" and len(book.chapters()) == 7
    assert seen == {(True, False), (False, True)}


def test_events_tell_of_progress_prose_and_changes_made_by_anyone(client, book, model):
    with client.stream("GET", "events") as response:
        events = events_of(response)
        assert next(events) == ("run", None)
        client.post("write", json={"words": WORDS, "accept": True})
        heard = []
        while not ({"memory", "done"} <= {data.get("state", name) for name, data in heard}):
            heard.append(next(events))
            assert heard[-1][1].get("state") != "failed"
        assert "".join(data["text"] for name, data in heard if name == "prose").strip() == PROSE
        assert "Writing chapter 7" in [data["task"] for name, data in heard if name == "progress"]
        added = [each["path"] for name, data in heard if name == "memory" for each in data["added"]]
        assert book.chapters()[-1].path in added

        note = book.remember("Edith is left-handed.").note
        told = next(data for name, data in events if name == "memory" and data["added"])
        assert told["added"] == [{"id": note.id, "kind": "note", "path": "MEMORY.md"}]

    with client.stream("GET", "events") as response:
        assert next(events_of(response))[1]["prose"].strip() == PROSE
