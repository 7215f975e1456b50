"""What the jobs hand back."""

from typing import Any

from novelmem.models.chat import Metered
from novelmem.records import Category, ContextItem, Finding, Record


class Cost(Record):
    calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    seconds: float = 0.0

    def __str__(self) -> str:
        took = f", {self.seconds:.0f} s" if self.seconds else ""
        return f"{self.calls} calls, {self.prompt_tokens:,} prompt and {self.completion_tokens:,} reply tokens{took}"


def cost_of(model: Metered) -> Cost:
    return Cost(**{name: round(getattr(model, name), 1) for name in Cost.model_fields})


class Written(Record):
    number: int
    title: str
    path: str  # of the chapter if it was accepted, and otherwise of the draft
    accepted: bool
    words: int
    plan: dict[str, Any]
    cost: Cost


class Read(Record):
    """Chapters, by address."""

    read: list[str]
    unchanged: list[str]
    failed: dict[str, str]  # with the cause
    cost: Cost


class SavedPrompt(Record):
    step: str
    system: str
    user: str
    items: list[ContextItem]
    left_out: list[ContextItem]


class Report(Record):
    """What a check found, and what it did and didn't look at."""

    title: str
    language: str
    findings: list[Finding]  # open, in reading order
    resolved: list[Finding]  # still in the text, with the author's ruling
    notes: list[Finding]  # dormant threads, and slips of viewpoint or tense, where they were asked for
    chapters: list[str]  # the labels of those checked
    words: int
    categories: list[Category]  # what was looked for
    model: str | None = None  # None where the rules alone ran
    sentences: int = 0  # that the model has judged, in this run or an earlier one
    unchecked: dict[str, str]  # the label of each chapter that the model didn't finish, with the cause
    cost: Cost = Cost()
