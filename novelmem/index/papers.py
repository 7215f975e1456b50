"""The chapters and the model's readings, each parsed once for as long as its file is unchanged."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from novelmem.folder.chapter_files import ChapterFile, in_order, parse_chapter
from novelmem.folder.files import read_text
from novelmem.folder.layout import Folder
from novelmem.folder.readings import ModelReading, load_reading
from novelmem.text import digest

T = TypeVar("T")


class Reading(NamedTuple):
    read: ModelReading
    version: str

    @classmethod
    def of(cls, read: ModelReading) -> "Reading":
        return cls(read, digest(read.model_dump_json(exclude={"failure"})))


_UNREAD = Reading.of(ModelReading())


class Papers:
    def __init__(self, folder: Folder, digests: Mapping[str, str], before: "Papers | None") -> None:
        self._folder, self._digests, self._readings = folder, digests, folder.relative(folder.readings)
        parsed = before._parsed.items() if before else ()
        self._parsed: dict[tuple[str, str], Any] = {
            (path, held): paper for (path, held), paper in parsed if digests.get(path) == held
        }

    def chapters(self) -> list[ChapterFile]:
        def parse(path: str) -> ChapterFile:
            return self._once(path, lambda: parse_chapter(path, read_text(self._folder.root / path)))

        return in_order(self._digests, parse)

    def reading(self, chapter_id: str) -> Reading:
        path = f"{self._readings}/{chapter_id}.json"
        if path not in self._digests:
            return _UNREAD
        return self._once(path, lambda: Reading.of(load_reading(self._folder, chapter_id)))

    def _once(self, path: str, parse: Callable[[], T]) -> T:
        key = path, self._digests[path]
        if key not in self._parsed:
            self._parsed[key] = parse()
        return self._parsed[key]  # type: ignore[no-any-return]
