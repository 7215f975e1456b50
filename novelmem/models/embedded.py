"""The small model that runs in this process when the author has named none."""

import json
import re
from functools import cached_property
from typing import Any

import torch

from novelmem.models.chat import Reply, Request
from novelmem.models.hub import downloading
from novelmem.progress import Progress

WINDOW = 4096  # of its 8,192: on a CPU, a longer prompt costs minutes
_LONGEST_STRING = 48  # tokens
_LONGEST_LIST = 3
_LONGEST_COPY = 5  # tokens
_SENTENCE_END = re.compile(r"[.!?][\"”’]?\s*$")


class Embedded:
    window = WINDOW

    def __init__(self, name: str, progress: Progress) -> None:
        self.name, self._progress = name, progress

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        from transformers import AutoModelForCausalLM, AutoTokenizer

        # It isn't quantised: dynamic int8 raises its perplexity fivefold. bf16 is as good as fp32, but
        # it is fast only on a CPU that has it.
        native = getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()
        self._progress.advance(f"Loading {self.name}", 0, 1)
        with downloading(self.name, "name a model with NOVELMEM_MODEL and OPENAI_BASE_URL"):
            tokenizer = AutoTokenizer.from_pretrained(self.name)
            model = AutoModelForCausalLM.from_pretrained(
                self.name, dtype=torch.bfloat16 if native else torch.float32
            )
        self._progress.advance(f"Loading {self.name}", 1, 1)
        return tokenizer, model.eval()

    def reply(self, request: Request) -> Reply:
        tokenizer, model = self._loaded
        decoder = _Decoder(tokenizer, model)
        decoder.give(
            tokenizer.apply_chat_template(request.messages, add_generation_prompt=True, tokenize=False)
        )
        prompt = len(decoder.waiting)
        with torch.inference_mode():
            if request.schema:
                text, whole = json.dumps(decoder.value(request.schema, request.schema)), True
            else:
                text, whole = decoder.prose(request)
        return Reply(text, "finished" if whole else "cut off", prompt, decoder.made)


class _Decoder:
    """Decodes a token at a time, so that code can write a reply's structure and the model only its words."""

    def __init__(self, tokenizer: Any, model: Any) -> None:
        self._tokenizer, self._model, self._cache = tokenizer, model, None
        self._last: Any = None
        self.waiting: list[int] = []
        self.made = 0

    def give(self, text: str) -> None:
        self.waiting += self._tokenizer.encode(text, add_special_tokens=False)

    def _logits(self) -> Any:
        if self.waiting:
            output = self._model(torch.tensor([self.waiting]), cache=self._cache, logits_to_keep=1)
            self._cache, self._last, self.waiting = output.cache, output.logits[0, -1].float(), []
        return self._last.clone()

    def _take(self, tokens: list[int], token: int) -> str:
        tokens.append(token)
        self.waiting.append(token)
        self.made += 1
        return str(self._tokenizer.decode(tokens, skip_special_tokens=True))

    def prose(self, request: Request) -> tuple[str, bool]:
        """It may stop only near the length that was asked for, and does so at the first sentence end past it."""
        tokens: list[int] = []
        text, seen = "", list(self.waiting)
        while len(tokens) < min(2 * request.tokens, request.limit or request.most_tokens):
            logits = self._logits()
            if len(tokens) < 0.9 * request.tokens:
                logits[self._tokenizer.all_special_ids] = -torch.inf
            logits[list(set(tokens[-64:]))] -= 0.7  # a small model falls into loops
            logits[_copying(seen + tokens)] = -torch.inf
            likeliest, choices = logits.topk(40)
            token = int(choices[torch.multinomial((likeliest / 0.7).softmax(-1), 1)])
            if token in self._tokenizer.all_special_ids:
                return text.strip(), True
            text = self._take(tokens, token)
            if request.on_text:
                request.on_text(text.rstrip("\ufffd"))
            if len(tokens) >= request.tokens and _is_closed(text):
                return text.strip(), True
        return text.strip(), False

    def value(self, schema: dict[str, Any], root: dict[str, Any]) -> Any:
        """Fills objects, lists, choices and strings, which is all that a plan has."""
        if "$ref" in schema:
            return self.value(root["$defs"][schema["$ref"].rpartition("/")[2]], root)
        if schema.get("type") == "object":
            filled = {}
            for at, (key, inner) in enumerate(schema["properties"].items()):
                self.give(f'{"," if at else " {"} "{key}":')
                filled[key] = self.value(inner, root)
            self.give(" }")
            return filled
        if schema.get("type") == "array":
            return self._items(schema, root)
        self.give(' "')
        text = self._choice(schema["enum"]) if "enum" in schema else self._string()
        self.give('"')
        return text

    def _items(self, schema: dict[str, Any], root: dict[str, Any]) -> list[Any]:
        items: list[Any] = []
        self.give(" [")
        while len(items) < schema.get("maxItems", _LONGEST_LIST):
            if len(items) >= schema.get("minItems", 0) and "]" in self._tokenizer.decode(
                [int(self._logits().argmax())]
            ):
                break
            self.give("," if items else "")
            items.append(self.value(schema["items"], root))
        self.give(" ]")
        return items

    def _choice(self, options: list[str]) -> str:
        logits = self._logits()
        chosen = max(
            options, key=lambda option: logits[self._tokenizer.encode(option, add_special_tokens=False)[0]]
        )
        self.give(chosen)
        return chosen

    def _string(self) -> str:
        tokens: list[int] = []
        text = ""
        while len(tokens) < _LONGEST_STRING:
            token = int(self._logits().argmax())
            if token in self._tokenizer.all_special_ids or re.search(
                '["\n]', self._tokenizer.decode([token])
            ):
                break
            text = self._take(tokens, token)
        return text.strip()


def _copying(tokens: list[int]) -> list[int]:
    """The tokens that would repeat a run from earlier. Left alone, a small model copies out the latest text."""
    tail = tokens[-_LONGEST_COPY:]
    return [tokens[at] for at in range(_LONGEST_COPY, len(tokens)) if tokens[at - _LONGEST_COPY : at] == tail]


def _is_closed(text: str) -> bool:
    """At the end of a sentence, outside quotation marks, and not after a title such as Mr."""
    paragraph = text.rstrip().rpartition("\n")[2]
    quoting = paragraph.count('"') % 2 or paragraph.count("“") > paragraph.count("”")
    return (
        bool(_SENTENCE_END.search(text)) and not quoting and not re.search(r"\b[A-Z][a-z]{0,2}\.\s*$", text)
    )
