"""What a model last said of each chapter, kept beside its verdicts so that findings can be listed with no model.

It lapses when the chapter changes, and a slip of the model's own lapses when its evidence does.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import BaseModel, ValidationError

from novelmem.continuity.scope import Scope
from novelmem.continuity.slips import Slip
from novelmem.folder.files import read_text, write_file
from novelmem.folder.layout import Folder
from novelmem.text import digest


@dataclass
class Opinion:
    slips: list[Slip] = field(default_factory=list)  # the model's own
    cleared: list[Slip] = field(default_factory=list)  # the rules' slips that it explained away
    upheld: list[Slip] = field(default_factory=list)


class _Kept(BaseModel):
    opinion: Opinion
    texts: dict[str, str]  # a digest of the chapter's, and of each that the model's slips cite


def _path(folder: Folder, key: str) -> Path:
    return folder.verdicts / "latest" / f"{digest(key)}.json"


def _text_digest(scope: Scope, key: str) -> str:
    return digest(scope.story.leaf(key).page.text) if key in scope.story.part else ""


def keep_opinion(folder: Folder, scope: Scope, opinion: Opinion) -> None:
    for key in scope.story.checked:
        own = [[slip for slip in slips if slip.at.origin == key] for slips in vars(opinion).values()]
        path = _path(folder, key)
        if not any(own):
            path.unlink(missing_ok=True)
            continue
        cited = sorted({key, *(spot.origin for slip in own[0] for spot in slip.evidence)})
        texts = {origin: _text_digest(scope, origin) for origin in cited}
        content = _Kept(opinion=Opinion(*own), texts=texts).model_dump_json()
        if content != read_text(path):
            write_file(path, content)


def kept_opinion(folder: Folder, scope: Scope) -> Opinion:
    opinion = Opinion()
    for key in sorted(scope.story.checked):
        try:
            kept = _Kept.model_validate_json(_path(folder, key).read_bytes())
        except (FileNotFoundError, ValidationError):  # the next check makes it again, at no cost
            continue
        same = {origin for origin, was in kept.texts.items() if _text_digest(scope, origin) == was}
        if key in same:
            own = kept.opinion
            opinion.slips += [slip for slip in own.slips if {spot.origin for spot in slip.evidence} <= same]
            opinion.cleared += own.cleared
            opinion.upheld += own.upheld
    return opinion


def standing(ruled: Sequence[Slip], opinion: Opinion) -> list[Slip]:
    cleared = {(slip.category, slip.topic, slip.at) for slip in opinion.cleared}
    return [slip for slip in ruled if (slip.category, slip.topic, slip.at) not in cleared]
