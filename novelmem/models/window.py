"""Learns how many tokens a server really takes, which may be far fewer than its model could."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import openai

from novelmem.folder.files import read_text, write_file

_ASKING_SECONDS = 5
_SIZES = ("max_model_len", "loaded_context_length", "context_length", "context_window", "n_ctx")
_COMPLAINT = re.compile(
    r"(?i)(?:maximum context length is|context (?:length|size|window) (?:of|is) only|max_model_len\D{0,4}"
    r"|available context size \(|n_ctx\D{0,4}|tokens > )\s*(\d[\d,]{3,})"
)


def asked_window(client: openai.OpenAI, name: str, loading_seconds: float) -> int | None:
    """From the server that the author named. Each kind of server tells it in a place of its own."""
    asking = client.with_options(max_retries=0, timeout=_ASKING_SECONDS)
    root = str(client.base_url).rstrip("/").removesuffix("/v1")

    def got(path: str) -> Any:
        try:
            return asking.get(path, cast_to=object)
        except (openai.OpenAIError, ValueError):
            return None

    running = got(f"{root}/api/ps")
    if isinstance(running, dict) and "models" in running:  # Ollama, which tells only of a loaded model
        if _size_of(running, name) is None:
            try:  # a request with no prompt only loads it
                loading = asking.with_options(timeout=loading_seconds)
                loading.post(f"{root}/api/generate", body={"model": name, "stream": False}, cast_to=object)
            except openai.OpenAIError:
                return None
        return _size_of(got(f"{root}/api/ps"), name)
    # vLLM and OpenRouter; LM Studio; llama.cpp.
    listed = _size_of(got("/models"), name) or _size_of(got(f"{root}/api/v0/models"), name)
    return listed or next(_sizes(got(f"{root}/props")), None)


def _size_of(listing: Any, name: str) -> int | None:
    models = listing.get("models") or listing.get("data") if isinstance(listing, dict) else None
    for model in models if isinstance(models, list) else ():
        if isinstance(model, dict) and {model.get("id"), model.get("name")} & {name, f"{name}:latest"}:
            return next(_sizes(model), None)
    return None


def _sizes(described: Any) -> Iterator[int]:
    if isinstance(described, dict):
        yield from (size for key in _SIZES if isinstance(size := described.get(key), int) and size > 0)
        yield from _sizes(described.get("default_generation_settings"))


def window_in(complaint: str) -> int | None:
    """The size that a server gives when it refuses a prompt as too long."""
    found = _COMPLAINT.search(complaint)
    return int(found[1].replace(",", "")) if found else None


def remembered_windows(path: Path) -> dict[str, int]:
    try:
        return {key: int(size) for key, size in json.loads(read_text(path)).items()}
    except (ValueError, TypeError, AttributeError):
        return {}


def remember_window(path: Path, key: str, size: int) -> None:
    write_file(path, json.dumps(remembered_windows(path) | {key: size}))
