"""A chapter, a draft or a note as the local reader left it. The index keeps it for the continuity check."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import Any, TypeVar

from novelmem.reading.clauses import Spans
from novelmem.reading.records import Claim, Mention, Name, Page, Sentence, Speech

T = TypeVar("T")


@dataclass
class Leaf:
    language: str
    page: Page
    claims: Sequence[Claim]  # in every mode, and a model's with the local reader's
    _kept: dict[Any, Any] = field(default_factory=dict)

    @cached_property
    def spans(self) -> Spans:
        return Spans(self.page)

    def kept(self, make: Callable[["Leaf"], T]) -> T:
        """An analysis that several rules share, made once."""
        if make not in self._kept:
            self._kept[make] = make(self)
        return self._kept[make]  # type: ignore[no-any-return]

    def packed(self) -> str:
        """Without its text, which the index holds anyway."""
        page = self.page
        lists = map(
            _rows, (page.sentences, list(page.names.values()), page.mentions, page.speeches, self.claims)
        )
        return json.dumps(
            [*lists, page.bearer, page.narrator, page.ladders], ensure_ascii=False, separators=(",", ":")
        )

    @classmethod
    def unpacked(cls, language: str, text: str, packed: str) -> "Leaf":
        sentences, names, mentions, speeches, claims, bearer, narrator, ladders = json.loads(packed)
        page = Page(
            text,
            [Sentence(*row) for row in sentences],
            {row[0]: Name(*row) for row in names},
            bearer,
            narrator,
            [Mention(*row) for row in mentions],
            [Speech(*row) for row in speeches],
            ladders,
        )
        return cls(language, page, [Claim(*row) for row in claims])


def _rows(records: Sequence[Any]) -> list[tuple[Any, ...]]:
    return list(map(attrgetter(*records[0].__slots__), records)) if records else []
