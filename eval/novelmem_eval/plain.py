"""Plain hybrid RAG, as the baseline: chunks of one size, sentence-transformers, Chroma and rank-bm25."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import chromadb
import numpy as np
from chromadb.config import Settings
from rank_bm25 import BM25Okapi
from sentence_transformers import SentenceTransformer

from novelmem.models.hub import downloading
from novelmem.text import estimate_tokens
from novelmem_eval.chunks import chunks_of, terms_in

_CANDIDATES = 100
_LEXICAL = 0.3
_BATCH = 2000


class PlainRag:
    """It keeps its model and Chroma open, and holds BM25 in memory."""

    def __init__(self, folder: Path, embedder: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        with downloading(embedder, "leave the baseline out"):
            self._saved, self._model = folder / "chunks.json", SentenceTransformer(embedder)
        client = chromadb.PersistentClient(folder, Settings(anonymized_telemetry=False))
        self._vectors: Any = client.get_or_create_collection(
            "chunks", configuration={"hnsw": {"space": "cosine"}}, embedding_function=None
        )
        self._index(json.loads(self._saved.read_text(encoding="utf-8")) if self._saved.exists() else {})

    def _index(self, chunks: dict[str, str]) -> None:
        """A chunk's id is its chapter and its number there."""
        self._ids = sorted(chunks, key=lambda key: tuple(map(int, key.split())))
        self._chunks, self._places = chunks, {key: at for at, key in enumerate(self._ids)}
        self._bm25 = BM25Okapi([terms_in(chunks[key]) for key in self._ids]) if chunks else None

    def put(self, chapters: Mapping[int, str]) -> None:
        """Adds or replaces these chapters."""
        self._vectors.delete(where={"chapter": {"$in": list(chapters)}})
        new = [(n, f"{n} {at}", chunk) for n in chapters for at, chunk in enumerate(chunks_of(chapters[n]))]
        for start in range(0, len(new), _BATCH):
            numbers, ids, texts = zip(*new[start : start + _BATCH], strict=True)
            vectors = self._model.encode(list(texts), show_progress_bar=False)
            self._vectors.add(list(ids), vectors, [{"chapter": number} for number in numbers])
        kept = {key: text for key, text in self._chunks.items() if int(key.split()[0]) not in chapters}
        self._index(kept | {key: text for _, key, text in new})
        self._saved.write_text(json.dumps(self._chunks), encoding="utf-8")

    def search(self, query: str, k: int = 10) -> list[str]:
        return [self._chunks[self._ids[at]] for at in self._ranked(query)[:k]]

    def context(self, brief: str, budget: int) -> str:
        """The last two chunks and the best others that fit, in reading order."""
        chosen = []
        for at in dict.fromkeys([*range(len(self._ids))[-2:], *self._ranked(brief)[:_CANDIDATES]]):
            if (size := estimate_tokens(self._chunks[self._ids[at]])) <= budget:
                chosen.append(at)
                budget -= size
        return "\n\n".join(self._chunks[self._ids[at]] for at in sorted(chosen))

    def _ranked(self, query: str) -> list[int]:
        if self._bm25 is None:
            return []
        vector = self._model.encode([query], show_progress_bar=False)
        near = self._vectors.query(vector, n_results=_CANDIDATES, include=["distances"])
        distances, dense = np.array(near["distances"][0]), np.zeros(len(self._ids))
        dense[[self._places[key] for key in near["ids"][0]]] = distances.max() - distances
        sparse = self._bm25.get_scores(terms_in(query))
        scores = _LEXICAL * sparse / (sparse.max() or 1) + (1 - _LEXICAL) * dense / (dense.max() or 1)
        return [int(at) for at in np.argsort(-scores, kind="stable")]
