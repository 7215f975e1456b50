"""A scripted model on loopback that writes out an existing novel, so that a long run needs no real one."""

import json
import re
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any

from novelmem.errors import InputError
from novelmem.text import count_words, estimate_tokens

_NAME = re.compile(r"(?<=[a-z,] )(?:[A-ZÀ-Ý][a-zà-ÿ]+ ?){1,2}")
_SENTENCE = re.compile(r"[A-Z][^.!?“”\"]{50,200}\.")
_THREAD_CHAPTERS = 5  # after which a thread is paid off


class Understudy:
    """Its plans name the people of the passage that it will then give as prose. It finds no fault as a judge."""

    def __init__(self, chapters: Sequence[str], words: int) -> None:
        self._paragraphs = (" ".join(text.split()) for chapter in chapters for text in chapter.split("\n\n"))
        self._words, self._scenes, self._written = words, list[str](), list[str]()
        self._threads: list[str] = []

    def answer(self, task: str, schema: dict[str, Any]) -> Any:
        if task == "plan" and not self._scenes:
            count = schema["properties"]["scenes"]["minItems"]
            self._scenes, self._written = [self._passage(self._words // count) for _ in range(count)], []
        if task == "scene":
            self._written += self._scenes[:1]
            return self._scenes.pop(0) if self._scenes else ""
        answers: dict[str, Callable[[], Any]] = {
            "plan": lambda: {"title": "", "scenes": list(map(_planned, self._scenes))},
            "inquire": self._lookups,
            "read": self._notes,
            "judge": lambda: {"conflicts": []},
            "weigh": lambda: {"verdict": "unclear"},
        }
        return answers.get(task, dict)()

    def _passage(self, words: int) -> str:
        """The novel's next paragraphs. Each chapter has the same length, so that two can be compared."""
        taken: list[str] = []
        while sum(map(count_words, taken)) < 0.95 * words:
            if (paragraph := next(self._paragraphs, None)) is None:
                raise InputError("The novel is too short for that run. Ask for fewer --chapters or --words.")
            taken.append(paragraph)
        return "\n\n".join(filter(None, taken))

    def _lookups(self) -> Any:
        names = _people("\n".join(self._written))[:2]
        return {
            "lookups": [
                {"tool": tool, "about": name} for tool, name in zip(("person", "search"), names, strict=False)
            ]
        }

    def _notes(self) -> Any:
        """A summary, a few events and a thread for each chapter, so that the memory grows as it would."""
        sentences = _SENTENCE.findall("\n".join(self._written))
        spread = sentences[:: max(1, len(sentences) // 5)]
        threads = [{"title": text[:60], "step": "planted", "quote": text} for text in spread[:1]]
        self._threads += [thread["title"] for thread in threads]
        if spread and len(self._threads) > _THREAD_CHAPTERS:
            threads.append({"title": self._threads.pop(0), "step": "paid off", "quote": spread[-1]})
        events = [{"what": text, "who": _people(text), "quote": text} for text in spread]
        return {"summary": " ".join(spread[:3]), "events": events, "threads": threads}


def _people(text: str) -> list[str]:
    return [name for name, _ in Counter(name.strip() for name in _NAME.findall(text)).most_common(4)]


def _planned(passage: str) -> dict[str, Any]:
    cast = _people(passage)
    goal = next(iter(_SENTENCE.findall(passage)), passage[:150])
    return {"goal": f"{', '.join(cast)}: {goal}", "cast": cast, "point_of_view": "".join(cast[:1])}


@contextmanager
def serving(model: Understudy, heard: Callable[[str, int, float], None]) -> Iterator[str]:
    """Yields the base URL. `heard` is given each request's task, its tokens, and the CPU seconds of its answer."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            began = time.thread_time()
            asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            typed = asked.get("response_format", {}).get("json_schema", {"name": "scene", "schema": {}})
            try:
                answer = model.answer(typed["name"], typed["schema"])
            except InputError as error:
                self._send(402, json.dumps({"error": {"message": str(error)}}))
                return
            delta = {"content": answer if isinstance(answer, str) else json.dumps(answer)}
            chunk = {"choices": [{"index": 0, "delta": delta, "finish_reason": "stop"}]}
            tokens = sum(estimate_tokens(message["content"]) for message in asked["messages"])
            heard(typed["name"], tokens, time.thread_time() - began)
            self._send(200, f"data: {json.dumps(chunk)}\n\n")

        def _send(self, status: int, body: str) -> None:
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, *_: Any) -> None:
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()
