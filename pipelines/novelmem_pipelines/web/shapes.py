"""The shapes that many routes share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar
from urllib.parse import quote

from fastapi import Depends, Query, Response
from pydantic import BaseModel, ConfigDict, Field

from novelmem.records import Record
from novelmem_pipelines.web.runs import Runs

S = TypeVar("S")
T = TypeVar("T")

_NO_NUL = r"^[^\x00]*$"

Name = Annotated[str, Field(max_length=1000, pattern=_NO_NUL)]
Words = Annotated[str, Field(max_length=20_000, pattern=_NO_NUL)]
Text = Annotated[str, Field(pattern=_NO_NUL)]
Number = Annotated[int, Field(ge=1, le=1_000_000)]
AsOf = Annotated[Name | None, Query(description="A chapter. Nothing after it shows.")]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)


class Capped(Body):
    max_tokens: Annotated[int, Field(gt=0, le=10**12)] | None = None
    max_money: Annotated[float, Field(gt=0)] | None = None


class Confirmed(Capped):
    confirm: bool = Field(False, description="The run shows its estimate, and waits to be confirmed.")

    def options(self, runs: Runs) -> dict[str, Any]:
        return {**dict(self), "confirm": runs.confirm if self.confirm else None}


class Listing(Record, Generic[T]):
    total: int
    items: list[T]


@dataclass
class _Window:
    offset: Annotated[int, Query(ge=0)] = 0
    limit: Annotated[int, Query(ge=1, le=10_000)] = 50

    def of(self, whole: Sequence[S], made: Callable[[S], Any] = lambda item: item) -> Listing[Any]:
        """Only the items that are shown are made."""
        return Listing(total=len(whole), items=list(map(made, whole[self.offset : self.offset + self.limit])))


Window = Annotated[_Window, Depends()]


class Download(Response):
    media_type = "application/octet-stream"

    @classmethod
    def named(cls, name: str, content: bytes, media_type: str | None = None) -> "Download":
        disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
        return cls(content, headers={"Content-Disposition": disposition}, media_type=media_type)
