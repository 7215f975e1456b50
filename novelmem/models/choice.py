"""Which model a job gets. Text goes to an endpoint only when the author has named one."""

from novelmem.errors import InputError
from novelmem.models.chat import Metered
from novelmem.progress import Progress
from novelmem.settings import Settings

_HOW = (
    "Set NOVELMEM_MODEL, OPENAI_BASE_URL and OPENAI_API_KEY, or [model] in novelmem.toml, "
    "to any OpenAI-compatible endpoint."
)


def named_model(settings: Settings, progress: Progress, job: str) -> Metered:
    if not settings.model.name:
        raise InputError(f"{job} needs a model, and none is named. {_HOW}")
    from novelmem.models.endpoint import Endpoint

    return Metered(Endpoint(settings.model.name, settings.model, progress))


def writing_model(settings: Settings, progress: Progress) -> Metered:
    if settings.model.name:
        return named_model(settings, progress, "Writing")
    if settings.language != "en":
        raise InputError(
            f"The embedded model can't write Chinese, and no other is named. {_HOW} 请先指定一个会写中文的模型。"
        )
    from novelmem.models.embedded import Embedded

    progress.notice(
        f"No model is named, so the small embedded one ({settings.model.embedded}) writes. "
        f"Its prose is only for trying the product. For a better one: {_HOW}"
    )
    return Metered(Embedded(settings.model.embedded, progress))
