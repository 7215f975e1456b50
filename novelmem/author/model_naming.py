"""Names a model in novelmem.toml. A key stays in memory, and goes only to the server that it was given for."""

import re
from dataclasses import dataclass
from typing import get_args
from urllib.parse import urlsplit

from pydantic import SecretStr, ValidationError

from novelmem.errors import InputError
from novelmem.folder.credentials import looks_like_credential
from novelmem.folder.files import read_text, stage
from novelmem.folder.layout import Folder
from novelmem.folder.settings_file import load_settings
from novelmem.records import Record
from novelmem.settings import Environment, Role, RoleSettings, Settings

_VARIABLES = {"name": "NOVELMEM_MODEL", "base_url": "OPENAI_BASE_URL"}


@dataclass(frozen=True)
class HeldKey:
    base_url: str | None
    key: SecretStr

    def lent_to(self, settings: Settings) -> Settings:
        if settings.model.base_url != self.base_url:
            return settings
        return settings.model_copy(update={"model": settings.model.model_copy(update={"api_key": self.key})})


class ModelChoice(Record):
    name: str | None = None
    base_url: str | None = None
    window: int | None = None
    prompt_price: float | None = None  # of a million tokens
    reply_price: float | None = None


class NamedModel(ModelChoice):
    has_key: bool
    overridden: dict[str, str]  # the fields that the environment sets, each with its variable


def named_model(settings: Settings) -> NamedModel:
    model, given = settings.model, Environment().model_dump(exclude_none=True)
    shown = model.model_dump(include=set(ModelChoice.model_fields)) | {"base_url": _shown(model.base_url)}
    overridden = {field: variable for field, variable in _VARIABLES.items() if field in given}
    return NamedModel(**shown, has_key=bool(model.api_key), overridden=overridden)


def _shown(url: str | None) -> str | None:
    """A URL may have a key in it."""
    return url and re.sub(r"(?<=://)[^/]*@|[?#].*", "", url)


def name_model(folder: Folder, choice: ModelChoice) -> None:
    """Only what differs is written, and the author's comments stay."""
    with folder.locked():
        before = load_settings(folder.settings)
        changes = _changes(named_model(before), choice)
        staged = stage(folder.settings, _edited(read_text(folder.settings), changes))
        try:
            after = load_settings(staged)
            if any(getattr(after.model, field) != value for field, value in changes.items()):
                raise _by_hand()
            if not _keys(after) <= _keys(before):
                server = _shown(before.model.base_url) or "OpenAI"
                raise InputError(
                    f"The key in the environment or in novelmem.toml is for {server}, "
                    "and would now go to another server. Start novelmem without it and give the key here, "
                    "or change base_url in novelmem.toml yourself."
                )
            if changes:
                staged.replace(folder.settings)
        finally:
            staged.unlink(missing_ok=True)


def _changes(now: NamedModel, choice: ModelChoice) -> dict[str, object]:
    given = {field: (value.strip() or None) if isinstance(value, str) else value for field, value in choice}
    changes = {field: value for field, value in given.items() if value != getattr(now, field)}
    try:
        chosen = RoleSettings.model_validate(changes)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{first['loc'][0]}: {first['msg'].removeprefix('Value error, ')}.") from None
    url = urlsplit(chosen.base_url or "")
    if (
        url.username
        or url.query
        or any(looks_like_credential(t or "") for t in (chosen.name, chosen.base_url))
    ):
        raise InputError(
            "The name or the address seems to hold a key, so it wasn't saved. Give the key apart."
        )
    for field in changes.keys() & now.overridden.keys():
        raise InputError(
            f"{now.overridden[field]} sets the model's {field}. Start novelmem without it to change that."
        )
    return changes


def _edited(text: str, changes: dict[str, object]) -> str:
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    try:
        document = tomlkit.parse(text)
    except TOMLKitError:
        raise _by_hand() from None
    if isinstance(alone := document.get("model"), str):
        del document["model"]
        document["model"] = {"name": str(alone)}
    model = document.setdefault("model", {})
    for field, value in changes.items():
        if value is None:
            model.pop(field, None)
        else:
            model[field] = value
    return tomlkit.dumps(document)


def _by_hand() -> InputError:
    return InputError("novelmem.toml can't be changed safely as it is written. Name the model in it by hand.")


def _keys(settings: Settings) -> set[tuple[str | None, SecretStr]]:
    """Each key, with the server that it goes to."""
    roles = map(settings.model.of, get_args(Role))
    return {(role.base_url, role.api_key) for role in roles if role.api_key}
