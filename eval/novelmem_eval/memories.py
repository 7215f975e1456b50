"""Every kind of memory behind one protocol: novelmem, its ablations and the baselines."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from novelmem import Book
from novelmem.records import STORES
from novelmem.retrieval.strategies import OFF_BY_DEFAULT, STRATEGIES
from novelmem.settings import SearchSettings
from novelmem_eval.baselines import Bm25, Condense, LatestText, Lorebook, RollingSummary
from novelmem_eval.shelf import Shelf

BASELINES = ("latest text", "rolling summary", "BM25", "hybrid RAG", "lorebook")


class Memory(Protocol):
    def put(self, chapters: Mapping[int, str]) -> None:
        """Takes in the next chapters. A baseline is given none before its time, so it can't leak one."""

    def search(self, query: str, k: int) -> list[str]: ...

    def context(self, brief: str, budget: int) -> str:
        """For the chapter after the last that was put."""


class Product:
    """The book already holds the chapters, later ones too: keeping those out of a context is its own work."""

    def __init__(self, book: Book, stores: Sequence[str] = ()) -> None:
        self._book, self._stores, self._last = book, stores, 0

    def put(self, chapters: Mapping[int, str]) -> None:
        self._last = max(chapters)

    def search(self, query: str, k: int) -> list[str]:
        return self.search_many([query], k)[0]

    def search_many(self, queries: Sequence[str], k: int) -> list[list[str]]:
        return [
            [hit.text for hit in hits] for hits in self._book.search_many(queries, k=k, stores=self._stores)
        ]

    def context(self, brief: str, budget: int) -> str:
        return self._book.context(self._last + 1, brief, budget=budget).text


def baseline(name: str, book: Book, shelf: Shelf, condense: Condense) -> Memory:
    if name == "hybrid RAG":
        from novelmem_eval.plain import PlainRag  # torch is slow to import

        return PlainRag(shelf.room(), book.status().embedder)
    if name == "rolling summary":
        return RollingSummary(condense)
    if name == "lorebook":
        return Lorebook(book)
    return {"latest text": LatestText, "BM25": Bm25}[name]()


def ablations(search: SearchSettings) -> dict[str, tuple[str, bool]]:
    """By label, each part and whether it is switched on. `hyde` is left out, since only `ask` uses it."""
    found = {}
    for part in (*STRATEGIES, *STORES, "chunker"):
        on = part in search.off or (part in OFF_BY_DEFAULT and part not in search.on)
        if part != "hyde":
            found[f"{part}{' store' * (part in STORES)} {'on' if on else 'off'}"] = part, on
    return found


def ablated(book: Book, shelf: Shelf, part: str, on: bool) -> Memory:
    """Changes the book's settings. Without its passages, a search is sent to the other stores."""
    shelf.switch(book, part, on)
    return Product(book, STORES if (part, on) == ("resource", False) else ())
