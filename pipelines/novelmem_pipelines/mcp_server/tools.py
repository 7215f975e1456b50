"""The tools. Their docstrings are what an assistant reads. None takes a path, so none can leave the book."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from novelmem.author.remembering import without_secrets
from novelmem.book import Book, desk_of
from novelmem.records import Address, SceneKind, Store
from novelmem_pipelines.checking import check
from novelmem_pipelines.mcp_server import replies

AsOf = Annotated[
    Address | None, Field(description='Show nothing after this chapter, such as 12, "prologue" or "2:14".')
]
Limit = Annotated[int, Field(ge=1, le=200)]
Line = Annotated[int | None, Field(ge=1, description="A line of its file, as in a citation.")]


@dataclass(frozen=True)
class Tools:
    book: Book
    model: bool  # whether a named model judges drafts

    def memory_search(
        self,
        query: str,
        k: Annotated[int, Field(ge=1, le=30, description="How many hits.")] = 6,
        as_of: AsOf = None,
        stores: Annotated[
            Sequence[Store], Field(description="Only these. The vault is the author's canon.")
        ] = (),
    ) -> str:
        """Search the manuscript, the author's notes and the research, by meaning and by words.

        Each hit has its chapter, file and line, and an id for memory_get.
        """
        return replies.hits(self.book.search(query, k=k, as_of=as_of, stores=stores))

    def memory_get(
        self,
        id: Annotated[
            Address, Field(description="An id from memory_search, a chapter, or a file in resources/.")
        ],
        first_line: Line = None,
        last_line: Line = None,
        as_of: AsOf = None,
    ) -> str:
        """Read one passage, note or chapter. A long one stops early, and says where to go on."""
        lines = (first_line or 1, last_line or sys.maxsize) if first_line or last_line else None
        return replies.page(self.book.get(id, lines=lines, as_of=as_of))

    def context(
        self,
        chapter: Annotated[
            Address | None, Field(description="By default, the one after the last accepted.")
        ] = None,
        brief: Annotated[
            str | None, Field(description="What happens in it. By default, the outline's.")
        ] = None,
        budget: Annotated[int | None, Field(le=32_000, description="The most tokens.")] = None,
        scene: SceneKind | None = None,
        point_of_view: Annotated[
            str | None, Field(description="Sets apart what they didn't witness.")
        ] = None,
    ) -> str:
        """What you need to write a chapter, from those before it: canon, voice, cast, threads and the latest text."""
        built = self.book.context(chapter, brief, budget=budget, scene=scene, point_of_view=point_of_view)
        return replies.context(built)

    def cast(self, name: str | None = None, as_of: AsOf = None, limit: Limit = 30) -> str:
        """List the people, places and things, the most mentioned first. With a name, give what is true of them."""
        if name:
            return replies.sheet(self.book.sheet(name, as_of=as_of), limit)
        return replies.cast(self.book.cast(as_of=as_of), limit)

    def threads(self, as_of: AsOf = None, limit: Limit = 15) -> str:
        """List what the story has promised: the open threads first, and the latest planted first."""
        return replies.threads(self.book.threads(as_of=as_of), limit)

    def check_draft(
        self,
        text: str,
        chapter: Annotated[
            Address | None, Field(description="Its place. By default, the next unwritten.")
        ] = None,
    ) -> str:
        """Find where a draft contradicts the book before it, with both quotes. The draft isn't saved."""
        return replies.findings(check(self.book, chapter, text=text, model=self.model, secrets=False))

    def remember(
        self,
        text: str,
        since: Annotated[Address | None, Field(description="The first chapter for which it holds.")] = None,
        until: Annotated[Address | None, Field(description="The last.")] = None,
        reveal: Annotated[Address | None, Field(description="It is a secret before this chapter.")] = None,
        known_by: Annotated[Sequence[str], Field(description="Who knows the secret.")] = (),
    ) -> str:
        """Add a lasting fact, decision or preference to MEMORY.md.

        It outranks the text, so add only what the author has told you or agreed to.
        """
        remembered = self.book.remember(text, since=since, until=until, reveal=reveal, known_by=known_by)
        return replies.note(desk_of(self.book).view(lambda view: without_secrets(view, remembered)))

    def submit_draft(self, text: str, title: str | None = None) -> str:
        """Save a finished chapter, in Markdown, for the author to accept. Until then it isn't canon.

        It overwrites nothing: each call makes the draft of one more chapter, so check and revise first.
        """
        return replies.draft(self.book.submit(text, title))
