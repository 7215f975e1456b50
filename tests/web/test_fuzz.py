"""schemathesis makes the requests, and the app in this process answers them.

The `model` fixture names its server in the environment, which outranks any address that a request could save.
"""

import hypothesis
import schemathesis

from novels import add, file_of

EXAMPLES = 6


def test_no_request_gets_a_server_error(api, book, model, caplog):
    add(file_of(book, 6), "Mara had blue eyes.")
    model.answers |= dict.fromkeys(("answer", "trial", "outline", "briefs", "reading", "rework"), "{}")
    runs, named = api.app.state.workspace.runs, api.json("GET", "model")["base_url"]
    upload = api.post("/api/uploads", params={"name": "a.txt"}, content=b"Chapter 1\n\nText.").json()["id"]
    # Random words name nothing, so half the time they give way to some that do.
    real = {
        "path": book.chapters()[0].path,
        "name": "Mara",
        "first": "Mara",
        "second": "Edith",
        "upload": upload,
    }
    statuses = set()

    def check(case, realistic):
        for fields in (case.query, case.body) if realistic else ():
            if isinstance(fields, dict):
                fields.update({name: value for name, value in real.items() if name in fields})
        asked = case.as_transport_kwargs(base_url=str(api.base_url))
        given = {
            name: asked[name] for name in ("method", "url", "params", "json", "headers") if name in asked
        }
        response = api.request(**given, content=asked.get("data") or None)
        statuses.add(response.status_code)
        assert response.status_code < 500, response.text
        assert response.is_success or response.json()["detail"]
        if response.status_code == 202:
            runs.stop()
            api.until(response.json(), "done", "failed", "stopped")

    schema = schemathesis.openapi.from_dict(api.get("/openapi.json").json())
    operations = [each.ok() for each in schema.exclude(path="/api/events").get_all_operations()]
    for operation in operations:
        modes = (operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode)
        cases = hypothesis.given(hypothesis.strategies.one_of(*modes), hypothesis.strategies.booleans())
        hypothesis.settings(
            max_examples=EXAMPLES,
            derandomize=True,
            database=None,
            deadline=None,
            phases=[hypothesis.Phase.generate],
            suppress_health_check=list(hypothesis.HealthCheck),
        )(cases(check))()
    assert len(operations) > 50 and {200, 202, 400, 422} <= statuses
    assert "A run failed." not in caplog.text and api.json("GET", "model")["base_url"] == named
