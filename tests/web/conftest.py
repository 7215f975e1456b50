import time
from contextlib import ExitStack

import pytest
from starlette.testclient import TestClient

from novelmem_pipelines.web import app_for


class Client(TestClient):
    """Talks to the app in this process, as a program on this machine would."""

    def json(self, method, route, body=None, status=None, **params):
        response = self.request(method, f"/api/{route}", json=body, params=params)
        assert response.status_code == status if status else response.is_success, response.text
        return response.json()

    def until(self, run, *states):
        """The run, once it is in one of these states."""
        for _ in range(2400):
            run = self.json("GET", f"runs/{run['id']}")
            if run["state"] in (*states, "done", "failed", "stopped"):
                assert run["state"] in states, run
                return run
            time.sleep(0.05)
        raise AssertionError(run)

    def done(self, job, **body):
        return self.until(self.json("POST", job, body, 202), "done")["result"]


@pytest.fixture
def client_of():
    def made(path, token=None, peer="127.0.0.1"):
        app = app_for(path, token)
        stack.callback(app.state.workspace.runs.stop)
        return Client(app, base_url="http://127.0.0.1:8765", client=(peer, 50000))

    with ExitStack() as stack:
        yield made


@pytest.fixture
def api(client_of, book):
    return client_of(book.path)
