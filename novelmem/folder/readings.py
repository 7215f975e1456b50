"""What a model read in each chapter. It was paid for, so it lives under records/ and outlasts the index."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from novelmem.errors import StorageError
from novelmem.folder.files import read_text, write_file
from novelmem.folder.layout import Folder
from novelmem.reading.records import Mode, NameKind


class ReadName(BaseModel):
    name: str
    kind: NameKind
    also: list[str] = []


class ReadFact(BaseModel):
    subject: str
    attribute: str
    aspect: str
    value: str
    mode: Mode
    speaker: str | None
    quote: str


class ReadEvent(BaseModel):
    what: str
    who: list[str]
    place: str | None
    time: str | None
    cause: str | None
    motive: str | None
    emotion: str | None
    flashback: bool
    importance: float
    quote: str

    @property
    def words(self) -> list[str]:
        return list(filter(None, [self.what, self.place, self.time, self.cause, self.motive, self.emotion]))


class ReadThread(BaseModel):
    title: str
    step: Literal["planted", "advanced", "paid off"]
    quote: str


class ModelReading(BaseModel):
    body: str = ""  # digest of the text that was read
    model: str = ""
    failure: str | None = None  # why the latest attempt failed
    summary: str = ""
    names: list[ReadName] = []
    facts: list[ReadFact] = []
    events: list[ReadEvent] = []
    threads: list[ReadThread] = []
    borrowed: list[
        str
    ] = []  # the chapter's words that the claims use. A claim goes when one of its words does.
    cuts: list[str] | None = None  # the openings of passages, where the model was asked for them


def reading_path(folder: Folder, chapter_id: str) -> Path:
    return folder.readings / f"{chapter_id}.json"


def load_reading(folder: Folder, chapter_id: str) -> ModelReading:
    path = reading_path(folder, chapter_id)
    try:
        return ModelReading.model_validate_json(read_text(path) or "{}")
    except ValidationError:
        raise StorageError(
            f"{path} is damaged. Delete it, and `novelmem read` reads that chapter again."
        ) from None


def save_reading(folder: Folder, chapter_id: str, reading: ModelReading) -> None:
    write_file(reading_path(folder, chapter_id), reading.model_dump_json(indent=1))
