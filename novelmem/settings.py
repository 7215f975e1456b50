"""novelmem.toml, and the environment variables that override it."""

import difflib
import json
import os
import re
import tomllib
from pathlib import Path
from typing import Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

from novelmem.errors import InputError
from novelmem.folder.files import read_text
from novelmem.retrieval.strategies import Part, Strategy

FORMAT = 1
LEAST_WINDOW = 2048
Role = Literal["plan", "write", "read", "judge"]
EMBEDDERS = {
    "en": "sentence-transformers/all-MiniLM-L6-v2",
    "zh": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}
RERANKERS = {"en": "cross-encoder/ms-marco-MiniLM-L6-v2"}
_LANGUAGES = {"english": "en", "chinese": "zh", "中文": "zh", "英文": "en"}


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True, allow_inf_nan=False)


class Price(Table):
    """Of a million tokens, in the author's own currency."""

    prompt_price: float | None = Field(None, ge=0)
    reply_price: float | None = Field(None, ge=0)

    def of(self, prompt_tokens: float, reply_tokens: float) -> float | None:
        if self.prompt_price is None or self.reply_price is None:
            return None
        return (self.prompt_price * prompt_tokens + self.reply_price * reply_tokens) / 1e6


class RoleSettings(Table):
    name: str | None = None
    base_url: str | None = None
    api_key: SecretStr | None = None
    timeout: float = Field(600, gt=0)
    window: int | None = Field(None, ge=LEAST_WINDOW)
    prompt_price: float | None = Field(None, ge=0)
    reply_price: float | None = Field(None, ge=0)

    @model_validator(mode="before")
    @classmethod
    def _name_alone(cls, written: object) -> object:
        return {"name": written} if isinstance(written, str) else written

    @property
    def price(self) -> Price:
        return Price(prompt_price=self.prompt_price, reply_price=self.reply_price)

    @field_validator("base_url")
    @classmethod
    def _is_url(cls, url: str | None) -> str | None:
        parts = urlsplit(url or "")
        if url and not (parts.scheme in ("http", "https") and parts.hostname and parts.port != 0):
            raise ValueError("it must be a URL such as http://localhost:11434/v1")
        return url


class ModelSettings(RoleSettings):
    concurrency: int = Field(4, ge=1, le=64)
    embedded: str = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
    plan: RoleSettings = RoleSettings()
    write: RoleSettings = RoleSettings()
    read: RoleSettings = RoleSettings()
    judge: RoleSettings = RoleSettings()

    def of(self, role: Role) -> RoleSettings:
        """A role takes what it doesn't set from [model], but no other model's size or price, or other server's key."""
        own: RoleSettings = getattr(self, role)
        elsewhere = own.base_url not in (None, self.base_url)
        shared = {"name", "base_url", "timeout", *(() if elsewhere else ("api_key",))}
        if not elsewhere and own.name in (None, self.name):
            shared |= {"window", "prompt_price", "reply_price"}
        key = os.environ.get(f"NOVELMEM_{role.upper()}_API_KEY")
        given = own.model_dump(exclude_unset=True) | ({"api_key": key} if key else {})
        return RoleSettings(**self.model_dump(include=shared) | given)


class CostSettings(Table):
    """The cap on one run."""

    max_tokens: int | None = Field(None, gt=0)
    max_money: float | None = Field(None, gt=0)

    def __str__(self) -> str:
        tokens = [f"{self.max_tokens:,} tokens"] if self.max_tokens else []
        return " or ".join([*tokens, *([f"{self.max_money:g} in money"] if self.max_money else [])])


class SearchSettings(Table):
    embedder: str | None = None
    bm25_weight: float = Field(0.5, ge=0, le=1)
    reranker: str | None = None
    on: list[Strategy] = []
    off: list[Part] = []

    @property
    def shaping(self) -> list[Part]:
        """The switches that change the index."""
        return [part for part in self.off if part == "chunker"]


class ContextSettings(Table):
    budget: int = Field(4000, ge=200)
    tokenizer: str = "estimate"


class WriteSettings(Table):
    words: int = Field(2000, ge=20, le=50_000)
    revisions: int = Field(2, ge=0, le=5)  # rounds for each scene
    replans: int = Field(1, ge=0, le=3)  # for each chapter
    judge: bool = True  # whether a named model joins the rules in reviewing a draft


class Attribute(Table):
    """An attribute of the author's own, with its values from lowest to highest."""

    values: list[str] = Field(min_length=1)
    rises: bool = False


class Settings(Table):
    format: int = Field(FORMAT, ge=1)
    title: str = ""
    language: Literal["en", "zh"] = "en"
    model: ModelSettings = ModelSettings()
    search: SearchSettings = SearchSettings()
    context: ContextSettings = ContextSettings()
    write: WriteSettings = WriteSettings()
    cost: CostSettings = CostSettings()
    attributes: dict[str, Attribute] = {}

    @field_validator("language", mode="before")
    @classmethod
    def _language_code(cls, language: object) -> str:
        name = str(language).strip().lower()
        return _LANGUAGES.get(name, re.split("[-_]", name)[0])

    @model_validator(mode="after")
    def _values_are_words(self) -> Self:
        for name, attribute in self.attributes.items():
            if not all(attribute.values):
                raise ValueError(f"attributes.{name} has an empty value")
        return self

    @property
    def embedder(self) -> str:
        return self.search.embedder or EMBEDDERS[self.language]

    @property
    def reranker(self) -> str | None:
        return self.search.reranker or RERANKERS.get(self.language)


class Environment(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True)

    name: str | None = Field(None, validation_alias="NOVELMEM_MODEL")
    base_url: str | None = Field(None, validation_alias="OPENAI_BASE_URL")
    api_key: str | None = Field(None, validation_alias="OPENAI_API_KEY")


def load_settings(path: Path) -> Settings:
    written = _parse(read_text(path), path)
    version = str(written.get("format"))
    if re.fullmatch(r"\d+(?:\.\d+)?", version) and float(version) > FORMAT:
        raise InputError(
            f"{path} has format {version}, and this novelmem reads up to format {FORMAT}. "
            "Upgrade novelmem to open the book. Nothing was changed."
        )
    if isinstance(written.get("model"), str):
        written["model"] = {"name": written["model"]}
    settings = _validated(written, f"{path} has a bad setting")
    overrides = Environment().model_dump(exclude_none=True)
    if not overrides:
        return settings
    model = written.get("model", {}) | overrides
    return _validated(written | {"model": model}, "OPENAI_BASE_URL is a bad setting")


def _parse(text: str, path: Path) -> dict[str, Any]:
    lines = text.split("\n")
    first = next((n for n, line in enumerate(lines) if re.match(r'\s*(\[|[\w"][\w ."-]*=)', line)), 0)
    # A title above the settings is no setting. Blanking it keeps the line numbers in errors true.
    titled = ["" if n < first and ":" not in line else _as_toml(line) for n, line in enumerate(lines)]
    try:
        written = _lower_keys(tomllib.loads("\n".join(titled)))
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f'{path} isn\'t valid TOML: {error}. Mend that line; a setting looks like: title = "My Book"'
        ) from None
    if "language" not in written and "format" not in written:
        raise InputError(f'{path} names no format or language. Begin it with the line: language = "en"')
    return written


def _as_toml(line: str) -> str:
    """Mends what word processors and habit do to TOML: curly quotes, odd spaces, `True`, bare 中文 keys."""
    line = re.sub(r"^[\s\u00a0\u3000]+|[\s\u00a0\u3000]+$", "", line)
    line = re.sub(r"^([\w-]+)\s*[=＝]\s*", r"\1 = ", line)
    line = re.sub(r'^([\w-]+ = )[“”]([^"]*)[“”]$', r'\1"\2"', line)
    line = re.sub(r"^\[\s*(\w+)\.(\w+(?: \w+)*)\s*\]", r'[\1."\2"]', line)
    return re.sub(r"(?i)(?<= = )(true|false)\b", lambda word: word[0].lower(), line)


def _lower_keys(table: dict[str, Any], keep: bool = False) -> dict[str, Any]:
    lowered = {}
    for key, value in table.items():
        name = key if keep else key.lower().replace("-", "_")
        lowered[name] = _lower_keys(value, name == "attributes") if isinstance(value, dict) else value
    return lowered


def _validated(written: dict[str, Any], problem: str) -> Settings:
    try:
        return Settings.model_validate(written)
    except ValidationError as error:
        # The value is never shown, since it may be a key.
        first = error.errors()[0]
        name = ".".join(map(str, first["loc"]))
        reason = first["msg"].removeprefix("Value error, ")
        if first["type"] == "extra_forbidden":
            nearest = difflib.get_close_matches(name, _setting_names(), n=1, cutoff=0.5)
            reason = "there is no such setting" + (f". Did you mean {nearest[0]}" if nearest else "")
        raise InputError(f"{problem}: {name}: {reason}. Correct or remove it.") from None


def _setting_names() -> list[str]:
    defaults = Settings().model_dump()
    inner = [f"{name}.{key}" for name, table in defaults.items() if isinstance(table, dict) for key in table]
    return [*defaults, *inner]


def first_settings(title: str, language: str, embedder: str | None) -> str:
    """The settings file of a new book."""

    def quoted(text: str) -> str:
        return json.dumps("".join(filter(str.isprintable, text)), ensure_ascii=False)

    defaults = Settings()
    return f"""\
format = {FORMAT}
title = {quoted(title)}
language = "{language}"

[model]
# Any OpenAI-compatible endpoint. Its key goes in OPENAI_API_KEY, so that this file can live in git.
# name = "qwen3:14b"
# base_url = "http://localhost:11434/v1"
# window = 8192
# timeout = {defaults.model.timeout:g}
# concurrency = {defaults.model.concurrency}

[search]
{"" if embedder else "# "}embedder = {quoted(embedder or EMBEDDERS[language])}
# bm25_weight = {defaults.search.bm25_weight}

[context]
# budget = {defaults.context.budget}

[write]
# words = {defaults.write.words}

[cost]
# max_tokens = 1000000
"""
