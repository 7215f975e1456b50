"""What a model has said about continuity. It was paid for, so it is kept with the book.

Each reply is a file of its own, written whole. Sentences are known by digests of their words alone, so
neither a rebuild nor a renumbering disturbs them.
"""

from collections import defaultdict
from typing import Literal

from pydantic import BaseModel, ValidationError

from novelmem.folder.files import write_file
from novelmem.folder.layout import Folder
from novelmem.records import Category
from novelmem.text import digest

Verdict = Literal["unclear", "consistent", "contradiction"]


class FirstLook(BaseModel):
    """At one sentence. Each field holds the digests of earlier sentences, parted by spaces."""

    known: str = ""  # its likeliest evidence at the time
    against: str = ""  # what the model thought it contradicts
    gone: str = ""  # those of an earlier look's `against` that were no longer in the book


class _Batch(BaseModel):
    looks: dict[str, FirstLook]


class SecondLook(BaseModel):
    verdict: Verdict
    category: Category
    message: str
    shown: list[str]
    known: list[str]


class Verdicts:
    """One model's. A file that is damaged counts as never written."""

    def __init__(self, folder: Folder, model: str) -> None:
        self._root = folder.verdicts / digest(model)[:12]
        self._first: dict[str, list[FirstLook]] = defaultdict(list)
        for path in sorted(self._root.glob("first/*.json")):
            try:
                self._add(_Batch.model_validate_json(path.read_bytes()).looks)
            except ValidationError:
                continue

    def _add(self, looks: dict[str, FirstLook]) -> None:
        for key, look in looks.items():
            self._first[key].append(look)

    def first(self, key: str) -> list[FirstLook]:
        return list(self._first.get(key, ()))

    def keep_first(self, looks: dict[str, FirstLook]) -> None:
        content = _Batch(looks=looks).model_dump_json(exclude_defaults=True)
        write_file(self._root / "first" / f"{digest(content)}.json", content)
        self._add(looks)

    def second(self, key: str) -> SecondLook | None:
        try:
            return SecondLook.model_validate_json((self._root / "second" / f"{key}.json").read_bytes())
        except (FileNotFoundError, ValidationError):
            return None

    def keep_second(self, key: str, look: SecondLook) -> None:
        write_file(self._root / "second" / f"{key}.json", look.model_dump_json())
