"""Any OpenAI-compatible endpoint."""

import re
from typing import Any

import openai

from novelmem.errors import ModelError
from novelmem.models.chat import Reply, Request, without_reasoning
from novelmem.progress import Progress
from novelmem.settings import ModelSettings
from novelmem.text import clip, estimate_tokens, one_line

ASSUMED_WINDOW = 8192
_RETRIES = 3
_TEMPLATE_TOKENS = 50
_ROOM_TO_REASON = 2000
_ENDINGS: dict[str, Any] = {"length": "cut off", "content_filter": "filtered"}
# What a server may refuse, by the words of its complaint, in the order in which each is given up.
_QUIRKS = {
    "max_tokens": r"max_tokens.*(?:support|max_completion_tokens)|unsupported.*max_tokens",
    "temperature": "temperature",
    "stream_options": "stream_options",
    "json_schema": "response_format|json_schema|schema|grammar",
    "json_object": "response_format|json_object|json mode",
}


class Endpoint:
    def __init__(self, name: str, settings: ModelSettings, progress: Progress) -> None:
        self.name, self.window, self._timeout = name, settings.window or ASSUMED_WINDOW, settings.timeout
        self._key = settings.api_key.get_secret_value().strip() if settings.api_key else ""
        if not (settings.base_url or self._key):
            raise ModelError(
                f"The model “{name}” is named, but not where to reach it. "
                "Set OPENAI_BASE_URL to its server, or OPENAI_API_KEY to use OpenAI's."
            )
        if not (self._key.isascii() and self._key.isprintable()):
            raise ModelError("OPENAI_API_KEY holds characters that no key has. Copy it again.")
        if settings.window is None:
            progress.notice(
                f"The window of {name} is taken as {ASSUMED_WINDOW:,} tokens. "
                "Set model.window in novelmem.toml if it is another size."
            )
        self._client = openai.OpenAI(
            base_url=settings.base_url or "https://api.openai.com/v1",
            api_key=self._key or "none",
            timeout=settings.timeout,
            max_retries=_RETRIES,
        )
        self._where = re.sub(r"(?<=://)[^/]*@|\?.*", "", str(self._client.base_url))
        self._refused: set[str] = set()

    def reply(self, request: Request) -> Reply:
        while True:
            refused = frozenset(self._refused)
            try:
                return self._streamed(request, self._arguments(request, refused))
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                quirks = (q for q, words in _QUIRKS.items() if re.search(words, error.message, re.IGNORECASE))
                if (quirk := next((quirk for quirk in quirks if quirk not in refused), None)) is None:
                    raise self._explained(error) from None
                self._refused.add(quirk)
            except openai.OpenAIError as error:
                raise self._explained(error) from None

    def _arguments(self, request: Request, refused: frozenset[str]) -> dict[str, Any]:
        room = (
            self.window
            - _TEMPLATE_TOKENS
            - sum(estimate_tokens(message["content"]) for message in request.messages)
        )
        limit = max(request.tokens, min(room, 2 * request.tokens + _ROOM_TO_REASON))
        arguments: dict[str, Any] = {
            "max_completion_tokens" if "max_tokens" in refused else "max_tokens": limit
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

    def _streamed(self, request: Request, arguments: dict[str, Any]) -> Reply:
        """Always streamed, so that the time-out is for silence and not for a long reply."""
        messages: Any = request.messages
        text, finish, usage = "", None, None
        with self._client.chat.completions.create(
            model=self.name, messages=messages, stream=True, **arguments
        ) as stream:
            try:
                for chunk in stream:
                    usage = chunk.usage or usage
                    for choice in chunk.choices or ():
                        text += (choice.delta and choice.delta.content) or ""
                        finish = (
                            "content_filter"
                            if choice.delta and choice.delta.refusal
                            else choice.finish_reason or finish
                        )
                    if request.on_text:
                        request.on_text(without_reasoning(text))
            except (openai.OpenAIError, OSError):
                raise
            except Exception:  # the HTTP client's own errors come through a stream unwrapped
                finish = None
        if finish is None:
            raise ModelError(
                f"The reply from {self._where} broke off, or fell silent for {self._timeout:g} seconds. "
                "Check that this is the server's chat API, or raise model.timeout, and run the command again."
            )
        sent = sum(estimate_tokens(message["content"]) for message in request.messages)
        return Reply(
            without_reasoning(text).strip().encode(errors="replace").decode(),
            _ENDINGS.get(finish, "finished"),
            (usage and usage.prompt_tokens) or sent,
            (usage and usage.completion_tokens) or estimate_tokens(text),
        )

    def _explained(self, error: openai.OpenAIError) -> ModelError:
        if isinstance(error, openai.APITimeoutError):
            return ModelError(
                f"{self._where} gave no answer in {self._timeout:g} seconds. Raise model.timeout."
            )
        if isinstance(error, openai.APIConnectionError):
            return ModelError(
                f"{self._where} can't be reached. Start the server, or correct OPENAI_BASE_URL."
            )
        if isinstance(error, openai.AuthenticationError | openai.PermissionDeniedError):
            return ModelError(
                f"{self._where} refused the key. Set OPENAI_API_KEY to one that may use {self.name}."
            )
        said = clip(one_line(str(error).replace(self._key, "…") if self._key else str(error)), 300)
        if isinstance(error, openai.NotFoundError):
            cure = f"Check the model's name, “{self.name}”, and the base URL, which usually ends in /v1."
        elif isinstance(error, openai.RateLimitError):
            cure = "Wait or lower model.concurrency, check the account's credit, and run the command again."
        else:
            cure = "If the prompt was too long, set model.window. Otherwise run the command again."
        return ModelError(f"{self._where} answered: {said}. {cure}")
