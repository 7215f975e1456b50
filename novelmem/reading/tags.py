"""Narrative tags, from a logistic regression over the vectors that the index already has."""

import io
from collections.abc import Callable, Sequence

import numpy as np

from novelmem.cache import cache_folder
from novelmem.folder.files import write_file
from novelmem.language.phrases import language_file
from novelmem.text import digest
from novelmem.vectors import Vectors

TAGS = ("fact", "none", "promise", "reveal", "turn")


class Tagger:
    """Fitted once for each embedder, on the model-labelled sentences of the book's language."""

    def __init__(self, language: str, embedder: str, embed: Callable[[Sequence[str]], Vectors]) -> None:
        examples = language_file(language, "tagged.tsv").read_text(encoding="utf-8")
        path = cache_folder() / f"tags-{digest(embedder, examples)}.npy"
        if not path.exists():
            saved = io.BytesIO()
            np.save(saved, _fit(examples, embed))
            write_file(path, saved.getvalue())
        self._weights = np.load(path)

    def probabilities(self, vectors: Vectors) -> Vectors:
        """A row for each vector, and a column for each of `TAGS`."""
        odds = np.exp(vectors @ self._weights[:-1] + self._weights[-1])
        return np.asarray(odds / odds.sum(axis=1, keepdims=True), np.float32)


def _fit(examples: str, embed: Callable[[Sequence[str]], Vectors]) -> Vectors:
    from sklearn.linear_model import LogisticRegression

    rows = [line.split("\t") for line in examples.splitlines() if "\t" in line]
    vectors = embed([sentence for _, sentence in rows])
    # Embedders differ widely in how far apart their vectors lie.
    spread = float(np.linalg.norm(vectors - vectors.mean(axis=0), axis=1).mean())
    fitted = LogisticRegression(C=4, max_iter=500).fit(vectors / spread, [tag for tag, _ in rows])
    return np.vstack([fitted.coef_.T / spread, fitted.intercept_]).astype(np.float32)
