"""The `doctor` job: tries each named model as the other jobs would use it, and says what to change."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, get_args

from novelmem.book import Book, desk_of
from novelmem.desk import storing
from novelmem.errors import ModelError, NovelmemError
from novelmem.models.chat import WindowTooSmall
from novelmem.models.endpoint import Endpoint
from novelmem.models.purse import Metered
from novelmem.settings import Role, RoleSettings, Settings
from novelmem.text import count_words, language_of
from novelmem_agents import trials
from novelmem_agents.asking import LANGUAGES, InvalidReply
from novelmem_agents.prose import is_refusal
from novelmem_pipelines.crew import crew_of
from novelmem_pipelines.results import Checkup

Outcome = tuple[Literal["ok", "warning", "failed"], str]

_ROOMY = 8000
_LONGEST_TRIAL = 7000  # tokens
_CUT = 0.55  # a server that counts less of a prompt than this has dropped part of it
_NO_MODEL = (
    "No model is named, so only the local reader, the rules and the embedded writer are used. "
    "Set NOVELMEM_MODEL, OPENAI_BASE_URL and OPENAI_API_KEY, or [model] in novelmem.toml."
)


def doctor(book: Book) -> list[Checkup]:
    """It makes two short calls to each model, and a long one where the server doesn't tell its window."""
    desk = desk_of(book)
    settings, crew, roles = desk.settings, crew_of(desk), dict[RoleSettings, list[Role]]()
    for role in filter(crew.has, get_args(Role)):
        roles.setdefault(settings.model.of(role), []).append(role)
    if not roles:
        return [Checkup(model="", roles=[], test="name", result="failed", message=_NO_MODEL)]
    found = []
    with storing():
        for own, its in roles.items():
            for test, (result, message) in _tests(partial(crew.named, its[0], "`doctor`"), own, settings):
                found.append(
                    Checkup(model=own.name or "", roles=list(its), test=test, result=result, message=message)
                )
    return found


def _tests(
    connect: Callable[[], Metered], own: RoleSettings, settings: Settings
) -> Iterator[tuple[str, Outcome]]:
    try:
        model, began = connect(), time.perf_counter()
        prose = trials.write_a_little(model, settings.language)
    except NovelmemError as error:
        yield "connection", ("failed", str(error))
        return
    endpoint = model.model
    assert isinstance(endpoint, Endpoint)
    yield "connection", ("ok", f"{endpoint.where} answered in {time.perf_counter() - began:.1f} s.")
    yield "prose", _prose(prose.text, settings.language, endpoint)
    for test, run in (("typed replies", _typed), ("window", _window)):
        try:
            yield test, run(model, endpoint, own)
        except ModelError as error:
            yield test, ("failed", str(error))
    if endpoint.refused:
        yield "server", ("ok", f"It refuses {', '.join(sorted(endpoint.refused))}, so requests do without.")
    if own.price.of(1, 1) is None:
        yield (
            "price",
            ("ok", "None is set, so costs are in tokens. Set prompt_price and reply_price for money."),
        )


def _prose(text: str, language: str, endpoint: Endpoint) -> Outcome:
    if not text and endpoint.reasons:
        return (
            "failed",
            "It reasoned until its reply was cut off. Raise the window, or turn its reasoning down.",
        )
    if count_words(text) < 5 or is_refusal(text):
        return (
            "failed",
            "It wrote next to nothing when asked for two sentences. Name a chat or instruct model.",
        )
    if language_of(text) != language:
        return (
            "failed",
            f"It didn't write in {LANGUAGES[language]}. Name a model that knows the book's language.",
        )
    reasons = " It reasons first, which is paid for and kept off the page." if endpoint.reasons else ""
    return "ok", f"It writes {LANGUAGES[language]}.{reasons}"


def _typed(model: Metered, endpoint: Endpoint, _: RoleSettings) -> Outcome:
    try:
        right = trials.spots_a_slip(model)
    except InvalidReply:
        return (
            "failed",
            "It twice gave no valid JSON, so it can't plan, read or judge. Name a stronger model.",
        )
    if not right:
        return "warning", (
            "Its JSON is valid, but it missed a plain contradiction. Name a stronger model under [model.judge], "
            "or set judge = false under [write]."
        )
    return "ok", "It gives valid JSON" + (
        ", with no schema to hold it." if "json_schema" in endpoint.refused else "."
    )


def _window(model: Metered, endpoint: Endpoint, own: RoleSettings) -> Outcome:
    size, told = (
        model.window,
        "as the server says" if endpoint.served else "as set" if own.window else "as assumed",
    )
    if not endpoint.served:
        sent = min(size - 600, _LONGEST_TRIAL)
        try:
            counted = trials.tokens_taken(model, sent)
        except WindowTooSmall as error:
            return "warning", str(error).replace(", so run the command again", "")
        if counted < _CUT * sent:
            return "failed", (
                f"Of a prompt of about {sent:,} tokens the server counted {counted:,}, so it cuts prompts silently. "
                f"Raise its limit, or set model.window to {counted:,} if that is 2,048 or more."
            )
    if size < _ROOMY:
        return "warning", (
            f"{size:,} tokens, {told}, so contexts and plans are cut down to fit. For full ones give it 8,192 or "
            "more; for Ollama, start it with OLLAMA_CONTEXT_LENGTH=16384."
        )
    return "ok", f"{size:,} tokens, {told}." + (
        "" if endpoint.served or own.window else " Set model.window if more."
    )
