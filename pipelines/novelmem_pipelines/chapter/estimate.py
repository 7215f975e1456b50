"""What a run of chapters should cost, before it starts."""

from novelmem.settings import Role, Settings
from novelmem_agents.execution import scene_tokens
from novelmem_pipelines.results import Cost

_INSTRUCTIONS = 600  # tokens in a prompt beside its material
_JUDGED = 5  # tokens of evidence for each one of prose
_READ_PIECE = 3000


def estimate(settings: Settings, chapters: int, words: int, scenes: int, budget: int) -> Cost:
    """With no revision or replan, which add to it."""
    prose = scene_tokens(settings.language, words)
    pieces = 1 + prose // _READ_PIECE
    steps: dict[Role, tuple[int, int, int]] = {
        "plan": (2, budget + 4 * _INSTRUCTIONS, 200 * (scenes + 2)),
        "write": (scenes, scenes * (budget + _INSTRUCTIONS), prose),
        "judge": (scenes, scenes * _INSTRUCTIONS + _JUDGED * prose, 60 * scenes),
        "read": (pieces, pieces * 2 * _INSTRUCTIONS + prose, min(prose, 1900 * pieces)),
    }
    total, prices = [0, 0, 0], []
    for role, sizes in steps.items():
        model = settings.model.of(role)
        model = settings.model.of("write") if role == "plan" and not model.name else model
        if model.name and (role != "judge" or settings.write.judge):
            total = [sum(pair) for pair in zip(total, (chapters * size for size in sizes), strict=True)]
            prices.append(model.price.of(chapters * sizes[1], chapters * sizes[2]))
    money = None if None in prices or not prices else sum(filter(None, prices))
    return Cost(calls=total[0], prompt_tokens=total[1], completion_tokens=total[2], money=money)
