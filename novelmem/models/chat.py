"""What the agents need of a chat model, whether it is behind an endpoint or in this process."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from novelmem.errors import ModelError
from novelmem.text import estimate_tokens

Message = dict[str, str]

_REASONING = "(?:think|thinking|reasoning|thought)"
_ROOM_TO_REASON = 6000  # tokens


class WindowTooSmall(ModelError):
    """The server told of a smaller window than was assumed. A prompt that is built anew will fit."""


@dataclass(frozen=True)
class Request:
    task: str
    messages: list[Message]
    tokens: int  # the length that the reply should have
    schema: dict[str, Any] | None = None  # None asks for prose
    on_text: Callable[[str], None] | None = None  # is given the reply as it grows
    limit: int | None = None  # the longest reply that the cap on cost allows

    @property
    def prompt_tokens(self) -> int:
        return sum(estimate_tokens(message["content"]) for message in self.messages)

    @property
    def most_tokens(self) -> int:
        return 2 * self.tokens + _ROOM_TO_REASON


@dataclass(frozen=True)
class Reply:
    text: str  # without any reasoning
    ending: Literal["finished", "cut off", "filtered"]
    prompt_tokens: int
    completion_tokens: int
    cached_tokens: int = 0


class Chat(Protocol):
    name: str
    window: int

    def reply(self, request: Request) -> Reply: ...


def without_reasoning(text: str) -> str:
    """Reasoning may come whole, unclosed, or with its opening tag left in the server's template."""
    text = re.sub(rf"(?is)<({_REASONING})>.*?(?:</\1>|\Z)", "", text)
    return re.split(rf"(?i)</{_REASONING}>", text)[-1].lstrip()
