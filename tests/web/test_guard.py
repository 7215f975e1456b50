"""Every request here goes to the app in this process. The addresses are only what it is told."""

import socket

import pytest

from novelmem_pipelines.cli.serve import token_for
from novelmem_pipelines.web import guard
from novels import files_in, saved

TOKEN = "a-token-of-sixteen-or-more"
ELSEWHERE = "192.0.2.7"


@pytest.mark.parametrize(
    ("headers", "cause"),
    [
        ({"Host": "rebound.example"}, "Host"),
        ({"Host": "localhost.rebound.example:8765"}, "Host"),
        ({"Host": "[broken"}, "Host"),
        ({"Origin": "https://other.example"}, "Origin"),
        ({"Origin": "http://127.0.0.1:9999"}, "Origin"),
        ({"Origin": "null"}, "Origin"),
        ({"Sec-Fetch-Site": "cross-site"}, "Another site"),
        ({"Sec-Fetch-Site": "same-site"}, "Another site"),
    ],
)
def test_another_site_can_neither_read_nor_write(client_of, tmp_path, headers, cause):
    client = client_of(tmp_path)
    asked = [
        client.get("/api/book", headers=headers),
        client.post("/api/create", json={"premise": "A bell."}, headers=headers),
    ]
    assert [(each.status_code, cause in each.json()["detail"]) for each in asked] == [(403, True)] * 2
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("host", ["localhost:8765", "127.0.0.1:8765", "[::1]:8765"])
def test_its_own_page_is_answered_under_a_strict_policy(client_of, tmp_path, host):
    own = {"Host": host, "Origin": f"http://{host}", "Sec-Fetch-Site": "same-origin"}
    for path in ("/", "/static/app.js", "/api/book"):
        response = client_of(tmp_path).get(path, headers=own)
        policy = response.headers["Content-Security-Policy"]
        assert response.status_code == 200
        assert "default-src 'none'" in policy and "unsafe" not in policy and "http" not in policy


def test_another_machine_needs_the_token(client_of, tmp_path):
    assert "token" in client_of(tmp_path, peer=ELSEWHERE).json("GET", "book", status=403)["detail"]
    client, named = client_of(tmp_path, TOKEN, ELSEWHERE), {"Host": "desk.example"}
    for path in (
        "/",
        "/api/book",
        "/api/events",
        "/openapi.json",
        "/?token=wrong",
        f"/api/book?token={TOKEN}",
    ):
        assert client.get(path, headers=named | {"Authorization": "Bearer wrong"}).status_code == 401
    bearer = named | {"Authorization": f"Bearer {TOKEN}"}
    assert client.get("/api/book", headers=bearer).status_code == 200
    assert client.get("/api/book", headers=bearer | {"Origin": "http://other.example"}).status_code == 403

    welcome = client.get(f"/?token={TOKEN}", follow_redirects=False)
    assert welcome.headers["Location"] == "/" and "HttpOnly" in welcome.headers["Set-Cookie"]
    assert client.get("/api/book").status_code == 200


def test_serve_makes_a_token_for_any_address_but_loopback(monkeypatch):
    monkeypatch.delenv("NOVELMEM_TOKEN", raising=False)
    assert [token_for(host) for host in ("127.0.0.1", "localhost", "::1")] == [None] * 3
    assert len({token_for(host) for host in ("0.0.0.0", "::", "", ELSEWHERE, "desk.example")} - {None}) == 5
    monkeypatch.setenv("NOVELMEM_TOKEN", TOKEN)
    assert token_for("127.0.0.1") == TOKEN


def test_serve_names_a_taken_port_and_a_weak_token(command, tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        arguments = "serve", "--no-browser", "--port", taken.getsockname()[1], "--book", tmp_path
        ended = command(*arguments)
        assert ended.returncode == 2 and "another --port" in ended.stderr
        monkeypatch.setenv("NOVELMEM_TOKEN", "short")
        assert "NOVELMEM_TOKEN must be" in command(*arguments).stderr


def test_no_path_leads_out_of_the_book(api, book, tmp_path):
    outside = saved(tmp_path / "diary.md", "Mine alone.")
    (book.path / "drafts" / "link.md").symlink_to(outside)
    paths = ["../diary.md", "chapters/../../diary.md", str(outside), "drafts/link.md", "novelmem.toml"]
    for path in [*paths, "records/chapters.json", ".novelmem/index.sqlite", ""]:
        for method, route in (("GET", "text"), ("GET", "page"), ("PUT", "text")):
            body = {"text": "Overwritten.", "version": ""} if method == "PUT" else None
            assert "Mine alone" not in str(api.json(method, route, body, 400, path=path))
    version = api.json("GET", "text", path="outline.md")["version"]
    for settles in ("../diary.md", "MEMORY.md"):
        api.json("PUT", "text", {"text": "x", "version": version, "settles": settles}, 400, path="outline.md")
    assert api.get("/static/%2e%2e/guard.py").status_code == 404
    assert outside.read_text() == "Mine alone." and (book.path / "MEMORY.md").exists()


def test_an_upload_stays_in_the_book_and_under_its_limit(client_of, tmp_path, monkeypatch):
    monkeypatch.setattr(guard, "UPLOAD_BYTES", 1000)
    client = client_of(tmp_path / "book")
    for too_much in (b"x" * 1001, iter([b"x" * 600] * 2)):  # with its length stated, and without
        response = client.post("/api/uploads", params={"name": "big.txt"}, content=too_much)
        assert response.status_code == 413 and "limit" in response.json()["detail"]
    assert not files_in(tmp_path)
    assert (
        client.post("/api/uploads", params={"name": "../../../../up.txt"}, content=b"Text.").status_code
        == 201
    )
    assert [path.relative_to(tmp_path).parts[:3] for path in tmp_path.rglob("up.txt")] == [
        ("book", ".novelmem", "uploads")
    ]
    assert client.post("/api/create", content=b" " * (guard.BODY_BYTES + 1)).status_code == 413
