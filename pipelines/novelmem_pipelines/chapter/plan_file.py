"""A plan as a file in drafts/ that the author can read and edit."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from novelmem.errors import InputError
from novelmem.folder.blueprint import inert
from novelmem.folder.drafts import draft_path
from novelmem.folder.files import read_text
from novelmem.folder.layout import Folder
from novelmem.folder.markdown import Line, lines_of, plain
from novelmem.folder.private import without_comments, without_private
from novelmem.language.phrases import PACKAGES, listed, phrase
from novelmem.records import SCENE_KINDS
from novelmem.text import bare
from novelmem_agents.plans import Commission, Plan, ScenePlan

_OF_CHAPTER = ("title", "theme", "threads", "keep_true", "decisions")
_OF_SCENE = (
    "goal",
    "cast",
    "place",
    "time",
    "point_of_view",
    "kind",
    "words",
    "flashback",
    "plant",
    "pay_off",
)
_LISTS = ("threads", "keep_true", "decisions", "plant", "pay_off")
_LABELLED = re.compile(r"([^:：\t]{1,20})[:：\t]\s*(.*)")
_SCENE = re.compile(r"(?i)(?:scene|场景|場景) ?\w{0,5}(?:\s*[:：.—–-].*)?|第.{1,3}[场場].*")
_MOST_WORDS = 10_000


def plan_path(folder: Folder, asked: Commission) -> Path:
    return folder.drafts / f"plan-{Path(draft_path(asked.number, asked.replaces)).name}"


def plan_text(language: str, plan: Plan, written: int = 0) -> str:
    """Without the scenes that are written already."""
    blocks = ["\n".join(_lines(language, plan, _OF_CHAPTER))]
    for number, scene in enumerate(plan.scenes[written:], written + 1):
        blocks += [
            f"## {phrase(language, 'plan_scene')} {number}",
            "\n".join(_lines(language, scene, _OF_SCENE)),
        ]
    return "\n\n".join(filter(None, blocks))


def _lines(language: str, planned: BaseModel, fields: tuple[str, ...]) -> Iterator[str]:
    for field in fields:
        value = getattr(planned, field)
        if field == "cast":
            value = listed(language, value)
        elif field in ("kind", "flashback") and value:
            value = phrase(language, value if field == "kind" else "plan_yes")
        for text in filter(None, value if field in _LISTS else [value]):
            yield "- " + phrase(
                language, "labelled", label=phrase(language, f"plan_{field}"), text=inert(str(text))
            )


def read_plan(path: Path, asked: Commission) -> Plan:
    chapter: dict[str, Any] = {}
    scenes: list[dict[str, Any]] = []
    field = None
    for line in lines_of(without_comments(without_private(read_text(path)))):
        if line.kind == "blank":
            continue
        named, text = _label(line)
        if not named and (_SCENE.fullmatch(plain(line.text)) or (line.kind == "heading" and line.depth > 1)):
            scenes.append({"line": line.number})
            field = "goal"
        elif named or (field and line.kind != "heading"):
            field = named or field
            if field in _OF_SCENE and (not scenes or (named == "goal" and scenes[-1].get("goal"))):
                scenes.append({"line": line.number})
            _add(
                scenes[-1] if field in _OF_SCENE else chapter,
                field or "",
                text,
                bool(named) or line.kind == "item",
            )
    if not scenes:
        raise InputError(
            f"{path} has no scene. Begin one with a line “## Scene 1”, and under it “- Goal: …”."
        )
    return Plan(**chapter, scenes=[_scene(path, each, asked.words // len(scenes)) for each in scenes])


def _label(line: Line) -> tuple[str | None, str]:
    text = plain(line.text)
    if labelled := _LABELLED.fullmatch(text):
        for field in (*_OF_CHAPTER, *_OF_SCENE):
            if bare(labelled[1]) in (
                bare(field),
                *(bare(phrase(code, f"plan_{field}")) for code in PACKAGES),
            ):
                return field, labelled[2]
    return None, text


def _add(fields: dict[str, Any], field: str, text: str, anew: bool) -> None:
    """A line with no label goes on from the one above it."""
    if field not in _LISTS:
        gap = "," if field == "cast" and anew else " "
        fields[field] = f"{fields.get(field, '')}{gap}{text}".strip()
    elif anew or not fields.get(field):
        fields.setdefault(field, []).append(text)
    else:
        fields[field][-1] += f" {text}"


def _scene(path: Path, fields: dict[str, Any], share: int) -> ScenePlan:
    def refused(problem: str) -> InputError:
        return InputError(f"{path}:{fields['line']}: this scene {problem}")

    if not bare(fields.get("goal", "")):
        raise refused("has no goal. Add a line “- Goal: what happens”, or delete the scene.")
    kinds = {
        bare(name): kind for kind in SCENE_KINDS for name in (kind, *(phrase(c, kind) for c in PACKAGES))
    }
    if (kind := bare(fields.get("kind", "")) or "dialogue") not in kinds:
        raise refused(f"has the kind “{fields['kind']}”. The kinds are {', '.join(SCENE_KINDS)}.")
    typed = unicodedata.normalize("NFKC", fields.get("words") or str(max(1, share)))
    figure = re.fullmatch(r"\D*?(?<!-)(\d{1,9})\D*", re.sub(r"(?<=\d)[,. '’](?=\d{3}\b)", "", typed))
    if not figure or not 1 <= int(figure[1]) <= _MOST_WORDS:
        raise refused(f"has the length “{fields['words']}”. Give one number, from 1 to {_MOST_WORDS:,}.")
    read = {
        "cast": [name.strip() for name in re.split(r"[,，、;；]", fields.get("cast", "")) if bare(name)],
        "kind": kinds[kind],
        "words": int(figure[1]),
        "flashback": bare(fields.get("flashback", "")) in ("yes", "y", "true", "是"),
    }
    return ScenePlan(**fields | read)
