import pytest

from novels import edit
from server import Answer, Model, serving

KEY = "sk-given-0123456789abcdef"


@pytest.fixture
def servers():
    """Two of them, each as its model and its address."""
    first, second = Model(), Model()
    with serving(first) as one, serving(second) as other:
        for model in (first, second):
            model.answers["answer"] = lambda asked: Answer(f"Bad key: {asked.key}", status=401)
        yield (first, one), (second, other)


def keys_sent(api, model):
    model.asked.clear()
    refused = api.json("POST", "ask", {"question": "What colour are Mara's eyes?"}, 424)
    assert KEY not in refused["detail"]
    return {asked.key for asked in model.asked}


def test_a_key_is_never_written_returned_or_sent_to_another_server(api, book, servers):
    (first, one), (second, other) = servers
    settings = book.path / "novelmem.toml"
    edit(settings, "[model]", "# The lighthouse book.\n[model]")
    before = settings.read_text().split("\n")

    named = api.json("PUT", "model", {"name": "scripted", "base_url": one, "api_key": KEY})
    assert named["has_key"] and KEY not in str(named) and keys_sent(api, first) == {KEY}
    assert [line for line in settings.read_text().split("\n") if line and line not in before] == [
        'name = "scripted"',
        f'base_url = "{one}"',
    ]
    assert set(before) <= set(settings.read_text().split("\n")) and book.status().model == "scripted"

    edit(settings, one, other)  # by hand
    assert keys_sent(api, second) == {"none"}
    assert api.json("PUT", "model", {"name": "scripted", "base_url": one})["has_key"]
    assert not api.json("PUT", "model", {"name": "scripted", "base_url": other})["has_key"]
    assert keys_sent(api, second) == {"none"}
    assert not any(KEY.encode() in path.read_bytes() for path in book.path.rglob("*") if path.is_file())


@pytest.mark.parametrize("where", ["OPENAI_API_KEY", "NOVELMEM_READ_API_KEY", "the file"])
def test_a_key_given_elsewhere_does_not_follow_a_new_address(api, book, servers, monkeypatch, where):
    (first, one), (_, other) = servers
    api.json("PUT", "model", {"name": "scripted", "base_url": one})
    if where == "the file":
        edit(book.path / "novelmem.toml", "[model]", f'[model]\napi_key = "{KEY}"')
    else:
        monkeypatch.setenv(where, KEY)
    refused = api.json("PUT", "model", {"name": "scripted", "base_url": other}, 400)
    assert "another server" in refused["detail"] and KEY not in refused["detail"]
    assert api.json("PUT", "model", {"name": "renamed", "base_url": one})["name"] == "renamed"
    assert keys_sent(api, first) == {KEY}


def test_a_bad_choice_changes_nothing_and_repeats_no_key(api, book, monkeypatch):
    before = (book.path / "novelmem.toml").read_text()
    for body, status, cause in [
        ({"name": KEY}, 400, "seems to hold a key"),
        ({"base_url": f"http://me:{KEY}@127.0.0.1/v1"}, 400, "seems to hold a key"),
        ({"base_url": "127.0.0.1"}, 400, "must be a URL"),
        ({"window": 5}, 400, "window"),
        ({"api_key": [KEY]}, 422, "api_key"),
    ]:
        refused = api.json("PUT", "model", body, status)
        assert cause in refused["detail"] and KEY not in str(refused)
    monkeypatch.setenv("NOVELMEM_MODEL", "theirs")
    assert "NOVELMEM_MODEL" in api.json("PUT", "model", {"name": "mine"}, 400)["detail"]
    assert (book.path / "novelmem.toml").read_text() == before

    monkeypatch.setenv("OPENAI_BASE_URL", f"http://me:{KEY}@127.0.0.1/v1?key={KEY}")
    assert api.json("GET", "model")["base_url"] == "http://127.0.0.1/v1"
