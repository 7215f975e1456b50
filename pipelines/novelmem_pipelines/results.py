"""What the jobs hand back."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import Field

from novelmem.folder.spending import Call
from novelmem.records import Category, ContextItem, Finding, Record, Reliance
from novelmem.settings import Price


class Cost(Record):
    calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    seconds: float = 0.0
    cached_tokens: int = 0  # of the prompt tokens
    money: float | None = None  # where prices are set

    def priced(self, price: Price) -> "Cost":
        return self.model_copy(update={"money": price.of(self.prompt_tokens, self.completion_tokens)})

    def __str__(self) -> str:
        took = f", {self.seconds:.0f} s" if self.seconds else ""
        money = "" if self.money is None else f", {self.money:.{2 if self.money >= 0.1 else 4}f} in money"
        tokens = f"{self.prompt_tokens:,} prompt and {self.completion_tokens:,} reply tokens"
        return f"{self.calls} call{'s' * (self.calls != 1)}, {tokens}{money}{took}"


def cost_of(calls: Sequence[Call]) -> Cost:
    priced = [call.money for call in calls if call.money is not None]
    return Cost(
        calls=len(calls),
        prompt_tokens=sum(call.prompt_tokens for call in calls),
        completion_tokens=sum(call.completion_tokens for call in calls),
        seconds=round(sum(call.seconds for call in calls), 1),
        cached_tokens=sum(call.cached_tokens for call in calls),
        money=round(sum(priced), 6) if priced else None,
    )


class Written(Record):
    number: int
    title: str
    path: str  # of the chapter if it was accepted, and otherwise of the draft or the plan
    accepted: bool
    words: int
    plan: dict[str, Any]
    cost: Cost
    waiting: Literal["plan", "draft"] | None = None  # for the author
    rejected: bool = False
    revised: int = 0  # sentences that were mended in review
    findings: list[Finding] = Field(default_factory=list)  # that remain
    unchecked: str | None = None  # why the model's part of the review is missing
    impact: list[Reliance] = Field(default_factory=list)  # of a rewrite


class Outlined(Record):
    path: str
    added: list[str]  # of "themes", "cast", "rules" and "stages"
    briefs: list[int]  # the chapters that got one
    cost: Cost


class Spent(Record):
    chapter: int | None  # None for work that isn't the writing of a chapter
    step: str
    model: str
    cost: Cost


class Checkup(Record):
    """One test of a model."""

    model: str
    roles: list[str]
    test: str
    result: Literal["ok", "warning", "failed"]
    message: str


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
