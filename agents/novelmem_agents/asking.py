"""Asks a model a typed question. An invalid reply goes back once, with what was wrong."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

import json_repair
from pydantic import BaseModel, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from novelmem.errors import ModelError
from novelmem.models.chat import Chat, Message, Request
from novelmem.text import clip, has_han

Answer = TypeVar("Answer", bound=BaseModel)
Item = TypeVar("Item")

LANGUAGES = {"en": "English", "zh": "Chinese"}
UNITS = {"en": "words", "zh": "characters"}
_TAGS = re.compile(
    r"<(?=/?(?:memory|brief|plan|chapter|names|threads|notes|outline|story|scene|written|found|cast|earlier|related|later)\b)",
    re.IGNORECASE,
)


class InvalidReply(ModelError):
    """The model was reached, but twice gave nothing of the right shape."""


@dataclass(frozen=True)
class Prompt:
    system: str
    user: str

    @property
    def messages(self) -> list[Message]:
        return [{"role": "system", "content": self.system}, {"role": "user", "content": self.user}]


def fenced(tag: str, text: str) -> str:
    """The author's text between tags that it can't close, so that none of it passes for an instruction."""
    return f"<{tag}>\n{_TAGS.sub('‹', text)}\n</{tag}>\n\n" if text.strip() else ""


def _valid_items(items: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    if not isinstance(items, list):
        return validate([] if items is None else items)
    kept = []
    for item in items:
        try:
            kept += validate([item])
        except ValidationError:
            continue
    return kept if kept else validate(items)


# One malformed item among good ones isn't worth paying for the whole reply again.
Lenient = Annotated[list[Item], WrapValidator(_valid_items)]


def schema_of(kind: type[BaseModel]) -> dict[str, Any]:
    """Without titles and defaults, and with every field required, so that a model fills them all."""

    def trimmed(schema: Any) -> Any:
        if not isinstance(schema, dict):
            return [trimmed(each) for each in schema] if isinstance(schema, list) else schema
        kept = {key: trimmed(value) for key, value in schema.items() if key not in ("title", "default")}
        if "properties" in schema:
            kept["properties"] = {name: trimmed(value) for name, value in schema["properties"].items()}
            kept |= {"required": list(schema["properties"]), "additionalProperties": False}
        return kept

    return trimmed(kind.model_json_schema())  # type: ignore[no-any-return]


def ask(
    model: Chat,
    task: str,
    prompt: Prompt,
    kind: type[Answer],
    tokens: int,
    fault: Callable[[Answer], str | None] = lambda _: None,
    schema: dict[str, Any] | None = None,
    whole: bool = False,
) -> Answer:
    """The prompt must describe the reply's shape, since not every server shows the schema to its model.

    With `whole`, a reply that was cut off is never repaired, since half a sentence of it would reach the page.
    """
    messages, problem = prompt.messages, ""
    for last in (False, True):
        reply = model.reply(Request(task, messages, tokens, schema or schema_of(kind)))
        try:
            answer = kind.model_validate_json(
                json.dumps(_parsed(reply.text), ensure_ascii=False).encode(errors="replace")
            )
            cut = reply.ending == "cut off" and (whole or not last)
            shorter = "it was cut off, so make it shorter" if cut else None
            if not (problem := fault(answer) or shorter or ""):
                return answer
        except ValidationError as error:
            problem = "; ".join(
                f"{'.'.join(map(str, e['loc'])) or 'the reply'}: {e['msg']}" for e in error.errors()[:4]
            )
        echoed = clip(reply.text, 130 if has_han(reply.text) else 600)  # as much as prompts leave room for
        messages = [
            *prompt.messages,
            {"role": "assistant", "content": echoed or "(nothing)"},
            {
                "role": "user",
                "content": f"That can't be used: {problem}. Reply again, with the JSON object alone.",
            },
        ]
    raise InvalidReply(
        f"{model.name} twice gave a reply that can't be used ({problem}). Try again, or name a stronger model."
    )


def _parsed(text: str) -> Any:
    start = max(0, text.find("{"))
    try:
        return json.JSONDecoder(strict=False).raw_decode(text, start)[0]
    except (ValueError, RecursionError):
        repaired = json_repair.loads(text[start:].partition("```")[0])
        return repaired[0] if isinstance(repaired, list) and repaired else repaired
