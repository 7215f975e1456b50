"""The memories that novelmem is measured against. Plain hybrid RAG is in plain.py."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice

import numpy as np
from rank_bm25 import BM25Okapi

from novelmem import Book, CastMember
from novelmem.text import bare, estimate_tokens
from novelmem_eval.chunks import chunks_of, sentences_of, terms_in

Condense = Callable[[str, str], str]  # the summary so far and a new chapter, as one summary

_LATEST_CHUNKS = 2
_ENTRY_TOKENS = 250
_SCANNED_CHUNKS = 4


def within(texts: Iterable[str], budget: int) -> list[str]:
    """Each in turn, if it still fits."""
    kept = []
    for text in dict.fromkeys(texts):
        if (size := estimate_tokens(text) + 1) <= budget:
            kept.append(text)
            budget -= size
    return kept


def _by_bm25(index: BM25Okapi, texts: Sequence[str], query: str) -> list[str]:
    return [texts[at] for at in np.argsort(-index.get_scores(terms_in(query)), kind="stable")]


def _indexed(texts: Sequence[str]) -> BM25Okapi:
    return BM25Okapi([terms_in(text) or [""] for text in texts])


class LatestText:
    """As much of the end of the book as fits."""

    def __init__(self) -> None:
        self._chunks: list[str] = []

    def put(self, chapters: Mapping[int, str]) -> None:
        self._chunks += [chunk for text in chapters.values() for chunk in chunks_of(text)]

    def search(self, query: str, k: int) -> list[str]:
        return self._chunks[::-1][:k]

    def context(self, brief: str, budget: int) -> str:
        return self._then_the_end([], budget)

    def _then_the_end(self, first: Sequence[str], budget: int) -> str:
        """`first` may take all the room but that of the last chunks, and more of the end fills the rest."""
        last = within(self._chunks[::-1][:_LATEST_CHUNKS], budget)
        first = within(first, budget - sum(estimate_tokens(text) + 1 for text in last))
        budget -= sum(estimate_tokens(text) + 1 for text in first)
        ending = []
        for chunk in reversed(self._chunks):
            budget -= estimate_tokens(chunk) + 1
            if budget < 0:
                break
            ending.append(chunk)
        return "\n".join([*first, *reversed(ending)])


class RollingSummary(LatestText):
    """One summary, into which each chapter is folded, and the end of the book."""

    def __init__(self, condense: Condense) -> None:
        super().__init__()
        self._condense, self._summary = condense, ""

    def put(self, chapters: Mapping[int, str]) -> None:
        super().put(chapters)
        for text in chapters.values():
            self._summary = self._condense(self._summary, text)

    def search(self, query: str, k: int) -> list[str]:
        lines = sentences_of(self._summary)
        return _by_bm25(_indexed(lines), lines, query)[:k] if lines else []

    def context(self, brief: str, budget: int) -> str:
        return self._then_the_end([line.strip() for line in sentences_of(self._summary)], budget)


def extracting(tokens: int) -> Condense:
    """With no model: the sentences whose words are most typical of the summary and the new chapter."""

    def condense(summary: str, chapter: str) -> str:
        lines = [line.strip() for line in sentences_of(f"{summary}\n{chapter}") if bare(line)]
        terms = {line: set(terms_in(line)) for line in lines}
        counts = Counter(term for each in terms.values() for term in each)
        weight = {term: math.log(count) * math.log(len(terms) / count) for term, count in counts.items()}
        worth = {
            line: math.fsum(weight[term] for term in own) / (len(own) + 5) for line, own in terms.items()
        }
        kept = set(within(sorted(terms, key=lambda line: -worth[line]), tokens))
        return "\n".join(line for line in terms if line in kept)

    return condense


class Bm25(LatestText):
    """Plain RAG's chunks, ranked by their words alone."""

    def put(self, chapters: Mapping[int, str]) -> None:
        super().put(chapters)
        self._index = _indexed(self._chunks)

    def search(self, query: str, k: int) -> list[str]:
        return _by_bm25(self._index, self._chunks, query)[:k]

    def context(self, brief: str, budget: int) -> str:
        kept = set(within([*self._chunks[-_LATEST_CHUNKS:], *self.search(brief, 100)], budget))
        return "\n".join(chunk for chunk in dict.fromkeys(self._chunks) if chunk in kept)


class Lorebook(LatestText):
    """An entry for each name, shown when one of its keys is in the brief or the latest text.

    An author would write the entries. Here the book's cast gives the keys, and an entry is the sentences of
    that name's facts, and then the first that mention it.
    """

    def __init__(self, book: Book) -> None:
        super().__init__()
        self._book, self._last, self._sentences = book, 0, list[str]()

    def put(self, chapters: Mapping[int, str]) -> None:
        super().put(chapters)
        self._sentences += [line.strip() for text in chapters.values() for line in sentences_of(text)]
        self._last, self._entries = max(chapters), dict[str, str]()
        self._cast = self._book.cast(as_of=self._last)

    def search(self, query: str, k: int) -> list[str]:
        called = [each for each in self._cast if any(key in query for key in (each.name, *each.aliases))]
        return [self._entry(member) for member in reversed(called)][:k]  # the rarest name first

    def context(self, brief: str, budget: int) -> str:
        scanned = (brief, "\n".join(self._chunks[-_SCANNED_CHUNKS:]))
        entries = [entry for text in scanned for entry in self.search(text, len(self._cast))]
        return self._then_the_end(entries, budget)

    def _entry(self, member: CastMember) -> str:
        if member.name not in self._entries:
            sheet, keys = self._book.sheet(member.name, as_of=self._last), (member.name, *member.aliases)
            facts = [fact.source.quote for fact in (*sheet.facts, *sheet.relations, *sheet.belongings)]
            first = islice((line for line in self._sentences if any(key in line for key in keys)), 20)
            self._entries[member.name] = " ".join(
                [f"{member.name}:", *within([*facts, *first], _ENTRY_TOKENS)]
            )
        return self._entries[member.name]
