"""A chat endpoint on loopback whose model is a function."""

import itertools
import json
import random
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PROSE = (
    "Mara lit the lamp and set it in the window. The wind had dropped, and the beet fields lay grey under the moon. "
    "Somewhere a long way off a dog was barking at nothing.\n\nShe waited until the kettle was cold."
)
PLAN = {
    "title": "The Lamp",
    "scenes": [
        {
            "goal": "Mara keeps watch.",
            "cast": ["Mara"],
            "place": "Thornby",
            "point_of_view": "Mara",
            "kind": "action",
        }
    ],
    "threads": [],
    "keep_true": [],
}
WORDS = 45  # about the length of the scripted prose
TWO_SCENES = PLAN | {
    "scenes": [PLAN["scenes"][0], {"goal": "Edith brings news.", "cast": ["Edith"], "kind": "reveal"}]
}


def prose(seed, sentences=5):
    """Nine words a sentence. Each seed gives others, since a scene that repeats the book is cut."""
    chance = random.Random(seed)
    kinds = ["cold", "narrow", "wet", "pale", "crooked", "empty", "steep", "dim", "thin", "broad"]
    things = ["road", "gate", "hedge", "bridge", "cart", "roof", "wall", "path", "ditch", "fence", "barn"]
    a_thing = (f"the {chance.choice(kinds)} {chance.choice(things)}" for _ in itertools.count())
    return " ".join(
        f"Beyond {next(a_thing)} there lay {next(a_thing)}.".capitalize() for _ in range(sentences)
    )


@dataclass
class Answer:
    text: str
    finish: str | None = "stop"  # None drops the stream
    status: int = 200
    reasoning: str = ""


DROPPED = [Answer("Mara lit", None)] * 3  # as often as a stream is tried


@dataclass
class Asked:
    body: dict
    key: str

    @property
    def prompt(self):
        return "\n".join(message["content"] for message in self.body["messages"])

    @property
    def task(self):
        """Told from the prompt, since a server may have refused the schema."""
        signs = {
            "plan": "You plan",
            "inquire": "You prepare",
            "reading": "You read one passage",
            "outline": "You outline",
            "briefs": "You brief",
            "mend": "You mend",
            "rework": "You revise",
            "trial": "You proofread",
            "read": "story bible",
            "summary": "You summarise",
            "answer": "You answer",
            "imagine": "You imagine",
            "judge": "You check",
            "weigh": "You weigh",
        }
        return next(
            (task for task, sign in signs.items() if sign in self.body["messages"][0]["content"]), "scene"
        )


class Model:
    """Each task's answer is a text, a JSON value, an `Answer`, a function, or a list of them to use in turn."""

    def __init__(self):
        self.answers = {
            "plan": PLAN,
            "inquire": {},
            "scene": [PROSE, lambda _: prose(len(self.asked))],
            "mend": {},
            "read": {"summary": ""},
            "summary": {"summary": "In short."},
            "judge": {"conflicts": []},
            "weigh": {},
        }
        self.asked = []
        self.pages = {}  # what a GET finds, by path
        self.usage = lambda _: 100  # the tokens that it counts in a prompt

    def calls(self, task):
        return [asked for asked in self.asked if asked.task == task]

    def answer(self, asked):
        self.asked.append(asked)
        answer = self.answers[asked.task]
        if isinstance(answer, list):
            answer = answer.pop(0) if answer[1:] else answer[0]
        answer = answer(asked) if callable(answer) else answer
        answer = json.dumps(answer) if isinstance(answer, dict) else answer
        return Answer(answer) if isinstance(answer, str) else answer


def _events(answer, tokens):
    pieces = [answer.text[at : at + 40] for at in range(0, len(answer.text), 40)]
    deltas = [{"reasoning_content": answer.reasoning}, *({"content": piece} for piece in pieces)]
    chunks = [{"choices": [{"index": 0, "delta": delta}]} for delta in deltas]
    if answer.finish:
        chunks.append({"choices": [{"index": 0, "delta": {}, "finish_reason": answer.finish}]})
        chunks.append({"choices": [], "usage": {"prompt_tokens": tokens, "completion_tokens": 10}})
    return "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks)


@contextmanager
def serving(model):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            asked = Asked(body, self.headers["Authorization"].removeprefix("Bearer "))
            answer = model.answer(asked)
            fine = answer.status == 200
            with suppress(ConnectionError):
                self.send_response(answer.status)
                self.send_header("Content-Type", "text/event-stream" if fine else "application/json")
                self.send_header("Retry-After-Ms", "1")
                self.end_headers()
                self.wfile.write(
                    (
                        _events(answer, model.usage(asked))
                        if fine
                        else json.dumps({"error": {"message": answer.text}})
                    ).encode()
                )

        def do_GET(self):
            self.send_response(200 if self.path in model.pages else 404)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(model.pages.get(self.path)).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()
