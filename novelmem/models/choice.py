"""Which model each role gets. Text goes to an endpoint only when the author has named one."""

from functools import partial

from pydantic import ValidationError

from novelmem.errors import InputError
from novelmem.folder.layout import Folder
from novelmem.folder.spending import record_call
from novelmem.models.chat import Chat
from novelmem.models.purse import Metered, Purse
from novelmem.progress import Progress
from novelmem.settings import CostSettings, Role, Settings

_HOW = (
    "Set NOVELMEM_MODEL, OPENAI_BASE_URL and OPENAI_API_KEY, or [model] in novelmem.toml, "
    "to any OpenAI-compatible endpoint."
)


class Crew:
    """The models of one run, with one purse. A cap given here replaces the one in the settings."""

    def __init__(
        self,
        folder: Folder,
        settings: Settings,
        progress: Progress,
        max_tokens: int | None = None,
        max_money: float | None = None,
    ) -> None:
        self._folder, self._settings, self._progress = folder, settings, progress
        given = {k: v for k, v in (("max_tokens", max_tokens), ("max_money", max_money)) if v is not None}
        try:
            cap = CostSettings.model_validate(settings.cost.model_dump() | given)
        except ValidationError:
            raise InputError("--max-tokens and --max-money must be more than 0.") from None
        self.purse = Purse(cap, partial(record_call, folder))
        self._chats: dict[object, Chat] = {}
        self._roles: dict[Role, Metered] = {}

    def has(self, role: Role) -> bool:
        return bool(self._settings.model.of(role).name)

    def reconnect(self) -> None:
        """After a server has told of a smaller window. What was spent still counts."""
        self._chats, self._roles = {}, {}

    def named(self, role: Role, job: str) -> Metered:
        if role in self._roles:
            return self._roles[role]
        chosen = self._settings.model.of(role)
        if not chosen.name:
            raise InputError(f"{job} needs a model, and none is named. {_HOW}")
        if self.purse.cap.max_money and chosen.price.of(1, 1) is None:
            raise InputError(
                f"A cap in money needs the price of {chosen.name}. Set prompt_price and reply_price, "
                "for a million tokens each, beside its name in novelmem.toml, or use --max-tokens."
            )
        from novelmem.models.endpoint import Endpoint

        key = chosen.name, chosen.base_url, chosen.window, chosen.api_key
        if key not in self._chats:
            self._chats[key] = Endpoint(chosen.name, chosen, self._progress, self._folder.windows)
        return self._roles.setdefault(role, Metered(self._chats[key], self.purse, chosen.price))

    def for_writing(self, role: Role) -> Metered:
        """The one named for the role, or else the one that writes, or else the embedded one."""
        if self.has(role) or self.has("write"):
            return self.named(role if self.has(role) else "write", "Writing")
        if self._settings.language != "en":
            raise InputError(
                f"The embedded model can't write Chinese, and no other is named. {_HOW} 请先指定一个会写中文的模型。"
            )
        name = self._settings.model.embedded
        if name not in self._chats:
            from novelmem.models.embedded import Embedded

            self._progress.notice(
                f"No model is named, so the small embedded one ({name}) writes. "
                f"Its prose is only for trying the product. For a better one: {_HOW}"
            )
            self._chats[name] = Embedded(name, self._progress)
        return Metered(self._chats[name], self.purse)
