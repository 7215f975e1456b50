"""A server's errors, as what to give up, how long to wait, or what the author should change."""

import re

import openai

from novelmem.errors import ModelError
from novelmem.text import clip, one_line

# What a server may refuse, by the words of its complaint, in the order in which each is given up.
_QUIRKS = {
    "max_tokens": r"max_tokens.*(?:support|max_completion_tokens)|unsupported.*max_tokens",
    "temperature": "temperature",
    "stream_options": "stream_options",
    "json_schema": "response_format|json_schema|schema|grammar",
    "json_object": "response_format|json_object|json mode",
    "system": r"system (?:role|message|prompt|instruction)|role.{0,40}system|developer instruction",
}
_WAITS = (2, 5, 15, 30, 60, 120)  # seconds
_LONGEST_WAIT = 300


def quirk_in(complaint: str, refused: frozenset[str]) -> str | None:
    quirks = (quirk for quirk, words in _QUIRKS.items() if re.search(words, complaint, re.IGNORECASE))
    return next((quirk for quirk in quirks if quirk not in refused), None)


def wait_after(error: openai.OpenAIError, failures: int) -> float | None:
    """How long to wait before trying again, or None where trying again won't help."""
    if not isinstance(error, openai.APIStatusError):
        return float(failures) if isinstance(error, openai.APIConnectionError) and failures < 2 else None
    busy = error.status_code in (429, 503, 529)
    hopeless = "insufficient_quota" in error.message or not (busy or error.status_code >= 500)
    if hopeless or failures >= (len(_WAITS) if busy else 2):
        return None
    for header, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if re.fullmatch(r"\d+(?:\.\d+)?", asked := error.response.headers.get(header, "")):
            return min(float(asked) * unit, _LONGEST_WAIT)
    return _WAITS[failures]


def explained(error: openai.OpenAIError, name: str, where: str, key: str, timeout: float) -> ModelError:
    if isinstance(error, openai.APITimeoutError):
        return ModelError(f"{where} gave no answer in {timeout:g} seconds. Raise model.timeout.")
    if isinstance(error, openai.APIConnectionError):
        return ModelError(f"{where} can't be reached. Start the server, or correct OPENAI_BASE_URL.")
    if isinstance(error, openai.AuthenticationError | openai.PermissionDeniedError):
        return ModelError(f"{where} refused the key. Set OPENAI_API_KEY to one that may use {name}.")
    said = clip(one_line(str(error).replace(key, "…") if key else str(error)), 300)
    if isinstance(error, openai.NotFoundError):
        cure = f"Check the model's name, “{name}”, and the base URL, which usually ends in /v1."
    elif isinstance(error, openai.RateLimitError):
        cure = "Wait or lower model.concurrency, check the account's credit, and run the command again."
    else:
        cure = "If the prompt was too long, set model.window. Otherwise run the command again."
    return ModelError(f"{where} answered: {said}. {cure}")
