"""Reads novelmem.toml as authors type it, and writes a new book's."""

import difflib
import json
import re
import tomllib
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from novelmem.errors import InputError
from novelmem.folder.files import read_text
from novelmem.settings import EMBEDDERS, FORMAT, Environment, Settings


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
