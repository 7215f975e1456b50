"""The models for one run of a job on a book."""

from novelmem.desk import Desk
from novelmem.models.choice import Crew


def crew_of(desk: Desk, max_tokens: int | None = None, max_money: float | None = None) -> Crew:
    return Crew(desk.folder, desk.settings, desk.progress, max_tokens, max_money)
