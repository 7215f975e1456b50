"""What the agents need of a chat model, whether it is behind an endpoint or in this process."""

import re
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

Message = dict[str, str]

_REASONING = "(?:think|thinking|reasoning|thought)"


@dataclass(frozen=True)
class Request:
    task: str
    messages: list[Message]
    tokens: int  # the length that the reply should have
    schema: dict[str, Any] | None = None  # None asks for prose
    on_text: Callable[[str], None] | None = None  # is given the reply as it grows


@dataclass(frozen=True)
class Reply:
    text: str  # without any reasoning
    ending: Literal["finished", "cut off", "filtered"]
    prompt_tokens: int
    completion_tokens: int


class Chat(Protocol):
    name: str
    window: int

    def reply(self, request: Request) -> Reply: ...


@dataclass
class Metered:
    """A model that keeps count of what it has cost."""

    model: Chat
    calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    seconds: float = 0.0
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def __post_init__(self) -> None:
        self.name, self.window = self.model.name, self.model.window

    def reply(self, request: Request) -> Reply:
        began = time.perf_counter()
        reply = self.model.reply(request)
        with self._lock:
            self.calls += 1
            self.prompt_tokens += reply.prompt_tokens
            self.completion_tokens += reply.completion_tokens
            self.seconds += time.perf_counter() - began
        return reply


def without_reasoning(text: str) -> str:
    """Reasoning may come whole, unclosed, or with its opening tag left in the server's template."""
    text = re.sub(rf"(?is)<({_REASONING})>.*?(?:</\1>|\Z)", "", text)
    return re.split(rf"(?i)</{_REASONING}>", text)[-1].lstrip()
