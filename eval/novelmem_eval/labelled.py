"""A labelled folder: chapters/NNN.txt, with cases in questions.jsonl, briefs.jsonl and planted.jsonl."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from novelmem import InputError
from novelmem.folder.files import read_text, visible_files, write_file
from novelmem.text import bare, digest, has_han, language_of


def _worded(text: str) -> str:
    if not bare(text):
        raise ValueError("it has no words")
    return text


Words = Annotated[str, AfterValidator(_worded)]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)


class Evidence(Part):
    chapter: int
    quote: Words


class Row(Part):
    id: str = ""

    def quoted(self) -> Sequence[Evidence]:
        raise NotImplementedError


class Question(Row):
    question: Words
    evidence: list[Evidence] = Field(min_length=1)

    def quoted(self) -> Sequence[Evidence]:
        return self.evidence


class Need(Part):
    fact: str
    evidence: list[Evidence] = Field(min_length=1)


class Brief(Row):
    chapter: int
    brief: Words
    needs: list[Need] = Field(min_length=1)

    def quoted(self) -> Sequence[Evidence]:
        return [each for need in self.needs for each in need.evidence]

    @model_validator(mode="after")
    def _needs_are_earlier(self) -> Self:
        if any(min(each.chapter for each in need.evidence) >= self.chapter for need in self.needs):
            raise ValueError(f"each need must have evidence before chapter {self.chapter}")
        return self


class Planted(Row):
    kind: Literal["error", "decoy"]
    category: Words
    chapter: int
    after: Words
    insert: Words
    evidence: list[Evidence] = Field(default_factory=list)

    def quoted(self) -> Sequence[Evidence]:
        return self.evidence


R = TypeVar("R", bound=Row)


@dataclass(frozen=True)
class Labelled:
    name: str
    chapters: dict[int, str]  # from 1, in order
    questions: list[Question] = field(default_factory=list)
    briefs: list[Brief] = field(default_factory=list)
    planted: list[Planted] = field(default_factory=list)

    @property
    def language(self) -> str:
        return language_of("\n".join(self.chapters.values()))

    @cached_property
    def letters(self) -> dict[int, str]:
        return {number: bare(text) for number, text in self.chapters.items()}

    @property
    def digest(self) -> str:
        return digest(*self.chapters.values(), self.questions, self.briefs, self.planted)

    def with_planted(self) -> dict[int, str]:
        """The chapters with every error and decoy in them."""
        texts = dict(self.chapters)
        for case in self.planted:
            gap = "" if has_han(case.after) else " "
            texts[case.chapter] = texts[case.chapter].replace(case.after, case.after + gap + case.insert, 1)
        return texts


def load_labelled(folder: Path) -> Labelled:
    chapters = _chapters(folder)
    letters = {number: bare(text) for number, text in chapters.items()}

    def rows(name: str, kind: type[R]) -> list[R]:
        path, found = folder / f"{name}.jsonl", dict[str, R]()
        for line, row in _rows(path, kind):
            key = row.id or f"{name}-{line}"
            faults = [f"the id {key} is used twice"] if key in found else [*_faults(row, chapters, letters)]
            if faults:
                raise InputError(f"{path}, line {line}: {faults[0]}. Correct or remove that case.")
            found[key] = row.model_copy(update={"id": key})
        return list(found.values())

    cases = rows("questions", Question), rows("briefs", Brief), rows("planted", Planted)
    return Labelled(folder.resolve().name, chapters, *cases)


def load_all(folders: Iterable[Path]) -> list[Labelled]:
    books = [load_labelled(folder) for folder in folders]
    names = [book.name for book in books]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"Two folders are called {twice[0]}, and figures go by name. Rename one or drop it.")
    return books


def save_planted(book: Labelled, folder: Path) -> None:
    for number, text in book.chapters.items():
        write_file(folder / "chapters" / f"{number:03}.txt", text)
    write_file(folder / "planted.jsonl", "".join(case.model_dump_json() + "\n" for case in book.planted))


def _chapters(folder: Path) -> dict[int, str]:
    if not folder.is_dir():
        raise InputError(
            f"There is no folder {folder}. Name a labelled folder, or see `novelmem eval --help`."
        )
    paths = [path for path in visible_files(folder / "chapters") if path.suffix.lower() == ".txt"]
    if not paths:
        raise InputError(
            f"{folder} isn't a labelled folder: it has no chapters/001.txt. "
            "To make one from a manuscript or a book, use `novelmem eval plant`."
        )
    if odd := [path for path in paths if not path.stem.isdecimal()]:
        raise InputError(f"{odd[0]} isn't named by its chapter's number, as 007.txt is. Rename or move it.")
    chapters = {}
    for number, path in enumerate(sorted(paths, key=lambda path: int(path.stem)), 1):
        if int(path.stem) != number:
            raise InputError(
                f"{path} stands where chapter {number} should. Number the chapters from 1, each once."
            )
        chapters[number] = read_text(path)
        if not bare(chapters[number]):
            raise InputError(f"{path} has no text. Put the chapter in it.")
    return chapters


def _rows(path: Path, kind: type[R]) -> Iterator[tuple[int, R]]:
    if path.is_dir():
        raise InputError(f"{path} is a folder. It should be a file with one case a line.")
    for line, text in enumerate(read_text(path).split("\n"), 1):
        if not text.strip():
            continue
        try:
            yield line, kind.model_validate_json(text)
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, first["loc"]))
            reason = first["msg"].removeprefix("Value error, ").replace("at line 1 column", "at column")
            raise InputError(
                f"{path}, line {line}: {where + ': ' if where else ''}{reason}. Each line must be one JSON "
                f"object with {', '.join(kind.model_fields)}."
            ) from None


def _faults(row: Row, chapters: Mapping[int, str], letters: Mapping[int, str]) -> Iterator[str]:
    for each in row.quoted():
        if bare(each.quote) not in letters.get(each.chapter, ""):
            yield f"chapter {each.chapter} doesn't have the quote {json.dumps(each.quote, ensure_ascii=False)}"
    if isinstance(row, Brief) and row.chapter > len(chapters) + 1:
        yield f"it is for chapter {row.chapter}, and the book ends at {len(chapters)}"
    if isinstance(row, Planted) and (count := chapters.get(row.chapter, "").count(row.after)) != 1:
        yield f"`after` must stand in chapter {row.chapter} exactly once, not {count} times"
