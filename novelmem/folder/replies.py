"""Replies that were paid for, kept by what was asked, so that nothing is paid for twice."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from novelmem.folder.files import read_text, write_file
from novelmem.folder.layout import Folder
from novelmem.text import digest

Answer = TypeVar("Answer", bound=BaseModel)


def reply_path(folder: Folder, task: str, *asked: object) -> Path:
    return folder.replies / task / f"{digest(*asked)}.json"


def kept_reply(path: Path, kind: type[Answer], ask: Callable[[], Answer]) -> Answer:
    try:
        return kind.model_validate_json(read_text(path))
    except ValidationError:  # none is kept, or it is damaged
        answer = ask()
    write_file(path, answer.model_dump_json(indent=1))
    return answer
