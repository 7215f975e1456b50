"""A book's settings, and the environment variables that override them."""

import os
import re
from typing import Literal, Self
from urllib.parse import urlsplit

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    SecretStr,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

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
