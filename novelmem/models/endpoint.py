"""Any OpenAI-compatible endpoint."""

import re
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import openai

from novelmem.errors import ModelError
from novelmem.models.chat import Message, Reply, Request, WindowTooSmall, without_reasoning
from novelmem.models.complaints import explained, quirk_in, wait_after
from novelmem.models.window import asked_window, remember_window, remembered_windows, window_in
from novelmem.progress import Progress
from novelmem.settings import LEAST_WINDOW, RoleSettings
from novelmem.text import digest, estimate_tokens

ASSUMED_WINDOW = 8192
_TEMPLATE_TOKENS = 50
_DROPS = 2  # streams that may break off before the call fails
_RUNAWAY = 3  # times the length that a typed reply should have
_NOTICED_WAIT = 5  # seconds
_ENDINGS: dict[str, Any] = {"length": "cut off", "content_filter": "filtered"}


@dataclass
class _Stream:
    text: str = ""
    reasoning: str = ""
    finish: str | None = None
    usage: Any = None

    def take(self, chunk: Any) -> None:
        self.usage = chunk.usage or self.usage
        for choice in chunk.choices or ():
            parts = choice.delta.model_dump() if choice.delta else {}
            self.text += parts.get("content") or ""
            self.reasoning += str(parts.get("reasoning") or parts.get("reasoning_content") or "")
            self.finish = "content_filter" if parts.get("refusal") else choice.finish_reason or self.finish


class Endpoint:
    def __init__(self, name: str, settings: RoleSettings, progress: Progress, windows: Path) -> None:
        self.name, self._timeout, self._progress, self._windows = name, settings.timeout, progress, windows
        self._key = settings.api_key.get_secret_value().strip() if settings.api_key else ""
        if not (settings.base_url or self._key):
            raise ModelError(
                f"The model “{name}” is named, but not where to reach it. "
                "Set OPENAI_BASE_URL to its server, or OPENAI_API_KEY to use OpenAI's."
            )
        if not (self._key.isascii() and self._key.isprintable()):
            raise ModelError("OPENAI_API_KEY holds characters that no key has. Copy it again.")
        self._client = openai.OpenAI(
            base_url=settings.base_url or "https://api.openai.com/v1",
            api_key=self._key or "none",
            timeout=settings.timeout,
            max_retries=0,
        )
        self.where = re.sub(r"(?<=://)[^/]*@|\?.*", "", str(self._client.base_url))
        self.refused: set[str] = set()
        self.reasons = False  # whether it has been seen to
        self.served = asked_window(self._client, name, settings.timeout) if settings.base_url else None
        self.served = self.served or remembered_windows(windows).get(digest(self.where, name))
        self.window = self._window(settings.window)

    def _window(self, given: int | None) -> int:
        if self.served and self.served < LEAST_WINDOW:
            raise ModelError(
                f"{self.where} gives {self.name} a window of {self.served:,} tokens, and {LEAST_WINDOW:,} is "
                "the least that will do. Raise it on the server; for Ollama, set OLLAMA_CONTEXT_LENGTH."
            )
        if given and self.served and given > self.served:
            self._progress.notice(
                f"model.window is {given:,}, but {self.where} takes only {self.served:,} tokens, so that is used."
            )
        elif not (given or self.served):
            self._progress.notice(
                f"The window of {self.name} is taken as {ASSUMED_WINDOW:,} tokens. "
                "Set model.window in novelmem.toml if it is another size."
            )
        return min(filter(None, (given, self.served)), default=ASSUMED_WINDOW)

    def reply(self, request: Request) -> Reply:
        failures = drops = 0
        while True:
            refused = frozenset(self.refused)
            try:
                stream = self._streamed(request, refused)
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                self._give_up(error, refused)
                continue
            except openai.OpenAIError as error:
                self._wait(error, failures)
                failures += 1
                continue
            if stream.finish:
                return self._reply(request, stream)
            if (drops := drops + 1) > _DROPS:
                raise ModelError(
                    f"The reply from {self.where} broke off, or fell silent for {self._timeout:g} seconds. "
                    "Check that this is the server's chat API, or raise model.timeout, and run the command again."
                )

    def _give_up(self, error: openai.APIStatusError, refused: frozenset[str]) -> None:
        if (size := window_in(error.message)) and LEAST_WINDOW <= size < self.window:
            remember_window(self._windows, digest(self.where, self.name), size)
            raise WindowTooSmall(
                f"{self.name} takes only {size:,} tokens. That is now remembered, so run the command again."
            ) from None
        if (quirk := quirk_in(error.message, refused)) is None:
            raise explained(error, self.name, self.where, self._key, self._timeout) from None
        self.refused.add(quirk)

    def _wait(self, error: openai.OpenAIError, failures: int) -> None:
        if (seconds := wait_after(error, failures)) is None:
            raise explained(error, self.name, self.where, self._key, self._timeout) from None
        if seconds >= _NOTICED_WAIT:
            self._progress.notice(f"{self.where} is busy, so the next try is in {seconds:.0f} seconds.")
        time.sleep(seconds)

    def _arguments(self, request: Request, refused: frozenset[str]) -> dict[str, Any]:
        room = self.window - _TEMPLATE_TOKENS - request.prompt_tokens
        limit = max(request.tokens, min(room, request.limit or request.most_tokens))
        arguments: dict[str, Any] = {
            "messages": _merged(request.messages) if "system" in refused else request.messages,
            "max_completion_tokens" if "max_tokens" in refused else "max_tokens": limit,
        }
        if "temperature" not in refused:
            arguments["temperature"] = 0.3 if request.schema else 0.8
        if "stream_options" not in refused:
            arguments["stream_options"] = {"include_usage": True}
        if request.schema and "json_schema" not in refused:
            described = {"name": request.task, "schema": request.schema}
            arguments["response_format"] = {"type": "json_schema", "json_schema": described}
        elif request.schema and "json_object" not in refused:
            arguments["response_format"] = {"type": "json_object"}
        return arguments

    def _streamed(self, request: Request, refused: frozenset[str]) -> _Stream:
        """Always streamed, so that the time-out is for silence and not for a long reply."""
        stream, arguments = _Stream(), self._arguments(request, refused)
        with self._client.chat.completions.create(model=self.name, stream=True, **arguments) as response:
            chunks = iter(response)
            while True:
                try:
                    stream.take(next(chunks))
                except StopIteration:
                    return stream
                except openai.APIConnectionError:
                    return replace(stream, finish=None)
                except openai.OpenAIError:
                    raise
                except Exception:  # the HTTP client's own errors come through a stream unwrapped
                    return replace(stream, finish=None)
                if request.schema and _runs_on(stream.text, request.tokens):
                    return replace(stream, finish="length")
                if request.on_text:
                    request.on_text(without_reasoning(stream.text))

    def _reply(self, request: Request, stream: _Stream) -> Reply:
        text, usage = without_reasoning(stream.text).strip(), stream.usage
        self.reasons |= bool(stream.reasoning) or text != stream.text.strip()
        if request.schema and "json_schema" in self.refused and stream.finish == "stop" and not text:
            self.refused.add("json_object")  # some servers answer nothing in that mode
        details = usage and usage.prompt_tokens_details
        return Reply(
            text.encode(errors="replace").decode(),
            _ENDINGS.get(stream.finish or "", "finished"),
            (usage and usage.prompt_tokens) or request.prompt_tokens,
            (usage and usage.completion_tokens) or estimate_tokens(stream.reasoning + stream.text),
            (details and details.cached_tokens) or getattr(usage, "prompt_cache_hit_tokens", 0) or 0,
        )


def _runs_on(text: str, tokens: int) -> bool:
    """A weak model may list items for ever, and the room that is left for reasoning would let it."""
    return (
        len(text) > _RUNAWAY * tokens and text.startswith("{") and estimate_tokens(text) > _RUNAWAY * tokens
    )


def _merged(messages: list[Message]) -> list[Message]:
    """For a chat template that has no system role."""
    system, first, *rest = messages
    return [{"role": "user", "content": f"{system['content']}\n\n{first['content']}"}, *rest]
