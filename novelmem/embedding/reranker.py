"""A cross-encoder, which reads a query and a text together. It is slower than vectors, and sharper."""

from collections.abc import Sequence
from functools import cache

from novelmem.cache import cache_folder
from novelmem.embedding.embedder import exported
from novelmem.progress import Progress
from novelmem.text import digest
from novelmem.vectors import Vectors

_loaded = cache(exported)


def rerank(name: str, query: str, texts: Sequence[str], progress: Progress) -> Vectors:
    """The log-odds that each text answers the query."""
    folder = cache_folder() / f"reranker-{digest(name)}"
    if not folder.exists():
        from novelmem.embedding.export import export_reranker

        progress.notice(f"Preparing the reranker {name}. This happens once on a machine.")
        export_reranker(name, folder)
    return _loaded(folder)([(query, text) for text in texts])[:, -1]
