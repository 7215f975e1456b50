"""A chapter's commission and its plan."""

from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field, model_validator

from novelmem.index.terms import terms_of
from novelmem.language.interface import sentence_ends
from novelmem.language.phrases import phrase
from novelmem.reading.sentences import split_sentences
from novelmem.records import SceneKind

_LONGEST_SCENE = 1400  # words, past which a scene is written in parts
_STATED = 0.75  # of a secret's words


@dataclass(frozen=True)
class Commission:
    """What the author asked for."""

    number: int
    language: str
    brief: str
    words: int
    scenes: int
    replaces: str | None = None  # the id of the chapter that is being written again

    @property
    def address(self) -> int | str:
        return self.replaces or self.number


class _Loose(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _as_models_write(cls, fields: Any) -> Any:
        """A null means the default, a kind may come capitalised, and a list of one may come bare."""
        if not isinstance(fields, dict):
            return fields
        given = {key: value for key, value in fields.items() if value is not None and key in cls.model_fields}
        for key, value in given.items():
            if key == "kind":
                given[key] = str(value).lower()
            elif cls.model_fields[key].annotation == list[str]:
                given[key] = [str(each) for each in (value if isinstance(value, list) else [value]) if each]
        return given


class ScenePlan(_Loose):
    goal: str
    cast: list[str] = []
    place: str = ""
    time: str = ""
    point_of_view: str = ""
    kind: SceneKind = "dialogue"  # the memory strategy
    words: int = 0
    flashback: bool = False
    plant: list[str] = []
    pay_off: list[str] = []

    @property
    def text(self) -> str:
        """All that the writer is told."""
        told = [self.goal, self.place, self.time, self.point_of_view, *self.cast, *self.plant, *self.pay_off]
        return " ".join(told)


class Plan(_Loose):
    title: str = ""
    scenes: list[ScenePlan] = Field(min_length=1)
    threads: list[str] = []
    theme: str = ""
    keep_true: list[str] = []
    decisions: list[str] = []  # that later chapters must keep to


@dataclass(frozen=True)
class Secret:
    words: frozenset[str]  # but for its names
    telling: frozenset[str]  # those of them that the book hasn't used
    away: float  # chapters until it is revealed

    def is_stated_in(self, text: str) -> bool:
        return bool(self.words) and len(self.words.intersection(terms_of(text))) >= _STATED * len(self.words)

    def is_told_in(self, text: str, brief: str) -> bool:
        used, public = set(terms_of(text)), set(terms_of(brief))
        shares = ((self.words - public, _STATED), (self.telling - public, 0.5))
        return any(own and len(own & used) >= share * len(own) for own, share in shares)


def shared_out(scenes: list[ScenePlan], asked: Commission) -> list[ScenePlan]:
    """The scenes with lengths that add up to the chapter's. One too long for a reply is written in parts."""
    given = [scene.words for scene in scenes]
    mean = sum(given) / len(given)
    weights = [min(max(words / mean, 0.5), 1.6) if min(given) > 0 else 1.0 for words in given]
    shared = []
    for scene, weight in zip(scenes, weights, strict=True):
        words = asked.words * weight / sum(weights)
        too_long = words > _LONGEST_SCENE and len(scenes) < asked.scenes
        parts = -(-asked.scenes // len(scenes)) if too_long else 1
        for part in range(1, parts + 1):
            goal = phrase(asked.language, "goal_part", goal=scene.goal, part=part, parts=parts)
            changed = {"words": max(1, round(words / parts)), **({"goal": goal} if parts > 1 else {})}
            shared.append(scene.model_copy(update=changed | ({"pay_off": []} if part < parts else {})))
    return shared


def plan_from_brief(asked: Commission) -> Plan:
    """For a model that can't plan: the brief's sentences, shared among the scenes in order."""
    brief = asked.brief or phrase(asked.language, "go_on")
    spans = split_sentences(brief, sentence_ends(asked.language))
    count = min(asked.scenes, len(spans))
    runs = [spans[len(spans) * n // count : len(spans) * (n + 1) // count] for n in range(count)]
    return Plan(scenes=shared_out([ScenePlan(goal=brief[run[0].start : run[-1].end]) for run in runs], asked))
